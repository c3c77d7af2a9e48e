// The map, the definitions and what a picture holds.
#include <math.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/defs/fields.h"
#include "shared/world/site.h"
#include "tools/lines/describe.h"
#include "tools/bot/observer.h"

// To a thousandth, as in a dump.
static json_t *number(double value) {
    double rounded = round(value * 1000) / 1000;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

static json_t *name_of_kind(const myr_defs *defs, uint32_t kind) {
    return myr_json_from_text(defs->kinds[kind].name);
}

// Adds x and y to the object, and returns it.
static json_t *placed(json_t *object, myr_point at) {
    json_object_set_new(object, "x", number(myr_to_px(at.x)));
    json_object_set_new(object, "y", number(myr_to_px(at.y)));
    return object;
}

static json_t *at_tick(const myr_picture *picture, const char *key, json_t *value) {
    return json_pack("{s:I, s:o}", "tick", (json_int_t)picture->tick, key, value);
}

static json_t *describe_points(const myr_point *points, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) json_array_append_new(list, placed(json_object(), points[i]));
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
                     number(myr_to_px(map->size.x)), "height", number(myr_to_px(map->size.y)), "tile",
                     MYR_TILE_PX, "starts", describe_points(map->starts, map->start_count), "resources",
                     describe_points(map->resources, map->resource_count), "tiles", describe_tiles(map));
}

static json_t *describe_kinds(const myr_defs *defs, const bool *listed) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < defs->count; i++)
        if (listed[i]) json_array_append_new(names, name_of_kind(defs, i));
    return names;
}

