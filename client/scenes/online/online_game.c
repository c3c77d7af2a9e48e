#include "client/scenes/online/online_game.h"

#include <stdio.h>
#include <string.h>

#include "client/scenes/scenes.h"
#include "shared/base/file.h"
#include "shared/base/text.h"

// Long enough for a host to restart their machine. The player can leave at any time.
enum { ATTENDED_RECONNECT_SECONDS = 600 };

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

static void note_failure(myr_online_game *online_game, myr_end_reason ending, const char *reason,
                         int exit_status) {
    online_game->failure.pending = true;
    online_game->failure.ending = ending;
    online_game->failure.exit_status = exit_status;
    myr_error_set(&online_game->failure.reason, "%s", reason);
    myr_online_game_end(online_game);
}

static void open_session(myr_app *app) {
    myr_online_game *online_game = &app->online_game;
    const myr_join_options *join_options = &online_game->join_options;
    bool own_server = online_game->server.process;
    myr_session_config config = {
        .address = join_options->address,
        .name = myr_app_player_name(app),
        .password = unless_empty(join_options->password),
        .admin_password =
            own_server ? online_game->server.admin_password : unless_empty(join_options->admin_password),
        .token = unless_empty(join_options->token),
        .spectate = join_options->spectate,
        .wants_seat = join_options->wants_seat,
        .seat = join_options->seat,
        .own_thread = true,
        .remember_seat = !own_server && !join_options->spectate,
        .reconnect_seconds =
            app->options.unattended ? MYR_DEFAULT_RECONNECT_SECONDS : ATTENDED_RECONNECT_SECONDS,
        .no_files = own_server,
        .trust_new_key = join_options->trust_new_key,
    };
    myr_error error;
    online_game->session = myr_session_open(&config, &error);
    if (online_game->session) return;
    note_failure(online_game, MYR_ENDED_UNREACHABLE, error.text, MYR_EXIT_BAD_INPUT);
}

static void begin(myr_app *app, const myr_join_options *join_options) {
    myr_join_options kept = *join_options; // it may be the last online game's own
    myr_online_game_end(&app->online_game);
    memset(&app->online_game, 0, sizeof app->online_game);
    app->online_game.join_options = kept;
    app->online_game.active = true;
    app->exit_status = MYR_EXIT_DONE;
    myr_scenes_replace_all(&app->scenes, &myr_loading_scene);
}

void myr_online_game_join(myr_app *app, const myr_join_options *join_options) {
    begin(app, join_options);
    open_session(app);
}

// The folders are made, so that a player finds where their own maps go. Empty if that fails.
static myr_path prepare_library(void) {
    myr_path maps = myr_user_path(MYR_USER_DATA, "maps"),
             scenarios = myr_user_path(MYR_USER_DATA, "scenarios");
    myr_error unheard;
    bool is_made =
        myr_make_private_folders(maps.text, &unheard) && myr_make_private_folders(scenarios.text, &unheard);
    return is_made ? myr_path_folder(maps.text) : (myr_path){""};
}

void myr_online_game_host(myr_app *app, const myr_join_options *join_options, const myr_hosting *hosting) {
    char port[8];
    snprintf(port, sizeof port, "%u", hosting->public_port);
    myr_path library = prepare_library();
    // Whoever hosts from the window starts the match by hand, and must not lose the seat while waiting for
    // friends.
    const char *const pairs[][2] = {{"--bind", hosting->public_port ? "0.0.0.0" : "127.0.0.1"},
                                    {"--port", port},
                                    {"--web-port", hosting->public_port ? port : NULL},
                                    {"--idle-after", "0"},
                                    {"--library", unless_empty(library.text)}};
    const char *flags[MYR_LOCAL_SERVER_FLAGS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(pairs); i++) {
        if (!pairs[i][1]) continue;
        flags[count++] = pairs[i][0];
        flags[count++] = pairs[i][1];
    }
    for (size_t from = 0; count < MYR_LOCAL_SERVER_FLAGS; from++) flags[count++] = hosting->flags[from];

    begin(app, join_options);
    myr_online_game *online_game = &app->online_game;
    online_game->open_to_friends = hosting->public_port;
    online_game->start_at_once = hosting->start_at_once;
    online_game->starts_paused = hosting->starts_paused;
    if (online_game->open_to_friends) online_game->own_addresses = myr_list_own_addresses();
    myr_error error;
    if (!myr_local_server_start(&online_game->server, flags, online_game->join_options.password, &error))
        note_failure(online_game, MYR_ENDED_BY_SERVER, error.text, 0);
}

