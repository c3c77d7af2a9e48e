#include "client/input/settings.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

void myr_settings_reset(myr_settings *settings) {
    *settings = (myr_settings){
        .edge_scroll = true, .volume_percent = 70, .interface_percent = 100, .scroll_percent = 100};
    const char *login = getenv("USER");
    myr_text_clean(settings->name, sizeof settings->name, login && *login ? login : "Player");
    myr_binds_reset(&settings->binds);
}

// `listed` holds the file's own binds so far: taking a chord from a default is meant, taking it from another
// line is a mistake.
static bool read_chord(myr_binds *binds, myr_binds *listed, myr_action action, const json_t *value,
                       myr_error *error) {
    const char *text = json_string_value(value);
    myr_chord chord;
    if (!text) return MYR_FAIL(error, "expected a key in quotes, such as \"Ctrl+A\"");
    if (!myr_chord_parse(&chord, text)) return MYR_FAIL(error, "there is no key or button \"%s\"", text);
    myr_action rival = myr_binds_remove(listed, chord);
    if (rival && rival != action)
        return MYR_FAIL(error, "\"%s\" is bound to \"%s\" too", text, myr_action_name(rival));
    if (!myr_binds_add(listed, action, chord))
        return MYR_FAIL(error, "more than %d keys", MYR_MAX_BINDS_PER_ACTION);
    myr_binds_add(binds, action, chord);
    return true;
}

static bool read_binds(myr_binds *binds, json_t *object, myr_error *error) {
    myr_binds listed = {0};
    bool seen[MYR_ACTION_COUNT] = {false};
    const char *name;
    json_t *chords;
    json_object_foreach(object, name, chords) {
        myr_action action = myr_action_from_name(name);
        if (!action) return MYR_FAIL(error, "binds: there is no action \"%s\"", name);
        if (seen[action]) return MYR_FAIL(error, "binds: \"%s\" is given twice", name);
        seen[action] = true;
        myr_binds_clear(binds, action);
        bool is_list = json_is_array(chords);
        for (size_t i = 0; i < (is_list ? json_array_size(chords) : 1); i++)
            if (!read_chord(binds, &listed, action, is_list ? json_array_get(chords, i) : chords, error))
                return MYR_FAIL_IN(error, "binds.%s", name);
    }
    return true;
}

static bool read_recent_servers(myr_settings *settings, const json_t *list, myr_error *error) {
    settings->recent_count = (uint32_t)json_array_size(list);
    for (uint32_t i = 0; i < settings->recent_count; i++) {
        const char *address = json_string_value(json_array_get(list, i));
        if (!address || !myr_text_clean(settings->recent_servers[i], MYR_MAX_ADDRESS_BYTES, address))
            return MYR_FAIL(error, "recent_servers[%u]: expected HOST[:PORT] in quotes", i);
    }
    return true;
}

static bool read_version(const json_t *root, myr_error *error) {
    uint32_t version = MYR_SETTINGS_VERSION;
    if (json_is_object(root) && !myr_json_u32(root, "version", 1, UINT32_MAX, &version, error)) return false;
    if (version > MYR_SETTINGS_VERSION)
        return MYR_FAIL(error, "version %u is from a newer Myriad; this one reads %d", version,
                        MYR_SETTINGS_VERSION);
    return true;
}

static bool read_preferences(myr_settings *settings, const json_t *root, myr_error *error) {
    return myr_json_text(root, "name", settings->name, sizeof settings->name, error) &&
           myr_json_bool(root, "full_screen", &settings->full_screen, error) &&
           myr_json_bool(root, "edge_scroll", &settings->edge_scroll, error) &&
           myr_json_bool(root, "all_health_bars", &settings->all_health_bars, error) &&
           myr_json_u32(root, "volume", 0, 100, &settings->volume_percent, error) &&
           myr_json_u32(root, "interface_size", MYR_SMALLEST_INTERFACE_PERCENT, MYR_LARGEST_INTERFACE_PERCENT,
                        &settings->interface_percent, error) &&
           myr_json_u32(root, "scroll_speed", MYR_SLOWEST_SCROLL_PERCENT, MYR_FASTEST_SCROLL_PERCENT,
                        &settings->scroll_percent, error);
}

