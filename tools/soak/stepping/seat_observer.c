#include "tools/soak/stepping/seat_observer.h"

#include "server/stream/army_summary.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { EVERY_SEAT = (1 << MYR_MAX_PLAYERS) - 1 };

struct myr_seat_observer {
    const myr_frame *frame;
    myr_event_log *events;
    myr_sight *sight;
    bool sight_is_current;
    myr_radar *radar;

    // What the last observation borrowed.
    bool *hidden;
    myr_picture picture; // for its player state, and to sum units into crowds
};

myr_seat_observer *myr_seat_observer_create(const myr_frame *frame) {
    const myr_units *units = &frame->units;
    myr_seat_observer *observer = MYR_NEW(myr_seat_observer);
    observer->frame = frame;
    observer->events = myr_event_log_create(frame->defs, units->slot_count);
    observer->sight = myr_sight_create(frame->map->size);
    observer->radar = myr_radar_create(frame->map->size);
    observer->hidden = MYR_RESERVE(bool, units->capacity);
    myr_picture_init(&observer->picture, frame->defs,
                     (myr_units_config){.map_size = frame->map->size,
                                        .capacity = units->capacity,
                                        .slot_count = units->slot_count});
    myr_event_log_compare(observer->events, frame->tick, units, EVERY_SEAT, false);
    return observer;
}

void myr_seat_observer_destroy(myr_seat_observer *observer) {
    myr_picture_free(&observer->picture);
    myr_release(observer->hidden);
    myr_sight_destroy(observer->sight);
    myr_radar_destroy(observer->radar);
    myr_event_log_destroy(observer->events);
    free(observer);
}

static myr_team_mask team_of(const myr_frame *frame, uint32_t player) {
    return (myr_team_mask)(1U << frame->players[player].team);
}

// Which of the `asking` teams see something of this player's at that point.
static myr_team_mask teams_that_see(myr_seat_observer *observer, uint32_t player, myr_point at,
                                    myr_team_mask asking) {
    const myr_frame *frame = observer->frame;
    myr_team_mask own = asking & team_of(frame, player);
    if (!frame->fog || asking == own) return asking;
    if (!observer->sight_is_current) myr_sight_update(observer->sight, frame, NULL);
    observer->sight_is_current = true;
    return own | myr_sight_teams_at(observer->sight, at, asking & ~own);
}

static void log_deaths(myr_seat_observer *observer) {
    const myr_frame *frame = observer->frame;
    const myr_events *events = &frame->events;
    for (const myr_death *death = events->deaths; death < events->deaths + events->death_count; death++) {
        myr_team_mask witnesses = teams_that_see(observer, death->player, death->at, UINT16_MAX);
        myr_event_log_add_death(observer->events, MYR_SPECTATOR, death);
        for (uint32_t seat = 0; seat < frame->player_count; seat++)
            if (witnesses & team_of(frame, seat)) myr_event_log_add_death(observer->events, (int)seat, death);
    }
}

void myr_seat_observer_follow_tick(myr_seat_observer *observer) {
    observer->sight_is_current = false;
    myr_event_log_compare(observer->events, observer->frame->tick, &observer->frame->units, EVERY_SEAT, true);
    log_deaths(observer);
}

// NULL where the seat sees everything.
static const bool *find_hidden(myr_seat_observer *observer, int seat) {
    const myr_units *units = &observer->frame->units;
    if (!observer->frame->fog || seat == MYR_SPECTATOR) return NULL;
    myr_team_mask team = team_of(observer->frame, (uint32_t)seat);
    for (uint32_t row = 0; row < units->count; row++)
        observer->hidden[row] =
            !teams_that_see(observer, myr_flags_player(units->flags[row]), myr_unit_at(units, row), team);
    return observer->hidden;
}

static void sum_into_crowds(myr_seat_observer *observer, myr_bot_observation *observation) {
    const myr_units *all = observation->units;
    myr_picture *picture = &observer->picture;
    myr_units_clear(&picture->units);
    for (uint32_t row = 0; row < all->count; row++) {
        if (!myr_observes_row(observation, row)) continue;
        uint32_t copy = myr_units_add(&picture->units, all->id[row], myr_unit_at(all, row));
        picture->units.flags[copy] = all->flags[row];
    }
    myr_units_sort(&picture->units, NULL);
    myr_picture_summarize(picture);
    observation->crowds = picture->minimap;
    observation->crowd_count = picture->minimap_count;
}

static void list_buildings(const myr_seat_observer *observer, myr_player_state *state) {
    const myr_frame *frame = observer->frame;
    myr_team_mask team = state->fog ? team_of(frame, (uint32_t)state->player) : 0;
    for (uint32_t i = 0; i < frame->building_count; i++) {
        myr_building building = frame->buildings[i];
        bool as_last_seen = team && team != team_of(frame, building.player);
        if (as_last_seen ? !(building.known_to & team) : !building.standing) continue;
        if (as_last_seen && building.seen_unfinished & team) building.finished = false;
        state->buildings[state->building_count++] = building;
    }
}

static const myr_player_state *fill_player_state(myr_seat_observer *observer, int seat) {
    myr_player_state *state = &observer->picture.player_state;
    myr_building *buildings = state->buildings;
    myr_army_summary summary = {0};
    myr_army_summary_update(&summary,
                            &(myr_snapshot){.frame = observer->frame, .events = observer->frame->events});
    myr_army_summary_fill_state(&summary, observer->frame, seat, state);
    state->buildings = buildings;
    list_buildings(observer, state);
    if (state->fog)
        myr_radar_sweep(observer->radar, observer->frame, state->players[seat].team, &state->radar);
    return state;
}

myr_bot_observation myr_seat_observer_observe(myr_seat_observer *observer, int seat, uint32_t parts) {
    const myr_frame *frame = observer->frame;
    myr_bot_observation observation = {.map = frame->map,
                                       .defs = frame->defs,
                                       .seat = seat,
                                       .tick = frame->tick,
                                       .complete = true,
                                       .has_all_units = true,
                                       .units = &frame->units,
                                       .verb_of_slot = frame->verb_of_slot,
                                       .events = observer->events};
    if (parts & (MYR_OBSERVE_UNITS | MYR_OBSERVE_CROWDS)) observation.hidden = find_hidden(observer, seat);
    if (parts & MYR_OBSERVE_CROWDS) sum_into_crowds(observer, &observation);
    if (parts & MYR_OBSERVE_PLAYER_STATE) observation.player_state = fill_player_state(observer, seat);
    return observation;
}
