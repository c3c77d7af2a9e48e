#include "server/setup/setup.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "server/setup/builtin.h"
#include "server/setup/generator/generate.h"
#include "server/setup/scenario_file.h"
#include "server/setup/scenario_script.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

const myr_builtin myr_builtins[] = {
    {"skirmish", "Build a base, raise an army, and destroy the enemy's headquarters.", 0, false,
     myr_populate_skirmish},
    {"charge", "Two lines of tanks drive at each other.", 2, true, myr_populate_charge},
    {"idle", "Two lines of tanks wait for orders.", 2, true, myr_populate_idle},
    {"brawl", "An endless fight: tanks roam, and the dead are replaced.", 2, true, myr_populate_brawl},
    {"war", "The brawl with 16 players and fog.", 16, true, myr_populate_war},
    {"dogfight", "The brawl, with one unit in five an aircraft.", 2, true, myr_populate_dogfight},
    {"crush", "Every tank drives to the very centre.", 1, true, myr_populate_crush},
    {"march", "200 groups of tanks cross a map at once.", 1, true, myr_populate_march},
    {"front", "Two mixed armies fight along a front, on terrain and in fog.", 2, true, myr_populate_front},
    {0},
};

static const myr_builtin *find_builtin(const char *name) {
    for (const myr_builtin *builtin = myr_builtins; builtin->name; builtin++)
        if (!name || myr_names_match(builtin->name, name)) return builtin;
    return NULL;
}

// A bare word names a shipped scenario, in any letter case, before it names a file.
static bool find_file(const char *name, myr_path *path, myr_error *error) {
    *path = myr_path_format("%s", name);
    if (strpbrk(name, "/.")) return true;
    myr_path lower = *path;
    for (char *letter = lower.text; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    myr_path shipped = myr_data_path(myr_path_format("scenarios/%s.json", lower.text).text);
    if (!myr_file_exists(shipped.text))
        shipped = myr_data_path(myr_path_format("scenarios/%s", lower.text).text);
    if (*name && myr_file_exists(shipped.text)) *path = shipped;
    return myr_file_exists(path->text) ||
           MYR_FAIL(error, "--scenario: \"%s\" is no workload, shipped scenario or file", name);
}

myr_path myr_scenario_file_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) return myr_path_format("%s", path);
    return myr_path_format("%s/%s.json", path, myr_path_name(myr_path_absolute(path).text));
}

static json_t *load_file(const char *name, myr_path *path, myr_error *error) {
    if (!find_file(name, path, error)) return NULL;
    *path = myr_scenario_file_of(path->text);
    return myr_json_load(path->text, MYR_MAX_SCENARIO_BYTES, error);
}

static bool populate_from_file(myr_draft *draft, const char *name, myr_error *error) {
    myr_path path;
    json_t *document = load_file(name, &path, error);
    if (!document) return false;
    bool is_good =
        myr_populate_from_json(draft, document, path.text, error) || MYR_FAIL_IN(error, "%s", path.text);
    json_decref(document);
    return is_good;
}

static bool populate(myr_draft *draft, myr_error *error) {
    const myr_setup_options *options = draft->options;
    if (options->units > MYR_MAX_WORKLOAD_UNITS)
        return MYR_FAIL(error, "--units: there may be at most %d", MYR_MAX_WORKLOAD_UNITS);
    const myr_builtin *builtin = find_builtin(options->scenario);
    return builtin ? builtin->populate(draft, error) : populate_from_file(draft, options->scenario, error);
}

static bool generate_map(myr_draft *draft, myr_error *error) {
    myr_map_options wanted = {
        .seed = draft->options->seed,
        .players = MYR_MAX(myr_skirmish_count_seats(draft->options), 2),
        .style = (uint32_t)(myr_mix(draft->options->seed) % MYR_CAUSEWAY)}; // any style with several roads
    if (!myr_draft_use_map(draft, myr_map_generate(wanted, error))) return false;
    myr_text_copy(draft->map->name, sizeof draft->map->name, MYR_RANDOM_MAP);
    draft->map->notes.is_shipped = true;
    return true;
}

myr_scenario *myr_setup_load(const myr_setup_options *options, myr_error *error) {
    myr_setup_options chosen = *options;
    bool is_random = options->map && myr_names_match(options->map, MYR_RANDOM_MAP);
    if (is_random) chosen.map = NULL;
    myr_draft draft;
    bool is_good = myr_draft_begin(&draft, &chosen, error) && (!is_random || generate_map(&draft, error)) &&
                   populate(&draft, error) &&
                   myr_choose_mode_options(&draft.scenario->script.options, options, error);
    return myr_draft_end(&draft, is_good, error);
}

bool myr_setup_is_workload(const myr_setup_options *options) {
    const myr_builtin *builtin = find_builtin(options->scenario);
    return builtin && builtin->is_workload;
}

static bool has_size(const myr_setup_options *options) {
    if (find_builtin(options->scenario)) return myr_setup_is_workload(options);
    myr_path path;
    json_t *document = load_file(options->scenario, &path, &(myr_error){0});
    bool has_sizes = document && myr_json_get(document, "sizes");
    json_decref(document);
    return has_sizes;
}

void myr_setup_warn_of_idle_size(const myr_setup_options *options) {
    if (options->units && !has_size(options))
        MYR_WARNING("--units has no effect: the scenario %s has no size",
                    options->scenario ? options->scenario : "skirmish");
}
