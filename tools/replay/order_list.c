#include "tools/replay/order_list.h"

#include "shared/orders/order.h"
#include "tools/lines/json_values.h"

#include <stdlib.h>

static void set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

static void set_if_on(json_t *object, const char *key, bool on) {
    if (on) set(object, key, json_true());
}

// A client may send any number, and the recording keeps what it sent.
static json_t *describe_kind(const myr_defs *defs, uint32_t kind) {
    return kind < defs->count ? myr_json_from_kind(defs, kind) : json_integer(kind);
}

static json_t *coordinate(myr_fixed value) {
    return value % MYR_PX ? json_real(myr_to_px(value)) : json_integer(value / MYR_PX);
}

static json_t *describe_ids(const myr_order *order) {
    json_t *ids = json_array();
    for (uint32_t i = 0; i < order->id_count; i++) json_array_append_new(ids, json_integer(order->ids[i]));
    return ids;
}

static void add_units(json_t *line, const myr_order *order, const myr_defs *defs) {
    static const char *const filters[MYR_FILTER_COUNT] = {[MYR_ONLY_ARMY] = "army",
                                                          [MYR_ONLY_LAND_ARMY] = "land-army",
                                                          [MYR_PREFER_MOBILE] = "prefer-mobile",
                                                          [MYR_ONLY_IDLE_BUILDERS] = "idle-builders"};
    myr_box box = order->box;
    switch (order->selector) {
    case MYR_BY_IDS: set(line, "ids", describe_ids(order)); break;
    case MYR_BY_BOX:
        set(line, "box",
            json_pack("[oooo]", coordinate(box.low.x), coordinate(box.low.y), coordinate(box.high.x),
                      coordinate(box.high.y)));
        break;
    case MYR_BY_SELECTION: set(line, "selection", json_true()); break;
    case MYR_BY_GROUP: set(line, "group", json_integer(order->subject)); break;
    case MYR_BY_TAG: set(line, "tag", json_integer(order->subject)); break;
    default: set(line, "all", json_true());
    }
    if (order->filter == MYR_ONLY_KIND) set(line, "only", describe_kind(defs, order->kind));
    if (filters[order->filter]) set(line, "only", json_string(filters[order->filter]));
}

static json_t *describe_order(const myr_order *order, const myr_defs *defs, uint32_t tick) {
    const myr_verb_info *verb = myr_verb_info_of(order->verb);
    json_t *line =
        json_pack("{s:I, s:i, s:s}", "tick", (json_int_t)tick, "player", order->player, "do", verb->name);
    if (verb->takes & MYR_ARG_UNITS) add_units(line, order, defs);
    if (verb->takes & MYR_ARG_KIND) set(line, "type", describe_kind(defs, order->kind));
    if (verb->takes & MYR_ARG_POINT) {
        set(line, "x", coordinate(order->point.x));
        set(line, "y", coordinate(order->point.y));
    }
    if (verb->takes & MYR_ARG_FORMATION) {
        set_if_on(line, "keep_pace", order->keep_pace);
        if (order->in_line)
            set(line, "line_to",
                json_pack("[oo]", coordinate(order->line_end.x), coordinate(order->line_end.y)));
    }
    if (verb->takes & MYR_ARG_TARGET) set(line, "target", json_integer(order->target));
    if (verb->takes & MYR_ARG_NUMBER) set(line, verb->number.key, json_integer(order->number));
    if (verb->takes & MYR_ARG_SWITCH) set(line, "on", json_boolean(order->number));
    if (verb->takes & MYR_ARG_QUEUE) set_if_on(line, "queue", order->queue);
    return line;
}

// With every digit of each coordinate, so that an order does the same when it is given again.
static void print_line(json_t *line) {
    json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(17));
    putchar('\n');
    json_decref(line);
}

// Of the record that was read last. An order's tick is the last that had run when it was given.
static bool print_block(const myr_matchfile *file, const myr_defs *defs, uint64_t end_tick) {
    myr_reader journal = myr_parts_reader(&file->parts, MYR_PART_ORDERS);
    while (myr_reader_left(&journal)) {
        uint32_t offset = myr_read_u8(&journal), tick = file->header.from_tick + offset - 1;
        myr_order order;
        myr_id ids[MYR_MAX_ORDER_IDS];
        if (!offset || tick >= file->header.tick || !myr_order_read(&order, ids, &journal)) return false;
        if (tick < end_tick) print_line(describe_order(&order, defs, tick));
    }
    return true;
}

static bool print_stretch(myr_matchfile *file, const myr_defs *defs, uint32_t checkpoint,
                          myr_error *first_damage) {
    bool is_last = checkpoint + 1 == file->checkpoint_count, sound = true;
    // What lies past the next checkpoint's tick was played again after it.
    uint64_t end_tick = is_last ? UINT64_MAX : file->checkpoints[checkpoint + 1].tick;
    uint64_t end_offset = is_last ? file->size : file->checkpoints[checkpoint + 1].offset;
    for (uint64_t offset = file->checkpoints[checkpoint].offset; offset < end_offset && !ferror(stdout);) {
        uint64_t begin = offset;
        myr_error damage;
        myr_record_result result = myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_ORDERS), &damage);
        if (result == MYR_RECORD_NONE) break;
        if (result == MYR_RECORD_READ &&
            (file->header.type != MYR_BLOCK_RECORD || print_block(file, defs, end_tick) ||
             myr_matchfile_refuse(file, begin, "its orders make no sense", &damage)))
            continue;
        if (sound) *first_damage = damage;
        sound = false;
    }
    return sound;
}

bool myr_print_orders(myr_matchfile *file, myr_error *error) {
    myr_map *map = NULL;
    myr_defs *defs = NULL;
    if (!myr_matchfile_load_world(file, &map, &defs, error)) return false;
    bool sound = true;
    for (uint32_t checkpoint = 0; checkpoint < file->checkpoint_count; checkpoint++)
        sound &= print_stretch(file, defs, checkpoint, sound ? error : &(myr_error){0});
    myr_map_destroy(map);
    free(defs);
    return sound;
}
