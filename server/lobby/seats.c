#include "server/lobby/seats.h"

#include "server/lobby/chat.h"
#include "server/lobby/saving.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

myr_member *myr_seat_occupant(myr_lobby *lobby, int seat) {
    MYR_EACH_MEMBER(member, lobby) {
        if (member->seat == seat) return member;
    }
    return NULL;
}

bool myr_seat_exists(const myr_lobby *lobby, int seat) {
    return seat >= 0 && seat < (int)lobby->seat_count && !lobby->seats[seat].closed;
}

bool myr_seat_is_defeated(const myr_lobby *lobby, int seat) {
    return lobby->match && lobby->match->status.defeated >> seat & 1;
}

bool myr_seat_is_free(const myr_lobby *lobby, int seat) {
    return myr_seat_exists(lobby, seat) && !lobby->seats[seat].bot && !lobby->seats[seat].holder.has_token;
}

int myr_seats_first_free(const myr_lobby *lobby) {
    for (int seat = 0; seat < (int)lobby->seat_count; seat++)
        if (myr_seat_is_free(lobby, seat) && !myr_seat_is_defeated(lobby, seat)) return seat;
    return MYR_SPECTATOR;
}

static void hash_token(uint8_t hash[MYR_TOKEN_HASH_BYTES], const myr_token *token) {
    crypto_generichash(hash, MYR_TOKEN_HASH_BYTES, token->bytes, sizeof token->bytes, NULL, 0);
}

int myr_seats_find_token(const myr_lobby *lobby, const myr_token *token) {
    uint8_t hash[MYR_TOKEN_HASH_BYTES];
    hash_token(hash, token);
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) {
        const myr_recorded_seat *holder = &lobby->seats[seat].holder;
        if (holder->has_token && sodium_memcmp(hash, holder->token_hash, sizeof hash) == 0) return seat;
    }
    return MYR_SPECTATOR;
}

static void record_holders(const myr_lobby *lobby) {
    if (!lobby->match || !lobby->match->recorder) return;
    myr_recorded_seats holders;
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++) holders.seats[seat] = lobby->seats[seat].holder;
    myr_recorder_set_seats(lobby->match->recorder, &holders);
}

static void hand_to_bot(myr_lobby *lobby, int seat, myr_bot_level level) {
    if (lobby->match && lobby->seats[seat].bot != level) {
        myr_input_queue_set_bot(lobby->match->input_queue, (uint32_t)seat, level);
        myr_saving_flush(lobby);
    }
    lobby->seats[seat].bot = (uint8_t)level;
}

void myr_seat_release(myr_lobby *lobby, int seat) {
    myr_recorded_seat *holder = &lobby->seats[seat].holder;
    myr_recorded_seat released = {0};
    if (lobby->match) memcpy(released.name, holder->name, sizeof released.name);
    bool was_held = holder->has_token;
    *holder = released;
    record_holders(lobby);
    if (was_held) myr_saving_flush(lobby);
}

void myr_seat_move(myr_lobby *lobby, myr_member *member, int seat) {
    if (member->seat != MYR_SPECTATOR && member->seat != seat) myr_seat_release(lobby, member->seat);
    member->seat = seat;
    if (seat == MYR_SPECTATOR) return;
    myr_recorded_seat *holder = &lobby->seats[seat].holder;
    myr_recorded_seat before = *holder;
    holder->has_token = true;
    memcpy(holder->name, member->name, sizeof holder->name);
    hash_token(holder->token_hash, &member->token);
    hand_to_bot(lobby, seat, MYR_NO_BOT);
    record_holders(lobby);
    // While ticks run, a new name can wait for the next block. A flush would cut a block short for each.
    bool ticks_run = lobby->phase == MYR_PHASE_PLAYING && !lobby->paused_by_vote && !lobby->paused_by_admin;
    if (!before.has_token || memcmp(before.token_hash, holder->token_hash, sizeof before.token_hash) != 0 ||
        (!ticks_run && strcmp(before.name, holder->name) != 0))
        myr_saving_flush(lobby);
    lobby->has_seated_anyone = true;
}

bool myr_seat_set_bot(myr_lobby *lobby, int seat, uint32_t level, myr_error *error) {
    if (!myr_seat_exists(lobby, seat)) return MYR_FAIL(error, "there is no seat %d", seat);
    if (level > MYR_RUSH_BOT) return MYR_FAIL(error, "there is no bot of level %u", level);
    if (myr_seat_occupant(lobby, seat)) return MYR_FAIL(error, "a player sits in seat %d", seat);
    hand_to_bot(lobby, seat, level);
    return true;
}

myr_sides myr_seats_get_sides(myr_lobby *lobby) {
    myr_sides sides = {0};
    for (uint32_t seat = 0; seat < lobby->seat_count; seat++) {
        sides.teams[seat] = lobby->seats[seat].team;
        sides.bots[seat] = lobby->seats[seat].bot;
    }
    MYR_EACH_MEMBER(member, lobby) {
        if (member->seat != MYR_SPECTATOR) sides.member_ids[member->seat] = member->id;
    }
    return sides;
}

void myr_seats_clear_ready(myr_lobby *lobby, const myr_member *except) {
    MYR_EACH_MEMBER(member, lobby) {
        if (member == except || !member->ready) continue;
        member->ready = false;
        myr_chat_answer(member, MYR_SERVER_NOTICE, "the sides have changed; get ready again");
    }
}

void myr_seats_clear_ready_if_changed(myr_lobby *lobby, const myr_sides *before, const myr_member *changer) {
    myr_sides now = myr_seats_get_sides(lobby);
    if (memcmp(&now, before, sizeof now) != 0) myr_seats_clear_ready(lobby, changer);
}

void myr_seats_follow_match(myr_lobby *lobby) {
    const myr_match *match = lobby->match;
    lobby->seat_count = match->seat_count;
    for (uint32_t seat = 0; seat < match->seat_count; seat++) {
        myr_seat_state *state = &lobby->seats[seat];
        state->team = match->seats[seat].team;
        state->bot = match->seats[seat].bot;
        state->closed = !match->seats[seat].taken || match->seats[seat].role;
        state->role = match->seats[seat].role;
        if (!match->scenario) state->holder = match->resumed.seats.seats[seat];
    }
    record_holders(lobby);
}

bool myr_seats_bar_spectators(const myr_lobby *lobby) {
    if (!lobby->match || !lobby->match->fog || lobby->settings.allow_spectators) return false;
    uint32_t for_people = 0;
    uint32_t held = 0;
    for (int seat = 0; seat < (int)lobby->seat_count; seat++) {
        held += lobby->seats[seat].holder.has_token;
        for_people += lobby->seats[seat].holder.has_token || myr_seat_is_free(lobby, seat);
    }
    return held >= 1 && for_people >= 2;
}

myr_result myr_seats_name_result(const myr_lobby *lobby) {
    myr_result result = *myr_runner_result(lobby->match->runner);
    for (uint32_t seat = 0; seat < result.player_count; seat++) {
        const myr_seat_state *state = &lobby->seats[seat];
        char *name = result.players[seat].name;
        const char *title = myr_seat_title(state->holder.name, state->bot);
        if (state->role) title = myr_role_title(state->role);
        if (title)
            snprintf(name, MYR_MAX_NAME_BYTES, "%s", title);
        else if (!state->closed)
            snprintf(name, MYR_MAX_NAME_BYTES, "Seat %u", seat);
    }
    return result;
}
