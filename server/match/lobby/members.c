#include "server/match/lobby/members.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "server/match/delivery.h"
#include "server/match/lobby/chat.h"
#include "server/match/lobby/seats.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#define ADMITTED MYR_DISCONNECT_REASONS

myr_member *myr_members_find(myr_server *server, uint32_t id) {
    MYR_EACH_MEMBER(member, server) {
        if (member->id == id) return member;
    }
    return NULL;
}

uint32_t myr_members_count(myr_server *server) {
    uint32_t count = 0;
    MYR_EACH_MEMBER(member, server) count++;
    return count;
}

uint32_t myr_members_count_spectators(myr_server *server) {
    uint32_t count = 0;
    MYR_EACH_MEMBER(member, server) count += member->seat == MYR_SPECTATOR;
    return count;
}

static bool is_name_taken(myr_server *server, const myr_member *asking) {
    MYR_EACH_MEMBER(member, server) {
        if (member != asking && myr_names_match(member->name, asking->name)) return true;
    }
    return false;
}

void myr_member_rename(myr_server *server, myr_member *member, const char *name) {
    enum { NUMBER_BYTES = 12 };
    char text[MYR_MAX_NAME_BYTES];
    myr_text_copy(text, sizeof text, name);
    const char *wanted = myr_text_trim(text);
    if (!wanted[0]) wanted = member->seat == MYR_SPECTATOR ? "Spectator" : "Player";
    myr_text_copy(member->name, sizeof member->name, wanted);
    for (uint32_t number = 2; is_name_taken(server, member); number++) {
        myr_text_copy(member->name, sizeof member->name - NUMBER_BYTES, wanted);
        snprintf(member->name + strlen(member->name), NUMBER_BYTES, " %u", number);
    }
    myr_seat_move(server, member, member->seat);
}

// An admin before a player; a spectator only if the role is already theirs.
static int claim_to_host(const myr_server *server, const myr_member *member) {
    bool is_host = member->id == server->host_id;
    if (member->is_admin) return 3 + is_host;
    return is_host ? 2 : member->seat != MYR_SPECTATOR;
}

static void choose_host(myr_server *server) {
    uint32_t chosen = 0;
    int best = 0;
    MYR_EACH_MEMBER(member, server) {
        int claim = claim_to_host(server, member);
        if (claim < best || (claim == best && member->id > chosen)) continue;
        best = claim;
        chosen = member->id;
    }
    server->host_id = chosen;
}

static myr_disconnect_reason check_password(myr_server *server, const myr_connection *connection,
                                            const myr_join *join) {
    bool as_admin = join->admin_password[0];
    switch (myr_passwords_try(&server->passwords, as_admin ? MYR_ADMIN_PASSWORD : MYR_JOIN_PASSWORD,
                              as_admin ? join->admin_password : join->password, connection->address,
                              server->now_ns)) {
    case MYR_PASSWORD_RIGHT: return ADMITTED;
    case MYR_PASSWORD_WRONG: return as_admin ? MYR_DISCONNECT_ADMIN_PASSWORD : MYR_DISCONNECT_PASSWORD;
    default: return MYR_DISCONNECT_GUESSING;
    }
}

// Turns a wish for a seat into a seat, or into spectating.
static myr_disconnect_reason grant_seat(myr_server *server, int *seat, bool is_admin) {
    bool wanted_any = *seat == MYR_ANY_SEAT;
    if (wanted_any) *seat = myr_seats_first_free(server);
    if (*seat == MYR_SPECTATOR) {
        if (myr_members_count_spectators(server) >= MYR_MAX_SPECTATORS) return MYR_DISCONNECT_FULL;
        if (is_admin || !myr_seats_bar_spectators(server)) return ADMITTED;
        return wanted_any ? MYR_DISCONNECT_FULL : MYR_DISCONNECT_NO_SPECTATORS;
    }
    if (!myr_seat_exists(server, *seat)) return MYR_DISCONNECT_NO_SUCH_SEAT;
    // An admin could free the seat anyway.
    bool is_left = server->seats[*seat].holder.has_token && !myr_seat_occupant(server, *seat);
    return myr_seat_is_free(server, *seat) || (is_admin && is_left) ? ADMITTED : MYR_DISCONNECT_SEAT_TAKEN;
}

static myr_disconnect_reason find_place(myr_server *server, const myr_join *join, int *seat) {
    *seat = join->token_use == MYR_NO_TOKEN ? MYR_SPECTATOR : myr_seats_find_token(server, &join->token);
    if (*seat != MYR_SPECTATOR) return ADMITTED;
    if (join->token_use == MYR_TOKEN_OR_NOTHING) return MYR_DISCONNECT_UNKNOWN_TOKEN;
    *seat = join->seat;
    return grant_seat(server, seat, join->admin_password[0]);
}

