#include "tools/bot/observer.h"

#include <math.h>

#include "shared/base/memory.h"
#include "tools/lines/describe.h"

enum { EVENT_TICKS = 3 }; // between the pictures that are taken to find events

void myr_observer_free(myr_observer *observer) {
    if (observer->started) myr_picture_free(&observer->picture);
    if (observer->match) myr_session_release_match(observer->match);
    myr_event_log_destroy(observer->events);
    myr_release(observer->verb_of_slot);
    *observer = (myr_observer){.session = observer->session,
                               .view = observer->view,
                               .dump = observer->dump,
                               .serves_program = observer->serves_program};
}

void myr_observer_begin(myr_observer *observer) {
    myr_observer_free(observer);
    observer->match = myr_session_take_match(observer->session);
}

static bool has_all_units(const myr_observer *observer) {
    myr_view_choice view = observer->view.choice;
    return observer->picture.complete && (view == MYR_VIEW_UNSET || view == MYR_VIEW_WHOLE);
}

// A picture has the deaths since the one before it, so every picture must come through here.
static void log_events(myr_observer *observer) {
    const myr_picture *picture = &observer->picture;
    int seat = observer->match->seat;
    for (const myr_effect *it = picture->effects; it < picture->effects + picture->effect_count; it++)
        if (it->type == MYR_EFFECT_DEATH && it->unit)
            myr_event_log_add_death(
                observer->events, seat,
                &(myr_death){it->tick, it->unit, it->at, it->angle, it->kind, it->player, .tag = 0});
    if (seat == MYR_SPECTATOR) return;
    if (!has_all_units(observer)) observer->holds_own_army = false;
    uint32_t held = myr_event_log_compare(observer->events, observer->tick, &picture->units, 1U << seat,
                                          observer->holds_own_army);
    if (has_all_units(observer) && held && held >= picture->player_state.players[seat].units)
        observer->holds_own_army = true;
}

static void take_picture(myr_observer *observer, uint32_t parts) {
    myr_replica *replica = myr_session_lock_replica(observer->session, observer->match);
    // After a reconnection, the last picture stands until the new replica has one.
    bool is_fresh = replica && myr_replica_has_started(replica);
    if (is_fresh) myr_replica_picture(replica, observer->tick, &observer->picture);
    if (is_fresh && observer->serves_program && parts & MYR_OBSERVE_ORDERS)
        myr_replica_show_orders(replica, &observer->picture, observer->verb_of_slot);
    myr_session_unlock_replica(observer->session);
    if (is_fresh && observer->serves_program) log_events(observer);
}

const myr_picture *myr_observer_picture(myr_observer *observer) {
    if (!observer->started) return NULL;
    if (!observer->over) take_picture(observer, 0);
    return &observer->picture;
}

bool myr_observer_observe(myr_observer *observer, uint32_t parts, myr_bot_observation *observation) {
    if (!observer->started) return false;
    if (!observer->over) take_picture(observer, parts);
    const myr_picture *picture = &observer->picture;
    *observation = (myr_bot_observation){.map = observer->match->map,
                                         .defs = picture->defs,
                                         .seat = observer->match->seat,
                                         .tick = (uint32_t)picture->tick,
                                         .complete = picture->complete,
                                         .has_all_units = has_all_units(observer),
                                         .units = &picture->units,
                                         .verb_of_slot = observer->verb_of_slot,
                                         .crowds = picture->minimap,
                                         .crowd_count = picture->minimap_count,
                                         .player_state = &picture->player_state,
                                         .events = observer->events};
    return true;
}

static void dump_tick(myr_observer *observer) {
    if (!observer->dump || myr_dump_has_tick(observer->dump, observer->tick)) return;
    const myr_picture *picture = myr_observer_picture(observer);
    for (uint32_t row = 0; row < picture->units.count; row++) {
        myr_dump_entry entry =
            myr_dump_entry_of_row(picture->defs, &picture->units, row, (uint32_t)picture->tick);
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
        if (observer->serves_program) {
            uint32_t slots = 1U << MYR_SLOT_BITS;
            observer->events = myr_event_log_create(observer->match->defs, slots);
            observer->verb_of_slot = MYR_RESERVE(uint8_t, slots);
        }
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
    if (observer->events && observer->tick >= observer->picture.tick + EVENT_TICKS) take_picture(observer, 0);
}

void myr_observer_advance(myr_observer *observer) {
    if (observer->match && !observer->over) move_on(observer, false);
}

void myr_observer_finish(myr_observer *observer) {
    if (!observer->match || observer->over) return;
    move_on(observer, true);
    if (observer->started) {
        dump_tick(observer);
        take_picture(observer, MYR_OBSERVE_ORDERS); // the last, which all later questions read
    }
    observer->over = true;
}
