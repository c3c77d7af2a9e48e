// A client's side of the measuring.
#include "tools/soak/clients/state.h"

#include <math.h>
#include <string.h>

#define WARM_UP_SECONDS 2.0 // the time that joining may take
#define PICTURE_SECONDS 0.5 // between two, at most
#define LAST_PICTURE_SECONDS 0.1

static bool is_warm(const myr_soak_client *client, double now) {
    return now - client->first_tick_at >= WARM_UP_SECONDS;
}

// A shot counts if the view was unit by unit at its tick.
static void count_shots(myr_soak_clients *clients, myr_soak_client *client, double now) {
    const myr_picture *picture = &client->picture;
    myr_score *score = &client->score;
    uint32_t tick = (uint32_t)picture->tick;
    bool counts = is_warm(client, now) && myr_picture_is_detailed(picture) &&
                  clients->newest_tick - client->counted_tick < MYR_REMEMBERED_TICKS;
    for (; client->counted_tick < tick; client->counted_tick++) {
        uint32_t place = (client->counted_tick + 1) % MYR_REMEMBERED_TICKS;
        client->tick_counts[place] = counts;
        if (counts) score->accuracy.shots += score->shots_in_view[place];
    }
    for (const myr_effect *shot = picture->effects; shot < picture->effects + picture->effect_count; shot++) {
        if (shot->type != MYR_EFFECT_SHOT || !client->tick_counts[shot->tick % MYR_REMEMBERED_TICKS])
            continue;
        myr_view view = myr_soak_view(clients, client->index, score->player, shot->tick);
        score->accuracy.shots_shown +=
            myr_soak_shot_counts(view, picture->player_state.fog, score->player, shot->player, shot->at);
    }
}

static void take_picture(myr_soak_clients *clients, myr_soak_client *client, myr_replica *replica,
                         double tick, const myr_truth_sample *truth, double now) {
    myr_picture *picture = &client->picture;
    myr_score *score = &client->score;
    myr_replica_picture(replica, tick, picture);
    client->pictured_at = now;
    uv_mutex_lock(&clients->lock);
    count_shots(clients, client, now);
    if (truth && picture->tick == truth->tick && is_warm(client, now))
        myr_accuracy_compare(&score->accuracy, truth, picture);
    if (picture->complete && !client->has_view)
        score->figures.first_view_ms = fmax(score->figures.first_view_ms, (now - client->opened_at) * 1000);
    score->figures.traffic = myr_replica_statistics(replica).traffic;
    uv_mutex_unlock(&clients->lock);
    client->has_view |= picture->complete;
}

static myr_truth_sample *next_sample(myr_soak_clients *clients, myr_score *score, double tick) {
    uv_mutex_lock(&clients->lock);
    myr_truth_sample *sample =
        score->sample_count && score->samples[0]->tick <= tick ? score->samples[0] : NULL;
    if (sample)
        memmove((void *)score->samples, (void *)(score->samples + 1),
                --score->sample_count * sizeof(myr_truth_sample *));
    uv_mutex_unlock(&clients->lock);
    return sample;
}

static void measure_lag(myr_soak_clients *clients, myr_soak_client *client, double tick, double now) {
    uint32_t whole = (uint32_t)tick;
    if (!is_warm(client, now) || whole >= clients->newest_tick ||
        clients->newest_tick - whole >= MYR_REMEMBERED_TICKS)
        return;
    double before = clients->tick_times[whole % MYR_REMEMBERED_TICKS],
           after = clients->tick_times[(whole + 1) % MYR_REMEMBERED_TICKS];
    if (before > 0)
        myr_histogram_add(&client->score.accuracy.lag_ms,
                          (now - before - (after - before) * (tick - whole)) * 1000);
}

void myr_soak_client_look(myr_soak_clients *clients, myr_soak_client *client, myr_replica *replica,
                          double now) {
    myr_score *score = &client->score;
    double tick = myr_replica_clock(replica, now);
    uv_mutex_lock(&clients->lock);
    bool observed = clients->observed;
    const myr_truth_sample *last = score->last;
    if (observed) client->view = myr_soak_view(clients, client->index, score->player, tick);
    if (observed) measure_lag(clients, client, tick, now);
    uv_mutex_unlock(&clients->lock);
    if (observed) myr_replica_set_view(replica, client->view);
    if (!observed || !myr_replica_has_started(replica)) return;
    if (isinf(client->first_tick_at)) client->first_tick_at = now;

    for (myr_truth_sample *truth; (truth = next_sample(clients, score, tick)); myr_truth_sample_free(truth))
        take_picture(clients, client, replica, truth->tick, truth, now);
    if (now - client->pictured_at < (last || !client->has_view ? LAST_PICTURE_SECONDS : PICTURE_SECONDS))
        return;
    take_picture(clients, client, replica, tick, NULL, now);
    if (last)
        client->converged =
            myr_picture_has_converged(&client->picture, last, score->visible_at_last, &client->trouble);
}
