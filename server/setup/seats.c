#include "server/setup/seats.h"

void myr_seats_take(myr_scenario *scenario, uint32_t player) {
    for (; scenario->seat_count <= player; scenario->seat_count++)
        scenario->seats[scenario->seat_count].team = (uint8_t)scenario->seat_count;
    scenario->seats[player].taken = true;
}

static void follow_lobby(myr_scenario *scenario, const myr_setup_options *options) {
    for (uint32_t i = 0; i < MYR_MIN(scenario->seat_count, options->seat_count); i++) {
        myr_seat chosen = options->seats[i];
        if (!scenario->seats[i].taken || !chosen.taken) continue;
        scenario->seats[i].team = chosen.team % MYR_MAX_PLAYERS;
        scenario->seats[i].bot = MYR_MIN(chosen.bot, MYR_RUSH_BOT);
    }
}

static uint8_t level_of_bot(const myr_setup_options *options, uint32_t bot) {
    if (!options->bot_level_count) return MYR_NORMAL_BOT;
    return options->bot_levels[MYR_MIN(bot, options->bot_level_count - 1)];
}

bool myr_seats_assign(myr_scenario *scenario, const myr_setup_options *options, myr_error *error) {
    if (options->seat_count) {
        follow_lobby(scenario, options);
        return true;
    }
    myr_seat *taken[MYR_MAX_PLAYERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < scenario->seat_count; i++)
        if (scenario->seats[i].taken) taken[count++] = &scenario->seats[i];
    if (options->bots > count)
        return MYR_FAIL(error, "--bots %u: the scenario has only %u seats", options->bots, count);
    if (options->teams > count)
        return MYR_FAIL(error, "--teams %u: the scenario has only %u seats", options->teams, count);
    for (uint32_t i = 0; i < count; i++) {
        if (options->teams) taken[i]->team = (uint8_t)(i * options->teams / count);
        if (i + options->bots >= count) taken[i]->bot = level_of_bot(options, i + options->bots - count);
    }
    return true;
}
