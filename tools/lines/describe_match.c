// The map, the definitions and what a seat observes.
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/defs/fields.h"
#include "shared/world/site.h"
#include "tools/lines/describe.h"
#include "tools/lines/json_values.h"

static json_t *at_tick(const myr_bot_observation *observation, const char *key, json_t *value) {
    return json_pack("{s:I, s:o}", "tick", (json_int_t)observation->tick, key, value);
}

static json_t *describe_points(const myr_point *points, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, myr_json_placed(json_object(), points[i]));
    return list;
}

static json_t *describe_tiles(const myr_map *map) {
    static const char letters[] = {[MYR_OPEN] = '.', [MYR_ROUGH] = 'S', [MYR_WATER] = 'W', [MYR_WALL] = '@'};
    json_t *rows = json_array();
    char *text = myr_alloc(map->columns, 1);
    for (int32_t row = 0; row < (int32_t)map->rows; row++) {
        for (int32_t column = 0; column < (int32_t)map->columns; column++)
            text[column] = letters[myr_map_tile(map, column, row)];
        json_array_append_new(rows, json_stringn_nocheck(text, map->columns));
    }
    free(text);
    return rows;
}

json_t *myr_describe_map(const myr_map *map) {
    return json_pack("{s:o, s:o, s:o, s:i, s:o, s:o, s:o}", "name", myr_json_from_text(map->name), "width",
                     myr_json_from_px(map->size.x), "height", myr_json_from_px(map->size.y), "tile",
                     MYR_TILE_PX, "starts", describe_points(map->starts, map->start_count), "resources",
                     describe_points(map->resources, map->resource_count), "tiles", describe_tiles(map));
}

static json_t *describe_kinds(const myr_defs *defs, const bool *listed) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < defs->count; i++)
        if (listed[i]) json_array_append_new(names, myr_json_from_kind(defs, i));
    return names;
}

static json_t *describe_bits(const char *const *names, uint32_t bits) {
    json_t *list = json_array();
    for (uint32_t bit = 0; names[bit]; bit++)
        if (bits >> bit & 1) json_array_append_new(list, json_string(names[bit]));
    return list;
}

static json_t *describe_field(const myr_defs *defs, const myr_def_field *field, const void *record) {
    const void *value = myr_def_const_value(field, record);
    switch (field->type) {
    case MYR_FIELD_FLOAT: return myr_json_from_figure(*(const float *)value);
    case MYR_FIELD_COUNT: return json_integer(*(const uint32_t *)value);
    case MYR_FIELD_SWITCH: return json_boolean(*(const bool *)value);
    case MYR_FIELD_CHOICE: return json_string(field->names[*(const uint32_t *)value]);
    case MYR_FIELD_BITS: return describe_bits(field->names, *(const uint32_t *)value);
    case MYR_FIELD_KINDS: return describe_kinds(defs, value);
    default: return myr_json_from_text(value);
    }
}

static json_t *describe_record(const myr_defs *defs, const myr_def_table *table, const void *record,
                               uint32_t components) {
    json_t *object = json_object();
    for (const myr_def_field *field = table->fields; field < table->fields + table->count; field++)
        if (!field->needs || field->needs & components)
            json_object_set_new(object, field->name, describe_field(defs, field, record));
    return object;
}

static json_t *describe_kind(const myr_defs *defs, const myr_kind *kind) {
    json_t *components = describe_bits(myr_component_names, kind->components), *turrets = json_array(),
           *hit_boxes = json_array();
    for (uint32_t i = 0; i < kind->turret_count; i++)
        json_array_append_new(turrets, describe_record(defs, &myr_turret_fields, &kind->turrets[i], 0));
    for (uint32_t i = 0; i < kind->hit_box_count; i++)
        json_array_append_new(hit_boxes, describe_record(defs, &myr_hit_box_fields, &kind->hit_boxes[i], 0));
    json_t *described = describe_record(defs, &myr_kind_fields, kind, kind->components);
    json_object_update_new(described, json_pack("{s:o, s:o, s:o}", "components", components, "turrets",
                                                turrets, "hit_boxes", hit_boxes));
    return described;
}

json_t *myr_describe_defs(const myr_defs *defs) {
    json_t *kinds = json_object();
    for (const myr_kind *kind = defs->kinds; kind < defs->kinds + defs->count; kind++)
        json_object_set_new(kinds, kind->name, describe_kind(defs, kind));
    return json_pack("{s:o}", "units", kinds);
}

json_t *myr_describe_crowds(const myr_bot_observation *observation) {
    json_t *crowds = json_array();
    for (const myr_crowd *crowd = observation->crowds; crowd < observation->crowds + observation->crowd_count;
         crowd++) {
        json_t *described = json_pack("{s:i, s:o, s:I, s:o}", "player", crowd->player, "type",
                                      myr_json_from_kind(observation->defs, crowd->kind), "count",
                                      (json_int_t)crowd->count, "side", myr_json_from_px(crowd->side));
        json_array_append_new(crowds, myr_json_placed(described, crowd->corner));
    }
    return at_tick(observation, "crowds", crowds);
}

