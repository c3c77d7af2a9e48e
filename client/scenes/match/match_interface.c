// Everything over the world in a live match, and the order in which it gets an event: the chat, the panels,
// the commander, then the camera.
#include <stdio.h>

#include "client/scenes/match/hud.h"
#include "client/scenes/match/match.h"
#include "client/scenes/match/objective_panel.h"

#define CHAT_SECONDS 15
#define CHAT_WIDTH 560.0F
#define SELECTION_WIDTH 400.0F

static void handle_chat(myr_app *app, myr_match_view *view, myr_ui *ui) {
    if (myr_ui_confirm(ui))
        myr_online_game_say(&app->online_game, view->team_chat ? MYR_REQUEST_TEAM_CHAT : MYR_REQUEST_CHAT,
                            view->chat);
    else if (!myr_ui_back(ui))
        return;
    view->chatting = false;
    view->chat[0] = '\0';
}

static void show_chat(myr_app *app, myr_match_view *view, myr_ui *ui) {
    myr_rect area = {MYR_MINIMAP_SIDE + 3 * MYR_GAP, ui->screen.height - 370, CHAT_WIDTH, 248};
    if (view->chatting) {
        myr_ui_panel(ui, myr_rect_grow(area, 6));
        myr_rect line = myr_cut_bottom(&area, MYR_ROW, 4);
        if (myr_ui_button(ui, myr_cut_left(&line, 80, 4), view->team_chat ? "To team" : "To all", 0) ||
            myr_input_take_key(ui->input, SDLK_TAB))
            view->team_chat = !view->team_chat;
        myr_ui_field(ui, line, view->chat, sizeof view->chat,
                     (myr_field_style){.hint = "Enter sends, Esc closes"});
        handle_chat(app, view, ui);
        if (ui->input->event.control.device == MYR_KEY) myr_input_consume(ui->input);
    }
    if (view->chatting || !view->battle_view.hud_hidden)
        myr_ui_feed(ui, area, &app->online_game.feed, view->chatting ? 0 : CHAT_SECONDS);
}

static void list_players(const myr_app *app, const myr_match_view *view, myr_player_list_line *lines) {
    const myr_player_state *player_state = &view->battle_view.picture.player_state;
    int me = player_state->player;
    for (uint32_t player = 0; player < player_state->player_count; player++) {
        const myr_lobby_seat *seat = &app->online_game.lobby.seats[player];
        const myr_player *figures = &player_state->players[player];
        bool is_friend = me == MYR_SPECTATOR || figures->team == player_state->players[me].team;
        lines[player] =
            (myr_player_list_line){.name = myr_player_title(app, player_state, player),
                                   .figures = figures,
                                   .counted = is_friend || !player_state->fog,
                                   .shows_economy = is_friend,
                                   .away = seat->held && !seat->connected && !seat->bot,
                                   .takes_gifts = is_friend && (int)player != me && !figures->defeated &&
                                                  myr_match_is_commanded(view)};
    }
}

static void show_scoreboard(myr_app *app, myr_match_view *view, myr_ui *ui,
                            const myr_player_list_line *players) {
    const myr_player_state *player_state = &view->battle_view.picture.player_state;
    myr_scoreboard_choice choice = myr_show_scoreboard(ui, players, player_state->player_count);
    view->battle_view.shows_scoreboard = !choice.closes;
    if (choice.recipient < 0) return;
    if (!choice.resources && !player_state->selection.count) {
        myr_commander_refuse(&view->commander, "First select the units to give");
        return;
    }
    myr_commander_order(&view->commander,
                        (myr_order){.verb = choice.resources ? MYR_GIVE_RESOURCES : MYR_GIVE,
                                    .recipient = (uint8_t)choice.recipient,
                                    .number = choice.resources});
    char news[MYR_MAX_CHAT_BYTES];
    snprintf(news, sizeof news, "%s for %s", choice.resources ? "Resources" : "Units",
             players[choice.recipient].name);
    myr_online_game_say(&app->online_game, MYR_REQUEST_TEAM_CHAT, news);
}

