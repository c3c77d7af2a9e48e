// A mode's timers, scores and tasks, under the buttons of MYR_DOCK_TOP_RIGHT.
#pragma once

#include "client/scenes/match/battle_view.h"

// `players` has a line for each of the picture's.
void myr_show_objective_panel(myr_ui *ui, const myr_picture *picture, const myr_player_list_line *players);
