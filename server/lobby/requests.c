#include "server/lobby/requests.h"

#include <string.h>

#include "server/lobby/admin.h"
#include "server/lobby/chat.h"
#include "server/lobby/delivery.h"
#include "server/lobby/idleness.h"
#include "server/lobby/members.h"
#include "server/lobby/phases.h"
#include "server/lobby/presets.h"
#include "server/lobby/seats.h"
#include "server/lobby/settings.h"
#include "shared/base/log.h"

static const myr_rate requesting = {MYR_MAX_REQUESTS_PER_SECOND, 8 * MYR_MAX_REQUESTS_PER_SECOND};

typedef bool handler(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error);

static bool is_host(const myr_lobby *lobby, const myr_member *member) {
    return member->id == lobby->host_id || member->is_admin;
}

static bool check_lock(const myr_lobby *lobby, const myr_member *member, myr_error *error) {
    return !lobby->config.options.is_locked || member->is_admin ||
           MYR_FAIL(error,
                    "this server is locked: only an admin changes the settings, the bots or the speed");
}

static bool is_bots(const myr_lobby *lobby, int seat) {
    return myr_seat_exists(lobby, seat) && lobby->seats[seat].bot;
}

static bool chat(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    return myr_chat_send(lobby, member, request->text, request->type == MYR_REQUEST_TEAM_CHAT, error);
}

static bool mark(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    return myr_chat_send_mark(lobby, member, &request->mark, error);
}

static bool take_name(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (strlen(request->text) >= MYR_MAX_NAME_BYTES)
        return MYR_FAIL(error, "a name has at most %d bytes", MYR_MAX_NAME_BYTES - 1);
    myr_member_rename(lobby, member, request->text);
    return true;
}

static bool take_seat(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    return myr_member_change_seat(lobby, member, request->seat, error);
}

static bool set_team(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (!myr_seat_exists(lobby, request->seat)) return MYR_FAIL(error, "there is no seat %d", request->seat);
    if (request->number >= MYR_MAX_PLAYERS)
        return MYR_FAIL(error, "teams go from 0 to %d", MYR_MAX_PLAYERS - 1);
    if (request->seat != member->seat && !is_host(lobby, member))
        return MYR_FAIL(error, "only the host changes the team of another seat");
    if (is_bots(lobby, request->seat) && !check_lock(lobby, member, error)) return false;
    lobby->seats[request->seat].team = (uint8_t)request->number;
    return true;
}

// A player who is not ready stops a countdown, unless the host has forced it.
static bool set_ready(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (member->seat == MYR_SPECTATOR) return MYR_FAIL(error, "only players get ready");
    member->ready = request->number;
    if (!member->ready && is_host(lobby, member)) lobby->start_is_forced = false;
    myr_error obstacle;
    if (member->ready && !myr_settings_can_start(lobby, &obstacle))
        myr_chat_answer(member, MYR_SERVER_NOTICE, obstacle.text);
    return true;
}

static bool vote_on_pause(myr_lobby *lobby, myr_member *member, const myr_request *request,
                          myr_error *error) {
    if (!lobby->match) return MYR_FAIL(error, "no match is running");
    if (!myr_phases_has_vote(lobby, member))
        return MYR_FAIL(error, "only those who are still playing vote on a pause");
    if (lobby->paused_by_admin && !request->number) return MYR_FAIL(error, "an admin has paused the match");
    if (member->wants_pause == (request->number != 0)) return true;
    member->wants_pause = request->number;
    myr_announce_to_others(lobby, member, member->wants_pause ? "%s asks for a pause" : "%s wants to go on",
                           member->name);
    return true;
}

static bool log_in(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    myr_password_verdict verdict = myr_passwords_try(&lobby->passwords, MYR_ADMIN_PASSWORD, request->text,
                                                     member->connection->address, lobby->now_ns);
    if (verdict != MYR_PASSWORD_RIGHT) {
        *error = myr_disconnect_explain(verdict == MYR_PASSWORD_WRONG ? MYR_DISCONNECT_ADMIN_PASSWORD
                                                                      : MYR_DISCONNECT_GUESSING);
        return false;
    }
    member->is_admin = true;
    MYR_INFO("%s is an admin", member->name);
    myr_chat_answer(member, MYR_SERVER_NOTICE, "you are an admin");
    return true;
}

static bool command(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (!member->is_admin) return MYR_FAIL(error, "commands need the admin password");
    return myr_admin_run(lobby, member, request->text, error);
}

static bool change_settings(myr_lobby *lobby, myr_member *member, const myr_request *request,
                            myr_error *error) {
    (void)member;
    return myr_settings_change(lobby, &request->settings, error);
}

static bool set_bot(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    (void)member;
    return myr_seat_set_bot(lobby, request->seat, request->number, error);
}

static bool apply_preset(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    (void)member;
    return myr_preset_apply(lobby, request->number, (uint32_t)request->seat, error);
}

static bool start(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    (void)request;
    if (lobby->phase == MYR_PHASE_WAITING && lobby->awaited == MYR_AWAIT_RETURN && !member->is_admin)
        return MYR_FAIL(error, "only an admin starts a resumed match before its players are back");
    return myr_phases_force_start(lobby, error);
}

static bool set_speed(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (!is_host(lobby, member) && !(lobby->match && myr_phases_has_vote(lobby, member)))
        return MYR_FAIL(error, "only the host can do that");
    return lobby->match && !member->is_admin ? myr_phases_ask_for_speed(lobby, member, request->number, error)
                                             : myr_phases_set_speed(lobby, request->number, error);
}

