#include "server/sim/orders/handlers.h"

#include "server/sim/bots/pings.h"
#include "server/sim/economy/economy.h"
#include "server/sim/movement/avoidance.h"
#include "server/sim/movement/group_move.h"

static const myr_verb_handler handlers[UINT8_MAX + 1] = {
    [MYR_MOVE] = {.apply = myr_move_group, .execute = myr_execute_move},
    [MYR_ATTACK_MOVE] = {.apply = myr_move_group, .execute = myr_execute_attack_move, .breaches = true},
    [MYR_PATROL] = {.apply = myr_move_group, .execute = myr_execute_attack_move, .breaches = true},
    [MYR_ATTACK] = {.apply = myr_send_to_target,
                    .execute = myr_execute_attack,
                    .breaches = true,
                    .each_target = true},
    [MYR_GUARD] = {.apply = myr_send_to_target, .execute = myr_execute_guard},
    [MYR_STOP] = {.apply = myr_give_instant_order, .execute = myr_execute_instant},
    [MYR_HOLD_FIRE] = {.apply = myr_give_instant_order, .execute = myr_execute_instant},
    [MYR_FIRE_AT_WILL] = {.apply = myr_give_instant_order, .execute = myr_execute_instant},
    [MYR_SELECT] = {.apply = myr_set_selection, .previews = true},
    [MYR_DESELECT] = {.apply = myr_remove_from_selection, .previews = true},
    [MYR_SET_GROUP] = {.apply = myr_set_control_group, .previews = true},
    [MYR_BUILD] = {.apply = myr_send_to_build, .execute = myr_execute_build},
    [MYR_PRODUCE] = {.apply = myr_produce, .previews = true},
    [MYR_CANCEL_PRODUCTION] = {.apply = myr_cancel_production, .previews = true},
    [MYR_SET_REPEAT] = {.apply = myr_set_repeat, .previews = true},
    [MYR_SET_RALLY] = {.apply = myr_set_rally, .previews = true},
    [MYR_RESIGN] = {.apply_to_player = myr_resign},
    [MYR_SET_BOT] = {.apply_to_player = myr_set_bot},
    [MYR_SET_OBJECTIVE_RALLY] = {.apply_to_player = myr_set_objective_rally, .previews = true},
    [MYR_REPAIR] = {.apply = myr_send_to_target, .execute = myr_execute_repair, .each_target = true},
    [MYR_SET_STANCE] = {.apply = myr_set_stance},
    [MYR_SET_PRIORITY] = {.apply = myr_set_priority, .previews = true},
    [MYR_DEMOLISH] = {.apply = myr_demolish},
    [MYR_SET_OUTPUT_GROUP] = {.apply = myr_set_output_group, .previews = true},
    [MYR_GIVE] = {.apply = myr_give_units},
    [MYR_GIVE_RESOURCES] = {.apply_to_player = myr_give_resources, .previews = true},
    [MYR_PING] = {.apply_to_player = myr_ping_bots},

    [MYR_RETURN] = {.execute = myr_execute_move},
    [MYR_GIVE_WAY] = {.execute = myr_give_way},
    [MYR_ROAM] = {.execute = myr_travel},
};

const myr_verb_handler *myr_handler_of(uint8_t verb) {
    return &handlers[verb];
}
