#include "server/lobby/settings.h"

#include <string.h>

#include "server/lobby/chat.h"
#include "server/lobby/choices.h"
#include "server/lobby/publish.h"
#include "server/lobby/reporting.h"
#include "server/lobby/seats.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

#define SKIRMISH "skirmish"

// Clients are shown a file's name, never its folder.
static void name_source(char name[MYR_MAX_NAME_BYTES], const myr_catalog_list *list, const char *source) {
    const myr_catalog_entry *entry = myr_catalog_find_source(list, source);
    myr_text_clean(name, MYR_MAX_NAME_BYTES, entry ? entry->name : myr_path_name(source));
}

void myr_settings_read_first(myr_lobby *lobby) {
    const myr_setup_options *setup = &lobby->config.setup;
    myr_lobby_settings *settings = &lobby->first_settings;
    *settings = (myr_lobby_settings){.units = setup->units,
                                     .choices = setup->choices,
                                     .seed = setup->seed,
                                     .income_percent = setup->income_percent,
                                     .unit_cap = setup->unit_cap,
                                     .fog = (uint8_t)setup->fog,
                                     .allow_spectators = lobby->config.options.allow_spectators};
    name_source(settings->scenario, &lobby->catalog.scenarios, setup->scenario ? setup->scenario : SKIRMISH);
    name_source(settings->map, &lobby->catalog.maps, setup->map ? setup->map : "");
}

static const char *source_of(const myr_catalog_list *list, const char *name) {
    const myr_catalog_entry *entry = myr_catalog_find(list, name);
    return entry ? entry->source : NULL;
}

static myr_setup_options options_for(const myr_lobby *lobby, const myr_lobby_settings *settings) {
    myr_setup_options options = lobby->config.setup;
    const myr_lobby_settings *first = &lobby->first_settings;
    if (!myr_names_match(settings->scenario, first->scenario))
        options.scenario = source_of(&lobby->catalog.scenarios, settings->scenario);
    if (!myr_names_match(settings->map, first->map))
        options.map = source_of(&lobby->catalog.maps, settings->map);
    options.units = settings->units;
    options.choices = settings->choices;
    options.seed = settings->seed;
    options.income_percent = settings->income_percent;
    options.unit_cap = settings->unit_cap;
    options.fog = settings->fog;
    return options;
}

static bool is_skirmish(const myr_lobby_settings *settings) {
    return myr_names_match(settings->scenario, SKIRMISH);
}

// An open seat plays only if somebody takes it. Any other has its army, with a player or without.
static bool is_open(const myr_lobby *lobby, uint32_t seat) {
    return is_skirmish(&lobby->settings) || seat < lobby->open_seats;
}

static uint32_t count_seats(myr_lobby *lobby, const myr_setup_options *options,
                            const myr_scenario *scenario) {
    if (!is_skirmish(&lobby->settings) || options->players)
        return MYR_MAX(scenario->seat_count, scenario->open_seats);
    // These maps are chosen or made to fit the players.
    if (!options->map) return MYR_MAX_PLAYERS;
    bool is_random = myr_names_match(options->map, MYR_RANDOM_MAP);
    return MYR_MAX(scenario->seat_count, is_random ? MYR_RANDOM_MAP_SEATS : scenario->map->start_count);
}

static void lay_out_seats(myr_lobby *lobby, const myr_scenario *scenario, uint32_t count, bool keeps_teams) {
    for (uint32_t seat = 0; seat < MYR_MAX_PLAYERS; seat++) {
        myr_seat_state *state = &lobby->seats[seat];
        myr_seat given = seat < MYR_MAX(scenario->seat_count, scenario->open_seats)
                             ? scenario->seats[seat]
                             : (myr_seat){.team = (uint8_t)seat};
        bool was_there = seat < lobby->seat_count && !state->closed;
        if (was_there) state->last_bot = state->bot;
        state->closed = seat >= count || given.role || !(given.taken || is_open(lobby, seat));
        state->has_army = !state->closed && !is_open(lobby, seat);
        state->role = given.role;
        if (!was_there || !keeps_teams) state->team = given.team;
        state->bot = given.bot && !(was_there && keeps_teams) ? given.bot : state->last_bot;
        if (state->closed || state->holder.has_token) state->bot = MYR_NO_BOT;
    }
    lobby->seat_count = count;
}

static void reseat_members(myr_lobby *lobby) {
    uint32_t moved = 0;
    myr_member *displaced[MYR_MAX_PLAYERS];
    MYR_EACH_MEMBER(member, lobby) {
        member->ready = false;
        if (member->seat == MYR_SPECTATOR || myr_seat_exists(lobby, member->seat)) continue;
        myr_seat_move(lobby, member, myr_seats_first_free(lobby));
        displaced[moved++] = member;
    }
    for (uint32_t i = 0; i < moved; i++) myr_publish_seat(lobby, displaced[i]);
}

static bool adopt(myr_lobby *lobby, const myr_lobby_settings *settings, const myr_setup_options *options,
                  myr_error *error) {
    myr_scenario *scenario = myr_setup_load(options, error);
    if (!scenario) return false;
    bool keeps_teams = myr_names_match(settings->scenario, lobby->settings.scenario);
    lobby->settings = *settings;
    lobby->open_seats = scenario->open_seats;
    lobby->least_players = scenario->least_players;
    lobby->mode_options = scenario->script.options;
    lay_out_seats(lobby, scenario, count_seats(lobby, options, scenario), keeps_teams);
    if (!lobby->checked_map[0]) myr_report_map(lobby, scenario);
    myr_setup_free(scenario);
    lobby->start_is_forced = false;
    reseat_members(lobby);
    return true;
}

