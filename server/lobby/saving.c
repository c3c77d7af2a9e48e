#include "server/lobby/saving.h"

#include "server/lobby/chat.h"
#include "server/lobby/named_save.h"
#include "shared/base/output.h"

// A disk that hangs must not keep players out of the match.
enum { LONGEST_HOLD_MS = 3000 };

static myr_awaited_flush *awaited_by(myr_lobby *lobby, myr_member *member) {
    return member ? &member->awaited_flush : &lobby->console_flush;
}

static void ask_for_flush(myr_lobby *lobby, bool with_checkpoint) {
    const myr_match *match = lobby->match;
    if (match && match->recorder && match->runner)
        myr_runner_flush(match->runner, ++lobby->flushes_asked, with_checkpoint);
}

void myr_saving_flush(myr_lobby *lobby) {
    ask_for_flush(lobby, false);
}

void myr_saving_save(myr_lobby *lobby, myr_member *admin) {
    ask_for_flush(lobby, true);
    awaited_by(lobby, admin)->is_save = true;
}

void myr_saving_hold_answers(myr_lobby *lobby, myr_member *member, uint64_t flushes_before) {
    if (lobby->flushes_asked == flushes_before) return;
    myr_awaited_flush *awaited = awaited_by(lobby, member);
    if (!awaited->number) awaited->hold_until_ns = myr_ms_after(lobby->now_ns, LONGEST_HOLD_MS);
    awaited->number = lobby->flushes_asked;
}

static void report(myr_lobby *lobby, myr_member *member, const myr_flush_outcome *outcome) {
    bool is_save = awaited_by(lobby, member)->is_save;
    myr_error error = outcome->error;
    if (member) myr_chat_hide_paths(&error);
    if (outcome->failed && is_save)
        myr_chat_reply(lobby, member, MYR_SERVER_DENIED, "not saved: %s", error.text);
    else if (outcome->failed)
        myr_chat_reply(lobby, member, MYR_SERVER_NOTICE,
                       "the match file cannot be written, so a crash would undo this");
    else if (is_save)
        myr_chat_reply(lobby, member, MYR_SERVER_NOTICE, "saved at tick %u", outcome->tick);
}

// Whether the member's answers must still wait.
static bool settle(myr_lobby *lobby, myr_member *member, const myr_flush_outcome *outcome) {
    myr_awaited_flush *awaited = awaited_by(lobby, member);
    if (!awaited->number) return false;
    if (outcome->number < awaited->number) return lobby->now_ns < awaited->hold_until_ns;
    report(lobby, member, outcome);
    *awaited = (myr_awaited_flush){0};
    return false;
}

static void settle_all(myr_lobby *lobby, const myr_flush_outcome *outcome) {
    myr_named_save_update(lobby, outcome);
    MYR_EACH_MEMBER(member, lobby) member->connection->is_held = settle(lobby, member, outcome);
    myr_writer *answers = &lobby->console_answers;
    if (settle(lobby, NULL, outcome) || !answers->size) return;
    myr_output_print(MYR_STDOUT, "%.*s", (int)answers->size, (const char *)answers->data);
    answers->size = 0;
}

void myr_saving_update(myr_lobby *lobby) {
    myr_flush_outcome outcome = {0};
    if (lobby->match && lobby->match->recorder) outcome = myr_recorder_last_flush(lobby->match->recorder);
    settle_all(lobby, &outcome);
}

void myr_saving_end(myr_lobby *lobby, uint32_t last_tick, const myr_error *failure) {
    myr_flush_outcome outcome = {.number = UINT64_MAX, .tick = last_tick, .failed = failure};
    if (failure) outcome.error = *failure;
    settle_all(lobby, &outcome);
}
