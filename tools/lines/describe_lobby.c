// The session and the lobby.
#include "shared/ai/ai.h"
#include "tools/lines/describe.h"
#include "tools/lines/line.h"

json_t *myr_describe_seat(int seat) {
    return seat < 0 ? json_null() : json_integer(seat);
}

json_t *myr_describe_status(int seat, const char *token, uint32_t member, uint32_t ping_ms,
                            uint64_t bytes_received) {
    return json_pack("{s:o, s:s, s:I, s:I, s:I}", "seat", myr_describe_seat(seat), "token", token, "member",
                     (json_int_t)member, "ping_ms", (json_int_t)ping_ms, "bytes_received",
                     (json_int_t)bytes_received);
}

static json_t *describe_settings(const myr_lobby_settings *settings) {
    return json_pack("{s:o, s:o, s:I, s:I, s:I, s:I, s:s, s:b}", "scenario",
                     myr_json_from_text(settings->scenario), "map", myr_json_from_text(settings->map),
                     "units", (json_int_t)settings->units, "seed", (json_int_t)settings->seed, "income",
                     (json_int_t)settings->income_percent, "unit_cap", (json_int_t)settings->unit_cap, "fog",
                     myr_fog_names[settings->fog], "spectators", settings->allow_spectators);
}

static json_t *describe_lobby_seat(const myr_lobby_seat *seat) {
    return json_pack("{s:o, s:s, s:i, s:s, s:b, s:b, s:b}", "name", myr_json_from_text(seat->name), "role",
                     myr_seat_role_names[seat->role], "team", seat->team, "bot",
                     myr_bot_level_name(seat->bot), "held", seat->held, "connected", seat->connected,
                     "closed", seat->closed);
}

static json_t *describe_member(const myr_lobby_member *member) {
    return json_pack("{s:I, s:o, s:o, s:b, s:b, s:b}", "member", (json_int_t)member->id, "name",
                     myr_json_from_text(member->name), "seat", myr_describe_seat(member->seat), "ready",
                     member->ready, "host", member->is_host, "admin", member->is_admin);
}

static json_t *describe_options(const myr_mode_options *options) {
    json_t *list = json_array();
    for (const myr_mode_option *it = options->list; it < options->list + options->count; it++) {
        json_t *choices = json_array();
        for (uint32_t i = 0; i < it->choice_count; i++)
            json_array_append_new(choices, myr_json_from_text(it->choices[i]));
        json_array_append_new(list,
                              json_pack("{s:o, s:o, s:o}", "name", myr_json_from_text(it->name), "chosen",
                                        myr_json_from_text(it->choices[it->chosen]), "choices", choices));
    }
    return list;
}

json_t *myr_describe_lobby(const myr_lobby_state *lobby) {
    json_t *seats = json_array(), *members = json_array();
    for (uint32_t i = 0; i < lobby->seat_count; i++)
        json_array_append_new(seats, describe_lobby_seat(&lobby->seats[i]));
    for (uint32_t i = 0; i < lobby->member_count; i++)
        json_array_append_new(members, describe_member(&lobby->members[i]));
    return json_pack("{s:s, s:b, s:f, s:o, s:o, s:o, s:o}", "phase", myr_phase_name(lobby->phase), "paused",
                     lobby->paused, "speed", (double)lobby->speed_percent / MYR_NORMAL_SPEED, "settings",
                     describe_settings(&lobby->settings), "seats", seats, "members", members, "options",
                     describe_options(&lobby->mode_options));
}

static json_t *describe_choice_list(const myr_lobby_choice *choices, uint32_t count) {
    json_t *list = json_array();
    for (const myr_lobby_choice *choice = choices; choice < choices + count; choice++)
        json_array_append_new(
            list, json_pack("{s:o, s:b, s:o, s:i}", "name", myr_json_from_text(choice->name), "workload",
                            choice->is_workload, "description", myr_json_from_text(choice->description),
                            "seats", (int)choice->seats));
    return list;
}

json_t *myr_describe_choices(const myr_lobby_choices *choices) {
    return json_pack("{s:o, s:o}", "scenarios",
                     describe_choice_list(choices->scenarios, choices->scenario_count), "maps",
                     describe_choice_list(choices->maps, choices->map_count));
}
