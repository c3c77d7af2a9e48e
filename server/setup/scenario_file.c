#include "server/setup/scenario_file.h"

#include <math.h>
#include <string.h>

#include "server/setup/generator/provinces.h"
#include "server/setup/scenario_script.h"
#include "server/setup/seats.h"
#include "server/sim/unit_block.h"
#include "shared/ai/ai.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/orders/order_json.h"

enum { FILE_VERSION = 1 };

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

static bool generate_map(myr_draft *draft, const json_t *map, myr_error *error) {
    enum { USUAL_UNITS = 10000 };
    const myr_scenario *scenario = draft->scenario;
    uint32_t style = 0, players = (uint32_t)__builtin_popcount(myr_seats_in_play(scenario, draft->options));
    uint32_t units = scenario->script.options.size ? scenario->script.options.size : USUAL_UNITS;
    return myr_json_only(map, MYR_NAMES("generate"), error) &&
           myr_json_choice(map, "generate", MYR_NAMES("provinces"), &style, error) &&
           myr_draft_use_map(draft, myr_provinces_generate(scenario->seed, players, units));
}

static bool read_map(myr_draft *draft, const json_t *document, const char *path, myr_error *error) {
    if (draft->map) return true;
    if (!myr_json_require(document, MYR_NAMES("map"), error)) return false;
    const json_t *map = myr_json_get(document, "map");
    const char *name = json_string_value(map);
    if (json_is_object(map) && myr_json_get(map, "generate"))
        return generate_map(draft, map, error) || MYR_FAIL_IN(error, "map");
    if (!name) return read_open_ground(draft, map, error) || MYR_FAIL_IN(error, "map");
    myr_path beside = myr_path_beside(path, name);
    bool is_shipped = !strpbrk(name, "/.") && !myr_file_exists(beside.text);
    return myr_draft_use_map(draft, myr_map_load(is_shipped ? name : beside.text, error));
}

static bool read_units(myr_draft *draft, const json_t *entry, myr_error *error) {
    myr_unit_block block;
    if (!myr_json_only(entry, MYR_NAMES(MYR_UNIT_BLOCK_KEYS), error) ||
        !myr_unit_block_from_json(entry, draft->scenario->defs, &block, error))
        return false;
    block.first.tag = myr_draft_tag(draft, block.tag);
    for (uint32_t i = 0; i < block.count; i++)
        if (!myr_draft_place(draft, myr_unit_of_block(&block, i), error)) return false;
    return true;
}

static bool read_seat(myr_draft *draft, const json_t *entry, myr_error *error) {
    uint32_t player = 0;
    if (!myr_json_only(entry, MYR_NAMES("player", "team", "bot", "role", "resources"), error) ||
        !myr_json_require(entry, MYR_NAMES("player"), error) ||
        !myr_json_u32(entry, "player", 0, MYR_MAX_PLAYERS - 1, &player, error))
        return false;
    myr_seat *seat = &draft->scenario->seats[player];
    if (draft->scenario->mode == MYR_SCRIPTED) myr_seats_take(draft->scenario, player);
    if (!seat->taken) return MYR_FAIL(error, "player %u has no units", player);
    uint32_t team = seat->team, bot = seat->bot, role = seat->role;
    if (!myr_json_u32(entry, "team", 0, MYR_MAX_PLAYERS - 1, &team, error) ||
        !myr_json_choice(entry, "bot", myr_bot_level_names, &bot, error) ||
        !myr_json_choice(entry, "role", myr_seat_role_names, &role, error) ||
        !myr_json_u32(entry, "resources", 0, MYR_MAX_START_RESOURCES, &seat->resources, error))
        return false;
    if (role == MYR_NEUTRAL_SEAT && (bot || myr_json_get(entry, "team")))
        return MYR_FAIL(error, "a neutral seat has no team and no bot");
    if (role && player < draft->scenario->open_seats)
        return MYR_FAIL(error, "role: player %u is one of the open seats", player);
    seat->has_resources |= myr_json_get(entry, "resources") != NULL;
    seat->role = (uint8_t)role;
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

static bool read_open_seats(myr_scenario *scenario, const json_t *players, myr_error *error) {
    uint32_t team = MYR_MAX_PLAYERS;
    if (!myr_json_only(players, MYR_NAMES("min", "max", "team"), error) ||
        !myr_json_require(players, MYR_NAMES("min", "max"), error) ||
        !myr_json_u32(players, "min", 1, MYR_MAX_PLAYERS, &scenario->least_players, error) ||
        !myr_json_u32(players, "max", scenario->least_players, MYR_MAX_PLAYERS, &scenario->open_seats,
                      error) ||
        !myr_json_u32(players, "team", 0, MYR_MAX_PLAYERS - 1, &team, error))
        return false;
    for (uint32_t player = 0; player < scenario->open_seats; player++) {
        myr_seats_take(scenario, player);
        if (team < MYR_MAX_PLAYERS) scenario->seats[player].team = (uint8_t)team;
    }
    return true;
}

bool myr_populate_from_json(myr_draft *draft, const json_t *document, const char *path, myr_error *error) {
    myr_scenario *scenario = draft->scenario;
    const json_t *players = myr_json_get(document, "players");
    return myr_json_only(document,
                         MYR_NAMES("version", "description", "map", "fog", "income", "unit_cap", "resources",
                                   "units", "seats", "orders", "players", MYR_MODE_KEYS),
                         error) &&
           read_settings(scenario, document, error) && myr_read_mode(draft, document, path, error) &&
           (!players || read_open_seats(scenario, players, error) || MYR_FAIL_IN(error, "players")) &&
           read_map(draft, document, path, error) &&
           read_list(draft, document, "units", MYR_MAX_SCENARIO_ENTRIES, read_units, error) &&
           myr_draft_place_map_units(draft, UINT32_MAX, error) &&
           (scenario->placement_count || scenario->mode == MYR_SCRIPTED ||
            MYR_FAIL(error, "units: there are none")) &&
           read_list(draft, document, "seats", MYR_MAX_PLAYERS, read_seat, error) &&
           (scenario->seat_count || MYR_FAIL(error, "nobody plays: it needs units, seats or players")) &&
           read_list(draft, document, "orders", MYR_MAX_SCENARIO_ENTRIES, myr_scenario_order_from_json,
                     error);
}
