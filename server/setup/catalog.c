#include "server/setup/catalog.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/setup/builtin.h"
#include "server/setup/map_check.h"
#include "server/setup/thumbnails.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

static myr_path stem_of(const char *path) {
    myr_path stem = myr_path_format("%s", myr_path_name(path));
    char *extension = strrchr(stem.text, '.');
    if (extension && extension != stem.text) *extension = 0;
    return stem;
}

static const myr_catalog_entry *find_by_name(const myr_catalog_list *list, const char *name) {
    for (uint32_t i = 0; i < list->count; i++)
        if (myr_names_match(list->entries[i].name, name)) return &list->entries[i];
    return NULL;
}

const myr_catalog_entry *myr_catalog_find(const myr_catalog_list *list, const char *name) {
    const myr_catalog_entry *found = find_by_name(list, name);
    for (uint32_t i = 0; i < list->count && !found; i++) {
        const char *source = list->entries[i].source;
        if (myr_names_match(myr_path_name(source), name) || myr_names_match(stem_of(source).text, name))
            found = &list->entries[i];
    }
    return found;
}

const myr_catalog_entry *myr_catalog_find_source(const myr_catalog_list *list, const char *source) {
    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->entries[i].source, source) == 0) return &list->entries[i];
    return NULL;
}

// Conquest, the skirmish, the other modes, the plain scenarios and the maps, and last the workloads.
static int rank_of(const myr_catalog_entry *entry) {
    if (myr_names_match(entry->name, "conquest") && entry->is_scripted) return 0;
    if (myr_names_match(entry->source, myr_builtins[0].name)) return 1;
    return entry->is_scripted ? 2 : entry->is_workload ? 4 : 3;
}

static void insert(myr_catalog_list *list, myr_catalog_entry entry) {
    list->entries = myr_resize(list->entries, list->count + 1, sizeof entry);
    uint32_t place = list->count++;
    for (; place && rank_of(&list->entries[place - 1]) > rank_of(&entry); place--)
        list->entries[place] = list->entries[place - 1];
    list->entries[place] = entry;
}

// An entry whose name is taken goes by its file's.
static void add(myr_catalog_list *list, myr_catalog_entry entry, const char *source) {
    if (!entry.name[0] || find_by_name(list, entry.name))
        myr_text_clean(entry.name, sizeof entry.name, stem_of(source).text);
    if (find_by_name(list, entry.name)) myr_text_clean(entry.name, sizeof entry.name, myr_path_name(source));
    if (find_by_name(list, entry.name)) {
        MYR_WARNING("%s is left out: its name is taken", source);
    } else if (list->count == MYR_MAX_LOBBY_CHOICES) {
        MYR_WARNING("%s is left out: a lobby offers at most %d", source, MYR_MAX_LOBBY_CHOICES);
    } else {
        entry.source = myr_copy_text(source);
        insert(list, entry);
        return;
    }
    free(entry.picture);
}

// Of `options`, it takes what the source does not replace.
typedef bool describer(myr_catalog_entry *entry, const char *source, myr_setup_options options,
                       myr_error *error);

static void add_picture(myr_catalog_entry *entry, const myr_scenario *scenario) {
    entry->picture = MYR_NEW(myr_thumbnail);
    myr_thumbnail_paint(entry->picture, scenario);
}

static bool describe_scenario(myr_catalog_entry *entry, const char *source, myr_setup_options options,
                              myr_error *error) {
    json_t *document = myr_json_load(myr_scenario_file_of(source).text, MYR_MAX_SCENARIO_BYTES, error);
    if (!document) return false;
    const char *description = json_string_value(myr_json_get(document, "description"));
    myr_text_clean(entry->description, sizeof entry->description, description ? description : "");
    // The smallest size is the quickest to load.
    options.units = (uint32_t)json_integer_value(json_array_get(myr_json_get(document, "sizes"), 0));
    options.scenario = source;
    json_decref(document);

    myr_scenario *scenario = myr_setup_load(&options, error);
    if (!scenario) return false;
    entry->seats = scenario->open_seats;
    for (uint32_t seat = entry->seats; seat < scenario->seat_count; seat++)
        entry->seats += !scenario->seats[seat].role;
    entry->sized = scenario->script.options.size;
    entry->is_scripted = scenario->mode == MYR_SCRIPTED;
    entry->has_own_map = !options.map;
    add_picture(entry, scenario);
    myr_setup_free(scenario);
    return true;
}

static bool describe_map(myr_catalog_entry *entry, const char *source, myr_setup_options options,
                         myr_error *error) {
    (void)options;
    myr_map *map = myr_map_load(source, error);
    if (!map) return false;
    myr_text_copy(entry->name, sizeof entry->name, map->name);
    entry->seats = map->start_count ? map->start_count : 2;
    const char *own = map->notes.description;
    myr_path description =
        myr_path_format("%s%s%u players, %u x %u tiles, %u resource points", own, *own ? " " : "",
                        entry->seats, map->columns, map->rows, map->resource_count);
    myr_text_copy(entry->description, sizeof entry->description, description.text);
    myr_map_destroy(map);
    return true;
}

// A map is broken too if a skirmish cannot begin on it.
static bool try_and_describe_map(myr_catalog_entry *entry, const char *source, myr_setup_options options,
                                 myr_error *error) {
    if (!describe_map(entry, source, options, error)) return false;
    options.map = source;
    options.players = MYR_MAX(entry->seats, 2);
    myr_scenario *scenario = myr_setup_load(&options, error);
    if (!scenario) return MYR_FAIL_IN(error, "%s", source);
    myr_map_log_problems(scenario->map, scenario->defs);
    myr_setup_free(scenario);
    return true;
}

