#include "server/setup/scenario_file.h"

#define ORDER_KEYS(...) MYR_NAMES("tick", "tag", "do", "queue", __VA_ARGS__)
#define TRAVEL_KEYS ORDER_KEYS("x", "y", "line_to", "keep_pace")

typedef struct {
    const char *const *known, *const *required;
} verb_keys;

// Verbs that are left out make no sense in a script.
static const verb_keys keys_by_verb[MYR_VERB_COUNT] = {
    [MYR_MOVE] = {TRAVEL_KEYS, MYR_NAMES("x", "y")},
    [MYR_ATTACK_MOVE] = {TRAVEL_KEYS, MYR_NAMES("x", "y")},
    [MYR_PATROL] = {TRAVEL_KEYS, MYR_NAMES("x", "y")},
    [MYR_ATTACK] = {ORDER_KEYS("target"), MYR_NAMES("target")},
    [MYR_GUARD] = {ORDER_KEYS("target"), MYR_NAMES("target")},
    [MYR_STOP] = {ORDER_KEYS(NULL), MYR_NAMES(NULL)},
    [MYR_HOLD_FIRE] = {ORDER_KEYS(NULL), MYR_NAMES(NULL)},
    [MYR_FIRE_AT_WILL] = {ORDER_KEYS(NULL), MYR_NAMES(NULL)},
    [MYR_BUILD] = {ORDER_KEYS("type", "x", "y"), MYR_NAMES("type", "x", "y")},
    [MYR_PRODUCE] = {ORDER_KEYS("type", "count"), MYR_NAMES("type")},
    [MYR_CANCEL_PRODUCTION] = {ORDER_KEYS("type", "count"), MYR_NAMES("type")},
    [MYR_SET_REPEAT] = {ORDER_KEYS("on"), MYR_NAMES(NULL)},
    [MYR_SET_RALLY] = {ORDER_KEYS("x", "y"), MYR_NAMES("x", "y")},
};

static bool read_verb(const json_t *entry, myr_order *order, myr_error *error) {
    const char *name = NULL;
    if (!myr_json_only(entry, ORDER_KEYS("x", "y", "line_to", "keep_pace", "target", "type", "count", "on"),
                       error) ||
        !myr_json_require(entry, MYR_NAMES("tag", "do"), error) ||
        !myr_json_string(entry, "do", &name, error))
        return false;
    int verb = myr_verb_from_name(name);
    if (verb < 0 || !keys_by_verb[verb].known) return MYR_FAIL(error, "do: there is no order \"%s\"", name);
    order->verb = (uint8_t)verb;
    return (myr_json_only(entry, keys_by_verb[verb].known, error) &&
            myr_json_require(entry, keys_by_verb[verb].required, error)) ||
           MYR_FAIL_IN(error, "%s", name);
}

static bool read_tag(const myr_draft *draft, const json_t *entry, const char *key, uint32_t *number,
                     myr_error *error) {
    const char *tag = "";
    return myr_json_string(entry, key, &tag, error) &&
           (myr_draft_find_tag(draft, tag, number) ||
            MYR_FAIL(error, "%s: no unit has the tag \"%s\"", key, tag));
}

static bool read_line_end(const json_t *entry, myr_order *order, myr_error *error) {
    const json_t *pair = myr_json_get(entry, "line_to");
    double x = 0, y = 0;
    if (!pair) return true;
    if (json_array_size(pair) != 2) return MYR_FAIL(error, "line_to: expected [x, y]");
    if (!myr_json_as_number(json_array_get(pair, 0), -MYR_LARGEST_MAP_PX, MYR_LARGEST_MAP_PX, &x, error) ||
        !myr_json_as_number(json_array_get(pair, 1), -MYR_LARGEST_MAP_PX, MYR_LARGEST_MAP_PX, &y, error))
        return MYR_FAIL_IN(error, "line_to");
    order->in_line = true;
    order->line_end = (myr_point){myr_from_px(x), myr_from_px(y)};
    return true;
}

static bool read_points(const myr_map *map, const json_t *entry, myr_order *order, myr_error *error) {
    if (!myr_point_from_json(entry, &order->point, error) || !read_line_end(entry, order, error))
        return false;
    // A goal beyond the edge is one more that cannot be reached: units go as near as they can.
    order->point = myr_point_within(order->point, map->size);
    order->line_end = myr_point_within(order->line_end, map->size);
    return true;
}

static bool read_number(const json_t *entry, myr_order *order, myr_error *error) {
    bool on = true;
    if (!myr_json_bool(entry, "on", &on, error)) return false;
    order->number = on;
    return myr_json_u32(entry, "count", 1, MYR_MAX_PRODUCTION_QUEUE, &order->number, error);
}

bool myr_scenario_order_from_json(myr_draft *draft, const json_t *entry, myr_error *error) {
    myr_scenario_order script = {.order.selector = MYR_BY_TAG};
    myr_order *order = &script.order;
    if (!read_verb(entry, order, error) || !myr_json_u32(entry, "tick", 0, INT32_MAX, &script.tick, error) ||
        !read_tag(draft, entry, "tag", &order->subject, error) ||
        !read_tag(draft, entry, "target", &script.target_tag, error) ||
        !read_points(draft->map, entry, order, error) || !read_number(entry, order, error) ||
        !myr_type_from_json(entry, draft->scenario->defs, &order->kind, error) ||
        !myr_json_bool(entry, "queue", &order->queue, error) ||
        !myr_json_bool(entry, "keep_pace", &order->keep_pace, error))
        return false;
    myr_draft_add_order(draft, script);
    return true;
}
