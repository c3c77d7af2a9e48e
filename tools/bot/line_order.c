// Lines that become orders.
#include <float.h>

#include "shared/base/text.h"
#include "tools/bot/line_parts.h"

#define WHO "do", "ids", "box", "group", "selection", "all", "only"
#define JOURNEY MYR_NAMES(WHO, "x", "y", "queue", "keep_pace", "line_to")

static const char *const *const keys_of_verb[MYR_VERB_COUNT] = {
    [MYR_MOVE] = JOURNEY,
    [MYR_ATTACK_MOVE] = JOURNEY,
    [MYR_PATROL] = JOURNEY,
    [MYR_ATTACK] = MYR_NAMES(WHO, "target", "queue"),
    [MYR_GUARD] = MYR_NAMES(WHO, "target", "queue"),
    [MYR_STOP] = MYR_NAMES(WHO, "queue"),
    [MYR_HOLD_FIRE] = MYR_NAMES(WHO, "queue"),
    [MYR_FIRE_AT_WILL] = MYR_NAMES(WHO, "queue"),
    [MYR_SELECT] = MYR_NAMES(WHO, "queue"),
    [MYR_DESELECT] = MYR_NAMES(WHO),
    [MYR_SET_GROUP] = MYR_NAMES(WHO, "number", "queue"),
    [MYR_BUILD] = MYR_NAMES(WHO, "type", "x", "y", "queue"),
    [MYR_PRODUCE] = MYR_NAMES(WHO, "type", "count"),
    [MYR_CANCEL_PRODUCTION] = MYR_NAMES(WHO, "type", "count"),
    [MYR_SET_REPEAT] = MYR_NAMES(WHO, "on"),
    [MYR_SET_RALLY] = MYR_NAMES(WHO, "x", "y"),
    [MYR_RESIGN] = MYR_NAMES("do"),
};

bool myr_line_parse_point(const json_t *object, const myr_map *map, myr_point *point, myr_error *error) {
    double x = 0, y = 0;
    bool parsed = myr_json_require(object, MYR_NAMES("x", "y"), error) &&
                  myr_json_number(object, "x", 0, myr_to_px(map->size.x), &x, error) &&
                  myr_json_number(object, "y", 0, myr_to_px(map->size.y), &y, error);
    *point = (myr_point){myr_from_px(x), myr_from_px(y)};
    return parsed;
}

bool myr_line_parse_kind(const json_t *object, const myr_defs *defs, uint8_t *kind, myr_error *error) {
    const char *name = "";
    if (!myr_json_require(object, MYR_NAMES("type"), error) || !myr_json_string(object, "type", &name, error))
        return false;
    int found = myr_defs_find(defs, name);
    *kind = (uint8_t)found;
    return found >= 0 || MYR_FAIL(error, "type: there is no \"%.64s\"", name);
}

// A list of x, y pairs, which may lie off the map.
static bool parse_points(const json_t *list, size_t count, myr_point *points, myr_error *error) {
    if (json_array_size(list) != 2 * count)
        return MYR_FAIL(error, "expected a list of %zu numbers", 2 * count);
    for (size_t i = 0; i < count; i++) {
        double x, y;
        if (!myr_json_as_number(json_array_get(list, 2 * i), -DBL_MAX, DBL_MAX, &x, error) ||
            !myr_json_as_number(json_array_get(list, 2 * i + 1), -DBL_MAX, DBL_MAX, &y, error))
            return false;
        points[i] = (myr_point){myr_from_px(x), myr_from_px(y)};
    }
    return true;
}

static bool parse_box(const json_t *list, myr_box *box, myr_error *error) {
    myr_point corners[2];
    if (!parse_points(list, 2, corners, error)) return MYR_FAIL_IN(error, "box");
    box->low = (myr_point){MYR_MIN(corners[0].x, corners[1].x), MYR_MIN(corners[0].y, corners[1].y)};
    box->high = (myr_point){MYR_MAX(corners[0].x, corners[1].x), MYR_MAX(corners[0].y, corners[1].y)};
    return true;
}

static bool parse_ids(const json_t *object, myr_bot_line *line, myr_error *error) {
    json_t *list = NULL;
    if (!myr_json_array(object, "ids", MYR_MAX_BOT_LINE_IDS, &list, error)) return false;
    line->order.ids = line->ids;
    line->order.id_count = (uint32_t)json_array_size(list);
    for (uint32_t i = 0; i < line->order.id_count; i++) {
        int64_t id;
        if (!myr_json_as_integer(json_array_get(list, i), 0, UINT32_MAX, &id, error))
            return MYR_FAIL_IN(error, "ids[%u]", i);
        line->ids[i] = (myr_id)id;
    }
    return true;
}