typedef struct {
    const char *const *extensions;
    describer *describe;
    const char *defs;
    bool has_modes; // folders, each with a scenario file of its own name
} listing;

static bool is_wanted(const listing *how, const char *path) {
    struct stat status;
    if (myr_path_name(path)[0] == '.') return false;
    myr_path inner = myr_scenario_file_of(path);
    if (how->has_modes && strcmp(inner.text, path) != 0) return access(inner.text, F_OK) == 0;
    for (const char *const *extension = how->extensions; *extension; extension++)
        if (myr_path_has_extension(path, *extension))
            return stat(path, &status) != 0 || S_ISREG(status.st_mode);
    return false;
}

static void add_folder(myr_catalog *catalog, myr_catalog_list *list, const char *folder, listing how) {
    struct dirent **files = NULL;
    int count = scandir(folder, &files, NULL, versionsort);
    if (count < 0 && errno != ENOENT) MYR_WARNING("%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        myr_path path = myr_path_format("%s/%s", folder, files[i]->d_name);
        free(files[i]);
        if (!is_wanted(&how, path.text)) continue;
        myr_catalog_entry entry = {0};
        myr_error error;
        bool is_good = how.describe(&entry, path.text, (myr_setup_options){.defs = how.defs}, &error);
        if (!is_good) MYR_WARNING("left out: %s", error.text);
        add(is_good ? list : &catalog->broken, entry, path.text);
    }
    free(files);
}

void myr_catalog_add_shipped(myr_catalog *catalog) {
    for (const myr_builtin *builtin = myr_builtins; builtin->name; builtin++) {
        myr_catalog_entry entry = {
            .seats = builtin->seats, .sized = builtin->is_workload, .is_workload = builtin->is_workload};
        myr_text_copy(entry.description, sizeof entry.description, builtin->description);
        myr_scenario *example =
            builtin->is_workload
                ? NULL
                : myr_setup_load(&(myr_setup_options){.scenario = builtin->name}, &(myr_error){0});
        if (example) add_picture(&entry, example);
        myr_setup_free(example);
        add(&catalog->scenarios, entry, builtin->name);
    }
    add_folder(catalog, &catalog->scenarios, myr_data_path("scenarios").text,
               (listing){.extensions = MYR_NAMES(".json"), .describe = describe_scenario, .has_modes = true});
    add_folder(catalog, &catalog->maps, myr_data_path("maps").text,
               (listing){.extensions = MYR_NAMES(".tmx"), .describe = describe_map});
    add(&catalog->maps,
        (myr_catalog_entry){.description =
                                "A new map from the seed, with the same share of it for each player.",
                            .seats = MYR_RANDOM_MAP_SEATS},
        MYR_RANDOM_MAP);
}

bool myr_catalog_add_library(myr_catalog *catalog, const char *folder, const char *defs, myr_error *error) {
    if (access(myr_path_format("%s/.", folder).text, X_OK) != 0)
        return MYR_FAIL(error, "%s: %s", folder, strerror(errno));
    uint32_t scenarios = catalog->scenarios.count, maps = catalog->maps.count;
    add_folder(catalog, &catalog->scenarios, myr_path_format("%s/scenarios", folder).text,
               (listing){MYR_NAMES(".json"), describe_scenario, defs, true});
    add_folder(catalog, &catalog->maps, myr_path_format("%s/maps", folder).text,
               (listing){MYR_NAMES(".tmx", ".tmj", ".json", ".map"), try_and_describe_map, defs, false});
    MYR_INFO("the library has %u files in %s/maps, and %u in %s/scenarios", catalog->maps.count - maps,
             folder, catalog->scenarios.count - scenarios, folder);
    return true;
}

// One that does not load is left to whoever loads the options, who reports why.
static void add_chosen(myr_catalog_list *list, const char **source, describer *describe,
                       myr_setup_options options) {
    if (!*source || myr_catalog_find_source(list, *source)) return;
    bool is_file = strpbrk(*source, "/.") && access(*source, F_OK) == 0;
    const myr_catalog_entry *listed = is_file ? NULL : myr_catalog_find(list, *source);
    myr_catalog_entry entry = {0};
    if (listed)
        *source = listed->source;
    else if (describe(&entry, *source, options, &(myr_error){0}))
        add(list, entry, *source);
}

void myr_catalog_add_chosen(myr_catalog *catalog, myr_setup_options *options) {
    add_chosen(&catalog->maps, &options->map, describe_map, *options);
    add_chosen(&catalog->scenarios, &options->scenario, describe_scenario, *options);
}

static void free_list(myr_catalog_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        free(list->entries[i].source);
        free(list->entries[i].picture);
    }
    free(list->entries);
}

void myr_catalog_free(myr_catalog *catalog) {
    free_list(&catalog->scenarios);
    free_list(&catalog->maps);
    free_list(&catalog->broken);
    *catalog = (myr_catalog){0};
}

static uint32_t list_shipped(bool lists_maps, myr_catalog_entry *entries, uint32_t capacity) {
    myr_catalog catalog = {0};
    myr_catalog_add_shipped(&catalog);
    const myr_catalog_list *list = lists_maps ? &catalog.maps : &catalog.scenarios;
    uint32_t count = MYR_MIN(list->count, capacity);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = list->entries[i];
        entries[i].source = NULL;
        entries[i].picture = NULL;
    }
    myr_catalog_free(&catalog);
    return count;
}

uint32_t myr_setup_list_scenarios(myr_catalog_entry *entries, uint32_t capacity) {
    return list_shipped(false, entries, capacity);
}

uint32_t myr_setup_list_maps(myr_catalog_entry *entries, uint32_t capacity) {
    return list_shipped(true, entries, capacity);
}
