#include <stdio.h>
#include <string.h>

#include "client/scenes/match/player_list.h"
#include "client/scenes/online/lobby.h"
#include "shared/base/text.h"

#define SEAT_ROW 40.0F
#define BOT_CHOICES (MYR_HARD_BOT + 1)

static const myr_lobby_member *member_in_seat(const myr_lobby_state *lobby, int seat) {
    for (uint32_t i = 0; i < lobby->member_count; i++)
        if (lobby->members[i].seat == seat) return &lobby->members[i];
    return NULL;
}

static void choose_team(myr_online_game *online_game, myr_ui *ui, myr_dropdown *dropdown, myr_rect rect,
                        int index, bool before_match) {
    uint32_t team = online_game->lobby.seats[index].team;
    myr_dropdown_items teams = {0};
    while (teams.count < MYR_MAX(online_game->lobby.seat_count, team + 1))
        myr_dropdown_add(&teams, "Team %u", teams.count + 1);
    if (myr_ui_dropdown(ui, dropdown, rect, teams.texts[team], &teams,
                        before_match && (online_game->me.is_host || online_game->me.seat == index), &team))
        myr_online_game_ask(online_game, MYR_REQUEST_TEAM, index, team);
}

static bool may_kick(const myr_online_game *online_game, const myr_lobby_member *member) {
    bool is_playing = online_game->lobby.phase >= MYR_PHASE_WAITING && member->seat != MYR_SPECTATOR;
    return online_game->me.is_admin || (online_game->me.is_host && !is_playing);
}

static void show_member(myr_online_game *online_game, myr_ui *ui, myr_rect row,
                        const myr_lobby_member *member, bool before_match) {
    myr_rect action = myr_cut_right(&row, 76, MYR_GAP);
    if (member->id == online_game->me.id) {
        if (before_match && myr_ui_button(ui, action, "Watch", 0))
            myr_online_game_ask(online_game, MYR_REQUEST_SEAT, MYR_SPECTATOR, 0);
        myr_ui_tooltip(ui, action, "Watch", MYR_NO_ACTION,
                       "Leave your seat, and see the match as a spectator.");
    } else if (may_kick(online_game, member) && myr_ui_button(ui, action, "Kick", 0)) {
        myr_online_game_ask(online_game, MYR_REQUEST_KICK, 0, member->id);
    }
    const char *standing = member->is_host ? "Host"
                           : !before_match ? ""
                           : member->ready ? "Ready"
                                           : "Not ready";
    myr_colour ink = member->is_host ? MYR_ACCENT : member->ready ? MYR_GOOD : MYR_FAINT_INK;
    myr_ui_label(ui, myr_cut_right(&row, 72, MYR_GAP), MYR_FLUSH_RIGHT(MYR_BODY_TEXT, ink), "%s", standing);
    myr_ui_label(ui, row, MYR_PLAIN, "%s%s", member->name, member->id == online_game->me.id ? " (you)" : "");
}

static void show_vacancy(myr_online_game *online_game, myr_ui *ui, myr_dropdown *dropdown, myr_rect row,
                         int index) {
    const myr_lobby_seat *seat = &online_game->lobby.seats[index];
    myr_rect action = myr_cut_right(&row, 76, MYR_GAP);
    if (seat->held) {
        if (online_game->me.is_host && myr_ui_button(ui, action, "Free", 0))
            myr_online_game_ask(online_game, MYR_REQUEST_FREE_SEAT, index, 0);
        myr_ui_label(ui, myr_cut_right(&row, row.width - 168, MYR_GAP), MYR_FAINT, "%s is away", seat->name);
    } else if (!seat->bot && myr_ui_button(ui, action, "Sit here", 0)) {
        myr_online_game_ask(online_game, MYR_REQUEST_SEAT, index, 0);
    }
    myr_dropdown_items levels = {0};
    myr_dropdown_add(&levels, "%s", seat->held ? "No bot" : "Open");
    while (levels.count < BOT_CHOICES)
        myr_dropdown_add(&levels, "%s", myr_seat_title("", (uint8_t)levels.count));
    uint32_t level = seat->bot;
    if (myr_ui_dropdown(ui, dropdown, myr_cut_left(&row, 160, 0),
                        seat->bot ? myr_title_in_seat((uint32_t)index, "", seat->bot) : levels.texts[0],
                        &levels, myr_may_change_settings(online_game), &level))
        myr_online_game_ask(online_game, MYR_REQUEST_BOT, index, level);
}

static void show_seat(myr_online_game *online_game, myr_ui *ui, myr_dropdown *dropdown, myr_rect row,
                      int index) {
    bool before_match = online_game->lobby.phase < MYR_PHASE_WAITING;
    myr_ui_box(ui, row, MYR_ROW_FILL, 0);
    row = myr_inset(row, 4, 4);
    myr_rect flags = myr_cut_left(&row, row.height, MYR_GAP + 2);
    myr_colour colour = myr_player_colour((uint32_t)index);
    bool is_dark = (colour >> 16 & 0xff) < 100; // green is most of brightness
    myr_ui_box(ui, flags, colour, 0);
    myr_ui_label(ui, flags, MYR_CENTRED(MYR_BODY_TEXT, is_dark ? MYR_INK : MYR_DARK_INK), "%d", index + 1);
    uint8_t role = online_game->lobby.seats[index].role;
    if (role) {
        myr_ui_label(ui, row, MYR_FAINT, "%s",
                     role == MYR_SCRIPT_SEAT ? "Played by the script" : myr_role_title(role));
        return;
    }
    if (!before_match && online_game->lobby.seats[index].closed) {
        myr_ui_label(ui, row, MYR_FAINT, "Not in this match");
        return;
    }
    choose_team(online_game, ui, dropdown, myr_cut_right(&row, 116, MYR_GAP), index, before_match);
    const myr_lobby_member *member = member_in_seat(&online_game->lobby, index);
    if (member)
        show_member(online_game, ui, row, member, before_match);
    else
        show_vacancy(online_game, ui, dropdown, row, index);
}

