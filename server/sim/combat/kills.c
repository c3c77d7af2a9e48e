// Who is credited with a kill. Which hit came last depends on the workers, so all of the tick's hits count.
#include "server/sim/combat/combat.h"

#include "server/sim/world/visibility.h"
#include "shared/world/prefetch.h"

enum { FETCH_AHEAD = 8 };
enum { MOST_BURSTS_SEARCHED = 1 << 16 }; // in a tick; beyond it, any enemy whose shells came down will do

static uint32_t enemies_of(const myr_sim *sim, uint32_t team) {
    uint32_t enemies = 0;
    for (uint32_t i = 0; i < sim->frame.player_count; i++) {
        const myr_player *player = &sim->frame.players[i];
        if (player->team != team && player->role != MYR_NEUTRAL_SEAT) enemies |= 1U << i;
    }
    return enemies;
}

// Notes who has hit each dying unit's hull, and returns all the players whose shells came down.
static uint32_t note_strikers(myr_sim *sim) {
    uint32_t players = 0;
    for (uint32_t i = 0; i < sim->frame.events.impact_count; i++) {
        uint32_t row = sim->combat->hits[i].row, bit = 1U << sim->frame.events.impacts[i].player;
        players |= bit;
        if (row != MYR_NO_ROW && !sim->frame.units.health[row]) sim->combat->strikers_of_row[row] |= bit;
    }
    return players;
}

static uint32_t players_bursting_near(const myr_sim *sim, uint32_t row) {
    const myr_events *events = &sim->frame.events;
    myr_point at = myr_unit_at(&sim->frame.units, row);
    myr_fixed body = sim->tables.body[myr_flags_kind(sim->frame.units.flags[row])];
    uint32_t players = 0;
    for (const myr_impact *it = events->impacts; it < events->impacts + events->impact_count; it++) {
        myr_fixed radius = myr_from_px(sim->frame.defs->kinds[it->kind].turrets[it->mount].splash);
        if (radius && myr_distance(it->at, at) - body <= radius) players |= 1U << it->player;
    }
    return players;
}

// The victim's id chooses among several, so that no seat is favoured.
static uint32_t choose_player(uint32_t players, myr_id victim) {
    for (uint32_t skipped = victim % (uint32_t)__builtin_popcount(players); skipped; skipped--)
        players &= players - 1;
    return (uint32_t)__builtin_ctz(players);
}

void myr_credit_kills(myr_sim *sim, uint32_t first_killed) {
    const myr_row_list *dying = &sim->combat->dying;
    if (first_killed == dying->count) return;
    const myr_units *units = &sim->frame.units;
    myr_team_mask *strikers = sim->combat->strikers_of_row;
    bool is_duel = sim->frame.player_count <= 2;
    uint32_t firing = is_duel ? UINT32_MAX : note_strikers(sim), unstruck = 0;
    for (uint32_t i = first_killed; !is_duel && i < dying->count; i++) unstruck += !strikers[dying->rows[i]];
    bool searches = !is_duel && (uint64_t)unstruck * sim->frame.events.impact_count <= MOST_BURSTS_SEARCHED;
    for (uint32_t i = 0; i < dying->count; i++) {
        uint32_t soon = dying->rows[MYR_MIN(i + FETCH_AHEAD, dying->count - 1)];
        const void *columns[] = {units->flags, units->id, units->x, units->y};
        for (size_t column = 0; column < MYR_COUNT_OF(columns); column++) myr_prefetch(columns[column], soon);
        uint32_t row = dying->rows[i], killers = is_duel ? 0 : strikers[row];
        if (killers) strikers[row] = 0;
        if (i < first_killed) continue;
        if (!killers) killers = searches ? players_bursting_near(sim, row) : firing;
        killers &= enemies_of(sim, myr_flags_team(units->flags[row]));
        if (!killers) continue;
        myr_player *killer = &sim->frame.players[choose_player(killers, units->id[row])];
        killer->kills += myr_team_sees_point(sim, killer->team, myr_unit_at(units, row));
    }
}