static void show_corner_buttons(myr_app *app, myr_match_view *view, myr_ui *ui) {
    myr_rect row = myr_dock_rect(MYR_DOCK_TOP_RIGHT, 240, MYR_ROW);
    if (myr_ui_button(ui, myr_cut_right(&row, 68, 4), "Menu", 0))
        myr_scenes_push(&app->scenes, &myr_match_menu_scene);
    if (myr_ui_button(ui, myr_cut_right(&row, 68, 4), "Help", 0))
        myr_scenes_push(&app->scenes, &myr_help_scene);
    myr_rect last = myr_cut_right(&row, 76, 4);
    if (view->over) {
        if (myr_ui_button(ui, last, "Result", MYR_CHOSEN)) view->result_shown = false;
    } else if (view->match->seat != MYR_SPECTATOR || app->online_game.me.is_host) {
        if (myr_ui_button(ui, last, app->online_game.lobby.paused ? "Go on" : "Pause",
                          myr_chosen_if(app->online_game.me.wants_pause)))
            myr_toggle_pause(&app->online_game);
        myr_ui_tooltip(ui, last, "Pause", MYR_DO_PAUSE,
                       "The match pauses, and goes on, when most players want it.");
    }
}

static void take_orders_on_minimap(myr_match_view *view, myr_ui *ui, myr_rect rect) {
    myr_commander *commander = &view->commander;
    if (!myr_ui_hovers(ui, rect) || !myr_ui_take(ui, commander->aiming ? MYR_DO_SELECT : MYR_DO_COMMAND))
        return;
    myr_point at = myr_minimap_to_world(view->battle_view.minimap, rect, ui->pointer);
    myr_commander_click(commander, myr_commander_intent(commander, at, MYR_NO_ROW));
}

// When the whole map is in view, the selection leaves the middle for the empty margin, above the orders.
static void show_selection_and_orders(myr_match_view *view, myr_ui *ui) {
    const myr_battle_view *battle_view = &view->battle_view;
    bool is_aside = battle_view->overview_is_beside_panels && myr_rig_shows_whole_map(&battle_view->rig);
    if (!is_aside && myr_dock_enter(&battle_view->dock, ui, MYR_DOCK_BOTTOM)) {
        myr_rect panel = myr_dock_rect(MYR_DOCK_BOTTOM, SELECTION_WIDTH, MYR_SELECTION_PANEL_HEIGHT);
        panel.x -= (MYR_ORDER_PANEL_WIDTH - MYR_MINIMAP_SIDE) / 2; // midway between its neighbours
        myr_show_selection(&view->commander, ui, panel);
    }
    if (!myr_dock_enter(&battle_view->dock, ui, MYR_DOCK_BOTTOM_RIGHT)) return;
    float top = myr_show_orders(&view->commander, ui, &view->build_page) - 4 - MYR_SELECTION_PANEL_HEIGHT;
    if (is_aside && battle_view->picture.player_state.selection.count)
        myr_show_selection(
            &view->commander, ui,
            (myr_rect){-MYR_ORDER_PANEL_WIDTH, top, MYR_ORDER_PANEL_WIDTH, MYR_SELECTION_PANEL_HEIGHT});
}

static void show_panels(myr_app *app, myr_match_view *view, myr_ui *ui, const myr_player_list_line *players) {
    myr_battle_view *battle_view = &view->battle_view;
    const myr_dock *dock = &battle_view->dock;
    bool commanded = myr_match_is_commanded(view);
    if (myr_dock_enter(dock, ui, MYR_DOCK_TOP_LEFT) &&
        myr_show_player_list(ui, players, battle_view->picture.player_state.player_count, true) >= 0)
        battle_view->shows_scoreboard = !battle_view->shows_scoreboard;
    if (myr_dock_enter(dock, ui, MYR_DOCK_TOP)) myr_show_status_bar(app, &battle_view->picture, ui);
    if (myr_dock_enter(dock, ui, MYR_DOCK_TOP_RIGHT)) {
        show_corner_buttons(app, view, ui);
        myr_show_objective_panel(ui, &battle_view->picture, players);
    }
    if (myr_dock_enter(dock, ui, MYR_DOCK_BOTTOM_LEFT)) {
        myr_rect minimap = myr_battle_view_minimap_rect(battle_view);
        if (commanded) take_orders_on_minimap(view, ui, minimap);
        if (commanded) myr_show_shortcuts(&view->commander, ui, minimap.y - 10);
        myr_battle_view_show_minimap(battle_view, app, ui);
    }
    if (commanded) show_selection_and_orders(view, ui);
    myr_ui_place_on_screen(ui);
}