bool myr_settings_restore_first(myr_lobby *lobby, myr_error *error) {
    memset(lobby->seats, 0, sizeof lobby->seats);
    lobby->seat_count = 0;
    lobby->speed_percent = lobby->config.options.speed_percent;
    return adopt(lobby, &lobby->first_settings, &lobby->config.setup, error);
}

// Gives the name as the lobby offers it.
static const myr_catalog_entry *find_offer(const myr_catalog_list *list, const char *what,
                                           char name[MYR_MAX_NAME_BYTES], myr_error *error) {
    const myr_catalog_entry *entry = myr_catalog_find(list, name);
    if (entry)
        memcpy(name, entry->name, sizeof entry->name);
    else
        myr_error_set(error, "the server has no %s \"%s\"", what, name);
    return entry;
}

static bool check_limit(const char *what, uint32_t value, uint32_t limit, myr_error *error) {
    return value <= limit || MYR_FAIL(error, "%s may be at most %u", what, limit);
}

// The options and the size of one mode are not meant for the next, nor is a workload's size.
static void forget_last_mode(const myr_lobby *lobby, myr_lobby_settings *settings,
                             const myr_catalog_entry *next) {
    if (memcmp(&settings->choices, &lobby->settings.choices, sizeof settings->choices) == 0)
        settings->choices = (myr_option_choices){0};
    if (settings->units == lobby->settings.units && (lobby->mode_options.size || !next->is_workload) &&
        next->sized)
        settings->units = 0;
}

bool myr_settings_change(myr_lobby *lobby, const myr_lobby_settings *wanted, myr_error *error) {
    const myr_catalog *catalog = myr_choices_get(lobby);
    myr_lobby_settings named = *wanted, *settings = &named;
    const myr_catalog_entry *scenario =
        find_offer(&catalog->scenarios, "scenario", settings->scenario, error);
    if (!scenario) return false;
    if (!myr_names_match(settings->scenario, lobby->settings.scenario))
        forget_last_mode(lobby, settings, scenario);
    // The map of the last scenario is not meant for one that brings its own.
    if (scenario->has_own_map && !myr_names_match(settings->scenario, lobby->settings.scenario) &&
        myr_names_match(settings->map, lobby->settings.map))
        settings->map[0] = 0;
    if ((settings->map[0] && !find_offer(&catalog->maps, "map", settings->map, error)) ||
        !check_limit("the units", settings->units, MYR_MAX(MYR_MAX_LOBBY_UNITS, lobby->first_settings.units),
                     error) ||
        !check_limit("the income in percent", settings->income_percent, MYR_MAX_INCOME_PERCENT, error) ||
        !check_limit("the unit cap", settings->unit_cap, MYR_MAX_UNIT_CAP, error))
        return false;
    // These flags only filled the first lobby.
    myr_setup_options options = options_for(lobby, settings);
    options.bots = options.teams = options.players = 0;
    if (adopt(lobby, settings, &options, error)) return true;
    MYR_WARNING("%s", error->text);
    myr_chat_hide_paths(error);
    return false;
}

bool myr_settings_name_next_map(myr_lobby *lobby, const char *name, myr_lobby_settings *settings,
                                myr_error *error) {
    const myr_catalog *catalog = myr_choices_get(lobby);
    *settings = lobby->settings;
    if (!name[0]) {
        const myr_catalog_entry *maps = catalog->maps.entries,
                                *present = myr_catalog_find(&catalog->maps, settings->map);
        name = maps[present ? (uint32_t)(present + 1 - maps) % catalog->maps.count : 0].name;
    }
    const myr_catalog_entry *scenario = myr_catalog_find(&catalog->scenarios, settings->scenario);
    if (!scenario || scenario->has_own_map)
        myr_text_copy(settings->scenario, sizeof settings->scenario, SKIRMISH);
    myr_text_copy(settings->map, sizeof settings->map, name);
    return find_offer(&catalog->maps, "map", settings->map, error);
}

static bool takes_part(const myr_lobby *lobby, const myr_seat_state *seat) {
    return !seat->closed &&
           (seat->bot || seat->holder.has_token || !is_open(lobby, (uint32_t)(seat - lobby->seats)));
}

bool myr_settings_can_start(const myr_lobby *lobby, myr_error *error) {
    uint32_t teams = 0, seats = 0, players = 0;
    for (const myr_seat_state *seat = lobby->seats; seat < lobby->seats + lobby->seat_count; seat++) {
        if (takes_part(lobby, seat) || seat->role == MYR_SCRIPT_SEAT) teams |= 1U << seat->team;
        players += takes_part(lobby, seat) && seat < lobby->seats + lobby->open_seats;
        seats += !seat->closed;
    }
    if (players < lobby->least_players)
        return MYR_FAIL(error, "this game needs %u or more: add a bot, or wait for another player",
                        lobby->least_players);
    return __builtin_popcount(teams) >= 2 || seats == 1 || lobby->least_players == 1 ||
           MYR_FAIL(error, "a match needs two teams: add a bot, change a team, or wait for another player");
}

myr_setup_options myr_settings_for_match(const myr_lobby *lobby) {
    myr_setup_options options = options_for(lobby, &lobby->settings);
    options.seat_count = lobby->seat_count;
    for (uint32_t seat = 0; seat < lobby->seat_count; seat++) {
        const myr_seat_state *state = &lobby->seats[seat];
        options.seats[seat] =
            (myr_seat){.taken = takes_part(lobby, state), .team = state->team, .bot = state->bot};
    }
    return options;
}
