#include "tools/bot/stdio_session.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "tools/lines/describe.h"
#include "tools/lines/line.h"
#include "tools/lines/line_reader.h"
#include "tools/lines/replies.h"

// How long lines are held back for a new match's first full picture.
#define FIRST_PICTURE_SECONDS 2.0

struct myr_stdio_session {
    myr_observer *observer;
    myr_line_reader input;
    myr_bot_line line;
    bool joined, waiting;
    uint32_t awaited_tick;
    double hold_lines_until;
};

myr_stdio_session *myr_stdio_session_create(myr_observer *observer) {
    myr_stdio_session *stdio_session = MYR_NEW(myr_stdio_session);
    stdio_session->observer = observer;
    stdio_session->input.descriptor = STDIN_FILENO;
    return stdio_session;
}

void myr_stdio_session_destroy(myr_stdio_session *stdio_session) {
    if (!stdio_session) return;
    myr_line_reader_free(&stdio_session->input);
    free(stdio_session);
}

static json_t *acknowledgement(bool sent) {
    return sent ? myr_reply_ok() : myr_reply_error("not sent: the connection is lost, or too much is queued");
}

static json_t *describe_mark(const myr_mark *mark) {
    json_t *points = json_array();
    for (const myr_point *it = mark->points; it < mark->points + mark->count; it++)
        json_array_append_new(points, json_pack("[ii]", it->x / MYR_PX, it->y / MYR_PX));
    return json_pack("{siso}", "seat", mark->seat, "points", points);
}

static json_t *describe_lobby(myr_session *session) {
    myr_lobby_state lobby;
    myr_session_get_lobby(session, &lobby);
    return myr_describe_lobby(&lobby);
}

static json_t *describe_result(myr_session *session) {
    myr_result result;
    return myr_session_get_result(session, &result) ? myr_result_to_json(&result)
                                                    : myr_reply_error("no match is over");
}

static void print_seat_event(const char *name, myr_session *session) {
    myr_session_status status = myr_session_get_status(session);
    myr_print_seat_event(name, status.seat, status.token);
}

static void end_wait(myr_stdio_session *stdio_session) {
    if (!stdio_session->waiting) return;
    stdio_session->waiting = false;
    myr_json_print(myr_reply_to_wait(stdio_session->observer->tick, stdio_session->observer->over));
}

void myr_stdio_session_print_event(myr_stdio_session *stdio_session, const myr_session_event *event) {
    myr_session *session = stdio_session->observer->session;
    switch (event->kind) {
    case MYR_EVENT_JOINED:
        stdio_session->joined = true;
        print_seat_event("joined", session);
        break;
    case MYR_EVENT_MATCH:
        stdio_session->hold_lines_until = myr_session_now() + FIRST_PICTURE_SECONDS;
        print_seat_event("match", session);
        break;
    case MYR_EVENT_CHAT:
        myr_print_chat_event(event->from, event->seat, event->team_only, event->from_server, event->text);
        break;
    case MYR_EVENT_MARK: myr_print_event("mark", describe_mark(&event->mark)); break;
    case MYR_EVENT_LOBBY: myr_print_event("lobby", describe_lobby(session)); break;
    case MYR_EVENT_NOTICE: myr_print_text_event("notice", "text", event->text); break;
    case MYR_EVENT_DENIED: myr_print_text_event("denied", "reason", event->text); break;
    case MYR_EVENT_RESULT: myr_print_event("result", describe_result(session)); break;
    case MYR_EVENT_ENDED: myr_print_text_event("ended", "reason", event->text); break;
    }
}

static bool send_order(void *session, const myr_order *order) {
    return myr_session_order(session, order);
}

static json_t *answer_order(const myr_observer *observer, const myr_order *order) {
    MYR_ASSERT(observer->match); // or the line would have been refused
    if (observer->match->seat == MYR_SPECTATOR) return myr_reply_error("a spectator gives no orders");
    if (observer->over) return myr_reply_error("the match is over");
    return acknowledgement(myr_line_order_split(*order, send_order, observer->session));
}

