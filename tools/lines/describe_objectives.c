// A mode's objectives, scores and timers.
#include "tools/lines/describe.h"

static json_t *pair_of(myr_point point) {
    return json_pack("[i, i]", point.x / MYR_PX, point.y / MYR_PX);
}

static json_t *describe_corners(const myr_region *region) {
    json_t *corners = json_array();
    for (uint32_t i = 0; i < region->corner_count; i++)
        json_array_append_new(corners, pair_of(region->corners[i]));
    return corners;
}

static json_t *describe_objective(const myr_objective *it, int index, const myr_map *map) {
    json_t *object =
        json_pack("{s:i, s:o, s:o, s:b, s:f, s:b, s:o, s:o, s:b}", "objective", index, "name",
                  myr_json_from_text(it->name), "text", myr_json_from_text(it->text), "done", it->done,
                  "progress", it->percent / 100.0, "hold", it->hold, "holder", myr_describe_seat(it->holder),
                  "claimant", myr_describe_seat(it->claimant), "reinforces", it->reinforces);
    const myr_region *region = myr_objective_region(it, map);
    if (it->has_place)
        json_object_update_new(object, json_pack("{s:i, s:i, s:i}", "x", it->at.x / MYR_PX, "y",
                                                 it->at.y / MYR_PX, "radius", it->radius / MYR_PX));
    if (region) json_object_set_new(object, "corners", describe_corners(region));
    if (it->has_rally) json_object_set_new(object, "rally", pair_of(it->rally));
    return object;
}

json_t *myr_describe_objectives(const myr_bot_observation *observation) {
    const myr_objectives *objectives = &observation->player_state->objectives;
    json_t *list = json_array(), *scores = json_array(), *timers = json_array();
    MYR_FOR_OBJECTIVES(it, objectives) {
        json_array_append_new(list, describe_objective(it, (int)(it - objectives->list), observation->map));
    }
    for (int team = 0; team < MYR_MAX_PLAYERS; team++)
        if (objectives->scores.scoring_teams >> team & 1)
            json_array_append_new(
                scores, json_pack("{s:i, s:i}", "team", team, "score", objectives->scores.of_team[team]));
    for (const myr_timer *it = objectives->timers; it < objectives->timers + MYR_MAX_TIMERS; it++)
        if (it->name[0])
            json_array_append_new(timers, json_pack("{s:o, s:I}", "name", myr_json_from_text(it->name),
                                                    "end_tick", (json_int_t)it->end_tick));
    uint32_t goal = objectives->scores.goal;
    return json_pack("{s:I, s:o, s:o, s:o, s:o}", "tick", (json_int_t)observation->tick, "objectives", list,
                     "scores", scores, "score_goal", goal ? json_integer(goal) : json_null(), "timers",
                     timers);
}