static json_t *describe_field(const myr_defs *defs, const myr_def_field *field, const void *record) {
    const void *value = myr_def_const_value(field, record);
    switch (field->type) {
    case MYR_FIELD_FLOAT: return number(*(const float *)value);
    case MYR_FIELD_COUNT: return json_integer(*(const uint32_t *)value);
    case MYR_FIELD_SWITCH: return json_boolean(*(const bool *)value);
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
    json_t *components = json_array(), *turrets = json_array(), *hit_boxes = json_array();
    for (uint32_t bit = 0; myr_component_names[bit]; bit++)
        if (kind->components >> bit & 1)
            json_array_append_new(components, json_string(myr_component_names[bit]));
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

void myr_describe_units(const myr_picture *picture, myr_writer *text) {
    const myr_units *units = &picture->units;
    myr_write_format(text, "{\"tick\":%u,\"units\":[", (uint32_t)picture->tick);
    for (uint32_t row = 0; row < units->count; row++) {
        myr_dump_entry entry = myr_picture_entry(picture, row);
        if (row) myr_write_u8(text, ',');
        myr_dump_entry_write(&entry, text);
    }
    myr_write_format(text, "],\"idle\":[");
    for (uint32_t row = 0, listed = 0; row < units->count; row++)
        if ((int)myr_flags_player(units->flags[row]) == picture->player_state.player &&
            !(units->flags[row] & MYR_BUSY))
            myr_write_format(text, "%s%u", listed++ ? "," : "", units->id[row]);
    myr_write_format(text, "],\"complete\":%s}", picture->complete ? "true" : "false");
}

json_t *myr_describe_crowds(const myr_picture *picture) {
    json_t *crowds = json_array();
    for (const myr_crowd *crowd = picture->minimap; crowd < picture->minimap + picture->minimap_count;
         crowd++) {
        json_t *described = json_pack("{s:i, s:o, s:I, s:o}", "player", crowd->player, "type",
                                      name_of_kind(picture->defs, crowd->kind), "count",
                                      (json_int_t)crowd->count, "side", number(myr_to_px(crowd->side)));
        json_array_append_new(crowds, placed(described, crowd->corner));
    }
    return at_tick(picture, "crowds", crowds);
}

static json_t *describe_work(const myr_defs *defs, const myr_building *building) {
    static const char *const waits[] = {[MYR_WAITING_FOR_RESOURCES] = "resources",
                                        [MYR_WAITING_FOR_ROOM] = "room",
                                        [MYR_WAITING_FOR_EXIT] = "exit"};
    json_t *queue = json_array();
    for (uint32_t i = 0; i < building->queue_length; i++)
        json_array_append_new(queue, name_of_kind(defs, building->queue[i]));
    double progress = building->work_needed ? (double)building->work_done / building->work_needed : 0;
    return json_pack("{s:o, s:o, s:s?, s:b, s:o?}", "progress", number(progress), "queue", queue,
                     "waiting_for", waits[building->waiting], "repeat", building->repeats, "rally",
                     building->has_rally ? placed(json_object(), building->rally) : NULL);
}

json_t *myr_describe_buildings(const myr_picture *picture) {
    const myr_player_state *player_state = &picture->player_state;
    json_t *buildings = json_array();
    for (uint32_t i = 0; i < player_state->building_count; i++) {
        const myr_building *building = &player_state->buildings[i];
        json_t *described =
            json_pack("{s:I, s:i, s:o, s:b}", "id", (json_int_t)building->id, "player", building->player,
                      "type", name_of_kind(picture->defs, building->kind), "finished", building->finished);
        placed(described, building->at);
        if (building->player == player_state->player)
            json_object_update_new(described, describe_work(picture->defs, building));
        json_array_append_new(buildings, described);
    }
    return at_tick(picture, "buildings", buildings);
}

static json_t *describe_economy(const myr_player *player) {
    return json_pack("{s:o, s:o, s:I, s:I}", "resources", number((double)player->resources / MYR_RESOURCE),
                     "income", number((double)player->income_per_second / MYR_RESOURCE), "units",
                     (json_int_t)player->units, "unit_cap", (json_int_t)player->unit_cap);
}

json_t *myr_describe_resources(const myr_picture *picture) {
    const myr_player_state *player_state = &picture->player_state;
    json_t *players = json_array(), *described = at_tick(picture, "players", players);
    for (uint32_t seat = 0; seat < player_state->player_count; seat++) {
        const myr_player *player = &player_state->players[seat];
        json_t *entry = json_pack("{s:i, s:b}", "team", player->team, "defeated", player->defeated);
        if (player_state->player == MYR_SPECTATOR) json_object_update_new(entry, describe_economy(player));
        if (player_state->player == (int)seat) json_object_update_new(described, describe_economy(player));
        json_array_append_new(players, entry);
    }
    return described;
}

json_t *myr_describe_selection(const myr_picture *picture) {
    const myr_player_state *player_state = &picture->player_state;
    json_t *types = json_object(), *groups = json_array();
    for (uint32_t kind = 0; kind < picture->defs->count; kind++)
        if (player_state->selection.count_of_kind[kind])
            json_object_set_new(types, picture->defs->kinds[kind].name,
                                json_integer(player_state->selection.count_of_kind[kind]));
    for (const myr_group_summary *group = player_state->groups;
         group < player_state->groups + MYR_CONTROL_GROUPS; group++)
        json_array_append_new(groups,
                              placed(json_pack("{s:I}", "count", (json_int_t)group->count), group->centre));
    json_t *described = at_tick(picture, "count", json_integer(player_state->selection.count));
    json_object_update_new(described, json_pack("{s:o, s:o, s:o}", "types", types, "health",
                                                number(player_state->selection.health), "groups", groups));
    return placed(described, player_state->selection.centre);
}

json_t *myr_describe_site(const myr_picture *picture, const myr_map *map, uint32_t kind, myr_point point) {
    const myr_kind *building = &picture->defs->kinds[kind];
    myr_site site = myr_site_snap(map, building, point);
    myr_site_status verdict =
        myr_site_check(site, building, map, picture->defs, picture->player_state.buildings,
                       picture->player_state.building_count);
    bool is_free = verdict == MYR_SITE_FREE;
    return placed(
        json_pack("{s:b, s:s*}", "free", is_free, "reason", is_free ? NULL : myr_site_status_text(verdict)),
        myr_site_centre(site));
}
