// Clients that vanish, return, stall, lose packets, change ports, pause and flood the server with orders.
#include "tools/soak/clients/script.h"
#include "tools/soak/clients/state.h"

#include "shared/base/limits.h"

enum { ORDERS_PER_STEP = 8, FLOOD_IDS = 64, BABBLE_BYTES = 96, LONGEST_BURST = 12, NARROW_PATH_BYTES = 1280 };

#define SECONDS_BETWEEN_PAUSES 6.0
#define PAUSE_SECONDS 1.5
#define VOTE_SECONDS 0.25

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
    return (myr_link_faults){.loss = config->loss_percent / 100,
                             .latency = config->latency_ms / 1000,
                             .jitter = config->jitter_ms / 1000,
                             .path_bytes = config->chaos ? NARROW_PATH_BYTES : 0};
}

// More than the server will hold behind a lost packet, in orders that name no unit.
static void send_large_orders(myr_soak_client *client) {
    static const myr_id ids[MYR_MAX_ORDER_IDS];
    for (size_t sent = 0; sent <= MYR_MAX_WAITING_BYTES; sent += sizeof ids)
        myr_session_order(client->session,
                          &(myr_order){.verb = MYR_STOP, .ids = ids, .id_count = MYR_COUNT_OF(ids)});
}

static void begin(myr_soak_clients *clients, myr_soak_client *client, myr_fault fault, double now) {
    myr_link_faults faults = myr_soak_faults(clients);
    if (fault == MYR_CUT_OFF) {
        faults.loss = myr_rng_below(&client->rng, 3) ? seconds_between(&client->rng, 0.2, 0.7) : 1;
        faults.jitter += seconds_between(&client->rng, 0, 0.3);
    }
    myr_relay_set_faults(clients->relay, client->index, faults);
    if (fault == MYR_AWAY) myr_soak_client_leave(client, myr_rng_below(&client->rng, 4) == 0);
    if (fault == MYR_CHANGING_PORT) myr_relay_change_port(clients->relay, client->index);
    if (fault == MYR_LOSING_A_BURST) {
        myr_relay_lose_burst(clients->relay, client->index, 1 + myr_rng_below(&client->rng, LONGEST_BURST));
        send_large_orders(client);
    }
    client->fault = fault;
    client->fault_ends_at = now + seconds_between(&client->rng, 0.2, fault == MYR_BEHAVING ? 4 : 2.5);
}

static bool is_time_to_pause(myr_soak_clients *clients, double now) {
    if (now >= clients->pause_from + PAUSE_SECONDS) {
        clients->pause_from = now + seconds_between(&clients->all->rng, 0.3, 1) * SECONDS_BETWEEN_PAUSES;
        clients->has_killed_in_pause = false;
    }
    return now >= clients->pause_from && !clients->finishing;
}

// All vote alike. The first to see the pause gives orders in it, and is killed.
static void take_part_in_pauses(myr_soak_clients *clients, myr_soak_client *client, double now) {
    if (now - client->voted_at < VOTE_SECONDS) return;
    client->voted_at = now;
    bool wanted = is_time_to_pause(clients, now);
    myr_lobby_state lobby;
    myr_session_get_lobby(client->session, &lobby);
    const myr_lobby_member *self =
        myr_lobby_state_find(&lobby, myr_session_get_status(client->session).member_id);
    if (self && self->wants_pause != wanted)
        myr_session_request(client->session, &(myr_request){.type = MYR_REQUEST_PAUSE, .number = wanted});
    if (!wanted || !lobby.paused || clients->has_killed_in_pause) return;
    clients->has_killed_in_pause = true;
    flood(client);
    myr_soak_client_leave(client, false);
}

void myr_soak_client_misbehave(myr_soak_clients *clients, myr_soak_client *client, double now) {
    if (client->fault != MYR_BEHAVING && (now >= client->fault_ends_at || clients->finishing))
        begin(clients, client, MYR_BEHAVING, now);
    else if (client->has_view && now >= client->fault_ends_at && !clients->finishing)
        begin(clients, client, (myr_fault)myr_rng_below(&client->rng, MYR_FAULTS), now);
    if (!client->has_view) return;
    if (client->fault == MYR_FLOODING) flood(client);
    if (client->fault == MYR_SENDING_GARBAGE) send_corrupt_order(client);
    if (client->fault != MYR_CLIENT_STALLED) take_part_in_pauses(clients, client, now);
}
