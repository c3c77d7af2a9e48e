#include "tools/bot/dialogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "tools/bot/describe.h"
#include "tools/bot/line.h"
#include "tools/bot/line_reader.h"

// How long lines are held back for a new match's first full picture.
#define FIRST_PICTURE_SECONDS 2.0

struct myr_dialogue {
    myr_follower *follower;
    myr_line_reader input;
    myr_bot_line line;
    bool joined, waiting;
    uint32_t awaited_tick;
    double hold_lines_until;
};

myr_dialogue *myr_dialogue_create(myr_follower *follower) {
    myr_dialogue *dialogue = MYR_NEW(myr_dialogue);
    dialogue->follower = follower;
    dialogue->input.descriptor = STDIN_FILENO;
    return dialogue;
}

void myr_dialogue_destroy(myr_dialogue *dialogue) {
    if (!dialogue) return;
    myr_line_reader_free(&dialogue->input);
    free(dialogue);
}

static json_t *refusal(const char *cause) {
    return json_pack("{s:o}", "error", myr_json_from_text(cause));
}

static json_t *receipt(bool sent) {
    return sent ? json_pack("{s:b}", "ok", true)
                : refusal("not sent: the connection is lost, or too much is queued");
}

static json_t *describe_lobby(myr_session *session) {
    myr_lobby lobby;
    myr_session_get_lobby(session, &lobby);
    return myr_describe_lobby(&lobby);
}

static json_t *describe_result(myr_session *session) {
    myr_result result;
    return myr_session_get_result(session, &result) ? myr_describe_result(&result)
                                                    : refusal("no match is over");
}

static json_t *describe_text(const char *key, const char *text) {
    return json_pack("{s:o}", key, myr_json_from_text(text));
}

static void print_event(const char *name, json_t *details) {
    json_t *event = json_pack("{s:s}", "event", name);
    json_object_update_new(event, details);
    myr_json_print(event);
}

static void print_seat_event(const char *name, myr_session *session) {
    myr_session_status status = myr_session_get_status(session);
    print_event(name, json_pack("{s:o, s:s}", "seat", myr_describe_seat(status.seat), "token", status.token));
}

static void end_wait(myr_dialogue *dialogue) {
    if (!dialogue->waiting) return;
    dialogue->waiting = false;
    myr_json_print(json_pack("{s:I, s:b}", "tick", (json_int_t)dialogue->follower->tick, "over",
                             dialogue->follower->over));
}

void myr_dialogue_tell(myr_dialogue *dialogue, const myr_session_event *event) {
    myr_session *session = dialogue->follower->session;
    switch (event->kind) {
    case MYR_EVENT_JOINED:
        dialogue->joined = true;
        print_seat_event("joined", session);
        break;
    case MYR_EVENT_MATCH:
        dialogue->hold_lines_until = myr_session_now() + FIRST_PICTURE_SECONDS;
        print_seat_event("match", session);
        break;
    case MYR_EVENT_CHAT:
        print_event("chat", json_pack("{s:o, s:o, s:b, s:o}", "from", myr_json_from_text(event->from), "seat",
                                      myr_describe_seat(event->seat), "team_only", event->team_only, "text",
                                      myr_json_from_text(event->text)));
        break;
    case MYR_EVENT_LOBBY: print_event("lobby", describe_lobby(session)); break;
    case MYR_EVENT_NOTICE: print_event("notice", describe_text("text", event->text)); break;
    case MYR_EVENT_DENIED: print_event("denied", describe_text("reason", event->text)); break;
    case MYR_EVENT_RESULT: print_event("result", describe_result(session)); break;
    case MYR_EVENT_ENDED: print_event("ended", describe_text("reason", event->text)); break;
    }
}

// More ids than one message holds are selected in parts, so that they still get the order as one group.
static bool send_order(myr_session *session, myr_order order) {
    if (order.id_count <= MYR_MAX_ORDER_IDS) return myr_session_order(session, &order);
    bool selecting = order.verb == MYR_SELECT || order.verb == MYR_DESELECT;
    for (uint32_t first = 0; first < order.id_count; first += MYR_MAX_ORDER_IDS) {
        myr_order part = selecting ? order : (myr_order){.verb = MYR_SELECT};
        part.queue |= first > 0;
        part.ids = order.ids + first;
        part.id_count = MYR_MIN(order.id_count - first, MYR_MAX_ORDER_IDS);
        if (!myr_session_order(session, &part)) return false;
    }
    order.selector = MYR_BY_SELECTION;
    order.id_count = 0;
    return selecting || myr_session_order(session, &order);
}

static json_t *answer_order(const myr_follower *follower, const myr_order *order) {
    MYR_ASSERT(follower->match); // or the line would have been refused
    if (follower->match->seat == MYR_SPECTATOR) return refusal("a spectator gives no orders");
    if (follower->over) return refusal("the match is over");
    return receipt(send_order(follower->session, *order));
}