void myr_online_game_end(myr_online_game *online_game) {
    if (online_game->session) myr_session_close(online_game->session);
    myr_local_server_stop(&online_game->server);
    online_game->session = NULL;
    online_game->active = false;
}

static bool watch_own_server(myr_app *app) {
    myr_online_game *online_game = &app->online_game;
    myr_error error;
    if (!myr_local_server_poll(&online_game->server, &error)) {
        note_failure(online_game, MYR_ENDED_BY_SERVER, error.text, online_game->server.exit_status);
    } else if (online_game->server.port && !online_game->session) {
        snprintf(online_game->join_options.address, sizeof online_game->join_options.address, "127.0.0.1:%u",
                 online_game->server.port);
        open_session(app);
    }
    return online_game->active;
}

static void on_joined(myr_app *app) {
    myr_online_game *online_game = &app->online_game;
    if (online_game->start_at_once) myr_online_game_ask(online_game, MYR_REQUEST_START, 0, 0);
    if (online_game->starts_paused) myr_online_game_ask(online_game, MYR_REQUEST_PAUSE, 0, true);
    online_game->start_at_once = online_game->starts_paused = false;
    if (online_game->server.process || app->options.unattended) return;
    myr_settings_remember_server(&app->settings, online_game->join_options.address);
    myr_app_save_settings(app);
}

// Every line begins with a tag that its sender cannot choose, so no name passes for the server.
static void show_chat(myr_app *app, const myr_session_event *chat) {
    myr_feed *feed = &app->online_game.feed;
    myr_colour colour = chat->seat == MYR_SPECTATOR ? MYR_INK : myr_player_colour((uint32_t)chat->seat);
    if (chat->from_server)
        myr_feed_add(feed, app->now, MYR_ACCENT, "[Server] %s", chat->text);
    else
        myr_feed_add(feed, app->now, myr_colour_mix(colour, MYR_WHITE, 0.55F), "[%s] %s: %s",
                     chat->team_only ? "Team" : "All", chat->from, chat->text);
    myr_audio_play(app->audio, MYR_SOUND_CHAT);
}

static void show_mark(myr_app *app, const myr_mark *mark) {
    myr_online_game *online_game = &app->online_game;
    uint32_t place = online_game->mark_count++ % MYR_KEPT_MARKS;
    online_game->marks[place].mark = *mark;
    online_game->marks[place].came_at = app->now;
    myr_audio_play(app->audio, MYR_SOUND_CHAT);
    if (mark->seat == online_game->me.seat || mark->seat == MYR_SPECTATOR) return;
    myr_feed_add(&online_game->feed, app->now,
                 myr_colour_mix(myr_player_colour((uint32_t)mark->seat), MYR_WHITE, 0.55F),
                 "[Team] %s has marked the map (%s goes there)", online_game->lobby.seats[mark->seat].name,
                 myr_ui_key(&app->ui, MYR_DO_GO_TO_ALERT).text);
}

