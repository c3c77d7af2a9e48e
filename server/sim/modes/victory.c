// A player is defeated on losing their vital units, or all of them. The last team with a player wins.
#include "server/sim/modes/modes.h"

#include "server/sim/combat/combat.h"
#include "server/sim/world/seen_deaths.h"

static void disband(myr_sim *sim, uint32_t player) {
    const myr_units *units = &sim->frame.units;
    for (uint32_t row = 0; row < units->count; row++) {
        if (!units->id[row] || myr_flags_player(units->flags[row]) != player) continue;
        myr_note_seen_dead(sim, units->id[row], UINT16_MAX); // a defeat is known to all
        myr_row_list_add(&sim->combat->dying, row);
    }
    myr_destroy_dying(sim);
}

static bool has_lost(const myr_sim *sim, const myr_player *player) {
    bool awaits_first_units = sim->script && !player->lost;
    return !sim->skips_usual_victory && !awaits_first_units &&
           !(player->has_vital ? player->vital_units : player->units);
}

void myr_last_team_standing(myr_sim *sim) {
    uint32_t teams_left = 0;
    for (uint32_t index = 0; index < sim->frame.player_count; index++) {
        myr_player *player = &sim->frame.players[index];
        if (player->role == MYR_NEUTRAL_SEAT) continue;
        player->defeated |= has_lost(sim, player);
        if (!player->defeated)
            teams_left |= 1U << player->team;
        else if (player->units)
            disband(sim, index);
    }
    if (sim->frame.outcome.decided || sim->frame.script_failed ||
        __builtin_popcount(teams_left) > (int)sim->match.has_rivals)
        return;
    sim->frame.outcome = (myr_outcome){.decided = true,
                                       .winning_team = (int8_t)(teams_left ? __builtin_ctz(teams_left) : -1),
                                       .tick = sim->frame.tick + 1};
}
