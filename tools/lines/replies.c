#include "tools/lines/replies.h"

#include <stdio.h>

#include "tools/lines/describe.h"

json_t *myr_reply_ok(void) {
    return json_pack("{s:b}", "ok", true);
}

json_t *myr_reply_error(const char *cause) {
    return json_pack("{s:o}", "error", myr_json_from_text(cause));
}

json_t *myr_reply_to_wait(uint32_t tick, bool over) {
    return json_pack("{s:I, s:b}", "tick", (json_int_t)tick, "over", over);
}

void myr_print_event(const char *name, json_t *details) {
    json_t *event = json_pack("{s:s}", "event", name);
    json_object_update_new(event, details);
    myr_json_print(event);
}

void myr_print_seat_event(const char *name, int seat, const char *token) {
    myr_print_event(name, json_pack("{s:o, s:s}", "seat", myr_describe_seat(seat), "token", token));
}

void myr_print_text_event(const char *name, const char *key, const char *text) {
    myr_print_event(name, json_pack("{s:o}", key, myr_json_from_text(text)));
}

void myr_print_chat_event(const char *from, int seat, bool team_only, bool from_server, const char *text) {
    myr_print_event("chat", json_pack("{s:o, s:o, s:b, s:b, s:o}", "from", myr_json_from_text(from), "seat",
                                      myr_describe_seat(seat), "team_only", team_only, "server", from_server,
                                      "text", myr_json_from_text(text)));
}

uint32_t myr_query_reads(myr_query query) {
    switch (query) {
    case MYR_QUERY_UNITS: return MYR_OBSERVE_UNITS | MYR_OBSERVE_ORDERS;
    case MYR_QUERY_GRID: return MYR_OBSERVE_UNITS;
    case MYR_QUERY_CROWDS: return MYR_OBSERVE_CROWDS;
    case MYR_QUERY_EVENTS: return 0;
    default: return MYR_OBSERVE_PLAYER_STATE;
    }
}

// Long answers are written as text, which takes a fraction of the time that JSON values would.
static json_t *print_as_text(const myr_bot_observation *observation, const myr_bot_line *line) {
    myr_writer text = {0};
    myr_error error;
    bool written = true;
    if (line->query == MYR_QUERY_UNITS)
        myr_describe_units(observation, &text);
    else
        written = myr_describe_grid(observation, line->grid, &text, &error);
    if (written) {
        myr_write_u8(&text, '\n');
        fwrite(text.data, 1, text.size, stdout);
        fflush(stdout);
    }
    myr_writer_free(&text);
    return written ? NULL : myr_reply_error(error.text);
}

json_t *myr_reply_from_observation(const myr_bot_observation *observation, const myr_bot_line *line) {
    switch (line->query) {
    case MYR_QUERY_CROWDS: return myr_describe_crowds(observation);
    case MYR_QUERY_RADAR: return myr_describe_radar(observation);
    case MYR_QUERY_BUILDINGS: return myr_describe_buildings(observation);
    case MYR_QUERY_RESOURCES: return myr_describe_resources(observation);
    case MYR_QUERY_SELECTION: return myr_describe_selection(observation);
    case MYR_QUERY_OBJECTIVES: return myr_describe_objectives(observation);
    case MYR_QUERY_SITE: return myr_describe_site(observation, line->order.kind, line->order.point);
    case MYR_QUERY_EVENTS:
        return myr_event_log_take(observation->events, observation->seat, observation->tick);
    default: return print_as_text(observation, line);
    }
}
