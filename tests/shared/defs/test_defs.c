#include "shared/defs/defs.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/defs/fields.h"
#include "tests/support/scratch.h"

static myr_defs *defs;
static myr_error error;

static void load_shipped(void) {
    defs = myr_defs_load(NULL, &error);
    cr_assert(defs, "%s", error.text);
}

static void release(void) {
    free(defs);
}

TestSuite(defs, .init = load_shipped, .fini = release);

// `units` is JSON with ' for ".
static bool add(const char *units) {
    char json[8192];
    snprintf(json, sizeof json, "{'units': {%s}}", units);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    return myr_defs_add(defs, json, strlen(json), &error);
}

static const myr_kind *kind(const char *name) {
    int index = myr_defs_find(defs, name);
    cr_assert(index >= 0, "no %s", name);
    return &defs->kinds[index];
}

Test(defs, the_tank_has_its_documented_figures) {
    const myr_kind *tank = kind("TANK");
    const myr_turret_def *gun = &tank->turrets[0];
    cr_assert(tank->health == 100 && tank->radius == 80 && tank->sight == 2100);
    cr_assert(tank->speed == 250 && tank->acceleration == 250 && tank->braking == 500 &&
              tank->turn_rate == 90);
    cr_assert(tank->hit_box_count == 1 && tank->hit_boxes[0].length == 224 &&
              tank->hit_boxes[0].width == 113);
    cr_assert(tank->turret_count == 1 && gun->turn_rate == 70 && gun->range == 1400 && gun->reload == 2);
    cr_assert(gun->shell_speed == 900 && gun->spread == 10 && gun->damage == 20 && gun->splash == 0);
}

Test(defs, like_copies_a_kind_defined_before_or_after) {
    cr_assert(add("'late': {'like': 'early', 'health': 1e3}, 'early': {'Like': 'Heavy', 'range': 999.0}"),
              "%s", error.text);
    const myr_kind *late = kind("late");
    cr_assert(late->health == 1000 && late->turret_count == 2 && late->speed == kind("heavy")->speed);
    cr_assert(late->turrets[0].range == 999 && late->turrets[1].range == 999);
    cr_assert_str_eq(late->sprite, "heavy");
    cr_assert_str_eq(late->title, "late");
}

Test(defs, an_entry_for_a_shipped_kind_changes_it_in_place) {
    uint32_t count = defs->count;
    cr_assert(add("'tank': {'like': 'tank', 'spread': 0}, 'scout': {'health': 7}"), "%s", error.text);
    cr_assert(defs->count == count && kind("tank")->turrets[0].spread == 0 && kind("tank")->health == 100);
    cr_assert(kind("scout")->health == 7 && kind("scout")->components & MYR_MOBILE);
}

Test(defs, a_turrets_own_fields_beat_the_kinds) {
    cr_assert(add("'twin': {'like': 'tank', 'damage': 5, 'turrets': [{}, {'damage': 9}]}"), "%s", error.text);
    const myr_turret_def *turrets = kind("twin")->turrets;
    cr_assert(turrets[0].damage == 5 && turrets[1].damage == 9 && turrets[1].range == 1400);
}

Test(defs, components_take_their_fields_with_them) {
    cr_assert(
        add("'bunker': {'like': 'tank', 'components': ['building', 'armed'], 'footprint': 4},"
            "'pillbox': {'like': 'tank', 'speed': 0}, 'truck': {'like': 'tank', 'components': ['mobile']}"),
        "%s", error.text);
    cr_assert(kind("bunker")->speed == 0 && kind("bunker")->radius == 512 &&
              kind("bunker")->hit_boxes[0].width == 1024);
    cr_assert_eq(kind("pillbox")->components, MYR_ARMED);
    cr_assert_eq(kind("truck")->turret_count, 0);
}

Test(defs, made_by_adds_a_kind_to_a_factory) {
    cr_assert(add("'mortar': {'like': 'tank', 'made_by': ['factory']}"), "%s", error.text);
    cr_assert(kind("factory")->makes[myr_defs_find(defs, "mortar")] && kind("factory")->makes[0]);
    cr_assert_not(kind("headquarters")->makes[myr_defs_find(defs, "mortar")]);
}

