// Clients coming and going, and which of them runs the lobby.
#pragma once

#include "server/lobby/state.h"

// Admits the client, or closes the connection with the reason.
void myr_members_admit(myr_lobby *lobby, myr_connection *connection, const myr_join *join);
// For a member whose connection has closed.
void myr_members_remove(myr_lobby *lobby, myr_member *member, myr_disconnect_reason reason);
// Also frees the seat, so that its token cannot bring the member back. The explanation may be empty.
void myr_members_expel(myr_lobby *lobby, myr_member *member, myr_disconnect_reason reason,
                       const char *explanation);

// Makes the name one that nobody else has.
void myr_member_rename(myr_lobby *lobby, myr_member *member, const char *name);
// `seat` may be MYR_SPECTATOR or MYR_ANY_SEAT.
bool myr_member_change_seat(myr_lobby *lobby, myr_member *member, int seat, myr_error *error);
// Its occupant, who must not be playing, becomes a spectator.
bool myr_members_free_seat(myr_lobby *lobby, int seat, myr_error *error);

myr_member *myr_members_find(myr_lobby *lobby, uint32_t id);
uint32_t myr_members_count(myr_lobby *lobby);
uint32_t myr_members_count_spectators(myr_lobby *lobby);

// Passes on the host's role, and sends away spectators who may no longer watch.
void myr_members_review(myr_lobby *lobby);
