#include <criterion/criterion.h>
#include <stb_image.h>
#include <string.h>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

#define WORLD "type octile\nheight 3\nwidth 5\nmap\n..@.W\n..@@@\n.....\n"

static double number(const json_t *report, const char *key) {
    cr_assert(json_is_number(json_object_get(report, key)), "no %s", key);
    return json_number_value(json_object_get(report, key));
}

static void expect_bad_input(myr_ran ran, const char *cause) {
    cr_expect(ran.status == 2 && !*ran.out && strstr(ran.err, cause), "%d: %s", ran.status, ran.err);
    myr_ran_free(&ran);
}

Test(commands, info_counts_a_generated_map_as_generate_did) {
    json_t *made =
        MYR_RUN_JSON("myriad-map", "generate", "new.tmx", "--players", "3", "--size", "120", "--json");
    json_t *info = MYR_RUN_JSON("myriad-map", "info", "new.tmx", "--json");
    cr_expect(number(info, "width") == 120 && number(info, "cells") == 120 * 120 &&
              number(info, "tile_layers") == 1);
    cr_expect_eq(number(info, "objects"), 3 + number(made, "resources"));
    cr_expect_eq(number(info, "passable"), number(made, "passable"));
    json_decref(made);
    json_decref(info);
}

Test(commands, a_shipped_map_goes_by_its_name) {
    json_t *info = MYR_RUN_JSON("myriad-map", "info", "Duel", "--json");
    cr_expect_eq(number(info, "starts"), 2);
    json_decref(info);
}

Test(commands, scen_tells_solved_rows_from_others) {
    myr_scratch_write("world.map", WORLD);
    myr_scratch_write("world.scen", "version 1\r\n0\tmy maps/world.map\t5\t3\t0\t2\t4\t2\t2\r\n"
                                    "0 world.map 5 3 0 0 0 2 2\n0 world.map 5 3 0 0 3 0 9\n\n");
    json_t *report = MYR_RUN_JSON("myriad-map", "scen", "world.map", "world.scen", "--json");
    cr_expect(number(report, "rows") == 3 && number(report, "solved") == 2);
    cr_expect(number(report, "ratio_mean") == 1.5 && number(report, "ratio_max") == 2);
    json_decref(report);
}

Test(commands, preview_draws_water_blue_and_open_ground_green) {
    myr_scratch_write("world.map", WORLD);
    json_decref(MYR_RUN_JSON("myriad-map", "preview", "world.map", "world.png", "--size", "50", "--json"));
    int width, height, channels;
    uint8_t *pixels = stbi_load("world.png", &width, &height, &channels, 3);
    cr_assert(pixels && width == 50 && height == 30);
    const uint8_t *ground = &pixels[3 * (5 * 50 + 5)], *water = &pixels[3 * (5 * 50 + 45)];
    cr_expect(ground[1] > ground[2] && water[2] > water[1]);
    stbi_image_free(pixels);
}

Test(commands, bad_input_names_its_cause) {
    myr_scratch_write("world.map", WORLD);
    myr_scratch_write("other.scen", "version 1\n0 a.map 6 3 0 0 1 1 2\n");
    myr_scratch_write("cut.scen", "version 1\n0 a.map 5 3 0 0\n");
    expect_bad_input(MYR_RUN("myriad-map"), "expected info");
    expect_bad_input(MYR_RUN("myriad-map", "scen", "world.map"), "scen MAP SCEN");
    expect_bad_input(MYR_RUN("myriad-map", "info", "gone.tmx"), "gone.tmx");
    expect_bad_input(MYR_RUN("myriad-map", "scen", "world.map", "other.scen"),
                     "other.scen: line 2: the row is for");
    expect_bad_input(MYR_RUN("myriad-map", "scen", "world.map", "cut.scen"), "cut.scen: line 2: expected");
    expect_bad_input(MYR_RUN("myriad-map", "generate", "new.tmx", "--players", "17"), "--players");
    expect_bad_input(MYR_RUN("myriad-map", "generate", "new.tmx", "--size", "20"), "--size");
    expect_bad_input(MYR_RUN("myriad-map", "generate", "new.tmx", "--pass", "99"), "--pass");
}
