#include "server/lobby/idleness.h"

#include "server/lobby/chat.h"
#include "server/lobby/members.h"

enum { WARNING_SECONDS = 15 };

void myr_idleness_note_activity(const myr_lobby *lobby, myr_member *member) {
    member->active_ns = lobby->now_ns;
    member->is_idle = false;
    member->unseat_ns = 0;
}

// To wait for a match, or for company, is not to idle.
static bool is_waiting(myr_lobby *lobby, const myr_member *member) {
    if (lobby->phase != MYR_PHASE_LOBBY || member->ready) return true;
    MYR_EACH_MEMBER(other, lobby) {
        if (other != member && other->seat != MYR_SPECTATOR) return false;
    }
    return true;
}

static bool do_only_idlers_delay(myr_lobby *lobby) {
    bool is_anyone_ready = false;
    MYR_EACH_MEMBER(member, lobby) {
        if (member->seat != MYR_SPECTATOR && !member->ready && !member->is_idle) return false;
        is_anyone_ready |= member->ready;
    }
    return is_anyone_ready;
}

static void warn_or_unseat(myr_lobby *lobby, myr_member *member) {
    uint32_t seconds = MYR_MIN(lobby->config.options.idle_seconds, (uint32_t)WARNING_SECONDS);
    if (!member->unseat_ns) {
        member->unseat_ns = myr_ms_after(lobby->now_ns, seconds * 1000ULL);
        MYR_ANNOUNCE(lobby, "%s is idle, and gives up the seat in %u s unless they answer", member->name,
                     seconds);
    }
    if (lobby->now_ns < member->unseat_ns) return;
    member->unseat_ns = 0;
    if (myr_member_change_seat(lobby, member, MYR_SPECTATOR, &(myr_error){0}))
        MYR_ANNOUNCE(lobby, "%s was idle, and is now a spectator", member->name);
    else
        myr_members_expel(lobby, member, MYR_DISCONNECT_KICKED, "idle, with no room to spectate");
}

void myr_idleness_review(myr_lobby *lobby) {
    uint64_t limit_ms = lobby->config.options.idle_seconds * 1000ULL;
    if (!limit_ms) return;
    MYR_EACH_MEMBER(member, lobby) {
        if (!member->active_ns || is_waiting(lobby, member)) myr_idleness_note_activity(lobby, member);
        member->is_idle = lobby->now_ns >= myr_ms_after(member->active_ns, limit_ms);
    }
    bool are_others_waiting = do_only_idlers_delay(lobby);
    MYR_EACH_MEMBER(member, lobby) {
        if (are_others_waiting && member->is_idle && member->seat != MYR_SPECTATOR)
            warn_or_unseat(lobby, member);
        else
            member->unseat_ns = 0;
    }
}
