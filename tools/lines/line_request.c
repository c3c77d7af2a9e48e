// Lines that become requests to the lobby.
#include <math.h>

#include "shared/ai/ai.h"
#include "tools/lines/line_parts.h"

const char *const myr_request_names[MYR_REQUEST_COUNT + 1] = {
    [MYR_REQUEST_CHAT] = "chat",
    [MYR_REQUEST_TEAM_CHAT] = "team-chat",
    [MYR_REQUEST_NAME] = "name",
    [MYR_REQUEST_SEAT] = "seat",
    [MYR_REQUEST_TEAM] = "team",
    [MYR_REQUEST_READY] = "ready",
    [MYR_REQUEST_PAUSE] = "pause",
    [MYR_REQUEST_LOGIN] = "login",
    [MYR_REQUEST_COMMAND] = "admin",
    [MYR_REQUEST_SETTINGS] = "settings",
    [MYR_REQUEST_BOT] = "bot",
    [MYR_REQUEST_START] = "start",
    [MYR_REQUEST_SPEED] = "speed",
    [MYR_REQUEST_KICK] = "kick",
    [MYR_REQUEST_FREE_SEAT] = "free-seat",
};

const char *const myr_fog_names[] = {"default", "on", "off", NULL};

static bool has_exactly(const json_t *object, const char *const *keys, myr_error *error) {
    return myr_json_only(object, keys, error) && myr_json_require(object, keys, error);
}

static bool parse_text(const json_t *object, const char *key, size_t capacity, myr_request *request,
                       myr_error *error) {
    return has_exactly(object, MYR_NAMES("do", key), error) &&
           myr_json_text(object, key, request->text, capacity, error);
}

static bool parse_seat(const json_t *object, myr_request *request, myr_error *error) {
    int64_t seat = (int64_t)request->seat;
    bool parsed = myr_json_integer(object, "seat", 0, MYR_MAX_PLAYERS - 1, &seat, error);
    request->seat = (int8_t)seat;
    return parsed;
}

static bool parse_move(const json_t *object, myr_request *request, myr_error *error) {
    bool spectate = false;
    if (!myr_json_only(object, MYR_NAMES("do", "seat", "spectate"), error) ||
        !myr_json_bool(object, "spectate", &spectate, error))
        return false;
    if (spectate && myr_json_get(object, "seat")) return MYR_FAIL(error, "give seat or spectate, not both");
    request->seat = spectate ? MYR_SPECTATOR : MYR_ANY_SEAT;
    return parse_seat(object, request, error);
}

static bool parse_team(const json_t *object, int own_seat, myr_request *request, myr_error *error) {
    request->seat = (int8_t)own_seat;
    return myr_json_only(object, MYR_NAMES("do", "seat", "team"), error) &&
           myr_json_require(object, own_seat < 0 ? MYR_NAMES("team", "seat") : MYR_NAMES("team"), error) &&
           parse_seat(object, request, error) &&
           myr_json_u32(object, "team", 0, MYR_MAX_PLAYERS - 1, &request->number, error);
}

static bool parse_switch(const json_t *object, myr_request *request, myr_error *error) {
    bool on = true;
    bool parsed =
        myr_json_only(object, MYR_NAMES("do", "on"), error) && myr_json_bool(object, "on", &on, error);
    request->number = on;
    return parsed;
}

static bool parse_options(const json_t *object, myr_option_choices *choices, myr_error *error) {
    json_t *options = NULL, *value = NULL;
    const char *name = NULL;
    if (!myr_json_object(object, "options", &options, error)) return false;
    json_object_foreach(options, name, value) {
        char number[MYR_MAX_LABEL_BYTES];
        snprintf(number, sizeof number, "%.14g", json_number_value(value));
        const char *choice = json_is_number(value) ? number : json_string_value(value);
        if (!choice) return MYR_FAIL(error, "options: %.64s: expected a text or a number", name);
        if (!myr_option_choices_set(choices, name, choice, error)) return MYR_FAIL_IN(error, "options");
    }
    return true;
}

