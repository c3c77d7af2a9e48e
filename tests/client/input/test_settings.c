#include "client/input/settings.h"

#include <criterion/criterion.h>
#include <stdio.h>

#include "shared/base/memory.h"
#include "tests/support/scratch.h"

static myr_settings settings;
static myr_error error;

static bool load_text(const char *text) {
    return myr_settings_load(&settings, myr_scratch_write("settings.json", text).text, &error);
}

static void assert_bound(myr_action action, uint32_t slot, const char *name) {
    myr_chord_text bound = myr_chord_name(settings.binds.chords[action][slot]);
    cr_assert_str_eq(bound.text, name);
}

Test(settings, the_first_version_opens) {
    cr_assert(myr_settings_load(&settings, MYR_SOURCE_DIR "/tests/client/input/settings-1.json", &error),
              "%s", error.text);
    cr_assert_str_eq(settings.name, "Zoë");
    cr_assert(settings.volume_percent == 35 && !settings.edge_scroll && settings.recent_count == 1);
    assert_bound(MYR_DO_STOP, 0, "Ctrl+K");
    assert_bound(MYR_DO_PAN_UP, 0, "Scan:W");
    assert_bound(MYR_DO_PATROL, 0, "P");
    cr_assert_eq(myr_binds_count(&settings.binds, MYR_DO_SLOT + 1), 0, "its key went to pan-up");
}

Test(settings, what_is_saved_loads_again) {
    myr_path path = myr_scratch_path("new/folder/settings.json");
    myr_settings saved;
    myr_settings_reset(&saved);
    cr_assert(myr_settings_set(&saved, "name", "Ωμέγα \"1\"", &error) &&
              myr_settings_set(&saved, "scroll-speed", "150", &error));
    cr_assert(myr_binds_add(&saved.binds, MYR_DO_GUARD, (myr_chord){{MYR_KEY, 0xe9}, MYR_ALT | MYR_SHIFT}));
    myr_binds_clear(&saved.binds, MYR_DO_HELP);
    cr_assert(myr_settings_save(&saved, path.text, &error) && myr_settings_load(&settings, path.text, &error),
              "%s", error.text);
    cr_assert_str_eq(settings.name, saved.name);
    cr_assert_eq(settings.scroll_percent, 150);
    for (myr_action action = 0; action < MYR_ACTION_COUNT; action++)
        for (uint32_t slot = 0; slot < MYR_MAX_BINDS_PER_ACTION; slot++)
            assert_bound(action, slot, myr_chord_name(saved.binds.chords[action][slot]).text);
}

Test(settings, files_as_people_save_them_read_as_clean_ones) {
    cr_assert(
        load_text(
            "\xef\xbb\xbf{\r\n\r\n\"Volume\": 5e1, \"BINDS\": {\"Attack_Move\": \"shift+CTRL+k\"}}\r\n\r\n"),
        "%s", error.text);
    cr_assert_eq(settings.volume_percent, 50);
    assert_bound(MYR_DO_ATTACK_MOVE, 0, "Ctrl+Shift+K");
}

Test(settings, a_broken_file_names_its_cause_gives_the_defaults_and_is_kept) {
    static const char *const cases[][2] = {
        {"{\"volume\": 5,\n}", "line 2"},
        {"{\"volume\": 5, \"volumen\": 5}", "volumen"},
        {"{\"volume\": 101}", "volume"},
        {"{\"version\": 2, \"novelty\": 1}", "newer"},
        {"[]", "object"},
        {"{\"volume\": 5, \"binds\": {\"stpo\": \"S\"}}", "stpo"},
        {"{\"binds\": {\"stop\": \"Ctrl+Banana\"}}", "Banana"},
        {"{\"binds\": {\"stop\": 7}}", "binds.stop"},
        {"{\"binds\": {\"stop\": \"K\", \"guard\": \"k\"}}", "\"stop\" too"},
        {"{\"binds\": {\"stop\": [\"1\", \"2\", \"3\", \"4\", \"5\"]}}", "more than 4"},
        {"{\"recent_servers\": [\"a\", \"b\", \"c\", \"d\", \"e\", \"f\", \"g\"]}", "recent_servers"},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        cr_assert_not(load_text(cases[i][0]), "%s", cases[i][0]);
        cr_assert(strstr(error.text, cases[i][1]) && strstr(error.text, "settings.json"), "%s", error.text);
        cr_assert_eq(settings.volume_percent, 70);
        cr_assert_not(myr_settings_save(&settings, "settings.json", &error));
        char *kept = myr_scratch_read("settings.json");
        cr_assert_str_eq(kept, cases[i][0]);
        free(kept);
    }
}

Test(settings, sizes_just_past_the_limits_are_refused) {
    char *text = MYR_NEW_ARRAY(char, MYR_MAX_WINDOW_SETTINGS_BYTES + 2);
    sprintf(text, "%*s", MYR_MAX_WINDOW_SETTINGS_BYTES, "{}");
    cr_assert(load_text(text));
    sprintf(text, "%*s", MYR_MAX_WINDOW_SETTINGS_BYTES + 1, "{}");
    cr_assert_not(load_text(text));
    sprintf(text, "{\"recent_servers\": [\"%0*d\"]}", MYR_MAX_ADDRESS_BYTES, 0);
    cr_assert_not(load_text(text));
    free(text);
}

Test(settings, recent_servers_are_kept_newest_first_and_once) {
    myr_settings_reset(&settings);
    for (const char *host = "abcdefge"; *host; host++)
        myr_settings_remember_server(&settings, (char[]){*host, 0});
    cr_assert_eq(settings.recent_count, MYR_MAX_RECENT_SERVERS);
    for (uint32_t i = 0; i < settings.recent_count; i++)
        cr_assert_eq(settings.recent_servers[i][0], "egfdcb"[i]);
}
