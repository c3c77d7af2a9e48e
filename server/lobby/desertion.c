#include "server/lobby/desertion.h"

#include "server/lobby/members.h"

static bool is_past_reset_time(const myr_lobby *lobby, uint64_t since_ns) {
    uint64_t seconds = lobby->config.options.reset_seconds;
    return lobby->now_ns >= myr_ms_after(since_ns, (seconds ? seconds : MYR_DEFAULT_RESET_SECONDS) * 1000);
}

// Whether the condition has held without a break for the reset time.
static bool has_lasted(const myr_lobby *lobby, bool condition, uint64_t *since_ns) {
    if (!condition) *since_ns = 0;
    if (condition && !*since_ns) *since_ns = lobby->now_ns;
    return condition && is_past_reset_time(lobby, *since_ns);
}

// Only a match that people were in, and that a lobby follows.
static bool has_everyone_left(myr_lobby *lobby) {
    if (lobby->config.options.skip_lobby || lobby->config.match->has_last_tick ||
        lobby->phase != MYR_PHASE_PLAYING || lobby->paused_by_admin || !lobby->needs_reset ||
        myr_members_count(lobby))
        return false;
    return !lobby->last_drop_ns || is_past_reset_time(lobby, lobby->last_drop_ns);
}

static bool awaits_return(const myr_lobby *lobby) {
    return lobby->phase == MYR_PHASE_WAITING && !lobby->match->scenario;
}

// A mere spectator cannot start a resumed match, so does not keep it waiting.
static bool has_nobody_returned(myr_lobby *lobby) {
    bool is_unattended =
        awaits_return(lobby) && (lobby->config.options.reset_seconds || myr_match_is_recovered(lobby));
    MYR_EACH_MEMBER(member, lobby) is_unattended &= member->seat == MYR_SPECTATOR && !member->is_admin;
    return has_lasted(lobby, is_unattended, &lobby->unattended_since_ns);
}

bool myr_recovery_has_waited_enough(myr_lobby *lobby) {
    bool is_anyone_back = false;
    MYR_EACH_MEMBER(member, lobby)
    is_anyone_back |= member->seat != MYR_SPECTATOR && member->load_state == MYR_LOAD_STREAMING;
    return is_anyone_back && myr_match_is_recovered(lobby) && is_past_reset_time(lobby, lobby->opened_ns);
}

bool myr_match_is_deserted(myr_lobby *lobby) {
    return has_nobody_returned(lobby) || has_everyone_left(lobby);
}

// A match of bots, or one with a last tick, comes to its end unwatched. A resumed one has its own wait.
static bool goes_on_alone(const myr_lobby *lobby) {
    if (lobby->phase != MYR_PHASE_PLAYING) return awaits_return(lobby);
    return !lobby->paused_by_vote && !lobby->paused_by_admin &&
           (!lobby->has_seated_anyone || lobby->config.match->has_last_tick);
}

bool myr_server_is_deserted(myr_lobby *lobby) {
    bool is_unused = lobby->stops_when_unused && !myr_members_count(lobby) && !goes_on_alone(lobby);
    return has_lasted(lobby, is_unused, &lobby->unused_since_ns);
}
