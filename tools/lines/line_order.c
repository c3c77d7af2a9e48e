// Lines that become orders. They name units by id, box, group or selection, and targets by id.
#include "shared/base/text.h"
#include "shared/orders/order_json.h"
#include "tools/lines/line_parts.h"

typedef struct {
    const myr_defs *defs;
    myr_bot_line *line;
} reading;

bool myr_line_parse_box(const json_t *list, myr_box *box, myr_error *error) {
    myr_point corners[2];
    if (!myr_points_from_json(list, 2, corners, error)) return MYR_FAIL_IN(error, "box");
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

static bool parse_selector(const json_t *object, myr_bot_line *line, myr_error *error) {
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
    return parse_ids(object, line, error) && (!box || myr_line_parse_box(box, &order->box, error)) &&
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

static bool parse_units(void *context, const json_t *object, myr_order *order, myr_error *error) {
    const reading *it = context;
    return parse_selector(object, it->line, error) && parse_filter(object, it->defs, order, error);
}

static bool parse_target(void *context, const json_t *object, myr_order *order, myr_error *error) {
    (void)context;
    return myr_json_u32(object, "target", 1, UINT32_MAX, &order->target, error);
}

bool myr_line_parse_order(const json_t *object, const myr_line_context *context, myr_bot_line *line,
                          myr_error *error) {
    const myr_order_syntax syntax = {.source = MYR_FROM_PLAYER,
                                     .defs = context->defs,
                                     .map = context->map,
                                     .own_keys = MYR_NAMES(NULL),
                                     .unit_keys =
                                         MYR_NAMES("ids", "box", "group", "selection", "all", "only"),
                                     .read_units = parse_units,
                                     .read_target = parse_target,
                                     .context = &(reading){context->defs, line}};
    return myr_order_from_json(object, &syntax, &line->order, error);
}

// More ids than one message holds are selected in parts, so that they still get the order as one group.
bool myr_line_order_split(myr_order order, myr_order_sink *sink, void *context) {
    if (order.id_count <= MYR_MAX_ORDER_IDS) return sink(context, &order);
    bool selecting = order.verb == MYR_SELECT || order.verb == MYR_DESELECT;
    for (uint32_t first = 0; first < order.id_count; first += MYR_MAX_ORDER_IDS) {
        myr_order part = selecting ? order : (myr_order){.verb = MYR_SELECT};
        part.queue |= first > 0;
        part.ids = order.ids + first;
        part.id_count = MYR_MIN(order.id_count - first, MYR_MAX_ORDER_IDS);
        if (!sink(context, &part)) return false;
    }
    order.selector = MYR_BY_SELECTION;
    order.id_count = 0;
    return selecting || sink(context, &order);
}
