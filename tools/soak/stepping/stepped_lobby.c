#include "tools/soak/stepping/stepped_lobby.h"

#include "shared/base/text.h"
#include "tools/lines/describe.h"
#include "tools/lines/line_parts.h"
#include "tools/lines/replies.h"

#include <string.h>

void myr_stepped_lobby_init(myr_stepped_lobby *lobby, const myr_soak_options *options) {
    const myr_setup_options *setup = &options->server.setup;
    *lobby = (myr_stepped_lobby){.options = options,
                                 .seat = (int)options->seat,
                                 .settings = {.units = setup->units,
                                              .choices = setup->choices,
                                              .seed = setup->seed,
                                              .income_percent = setup->income_percent,
                                              .unit_cap = setup->unit_cap,
                                              .fog = (uint8_t)setup->fog,
                                              .allow_spectators = true},
                                 .scenario = myr_path_format("%s", myr_soak_scenario_name(setup)),
                                 .map = myr_path_format("%s", setup->map ? setup->map : "")};
    myr_text_clean(lobby->settings.scenario, MYR_MAX_NAME_BYTES, myr_path_name(lobby->scenario.text));
    myr_text_clean(lobby->settings.map, MYR_MAX_NAME_BYTES, myr_path_name(lobby->map.text));
    if (options->name)
        myr_text_clean(lobby->names.seats[options->seat].name, MYR_MAX_NAME_BYTES, options->name);
}

void myr_stepped_lobby_follow_resumed(myr_stepped_lobby *lobby, const myr_stepped_match *match) {
    myr_text_copy(lobby->settings.scenario, sizeof lobby->settings.scenario, match->title);
    lobby->settings.seed = myr_sim_seed(match->sim);
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++)
        if (!*lobby->names.seats[seat].name) lobby->names.seats[seat] = match->resumed.seats.seats[seat];
}

myr_setup_options myr_stepped_lobby_setup(const myr_stepped_lobby *lobby) {
    myr_setup_options setup = lobby->options->server.setup;
    setup.scenario = lobby->scenario.text;
    setup.map = *lobby->map.text ? lobby->map.text : NULL;
    setup.units = lobby->settings.units;
    setup.choices = lobby->settings.choices;
    setup.seed = lobby->settings.seed;
    setup.income_percent = lobby->settings.income_percent;
    setup.unit_cap = lobby->settings.unit_cap;
    setup.fog = lobby->settings.fog;
    return setup;
}

bool myr_stepped_has_seat(const myr_stepped_match *match, int seat, myr_error *error) {
    return seat < (int)match->frame->player_count ||
           MYR_FAIL(error, "there is no seat %d: the match has seats 0 to %u", seat,
                    match->frame->player_count - 1);
}

static bool change_settings(myr_stepped_lobby *lobby, const myr_lobby_settings *settings, myr_error *error) {
    if (lobby->options->server.match.resume_path)
        return MYR_FAIL(error, "settings: with --resume, every match goes on from that file");
    myr_stepped_lobby changed = *lobby;
    changed.settings = *settings;
    if (strcmp(settings->scenario, lobby->settings.scenario) != 0)
        changed.scenario = myr_path_format("%s", settings->scenario);
    if (strcmp(settings->map, lobby->settings.map) != 0) changed.map = myr_path_format("%s", settings->map);
    myr_setup_options setup = myr_stepped_lobby_setup(&changed);
    myr_scenario *trial = myr_setup_load(&setup, error);
    if (!trial) return MYR_FAIL_IN(error, "settings");
    myr_setup_free(trial);
    *lobby = changed;
    return true;
}

static bool change_name(myr_stepped_lobby *lobby, const myr_stepped_match *match, int seat, const char *name,
                        myr_error *error) {
    if (seat == MYR_SPECTATOR) return MYR_FAIL(error, "name: only a seat has one in a stepped match");
    myr_text_clean(lobby->names.seats[seat].name, MYR_MAX_NAME_BYTES, name);
    if (match->recorder) myr_recorder_set_seats(match->recorder, &lobby->names);
    return true;
}

static bool change_seat(myr_stepped_lobby *lobby, const myr_stepped_match *match, int seat,
                        myr_error *error) {
    if (seat == MYR_ANY_SEAT) seat = lobby->seat == MYR_SPECTATOR ? 0 : lobby->seat;
    if (!myr_stepped_has_seat(match, seat, error)) return false;
    lobby->seat = seat;
    return true;
}

