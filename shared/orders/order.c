// An order is its player, verb, selector and filter, then a set of flags, then the fields that the flags
// name.
#include "shared/orders/order.h"

#include "shared/base/limits.h"

enum {
    QUEUE = 1 << 0,
    HAS_POINT = 1 << 1,
    HAS_TARGET = 1 << 2,
    HAS_BOX = 1 << 3,
    HAS_NUMBERS = 1 << 4,
    KEEP_PACE = 1 << 5,
    IN_LINE = 1 << 6,
    HAS_BENDS = 1 << 7,
    HAS_RECIPIENT = 1 << 8,
    ALL_FLAGS = (1 << 9) - 1,
};

static bool is_origin(myr_point point) {
    return !point.x && !point.y;
}

static void write_point(myr_writer *writer, myr_point point) {
    myr_write_u32(writer, (uint32_t)point.x);
    myr_write_u32(writer, (uint32_t)point.y);
}

static myr_point read_point(myr_reader *reader) {
    myr_fixed x = (myr_fixed)myr_read_u32(reader);
    return (myr_point){x, (myr_fixed)myr_read_u32(reader)};
}

void myr_order_write(const myr_order *order, myr_writer *writer) {
    uint32_t flags = (order->queue ? QUEUE : 0) | (order->keep_pace ? KEEP_PACE : 0) |
                     (order->in_line ? IN_LINE : 0) | (is_origin(order->point) ? 0 : HAS_POINT) |
                     (order->target ? HAS_TARGET : 0) | (order->bend_count ? HAS_BENDS : 0) |
                     (order->recipient ? HAS_RECIPIENT : 0) |
                     (is_origin(order->box.low) && is_origin(order->box.high) ? 0 : HAS_BOX) |
                     (order->kind || order->subject || order->number ? HAS_NUMBERS : 0);
    myr_write_varint(writer, order->player);
    myr_write_varint(writer, order->verb);
    myr_write_varint(writer, order->selector);
    myr_write_varint(writer, order->filter);
    myr_write_varint(writer, flags);
    if (flags & HAS_POINT) write_point(writer, order->point);
    if (flags & IN_LINE) write_point(writer, order->line_end);
    if (flags & HAS_TARGET) myr_write_u32(writer, order->target);
    if (flags & HAS_BOX) {
        write_point(writer, order->box.low);
        write_point(writer, order->box.high);
    }
    if (flags & HAS_NUMBERS) {
        myr_write_varint(writer, order->kind);
        myr_write_varint(writer, order->subject);
        myr_write_varint(writer, order->number);
    }
    if (flags & HAS_BENDS) myr_write_varint(writer, order->bend_count);
    for (uint32_t i = 0; i < order->bend_count; i++) write_point(writer, order->bends[i]);
    if (flags & HAS_RECIPIENT) myr_write_varint(writer, order->recipient);
    myr_write_varint(writer, order->id_count);
    for (uint32_t i = 0; i < order->id_count; i++) myr_write_u32(writer, order->ids[i]);
}

bool myr_order_read(myr_order *order, myr_id *ids, myr_reader *reader) {
    *order = (myr_order){.ids = ids};
    order->player = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
    order->verb = (uint8_t)myr_read_below(reader, MYR_VERB_COUNT);
    order->selector = (uint8_t)myr_read_below(reader, MYR_SELECTOR_COUNT);
    order->filter = (uint8_t)myr_read_below(reader, MYR_FILTER_COUNT);
    uint32_t flags = myr_read_below(reader, ALL_FLAGS + 1);
    order->queue = flags & QUEUE;
    order->keep_pace = flags & KEEP_PACE;
    order->in_line = flags & IN_LINE;
    if (flags & HAS_POINT) order->point = read_point(reader);
    if (flags & IN_LINE) order->line_end = read_point(reader);
    if (flags & HAS_TARGET) order->target = myr_read_u32(reader);
    if (flags & HAS_BOX) {
        order->box.low = read_point(reader);
        order->box.high = read_point(reader);
    }
    if (flags & HAS_NUMBERS) {
        order->kind = (uint8_t)myr_read_below(reader, MYR_MAX_KINDS);
        order->subject = (uint32_t)myr_read_varint(reader);
        order->number = (uint32_t)myr_read_varint(reader);
    }
    if (flags & HAS_BENDS) order->bend_count = (uint8_t)myr_read_below(reader, MYR_MAX_LINE_BENDS + 1);
    for (uint32_t i = 0; i < order->bend_count; i++) order->bends[i] = read_point(reader);
    if (flags & HAS_RECIPIENT) order->recipient = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
    order->id_count = myr_read_below(reader, MYR_MAX_ORDER_IDS + 1);
    for (uint32_t i = 0; i < order->id_count; i++) ids[i] = myr_read_u32(reader);
    return !reader->failed;
}
