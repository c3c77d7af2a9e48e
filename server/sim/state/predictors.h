// What a word of a column probably is. It is saved XORed with that, which leaves zeros that pack well.
//
// Loading calls these too, on a state that is half read and not yet checked. So each reads only the columns
// before its own in the table and the rows before its own, and trusts none of them. Match files depend on
// them, so they never change.
#pragma once

#include "server/sim/world/world.h"

typedef uint32_t myr_predictor(const myr_sim *sim, uint32_t row);

// For a slot.
myr_predictor myr_predict_destination_x, myr_predict_destination_y;
// For a unit.
myr_predictor myr_predict_drive, myr_predict_x, myr_predict_y, myr_predict_waypoint_x, myr_predict_waypoint_y,
    myr_predict_step, myr_predict_gun, myr_predict_target;
// For a shell.
myr_predictor myr_predict_shell_y;
