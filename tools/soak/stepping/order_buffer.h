// The orders that wait for a stepped match's next tick. As on a server, they are applied seat by seat, so it
// does not matter whose program spoke first. Unlike there, no rate holds any back.
#pragma once

#include "shared/orders/order.h"

// Zeroed, it is empty.
typedef struct {
    struct {
        myr_writer orders, ids; // arrays of myr_order and of myr_id
    } seats[MYR_MAX_PLAYERS];
    myr_writer taken;
} myr_order_buffer;

void myr_order_buffer_free(myr_order_buffer *buffer);
// Adds all of a line's order, or none of it.
bool myr_order_buffer_add(myr_order_buffer *buffer, uint32_t seat, const myr_order *order, myr_error *error);
// Empties the buffer. The orders are good until the next is added.
const myr_order *myr_order_buffer_take(myr_order_buffer *buffer, uint32_t *count);