static bool kick(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    myr_member *kicked = myr_members_find(lobby, request->number);
    if (!kicked) return MYR_FAIL(error, "nobody has the id %u", request->number);
    if (kicked == member) return MYR_FAIL(error, "you cannot kick yourself");
    if (lobby->match && kicked->seat != MYR_SPECTATOR && !member->is_admin)
        return MYR_FAIL(error, "only an admin can kick a player out of a match");
    myr_members_expel(lobby, kicked, MYR_DISCONNECT_KICKED, request->text);
    return true;
}

static bool free_seat(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (is_bots(lobby, request->seat) && !check_lock(lobby, member, error)) return false;
    return myr_members_free_seat(lobby, request->seat, error);
}

static const struct {
    handler *handle;
    bool is_the_hosts, is_before_match, can_be_locked, is_speech;
} requests[MYR_REQUEST_COUNT] = {
    [MYR_REQUEST_CHAT] = {.handle = chat, .is_speech = true},
    [MYR_REQUEST_TEAM_CHAT] = {.handle = chat, .is_speech = true},
    [MYR_REQUEST_NAME] = {.handle = take_name, .is_speech = true},
    [MYR_REQUEST_SEAT] = {.handle = take_seat},
    [MYR_REQUEST_TEAM] = {.handle = set_team, .is_before_match = true},
    [MYR_REQUEST_READY] = {.handle = set_ready, .is_before_match = true},
    [MYR_REQUEST_PAUSE] = {.handle = vote_on_pause},
    [MYR_REQUEST_LOGIN] = {.handle = log_in},
    [MYR_REQUEST_COMMAND] = {.handle = command},
    [MYR_REQUEST_MARK] = {.handle = mark, .is_speech = true},
    [MYR_REQUEST_SETTINGS] = {.handle = change_settings,
                              .can_be_locked = true,
                              .is_the_hosts = true,
                              .is_before_match = true},
    [MYR_REQUEST_BOT] = {.handle = set_bot, .can_be_locked = true, .is_the_hosts = true},
    [MYR_REQUEST_START] = {.handle = start, .is_the_hosts = true},
    [MYR_REQUEST_SPEED] = {.handle = set_speed, .can_be_locked = true},
    [MYR_REQUEST_KICK] = {.handle = kick, .is_the_hosts = true},
    [MYR_REQUEST_FREE_SEAT] = {.handle = free_seat, .is_the_hosts = true},
    [MYR_REQUEST_PRESET] = {.handle = apply_preset,
                            .can_be_locked = true,
                            .is_the_hosts = true,
                            .is_before_match = true},
};

static bool carry_out(myr_lobby *lobby, myr_member *member, const myr_request *request, myr_error *error) {
    if (!myr_token_bucket_spend(&member->requests, requesting, 1, lobby->now_ns))
        return MYR_FAIL(error, "too many requests; slow down");
    if (requests[request->type].is_speech && lobby->now_ns < member->muted_until_ns)
        return MYR_FAIL(error, "you are muted");
    if (requests[request->type].can_be_locked && !check_lock(lobby, member, error)) return false;
    if (requests[request->type].is_the_hosts && !is_host(lobby, member))
        return MYR_FAIL(error, "only the host can do that");
    if (requests[request->type].is_before_match && lobby->match)
        return MYR_FAIL(error, "the match has already begun");
    return requests[request->type].handle(lobby, member, request, error);
}

static void take_request(myr_lobby *lobby, myr_member *member, const myr_request *request) {
    myr_idleness_note_activity(lobby, member);
    myr_error error;
    myr_sides sides = myr_seats_get_sides(lobby);
    if (!carry_out(lobby, member, request, &error)) myr_chat_answer(member, MYR_SERVER_DENIED, error.text);
    myr_seats_clear_ready_if_changed(lobby, &sides, member);
    // Roles may have changed, and the next request may be in the same packet.
    myr_members_review(lobby);
}

// An order that crosses the end of its match on the wire is no fault of the player's.
static void take_order(myr_lobby *lobby, myr_member *member, myr_blob order) {
    if (member->load_state != MYR_LOAD_STREAMING) return;
    if (member->seat == MYR_SPECTATOR) {
        myr_chat_answer(member, MYR_SERVER_DENIED, "spectators give no orders");
        return;
    }
    myr_input_status verdict =
        myr_input_queue_add(lobby->match->input_queue, (uint32_t)member->seat, order.data, order.size);
    if (verdict != MYR_ORDER_QUEUED)
        myr_chat_answer(member, MYR_SERVER_DENIED,
                        verdict == MYR_ORDER_INVALID ? "that is no valid order"
                                                     : "too many orders are waiting");
}

void myr_requests_take(myr_lobby *lobby, myr_member *member, const myr_client_message *message) {
    switch (message->kind) {
    case MYR_CLIENT_REQUEST: take_request(lobby, member, &message->request); break;
    case MYR_CLIENT_ORDER: take_order(lobby, member, message->order); break;
    case MYR_CLIENT_WANT_CONTENT: myr_delivery_take_content_request(member, message->epoch); break;
    case MYR_CLIENT_LOADED: myr_delivery_take_loaded(lobby, member, message->epoch); break;
    case MYR_CLIENT_JOIN:
    case MYR_CLIENT_MESSAGE_TYPES: break;
    }
}

void myr_requests_send_refusals(myr_lobby *lobby) {
    myr_refusal refusal, last = {0};
    while (lobby->match && myr_input_queue_next_refusal(lobby->match->input_queue, &refusal)) {
        myr_member *member = myr_seat_occupant(lobby, refusal.player);
        // Builders that went together find out together.
        bool is_repeat = refusal.player == last.player && strcmp(refusal.text, last.text) == 0;
        if (member && !is_repeat) myr_chat_answer(member, MYR_SERVER_DENIED, refusal.text);
        last = refusal;
    }
}
