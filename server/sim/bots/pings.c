#include "server/sim/bots/pings.h"

#include "server/sim/bots/bots.h"

void myr_ping_bots(myr_sim *sim, const myr_order *order) {
    const myr_player *players = sim->frame.players;
    for (uint32_t seat = 0; seat < sim->frame.player_count; seat++)
        if (players[seat].bot && players[seat].team == players[order->player].team)
            myr_ai_hear_ping(sim->bots->of_seat[seat], order->point);
}
