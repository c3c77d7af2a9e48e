#include "tools/lines/line.h"

#include <stddef.h>

#include "shared/base/text.h"
#include "shared/orders/order_json.h"
#include "tools/lines/line_parts.h"

static const char *const query_names[MYR_QUERY_COUNT + 1] = {
    [MYR_QUERY_STATUS] = "status",       [MYR_QUERY_LOBBY] = "lobby",
    [MYR_QUERY_CHOICES] = "choices",     [MYR_QUERY_RESULT] = "result",
    [MYR_QUERY_VIEW] = "view",           [MYR_QUERY_MAP] = "map",
    [MYR_QUERY_DEFS] = "defs",           [MYR_QUERY_WAIT] = "wait",
    [MYR_QUERY_UNITS] = "units",         [MYR_QUERY_CROWDS] = "crowds",
    [MYR_QUERY_BUILDINGS] = "buildings", [MYR_QUERY_RESOURCES] = "resources",
    [MYR_QUERY_SELECTION] = "selection", [MYR_QUERY_SITE] = "site",
    [MYR_QUERY_GRID] = "grid",           [MYR_QUERY_EVENTS] = "events",
    [MYR_QUERY_RESET] = "reset",         [MYR_QUERY_OBJECTIVES] = "objectives",
    [MYR_QUERY_RADAR] = "radar",
};

static bool needs_match(const myr_line_context *context, myr_error *error) {
    return context->map || MYR_FAIL(error, "no match has begun");
}

static bool parse_view(const json_t *object, myr_view_option *view, myr_error *error) {
    const char *text = "";
    return myr_json_only(object, MYR_NAMES("do", "view"), error) &&
           myr_json_require(object, MYR_NAMES("view"), error) &&
           myr_json_string(object, "view", &text, error) && myr_view_parse(text, view, error);
}

static bool parse_site(const json_t *object, const myr_line_context *context, myr_order *order,
                       myr_error *error) {
    return myr_json_only(object, MYR_NAMES("do", "type", "x", "y"), error) &&
           myr_json_require(object, MYR_NAMES("type"), error) &&
           myr_kind_from_json(object, context->defs, &order->kind, error) &&
           myr_point_from_json(object, (myr_box){.high = context->map->size}, &order->point, error) &&
           (context->defs->kinds[order->kind].components & MYR_BUILDING ||
            MYR_FAIL(error, "type: not a building"));
}

static bool parse_grid(const json_t *object, const myr_map *map, myr_grid_request *grid, myr_error *error) {
    enum { DEFAULT_COLUMNS = 32 };
    *grid = (myr_grid_request){.columns = DEFAULT_COLUMNS, .box.high = map->size};
    if (!myr_json_only(object, MYR_NAMES("do", "columns", "rows", "box"), error) ||
        !myr_json_u32(object, "columns", 1, MYR_MAX_BOT_GRID_SIDE, &grid->columns, error))
        return false;
    grid->rows = grid->columns;
    const json_t *box = myr_json_get(object, "box");
    return myr_json_u32(object, "rows", 1, MYR_MAX_BOT_GRID_SIDE, &grid->rows, error) &&
           (!box || myr_line_parse_box(box, &grid->box, error)) &&
           ((grid->box.low.x < grid->box.high.x && grid->box.low.y < grid->box.high.y) ||
            MYR_FAIL(error, "box: it needs a width and a height"));
}

static bool parse_query(const json_t *object, const myr_line_context *context, myr_bot_line *line,
                        myr_error *error) {
    if (line->query >= MYR_QUERY_MAP && !needs_match(context, error)) return false;
    switch (line->query) {
    case MYR_QUERY_VIEW: return parse_view(object, &line->view, error);
    case MYR_QUERY_SITE: return parse_site(object, context, &line->order, error);
    case MYR_QUERY_GRID: return parse_grid(object, context->map, &line->grid, error);
    case MYR_QUERY_RESET:
        line->seed = -1;
        return myr_json_only(object, MYR_NAMES("do", "seed"), error) &&
               myr_json_integer(object, "seed", 0, INT64_MAX, &line->seed, error);
    case MYR_QUERY_WAIT:
        line->ticks = 1;
        return myr_json_only(object, MYR_NAMES("do", "ticks"), error) &&
               myr_json_u32(object, "ticks", 0, INT32_MAX, &line->ticks, error);
    default: return myr_json_only(object, MYR_NAMES("do"), error);
    }
}

static bool parse_object(const json_t *object, const myr_line_context *context, myr_bot_line *line,
                         myr_error *error) {
    const char *name = "";
    if (!myr_json_require(object, MYR_NAMES("do"), error) || !myr_json_string(object, "do", &name, error))
        return false;
    int query = myr_names_find(query_names, name), request_type = myr_names_find(myr_request_names, name);
    if (query >= 0) {
        line->type = MYR_LINE_QUERY;
        line->query = (myr_query)query;
        return parse_query(object, context, line, error);
    }
    if (request_type >= 0) {
        line->type = MYR_LINE_REQUEST;
        return myr_line_parse_request(object, (myr_request_type)request_type, context, &line->request, error);
    }
    if (myr_verb_from_json(object, MYR_FROM_PLAYER, error) < 0) return false;
    line->type = MYR_LINE_ORDER;
    return needs_match(context, error) && myr_line_parse_order(object, context, line, error);
}

// Any line may have "as", so it is taken out before the other keys are checked.
static bool take_seat(json_t *object, int *seat, myr_error *error) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!myr_names_match(key, "as")) continue;
        int64_t number = *seat;
        if (json_is_string(value) && myr_names_match(json_string_value(value), "spectator"))
            number = MYR_SPECTATOR;
        else if (!json_is_null(value) && !myr_json_as_integer(value, 0, MYR_MAX_PLAYERS - 1, &number, error))
            return MYR_FAIL_IN(error, "as: a seat or \"spectator\"");
        *seat = (int)number;
        json_object_del(object, key);
        break;
    }
    return true;
}

bool myr_bot_line_parse(const char *text, size_t size, const myr_line_context *context, myr_bot_line *line,
                        myr_error *error) {
    if (size > MYR_MAX_BOT_LINE_BYTES)
        return MYR_FAIL(error, "the line is longer than the limit of %d bytes", MYR_MAX_BOT_LINE_BYTES);
    json_t *object = myr_json_parse(text, size, error);
    line->seat = context->seat;
    bool parsed =
        object && take_seat(object, &line->seat, error) && parse_object(object, context, line, error);
    json_decref(object);
    return parsed;
}
