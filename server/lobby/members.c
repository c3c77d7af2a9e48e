#include "server/lobby/members.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "server/lobby/chat.h"
#include "server/lobby/delivery.h"
#include "server/lobby/publish.h"
#include "server/lobby/seats.h"
#include "server/lobby/settings.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#define ADMITTED MYR_DISCONNECT_REASONS

myr_member *myr_members_find(myr_lobby *lobby, uint32_t id) {
    MYR_EACH_MEMBER(member, lobby) {
        if (member->id == id) return member;
    }
    return NULL;
}

uint32_t myr_members_count(myr_lobby *lobby) {
    uint32_t count = 0;
    MYR_EACH_MEMBER(member, lobby) count++;
    return count;
}

uint32_t myr_members_count_spectators(myr_lobby *lobby) {
    uint32_t count = 0;
    MYR_EACH_MEMBER(member, lobby) count += member->seat == MYR_SPECTATOR;
    return count;
}

static bool is_name_taken(myr_lobby *lobby, const myr_member *asking) {
    if (myr_names_match(asking->name, MYR_SERVER_NAME)) return true;
    MYR_EACH_MEMBER(member, lobby) {
        if (member != asking && myr_names_match(member->name, asking->name)) return true;
    }
    return false;
}

void myr_member_rename(myr_lobby *lobby, myr_member *member, const char *name) {
    enum { NUMBER_BYTES = 12 };
    char text[MYR_MAX_NAME_BYTES];
    myr_text_copy(text, sizeof text, name);
    const char *wanted = myr_text_trim(text);
    if (!wanted[0]) wanted = member->seat == MYR_SPECTATOR ? "Spectator" : "Player";
    myr_text_copy(member->name, sizeof member->name, wanted);
    for (uint32_t number = 2; is_name_taken(lobby, member); number++) {
        myr_text_copy(member->name, sizeof member->name - NUMBER_BYTES, wanted);
        snprintf(member->name + strlen(member->name), NUMBER_BYTES, " %u", number);
    }
    myr_seat_move(lobby, member, member->seat);
}

// An admin before a player; a spectator only if the role is already theirs. Anyone before an idler.
static int claim_to_host(const myr_lobby *lobby, const myr_member *member) {
    bool is_host = member->id == lobby->host_id;
    int claim = member->is_admin ? 3 + is_host : is_host ? 2 : member->seat != MYR_SPECTATOR;
    return claim && !member->is_idle ? claim + 4 : claim;
}

static void choose_host(myr_lobby *lobby) {
    uint32_t chosen = 0;
    int best = 0;
    MYR_EACH_MEMBER(member, lobby) {
        int claim = claim_to_host(lobby, member);
        if (claim < best || (claim == best && member->id > chosen)) continue;
        best = claim;
        chosen = member->id;
    }
    lobby->host_id = chosen;
}

static myr_disconnect_reason check_password(myr_lobby *lobby, const myr_connection *connection,
                                            const myr_join *join) {
    bool as_admin = join->admin_password[0];
    switch (myr_passwords_try(&lobby->passwords, as_admin ? MYR_ADMIN_PASSWORD : MYR_JOIN_PASSWORD,
                              as_admin ? join->admin_password : join->password, connection->address,
                              lobby->now_ns)) {
    case MYR_PASSWORD_RIGHT: return ADMITTED;
    case MYR_PASSWORD_WRONG: return as_admin ? MYR_DISCONNECT_ADMIN_PASSWORD : MYR_DISCONNECT_PASSWORD;
    default: return MYR_DISCONNECT_GUESSING;
    }
}

// Turns a request for a seat into a seat, or into spectating.
static myr_disconnect_reason grant_seat(myr_lobby *lobby, int *seat, bool is_admin) {
    bool wanted_any = *seat == MYR_ANY_SEAT;
    if (wanted_any) *seat = myr_seats_first_free(lobby);
    if (*seat == MYR_SPECTATOR) {
        if (myr_members_count_spectators(lobby) >= MYR_MAX_SPECTATORS) return MYR_DISCONNECT_FULL;
        if (is_admin || !myr_seats_bar_spectators(lobby)) return ADMITTED;
        return wanted_any ? MYR_DISCONNECT_FULL : MYR_DISCONNECT_NO_SPECTATORS;
    }
    if (!myr_seat_exists(lobby, *seat)) return MYR_DISCONNECT_NO_SUCH_SEAT;
    // An admin could free the seat anyway.
    bool is_left = lobby->seats[*seat].holder.has_token && !myr_seat_occupant(lobby, *seat);
    return myr_seat_is_free(lobby, *seat) || (is_admin && is_left) ? ADMITTED : MYR_DISCONNECT_SEAT_TAKEN;
}