static bool parse_choice(const json_t *object, myr_bot_line *line, myr_error *error) {
    myr_order *order = &line->order;
    bool selection = false, all = false;
    if (!myr_json_bool(object, "selection", &selection, error) || !myr_json_bool(object, "all", &all, error))
        return false;
    const json_t *ids = myr_json_get(object, "ids"), *box = myr_json_get(object, "box");
    const json_t *group = myr_json_get(object, "group");
    if (!!ids + !!box + !!group + selection + all != 1)
        return MYR_FAIL(error, "name the units with one of ids, box, group, selection and all");
    order->selector = ids     ? MYR_BY_IDS
                      : box   ? MYR_BY_BOX
                      : group ? MYR_BY_GROUP
                      : all   ? MYR_BY_ALL
                              : MYR_BY_SELECTION;
    return parse_ids(object, line, error) && (!box || parse_box(box, &order->box, error)) &&
           myr_json_u32(object, "group", 0, MYR_CONTROL_GROUPS - 1, &order->subject, error);
}

static bool parse_filter(const json_t *object, const myr_defs *defs, myr_order *order, myr_error *error) {
    const char *name = NULL;
    if (!myr_json_string(object, "only", &name, error)) return false;
    if (!name) return true;
    static const myr_filter filters[] = {MYR_ONLY_ARMY, MYR_ONLY_IDLE_BUILDERS};
    int named = myr_names_find(MYR_NAMES("army", "idle-builders"), name), kind = myr_defs_find(defs, name);
    if (named >= 0) {
        order->filter = (uint8_t)filters[named];
        return true;
    }
    if (kind < 0) return MYR_FAIL(error, "only: \"%.64s\" is not army, idle-builders or a type", name);
    // An order has room for one kind.
    if (myr_json_get(object, "type"))
        return MYR_FAIL(error, "only: cannot be a type in an order that has one");
    order->filter = MYR_ONLY_KIND;
    order->kind = (uint8_t)kind;
    return true;
}

static bool parse_journey(const json_t *object, const myr_map *map, myr_order *order, myr_error *error) {
    const json_t *line_end = myr_json_get(object, "line_to");
    order->in_line = line_end;
    return myr_line_parse_point(object, map, &order->point, error) &&
           myr_json_bool(object, "keep_pace", &order->keep_pace, error) &&
           (!line_end || parse_points(line_end, 1, &order->line_end, error) || MYR_FAIL_IN(error, "line_to"));
}

static bool parse_product(const json_t *object, const myr_defs *defs, myr_order *order, myr_error *error) {
    if (!myr_line_parse_kind(object, defs, &order->kind, error)) return false;
    const myr_kind *kind = &defs->kinds[order->kind];
    bool building = kind->components & MYR_BUILDING;
    return building == (order->verb == MYR_BUILD) ||
           MYR_FAIL(error, "type: \"%s\" is for %s", kind->name, building ? "build" : "produce");
}

static bool parse_details(const json_t *object, const myr_line_context *context, myr_order *order,
                          myr_error *error) {
    bool on = true;
    switch (order->verb) {
    case MYR_MOVE:
    case MYR_ATTACK_MOVE:
    case MYR_PATROL:
    case MYR_SET_RALLY: return parse_journey(object, context->map, order, error);
    case MYR_ATTACK:
    case MYR_GUARD:
        return myr_json_require(object, MYR_NAMES("target"), error) &&
               myr_json_u32(object, "target", 1, UINT32_MAX, &order->target, error);
    case MYR_SET_GROUP:
        return myr_json_require(object, MYR_NAMES("number"), error) &&
               myr_json_u32(object, "number", 0, MYR_CONTROL_GROUPS - 1, &order->number, error);
    case MYR_BUILD:
        return parse_product(object, context->defs, order, error) &&
               myr_line_parse_point(object, context->map, &order->point, error);
    case MYR_PRODUCE:
    case MYR_CANCEL_PRODUCTION:
        order->number = 1;
        return parse_product(object, context->defs, order, error) &&
               myr_json_u32(object, "count", 1, MYR_MAX_PRODUCTION_QUEUE, &order->number, error);
    case MYR_SET_REPEAT:
        if (!myr_json_bool(object, "on", &on, error)) return false;
        order->number = on;
        return true;
    default: return true;
    }
}

bool myr_line_parse_order(const json_t *object, myr_verb verb, const myr_line_context *context,
                          myr_bot_line *line, myr_error *error) {
    myr_order *order = &line->order;
    *order = (myr_order){.verb = (uint8_t)verb};
    if (!myr_json_only(object, keys_of_verb[verb], error)) return false;
    return verb == MYR_RESIGN ||
           (parse_choice(object, line, error) && parse_filter(object, context->defs, order, error) &&
            myr_json_bool(object, "queue", &order->queue, error) &&
            parse_details(object, context, order, error));
}
