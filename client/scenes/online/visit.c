#include "client/scenes/online/visit.h"

#include <stdio.h>
#include <string.h>

#include "client/scenes/scenes.h"
#include "shared/base/text.h"

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

static void open_session(myr_app *app) {
    myr_visit *visit = &app->visit;
    const myr_ticket *ticket = &visit->ticket;
    bool own_server = visit->server.process;
    myr_session_config config = {
        .address = ticket->address,
        .name = myr_app_player_name(app),
        .password = unless_empty(ticket->password),
        .admin_password = own_server ? visit->server.admin_password : unless_empty(ticket->admin_password),
        .token = unless_empty(ticket->token),
        .spectate = ticket->spectate,
        .wants_seat = ticket->wants_seat,
        .seat = ticket->seat,
        .own_thread = true,
        .remember_seat = !own_server && !ticket->spectate,
        .reconnect = !app->options.unattended,
        .no_files = own_server,
        .trust_new_key = ticket->trust_new_key,
    };
    myr_error error;
    visit->session = myr_session_open(&config, &error);
    if (visit->session) return;
    myr_visit_fail(app, MYR_ENDED_UNREACHABLE, error.text);
    app->exit_status = MYR_EXIT_BAD_INPUT;
}

static void begin(myr_app *app, const myr_ticket *ticket) {
    myr_ticket kept = *ticket; // it may be the last visit's own
    myr_visit_end(&app->visit);
    memset(&app->visit, 0, sizeof app->visit);
    app->visit.ticket = kept;
    app->visit.active = true;
    app->exit_status = MYR_EXIT_DONE;
    myr_scenes_replace_all(&app->scenes, &myr_loading_scene);
}

void myr_visit_join(myr_app *app, const myr_ticket *ticket) {
    begin(app, ticket);
    open_session(app);
}

void myr_visit_host(myr_app *app, const myr_ticket *ticket, const myr_hosting *hosting) {
    char port[8];
    snprintf(port, sizeof port, "%u", hosting->public_port);
    const char *flags[MYR_LOCAL_SERVER_FLAGS + 1] = {"--bind", hosting->public_port ? "0.0.0.0" : "127.0.0.1",
                                                     "--port", port};
    for (size_t from = 0, to = 4; to < MYR_LOCAL_SERVER_FLAGS; from++, to++) flags[to] = hosting->flags[from];

    begin(app, ticket);
    myr_visit *visit = &app->visit;
    visit->open_to_friends = hosting->public_port;
    visit->start_at_once = hosting->start_at_once;
    if (visit->open_to_friends)
        myr_list_own_addresses(visit->own_addresses, sizeof visit->own_addresses, hosting->public_port);
    myr_error error;
    if (!myr_local_server_start(&visit->server, flags, visit->ticket.password, &error))
        myr_visit_fail(app, MYR_ENDED_BY_SERVER, error.text);
}

void myr_visit_end(myr_visit *visit) {
    if (visit->session) myr_session_close(visit->session);
    myr_local_server_stop(&visit->server);
    visit->session = NULL;
    visit->active = false;
}

static bool watch_own_server(myr_app *app) {
    myr_visit *visit = &app->visit;
    myr_error error;
    if (!myr_local_server_poll(&visit->server, &error)) {
        myr_visit_fail(app, MYR_ENDED_BY_SERVER, error.text);
        app->exit_status = visit->server.exit_status;
    } else if (visit->server.port && !visit->session) {
        snprintf(visit->ticket.address, sizeof visit->ticket.address, "127.0.0.1:%u", visit->server.port);
        open_session(app);
    }
    return visit->active;
}

static void on_joined(myr_app *app) {
    myr_visit *visit = &app->visit;
    if (visit->start_at_once) myr_visit_ask(visit, MYR_REQUEST_START, 0, 0);
    visit->start_at_once = false;
    if (visit->server.process || app->options.unattended) return;
    myr_settings_remember_server(&app->settings, visit->ticket.address);
    myr_app_save_settings(app);
}

static void on_event(myr_app *app, myr_session_event *event) {
    myr_feed *feed = &app->visit.feed;
    switch (event->kind) {
    case MYR_EVENT_JOINED: on_joined(app); break;
    case MYR_EVENT_CHAT: {
        myr_colour colour = event->seat == MYR_SPECTATOR ? MYR_INK : myr_player_colour((uint32_t)event->seat);
        myr_feed_add(feed, app->now, myr_colour_mix(colour, MYR_WHITE, 0.55F), "%s%s: %s",
                     event->team_only ? "[Team] " : "", event->from, event->text);
        myr_audio_play(app->audio, MYR_SOUND_CHAT);
        break;
    }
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
    myr_visit *visit = &app->visit;
    myr_session_state state = visit->status.state;
    bool in_match = myr_scenes_find(&app->scenes, &myr_match_scene);
    if (state == MYR_SESSION_PLAYING && visit->status.match_number != visit->shown_match) {
        visit->shown_match = visit->status.match_number;
        myr_scenes_replace_all(&app->scenes, &myr_match_scene);
    } else if (in_match) {
        return;
    } else if (state == MYR_SESSION_ENDED) {
        myr_visit_fail(app, visit->status.ending, visit->status.reason.text);
    } else {
        bool between_matches = state == MYR_SESSION_LOBBY || state == MYR_SESSION_PLAYING;
        show(app, between_matches ? &myr_lobby_scene : &myr_loading_scene);
    }
}

void myr_visit_update(myr_app *app) {
    myr_visit *visit = &app->visit;
    if (!visit->active || (visit->server.process && !watch_own_server(app)) || !visit->session) return;
    for (myr_session_event event; myr_session_next_event(visit->session, &event);) on_event(app, &event);
    visit->status = myr_session_get_status(visit->session);
    myr_session_get_lobby(visit->session, &visit->lobby);
    const myr_lobby_member *me = myr_lobby_state_find(&visit->lobby, visit->status.member_id);
    visit->me = me ? *me : (myr_lobby_member){.seat = MYR_SPECTATOR};
    choose_scene(app);
}

void myr_visit_ask(myr_visit *visit, myr_request_type ask, int seat, uint32_t number) {
    if (visit->session)
        myr_session_request(visit->session,
                            &(myr_request){.type = ask, .seat = (int8_t)seat, .number = number});
}

void myr_visit_say(myr_visit *visit, myr_request_type ask, const char *text) {
    myr_request request = {.type = ask};
    myr_text_copy(request.text, sizeof request.text, text);
    if (visit->session && *text) myr_session_request(visit->session, &request);
}

bool myr_visit_has_guests(const myr_visit *visit) {
    return visit->server.process && visit->lobby.member_count > 1;
}
