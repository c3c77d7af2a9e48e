// Clients that vanish, return, stall, lose packets and flood the server with orders.
#include "tools/soak/clients/script.h"
#include "tools/soak/clients/state.h"

enum { ORDERS_PER_STEP = 8, FLOOD_IDS = 64, BABBLE_BYTES = 96 };

static double seconds_between(myr_rng *rng, double least, double most) {
    return least + (most - least) * myr_rng_below(rng, 1000) / 1000;
}

static myr_order wild_order(myr_soak_client *client, myr_id ids[FLOOD_IDS]) {
    const myr_units *units = &client->picture.units;
    uint32_t count = MYR_MIN(units->count, FLOOD_IDS);
    for (uint32_t i = 0; i < count; i++) ids[i] = units->id[myr_rng_below(&client->rng, units->count)];
    return myr_wild_order(&client->rng, client->picture.map_size, ids, count);
}

static void flood(myr_soak_client *client) {
    for (int i = 0; i < ORDERS_PER_STEP; i++) {
        myr_id ids[FLOOD_IDS];
        myr_order order = wild_order(client, ids);
        myr_session_order(client->session, &order);
    }
}

// An order with a few bytes changed, and perhaps cut short.
static void send_corrupt_order(myr_soak_client *client) {
    myr_id ids[FLOOD_IDS];
    myr_order order = wild_order(client, ids);
    myr_writer writer = {0};
    myr_order_write(&order, &writer);
    for (uint32_t changes = myr_rng_below(&client->rng, 4); changes; changes--) {
        uint32_t at = 1 + myr_rng_below(&client->rng, (uint32_t)writer.size - 1);
        writer.data[at] = (uint8_t)myr_rng_below(&client->rng, 256);
    }
    myr_session_order_bytes(client->session, writer.data,
                            MYR_MIN(writer.size, myr_rng_below(&client->rng, BABBLE_BYTES)));
    myr_writer_free(&writer);
}

myr_link_faults myr_soak_faults(const myr_soak_clients *clients) {
    const myr_soak_clients_config *config = &clients->config;
    return (myr_link_faults){config->loss_percent / 100, config->latency_ms / 1000, config->jitter_ms / 1000};
}

static void begin(myr_soak_clients *clients, myr_soak_client *client, myr_fault fault, double now) {
    myr_link_faults faults = myr_soak_faults(clients);
    if (fault == MYR_CUT_OFF) {
        faults.loss = myr_rng_below(&client->rng, 3) ? seconds_between(&client->rng, 0.2, 0.7) : 1;
        faults.jitter += seconds_between(&client->rng, 0, 0.3);
    }
    myr_relay_set_faults(clients->relay, client->index, faults);
    if (fault == MYR_AWAY) myr_soak_client_leave(client, myr_rng_below(&client->rng, 4) == 0);
    client->fault = fault;
    client->fault_ends_at = now + seconds_between(&client->rng, 0.2, fault == MYR_BEHAVING ? 4 : 2.5);
}

void myr_soak_client_misbehave(myr_soak_clients *clients, myr_soak_client *client, double now) {
    if (client->fault != MYR_BEHAVING && (now >= client->fault_ends_at || clients->finishing))
        begin(clients, client, MYR_BEHAVING, now);
    else if (client->has_view && now >= client->fault_ends_at && !clients->finishing)
        begin(clients, client, (myr_fault)myr_rng_below(&client->rng, MYR_FAULTS), now);
    if (!client->has_view) return;
    if (client->fault == MYR_FLOODING) flood(client);
    if (client->fault == MYR_SENDING_GARBAGE) send_corrupt_order(client);
}
