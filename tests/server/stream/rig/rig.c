#include "tests/server/stream/rig/rig.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define LONGEST_QUEUE_SECONDS 1.0

static double read_stopwatch(void *context) {
    const stream_rig *rig = context;
    return rig->now + rig->packets_in_step * rig->seconds_per_packet;
}

stream_rig *rig_open(myr_setup_options options) {
    myr_error error;
    stream_rig *made = MYR_NEW(stream_rig);
    made->scenario = myr_setup_load(&options, &error);
    if (!made->scenario) myr_assert_failed(error.text, __FILE__, __LINE__);
    made->sim = myr_sim_create(made->scenario, &(myr_sim_config){0});
    made->streamer = myr_streamer_create(rig_frame(made), &(myr_stopwatch){read_stopwatch, made});
    made->sight = myr_sight_create(made->scenario->map->size);
    made->steps_per_tick = RIG_STEPS_PER_TICK;
    made->sample_ticks = 10;
    return made;
}

void rig_close(stream_rig *rig) {
    for (uint32_t i = 0; i < rig->client_count; i++) {
        rig_client *client = rig->clients[i];
        for (uint32_t tick = 0; tick < RIG_HISTORY; tick++) myr_truth_sample_free(client->samples[tick]);
        myr_picture_free(&client->picture);
        myr_replica_destroy(client->replica);
        myr_release(client->in_flight);
        free(client);
    }
    myr_sight_destroy(rig->sight);
    myr_streamer_destroy(rig->streamer);
    myr_sim_destroy(rig->sim);
    myr_setup_free(rig->scenario);
    free(rig);
}

const myr_frame *rig_frame(const stream_rig *rig) {
    return rig->shown_frame ? rig->shown_frame : myr_sim_frame(rig->sim);
}

static double chance(rig_client *client) {
    return myr_rng_below(&client->rng, 1000000) / 1e6;
}

static void post(rig_client *client, bool to_server, const uint8_t *bytes, size_t size) {
    double leaves = client->rig->now;
    if (client->line_rate > 0 && !to_server) {
        if (client->line_free_at > leaves + LONGEST_QUEUE_SECONDS) return;
        leaves = client->line_free_at =
            fmax(client->line_free_at, leaves) + (double)(size + RIG_OVERHEAD) / client->line_rate;
    }
    if (chance(client) < client->faults.loss || client->in_flight_count == RIG_IN_FLIGHT) return;
    rig_datagram *datagram = &client->in_flight[client->in_flight_count++];
    datagram->due = leaves + client->faults.latency + client->faults.jitter * chance(client);
    datagram->to_server = to_server;
    datagram->size = size;
    memcpy(datagram->bytes, bytes, size);
}

static void send_state(void *context, const uint8_t *packet, size_t size) {
    rig_client *client = context;
    client->rig->packets_in_step++;
    client->bytes += size + RIG_OVERHEAD;
    client->digest = XXH64(packet, size, client->digest);
    client->recent[client->rig->step % MYR_COUNT_OF(client->recent)] += (uint32_t)size + RIG_OVERHEAD;
    post(client, false, packet, size);
}

rig_client *rig_join(stream_rig *rig, int player, const char *view, uint32_t bytes_per_second) {
    myr_error error;
    myr_view_option option;
    MYR_ASSERT(rig->client_count < RIG_CLIENTS && myr_view_parse(view, &option, &error));
    myr_point size = rig->scenario->map->size;
    rig_client *client = rig->clients[rig->client_count++] = MYR_NEW(rig_client);
    client->rig = rig;
    client->player = player;
    client->view = myr_view_fit(option, size, MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT);
    client->warm_up_ticks = 2 * MYR_TICK_HZ;
    client->joined_tick = client->compared_tick = rig_frame(rig)->tick;
    client->rng.state = rig->scenario->seed + rig->client_count;
    client->in_flight = MYR_RESERVE(rig_datagram, RIG_IN_FLIGHT);
    client->viewer =
        myr_streamer_add(rig->streamer, &(myr_viewer_config){.player = player,
                                                             .bytes_per_second = bytes_per_second,
                                                             .max_packet_bytes = 1350,
                                                             .packet_overhead = RIG_OVERHEAD,
                                                             .send = send_state,
                                                             .context = client});
    client->replica = myr_replica_create(
        &(myr_replica_config){.defs = rig->scenario->defs, .map_size = size, .player = player});
    myr_replica_init_picture(client->replica, &client->picture);
    return client;
}

void rig_order(stream_rig *rig, myr_order order) {
    MYR_ASSERT(rig->order_count < MYR_COUNT_OF(rig->orders));
    rig->orders[rig->order_count++] = order;
}

static bool is_in_view(const rig_client *client, myr_point at) {
    return client->view.whole || myr_box_holds(client->view.box, at);
}

static bool is_measured(const rig_client *client, uint32_t tick) {
    return tick >= client->joined_tick + client->warm_up_ticks;
}

static void run_tick(stream_rig *rig) {
    myr_sim_tick(rig->sim, rig->orders, rig->order_count, NULL);
    rig->order_count = 0;
    const myr_frame *frame = rig_frame(rig);
    uint32_t place = frame->tick % RIG_HISTORY;
    bool sampled = rig->sample_ticks && frame->tick % rig->sample_ticks == 0;
    rig->tick_times[place] = rig->now;
    if (sampled && frame->fog) myr_sight_update(rig->sight, frame, NULL);
    for (uint32_t i = 0; i < rig->client_count; i++) {
        rig_client *client = rig->clients[i];
        myr_truth_sample_free(client->samples[place]);
        client->samples[place] =
            sampled ? myr_truth_sample_take(frame, rig->sight, client->player, client->view) : NULL;
        client->shots[place] = 0;
        for (uint32_t shot = 0; shot < frame->events.shot_count; shot++)
            client->shots[place] += is_in_view(client, frame->events.shots[shot].from);
    }
}

