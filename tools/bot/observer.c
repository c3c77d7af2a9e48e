#include "tools/bot/observer.h"

#include <math.h>

void myr_observer_free(myr_observer *observer) {
    if (observer->started) myr_picture_free(&observer->picture);
    if (observer->match) myr_session_release_match(observer->match);
    *observer = (myr_observer){.session = observer->session, .view = observer->view, .dump = observer->dump};
}

void myr_observer_begin(myr_observer *observer) {
    myr_observer_free(observer);
    observer->match = myr_session_take_match(observer->session);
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

static void take_picture(myr_observer *observer) {
    myr_replica *replica = myr_session_lock_replica(observer->session, observer->match);
    // After a reconnection, the last picture stands until the new replica has one.
    if (replica && myr_replica_has_started(replica))
        myr_replica_picture(replica, observer->tick, &observer->picture);
    myr_session_unlock_replica(observer->session);
}

const myr_picture *myr_observer_picture(myr_observer *observer) {
    if (!observer->started) return NULL;
    if (!observer->over) take_picture(observer);
    return &observer->picture;
}

static void dump_tick(myr_observer *observer) {
    if (!observer->dump || myr_dump_has_tick(observer->dump, observer->tick)) return;
    const myr_picture *picture = myr_observer_picture(observer);
    for (uint32_t row = 0; row < picture->units.count; row++) {
        myr_dump_entry entry = myr_picture_entry(picture, row);
        myr_dump_add(observer->dump, &entry);
    }
}

// The tick to move to: the clock's, or the newest that has come.
static uint32_t read_replica(myr_observer *observer, myr_replica *replica, bool to_the_end) {
    myr_replica_set_view(replica, myr_view_fit(observer->view, observer->match->map->size,
                                               MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT));
    if (!myr_replica_has_started(replica)) return 0;
    uint32_t clock = (uint32_t)fmax(0, myr_replica_clock(replica, myr_session_now()));
    if (!observer->started) {
        myr_replica_init_picture(replica, &observer->picture);
        observer->started = true;
        observer->tick = clock;
    }
    return to_the_end ? myr_replica_statistics(replica).newest_tick : clock;
}

static void move_on(myr_observer *observer, bool to_the_end) {
    myr_replica *replica = myr_session_lock_replica(observer->session, observer->match);
    uint32_t goal = replica ? read_replica(observer, replica, to_the_end) : 0;
    myr_session_unlock_replica(observer->session);
    while (observer->tick < goal) {
        observer->tick++;
        if (myr_dump_is_due(observer->dump, observer->tick)) dump_tick(observer);
    }
}

void myr_observer_advance(myr_observer *observer) {
    if (observer->match && !observer->over) move_on(observer, false);
}

void myr_observer_finish(myr_observer *observer) {
    if (!observer->match || observer->over) return;
    move_on(observer, true);
    if (observer->started) {
        take_picture(observer);
        dump_tick(observer);
    }
    observer->over = true;
}
