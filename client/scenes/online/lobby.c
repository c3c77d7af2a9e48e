#include "client/scenes/online/lobby.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

static void lobby_enter(myr_app *app, void *state) {
    myr_lobby_view *view = state;
    myr_ui_focus(&app->ui, view->chat);
}

static void drop_preview(myr_app *app, void *state) {
    (void)app;
    myr_lobby_view *view = state;
    if (view->preview) myr_minimap_destroy(view->preview);
    view->preview = NULL;
}

// The name comes from the server, so it may choose among our shipped maps but never name a file.
static myr_minimap *preview_shipped_map(const char *name) {
    if (!*name || strpbrk(name, "/.")) return NULL;
    myr_error unheard;
    myr_map *map = myr_map_load(myr_data_path(myr_path_format("maps/%s.tmx", name).text).text, &unheard);
    if (!map) return NULL;
    myr_minimap *preview = myr_minimap_create(map);
    myr_map_destroy(map);
    return preview;
}

static void lobby_update(myr_app *app, void *state, float seconds) {
    (void)seconds;
    myr_lobby_view *view = state;
    myr_session_get_choices(app->online_game.session, &view->choices);
    const char *map = app->online_game.lobby.settings.map;
    if (strcmp(map, view->previewed_map) == 0) return;
    myr_text_copy(view->previewed_map, sizeof view->previewed_map, map);
    drop_preview(app, view);
    view->preview = preview_shipped_map(map);
}

// A machine on several networks has a link for each, and only its host knows which one the friends are on.
static void show_link(myr_app *app, myr_lobby_view *view, myr_ui *ui, myr_rect row) {
    const myr_own_addresses *own = &app->online_game.own_addresses;
    char link[80];
    snprintf(link, sizeof link, "http://%s:%u/", own->list[view->shown_link].text,
             app->online_game.server.port);
    if (myr_ui_button(ui, myr_cut_right(&row, 100, MYR_GAP), "Copy link", 0)) {
        bool is_copied = SDL_SetClipboardText(link) == 0;
        myr_app_toast(app, is_copied ? MYR_GOOD : MYR_BAD,
                      is_copied ? "The link is copied. Send it to your friends." : SDL_GetError());
    }
    if (own->count > 1 && myr_ui_button(ui, myr_cut_right(&row, 130, MYR_GAP), "Other network", 0))
        view->shown_link = (view->shown_link + 1) % own->count;
    myr_ui_label(ui, row, MYR_FLUSH_RIGHT(MYR_LARGE_TEXT, MYR_ACCENT), "Friends join at  %s", link);
}

static void show_address(myr_app *app, myr_lobby_view *view, myr_ui *ui, myr_rect sheet) {
    const myr_online_game *online_game = &app->online_game;
    myr_rect first = {sheet.x + 200, sheet.y - 64, sheet.width - 200, 28}, second = first;
    second.y += 28;
    myr_text_style small = MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK);
    if (online_game->open_to_friends) {
        show_link(app, view, ui, first);
        myr_ui_label(
            ui, second, small,
            "Over the internet, put your public address in the link, and forward port %u (TCP and UDP) "
            "to this computer.",
            online_game->server.port);
    } else if (!online_game->server.process) {
        myr_ui_label(ui, second, small, "%s    ping %u ms", online_game->join_options.address,
                     online_game->status.ping_ms);
    }
}

static void show_chat(myr_online_game *online_game, myr_lobby_view *view, myr_ui *ui, myr_rect rect) {
    myr_rect line = myr_cut_bottom(&rect, MYR_ROW, 4);
    myr_ui_box(ui, rect, MYR_WELL_FILL, MYR_BORDER);
    myr_ui_feed(ui, myr_inset(rect, 10, 6), &online_game->feed, 0);
    if (myr_ui_button(ui, myr_cut_left(&line, 80, 4), view->team_chat ? "To team" : "To all", 0))
        view->team_chat = !view->team_chat;
    myr_ui_field(ui, line, view->chat, sizeof view->chat, (myr_field_style){.hint = "Say something"});
    if (!*view->chat || !myr_ui_confirm(ui)) return;
    myr_online_game_say(online_game, view->team_chat ? MYR_REQUEST_TEAM_CHAT : MYR_REQUEST_CHAT, view->chat);
    view->chat[0] = '\0';
}

