#include "server/stream/alerts.h"

#include <string.h>

enum {
    PAUSE_TICKS = MYR_TICK_HZ,           // between any two of one player's
    PLACE_PAUSE_TICKS = 8 * MYR_TICK_HZ, // between two in one place
    PLACE = 4000 * MYR_PX,
};

typedef struct {
    uint64_t rank; // the lowest is told, whatever the order of the events; zero for none
    myr_alert alert;
} attack;

typedef struct {
    const myr_frame *frame;
    myr_alerts *of_team;
    attack on_player[MYR_MAX_PLAYERS];
} attacks;

static bool is_news(const myr_alerts *alerts, const myr_alert *alert) {
    for (const myr_alert *told = alerts->recent; told < alerts->recent + alerts->count; told++) {
        uint32_t age = alert->tick - told->tick;
        bool is_near = myr_distance_squared(told->at, alert->at) < (int64_t)PLACE * PLACE;
        if (told->player == alert->player && age < (is_near ? PLACE_PAUSE_TICKS : PAUSE_TICKS)) return false;
    }
    return true;
}

static bool is_building(const myr_frame *frame, uint32_t kind) {
    return frame->defs->kinds[kind].components & MYR_BUILDING;
}

// A building comes before any unit.
static void consider(attacks *all, myr_id victim, myr_alert alert) {
    attack seen = {(uint64_t)!is_building(all->frame, alert.kind) << 32 | victim, alert},
           *first = &all->on_player[alert.player];
    bool is_first = !first->rank || seen.rank < first->rank ||
                    (seen.rank == first->rank && alert.at.x < first->alert.at.x);
    if (is_first && is_news(&all->of_team[all->frame->players[alert.player].team], &alert)) *first = seen;
}

// A building that falls with no shell near it has been demolished.
static bool is_by_enemy(const myr_snapshot *snapshot, const myr_death *death) {
    const myr_events *events = &snapshot->events;
    if (!is_building(snapshot->frame, death->kind)) return true;
    for (const myr_impact *hit = events->impacts; hit < events->impacts + events->impact_count; hit++)
        if (myr_box_holds(myr_box_around(death->at, PLACE), hit->at)) return true;
    return false;
}

static uint32_t count_near(const myr_units *units, const myr_alert *alert) {
    myr_box near = myr_box_around(alert->at, 2 * PLACE);
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, near); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            count += myr_flags_player(units->flags[row]) == alert->player &&
                     myr_box_holds(near, myr_unit_at(units, row));
    return count;
}

void myr_raise_alerts(myr_alerts of_team[MYR_MAX_PLAYERS], const myr_snapshot *snapshot) {
    const myr_events *events = &snapshot->events;
    const myr_frame *frame = snapshot->frame;
    attacks all = {.frame = frame, .of_team = of_team};
    for (const myr_impact *hit = events->impacts; hit < events->impacts + events->impact_count; hit++)
        if (hit->victim)
            consider(&all, hit->victim,
                     (myr_alert){frame->tick, hit->at, hit->victim_kind, .player = hit->victim_player});
    for (const myr_death *death = events->deaths; death < events->deaths + events->death_count; death++)
        if (is_by_enemy(snapshot, death))
            consider(&all, death->id,
                     (myr_alert){frame->tick, death->at, death->kind, .player = death->player});

    for (const attack *it = all.on_player; it < all.on_player + MYR_MAX_PLAYERS; it++) {
        if (!it->rank) continue;
        myr_alerts *alerts = &of_team[frame->players[it->alert.player].team];
        memmove(alerts->recent + 1, alerts->recent, sizeof alerts->recent - sizeof *alerts->recent);
        alerts->recent[0] = it->alert;
        alerts->recent[0].units_near = count_near(&frame->units, &it->alert);
        alerts->count = MYR_MIN(alerts->count + 1, MYR_RECENT_ALERTS);
    }
}
