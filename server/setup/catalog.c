#include "server/setup/setup.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/setup/builtin.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

typedef bool describer(myr_catalog_entry *entry, const char *path, myr_error *error);

static bool describe_scenario(myr_catalog_entry *entry, const char *path, myr_error *error) {
    myr_scenario *scenario = myr_setup_load(&(myr_setup_options){.scenario = path}, error);
    if (!scenario) return false;
    entry->seats = scenario->seat_count;
    myr_setup_free(scenario);

    json_t *document = myr_json_load(path, MYR_MAX_SCENARIO_BYTES, error);
    const char *description = "";
    bool is_good = document && myr_json_string(document, "description", &description, error);
    myr_text_clean(entry->description, sizeof entry->description, description);
    json_decref(document);
    return is_good;
}

static bool describe_map(myr_catalog_entry *entry, const char *path, myr_error *error) {
    myr_map *map = myr_map_load(path, error);
    if (!map) return false;
    entry->seats = map->start_count;
    snprintf(entry->description, sizeof entry->description, "%u players, %u x %u tiles, %u resource points",
             map->start_count, map->columns, map->rows, map->resource_count);
    myr_map_destroy(map);
    return true;
}

static uint32_t list_files(const char *folder, const char *extension, describer *describe,
                           myr_catalog_entry *entries, uint32_t capacity) {
    myr_path folder_path = myr_data_path(folder);
    struct dirent **files = NULL;
    int file_count = scandir(folder_path.text, &files, NULL, alphasort);
    uint32_t count = 0;
    for (int i = 0; i < file_count; i++) {
        const char *name = files[i]->d_name;
        if (count < capacity && myr_path_has_extension(name, extension)) {
            myr_catalog_entry *entry = &entries[count];
            *entry = (myr_catalog_entry){0};
            myr_text_copy(entry->name, MYR_MIN(strlen(name) - strlen(extension) + 1, sizeof entry->name),
                          name);
            myr_error error;
            if (describe(entry, myr_path_format("%s/%s", folder_path.text, name).text, &error))
                count++;
            else
                MYR_WARNING("%s", error.text);
        }
        free(files[i]);
    }
    free(files);
    return count;
}

uint32_t myr_setup_list_scenarios(myr_catalog_entry *entries, uint32_t capacity) {
    uint32_t count = 0;
    for (const myr_builtin *builtin = myr_builtins; builtin->name && count < capacity; builtin++) {
        myr_catalog_entry *entry = &entries[count++];
        *entry = (myr_catalog_entry){.seats = builtin->seats, .sized = builtin->is_workload};
        myr_text_copy(entry->name, sizeof entry->name, builtin->name);
        myr_text_copy(entry->description, sizeof entry->description, builtin->description);
    }
    return count + list_files("scenarios", ".json", describe_scenario, entries + count, capacity - count);
}

uint32_t myr_setup_list_maps(myr_catalog_entry *entries, uint32_t capacity) {
    return list_files("maps", ".tmx", describe_map, entries, capacity);
}
