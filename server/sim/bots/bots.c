#include "server/sim/bots/bots.h"

#include "server/sim/orders/orders.h"
#include "server/sim/world/visibility.h"
#include "shared/ai/ai.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_SEATS = MYR_AI_TURN_TICKS / MYR_MAX_PLAYERS };
_Static_assert(TICKS_BETWEEN_SEATS > 0, "every seat needs a tick of its own");

// Every seat has one, since any may be handed to a bot during a tick, which must not allocate.
struct myr_bots {
    myr_ai *of_seat[MYR_MAX_PLAYERS];
};

myr_bots *myr_bots_create(myr_sim *sim) {
    myr_bots *bots = MYR_NEW(myr_bots);
    for (uint32_t seat = 0; seat < sim->frame.player_count; seat++)
        bots->of_seat[seat] = myr_ai_create(sim->frame.map, sim->frame.defs, seat, sim->match.seed);
    return bots;
}

void myr_bots_destroy(myr_bots *bots) {
    if (!bots) return;
    for (uint32_t seat = 0; seat < MYR_MAX_PLAYERS; seat++) myr_ai_destroy(bots->of_seat[seat]);
    free(bots);
}

static void show_units(myr_sim *sim, myr_ai *ai, uint32_t team) {
    const myr_units *units = &sim->frame.units;
    const myr_sight *sight = sim->frame.fog ? myr_sim_sight(sim) : NULL;
    for (uint32_t row = 0; row < units->count; row++) {
        uint32_t flags = units->flags[row];
        myr_point at = myr_unit_at(units, row);
        if (sight && myr_flags_team(flags) != team &&
            !myr_sight_teams_at(sight, at, (myr_team_mask)(1U << team)))
            continue;
        myr_ai_see_units(ai, (myr_ai_seen_units){.id = units->id[row],
                                                 .at = at,
                                                 .count = 1,
                                                 .kind = (uint8_t)myr_flags_kind(flags),
                                                 .player = (uint8_t)myr_flags_player(flags),
                                                 .busy = flags & MYR_BUSY});
    }
}

static void show_buildings(const myr_frame *frame, myr_ai *ai, uint32_t team) {
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (it->known_to >> team & 1) myr_ai_see_building(ai, it);
}

static void take_turn(myr_sim *sim, uint32_t seat) {
    const myr_frame *frame = &sim->frame;
    myr_ai *ai = sim->bots->of_seat[seat];
    myr_ai_begin_turn(ai, &(myr_ai_turn){.level = frame->players[seat].bot,
                                         .player_count = frame->player_count,
                                         .players = frame->players});
    show_units(sim, ai, frame->players[seat].team);
    show_buildings(frame, ai, frame->players[seat].team);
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
