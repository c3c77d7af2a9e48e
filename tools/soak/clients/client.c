// One of the soak's clients.
#include "tools/soak/clients/script.h"
#include "tools/soak/clients/state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ORDER_SECONDS 0.5
#define RETRY_SECONDS 0.5

static void open_session(myr_soak_clients *clients, myr_soak_client *client, double now) {
    char address[32], name[32];
    uint16_t port = clients->relay ? myr_relay_port(clients->relay, client->index) : clients->config.port;
    snprintf(address, sizeof address, "%s127.0.0.1:%u", clients->config.websocket ? "ws://" : "", port);
    snprintf(name, sizeof name, "Soak %u", client->index + 1);
    myr_session_config config = {.address = address,
                                 .name = name,
                                 .token = *client->token ? client->token : NULL,
                                 .spectate = client->index >= clients->config.free_seats,
                                 .no_files = true,
                                 .reconnect_seconds = MYR_DEFAULT_RECONNECT_SECONDS};
    client->session = myr_session_open(&config, &client->trouble);
    client->opened_at = now;
    client->first_tick_at = INFINITY;
}

void myr_soak_client_leave(myr_soak_client *client, bool politely) {
    if (!client->session) return;
    if (client->has_picture) myr_picture_free(&client->picture);
    if (client->match) myr_session_release_match(client->match);
    if (politely)
        myr_session_close(client->session);
    else
        myr_session_abandon(client->session);
    client->session = NULL;
    client->match = NULL;
    client->has_picture = client->has_view = client->converged = false;
    client->earlier_bytes = client->bytes;
}

static void note_status(myr_soak_clients *clients, myr_soak_client *client, const myr_session_status *status,
                        double now) {
    client->bytes = clients->relay ? myr_relay_bytes(clients->relay, client->index)
                                   : client->earlier_bytes + status->bytes_received;
    if (*status->token) memcpy(client->token, status->token, sizeof client->token);
    uv_mutex_lock(&clients->lock);
    myr_score *score = &client->score;
    if (client->match) {
        score->seated = true;
        score->player = client->match->seat;
    }
    score->figures.bytes_received = client->bytes;
    if (!clients->finishing)
        score->figures.kBps_mean = (double)client->bytes / 1000 / fmax(now - clients->began_at, 1);
    // A step that comes late finds more than a second's bytes.
    double seconds = now - client->second_began_at,
           rate = (double)(client->bytes - client->bytes_before_second) / 1000 / fmax(seconds, 1);
    score->figures.kBps_peak = fmax(score->figures.kBps_peak, rate);
    uv_mutex_unlock(&clients->lock);
    if (seconds < 1) return;
    client->second_began_at = now;
    client->bytes_before_second = client->bytes;
}

static void give_orders(myr_soak_client *client, double now) {
    if (!client->has_view || client->match->seat == MYR_SPECTATOR || now - client->ordered_at < ORDER_SECONDS)
        return;
    client->ordered_at = fmax(client->ordered_at + ORDER_SECONDS, now - ORDER_SECONDS / 2);
    myr_order order = myr_plausible_order(&client->rng, client->view, client->match->map->size);
    myr_session_order(client->session, &order);
}

static void play(myr_soak_clients *clients, myr_soak_client *client) {
    double now = myr_session_now();
    myr_replica *replica = myr_session_lock_replica(client->session, client->match);
    if (replica && !client->has_picture) myr_replica_init_picture(replica, &client->picture);
    client->has_picture |= replica != NULL;
    if (replica) myr_soak_client_look(clients, client, replica, now);
    myr_session_unlock_replica(client->session);
    if ((clients->config.roaming || clients->config.chaos) && !clients->finishing) give_orders(client, now);
}

void myr_soak_client_step(myr_soak_clients *clients, myr_soak_client *client, double now) {
    if (client->dismissed) return;
    if (client->fault == MYR_AWAY || client->fault == MYR_CLIENT_STALLED) return;
    if (!client->session && now - client->opened_at >= RETRY_SECONDS) open_session(clients, client, now);
    if (!client->session) return;

    myr_session_pump(client->session, 0);
    myr_session_status status = myr_session_get_status(client->session);
    if (!client->match) client->match = myr_session_take_match(client->session);
    note_status(clients, client, &status, now);
    if (status.state == MYR_SESSION_ENDED) {
        client->trouble = status.reason;
        client->dismissed = status.ending == MYR_ENDED_BY_SERVER;
        myr_soak_client_leave(client, false);
    } else if (client->match) {
        play(clients, client);
    }
}
