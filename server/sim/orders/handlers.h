// What the simulation does for each verb.
#pragma once

#include "server/sim/movement/agent.h"

// Gets those of the selected rows that can obey, and may reorder them.
typedef void myr_command(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
// For a verb that takes no units.
typedef void myr_player_command(myr_sim *sim, const myr_order *order);
// Carries out one unit's present order for a while. True when that is done. Runs on workers.
typedef bool myr_behaviour(myr_agent *unit);

typedef struct {
    myr_command *apply;
    myr_behaviour *execute;              // for a verb that queues
    myr_player_command *apply_to_player; // in place of `apply`
    bool breaches;                       // its routes may lead through the enemy's buildings
    bool previews; // it changes only the units' flags, the buildings and the players, so a pause can show it
    bool each_target; // aimed at a scenario's tag, it takes all its units in turn, not only the first
} myr_verb_handler;

// For any myr_verb, and for the verbs that no player gives.
const myr_verb_handler *myr_handler_of(uint8_t verb);

// commands.c
myr_command myr_send_to_target, myr_send_to_build, myr_give_instant_order;
myr_command myr_set_selection, myr_remove_from_selection, myr_set_control_group, myr_set_stance;
myr_player_command myr_resign, myr_set_bot, myr_set_objective_rally;
// After navigation: carries out the orders that take no time, as many as come next in the unit's queue.
void myr_finish_instant_orders(myr_sim *sim, uint32_t row);

// behaviours.c and fighting.c
myr_behaviour myr_execute_move, myr_execute_attack_move, myr_execute_attack, myr_execute_guard,
    myr_execute_build, myr_execute_repair, myr_execute_instant;