static void on_event(myr_app *app, myr_session_event *event) {
    myr_feed *feed = &app->online_game.feed;
    switch (event->kind) {
    case MYR_EVENT_JOINED: on_joined(app); break;
    case MYR_EVENT_CHAT: show_chat(app, event); break;
    case MYR_EVENT_MARK: show_mark(app, &event->mark); break;
    case MYR_EVENT_NOTICE:
    case MYR_EVENT_DENIED: {
        myr_colour colour = event->kind == MYR_EVENT_DENIED ? MYR_BAD : MYR_FAINT_INK;
        myr_feed_add(&app->console, app->now, colour, "%s", event->text);
        myr_feed_add(feed, app->now, colour, "%s", myr_capitalise(event->text));
        if (event->kind == MYR_EVENT_DENIED) myr_audio_play(app->audio, MYR_SOUND_REFUSED);
        break;
    }
    default: break;
    }
    app->needs_redraw = true;
}

static void show(myr_app *app, const myr_scene_kind *kind) {
    if (!myr_scenes_find(&app->scenes, kind)) myr_scenes_replace_all(&app->scenes, kind);
}

// A match's scene stays through reconnections and beyond the match's end: it leaves when the player has read
// the result, or when the next match begins.
static void choose_scene(myr_app *app) {
    myr_online_game *online_game = &app->online_game;
    myr_session_state state = online_game->status.state;
    bool in_match = myr_scenes_find(&app->scenes, &myr_match_scene);
    if (state == MYR_SESSION_PLAYING && online_game->status.match_number != online_game->shown_match) {
        online_game->mark_count = 0;
        online_game->shown_match = online_game->status.match_number;
        myr_scenes_replace_all(&app->scenes, &myr_match_scene);
    } else if (in_match) {
        return;
    } else if (state == MYR_SESSION_ENDED) {
        note_failure(online_game, online_game->status.ending, online_game->status.reason.text, 0);
    } else {
        bool between_matches = state == MYR_SESSION_LOBBY || state == MYR_SESSION_PLAYING;
        show(app, between_matches ? &myr_lobby_scene : &myr_loading_scene);
    }
}

void myr_online_game_update(myr_app *app) {
    myr_online_game *online_game = &app->online_game;
    if (!online_game->active || (online_game->server.process && !watch_own_server(app)) ||
        !online_game->session)
        return;
    for (myr_session_event event; myr_session_next_event(online_game->session, &event);)
        on_event(app, &event);
    online_game->status = myr_session_get_status(online_game->session);
    myr_session_get_lobby(online_game->session, &online_game->lobby);
    const myr_lobby_member *me = myr_lobby_state_find(&online_game->lobby, online_game->status.member_id);
    online_game->me = me ? *me : (myr_lobby_member){.seat = MYR_SPECTATOR};
    choose_scene(app);
}

void myr_online_game_ask(myr_online_game *online_game, myr_request_type ask, int seat, uint32_t number) {
    if (online_game->session)
        myr_session_request(online_game->session,
                            &(myr_request){.type = ask, .seat = (int8_t)seat, .number = number});
}

void myr_online_game_say(myr_online_game *online_game, myr_request_type ask, const char *text) {
    myr_request request = {.type = ask};
    myr_text_copy(request.text, sizeof request.text, text);
    if (online_game->session && *text) myr_session_request(online_game->session, &request);
}

bool myr_online_game_has_guests(const myr_online_game *online_game) {
    return online_game->server.process && online_game->lobby.member_count > 1;
}

// A second press takes back a vote that has not carried.
void myr_toggle_pause(myr_online_game *online_game) {
    myr_online_game_ask(online_game, MYR_REQUEST_PAUSE, 0,
                        !online_game->lobby.paused && !online_game->me.wants_pause);
}

void myr_step_speed(myr_online_game *online_game, int step) {
    static const uint32_t speeds[] = {MYR_SLOWEST_SPEED, 75, MYR_NORMAL_SPEED, 150, 200, 300,
                                      MYR_FASTEST_SPEED};
    int at = 0, last = MYR_COUNT_OF(speeds) - 1;
    while (at < last && speeds[at] < online_game->lobby.speed_percent) at++;
    myr_online_game_ask(online_game, MYR_REQUEST_SPEED, 0, speeds[MYR_CLAMP(at + step, 0, last)]);
}
