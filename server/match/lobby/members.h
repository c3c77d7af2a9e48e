// Clients coming and going, and which of them runs the lobby.
#pragma once

#include "server/match/state.h"

// Admits the client, or closes the connection with the reason.
void myr_members_admit(myr_server *server, myr_connection *connection, const myr_join *join);
// For a member whose connection has closed.
void myr_members_remove(myr_server *server, myr_member *member, myr_disconnect_reason reason);
// Also frees the seat, so that its token cannot bring the member back.
void myr_members_expel(myr_server *server, myr_member *member, myr_disconnect_reason reason);

// Makes the name one that nobody else has.
void myr_member_rename(myr_server *server, myr_member *member, const char *name);
// `seat` may be MYR_SPECTATOR or MYR_ANY_SEAT.
bool myr_member_change_seat(myr_server *server, myr_member *member, int seat, myr_error *error);

myr_member *myr_members_find(myr_server *server, uint32_t id);
uint32_t myr_members_count(myr_server *server);
uint32_t myr_members_count_spectators(myr_server *server);

// Passes on the host's role, and sends away spectators who may no longer watch.
void myr_members_review(myr_server *server);