static void show_spectator(myr_online_game *online_game, myr_ui *ui, myr_rect row,
                           const myr_lobby_member *member) {
    myr_ui_box(ui, row, MYR_ROW_FILL, 0);
    row = myr_inset(row, 4, 4);
    myr_cut_left(&row, row.height, MYR_GAP + 2);
    myr_ui_label(ui, myr_cut_right(&row, 116, MYR_GAP), MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK),
                 "Watching");
    show_member(online_game, ui, row, member, false);
}

void myr_show_lobby_seats(myr_app *app, myr_ui *ui, myr_rect rect, uint32_t *first_seat,
                          myr_dropdown *dropdown) {
    const myr_lobby_state *lobby = &app->online_game.lobby;
    const myr_lobby_member *spectators[MYR_MAX_MEMBERS];
    uint32_t spectator_count = 0;
    for (uint32_t i = 0; i < lobby->member_count; i++)
        if (lobby->members[i].seat == MYR_SPECTATOR) spectators[spectator_count++] = &lobby->members[i];

    myr_visible_rows rows =
        myr_ui_scroll(ui, &rect, SEAT_ROW, lobby->seat_count + spectator_count, first_seat);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        myr_rect row = myr_cut_top(&rect, SEAT_ROW - 4, 4);
        if (i < lobby->seat_count)
            show_seat(&app->online_game, ui, dropdown, row, (int)i);
        else if (i - lobby->seat_count < spectator_count)
            show_spectator(&app->online_game, ui, row, spectators[i - lobby->seat_count]);
    }
}

// The smallest with so many seats. NULL if there is none, or if the scenario fixes the seats.
static const myr_lobby_choice *map_for(const myr_lobby_choices *choices, const char *scenario_name,
                                       uint32_t seats) {
    const myr_lobby_choice *scenario =
        myr_find_choice(choices->scenarios, choices->scenario_count, scenario_name);
    const myr_lobby_choice *best = NULL;
    if (!scenario || scenario->seats) return NULL;
    for (const myr_lobby_choice *map = choices->maps; map < choices->maps + choices->map_count; map++)
        if (map->seats >= seats && (!best || map->seats < best->seats)) best = map;
    return best;
}

static void ask_for_map(myr_online_game *online_game, const myr_lobby_choice *map) {
    myr_request request = {.type = MYR_REQUEST_SETTINGS, .settings = online_game->lobby.settings};
    myr_text_copy(request.settings.map, sizeof request.settings.map, map->name);
    myr_session_request(online_game->session, &request);
}

void myr_show_presets(myr_online_game *online_game, const myr_lobby_choices *choices, myr_ui *ui,
                      myr_rect row) {
    static const struct {
        const char *label;
        uint8_t teams, team_size;
    } presets[] = {
        {"1 v 1", 2, 1}, {"2 v 2", 2, 2}, {"3 v 3", 2, 3}, {"4 v 4", 2, 4}, {"Four, each alone", 4, 1}};
    uint32_t seats = 0;
    for (uint32_t i = 0; i < online_game->lobby.seat_count; i++) seats += !online_game->lobby.seats[i].closed;
    myr_ui_label(ui, myr_cut_left(&row, 100, 0), MYR_FAINT, "Fill with bots");
    for (size_t i = 0; i < MYR_COUNT_OF(presets); i++) {
        uint32_t needed = (uint32_t)presets[i].teams * presets[i].team_size;
        const myr_lobby_choice *larger =
            needed > seats ? map_for(choices, online_game->lobby.settings.scenario, needed) : NULL;
        myr_rect button = myr_cut_left(&row, presets[i].teams > 2 ? 140 : 72, 4);
        if (needed > seats)
            myr_ui_tooltip(ui, button, presets[i].label, MYR_NO_ACTION,
                           larger ? "This also chooses a map with more seats."
                                  : "This game has too few seats.");
        if (!myr_ui_button(ui, button, presets[i].label, myr_enabled_if(needed <= seats || larger))) continue;
        if (larger) ask_for_map(online_game, larger);
        myr_online_game_ask(online_game, MYR_REQUEST_PRESET, presets[i].team_size, presets[i].teams);
    }
}

typedef struct {
    uint32_t first_seat;
    myr_dropdown dropdown;
} players_view;

static void players_interface(myr_app *app, void *state, myr_ui *ui) {
    players_view *view = state;
    myr_rect sheet = myr_ui_sheet(ui, 680, 490, "Players");
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, MYR_GAP);
    myr_dropdown_begin(&view->dropdown, ui);
    myr_show_lobby_seats(app, ui, sheet, &view->first_seat, &view->dropdown);
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    myr_dropdown_end(&view->dropdown, ui);
}

const myr_scene_kind myr_players_scene = {.state_size = sizeof(players_view), .interface = players_interface};
