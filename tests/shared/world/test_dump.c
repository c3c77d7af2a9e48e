#include "shared/base/json.h"
#include "shared/base/random.h"
#include "shared/world/dump.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

static json_t *parse_entry(myr_dump_entry entry) {
    myr_writer line = {0};
    myr_dump_entry_write(&entry, &line);
    myr_error error;
    json_t *object = myr_json_parse((const char *)line.data, line.size, &error);
    cr_assert(object, "%s", error.text);
    myr_writer_free(&line);
    return object;
}

Test(dump, numbers_are_right_to_a_thousandth) {
    myr_rng rng = {1};
    for (int round = 0; round < 1000; round++) {
        double x = (myr_rng_below(&rng, 1U << myr_rng_below(&rng, 31)) - 4.0) / (round % 2 ? 1024 : 1);
        json_t *object = parse_entry((myr_dump_entry){.id = UINT32_MAX, .type = "tank", .x = x});
        cr_assert_float_eq(json_number_value(json_object_get(object, "x")), x, 0.00051);
        cr_assert_eq(json_integer_value(json_object_get(object, "id")), UINT32_MAX);
        cr_assert_null(json_object_get(object, "tag"));
        json_decref(object);
    }
}

Test(dump, a_tag_stays_text) {
    const char *tag = "\"},\n\\é\x01";
    json_t *object = parse_entry((myr_dump_entry){.type = "tank", .tag = tag, .idle = true});
    cr_assert_str_eq(json_string_value(json_object_get(object, "tag")), tag);
    cr_assert(json_is_true(json_object_get(object, "idle")));
    json_decref(object);
}

Test(dump, a_failed_write_is_reported) {
    myr_error error;
    cr_assert_null(myr_dump_open(myr_scratch_path("no/folder").text, 0, &error));
    myr_dump *dump = myr_dump_open("/dev/full", 0, &error);
    myr_dump_add(dump, &(myr_dump_entry){.type = "tank"});
    cr_assert_not(myr_dump_close(dump, &error));
    cr_assert(strstr(error.text, "/dev/full"));
}