// A connection that the server still believes in hands on its member, with its place in line for the host's
// role.
static myr_member *make_room(myr_server *server, int seat) {
    myr_member *member = seat == MYR_SPECTATOR ? NULL : myr_seat_occupant(server, seat);
    if (member) {
        uint32_t id = member->id;
        myr_delivery_withdraw(server, member);
        member->connection->owner = NULL;
        myr_listener_close(server->listener, member->connection, MYR_DISCONNECT_REPLACED);
        *member = (myr_member){.id = id};
        return member;
    }
    for (member = server->members; member < server->members + MYR_MAX_MEMBERS; member++) {
        if (member->connection) continue;
        *member = (myr_member){.id = ++server->last_member_id};
        return member;
    }
    return NULL;
}

static void welcome(myr_server *server, myr_member *member, const myr_join *join) {
    member->is_admin = join->admin_password[0];
    member->wants_pause = server->paused_by_vote;
    member->token = join->token;
    if (join->token_use == MYR_NO_TOKEN) randombytes_buf(&member->token, sizeof member->token);
    bool keeps_name = !join->name[0] && member->seat != MYR_SPECTATOR;
    myr_member_rename(server, member, keeps_name ? server->seats[member->seat].holder.name : join->name);
    server->needs_reset = true;

    choose_host(server);
    myr_delivery_tell_place(server, member);
    char role[32] = "as a spectator";
    if (member->seat != MYR_SPECTATOR) snprintf(role, sizeof role, "in seat %d", member->seat);
    MYR_INFO("%s joined from %s %s", member->name, myr_address_format(member->connection->address).text,
             role);
    myr_announce_to_others(server, member, "%s joined", member->name);
}

void myr_members_admit(myr_server *server, myr_connection *connection, const myr_join *join) {
    int seat = MYR_SPECTATOR;
    myr_disconnect_reason refusal =
        server->stop_is_asked ? MYR_DISCONNECT_STOPPING : check_password(server, connection, join);
    if (refusal == ADMITTED) refusal = find_place(server, join, &seat);
    myr_member *member = refusal == ADMITTED ? make_room(server, seat) : NULL;
    if (!member) {
        if (refusal == ADMITTED) refusal = MYR_DISCONNECT_FULL;
        MYR_INFO("refused %s: %s", myr_address_format(connection->address).text,
                 myr_disconnect_explain(refusal).text);
        myr_listener_close(server->listener, connection, refusal);
        return;
    }
    connection->owner = member;
    member->connection = connection;
    member->seat = seat;
    welcome(server, member, join);
}

void myr_members_remove(myr_server *server, myr_member *member, myr_disconnect_reason reason) {
    myr_delivery_withdraw(server, member);
    member->connection = NULL;
    if (reason == MYR_DISCONNECT_STOPPING) return;
    bool is_player = member->seat != MYR_SPECTATOR;
    if (is_player && !server->match) myr_seat_release(server, member->seat);
    if (is_player && reason != MYR_DISCONNECT_LEAVING) server->last_drop_ns = server->now_ns;

    myr_error news;
    if (reason == MYR_DISCONNECT_LEAVING)
        myr_error_set(&news, "%s left", member->name);
    else
        myr_error_set(&news, "%s is gone: %s", member->name, myr_disconnect_explain(reason).text);
    MYR_INFO("%s", news.text);
    myr_announce_to_others(server, member, "%s", news.text);
}

void myr_members_expel(myr_server *server, myr_member *member, myr_disconnect_reason reason) {
    myr_seat_move(server, member, MYR_SPECTATOR);
    myr_listener_close(server->listener, member->connection, reason);
}

bool myr_member_change_seat(myr_server *server, myr_member *member, int seat, myr_error *error) {
    if (seat == member->seat || (seat == MYR_ANY_SEAT && member->seat != MYR_SPECTATOR)) return true;
    if (server->match && member->seat != MYR_SPECTATOR)
        return MYR_FAIL(error, "players keep their seats during a match");
    if (server->match_ended_ns) return MYR_FAIL(error, "the match is over");
    if (seat == MYR_ANY_SEAT && myr_seats_first_free(server) == MYR_SPECTATOR)
        return MYR_FAIL(error, "no seat is free");
    myr_disconnect_reason refusal = grant_seat(server, &seat, member->is_admin);
    if (refusal != ADMITTED) return MYR_FAIL(error, "%s", myr_disconnect_explain(refusal).text);
    // A spectator's token may have come to hold a seat for another connection meanwhile.
    if (member->seat == MYR_SPECTATOR && myr_seats_find_token(server, &member->token) != MYR_SPECTATOR)
        randombytes_buf(&member->token, sizeof member->token);
    myr_delivery_withdraw(server, member);
    myr_seat_move(server, member, seat);
    member->ready = false;
    myr_delivery_tell_place(server, member);
    return true;
}

void myr_members_review(myr_server *server) {
    choose_host(server);
    if (!myr_seats_bar_spectators(server)) return;
    MYR_EACH_MEMBER(member, server) {
        if (member->seat == MYR_SPECTATOR && !member->is_admin && member->id != server->host_id)
            myr_listener_close(server->listener, member->connection, MYR_DISCONNECT_NO_SPECTATORS);
    }
}
