// Lines of text to clients. What goes to everyone shares a tenth of a client's budget, so that no number of
// talkers can crowd out the match.
#pragma once

#include "server/lobby/state.h"

#define MYR_SERVER_NAME "Server"

// From a member, or from the server's terminal if that is NULL.
bool myr_chat_send(myr_lobby *lobby, const myr_member *from, const char *text, bool team_only,
                   myr_error *error);

// To everyone but `subject`, which may be NULL. Left out when there is too much talk.
void myr_announce_to_others(myr_lobby *lobby, const myr_member *subject, const char *format, ...)
    MYR_PRINTF(3, 4);
#define MYR_ANNOUNCE(lobby, ...) myr_announce_to_others(lobby, NULL, __VA_ARGS__)

// `kind` is a notice or a denial. Left out for a member who is far behind with reading.
void myr_chat_answer(myr_member *member, myr_server_message_type kind, const char *text);
// The same, or for the server's terminal if `member` is NULL.
void myr_chat_reply(myr_lobby *lobby, myr_member *member, myr_server_message_type kind, const char *format,
                    ...) MYR_PRINTF(4, 5);
// Makes an error fit for a client, who must not learn where the server keeps its files.
void myr_chat_hide_paths(myr_error *error);
// Shows it to the author's team. Its bots hear a ping too.
bool myr_chat_send_mark(myr_lobby *lobby, myr_member *from, const myr_mark *mark, myr_error *error);