Test(defs, mistakes_are_refused_by_name_and_change_nothing) {
    static const char *const cases[][2] = {
        {"'a': {'like': 'tank', 'helth': 5}", "helth"},
        {"'a': {'like': 'tnak'}", "tnak"},
        {"'a': {'like': 'a'}", "loop"},
        {"'a': {'like': 'b'}, 'b': {'like': 'c'}, 'c': {'like': 'b'}", "loop"},
        {"'a': {'like': 'tank', 'health': 0}", "health"},
        {"'a': {'like': 'tank', 'health': 1000001}", "health"},
        {"'a': {'like': 'tank', 'speed': 'fast'}", "speed"},
        {"'a': {'like': 'tank', 'speed': 1801}", "speed"},
        {"'a': {'like': 'tank', 'range': 30001}", "range"},
        {"'a': {'like': 'tank', 'min_range': 1400}", "min_range"},
        {"'a': {'like': 'tank', 'shell_speed': 100001}", "shell_speed"},
        {"'a': {'like': 'tank', 'shell_speed': 10}", "shell_speed"},
        {"'a': {'like': 'tank', 'shell_speed': 20, 'reload': 1}", "reload"},
        {"'a': {'like': 'tank', 'squad': 101}", "squad"},
        {"'a': {'like': 'tank', 'cost': 1000001}", "cost"},
        {"'a': {'like': 'tank', 'build_time': 3601}", "build_time"},
        {"'a': {'like': 'tank', 'income': 1}", "income"},
        {"'a': {'like': 'tank', 'title': 'two\\nlines'}", "title"},
        {"'a': {'like': 'tank', 'turrets': [{'rnage': 1}]}", "turrets[0]"},
        {"'a': {'like': 'tank', 'turrets': [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}", "turrets"},
        {"'a': {'like': 'tank', 'hit_boxes': [{'x': 2000, 'length': 200, 'width': 9}]}", "hit_boxes[0]"},
        {"'a': {'like': 'tank', 'components': ['mobile', 'flying']}", "flying"},
        {"'a': {'like': 'tank', 'components': ['mobile', 'building']}", "mobile"},
        {"'a': {'like': 'tank', 'made_by': ['builder']}", "factory"},
        {"'a': {'like': 'factory', 'makes': ['tnak']}", "tnak"},
        {"'a': {'like': 'factory', 'footprint': 12}", "footprint"},
        {"'a': {'like': 'factory', 'range': 5}", "range"},
        {"'a': {'components': ['mobile'], 'speed': 5}", "health"},
        {"'a': {'like': 'tank'}, 'A': {'like': 'tank'}", "twice"},
        {"'': {'like': 'tank'}", "name"},
        {"'a': 5", "units.a"},
    };
    uint32_t count = defs->count;
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        cr_assert_not(add(cases[i][0]), "accepted %s", cases[i][0]);
        cr_assert(strstr(error.text, cases[i][1]), "%s gave: %s", cases[i][0], error.text);
        cr_assert_eq(defs->count, count);
    }
}

Test(defs, one_kind_too_many_is_refused) {
    char entry[64];
    for (uint32_t i = defs->count; i <= MYR_MAX_KINDS; i++) {
        snprintf(entry, sizeof entry, "'k%u': {'like': 'tank'}", i);
        cr_assert_eq(add(entry), i < MYR_MAX_KINDS);
    }
    cr_assert(strstr(error.text, "160"));
}

Test(defs, a_file_is_read_as_windows_saves_it_and_named_in_errors) {
    myr_path good =
        myr_scratch_write("é.JSON", "\xef\xbb\xbf{\"Units\": {\r\n\"a\": {\"like\": \"tank\"}}}\r\n\r\n");
    myr_defs *loaded = myr_defs_load(good.text, &error);
    cr_assert(loaded && loaded->count == defs->count + 1, "%s", error.text);
    free(loaded);

    char *spaces = memset(malloc(MYR_MAX_DEFS_BYTES + 1), ' ', MYR_MAX_DEFS_BYTES + 1);
    cr_assert_null(
        myr_defs_load(myr_scratch_write_bytes("big.json", spaces, MYR_MAX_DEFS_BYTES + 1).text, &error));
    cr_assert(strstr(error.text, "big.json") && strstr(error.text, "bytes"), "%s", error.text);
    free(spaces);
}

