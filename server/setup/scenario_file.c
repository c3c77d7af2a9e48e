#include "server/setup/scenario_file.h"

#include <math.h>
#include <string.h>

#include "shared/ai/ai.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/orders/order_json.h"

enum { FILE_VERSION = 1, DEFAULT_SPACING_PX = 300 };

typedef bool entry_reader(myr_draft *draft, const json_t *entry, myr_error *error);

static bool read_list(myr_draft *draft, const json_t *object, const char *key, size_t most,
                      entry_reader *read, myr_error *error) {
    json_t *list = NULL;
    if (!myr_json_array(object, key, most, &list, error)) return false;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read(draft, json_array_get(list, i), error)) return MYR_FAIL_IN(error, "%s[%zu]", key, i);
    return true;
}

static bool read_resource_point(myr_draft *draft, const json_t *entry, myr_error *error) {
    myr_map *map = draft->map;
    myr_point point = {0};
    if (!myr_json_only(entry, MYR_NAMES("x", "y"), error) ||
        !myr_point_from_json(entry, MYR_ANY_POINT, &point, error))
        return false;
    if (!myr_box_holds((myr_box){.high = {map->size.x - 1, map->size.y - 1}}, point))
        return MYR_FAIL(error, "off the map");
    map->resources = myr_resize(map->resources, map->resource_count + 1, sizeof point);
    map->resources[map->resource_count++] = point;
    return true;
}

static bool read_open_ground(myr_draft *draft, const json_t *ground, myr_error *error) {
    double width = 0, height = 0;
    if (!myr_json_only(ground, MYR_NAMES("width", "height", "resources"), error) ||
        !myr_json_require(ground, MYR_NAMES("width", "height"), error) ||
        !myr_json_number(ground, "width", 1, MYR_LARGEST_MAP_PX, &width, error) ||
        !myr_json_number(ground, "height", 1, MYR_LARGEST_MAP_PX, &height, error))
        return false;
    myr_draft_use_map(draft, myr_map_open_ground((uint32_t)ceil(width), (uint32_t)ceil(height)));
    return read_list(draft, ground, "resources", MYR_MAX_MAP_RESOURCES, read_resource_point, error);
}

static bool read_map(myr_draft *draft, const json_t *document, const char *path, myr_error *error) {
    if (draft->map) return true;
    if (!myr_json_require(document, MYR_NAMES("map"), error)) return false;
    const json_t *map = myr_json_get(document, "map");
    const char *name = json_string_value(map);
    if (!name) return read_open_ground(draft, map, error) || MYR_FAIL_IN(error, "map");
    myr_path beside = myr_path_beside(path, name);
    bool is_shipped = !strpbrk(name, "/.") && !myr_file_exists(beside.text);
    return myr_draft_use_map(draft, myr_map_load(is_shipped ? name : beside.text, error));
}

static bool place_block(myr_draft *draft, const json_t *entry, myr_placement unit, myr_error *error) {
    uint32_t count = 1, footprint = draft->scenario->defs->kinds[unit.kind].footprint;
    if (!myr_json_u32(entry, "count", 1, MYR_MAX_WORKLOAD_UNITS, &count, error)) return false;
    uint32_t columns = (uint32_t)ceil(sqrt(count));
    double spacing = footprint ? (footprint + 2) * MYR_TILE_PX : DEFAULT_SPACING_PX;
    if (!myr_json_u32(entry, "columns", 1, MYR_MAX_WORKLOAD_UNITS, &columns, error) ||
        !myr_json_number(entry, "spacing", 0, MYR_LARGEST_MAP_PX, &spacing, error))
        return false;
    double left = myr_to_px(unit.at.x), top = myr_to_px(unit.at.y);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % columns, row = i / columns;
        unit.at = (myr_point){myr_from_px(left + column * spacing), myr_from_px(top + row * spacing)};
        if (!myr_draft_place(draft, unit, error)) return false;
    }
    return true;
}

static bool read_units(myr_draft *draft, const json_t *entry, myr_error *error) {
    myr_placement unit = {.kind = myr_draft_kind(draft, "tank")};
    char tag[MYR_MAX_NAME_BYTES] = "";
    uint32_t player = 0;
    double angle = 0;
    if (!myr_json_only(entry,
                       MYR_NAMES("tag", "player", "type", "x", "y", "angle", "count", "columns", "spacing"),
                       error) ||
        !myr_json_require(entry, MYR_NAMES("player", "x", "y"), error) ||
        !myr_json_text(entry, "tag", tag, sizeof tag, error) ||
        !myr_json_u32(entry, "player", 0, MYR_MAX_PLAYERS - 1, &player, error) ||
        !myr_kind_from_json(entry, draft->scenario->defs, &unit.kind, error) ||
        !myr_point_from_json(entry, MYR_ANY_POINT, &unit.at, error) ||
        !myr_json_number(entry, "angle", -3600, 3600, &angle, error))
        return false;
    unit.player = (uint8_t)player;
    unit.angle = myr_from_degrees(angle);
    unit.tag = myr_draft_tag(draft, tag);
    return place_block(draft, entry, unit, error);
}

static bool read_seat(myr_draft *draft, const json_t *entry, myr_error *error) {
    uint32_t player = 0;
    if (!myr_json_only(entry, MYR_NAMES("player", "team", "bot"), error) ||
        !myr_json_require(entry, MYR_NAMES("player"), error) ||
        !myr_json_u32(entry, "player", 0, MYR_MAX_PLAYERS - 1, &player, error))
        return false;
    myr_seat *seat = &draft->scenario->seats[player];
    if (!seat->taken) return MYR_FAIL(error, "player %u has no units", player);
    uint32_t team = seat->team, bot = seat->bot;
    if (!myr_json_u32(entry, "team", 0, MYR_MAX_PLAYERS - 1, &team, error) ||
        !myr_json_choice(entry, "bot", myr_bot_level_names, &bot, error))
        return false;
    seat->team = (uint8_t)team;
    seat->bot = (uint8_t)bot;
    return true;
}

static bool read_settings(myr_scenario *scenario, const json_t *document, myr_error *error) {
    uint32_t version = FILE_VERSION;
    const char *description = NULL;
    return myr_json_u32(document, "version", 1, FILE_VERSION, &version, error) &&
           myr_json_string(document, "description", &description, error) &&
           myr_json_bool(document, "fog", &scenario->fog, error) &&
           myr_json_u32(document, "income", 1, MYR_MAX_INCOME_PERCENT, &scenario->income_percent, error) &&
           myr_json_u32(document, "unit_cap", 1, MYR_MAX_UNIT_CAP, &scenario->unit_cap, error) &&
           myr_json_u32(document, "resources", 0, MYR_MAX_START_RESOURCES, &scenario->starting_resources,
                        error);
}

bool myr_populate_from_json(myr_draft *draft, const json_t *document, const char *path, myr_error *error) {
    return myr_json_only(document,
                         MYR_NAMES("version", "description", "map", "fog", "income", "unit_cap", "resources",
                                   "units", "seats", "orders"),
                         error) &&
           read_settings(draft->scenario, document, error) && read_map(draft, document, path, error) &&
           read_list(draft, document, "units", MYR_MAX_SCENARIO_ENTRIES, read_units, error) &&
           myr_draft_place_map_units(draft, UINT32_MAX, error) &&
           (draft->scenario->placement_count || MYR_FAIL(error, "units: there are none")) &&
           read_list(draft, document, "seats", MYR_MAX_PLAYERS, read_seat, error) &&
           read_list(draft, document, "orders", MYR_MAX_SCENARIO_ENTRIES, myr_scenario_order_from_json,
                     error);
}
