#include "server/lobby/presets.h"

#include "server/lobby/publish.h"
#include "server/lobby/seats.h"

// Whoever sits beyond the first `people` of the listed seats moves into an empty one among them.
static void close_up(myr_lobby *lobby, const int *seats, uint32_t count, uint32_t people) {
    for (uint32_t from = people, to = 0; from < count; from++) {
        myr_member *member = myr_seat_occupant(lobby, seats[from]);
        if (!member) continue;
        while (lobby->seats[seats[to]].holder.has_token) to++;
        myr_seat_move(lobby, member, seats[to]);
        myr_publish_seat(lobby, member);
    }
}

bool myr_preset_apply(myr_lobby *lobby, uint32_t teams, uint32_t team_size, myr_error *error) {
    if (teams < 2 || teams > MYR_MAX_PLAYERS || !team_size || team_size > MYR_MAX_PLAYERS)
        return MYR_FAIL(error, "a preset has two teams or more, and a seat or more in each");
    int seats[MYR_MAX_PLAYERS] = {0};
    uint32_t wanted = teams * team_size, count = 0, people = 0;
    uint8_t level = MYR_NORMAL_BOT;
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++) {
        if (!myr_seat_exists(lobby, seat)) continue;
        seats[count++] = seat;
        people += lobby->seats[seat].holder.has_token;
        if (lobby->seats[seat].bot) level = lobby->seats[seat].bot;
    }
    if (wanted > count) return MYR_FAIL(error, "that takes %u seats, and this map has %u", wanted, count);
    if (people > wanted) return MYR_FAIL(error, "that takes %u players, and %u are seated", wanted, people);
    // On a skirmish map for four, the first two seats face each other, and allies should be neighbours.
    if (wanted == 4 && team_size == 2 && !lobby->open_seats && (count == 4 || !lobby->settings.map[0])) {
        int second = seats[1];
        seats[1] = seats[2];
        seats[2] = second;
    }
    close_up(lobby, seats, count, people);
    for (uint32_t i = 0; i < count; i++) {
        myr_seat_state *seat = &lobby->seats[seats[i]];
        seat->team = (uint8_t)(i < wanted ? i / team_size : i);
        seat->bot = i >= wanted || seat->holder.has_token ? MYR_NO_BOT : seat->bot ? seat->bot : level;
    }
    return true;
}
