#include "server/sim/bots/bots.h"

#include "server/sim/orders/orders.h"
#include "server/sim/world/visibility.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_SEATS = MYR_AI_TURN_TICKS / MYR_MAX_PLAYERS };
_Static_assert(TICKS_BETWEEN_SEATS > 0, "every seat needs a tick of its own");

myr_bots *myr_bots_create(myr_sim *sim) {
    myr_bots *bots = MYR_NEW(myr_bots);
    bots->radar = myr_radar_create(sim->frame.map->size);
    bots->graph = myr_area_graph_create(sim->frame.map);
    for (uint32_t seat = 0; seat < sim->frame.player_count; seat++)
        bots->of_seat[seat] = myr_ai_create(bots->graph, sim->frame.defs, seat, sim->match.seed);
    return bots;
}

void myr_bots_destroy(myr_bots *bots) {
    if (!bots) return;
    for (uint32_t seat = 0; seat < MYR_MAX_PLAYERS; seat++) myr_ai_destroy(bots->of_seat[seat]);
    myr_area_graph_destroy(bots->graph);
    myr_radar_destroy(bots->radar);
    free(bots);
}

// In fog, a bot looks only at the parts of the map that its team's sight may reach.
static void show_units(myr_sim *sim, myr_ai *ai, uint32_t team) {
    const myr_units *units = &sim->frame.units;
    if (!sim->frame.fog) {
        myr_ai_see_rows(ai, units, (myr_span){0, units->count});
        return;
    }
    const myr_sight *sight = myr_sim_sight(sim);
    MYR_FOR_FILLED_STRIPS(strip, &units->grid, 0, units->grid.strip_count) {
        for (myr_span blocks = {0};
             blocks = myr_sight_next_stretch(sight, team, strip, blocks.end), blocks.begin < blocks.end;) {
            myr_fixed left = (myr_fixed)(blocks.begin << MYR_BLOCK_SHIFT),
                      right = (myr_fixed)(blocks.end << MYR_BLOCK_SHIFT) - 1;
            myr_span rows = myr_grid_span(&units->grid, strip, left, right);
            for (uint32_t row = rows.begin; row < rows.end; row++)
                if (units->x[row] >= left && units->x[row] <= right &&
                    (myr_flags_team(units->flags[row]) == team ||
                     myr_team_sees_point(sim, team, myr_unit_at(units, row))))
                    myr_ai_see_rows(ai, units, (myr_span){row, row + 1});
        }
    }
}

static void show_buildings(const myr_frame *frame, myr_ai *ai, uint32_t team) {
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (it->known_to >> team & 1) myr_ai_see_building(ai, it);
}

// A sweep looks at all the team's units, so it is made only for a team that has built a radar.
static void show_radar(myr_sim *sim, myr_ai *ai, uint32_t team) {
    const myr_frame *frame = &sim->frame;
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++) {
        if (frame->defs->kinds[it->kind].radar <= 0 || frame->players[it->player].team != team) continue;
        myr_radar_contacts contacts;
        myr_radar_sweep(sim->bots->radar, frame, team, &contacts);
        myr_ai_see_radar(ai, &contacts);
        return;
    }
}

static void take_turn(myr_sim *sim, uint32_t seat) {
    const myr_frame *frame = &sim->frame;
    myr_ai *ai = sim->bots->of_seat[seat];
    myr_ai_begin_turn(ai, &(myr_ai_turn){.level = frame->players[seat].bot,
                                         .player_count = frame->player_count,
                                         .players = frame->players,
                                         .objectives = &frame->objectives});
    show_units(sim, ai, frame->players[seat].team);
    show_buildings(frame, ai, frame->players[seat].team);
    show_radar(sim, ai, frame->players[seat].team);
    const myr_order *orders = NULL;
    uint32_t count = myr_ai_decide(ai, &orders);
    for (uint32_t i = 0; i < count; i++) myr_apply_order(sim, &orders[i]);
}

void myr_run_bots(myr_sim *sim) {
    uint32_t phase = sim->frame.tick % MYR_AI_TURN_TICKS, seat = phase / TICKS_BETWEEN_SEATS;
    if (phase % TICKS_BETWEEN_SEATS || seat >= sim->frame.player_count) return;
    const myr_player *player = &sim->frame.players[seat];
    if (player->bot != MYR_NO_BOT && !player->defeated) take_turn(sim, seat);
}

void myr_bots_save(const myr_sim *sim, myr_writer *writer) {
    myr_write_u32(writer, MYR_AI_MEMORY_LAYOUT);
    for (uint32_t seat = 0; seat < sim->frame.player_count; seat++)
        myr_ai_save(sim->bots->of_seat[seat], writer);
}

bool myr_bots_load(myr_sim *sim, myr_reader *reader, myr_error *error) {
    // Bots can do without what another release remembered: they find their feet from what they see.
    if (myr_read_u32(reader) != MYR_AI_MEMORY_LAYOUT && !reader->failed) return true;
    for (uint32_t seat = 0; seat < sim->frame.player_count; seat++)
        if (!myr_ai_load(sim->bots->of_seat[seat], reader))
            return MYR_FAIL(error, "the memory of bot %u is damaged", seat);
    return true;
}
