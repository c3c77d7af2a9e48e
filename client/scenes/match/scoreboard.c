// Every player's figures, as far as the fog allows, and gifts to allies.
#include <stdio.h>

#include "client/scenes/match/player_list.h"

#define ROW 28.0F
#define COLUMN 72.0F
#define NAME_WIDTH 230.0F
#define GIFTS_WIDTH 210.0F
#define GIFT_SECONDS 20 // of the recipient's income
#define GIFT_STEP 100

enum { UNITS, KILLS, LOST, RESOURCES, INCOME, SPENDING, COLUMNS };
static const char *const headings[COLUMNS] = {"Units", "Kills", "Lost", "Resources", "Income", "Spending"};

static uint64_t whole(int64_t resources) {
    return (uint64_t)MYR_MAX(resources + MYR_RESOURCE / 2, 0) / MYR_RESOURCE;
}

static void offer_gifts(myr_ui *ui, myr_rect row, const myr_player *ally, uint32_t seat,
                        myr_scoreboard_choice *choice) {
    uint32_t amount =
        (uint32_t)MYR_MIN(whole(ally->income_per_second) * GIFT_SECONDS / GIFT_STEP + 1, 1000000U) *
        GIFT_STEP;
    char label[48];
    snprintf(label, sizeof label, "Give %s", myr_format_count(amount).text);
    myr_rect units = myr_cut_right(&row, 90, 4), resources = myr_cut_right(&row, 100, 0);
    myr_ui_tooltip(ui, units, "Give units", MYR_NO_ACTION,
                   "Hands over what you have selected, buildings too.");
    if (myr_ui_button(ui, units, "Give units", 0)) *choice = (myr_scoreboard_choice){.recipient = (int)seat};
    myr_ui_tooltip(ui, resources, "Give resources", MYR_NO_ACTION, "Or all that you have, if that is less.");
    if (myr_ui_button(ui, resources, label, 0))
        *choice = (myr_scoreboard_choice){.recipient = (int)seat, .resources = amount};
}

static void show_figures(myr_ui *ui, myr_rect *row, const myr_player_list_line *line, uint32_t seat) {
    const myr_player *it = line->figures;
    myr_rect name = myr_inset(myr_cut_left(row, NAME_WIDTH, 0), MYR_GAP, 0);
    myr_ui_label(ui, myr_cut_left(&name, 24, 0), MYR_CAPTION, "T%u", it->team + 1U);
    myr_ui_fill(ui, myr_centred(myr_cut_left(&name, 12, MYR_GAP), 12, 12), myr_player_colour(seat));
    myr_colour ink = it->defeated ? MYR_DISABLED_INK : MYR_INK;
    myr_ui_label(ui, name, MYR_STYLE(MYR_BODY_TEXT, .colour = ink), "%s", line->name);
    const uint64_t figures[COLUMNS] = {it->units,
                                       it->kills,
                                       it->lost,
                                       whole(it->resources),
                                       whole(it->income_per_second),
                                       whole(it->spending_per_second)};
    for (int column = 0; column < COLUMNS; column++) {
        bool is_known = column < RESOURCES ? line->counted : line->shows_economy;
        myr_figure_text text = myr_format_count(figures[column]);
        myr_ui_label(ui, myr_cut_left(row, COLUMN, 0),
                     MYR_FLUSH_RIGHT(MYR_BODY_TEXT, is_known ? ink : MYR_DISABLED_INK), "%s",
                     is_known ? text.text : "?");
    }
}

myr_scoreboard_choice myr_show_scoreboard(myr_ui *ui, const myr_player_list_line *lines, uint32_t count) {
    uint32_t order[MYR_MAX_PLAYERS], listed = myr_order_by_team(lines, count, order);
    bool has_gifts = false;
    for (uint32_t i = 0; i < listed; i++) has_gifts |= lines[order[i]].takes_gifts;
    float width = NAME_WIDTH + COLUMNS * COLUMN + (has_gifts ? GIFTS_WIDTH : MYR_GAP) + 24;
    myr_rect panel = {floorf((ui->screen.width - width) / 2), 60, width, (float)listed * (ROW + 2) + 80};
    myr_ui_panel(ui, panel);
    myr_ui_box(ui, panel, MYR_PANEL_FILL | 0xff, MYR_BORDER);
    myr_rect rest = myr_inset(panel, 12, 10), title = myr_cut_top(&rest, ROW, 6),
             head = myr_cut_top(&rest, 22, 2);
    myr_scoreboard_choice choice = {.recipient = -1};
    bool closes = myr_ui_button(ui, myr_cut_right(&title, 70, 0), "Close", 0) || myr_ui_back(ui);
    myr_ui_label(ui, title, MYR_HEADING, "Scoreboard");
    myr_cut_left(&head, NAME_WIDTH, 0);
    for (int column = 0; column < COLUMNS; column++)
        myr_ui_label(ui, myr_cut_left(&head, COLUMN, 0), MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK), "%s",
                     headings[column]);
    for (const uint32_t *seat = order; seat < order + listed; seat++) {
        myr_rect row = myr_cut_top(&rest, ROW, 2);
        myr_ui_box(ui, row, MYR_ROW_FILL, 0);
        show_figures(ui, &row, &lines[*seat], *seat);
        if (lines[*seat].takes_gifts)
            offer_gifts(ui, myr_inset(row, 2, 2), lines[*seat].figures, *seat, &choice);
    }
    myr_ui_click(ui, panel); // so that no panel beneath gets it
    choice.closes = closes;
    return choice;
}