static bool parse_settings(const json_t *object, myr_lobby_settings *settings, myr_error *error) {
    uint32_t fog = settings->fog;
    int64_t seed = -1;
    bool parsed = myr_json_only(object,
                                MYR_NAMES("do", "scenario", "map", "units", "seed", "income", "unit_cap",
                                          "fog", "spectators", "options"),
                                error) &&
                  myr_json_text(object, "scenario", settings->scenario, sizeof settings->scenario, error) &&
                  myr_json_text(object, "map", settings->map, sizeof settings->map, error) &&
                  myr_json_u32(object, "units", 0, MYR_MAX_LOBBY_UNITS, &settings->units, error) &&
                  myr_json_integer(object, "seed", 0, INT64_MAX, &seed, error) &&
                  myr_json_u32(object, "income", 0, INT32_MAX, &settings->income_percent, error) &&
                  myr_json_u32(object, "unit_cap", 0, MYR_MAX_UNITS, &settings->unit_cap, error) &&
                  myr_json_choice(object, "fog", myr_fog_names, &fog, error) &&
                  myr_json_bool(object, "spectators", &settings->allow_spectators, error) &&
                  parse_options(object, &settings->choices, error);
    settings->fog = (uint8_t)fog;
    if (seed >= 0) settings->seed = (uint64_t)seed;
    return parsed;
}

static bool parse_bot(const json_t *object, myr_request *request, myr_error *error) {
    const char *name = "";
    if (!has_exactly(object, MYR_NAMES("do", "seat", "level"), error) ||
        !parse_seat(object, request, error) || !myr_json_string(object, "level", &name, error))
        return false;
    int level = myr_bot_level_from_name(name);
    request->number = (uint32_t)level;
    return level >= 0 || MYR_FAIL(error, "level: there is no \"%.64s\"", name);
}

static bool parse_speed(const json_t *object, myr_request *request, myr_error *error) {
    double speed = 1;
    bool parsed = has_exactly(object, MYR_NAMES("do", "speed"), error) &&
                  myr_json_number(object, "speed", (double)MYR_SLOWEST_SPEED / MYR_NORMAL_SPEED,
                                  (double)MYR_FASTEST_SPEED / MYR_NORMAL_SPEED, &speed, error);
    request->number = (uint32_t)lround(speed * MYR_NORMAL_SPEED);
    return parsed;
}

bool myr_line_parse_request(const json_t *object, myr_request_type request_type,
                            const myr_line_context *context, myr_request *request, myr_error *error) {
    *request = (myr_request){.type = (uint8_t)request_type, .settings = context->settings};
    switch (request_type) {
    case MYR_REQUEST_CHAT:
    case MYR_REQUEST_TEAM_CHAT: return parse_text(object, "text", MYR_MAX_CHAT_BYTES, request, error);
    case MYR_REQUEST_NAME: return parse_text(object, "name", MYR_MAX_NAME_BYTES, request, error);
    case MYR_REQUEST_LOGIN: return parse_text(object, "password", MYR_MAX_PASSWORD_BYTES, request, error);
    case MYR_REQUEST_COMMAND: return parse_text(object, "command", MYR_MAX_CHAT_BYTES, request, error);
    case MYR_REQUEST_SEAT: return parse_move(object, request, error);
    case MYR_REQUEST_TEAM: return parse_team(object, context->seat, request, error);
    case MYR_REQUEST_READY:
    case MYR_REQUEST_PAUSE: return parse_switch(object, request, error);
    case MYR_REQUEST_SETTINGS: return parse_settings(object, &request->settings, error);
    case MYR_REQUEST_BOT: return parse_bot(object, request, error);
    case MYR_REQUEST_SPEED: return parse_speed(object, request, error);
    case MYR_REQUEST_KICK:
        return has_exactly(object, MYR_NAMES("do", "member"), error) &&
               myr_json_u32(object, "member", 1, UINT32_MAX, &request->number, error);
    case MYR_REQUEST_FREE_SEAT:
        return has_exactly(object, MYR_NAMES("do", "seat"), error) && parse_seat(object, request, error);
    default: return myr_json_only(object, MYR_NAMES("do"), error);
    }
}