// The first seat whose army nobody would command, or -1.
static int find_unmanned_army(const myr_lobby_state *lobby) {
    for (uint32_t i = 0; i < lobby->seat_count; i++)
        if (lobby->seats[i].has_army && !lobby->seats[i].held && !lobby->seats[i].bot) return (int)i;
    return -1;
}

static void show_buttons(myr_app *app, myr_ui *ui, myr_rect row) {
    myr_online_game *online_game = &app->online_game;
    const myr_lobby_member *me = &online_game->me;
    bool counting = online_game->lobby.phase == MYR_PHASE_COUNTDOWN;
    if (myr_ui_back_button(ui, &row, "Leave")) myr_app_leave(app);
    if (me->is_host && myr_ui_row_button(ui, &row, "Start", MYR_PRIMARY | myr_enabled_if(!counting)))
        myr_online_game_ask(online_game, MYR_REQUEST_START, 0, 0);
    bool has_company = !me->is_host || online_game->lobby.member_count > 1;
    uint32_t look = me->ready ? MYR_CHOSEN : me->is_host ? 0 : MYR_PRIMARY;
    if (me->seat != MYR_SPECTATOR && has_company &&
        myr_ui_row_button(ui, &row, me->ready ? "Not ready" : "Ready", look))
        myr_online_game_ask(online_game, MYR_REQUEST_READY, 0, !me->ready);

    if (counting)
        myr_ui_label(ui, row, MYR_CENTRED(MYR_TITLE_TEXT, MYR_ACCENT), "Starting in %u",
                     online_game->lobby.countdown_seconds);
    else if (find_unmanned_army(&online_game->lobby) >= 0)
        myr_ui_label(ui, row, MYR_CENTRED(MYR_BODY_TEXT, MYR_ACCENT),
                     "Nobody commands the army of seat %d. Give it to a bot for a real fight.",
                     find_unmanned_army(&online_game->lobby) + 1);
    else if (has_company)
        myr_ui_label(ui, row, MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK),
                     "The match begins when every player is ready, or when the host starts it.");
}

static void lobby_interface(myr_app *app, void *state, myr_ui *ui) {
    myr_lobby_view *view = state;
    const char *name = app->online_game.lobby.server_name;
    if (view->lists_games) {
        myr_show_games(app, view, ui);
        return;
    }
    myr_rect sheet = myr_ui_sheet(ui, 1060, 640, *name ? name : "Lobby");
    myr_dropdown_begin(&view->dropdown, ui);
    show_address(app, view, ui, sheet);
    myr_rect buttons = myr_cut_bottom(&sheet, 40, 16);
    myr_show_lobby_options(app, view, ui, myr_cut_right(&sheet, 380, MYR_PADDING));
    show_chat(&app->online_game, view, ui, myr_cut_bottom(&sheet, 160, 4));
    if (myr_may_change_settings(&app->online_game))
        myr_show_presets(&app->online_game, &view->choices, ui, myr_cut_top(&sheet, 28, MYR_GAP));
    myr_show_lobby_seats(app, ui, sheet, &view->first_seat, &view->dropdown);
    show_buttons(app, ui, buttons);
    myr_dropdown_end(&view->dropdown, ui);
}

const myr_scene_kind myr_lobby_scene = {.state_size = sizeof(myr_lobby_view),
                                        .enter = lobby_enter,
                                        .exit = drop_preview,
                                        .update = lobby_update,
                                        .render = myr_menu_background_render,
                                        .interface = lobby_interface};
