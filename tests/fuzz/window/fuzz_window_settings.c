// Whatever settings are accepted can be saved, and load again.
#include "client/input/settings.h"
#include "tests/fuzz/fuzz.h"

static const char *save(const myr_settings *settings) {
    const char *path = myr_fuzz_file("settings.json", "{}", 2);
    myr_error error;
    bool saved = myr_settings_save(settings, path, &error);
    MYR_ASSERT(saved);
    return path;
}

void myr_fuzz_make_seeds(void) {
    myr_settings settings;
    myr_settings_reset(&settings);
    myr_settings_remember_server(&settings, "example.org:27450");
    myr_fuzz_seed_file(save(&settings));
    myr_fuzz_seed_text(
        "{\"binds\": {\"stop\": [\"Ctrl+é\", \"Scan:F1\", \"Pad:LeftX+\"], \"help\": \"Mouse:Back\"}}");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_settings settings, again;
    myr_error error;
    myr_settings_reset(&settings);
    if (!myr_settings_parse(&settings, (const char *)data, size, &error)) return 0;
    bool loaded = myr_settings_load(&again, save(&settings), &error);
    MYR_ASSERT(loaded && again.volume_percent == settings.volume_percent);
    for (myr_action action = 0; action < MYR_ACTION_COUNT; action++)
        MYR_ASSERT(myr_binds_count(&again.binds, action) == myr_binds_count(&settings.binds, action));
    return 0;
}
