#include "shared/orders/order_json.h"

#include "shared/base/text.h"

#include <float.h>

enum { MOST_KEYS = 32 };

typedef struct {
    const json_t *object;
    const myr_order_syntax *syntax;
    const myr_verb_info *verb;
    myr_order *order;
    myr_error *error;
} parse;

bool myr_point_from_json(const json_t *object, myr_box within, myr_point *point, myr_error *error) {
    double x = 0, y = 0;
    bool parsed =
        myr_json_require(object, MYR_NAMES("x", "y"), error) &&
        myr_json_number(object, "x", myr_to_px(within.low.x), myr_to_px(within.high.x), &x, error) &&
        myr_json_number(object, "y", myr_to_px(within.low.y), myr_to_px(within.high.y), &y, error);
    *point = (myr_point){myr_from_px(x), myr_from_px(y)};
    return parsed;
}

bool myr_points_from_json(const json_t *list, size_t count, myr_point *points, myr_error *error) {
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

bool myr_kind_from_json(const json_t *object, const myr_defs *defs, uint8_t *kind, myr_error *error) {
    const char *name = NULL;
    if (!myr_json_string(object, "type", &name, error)) return false;
    int found = name ? myr_defs_find(defs, name) : *kind;
    if (found < 0) return MYR_FAIL(error, "type: there is no kind \"%.64s\"", name);
    *kind = (uint8_t)found;
    return true;
}

static bool read_units(const parse *it) {
    return it->syntax->read_units(it->syntax->context, it->object, it->order, it->error);
}

static bool read_target(const parse *it) {
    return myr_json_require(it->object, MYR_NAMES("target"), it->error) &&
           it->syntax->read_target(it->syntax->context, it->object, it->order, it->error);
}

static bool read_queue(const parse *it) {
    return myr_json_bool(it->object, "queue", &it->order->queue, it->error);
}

static myr_point clamped(const parse *it, myr_point point) {
    return it->syntax->clamps_points ? myr_point_within(point, it->syntax->map->size) : point;
}

static bool read_point(const parse *it) {
    myr_box within = it->syntax->clamps_points ? MYR_ANY_POINT : (myr_box){.high = it->syntax->map->size};
    if (!myr_point_from_json(it->object, within, &it->order->point, it->error)) return false;
    it->order->point = clamped(it, it->order->point);
    return true;
}

static bool read_bends(const parse *it, const json_t *list) {
    myr_order *order = it->order;
    size_t count = json_array_size(list) / 2;
    if (!order->in_line) return MYR_FAIL(it->error, "it needs line_to");
    if (!count || count > MYR_MAX_LINE_BENDS)
        return MYR_FAIL(it->error, "expected x and y for each of 1 to %d points", MYR_MAX_LINE_BENDS);
    order->bend_count = (uint8_t)count;
    return myr_points_from_json(list, count, order->bends, it->error);
}

static bool read_formation(const parse *it) {
    myr_order *order = it->order;
    const json_t *line_end = myr_json_get(it->object, "line_to");
    order->in_line = line_end;
    if (line_end && !myr_points_from_json(line_end, 1, &order->line_end, it->error))
        return MYR_FAIL_IN(it->error, "line_to");
    order->line_end = clamped(it, order->line_end);
    const json_t *bends = myr_json_get(it->object, "via");
    if (bends && !read_bends(it, bends)) return MYR_FAIL_IN(it->error, "via");
    return myr_json_bool(it->object, "keep_pace", &order->keep_pace, it->error);
}

static bool read_kind(const parse *it) {
    if (!myr_json_require(it->object, MYR_NAMES("type"), it->error) ||
        !myr_kind_from_json(it->object, it->syntax->defs, &it->order->kind, it->error))
        return false;
    const myr_kind *kind = &it->syntax->defs->kinds[it->order->kind];
    bool is_building = kind->components & MYR_BUILDING;
    return is_building == it->verb->kind_is_building ||
           MYR_FAIL(it->error, "type: \"%s\" is for %s", kind->name, is_building ? "build" : "produce");
}

static bool read_number(const parse *it) {
    const myr_verb_number *number = &it->verb->number;
    it->order->number = number->min;
    if (!number->optional && !myr_json_require(it->object, MYR_NAMES(number->key), it->error)) return false;
    return number->names
               ? myr_json_choice(it->object, number->key, number->names, &it->order->number, it->error)
               : myr_json_u32(it->object, number->key, number->min, number->max, &it->order->number,
                              it->error);
}

static bool read_recipient(const parse *it) {
    uint32_t player = 0;
    bool parsed = myr_json_require(it->object, MYR_NAMES("to"), it->error) &&
                  myr_json_u32(it->object, "to", 0, MYR_MAX_PLAYERS - 1, &player, it->error);
    it->order->recipient = (uint8_t)player;
    return parsed;
}

static bool read_switch(const parse *it) {
    bool on = true;
    bool parsed = myr_json_bool(it->object, "on", &on, it->error);
    it->order->number = on;
    return parsed;
}

// The keys of units come from the syntax, and that of a number from the verb.
static const struct {
    myr_verb_arg arg;
    bool (*read)(const parse *it);
    const char *keys[4];
} arguments[] = {
    {MYR_ARG_UNITS, read_units, {NULL}},
    {MYR_ARG_QUEUE, read_queue, {"queue"}},
    {MYR_ARG_KIND, read_kind, {"type"}},
    {MYR_ARG_POINT, read_point, {"x", "y"}},
    {MYR_ARG_FORMATION, read_formation, {"keep_pace", "line_to", "via"}},
    {MYR_ARG_TARGET, read_target, {"target"}},
    {MYR_ARG_NUMBER, read_number, {NULL}},
    {MYR_ARG_SWITCH, read_switch, {"on"}},
    {MYR_ARG_RECIPIENT, read_recipient, {"to"}},
};

// `keys` ends with NULL before and after.
static void add_keys(const char *keys[MOST_KEYS], const char *const *more) {
    size_t count = 0;
    while (keys[count]) count++;
    for (; *more; more++) {
        MYR_ASSERT(count + 1 < MOST_KEYS);
        if (myr_names_find(keys, *more) < 0) keys[count++] = *more;
    }
}

static bool has_known_keys(const parse *it) {
    const char *keys[MOST_KEYS] = {"do"};
    add_keys(keys, it->syntax->own_keys);
    if (it->verb->takes & MYR_ARG_UNITS) add_keys(keys, it->syntax->unit_keys);
    add_keys(keys, MYR_NAMES(it->verb->number.key));
    for (size_t i = 0; i < MYR_COUNT_OF(arguments); i++)
        if (it->verb->takes & arguments[i].arg) add_keys(keys, arguments[i].keys);
    return myr_json_only(it->object, keys, it->error) || MYR_FAIL_IN(it->error, "%s", it->verb->name);
}

int myr_verb_from_json(const json_t *object, myr_order_source source, myr_error *error) {
    const char *name = "";
    if (!myr_json_require(object, MYR_NAMES("do"), error) || !myr_json_string(object, "do", &name, error))
        return -1;
    int verb = myr_verb_from_name(name);
    if (verb >= 0 && myr_verb_info_of((myr_verb)verb)->sources & source) return verb;
    myr_error_set(error, "do: there is no order \"%.64s\"", name);
    return -1;
}

bool myr_order_from_json(const json_t *object, const myr_order_syntax *syntax, myr_order *order,
                         myr_error *error) {
    int verb = myr_verb_from_json(object, syntax->source, error);
    if (verb < 0) return false;
    *order = (myr_order){.verb = (uint8_t)verb};
    const parse it = {object, syntax, myr_verb_info_of((myr_verb)verb), order, error};
    if (!has_known_keys(&it)) return false;
    for (size_t i = 0; i < MYR_COUNT_OF(arguments); i++)
        if (it.verb->takes & arguments[i].arg && !arguments[i].read(&it)) return false;
    return true;
}