static void deliver(rig_client *client) {
    double now = client->rig->now;
    uint32_t left = 0;
    for (uint32_t i = 0; i < client->in_flight_count; i++) {
        const rig_datagram *datagram = &client->in_flight[i];
        if (datagram->due > now) {
            if (left++ != i) client->in_flight[left - 1] = *datagram;
        } else if (datagram->to_server) {
            MYR_ASSERT(myr_viewer_receive(client->viewer, datagram->bytes, datagram->size, now));
        } else if (!client->stalled) {
            MYR_ASSERT(myr_replica_receive(client->replica, datagram->bytes, datagram->size, now));
        }
    }
    client->in_flight_count = left;
}

static void take_picture(rig_client *client, double tick) {
    myr_picture *picture = &client->picture;
    myr_replica_picture(client->replica, tick, picture);
    for (const myr_effect *effect = picture->effects; effect < picture->effects + picture->effect_count;
         effect++) {
        client->effects[effect->type]++;
        client->accuracy.shots_shown += effect->type == MYR_EFFECT_SHOT &&
                                        is_measured(client, effect->tick) && is_in_view(client, effect->at);
    }
}

static void measure(rig_client *client) {
    const stream_rig *rig = client->rig;
    double clock = myr_replica_clock(client->replica, rig->now);
    uint32_t newest = rig_frame(rig)->tick, whole = (uint32_t)clock;
    while (client->compared_tick < whole) {
        uint32_t tick = ++client->compared_tick;
        const myr_truth_sample *truth = client->samples[tick % RIG_HISTORY];
        if (is_measured(client, tick)) client->accuracy.shots += client->shots[tick % RIG_HISTORY];
        if (!truth || truth->tick != tick) continue;
        take_picture(client, tick);
        if (is_measured(client, tick) && client->picture.tick == tick)
            myr_accuracy_compare(&client->accuracy, truth, &client->picture);
    }
    if (!is_measured(client, whole) || rig->paused || newest - whole >= RIG_HISTORY) return;
    double shown_at =
        rig->tick_times[whole % RIG_HISTORY] + (clock - whole) * rig->steps_per_tick / RIG_STEPS_PER_SECOND;
    myr_histogram_add(&client->accuracy.lag_ms, (rig->now - shown_at) * 1000);
}

static void step_client(rig_client *client) {
    uint32_t in_last_second = 0;
    for (uint32_t i = 0; i < MYR_COUNT_OF(client->recent); i++) in_last_second += client->recent[i];
    client->peak = MYR_MAX(client->peak, in_last_second);
    client->recent[(client->rig->step + 1) % MYR_COUNT_OF(client->recent)] = 0;
    deliver(client);
    if (client->stalled) return;
    uint8_t feedback[MYR_FEEDBACK_BYTES];
    myr_replica_set_view(client->replica, client->view);
    size_t size = myr_replica_feedback(client->replica, client->rig->now, feedback);
    if (size) post(client, true, feedback, size);
    if (myr_replica_has_started(client->replica)) measure(client);
}

void rig_step(stream_rig *rig) {
    rig->now = (double)++rig->step / RIG_STEPS_PER_SECOND;
    rig->packets_in_step = 0;
    bool ticks = !rig->paused && rig->step % rig->steps_per_tick == 0;
    if (ticks) run_tick(rig);
    if (ticks || rig->step % RIG_STEPS_PER_TICK == 0)
        myr_streamer_encode(rig->streamer, rig_frame(rig), rig->now);
    for (uint32_t i = 0; i < rig->client_count; i++) step_client(rig->clients[i]);
}

void rig_run(stream_rig *rig, double seconds) {
    for (long steps = lround(seconds * RIG_STEPS_PER_SECOND); steps > 0; steps--) rig_step(rig);
}

bool rig_settle(stream_rig *rig, double seconds) {
    rig->paused = true;
    for (double deadline = rig->now + seconds; rig->now < deadline;) {
        rig_step(rig);
        bool settled = true;
        for (uint32_t i = 0; i < rig->client_count; i++)
            settled &= myr_viewer_is_up_to_date(rig->clients[i]->viewer);
        if (settled) return true;
    }
    return false;
}

const myr_picture *rig_picture(rig_client *client) {
    take_picture(client, myr_replica_clock(client->replica, client->rig->now));
    return &client->picture;
}

myr_soak_client_report rig_report(const rig_client *client) {
    myr_soak_client_report player_state = {.player = client->player,
                                           .kBps_mean = (double)client->bytes / 1000 / client->rig->now,
                                           .kBps_peak = client->peak / 1000.0,
                                           .traffic = myr_replica_statistics(client->replica).traffic};
    myr_accuracy_read(&client->accuracy, &player_state);
    return player_state;
}

bool rig_has_converged(rig_client *client, myr_error *error) {
    const myr_frame *frame = rig_frame(client->rig);
    myr_view whole = client->view;
    whole.whole = true;
    myr_sight_update(client->rig->sight, frame, NULL);
    myr_truth_sample *truth = myr_truth_sample_take(frame, client->rig->sight, client->player, client->view);
    myr_truth_sample *all = myr_truth_sample_take(frame, client->rig->sight, client->player, whole);
    take_picture(client, myr_replica_statistics(client->replica).newest_tick);
    bool converged = myr_picture_has_converged(&client->picture, truth, all->count, error);
    myr_truth_sample_free(truth);
    myr_truth_sample_free(all);
    return converged;
}