// NULL if the answer is printed another way.
static json_t *answer_query(myr_stdio_session *stdio_session, const myr_session_status *status) {
    myr_observer *observer = stdio_session->observer;
    const myr_bot_line *line = &stdio_session->line;
    myr_bot_observation observation;
    if (line->query >= MYR_QUERY_UNITS)
        return myr_observer_observe(observer, myr_query_reads(line->query), &observation)
                   ? myr_reply_from_observation(&observation, line)
                   : myr_reply_error("the match has not started");
    myr_lobby_choices choices;
    switch (line->query) {
    case MYR_QUERY_STATUS:
        return myr_describe_status(status->seat, status->token, status->member_id, status->ping_ms,
                                   status->bytes_received);
    case MYR_QUERY_LOBBY: return describe_lobby(observer->session);
    case MYR_QUERY_CHOICES:
        myr_session_get_choices(observer->session, &choices);
        return myr_describe_choices(&choices);
    case MYR_QUERY_RESULT: return describe_result(observer->session);
    case MYR_QUERY_VIEW: observer->view = line->view; return acknowledgement(true);
    case MYR_QUERY_MAP: return myr_describe_map(observer->match->map);
    case MYR_QUERY_DEFS: return myr_describe_defs(observer->match->defs);
    case MYR_QUERY_RESET: return myr_reply_error("reset: only a stepped match can be reset");
    default:
        stdio_session->waiting = true;
        stdio_session->awaited_tick = observer->tick + line->ticks;
        return NULL;
    }
}

static json_t *answer(myr_stdio_session *stdio_session, const char *text, size_t size) {
    const myr_observer *observer = stdio_session->observer;
    myr_session_status status = myr_session_get_status(observer->session);
    myr_lobby_state lobby;
    myr_session_get_lobby(observer->session, &lobby);
    myr_line_context context = {.defs = observer->match ? observer->match->defs : NULL,
                                .map = observer->match ? observer->match->map : NULL,
                                .seat = status.seat,
                                .settings = lobby.settings};
    myr_bot_line *line = &stdio_session->line;
    myr_error error;
    if (!myr_bot_line_parse(text, size, &context, line, &error)) return myr_reply_error(error.text);
    if (line->seat != status.seat) return myr_reply_error("as: on a server, a program has only its own seat");
    if (line->type == MYR_LINE_ORDER) return answer_order(observer, &line->order);
    if (line->type == MYR_LINE_REQUEST)
        return acknowledgement(myr_session_request(observer->session, &line->request));
    return answer_query(stdio_session, &status);
}

static bool answer_next_line(myr_stdio_session *stdio_session) {
    size_t size;
    const char *text = myr_line_reader_next(&stdio_session->input, &size);
    json_t *reply = text ? answer(stdio_session, text, size) : NULL;
    if (reply) myr_json_print(reply);
    return text;
}

// A program that joins a running match may ask about it at once, so its lines wait while that arrives.
static bool match_is_arriving(myr_stdio_session *stdio_session) {
    myr_observer *observer = stdio_session->observer;
    myr_session_status status = myr_session_get_status(observer->session);
    myr_lobby_state lobby;
    myr_session_get_lobby(observer->session, &lobby);
    uint32_t followed = observer->match ? observer->match->number : 0;
    if (!stdio_session->joined || !lobby.member_count || status.state == MYR_SESSION_LOADING ||
        status.match_number != followed || (lobby.phase >= MYR_PHASE_WAITING && !followed))
        return true;
    if (myr_session_now() >= stdio_session->hold_lines_until) return false;
    const myr_picture *picture = myr_observer_picture(observer);
    if (picture && picture->complete) stdio_session->hold_lines_until = 0;
    return true;
}

bool myr_stdio_session_serve(myr_stdio_session *stdio_session, uint32_t wait_ms) {
    if (stdio_session->observer->over || stdio_session->observer->tick >= stdio_session->awaited_tick)
        end_wait(stdio_session);
    if (stdio_session->waiting || match_is_arriving(stdio_session)) {
        myr_sleep_ms(wait_ms);
    } else if (!answer_next_line(stdio_session)) {
        if (stdio_session->input.ended) return false;
        myr_line_reader_fill(&stdio_session->input, wait_ms);
    }
    return !ferror(stdout);
}

static void answer_without_waiting(myr_stdio_session *stdio_session) {
    end_wait(stdio_session);
    while (answer_next_line(stdio_session)) end_wait(stdio_session);
}

void myr_stdio_session_drain(myr_stdio_session *stdio_session) {
    answer_without_waiting(stdio_session);
    myr_line_reader_fill(&stdio_session->input, 0);
    answer_without_waiting(stdio_session);
}
