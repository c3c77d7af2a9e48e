// The simulation's side of the measuring.
#include "tools/soak/clients/script.h"
#include "tools/soak/clients/state.h"

enum {
    SAMPLE_TICKS = 10,       // shares no factor with a snapshot's ticks, so samples fall on every tick of one
    UNITS_PER_TURN = 400000, // about as many are looked at for each tick that is sampled
};

myr_view myr_soak_view(const myr_soak_clients *clients, uint32_t client, int player, double tick) {
    const myr_soak_clients_config *config = &clients->config;
    myr_point size = clients->map_size, middle = {size.x / 2, size.y / 2};
    // Under chaos, every other client keeps to the whole view.
    bool roams = config->roaming || (config->chaos && client % 2);
    if (config->view.choice != MYR_VIEW_UNSET || !roams)
        return myr_view_fit(config->view, size, MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT);
    return myr_roaming_view(myr_mix(config->seed) + client, tick,
                            player == MYR_SPECTATOR ? middle : clients->homes[player], size);
}

bool myr_soak_shot_counts(myr_view view, bool fog, int player, uint32_t shooter, myr_point from) {
    return (!fog || player == MYR_SPECTATOR || (int)shooter == player) &&
           (view.whole || myr_box_holds(view.box, from));
}

static void find_homes(myr_soak_clients *clients, const myr_frame *frame) {
    int64_t x[MYR_MAX_PLAYERS] = {0}, y[MYR_MAX_PLAYERS] = {0}, count[MYR_MAX_PLAYERS] = {0};
    for (uint32_t row = 0; row < frame->units.count; row++) {
        uint32_t player = myr_flags_player(frame->units.flags[row]);
        x[player] += frame->units.x[row];
        y[player] += frame->units.y[row];
        count[player]++;
    }
    clients->map_size = frame->map->size;
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        if (count[player])
            clients->homes[player] =
                (myr_point){(myr_fixed)(x[player] / count[player]), (myr_fixed)(y[player] / count[player])};
}

static void note_tick(myr_soak_clients *clients, const myr_frame *frame) {
    if (!clients->observed) find_homes(clients, frame);
    clients->observed = true;
    clients->newest_tick = frame->tick;
    clients->tick_times[frame->tick % MYR_REMEMBERED_TICKS] = myr_session_now();
}

static void count_shots(myr_soak_clients *clients, uint32_t client, const myr_frame *frame) {
    myr_score *score = &clients->all[client].score;
    myr_view view = myr_soak_view(clients, client, score->player, frame->tick);
    uint32_t count = 0;
    for (const myr_shot *shot = frame->events.shots; shot < frame->events.shots + frame->events.shot_count;
         shot++)
        count += myr_soak_shot_counts(view, frame->fog, score->player, shot->player, shot->from);
    score->shots_in_view[frame->tick % MYR_REMEMBERED_TICKS] = count;
}

static void update_sight(myr_soak_clients *clients, const myr_frame *frame) {
    if (!frame->fog) return;
    if (!clients->sight) clients->sight = myr_sight_create(frame->map->size);
    myr_sight_update(clients->sight, frame, NULL);
}

// False while the client has not joined.
static bool find_player(myr_soak_clients *clients, uint32_t client, int *player) {
    uv_mutex_lock(&clients->lock);
    bool seated = clients->all[client].score.seated;
    *player = clients->all[client].score.player;
    uv_mutex_unlock(&clients->lock);
    return seated;
}

static void sample_client(myr_soak_clients *clients, uint32_t client, const myr_frame *frame) {
    int player;
    if (!find_player(clients, client, &player)) return;
    myr_truth_sample *sample = myr_truth_sample_take(frame, clients->sight, player,
                                                     myr_soak_view(clients, client, player, frame->tick));
    myr_score *score = &clients->all[client].score;
    uv_mutex_lock(&clients->lock);
    if (score->sample_count < MYR_WAITING_SAMPLES)
        score->samples[score->sample_count++] = sample;
    else
        myr_truth_sample_free(sample);
    uv_mutex_unlock(&clients->lock);
}

void myr_soak_clients_observe(myr_soak_clients *clients, const myr_frame *frame) {
    uint32_t count = clients->config.count;
    uv_mutex_lock(&clients->lock);
    note_tick(clients, frame);
    for (uint32_t client = 0; client < count; client++) count_shots(clients, client, frame);
    uv_mutex_unlock(&clients->lock);
    if (frame->tick % SAMPLE_TICKS) return;

    update_sight(clients, frame);
    uint32_t turns = MYR_CLAMP(UNITS_PER_TURN / (frame->units.count + 1), 1, count);
    for (; turns; turns--) sample_client(clients, clients->next_sampled++ % count, frame);
}

void myr_soak_sample_last(myr_soak_clients *clients, const myr_frame *frame) {
    uv_mutex_lock(&clients->lock);
    if (!clients->observed) note_tick(clients, frame);
    uv_mutex_unlock(&clients->lock);
    update_sight(clients, frame);
    for (uint32_t client = 0; client < clients->config.count; client++) {
        int player;
        if (!find_player(clients, client, &player)) continue;
        myr_view view = myr_soak_view(clients, client, player, frame->tick), whole = view;
        whole.whole = true;
        myr_truth_sample *last = myr_truth_sample_take(frame, clients->sight, player, view);
        myr_truth_sample *all = myr_truth_sample_take(frame, clients->sight, player, whole);
        uv_mutex_lock(&clients->lock);
        clients->all[client].score.last = last;
        clients->all[client].score.visible_at_last = all->count;
        uv_mutex_unlock(&clients->lock);
        myr_truth_sample_free(all);
    }
}
