#include "server/net/connection.h"

enum { UPKEEP_BYTES_PER_SECOND = 150, JITTER_MARGIN_PERCENT = 1 };

uint32_t myr_usable_budget(uint32_t budget) {
    return budget - budget / 100 * JITTER_MARGIN_PERCENT - UPKEEP_BYTES_PER_SECOND;
}

// The meter's second is up to one slot too long, and packets reach it a little unevenly.
uint32_t myr_connection_stream_budget(const myr_connection *connection) {
    return connection->budget - 2 * connection->budget / MYR_METER_SLOTS_PER_SECOND;
}

void myr_connection_send(myr_connection *connection, const myr_server_message *message) {
    myr_server_message_post(message, &connection->link.outbox);
}

size_t myr_connection_backlog(const myr_connection *connection) {
    return myr_message_buffer_size(&connection->link.outbox);
}

static uint32_t room_in_budget(myr_connection *connection, uint64_t now_ns) {
    uint32_t spent = myr_meter_read(&connection->meter, now_ns);
    return connection->budget - MYR_MIN(spent, connection->budget);
}

void myr_connection_charge(myr_connection *connection, uint32_t bytes, uint64_t now_ns) {
    myr_meter_add(&connection->meter, bytes, now_ns);
    connection->side_bytes += bytes;
}

void myr_connection_flush(myr_connection *connection, uint64_t now_ns) {
    uint32_t room = connection->is_held ? 0 : room_in_budget(connection, now_ns);
    size_t spent = myr_link_send_outbox(&connection->link, room, connection->budget);
    myr_connection_charge(connection, (uint32_t)spent, now_ns);
    connection->is_starved =
        myr_connection_backlog(connection) && room_in_budget(connection, now_ns) < MYR_DATAGRAM_BYTES;
}

void myr_connection_send_state(myr_connection *connection, const uint8_t *packet, size_t size,
                               uint64_t now_ns) {
    uint32_t cost = (uint32_t)size + MYR_STATE_OVERHEAD;
    if (connection->is_starved || cost > room_in_budget(connection, now_ns)) return;
    myr_link_send_state(&connection->link, packet, size);
    myr_meter_add(&connection->meter, cost, now_ns);
}
