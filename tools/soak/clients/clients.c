#include "tools/soak/clients/clients.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "tools/soak/clients/state.h"

#include <math.h>
#include <stdlib.h>

#define STEP_MS 4
#define CONVERGING_SECONDS 3.0
#define CHAOS_CONVERGING_SECONDS 30.0

static void run(void *context) {
    myr_soak_clients *clients = context;
    myr_soak_client *end = clients->all + clients->config.count;
    double deadline = INFINITY;
    for (bool converged = false; !converged && myr_session_now() < deadline; myr_sleep_ms(STEP_MS)) {
        if (clients->finishing && isinf(deadline))
            deadline =
                myr_session_now() + (clients->config.chaos ? CHAOS_CONVERGING_SECONDS : CONVERGING_SECONDS);
        converged = true;
        for (myr_soak_client *client = clients->all; client < end; client++) {
            if (clients->config.chaos && !client->dismissed)
                myr_soak_client_misbehave(clients, client, myr_session_now());
            myr_soak_client_step(clients, client, myr_session_now());
            converged &= client->converged || client->dismissed;
        }
        if (clients->abandoned) return;
    }
}

static bool start_relay(myr_soak_clients *clients, myr_error *error) {
    myr_link_faults faults = myr_soak_faults(clients);
    if (!clients->config.chaos && faults.loss + faults.latency + faults.jitter <= 0) return true;
    clients->relay =
        myr_relay_start(clients->config.port, clients->config.count, clients->config.seed, error);
    for (uint32_t i = 0; clients->relay && i < clients->config.count; i++)
        myr_relay_set_faults(clients->relay, i, faults);
    return clients->relay;
}

myr_soak_clients *myr_soak_clients_start(const myr_soak_clients_config *config, myr_error *error) {
    myr_soak_clients *clients = MYR_NEW(myr_soak_clients);
    clients->config = *config;
    clients->all = MYR_NEW_ARRAY(myr_soak_client, config->count);
    clients->began_at = myr_session_now();
    uv_mutex_init(&clients->lock);
    for (uint32_t i = 0; i < config->count; i++) {
        myr_soak_client *client = &clients->all[i];
        client->index = i;
        client->rng.state = myr_mix(myr_mix(config->seed) + i);
        client->score.player = MYR_SPECTATOR;
        client->opened_at = -INFINITY;
        client->second_began_at = clients->began_at;
        myr_error_set(&client->trouble, "it has no picture");
    }
    clients->running =
        start_relay(clients, error) && (uv_thread_create(&clients->thread, run, clients) == 0 ||
                                        MYR_FAIL(error, "cannot start the clients' thread"));
    if (clients->running) return clients;
    myr_soak_clients_destroy(clients);
    return NULL;
}

// Over a slow link, or with more units than its budget keeps up with, a client may need longer to converge
// than a run should wait. Only chaos waits for that.
static bool has_failed(const myr_soak_clients *clients, const myr_soak_client *client) {
    return !client->dismissed && !(clients->config.chaos ? client->converged : client->has_picture);
}

uint32_t myr_soak_clients_finish(myr_soak_clients *clients, const myr_frame *last, myr_error *first) {
    myr_soak_sample_last(clients, last);
    clients->finishing = true;
    uv_thread_join(&clients->thread);
    clients->running = false;
    uint32_t failures = 0;
    for (myr_soak_client *client = clients->all; client < clients->all + clients->config.count; client++) {
        if (has_failed(clients, client) && !failures++)
            myr_error_set(first, "tick %u: client %u did not converge: %s", last->tick, client->index,
                          client->trouble.text);
        if (clients->relay) myr_relay_set_faults(clients->relay, client->index, (myr_link_faults){0});
        myr_soak_client_leave(client, true);
    }
    return failures;
}

myr_soak_client_report myr_soak_clients_report(myr_soak_clients *clients, uint32_t client) {
    const myr_score *score = &clients->all[client].score;
    uv_mutex_lock(&clients->lock);
    myr_soak_client_report report = score->figures;
    report.player = score->player;
    myr_accuracy_read(&score->accuracy, &report);
    uv_mutex_unlock(&clients->lock);
    return report;
}

uint64_t myr_soak_clients_bytes(myr_soak_clients *clients, uint32_t client) {
    uv_mutex_lock(&clients->lock);
    uint64_t bytes = clients->all[client].score.figures.bytes_received;
    uv_mutex_unlock(&clients->lock);
    return bytes;
}

void myr_soak_clients_destroy(myr_soak_clients *clients) {
    clients->abandoned = true;
    if (clients->running) uv_thread_join(&clients->thread);
    for (myr_soak_client *client = clients->all; client < clients->all + clients->config.count; client++) {
        myr_soak_client_leave(client, false);
        for (uint32_t i = 0; i < client->score.sample_count; i++)
            myr_truth_sample_free(client->score.samples[i]);
        myr_truth_sample_free(client->score.last);
    }
    myr_relay_stop(clients->relay);
    myr_sight_destroy(clients->sight);
    uv_mutex_destroy(&clients->lock);
    free(clients->all);
    free(clients);
}
