#include "server/setup/seats.h"

void myr_seats_take(myr_scenario *scenario, uint32_t player) {
    for (; scenario->seat_count <= player; scenario->seat_count++)
        scenario->seats[scenario->seat_count].team = (uint8_t)scenario->seat_count;
    scenario->seats[player].taken = true;
}

static void follow_lobby(myr_scenario *scenario, const myr_setup_options *options) {
    for (uint32_t i = 0; i < MYR_MIN(scenario->seat_count, options->seat_count); i++) {
        myr_seat chosen = options->seats[i];
        if (!scenario->seats[i].taken || scenario->seats[i].role || !chosen.taken) continue;
        scenario->seats[i].team = chosen.team % MYR_MAX_PLAYERS;
        scenario->seats[i].bot = MYR_MIN(chosen.bot, MYR_RUSH_BOT);
    }
}

static uint8_t level_of_bot(const myr_setup_options *options, uint32_t bot) {
    if (!options->bot_level_count) return MYR_NORMAL_BOT;
    return options->bot_levels[MYR_MIN(bot, options->bot_level_count - 1)];
}

uint32_t myr_seats_in_play(const myr_scenario *scenario, const myr_setup_options *options) {
    uint32_t count = options->players, seats = 0;
    if (!count)
        count = MYR_MIN(MYR_MAX(MYR_MAX(options->bots, options->teams), scenario->least_players),
                        scenario->open_seats);
    for (uint32_t seat = 0; seat < scenario->open_seats; seat++)
        seats |= (uint32_t)(options->seat_count ? seat < options->seat_count && options->seats[seat].taken
                                                : seat < count)
                 << seat;
    return seats;
}

static bool close_unused_seats(myr_scenario *scenario, const myr_setup_options *options, myr_error *error) {
    uint32_t in_play = myr_seats_in_play(scenario, options);
    if (!scenario->open_seats) return true;
    if (options->players > scenario->open_seats ||
        (uint32_t)__builtin_popcount(in_play) < scenario->least_players)
        return MYR_FAIL(error, "%sthe scenario takes %u to %u players",
                        options->seat_count ? "" : "--players: ", scenario->least_players,
                        scenario->open_seats);
    for (uint32_t seat = 0; seat < scenario->open_seats; seat++)
        scenario->seats[seat].taken = in_play >> seat & 1;
    while (!scenario->seats[scenario->seat_count - 1].taken) scenario->seat_count--;
    return true;
}

// Neutral seats share a team that nobody else has, by which turrets tell their units.
static void gather_neutrals(myr_scenario *scenario) {
    uint32_t teams = 0;
    for (const myr_seat *seat = scenario->seats; seat < scenario->seats + scenario->seat_count; seat++)
        if (seat->role != MYR_NEUTRAL_SEAT) teams |= 1U << seat->team;
    for (myr_seat *seat = scenario->seats; seat < scenario->seats + scenario->seat_count; seat++)
        if (seat->role == MYR_NEUTRAL_SEAT) seat->team = (uint8_t)__builtin_ctz(~teams);
}

static bool follow_flags(myr_scenario *scenario, const myr_setup_options *options, myr_error *error) {
    myr_seat *taken[MYR_MAX_PLAYERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < scenario->seat_count; i++)
        if (scenario->seats[i].taken && !scenario->seats[i].role) taken[count++] = &scenario->seats[i];
    if (options->bots > count)
        return MYR_FAIL(error, "--bots %u: the scenario has only %u seats", options->bots, count);
    if (options->teams > count)
        return MYR_FAIL(error, "--teams %u: the scenario has only %u seats", options->teams, count);
    for (uint32_t i = 0; i < count; i++) {
        if (options->teams) taken[i]->team = (uint8_t)(i * options->teams / count);
        if (i + options->bots >= count && (i || !options->keeps_seat))
            taken[i]->bot = level_of_bot(options, i + options->bots - count);
    }
    return true;
}

bool myr_seats_assign(myr_scenario *scenario, const myr_setup_options *options, myr_error *error) {
    if (!close_unused_seats(scenario, options, error)) return false;
    if (options->seat_count)
        follow_lobby(scenario, options);
    else if (!follow_flags(scenario, options, error))
        return false;
    gather_neutrals(scenario);
    return true;
}