static void show_standstill(myr_app *app, const myr_match_view *view, myr_ui *ui) {
    myr_online_game *online_game = &app->online_game;
    char detail[128];
    if (view->over) return;
    if (online_game->status.state == MYR_SESSION_RECONNECTING) {
        myr_show_banner(ui, "Reconnecting", "The connection was lost. Your army holds its ground meanwhile.");
    } else if (online_game->lobby.phase == MYR_PHASE_WAITING) {
        myr_show_banner(ui, "Waiting for players",
                        "The match begins when everyone has joined and loaded it.");
        myr_rect below = {floorf(ui->screen.width / 2 - 100), 122, 200, MYR_ROW};
        if (online_game->me.is_host && myr_ui_button(ui, below, "Start without them", 0))
            myr_online_game_ask(online_game, MYR_REQUEST_START, 0, 0);
    } else if (online_game->lobby.paused) {
        snprintf(detail, sizeof detail, "Look around and give orders. Press %s to go on.",
                 myr_ui_key(ui, MYR_DO_PAUSE).text);
        // It would lie on the map, and the grey and the button say as much.
        if (!myr_rig_shows_whole_map(&view->battle_view.rig)) myr_show_banner(ui, "Paused", detail);
    } else if (!view->has_picture) {
        myr_show_banner(ui, "Joining the match", "The first picture is on its way.");
    } else if (view->battle_view.view.mood == MYR_MOOD_DEFEAT) {
        myr_show_banner(ui, "Defeated", "The others fight on. Stay for the result, or leave by the menu.");
    }
}

static void go_home(myr_app *app, myr_battle_view *battle_view) {
    const myr_player_state *player_state = &battle_view->picture.player_state;
    myr_point home = player_state->army.centre;
    for (uint32_t i = 0; i < player_state->building_count; i++) {
        const myr_building *building = &player_state->buildings[i];
        if (building->player == player_state->player &&
            battle_view->picture.defs->kinds[building->kind].components & MYR_VITAL)
            home = building->at;
    }
    if (player_state->army.count) myr_rig_go_to(&battle_view->rig, home, app->now);
}

static void handle_keys(myr_app *app, myr_match_view *view, myr_ui *ui) {
    if (myr_ui_take(ui, MYR_DO_CHAT) || myr_ui_take(ui, MYR_DO_TEAM_CHAT)) {
        view->chatting = true;
        view->team_chat = ui->input->event.action == MYR_DO_TEAM_CHAT;
        myr_ui_focus(ui, view->chat);
    }
    if (myr_ui_take(ui, MYR_DO_PAUSE)) myr_toggle_pause(&app->online_game);
    if (myr_ui_take(ui, MYR_DO_FASTER)) myr_step_speed(&app->online_game, 1);
    if (myr_ui_take(ui, MYR_DO_SLOWER)) myr_step_speed(&app->online_game, -1);
    if (myr_ui_take(ui, MYR_DO_GO_HOME)) go_home(app, &view->battle_view);
    if (myr_ui_take(ui, MYR_DO_GO_TO_ALERT) && view->notifications.has_latest_place)
        myr_rig_go_to(&view->battle_view.rig, view->notifications.latest_place, app->now);
}

void myr_match_interface(myr_app *app, void *state, myr_ui *ui) {
    myr_match_view *view = state;
    show_chat(app, view, ui);
    myr_player_list_line players[MYR_MAX_PLAYERS] = {0};
    list_players(app, view, players);
    if (view->has_picture) show_panels(app, view, ui, players);
    if (view->battle_view.shows_scoreboard)
        show_scoreboard(app, view, ui, players);
    else
        show_standstill(app, view, ui);
    myr_battle_view_point(&view->battle_view, ui,
                          view->commander.aiming || view->commander.drag.kind ? NULL : players);
    if (myr_match_is_commanded(view)) {
        if (ui->canvas) myr_commander_draw(&view->commander, ui);
        myr_handle_order_keys(&view->commander, view->build_page);
        myr_commander_handle(&view->commander, ui);
    }
    handle_keys(app, view, ui);
    myr_battle_view_handle(&view->battle_view, app);
}

bool myr_match_is_commanded(const myr_match_view *view) {
    int seat = view->match->seat;
    return seat != MYR_SPECTATOR && view->has_picture && !view->over &&
           !view->battle_view.picture.player_state.players[seat].defeated;
}
