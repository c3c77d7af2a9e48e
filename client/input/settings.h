// The player's preferences and binds, kept as JSON in the user's config folder.
#pragma once

#include "client/input/binds.h"
#include "shared/base/error.h"
#include "shared/base/limits.h"

#define MYR_SETTINGS_VERSION 1
#define MYR_SETTINGS_FILE "settings.json"
#define MYR_SMALLEST_INTERFACE_PERCENT 75
#define MYR_LARGEST_INTERFACE_PERCENT 200
#define MYR_SLOWEST_SCROLL_PERCENT 25
#define MYR_FASTEST_SCROLL_PERCENT 300

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    bool full_screen, edge_scroll, all_health_bars;
    uint32_t volume_percent, interface_percent, scroll_percent;
    uint32_t recent_count;
    char recent_servers[MYR_MAX_RECENT_SERVERS][MYR_MAX_ADDRESS_BYTES]; // the newest first
    myr_binds binds;
} myr_settings;

void myr_settings_reset(myr_settings *settings);
// Applies the text of a settings file, or nothing of it.
bool myr_settings_parse(myr_settings *settings, const char *text, size_t size, myr_error *error);
// Sets one key of the file from what a person typed, such as "volume" and "50".
bool myr_settings_set(myr_settings *settings, const char *key, const char *value, myr_error *error);
// A missing file gives the defaults. So does a broken one, and false.
bool myr_settings_load(myr_settings *settings, const char *path, myr_error *error);
// Refuses to replace a file that does not load: its author would lose what they wrote.
bool myr_settings_save(const myr_settings *settings, const char *path, myr_error *error);

void myr_settings_remember_server(myr_settings *settings, const char *address);
