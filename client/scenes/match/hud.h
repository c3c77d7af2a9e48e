// The panels of a live match. Each draws from its dock's anchor, and answers its own keys.
#pragma once

#include "client/scenes/match/commander.h"

#define MYR_SELECTION_PANEL_HEIGHT 104.0F

// Resources, units and the clock.
void myr_show_status_bar(myr_app *app, const myr_picture *picture, myr_ui *ui);
// The army, the idle builders and the control groups, in a row that ends at `bottom`.
void myr_show_shortcuts(myr_commander *commander, myr_ui *ui, float bottom);
void myr_show_selection(myr_commander *commander, myr_ui *ui, myr_rect panel);

// `page` turns when a mod has more to build than the panel has slots. Returns the panel's top.
float myr_show_orders(myr_commander *commander, myr_ui *ui, uint32_t *page);
// Apart from the panel, since keys work while it is hidden.
void myr_handle_order_keys(myr_commander *commander, uint32_t page);

// The selected buildings that the server lists, one after another; NULL after the last.
const myr_building *myr_selected_building(const myr_picture *picture, uint32_t index);
void myr_show_portrait(myr_ui *ui, const myr_kind *kind, uint32_t player, myr_rect rect);
