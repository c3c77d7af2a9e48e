#include <stdio.h>

#include "client/scenes/match/hud.h"
#include "client/scenes/match/notifications.h"

#define SHORTCUT_HEIGHT 28.0F
#define GROUPS_IN_A_ROW 5
#define LEAST_SLOWED_PERCENT 5

static void show_resources(const myr_player *me, myr_ui *ui, myr_rect cell) {
    bool is_slowed = me->slowed_percent >= LEAST_SLOWED_PERCENT, has_pile = myr_has_unspent_pile(me);
    myr_ui_tooltip(
        ui, cell, "Resources", MYR_NO_ACTION,
        "What you have, then what you earn and what you spend each second. When you run out, all work "
        "slows down alike.");
    myr_ui_sprite(ui, "resource", myr_centred(myr_cut_left(&cell, 22, MYR_GAP), 22, 22), MYR_WHITE);
    uint64_t whole = (uint64_t)MYR_MAX(me->resources, 0) / MYR_RESOURCE;
    myr_ui_label(ui, myr_cut_left(&cell, 72, 4),
                 MYR_STYLE(MYR_LARGE_TEXT, .colour = is_slowed  ? MYR_BAD
                                                     : has_pile ? MYR_ACCENT
                                                                : MYR_INK),
                 "%s", myr_format_count(whole).text);
    myr_rect flow = myr_inset(myr_cut_left(&cell, 44, 4), 0, 5);
    myr_ui_label(ui, myr_cut_top(&flow, 15, 0), MYR_STYLE(MYR_SMALL_TEXT, .colour = MYR_GOOD), "+%.0f",
                 (double)me->income_per_second / MYR_RESOURCE);
    if (me->spending_per_second > MYR_RESOURCE / 2)
        myr_ui_label(ui, flow, MYR_CAPTION, "-%.0f", (double)me->spending_per_second / MYR_RESOURCE);
    if (is_slowed)
        myr_ui_label(ui, cell, MYR_STYLE(MYR_SMALL_TEXT, .colour = MYR_BAD), "Work at %u%%",
                     (100U - me->slowed_percent + 2) / 5 * 5);
    else if (has_pile)
        myr_ui_label(ui, cell, MYR_STYLE(MYR_SMALL_TEXT, .colour = MYR_ACCENT), "Spend more");
}

static void show_units(uint32_t count, uint32_t cap, myr_ui *ui, myr_rect cell) {
    myr_text_style style = MYR_STYLE(MYR_LARGE_TEXT, .colour = cap && count >= cap ? MYR_BAD : MYR_INK);
    myr_cut_left(&cell, myr_ui_label(ui, cell, style, "%s", myr_format_count(count).text), 6);
    myr_ui_label(ui, cell, MYR_FAINT, "%s%s%s", cap ? "of " : "", cap ? myr_format_count(cap).text : "",
                 cap ? " units" : "units");
}

void myr_show_status_bar(myr_app *app, const myr_picture *picture, myr_ui *ui) {
    const myr_player_state *player_state = &picture->player_state;
    const myr_player *me =
        player_state->player == MYR_SPECTATOR ? NULL : &player_state->players[player_state->player];
    bool earns = me && (me->earned || me->income_per_second || player_state->idle_builders.count);
    myr_rect bar = myr_dock_rect(MYR_DOCK_TOP, earns ? 560 : 290, MYR_BAR_HEIGHT);
    myr_ui_panel(ui, bar);
    bar = myr_inset(bar, 14, 0);

    uint32_t speed = app->online_game.lobby.speed_percent;
    myr_rect clock = myr_cut_right(&bar, 110, 0);
    clock.width -= 6 + myr_ui_label(ui, clock, MYR_FLUSH_RIGHT(MYR_LARGE_TEXT, MYR_INK), "%s",
                                    myr_format_clock(picture->tick).text);
    if (speed != MYR_NORMAL_SPEED)
        myr_ui_label(ui, clock, MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_ACCENT), "%gx", speed / 100.0);
    if (earns) show_resources(me, ui, myr_cut_left(&bar, 240, 0));
    uint32_t everyone = 0;
    for (uint32_t player = 0; player < player_state->player_count; player++)
        everyone += player_state->players[player].units;
    show_units(me ? me->units : everyone, earns ? me->unit_cap : 0, ui, bar);
}