static void print_units(const myr_picture *picture) {
    myr_writer text = {0};
    myr_describe_units(picture, &text);
    myr_write_u8(&text, '\n');
    fwrite(text.data, 1, text.size, stdout);
    fflush(stdout);
    myr_writer_free(&text);
}

// NULL if the answer is printed another way.
static json_t *answer_query(myr_dialogue *dialogue, const myr_session_status *status) {
    myr_follower *follower = dialogue->follower;
    const myr_bot_line *line = &dialogue->line;
    const myr_picture *picture = line->query >= MYR_QUERY_UNITS ? myr_follower_look(follower) : NULL;
    if (line->query >= MYR_QUERY_UNITS && !picture) return refusal("the match has not started");
    myr_lobby_choices choices;
    switch (line->query) {
    case MYR_QUERY_STATUS: return myr_describe_status(status);
    case MYR_QUERY_LOBBY: return describe_lobby(follower->session);
    case MYR_QUERY_CHOICES:
        myr_session_get_choices(follower->session, &choices);
        return myr_describe_choices(&choices);
    case MYR_QUERY_RESULT: return describe_result(follower->session);
    case MYR_QUERY_VIEW: follower->view = line->view; return receipt(true);
    case MYR_QUERY_MAP: return myr_describe_map(follower->match->map);
    case MYR_QUERY_DEFS: return myr_describe_defs(follower->match->defs);
    case MYR_QUERY_CROWDS: return myr_describe_crowds(picture);
    case MYR_QUERY_BUILDINGS: return myr_describe_buildings(picture);
    case MYR_QUERY_RESOURCES: return myr_describe_resources(picture);
    case MYR_QUERY_SELECTION: return myr_describe_selection(picture);
    case MYR_QUERY_SITE:
        return myr_describe_site(picture, follower->match->map, line->order.kind, line->order.point);
    case MYR_QUERY_UNITS: print_units(picture); return NULL;
    default:
        dialogue->waiting = true;
        dialogue->awaited_tick = follower->tick + line->ticks;
        return NULL;
    }
}

static json_t *answer(myr_dialogue *dialogue, const char *text, size_t size) {
    const myr_follower *follower = dialogue->follower;
    myr_session_status status = myr_session_get_status(follower->session);
    myr_lobby lobby;
    myr_session_get_lobby(follower->session, &lobby);
    myr_line_context context = {.defs = follower->match ? follower->match->defs : NULL,
                                .map = follower->match ? follower->match->map : NULL,
                                .seat = status.seat,
                                .settings = lobby.settings};
    myr_bot_line *line = &dialogue->line;
    myr_error error;
    if (!myr_bot_line_parse(text, size, &context, line, &error)) return refusal(error.text);
    if (line->type == MYR_LINE_ORDER) return answer_order(follower, &line->order);
    if (line->type == MYR_LINE_REQUEST)
        return receipt(myr_session_request(follower->session, &line->request));
    return answer_query(dialogue, &status);
}

static bool answer_next_line(myr_dialogue *dialogue) {
    size_t size;
    const char *text = myr_line_reader_next(&dialogue->input, &size);
    json_t *reply = text ? answer(dialogue, text, size) : NULL;
    if (reply) myr_json_print(reply);
    return text;
}

// A program that joins a running match may ask about it at once, so its lines wait while that arrives.
static bool match_is_arriving(myr_dialogue *dialogue) {
    myr_follower *follower = dialogue->follower;
    myr_session_status status = myr_session_get_status(follower->session);
    myr_lobby lobby;
    myr_session_get_lobby(follower->session, &lobby);
    uint32_t followed = follower->match ? follower->match->number : 0;
    if (!dialogue->joined || !lobby.member_count || status.state == MYR_SESSION_LOADING ||
        status.match_number != followed || (lobby.phase >= MYR_PHASE_WAITING && !followed))
        return true;
    if (myr_session_now() >= dialogue->hold_lines_until) return false;
    const myr_picture *picture = myr_follower_look(follower);
    if (picture && picture->complete) dialogue->hold_lines_until = 0;
    return true;
}

bool myr_dialogue_serve(myr_dialogue *dialogue, uint32_t wait_ms) {
    if (dialogue->follower->over || dialogue->follower->tick >= dialogue->awaited_tick) end_wait(dialogue);
    if (dialogue->waiting || match_is_arriving(dialogue)) {
        myr_sleep_ms(wait_ms);
    } else if (!answer_next_line(dialogue)) {
        if (dialogue->input.ended) return false;
        myr_line_reader_fill(&dialogue->input, wait_ms);
    }
    return !ferror(stdout);
}

static void answer_without_waiting(myr_dialogue *dialogue) {
    end_wait(dialogue);
    while (answer_next_line(dialogue)) end_wait(dialogue);
}

void myr_dialogue_drain(myr_dialogue *dialogue) {
    answer_without_waiting(dialogue);
    myr_line_reader_fill(&dialogue->input, 0);
    answer_without_waiting(dialogue);
}
