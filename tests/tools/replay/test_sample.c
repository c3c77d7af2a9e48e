// Files from earlier releases. Every later one must show and resume them, whatever has become of the rules.
#include "shared/base/json.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE MYR_SOURCE_DIR "/tests/tools/replay/version-1.myriad"
#define TRUTH MYR_SOURCE_DIR "/tests/tools/replay/version-1.jsonl"

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

// The dump's units of that tick, by id.
static json_t *units_at(char *dump, int tick) {
    json_t *units = json_object();
    for (char *rest, *line = strtok_r(dump, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        json_t *unit = json_loads(line, 0, NULL);
        char id[16];
        snprintf(id, sizeof id, "%.0f", number(unit, "id"));
        if (number(unit, "tick") == tick) json_object_set(units, id, unit);
        json_decref(unit);
    }
    return units;
}

static void assert_like_the_truth(char *dump, int tick, double within_px) {
    char *true_dump = myr_scratch_read(TRUTH);
    json_t *truth = units_at(true_dump, tick), *shown = units_at(dump, tick), *real;
    cr_assert(json_object_size(truth) > 0 && json_object_size(shown) == json_object_size(truth));
    const char *id;
    json_object_foreach(truth, id, real) {
        const json_t *unit = json_object_get(shown, id);
        cr_assert_leq(hypot(number(unit, "x") - number(real, "x"), number(unit, "y") - number(real, "y")),
                      within_px);
        for (const char *const *key = MYR_NAMES("player", "type", "tag", "idle"); *key; key++)
            cr_assert(json_equal(json_object_get(unit, *key), json_object_get(real, *key)), "%s of %s", *key,
                      id);
    }
    json_decref(truth);
    json_decref(shown);
    free(true_dump);
}

Test(sample, opens) {
    json_t *info = MYR_RUN_JSON("myriad-replay", "info", SAMPLE, "--json");
    cr_assert(number(info, "ticks") == 200 && json_is_true(json_object_get(info, "complete")));
    cr_assert_eq(json_array_size(json_object_get(info, "damage")), 0);
    json_decref(info);
}

Test(sample, shows_what_happened) {
    myr_ran ran = MYR_RUN("myriad-replay", "dump", SAMPLE, "--tick", "140");
    cr_assert_eq(ran.status, 0, "%s", ran.err);
    assert_like_the_truth(ran.out, 140, 8);
    myr_ran_free(&ran);
}

Test(sample, resumes_exactly_where_it_stopped_and_plays_on) {
    json_decref(
        MYR_RUN_JSON("myriad-soak", "--resume", SAMPLE, "--ticks", "200", "--dump", "end.jsonl", "--json"));
    char *dump = myr_scratch_read("end.jsonl");
    assert_like_the_truth(dump, 200, 0);
    free(dump);
    json_t *report = MYR_RUN_JSON("myriad-soak", "--resume", SAMPLE, "--ticks", "400", "--json");
    cr_assert(number(report, "first_tick") == 200 && number(report, "ticks") == 400);
    json_decref(report);
}

// Each is `myriad-soak --scenario sample.json --ticks 140 --record FILE`, under the same rules.
Test(sample, versions_2_and_3_of_the_state_load_alike) {
    const char *files[] = {MYR_SOURCE_DIR "/tests/tools/replay/state-2.myriad",
                           MYR_SOURCE_DIR "/tests/tools/replay/state-3.myriad"};
    json_t *reports[MYR_COUNT_OF(files)];
    for (size_t i = 0; i < MYR_COUNT_OF(files); i++) {
        reports[i] = MYR_RUN_JSON("myriad-soak", "--resume", files[i], "--ticks", "140", "--json");
        cr_assert(number(reports[i], "first_tick") == 140 && number(reports[i], "shots") > 0);
    }
    cr_assert(json_equal(json_object_get(reports[0], "hash"), json_object_get(reports[1], "hash")));
    for (size_t i = 0; i < MYR_COUNT_OF(files); i++) json_decref(reports[i]);
}