static myr_disconnect_reason find_seat(myr_lobby *lobby, const myr_join *join, int *seat) {
    *seat = join->token_use == MYR_NO_TOKEN ? MYR_SPECTATOR : myr_seats_find_token(lobby, &join->token);
    if (*seat != MYR_SPECTATOR) return ADMITTED;
    if (join->token_use == MYR_TOKEN_OR_NOTHING) return MYR_DISCONNECT_UNKNOWN_TOKEN;
    *seat = join->seat;
    return grant_seat(lobby, seat, join->admin_password[0]);
}

// A connection that the server still believes in hands on its member, with its place in line for the host's
// role.
static myr_member *take_member_slot(myr_lobby *lobby, int seat) {
    myr_member *member = seat == MYR_SPECTATOR ? NULL : myr_seat_occupant(lobby, seat);
    if (member) {
        myr_member kept = {.id = member->id, .muted_until_ns = member->muted_until_ns};
        myr_delivery_withdraw(lobby, member);
        member->connection->owner = NULL;
        myr_listener_close(lobby->listener, member->connection, MYR_DISCONNECT_REPLACED);
        *member = kept;
        return member;
    }
    for (member = lobby->members; member < lobby->members + MYR_MAX_MEMBERS; member++) {
        if (member->connection) continue;
        *member = (myr_member){.id = ++lobby->last_member_id};
        return member;
    }
    return NULL;
}

static void remember_departure(myr_lobby *lobby, const myr_member *member) {
    lobby->former_count = MYR_MIN(lobby->former_count + 1, (uint32_t)MYR_MAX_FORMER_MEMBERS);
    memmove(lobby->former + 1, lobby->former, (lobby->former_count - 1) * sizeof *lobby->former);
    lobby->former[0] = (myr_former_member){
        .id = member->id, .address = member->connection->address, .muted_until_ns = member->muted_until_ns};
    memcpy(lobby->former[0].name, member->name, sizeof member->name);
}

// Leaving and coming back does not end it.
static void carry_over_mute(const myr_lobby *lobby, myr_member *member) {
    for (const myr_former_member *left = lobby->former; left < lobby->former + lobby->former_count; left++)
        if (!member->is_admin && myr_addresses_share_site(left->address, member->connection->address))
            member->muted_until_ns = MYR_MAX(member->muted_until_ns, left->muted_until_ns);
}

static void welcome(myr_lobby *lobby, myr_member *member, const myr_join *join) {
    member->is_admin = join->admin_password[0];
    member->wants_pause = lobby->paused_by_vote;
    member->token = join->token;
    if (join->token_use == MYR_NO_TOKEN) randombytes_buf(&member->token, sizeof member->token);
    bool keeps_name =
        !join->name[0] && member->seat != MYR_SPECTATOR && lobby->seats[member->seat].holder.has_token;
    myr_member_rename(lobby, member, keeps_name ? lobby->seats[member->seat].holder.name : join->name);
    lobby->needs_reset = true;
    carry_over_mute(lobby, member);

    choose_host(lobby);
    myr_publish_seat(lobby, member);
    char role[32] = "as a spectator";
    if (member->seat != MYR_SPECTATOR) snprintf(role, sizeof role, "in seat %d", member->seat);
    MYR_INFO("%s joined from %s %s", member->name, myr_address_format(member->connection->address).text,
             role);
    myr_announce_to_others(lobby, member, "%s joined", member->name);
    const char *motd = lobby->config.options.motd;
    if (motd && *motd) myr_chat_answer(member, MYR_SERVER_NOTICE, motd);
}