static bool change_bot(myr_stepped_match *match, const myr_request *request, myr_error *error) {
    if (myr_stepped_match_is_over(match)) return MYR_FAIL(error, "the match is over");
    return myr_stepped_has_seat(match, request->seat, error) &&
           myr_order_buffer_add(&match->orders, (uint32_t)request->seat,
                                &(myr_order){.verb = MYR_SET_BOT, .number = request->number}, error);
}

static const char *name_of(const myr_stepped_lobby *lobby, int seat) {
    return seat == MYR_SPECTATOR ? "" : lobby->names.seats[seat].name;
}

bool myr_stepped_lobby_request(myr_stepped_lobby *lobby, myr_stepped_match *match, int seat,
                               const myr_request *request, myr_error *error) {
    switch (request->type) {
    case MYR_REQUEST_CHAT:
    case MYR_REQUEST_TEAM_CHAT:
        myr_print_chat_event(name_of(lobby, seat), seat, request->type == MYR_REQUEST_TEAM_CHAT, false,
                             request->text);
        return true;
    case MYR_REQUEST_NAME: return change_name(lobby, match, seat, request->text, error);
    case MYR_REQUEST_SEAT: return change_seat(lobby, match, request->seat, error);
    case MYR_REQUEST_SETTINGS: return change_settings(lobby, &request->settings, error);
    case MYR_REQUEST_BOT: return change_bot(match, request, error);
    // These only say when a server should run, and a stepped match always runs just when it is told to.
    case MYR_REQUEST_READY:
    case MYR_REQUEST_START:
    case MYR_REQUEST_PAUSE:
    case MYR_REQUEST_SPEED: return true;
    default:
        return MYR_FAIL(error, "%s: a stepped match has no server to ask", myr_request_names[request->type]);
    }
}

json_t *myr_stepped_describe_lobby(const myr_stepped_lobby *lobby, const myr_stepped_match *match) {
    const myr_frame *frame = match->frame;
    myr_lobby_state state = {.phase = MYR_PHASE_PLAYING,
                             .speed_percent = MYR_NORMAL_SPEED,
                             .settings = lobby->settings,
                             .seat_count = frame->player_count};
    for (int seat = 0; seat < (int)frame->player_count; seat++) {
        const myr_player *player = &frame->players[seat];
        state.seats[seat] = (myr_lobby_seat){.team = player->team,
                                             .bot = player->bot,
                                             .role = player->role,
                                             .held = !player->bot,
                                             .connected = !player->bot};
        myr_text_copy(state.seats[seat].name, MYR_MAX_NAME_BYTES, name_of(lobby, seat));
        if (player->bot) continue;
        myr_lobby_member *member = &state.members[state.member_count++];
        *member = (myr_lobby_member){.id = myr_stepped_member(seat),
                                     .seat = (int8_t)seat,
                                     .ready = true,
                                     .is_host = seat == lobby->seat};
        myr_text_copy(member->name, sizeof member->name, name_of(lobby, seat));
    }
    return myr_describe_lobby(&state);
}

json_t *myr_stepped_describe_result(const myr_stepped_lobby *lobby, const myr_stepped_match *match) {
    myr_result result = {0};
    myr_result_close(&result, match->frame);
    for (int seat = 0; seat < (int)result.player_count; seat++) {
        const char *title = myr_seat_title(name_of(lobby, seat), match->frame->players[seat].bot);
        myr_text_copy(result.players[seat].name, MYR_MAX_NAME_BYTES, title ? title : "");
    }
    return myr_result_to_json(&result);
}

static uint32_t list_choices(uint32_t (*list)(myr_catalog_entry *, uint32_t), myr_lobby_choice *choices) {
    myr_catalog_entry entries[MYR_MAX_LOBBY_CHOICES];
    uint32_t count = list(entries, MYR_MAX_LOBBY_CHOICES);
    for (uint32_t i = 0; i < count; i++) {
        choices[i].seats = entries[i].seats;
        choices[i].is_workload = entries[i].is_workload;
        myr_text_copy(choices[i].name, sizeof choices[i].name, entries[i].name);
        myr_text_copy(choices[i].description, sizeof choices[i].description, entries[i].description);
    }
    return count;
}

json_t *myr_stepped_describe_choices(void) {
    myr_lobby_choices choices;
    choices.scenario_count = list_choices(myr_setup_list_scenarios, choices.scenarios);
    choices.map_count = list_choices(myr_setup_list_maps, choices.maps);
    return myr_describe_choices(&choices);
}