json_t *myr_describe_radar(const myr_bot_observation *observation) {
    json_t *contacts = json_array();
    for (size_t i = 0; i < MYR_MAX_RADAR_CONTACTS; i++) {
        uint32_t packed = observation->player_state->radar.squares[i];
        if (!packed) continue;
        myr_box square = myr_radar_square(packed);
        json_t *described = json_pack("{s:o}", "side", myr_json_from_px(square.high.x - square.low.x + 1));
        json_array_append_new(contacts, myr_json_placed(described, square.low));
    }
    return at_tick(observation, "contacts", contacts);
}

static json_t *describe_work(const myr_defs *defs, const myr_building *building) {
    static const char *const waits[] = {[MYR_WAITING_FOR_RESOURCES] = "resources",
                                        [MYR_WAITING_FOR_ROOM] = "room",
                                        [MYR_WAITING_FOR_EXIT] = "exit",
                                        [MYR_WAITING_FOR_PREREQUISITE] = "prerequisite"};
    json_t *queue = json_array();
    for (uint32_t i = 0; i < building->queue_length; i++)
        json_array_append_new(queue, myr_json_from_kind(defs, building->queue[i]));
    double progress = building->work_needed ? (double)building->work_done / building->work_needed : 0;
    return json_pack("{s:o, s:o, s:s?, s:b, s:b, s:o?, s:o}", "progress", myr_json_from_figure(progress),
                     "queue", queue, "waiting_for", waits[building->waiting], "repeat", building->repeats,
                     "priority", building->has_priority, "rally",
                     building->rally_count ? myr_json_placed(json_object(), building->rallies[0]) : NULL,
                     "rallies", describe_points(building->rallies, building->rally_count));
}

json_t *myr_describe_buildings(const myr_bot_observation *observation) {
    const myr_player_state *player_state = observation->player_state;
    json_t *buildings = json_array();
    for (uint32_t i = 0; i < player_state->building_count; i++) {
        const myr_building *building = &player_state->buildings[i];
        json_t *described = json_pack(
            "{s:I, s:i, s:o, s:b}", "id", (json_int_t)building->id, "player", building->player, "type",
            myr_json_from_kind(observation->defs, building->kind), "finished", building->finished);
        myr_json_placed(described, building->at);
        if (building->player == player_state->player)
            json_object_update_new(described, describe_work(observation->defs, building));
        json_array_append_new(buildings, described);
    }
    return at_tick(observation, "buildings", buildings);
}

static json_t *describe_economy(const myr_player *player) {
    return json_pack("{s:o, s:o, s:I, s:I}", "resources",
                     myr_json_from_figure((double)player->resources / MYR_RESOURCE), "income",
                     myr_json_from_figure((double)player->income_per_second / MYR_RESOURCE), "units",
                     (json_int_t)player->units, "unit_cap", (json_int_t)player->unit_cap);
}

json_t *myr_describe_resources(const myr_bot_observation *observation) {
    const myr_player_state *player_state = observation->player_state;
    json_t *players = json_array(), *described = at_tick(observation, "players", players);
    for (uint32_t seat = 0; seat < player_state->player_count; seat++) {
        const myr_player *player = &player_state->players[seat];
        json_t *entry = json_pack("{s:i, s:b}", "team", player->team, "defeated", player->defeated);
        if (player_state->player == MYR_SPECTATOR) json_object_update_new(entry, describe_economy(player));
        if (player_state->player == (int)seat) json_object_update_new(described, describe_economy(player));
        json_array_append_new(players, entry);
    }
    return described;
}

json_t *myr_describe_selection(const myr_bot_observation *observation) {
    const myr_player_state *player_state = observation->player_state;
    json_t *types = json_object(), *groups = json_array();
    for (uint32_t kind = 0; kind < observation->defs->count; kind++)
        if (player_state->selection.count_of_kind[kind])
            json_object_set_new(types, observation->defs->kinds[kind].name,
                                json_integer(player_state->selection.count_of_kind[kind]));
    for (const myr_group_summary *group = player_state->groups;
         group < player_state->groups + MYR_CONTROL_GROUPS; group++)
        json_array_append_new(
            groups, myr_json_placed(json_pack("{s:I}", "count", (json_int_t)group->count), group->centre));
    json_t *described = at_tick(observation, "count", json_integer(player_state->selection.count));
    json_object_update_new(described,
                           json_pack("{s:o, s:o, s:o}", "types", types, "health",
                                     myr_json_from_figure(player_state->selection.health), "groups", groups));
    return myr_json_placed(described, player_state->selection.centre);
}

json_t *myr_describe_site(const myr_bot_observation *observation, uint32_t kind, myr_point point) {
    const myr_kind *building = &observation->defs->kinds[kind];
    myr_site site = myr_site_snap(observation->map, building, point);
    myr_site_status verdict =
        myr_site_check(site, building, observation->map, observation->defs,
                       observation->player_state->buildings, observation->player_state->building_count);
    bool is_free =
        verdict == MYR_SITE_FREE ||
        myr_site_upgrade(site, building, (uint32_t)observation->seat, observation->defs,
                         observation->player_state->buildings, observation->player_state->building_count);
    return myr_json_placed(
        json_pack("{s:b, s:s*}", "free", is_free, "reason", is_free ? NULL : myr_site_status_text(verdict)),
        myr_site_centre(site));
}