static void show_group(myr_commander *commander, myr_ui *ui, myr_rect rect, uint32_t group) {
    uint32_t count = commander->battle_view->picture.player_state.groups[group].count;
    if (myr_ui_button(ui, rect, "", 0)) myr_select_group(commander, group, ui->input->event.doubled);
    myr_ui_tooltip(ui, rect, "Control group", MYR_DO_GROUP + group,
                   "Click to select it, and twice to go there.");
    myr_ui_label(ui, myr_cut_top(&rect, 18, -3), MYR_CENTRED(MYR_BODY_TEXT, MYR_ACCENT), "%u", group);
    myr_ui_label(ui, rect, MYR_CENTRED(MYR_SMALL_TEXT, MYR_INK), "%u%s", count < 10000 ? count : count / 1000,
                 count < 10000 ? "" : "k");
}

static void show_idle_factories(myr_commander *commander, myr_ui *ui, myr_rect *above) {
    uint32_t count = myr_list_idle_factories(commander, NULL);
    if (!count) return;
    char label[32];
    snprintf(label, sizeof label, "%u idle factor%s", count, count > 1 ? "ies" : "y");
    myr_rect row = myr_cut_bottom(above, SHORTCUT_HEIGHT, 4);
    if (myr_ui_button(ui, row, label, MYR_CHOSEN)) myr_select_idle_factories(commander);
    myr_ui_tooltip(ui, row, "Select idle factories", MYR_NO_ACTION,
                   "Give them something to make, and set them on repeat.");
}

static bool has_allies(const myr_player_state *player_state) {
    uint32_t in_team = 0;
    for (uint32_t i = 0; i < player_state->player_count; i++)
        in_team += player_state->players[i].team == player_state->players[player_state->player].team;
    return in_team > 1;
}

static void show_mark_button(myr_commander *commander, myr_ui *ui, myr_rect rect) {
    if (myr_ui_button(ui, rect, "Ping", myr_chosen_if(commander->aiming && commander->verb == MYR_PING)))
        myr_commander_aim(commander, MYR_PING, 0);
    myr_ui_tooltip(
        ui, rect, "Mark the map", MYR_DO_MARK,
        "Click to ping, or drag to draw. Only your team sees it, and its bots send their armies to a ping.");
}

void myr_show_shortcuts(myr_commander *commander, myr_ui *ui, float bottom) {
    const myr_player_state *player_state = &commander->battle_view->picture.player_state;
    myr_rect above = {0, bottom - 300, MYR_MINIMAP_SIDE, 300};
    myr_rect row = myr_cut_bottom(&above, SHORTCUT_HEIGHT, 4), army = myr_cut_left(&row, 66, 4);
    if (myr_ui_button(ui, army, "Army", 0)) myr_select_army(commander, ui->input->event.doubled);
    myr_ui_tooltip(ui, army, "Select the army", MYR_DO_SELECT_ARMY, "Every unit that moves and fights.");
    myr_rect idle = myr_cut_left(&row, 66, 4);
    if (myr_ui_button(ui, idle, "Idle", 0)) myr_select_idle_army(commander);
    myr_ui_tooltip(ui, idle, "Select the idle army", MYR_DO_SELECT_IDLE_ARMY,
                   "Those of the army that have no order.");
    if (has_allies(player_state)) show_mark_button(commander, ui, row);
    if (player_state->idle_builders.count) {
        row = myr_cut_bottom(&above, SHORTCUT_HEIGHT, 4);
        char label[32];
        snprintf(label, sizeof label, "%u idle builder%s", player_state->idle_builders.count,
                 player_state->idle_builders.count > 1 ? "s" : "");
        if (myr_ui_button(ui, row, label, MYR_CHOSEN)) myr_select_idle_builders(commander);
        myr_ui_tooltip(ui, row, "Select idle builders", MYR_DO_SELECT_IDLE_BUILDERS,
                       "Have them put up extractors and factories.");
    }
    show_idle_factories(commander, ui, &above);
    for (uint32_t key = 1, shown = 0; key <= MYR_CONTROL_GROUPS; key++) {
        if (!player_state->groups[key % MYR_CONTROL_GROUPS].count) continue;
        if (shown++ % GROUPS_IN_A_ROW == 0) row = myr_cut_bottom(&above, 34, 4);
        show_group(commander, ui, myr_cut_left(&row, 40, 2), key % MYR_CONTROL_GROUPS);
    }
}
