#include "server/lobby/reporting.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/lobby/seats.h"
#include "server/ops/results.h"
#include "server/setup/map_check.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"

void myr_report_map(myr_lobby *lobby, const myr_scenario *scenario) {
    const myr_map *map = scenario->map;
    if (!lobby->listener || map->notes.is_shipped || !map->tiles ||
        strcmp(map->name, lobby->checked_map) == 0)
        return;
    memcpy(lobby->checked_map, map->name, sizeof map->name);
    myr_map_log_problems(map, scenario->defs);
    myr_map_log_distances(map);
}

// JSON's integers end at 2^63, so the seeds beyond are text.
static json_t *describe_seed(uint64_t seed) {
    return seed <= INT64_MAX ? json_integer((json_int_t)seed)
                             : json_sprintf("%llu", (unsigned long long)seed);
}

static json_t *describe_file(const char *path) {
    return path ? myr_json_from_text(myr_path_absolute(path).text) : json_null();
}

static void write_result(myr_lobby *lobby, const myr_result *result) {
    const myr_match *match = lobby->match;
    const myr_played *played = &lobby->played;
    const char *resumed = match->scenario ? NULL : match->config.options->resume_path;
    json_t *line =
        json_pack("{s:s, s:o, s:o, s:o, s:o}", "time", myr_format_utc(time(NULL)).text, "scenario",
                  myr_json_from_text(lobby->settings.scenario), "map", myr_json_from_text(played->map),
                  "seed", played->has_seed ? describe_seed(played->seed) : json_null(), "file",
                  describe_file(match->recorder ? myr_recorder_path(match->recorder) : NULL));
    json_object_update_new(line, myr_result_to_json(result));
    const char *path = lobby->config.options.results_path;
    json_t *earlier_file = describe_file(resumed);
    myr_error error;
    if (!(resumed ? myr_results_replace(path, line, json_string_value(earlier_file), played->started, &error)
                  : myr_results_append(path, line, &error))) {
        char *text = json_dumps(line, JSON_COMPACT);
        MYR_ERROR("a result could not be written: %s: %s", error.text, text);
        free(text);
    }
    json_decref(earlier_file);
    json_decref(line);
}

void myr_report_result(myr_lobby *lobby) {
    myr_result result = myr_seats_name_result(lobby);
    if (!result.outcome.decided)
        MYR_INFO("the match ended undecided at tick %u", result.last_tick);
    else if (result.outcome.winning_team < 0)
        MYR_INFO("the match was drawn at tick %u", result.outcome.tick);
    else
        MYR_INFO("team %d won at tick %u", result.outcome.winning_team, result.outcome.tick);
    if (lobby->config.options.results_path) write_result(lobby, &result);
}
