#include "client/replay/replay.h"

#include "client/replay/replay_source.h"
#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_FRAME_SECONDS 0.25 // a stalled window slows the replay, or it could never catch up
#define EFFECT_TICKS MYR_TICK_HZ   // older effects are over by the time they would be shown

struct myr_replay {
    myr_playback *playback;
    myr_replay_source replay_source;
    myr_loss_history loss_history;
    myr_replay_status status;
    double shown_tick; // effects up to here have been handed out
};

static uint32_t tick_to_load(double tick) {
    return (uint32_t)ceil(tick);
}

// Goes to the first checkpoint from there on that can be read, or else back to the last.
static bool skip_trouble(myr_replay *replay, uint32_t tick) {
    myr_playback *playback = replay->playback;
    const myr_matchfile *file = playback->file;
    uint32_t count = file->checkpoint_count, first = 0;
    while (first < count && file->checkpoints[first].tick <= tick) first++;
    for (uint32_t tried = 0; tried < count; tried++) {
        bool forwards = first + tried < count;
        uint32_t goal = file->checkpoints[forwards ? first + tried : count - 1 - tried].tick;
        myr_error ignored;
        if (!myr_playback_seek(playback, goal, &ignored)) continue;
        replay->status.tick = replay->shown_tick = goal;
        replay->status.paused |= !forwards;
        return true;
    }
    return false;
}

static bool load(myr_replay *replay) {
    myr_replay_status *status = &replay->status;
    const myr_playback *playback = replay->playback;
    uint32_t tick = tick_to_load(status->tick);
    myr_error trouble;
    if (!myr_playback_seek(replay->playback, tick, &trouble)) {
        status->notice = trouble;
        if (!skip_trouble(replay, tick)) return false;
    }
    status->player_count = playback->scoreboard.player_count;
    memcpy(status->players, playback->scoreboard.players, sizeof status->players);
    status->outcome = playback->scoreboard.outcome;
    status->outcome.decided &= status->tick >= status->outcome.tick;
    status->seats = playback->seats;
    return true;
}

myr_replay *myr_replay_open(const char *path, myr_error *error) {
    myr_playback *playback = myr_playback_open(path, error);
    if (!playback) return NULL;
    const myr_matchfile *file = playback->file;
    myr_replay *replay = MYR_NEW(myr_replay);
    replay->playback = playback;
    replay->status = (myr_replay_status){.map = playback->map,
                                         .defs = playback->defs,
                                         .title = file->about.title,
                                         .fog = file->about.fog,
                                         .first_tick = file->checkpoints[0].tick,
                                         .last_tick = file->last_tick,
                                         .speed = 1,
                                         .viewpoint = MYR_REPLAY_SEES_ALL};
    replay->status.tick = replay->shown_tick = replay->status.first_tick;
    myr_replay_source_init(&replay->replay_source, playback);
    myr_loss_history_open(&replay->loss_history, path);
    if (load(replay)) return replay;
    *error = replay->status.notice;
    myr_replay_close(replay);
    return NULL;
}

void myr_replay_close(myr_replay *replay) {
    if (!replay) return;
    myr_replay_source_free(&replay->replay_source);
    myr_loss_history_close(&replay->loss_history);
    myr_playback_close(replay->playback);
    free(replay);
}

const myr_replay_status *myr_replay_read_status(const myr_replay *replay) {
    return &replay->status;
}

void myr_replay_set_paused(myr_replay *replay, bool paused) {
    replay->status.paused = paused;
}

void myr_replay_set_speed(myr_replay *replay, double speed) {
    replay->status.speed = fmin(fmax(speed, MYR_REPLAY_SLOWEST), MYR_REPLAY_FASTEST);
}

void myr_replay_seek(myr_replay *replay, double tick) {
    myr_replay_status *status = &replay->status;
    status->tick = replay->shown_tick = fmin(fmax(tick, status->first_tick), status->last_tick);
    status->notice.text[0] = 0;
}

void myr_replay_set_viewpoint(myr_replay *replay, int player) {
    bool exists = player >= 0 && (uint32_t)player < replay->status.player_count;
    replay->status.viewpoint = exists ? player : MYR_REPLAY_SEES_ALL;
}

void myr_replay_advance(myr_replay *replay, double seconds) {
    myr_replay_status *status = &replay->status;
    if (status->paused) return;
    double ticks = fmin(fmax(seconds, 0), LONGEST_FRAME_SECONDS) * status->speed * MYR_TICK_HZ;
    status->tick = fmin(status->tick + ticks, status->last_tick);
    status->paused = status->tick == status->last_tick;
}

void myr_replay_init_picture(const myr_replay *replay, myr_picture *picture) {
    myr_picture_init(picture, replay->playback->defs, myr_replay_source_units_config(&replay->replay_source));
}

// Walks through each block that has been played since the last picture.
static void gather_effects(myr_replay *replay, const myr_view *view, myr_picture *picture) {
    const myr_block *block = &replay->playback->block;
    double until = replay->status.tick, after = fmax(replay->shown_tick, until - EFFECT_TICKS);
    picture->effect_count = 0;
    myr_error left_for_load;
    while (after < until && myr_playback_seek(replay->playback, (uint32_t)after + 1, &left_for_load)) {
        myr_replay_source_add_effects(&replay->replay_source, view, after, until, picture);
        after = block->from_tick + block->length;
    }
    replay->shown_tick = until;
}

void myr_replay_fill_picture(myr_replay *replay, const myr_view *view, myr_picture *picture) {
    const myr_replay_status *status = &replay->status;
    myr_loss_history_advance(&replay->loss_history, replay->status.losses);
    gather_effects(replay, view, picture);
    if (!load(replay)) return;
    picture->tick = status->tick;
    picture->complete = true;
    myr_replay_source_show(&replay->replay_source,
                           status->viewpoint == MYR_REPLAY_SEES_ALL ? MYR_SPECTATOR : status->viewpoint, view,
                           picture);
}