Test(defs, the_binary_form_round_trips_and_every_cut_is_refused) {
    myr_writer writer = {0};
    myr_defs_write(defs, &writer);
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    myr_defs *received = myr_defs_read(&reader, &error);
    cr_assert(received && myr_reader_left(&reader) == 0, "%s", error.text);
    myr_writer again = {0};
    myr_defs_write(received, &again);
    cr_assert(again.size == writer.size && memcmp(again.data, writer.data, writer.size) == 0);
    cr_assert_eq(received->kinds[myr_defs_find(defs, "heavy")].hit_boxes[1].damage_factor,
                 kind("heavy")->hit_boxes[1].damage_factor);
    for (size_t size = 0; size < writer.size; size += 7) {
        reader = myr_reader_over(writer.data, size);
        cr_assert_null(myr_defs_read(&reader, &error));
    }
    free(received);
    myr_writer_free(&writer);
    myr_writer_free(&again);
}

static myr_defs *read_sample(const char *path) {
    myr_file file;
    cr_assert(myr_file_read(path, 1 << 16, &file, &error), "%s", error.text);
    myr_reader reader = myr_reader_over(file.data, file.size);
    myr_defs *read = myr_defs_read(&reader, &error);
    cr_assert(read && !myr_reader_left(&reader), "%s", error.text);
    free(file.data);
    return read;
}

Test(defs, the_samples_of_both_codings_hold_the_same_kinds) {
    myr_defs *first = read_sample(MYR_SOURCE_DIR "/tests/shared/defs/version1.defs");
    myr_defs *second = read_sample(MYR_SOURCE_DIR "/tests/shared/defs/version2.defs");
    cr_assert(first->count == 9 && first->kinds[0].turrets[0].range == 1400 &&
              first->kinds[5].footprint == 4);
    cr_assert_arr_eq(first, second, sizeof *first);
    free(first);
    free(second);
}

Test(defs, a_coding_may_hold_unknown_tags_and_lack_known_ones) {
    // One kind "a": an unknown entry, health and radius 16, and a hit box of 16 x 16.
    static const char bytes[] = "\x02\x01"
                                "\x78\x02\x01\x61"
                                "\x77\x03???"
                                "\x05\x04\0\0\x80\x41"
                                "\x08\x04\0\0\x80\x41"
                                "\x7b\x0d"
                                "\x03\x04\0\0\x80\x41"
                                "\x04\x04\0\0\x80\x41\0";
    myr_reader reader = myr_reader_over(bytes, sizeof bytes);
    myr_defs *read = myr_defs_read(&reader, &error);
    cr_assert(read && !myr_reader_left(&reader), "%s", error.text);
    cr_assert(read->kinds->health == 16 && read->kinds->mass == 10 &&
              read->kinds->hit_boxes->damage_factor == 1);
    free(read);
}

Test(defs, no_two_fields_share_a_tag) {
    const myr_def_table tables[] = {myr_kind_fields, myr_turret_fields, myr_hit_box_fields};
    for (const myr_def_table *table = tables; table < tables + MYR_COUNT_OF(tables); table++)
        for (const myr_def_field *field = table->fields; field < table->fields + table->count; field++)
            cr_assert(field->tag && field->tag < MYR_FIRST_STRUCTURE_TAG &&
                          myr_def_field_with_tag(*table, field->tag) == field,
                      "%s", field->name);
}

Test(defs, the_manual_lists_every_field_and_component) {
    char *manual = myr_scratch_read(MYR_SOURCE_DIR "/docs/modding.md");
    const myr_def_table tables[] = {myr_kind_fields, myr_turret_fields, myr_hit_box_fields};
    for (size_t t = 0; t < MYR_COUNT_OF(tables); t++)
        for (size_t i = 0; i < tables[t].count; i++)
            cr_expect(strstr(manual, myr_path_format("`%s`", tables[t].fields[i].name).text), "%s",
                      tables[t].fields[i].name);
    for (const char *const *name = myr_component_names; *name; name++)
        cr_expect(strstr(manual, myr_path_format("| `%s` |", *name).text), "%s", *name);
    free(manual);
}
