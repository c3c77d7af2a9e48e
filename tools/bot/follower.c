#include "tools/bot/follower.h"

#include <math.h>

void myr_follower_free(myr_follower *follower) {
    if (follower->started) myr_picture_free(&follower->picture);
    if (follower->match) myr_session_release_match(follower->match);
    *follower = (myr_follower){.session = follower->session, .view = follower->view, .dump = follower->dump};
}

void myr_follower_begin(myr_follower *follower) {
    myr_follower_free(follower);
    follower->match = myr_session_take_match(follower->session);
}

myr_dump_entry myr_picture_entry(const myr_picture *picture, uint32_t row) {
    const myr_units *units = &picture->units;
    uint32_t flags = units->flags[row];
    return (myr_dump_entry){.tick = (uint32_t)picture->tick,
                            .id = units->id[row],
                            .player = (uint8_t)myr_flags_player(flags),
                            .type = picture->defs->kinds[myr_flags_kind(flags)].name,
                            .x = myr_to_px(units->x[row]),
                            .y = myr_to_px(units->y[row]),
                            .angle = myr_to_degrees(myr_motion_heading(units->motion[row])),
                            .health = (double)units->health[row] / MYR_HEALTH_POINT};
}

static void take_picture(myr_follower *follower) {
    myr_replica *replica = myr_session_lock_replica(follower->session, follower->match);
    if (replica) myr_replica_picture(replica, follower->tick, &follower->picture);
    myr_session_unlock_replica(follower->session);
}

const myr_picture *myr_follower_look(myr_follower *follower) {
    if (!follower->started) return NULL;
    if (!follower->over) take_picture(follower);
    return &follower->picture;
}

static void dump_tick(myr_follower *follower) {
    if (!follower->dump || myr_dump_has_tick(follower->dump, follower->tick)) return;
    const myr_picture *picture = myr_follower_look(follower);
    for (uint32_t row = 0; row < picture->units.count; row++) {
        myr_dump_entry entry = myr_picture_entry(picture, row);
        myr_dump_add(follower->dump, &entry);
    }
}

// The tick to move to: the clock's, or the newest that has come.
static uint32_t read_replica(myr_follower *follower, myr_replica *replica, bool to_the_end) {
    myr_replica_set_view(replica, myr_view_fit(follower->view, follower->match->map->size,
                                               MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT));
    if (!myr_replica_has_started(replica)) return 0;
    uint32_t clock = (uint32_t)fmax(0, myr_replica_clock(replica, myr_session_now()));
    if (!follower->started) {
        myr_replica_init_picture(replica, &follower->picture);
        follower->started = true;
        follower->tick = clock;
    }
    return to_the_end ? myr_replica_statistics(replica).newest_tick : clock;
}

static void move_on(myr_follower *follower, bool to_the_end) {
    myr_replica *replica = myr_session_lock_replica(follower->session, follower->match);
    uint32_t goal = replica ? read_replica(follower, replica, to_the_end) : 0;
    myr_session_unlock_replica(follower->session);
    while (follower->tick < goal) {
        follower->tick++;
        if (myr_dump_is_due(follower->dump, follower->tick)) dump_tick(follower);
    }
}

void myr_follower_advance(myr_follower *follower) {
    if (follower->match && !follower->over) move_on(follower, false);
}

void myr_follower_finish(myr_follower *follower) {
    if (!follower->match || follower->over) return;
    move_on(follower, true);
    if (follower->started) {
        take_picture(follower);
        dump_tick(follower);
    }
    follower->over = true;
}
