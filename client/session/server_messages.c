#include "client/session/server_messages.h"

#include "client/session/connection.h"
#include "client/session/joining.h"
#include "client/session/loading.h"

#include <string.h>

static void leave_match(myr_session *session) {
    if (session->match_is_over) return;
    session->match_is_over = true;
    myr_session_stop_streaming(session);
    myr_session_remember_seat(session, false);
}

static void take_lobby(myr_session *session, const myr_lobby_state *lobby) {
    session->lobby = *lobby;
    if (lobby->phase < MYR_PHASE_WAITING) leave_match(session);
    myr_session_update_speed(session);
    if (session->stage != MYR_STAGE_JOINED) return;
    myr_session_remember_role(session);
    myr_session_add_event(session, MYR_EVENT_LOBBY, "");
}

static void take_seat(myr_session *session, const myr_seat_grant *grant) {
    myr_session_take_seat(session, grant);
    myr_session_add_event(session, MYR_EVENT_LOBBY, "");
}

static void take_chat(myr_session *session, const myr_chat *chat) {
    myr_session_event *event = myr_session_add_event(session, MYR_EVENT_CHAT, chat->text);
    memcpy(event->from, chat->from, sizeof event->from);
    event->seat = chat->seat;
    event->team_only = chat->team_only;
    event->from_server = chat->from_server;
}

static void take_result(myr_session *session, const myr_result *result) {
    session->result = *result;
    session->has_result = true;
    leave_match(session);
    myr_session_add_event(session, MYR_EVENT_RESULT, "");
}

static void take_message(myr_session *session, const myr_server_message *message) {
    switch (message->kind) {
    case MYR_SERVER_SEAT: take_seat(session, &message->grant); break;
    case MYR_SERVER_LOBBY: take_lobby(session, &message->lobby); break;
    case MYR_SERVER_CHOICES:
        myr_lobby_choices_add_page(&session->choices, &message->choices);
        myr_session_add_event(session, MYR_EVENT_LOBBY, "");
        break;
    case MYR_SERVER_PICTURE:
        session->choices.pictures[message->picture.scenario] = message->picture.thumbnail;
        break;
    case MYR_SERVER_CHAT: take_chat(session, &message->chat); break;
    case MYR_SERVER_MARK: myr_session_add_event(session, MYR_EVENT_MARK, "")->mark = message->mark; break;
    case MYR_SERVER_FAREWELL:
        memcpy(session->farewell, message->text, sizeof session->farewell);
        myr_session_add_event(session, MYR_EVENT_NOTICE, message->text);
        break;
    case MYR_SERVER_NOTICE: myr_session_add_event(session, MYR_EVENT_NOTICE, message->text); break;
    case MYR_SERVER_DENIED: myr_session_add_event(session, MYR_EVENT_DENIED, message->text); break;
    case MYR_SERVER_OFFER: myr_session_take_offer(session, &message->offer); break;
    case MYR_SERVER_CONTENT: myr_session_take_content(session, message->content); break;
    case MYR_SERVER_TICK_TIME:
        session->status.server_tick_ms = (float)message->tick_microseconds / 1000;
        break;
    case MYR_SERVER_RESULT: take_result(session, &message->result); break;
    case MYR_SERVER_MESSAGE_TYPES: break;
    }
}

// The lobby comes before the seat, so that it is known from the moment of joining.
static bool is_expected(const myr_session *session, myr_server_message_type kind) {
    return session->stage == MYR_STAGE_JOINED || kind == MYR_SERVER_LOBBY || kind == MYR_SERVER_SEAT;
}

void myr_session_read_inbox(myr_session *session) {
    myr_message_buffer *inbox = &session->link.inbox;
    myr_server_message message;
    bool valid = true;
    for (myr_reader reader; valid && myr_message_buffer_take(inbox, &reader);) {
        valid = myr_server_message_read(&message, &reader) && is_expected(session, message.kind);
        if (valid) take_message(session, &message);
    }
    if (!valid || inbox->failed)
        myr_session_end(session, MYR_ENDED_LOST, "%s sent a malformed message", session->server.text);
}
