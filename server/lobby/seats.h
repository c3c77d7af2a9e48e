// Who sits where, and the tokens that hold seats.
#pragma once

#include "server/lobby/state.h"

// NULL if its holder is away, or it has none.
myr_member *myr_seat_occupant(myr_lobby *lobby, int seat);
bool myr_seat_exists(const myr_lobby *lobby, int seat);
bool myr_seat_is_free(const myr_lobby *lobby, int seat);
bool myr_seat_is_defeated(const myr_lobby *lobby, int seat);
// Both give MYR_SPECTATOR if there is none.
int myr_seats_first_free(const myr_lobby *lobby);
int myr_seats_find_token(const myr_lobby *lobby, const myr_token *token);

// Gives up the member's present seat, and holds the new one, if any, under the member's name and token.
void myr_seat_move(myr_lobby *lobby, myr_member *member, int seat);
// In a match the name stays, for the result and the file, until someone else takes the seat.
void myr_seat_release(myr_lobby *lobby, int seat);
bool myr_seat_set_bot(myr_lobby *lobby, int seat, uint32_t level, myr_error *error);

// Who plays with whom: what players agree to by getting ready.
typedef struct {
    uint8_t teams[MYR_MAX_PLAYERS], bots[MYR_MAX_PLAYERS];
    uint32_t member_ids[MYR_MAX_PLAYERS];
} myr_sides;

myr_sides myr_seats_get_sides(myr_lobby *lobby);
// Of everyone but `except`, which may be NULL.
void myr_seats_clear_ready(myr_lobby *lobby, const myr_member *except);
// Does so if the sides are no longer as before. Whoever changed them has agreed to the new ones.
void myr_seats_clear_ready_if_changed(myr_lobby *lobby, const myr_sides *before, const myr_member *changer);

// Takes teams and bots from the match that has just been opened, and the holders too if it was resumed.
void myr_seats_follow_match(myr_lobby *lobby);
// A spectator sees through the fog, so could tell one player what another is doing.
bool myr_seats_bar_spectators(const myr_lobby *lobby);
// The result of the match, which is over, with its players' names.
myr_result myr_seats_name_result(const myr_lobby *lobby);