void myr_members_admit(myr_lobby *lobby, myr_connection *connection, const myr_join *join) {
    int seat = MYR_SPECTATOR;
    myr_disconnect_reason refusal =
        lobby->is_stopping ? MYR_DISCONNECT_STOPPING : check_password(lobby, connection, join);
    if (refusal == ADMITTED) refusal = find_seat(lobby, join, &seat);
    myr_member *member = refusal == ADMITTED ? take_member_slot(lobby, seat) : NULL;
    if (!member) {
        if (refusal == ADMITTED) refusal = MYR_DISCONNECT_FULL;
        MYR_INFO("refused %s: %s", myr_address_format(connection->address).text,
                 myr_disconnect_explain(refusal).text);
        myr_listener_close(lobby->listener, connection, refusal);
        return;
    }
    connection->owner = member;
    member->connection = connection;
    member->seat = seat;
    welcome(lobby, member, join);
}

void myr_members_remove(myr_lobby *lobby, myr_member *member, myr_disconnect_reason reason) {
    myr_delivery_withdraw(lobby, member);
    remember_departure(lobby, member);
    member->connection = NULL;
    if (reason == MYR_DISCONNECT_STOPPING) return;
    bool is_player = member->seat != MYR_SPECTATOR;
    if (is_player && !lobby->match) {
        myr_seat_release(lobby, member->seat);
        // Or the match would begin with the sides that are left.
        if (myr_settings_can_start(lobby, &(myr_error){0})) myr_seats_clear_ready(lobby, NULL);
    }
    if (is_player && reason != MYR_DISCONNECT_LEAVING) lobby->last_drop_ns = lobby->now_ns;

    myr_error notice;
    if (reason == MYR_DISCONNECT_LEAVING)
        myr_error_set(&notice, "%s left", member->name);
    else
        myr_error_set(&notice, "%s is gone: %s", member->name, myr_disconnect_explain(reason).text);
    MYR_INFO("%s", notice.text);
    myr_announce_to_others(lobby, member, "%s", notice.text);
}

void myr_members_expel(myr_lobby *lobby, myr_member *member, myr_disconnect_reason reason,
                       const char *explanation) {
    myr_seat_move(lobby, member, MYR_SPECTATOR);
    myr_listener_close_explained(lobby->listener, member->connection, reason, explanation);
}

bool myr_member_change_seat(myr_lobby *lobby, myr_member *member, int seat, myr_error *error) {
    if (seat == member->seat || (seat == MYR_ANY_SEAT && member->seat != MYR_SPECTATOR)) return true;
    if (lobby->match && member->seat != MYR_SPECTATOR)
        return MYR_FAIL(error, "players keep their seats during a match");
    if (lobby->match && lobby->match->ended_ns) return MYR_FAIL(error, "the match is over");
    if (seat == MYR_ANY_SEAT && myr_seats_first_free(lobby) == MYR_SPECTATOR)
        return MYR_FAIL(error, "no seat is free");
    myr_disconnect_reason refusal = grant_seat(lobby, &seat, member->is_admin);
    if (refusal != ADMITTED) return MYR_FAIL(error, "%s", myr_disconnect_explain(refusal).text);
    // A spectator's token may have come to hold a seat for another connection meanwhile.
    if (member->seat == MYR_SPECTATOR && myr_seats_find_token(lobby, &member->token) != MYR_SPECTATOR)
        randombytes_buf(&member->token, sizeof member->token);
    myr_delivery_withdraw(lobby, member);
    myr_seat_move(lobby, member, seat);
    member->ready = false;
    myr_publish_seat(lobby, member);
    return true;
}

void myr_members_review(myr_lobby *lobby) {
    choose_host(lobby);
    if (!myr_seats_bar_spectators(lobby)) return;
    MYR_EACH_MEMBER(member, lobby) {
        if (member->seat == MYR_SPECTATOR && !member->is_admin && member->id != lobby->host_id)
            myr_listener_close(lobby->listener, member->connection, MYR_DISCONNECT_NO_SPECTATORS);
    }
}

bool myr_members_free_seat(myr_lobby *lobby, int seat, myr_error *error) {
    if (!myr_seat_exists(lobby, seat)) return MYR_FAIL(error, "there is no seat %d", seat);
    myr_member *occupant = myr_seat_occupant(lobby, seat);
    if (occupant && lobby->match)
        return MYR_FAIL(error, "%s is playing in seat %d; kick them to free it", occupant->name, seat);
    if (occupant) return myr_member_change_seat(lobby, occupant, MYR_SPECTATOR, error);
    myr_seat_release(lobby, seat);
    return myr_seat_set_bot(lobby, seat, MYR_NO_BOT, error);
}
