#include <criterion/criterion.h>
#include <string.h>

#include "server/setup/generator/generate.h"
#include "server/setup/map_check.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#define PROPERTY(name, value)                                                                                \
    "<properties><property name='" name "' value='" value "'/></properties></object>"
#define WATER(box) "<object " box ">" PROPERTY("terrain", "water")

static myr_path write_map(const char *objects) {
    return myr_scratch_write(
        "map.tmx",
        myr_path_format("<map orientation='orthogonal' width='80' height='40' tilewidth='1' tileheight='1'>"
                        "<objectgroup><object id='1' type='start' x='10' y='20'/><object id='2' type='start' "
                        "x='70' y='20'/>"
                        "<object id='3' type='resource' x='20' y='20'/>%s</objectgroup></map>",
                        objects)
            .text);
}

static void expect_problem(const char *objects, const char *problem) {
    myr_ran ran = MYR_RUN("myriad-map", "check", write_map(objects).text);
    cr_expect(ran.status == 1 && strstr(ran.out, problem) && strstr(ran.out, "problems: 1\n"),
              "no \"%s\" in %s%s", problem, ran.out, ran.err);
    myr_ran_free(&ran);
}

Test(check, each_mistake_is_named_with_its_object) {
    expect_problem(WATER("x='40' y='0' width='1' height='40'"), "object 2: the start at tile 70,20: no way");
    expect_problem(WATER("x='11' y='20' width='1' height='1'"), "object 1: the start at tile 10,20: no room");
    expect_problem(WATER("x='19' y='19' width='1' height='1'"),
                   "object 3: the resource point at tile 20,20: no room");
    expect_problem("<object id='9' type='resource' x='70' y='21'/>", "object 9: the resource point");
    expect_problem("<object id='9' type='resource' x='2' y='2'/>" WATER("x='5' y='0' width='1' height='6'")
                       WATER("x='0' y='5' width='6' height='1'"),
                   "object 9: the resource point at tile 2,2: no way");
    expect_problem("<object id='9' name='Start 3' x='40' y='9'/>", "object 9: it is ignored");
    expect_problem("<object id='9' type='spawn' x='40' y='9'/>", "give it the class \"start\"");
    expect_problem("<object id='9' type='unit' x='40' y='9'>" PROPERTY("type", "tnak"), "no kind \"tnak\"");
    expect_problem("<object id='9' type='unit' x='40' y='9'>" PROPERTY("player", "2"),
                   "player 2 has no start");
}

Test(check, buildings_of_the_map_may_stand_on_their_own_places) {
    myr_path map = write_map("<object type='unit' x='10' y='20'>" PROPERTY(
        "type", "headquarters") "<object type='unit' x='20' y='20'>" PROPERTY("type", "extractor"));
    json_decref(MYR_RUN_JSON("myriad-map", "check", map.text, "--json"));
}

Test(check, distances_go_by_road_and_rough_ground_counts_double) {
    myr_path map = write_map("<object x='40' y='0' width='5' height='40'>" PROPERTY("terrain", "rough"));
    json_t *report = MYR_RUN_JSON("myriad-map", "check", map.text, "--json");
    int own = 0, rival = 0, self = 0, others = 0;
    cr_assert_eq(json_unpack(report, "{s[{s[i] s[ii]} {s[i]}]}", "starts", "resources", &own, "rivals", &self,
                             &rival, "resources", &others),
                 0);
    cr_assert(own == 10 && self == 0 && rival == 65 && others == 55, "%d %d %d", own, rival, others);
    json_decref(report);
}

static void fail_on(void *unused, const char *problem) {
    (void)unused;
    cr_assert_fail("%s", problem);
}

Test(check, generated_maps_of_every_style_are_sound_and_fair) {
    myr_error error;
    myr_defs *defs = myr_defs_load(NULL, &error);
    for (uint32_t seed = 0; seed < 3 * MYR_MAP_STYLES; seed++) {
        myr_map *map = myr_map_generate(
            (myr_map_options){.seed = seed, .players = 2 + seed % 3, .style = seed / 3}, &error);
        cr_assert(map, "seed %u: %s", seed, error.text);
        myr_map_check(map, defs, fail_on, NULL);
        myr_start_distances first = myr_start_distances_measure(map, 0),
                            second = myr_start_distances_measure(map, 1);
        for (int rank = 0; rank < MYR_NEAREST_RESOURCES; rank++)
            cr_assert_float_eq(first.resources[rank], second.resources[rank], 3 + first.resources[rank] / 10);
        myr_map_destroy(map);
    }
    free(defs);
}
