// The players of a match by team: the short list that is always in view, and the scoreboard.
#pragma once

#include "client/ui/widgets.h"
#include "shared/world/economy.h"

#define MYR_PLAYER_LIST_WIDTH 208.0F

typedef struct {
    const char *name; // NULL for a seat that takes no part
    const myr_player *figures;
    bool counted;       // its units, kills and losses are known
    bool shows_economy; // and so is that
    bool away, chosen;
    bool takes_gifts; // from the player at this window
} myr_player_list_line;

// The holder's name, or a bot's own, which no other seat has. NULL if there is neither.
const char *myr_title_in_seat(uint32_t seat, const char *holder, uint8_t bot_level);

// Fills `order` with the seats that take part, team by team, and counts them.
uint32_t myr_order_by_team(const myr_player_list_line *lines, uint32_t count, uint32_t *order);
// In the panel of MYR_DOCK_TOP_LEFT. Returns the player that was clicked, or -1.
int myr_show_player_list(myr_ui *ui, const myr_player_list_line *lines, uint32_t count, bool clickable);

typedef struct {
    bool closes;
    int recipient;      // of a gift, or -1
    uint32_t resources; // zero: the selected units
} myr_scoreboard_choice;

myr_scoreboard_choice myr_show_scoreboard(myr_ui *ui, const myr_player_list_line *lines, uint32_t count);
