#include "tools/soak/stepping/order_buffer.h"

#include "tools/lines/line.h"

typedef struct {
    myr_writer *orders, *ids;
} destination;

void myr_order_buffer_free(myr_order_buffer *buffer) {
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++) {
        myr_writer_free(&buffer->seats[seat].orders);
        myr_writer_free(&buffer->seats[seat].ids);
    }
    myr_writer_free(&buffer->taken);
}

static bool append(void *context, const myr_order *order) {
    const destination *to = context;
    myr_write_bytes(to->orders, order, sizeof *order);
    if (order->id_count) myr_write_bytes(to->ids, order->ids, order->id_count * sizeof(myr_id));
    return true;
}

bool myr_order_buffer_add(myr_order_buffer *buffer, uint32_t seat, const myr_order *order, myr_error *error) {
    destination to = {&buffer->seats[seat].orders, &buffer->seats[seat].ids};
    if (to.orders->size + to.ids->size + sizeof *order + order->id_count * sizeof(myr_id) >
        MYR_MAX_STEP_ORDER_BYTES)
        return MYR_FAIL(error, "the orders that wait for the next tick would pass the limit of %d bytes",
                        MYR_MAX_STEP_ORDER_BYTES);
    return myr_line_order_split(*order, append, &to);
}

const myr_order *myr_order_buffer_take(myr_order_buffer *buffer, uint32_t *count) {
    buffer->taken.size = 0;
    for (uint8_t seat = 0; seat < MYR_MAX_PLAYERS; seat++) {
        myr_writer *orders = &buffer->seats[seat].orders, *ids = &buffer->seats[seat].ids;
        for (size_t index = 0, first_id = 0; index < orders->size / sizeof(myr_order); index++) {
            myr_order order = ((const myr_order *)(void *)orders->data)[index];
            order.player = seat;
            order.ids = order.id_count ? (const myr_id *)(void *)ids->data + first_id : NULL;
            first_id += order.id_count;
            myr_write_bytes(&buffer->taken, &order, sizeof order);
        }
        orders->size = ids->size = 0;
    }
    *count = (uint32_t)(buffer->taken.size / sizeof(myr_order));
    return (const myr_order *)(void *)buffer->taken.data;
}