// Releases `root`.
static bool apply(myr_settings *settings, json_t *root, myr_error *error) {
    myr_settings read = *settings;
    json_t *recent = NULL, *binds = NULL;
    bool sound =
        read_version(root, error) &&
        myr_json_only(root,
                      MYR_NAMES("version", "name", "full_screen", "edge_scroll", "all_health_bars", "volume",
                                "interface_size", "scroll_speed", "recent_servers", "binds"),
                      error) &&
        read_preferences(&read, root, error) &&
        myr_json_array(root, "recent_servers", MYR_MAX_RECENT_SERVERS, &recent, error) &&
        myr_json_object(root, "binds", &binds, error) &&
        (!recent || read_recent_servers(&read, recent, error)) &&
        (!binds || read_binds(&read.binds, binds, error));
    json_decref(root);
    if (!sound) return false;
    myr_text_clean(read.name, sizeof read.name, read.name);
    *settings = read;
    return true;
}

bool myr_settings_parse(myr_settings *settings, const char *text, size_t size, myr_error *error) {
    json_t *root = myr_json_parse(text, size, error);
    return root && apply(settings, root, error);
}

bool myr_settings_set(myr_settings *settings, const char *key, const char *value, myr_error *error) {
    json_t *typed = myr_names_match(key, "name") ? NULL : json_loads(value, JSON_DECODE_ANY, NULL);
    json_t *root = json_object();
    json_object_set_new_nocheck(root, key, typed ? typed : myr_json_from_text(value));
    return apply(settings, root, error);
}

bool myr_settings_load(myr_settings *settings, const char *path, myr_error *error) {
    myr_settings_reset(settings);
    if (!myr_file_exists(path)) return true;
    json_t *root = myr_json_load(path, MYR_MAX_WINDOW_SETTINGS_BYTES, error);
    return root && (apply(settings, root, error) || MYR_FAIL_IN(error, "%s", path));
}

static json_t *write_binds(const myr_binds *binds) {
    json_t *object = json_object();
    for (myr_action action = MYR_NO_ACTION + 1; action < MYR_ACTION_COUNT; action++) {
        json_t *chords = json_array();
        for (uint32_t i = 0; i < myr_binds_count(binds, action); i++)
            json_array_append_new(chords, myr_json_from_text(myr_chord_name(binds->chords[action][i]).text));
        json_object_set_new(object, myr_action_name(action), chords);
    }
    return object;
}

static json_t *write_settings(const myr_settings *settings) {
    json_t *root = json_object(), *recent = json_array();
    for (uint32_t i = 0; i < settings->recent_count; i++)
        json_array_append_new(recent, myr_json_from_text(settings->recent_servers[i]));
    json_object_set_new(root, "version", json_integer(MYR_SETTINGS_VERSION));
    json_object_set_new(root, "name", myr_json_from_text(settings->name));
    json_object_set_new(root, "full_screen", json_boolean(settings->full_screen));
    json_object_set_new(root, "edge_scroll", json_boolean(settings->edge_scroll));
    json_object_set_new(root, "all_health_bars", json_boolean(settings->all_health_bars));
    json_object_set_new(root, "volume", json_integer(settings->volume_percent));
    json_object_set_new(root, "interface_size", json_integer(settings->interface_percent));
    json_object_set_new(root, "scroll_speed", json_integer(settings->scroll_percent));
    json_object_set_new(root, "recent_servers", recent);
    json_object_set_new(root, "binds", write_binds(&settings->binds));
    return root;
}

bool myr_settings_save(const myr_settings *settings, const char *path, myr_error *error) {
    myr_settings on_disk;
    if (!myr_settings_load(&on_disk, path, error) ||
        !myr_make_private_folders(myr_path_folder(path).text, error))
        return false;
    json_t *root = write_settings(settings);
    bool saved = myr_json_save(path, root, error);
    json_decref(root);
    return saved;
}

void myr_settings_remember_server(myr_settings *settings, const char *address) {
    char newest[MYR_MAX_ADDRESS_BYTES] = "";
    myr_text_clean(newest, sizeof newest, address);
    uint32_t at = 0;
    while (at < settings->recent_count && strcmp(settings->recent_servers[at], newest) != 0) at++;
    if (at == MYR_MAX_RECENT_SERVERS) at--;
    if (at == settings->recent_count) settings->recent_count++;
    memmove(settings->recent_servers[1], settings->recent_servers[0], at * sizeof newest);
    memcpy(settings->recent_servers[0], newest, sizeof newest);
}
