#include "client/scenes/match/player_list.h"

#include "shared/net/lobby_state.h"

#define ROW 20.0F
#define ECONOMY_ROW 14.0F
#define TEAM_ROW 16.0F
#define MOST_WITH_ECONOMY 6 // a longer list would reach the minimap, and leaves that to the scoreboard

#define AT_EACH_LEVEL(name)                                                                                  \
    { NULL, name " (easy bot)", name " (normal bot)", name " (hard bot)", name " (rush bot)" }

const char *myr_title_in_seat(uint32_t seat, const char *holder, uint8_t bot_level) {
    static const char *const bots[MYR_MAX_PLAYERS][MYR_RUSH_BOT + 1] = {
        AT_EACH_LEVEL("Anvil"),  AT_EACH_LEVEL("Bolt"),  AT_EACH_LEVEL("Cog"),  AT_EACH_LEVEL("Drill"),
        AT_EACH_LEVEL("Ember"),  AT_EACH_LEVEL("Flint"), AT_EACH_LEVEL("Gear"), AT_EACH_LEVEL("Hinge"),
        AT_EACH_LEVEL("Iron"),   AT_EACH_LEVEL("Jet"),   AT_EACH_LEVEL("Keel"), AT_EACH_LEVEL("Lathe"),
        AT_EACH_LEVEL("Mallet"), AT_EACH_LEVEL("Nail"),  AT_EACH_LEVEL("Ore"),  AT_EACH_LEVEL("Piston")};
    return *holder || bot_level > MYR_RUSH_BOT ? myr_seat_title(holder, bot_level) : bots[seat][bot_level];
}

uint32_t myr_order_by_team(const myr_player_list_line *lines, uint32_t count, uint32_t *order) {
    uint32_t listed = 0;
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++)
        for (uint32_t i = 0; i < count; i++)
            if (lines[i].name && lines[i].figures->team == team) order[listed++] = i;
    return listed;
}

static void show_line(myr_ui *ui, myr_rect row, const myr_player_list_line *line, uint32_t player) {
    const myr_player *figures = line->figures;
    bool out = figures->defeated;
    myr_rect economy = row;
    row = myr_cut_top(&economy, ROW, -3);
    myr_ui_fill(ui, myr_centred(myr_cut_left(&row, 10, MYR_GAP), 10, 10),
                myr_colour_fade(myr_player_colour(player), out ? 0.35F : 1));
    myr_figure_text units = myr_format_count(figures->units);
    const char *standing = out ? "defeated" : line->away ? "away" : line->counted ? units.text : "";
    myr_text_style style = MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, line->away && !out ? MYR_BAD : MYR_FAINT_INK);
    row.width -= myr_ui_label(ui, row, style, "%s", standing) + 4;
    myr_ui_label(ui, row, MYR_STYLE(MYR_SMALL_TEXT, .colour = out ? MYR_DISABLED_INK : MYR_INK), "%s",
                 line->name);
    if (economy.height < ECONOMY_ROW) return;
    myr_cut_left(&economy, 10, MYR_GAP);
    myr_ui_sprite(ui, "resource", myr_centred(myr_cut_left(&economy, 10, 4), 10, 10), MYR_WHITE);
    float width = myr_ui_label(ui, economy, MYR_CAPTION, "%s   +%.0f",
                               myr_format_count((uint64_t)MYR_MAX(figures->resources, 0) / MYR_RESOURCE).text,
                               (double)figures->income_per_second / MYR_RESOURCE);
    myr_cut_left(&economy, width, MYR_GAP);
    if (figures->spending_per_second > MYR_RESOURCE / 2)
        myr_ui_label(ui, economy, MYR_CAPTION, "-%.0f", (double)figures->spending_per_second / MYR_RESOURCE);
}

int myr_show_player_list(myr_ui *ui, const myr_player_list_line *lines, uint32_t count, bool clickable) {
    uint32_t order[MYR_MAX_PLAYERS], listed = myr_order_by_team(lines, count, order), teams = 0,
                                     economies = 0;
    if (!listed) return -1;
    for (uint32_t i = 0; i < listed; i++) {
        const myr_player_list_line *line = &lines[order[i]];
        teams |= 1U << line->figures->team;
        if (line->shows_economy && line->figures->earned && !line->figures->defeated) economies |= 1U << i;
    }
    if (__builtin_popcount(economies) > MOST_WITH_ECONOMY) economies = 0;
    if ((uint32_t)__builtin_popcount(teams) == listed) teams = 0;
    myr_rect panel = {0, 0, MYR_PLAYER_LIST_WIDTH,
                      ROW * (float)listed + ECONOMY_ROW * (float)__builtin_popcount(economies) +
                          TEAM_ROW * (float)__builtin_popcount(teams) + 10};
    myr_ui_panel(ui, panel);
    myr_rect rest = myr_rect_grow(panel, -5);
    int clicked = -1;
    for (uint32_t i = 0; i < listed; i++) {
        const myr_player_list_line *line = &lines[order[i]];
        if (teams >> line->figures->team & 1)
            myr_ui_label(ui, myr_inset(myr_cut_top(&rest, TEAM_ROW, 0), 5, 0), MYR_CAPTION, "Team %u",
                         line->figures->team + 1U);
        teams &= ~(1U << line->figures->team);
        myr_rect row = myr_cut_top(&rest, ROW + (economies >> i & 1 ? ECONOMY_ROW : 0), 0);
        if (line->chosen || (clickable && myr_ui_hovers(ui, row)))
            myr_ui_fill(ui, row, line->chosen ? MYR_CHOSEN_FILL : MYR_HOVER_FILL);
        if (clickable && myr_ui_click(ui, row)) clicked = (int)order[i];
        show_line(ui, myr_inset(row, 5, 0), line, order[i]);
    }
    return clicked;
}
