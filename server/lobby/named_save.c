#include "server/lobby/named_save.h"

#include "server/lobby/chat.h"
#include "shared/base/memory.h"
#include "shared/matchfile/match_folder.h"

#include <stdatomic.h>
#include <stdlib.h>

struct myr_named_save {
    uint32_t admin_id; // 0: the server's terminal
    uint64_t flush_number;
    myr_path from, to;
    bool is_copying;
    uv_thread_t thread;
    atomic_bool is_over;
    bool has_failed;
    myr_error error;
};

bool myr_named_save_begin(myr_lobby *lobby, myr_member *admin, const char *name, myr_error *error) {
    if (lobby->named_save) return MYR_FAIL(error, "the last save is still being written");
    const char *from = myr_recorder_path(lobby->match->recorder);
    myr_path to;
    if (!myr_match_file_save_path(from, name, &to, error)) return false;
    myr_runner_flush(lobby->match->runner, ++lobby->flushes_asked, true);
    lobby->named_save = MYR_NEW(myr_named_save);
    *lobby->named_save = (myr_named_save){.admin_id = admin ? admin->id : 0,
                                          .flush_number = lobby->flushes_asked,
                                          .from = myr_path_format("%s", from),
                                          .to = to};
    return true;
}

static void copy(void *context) {
    myr_named_save *save = context;
    save->has_failed = !myr_match_file_copy_to_save(save->from.text, save->to.text, &save->error);
    save->is_over = true;
}

static void report(myr_lobby *lobby, myr_named_save *save) {
    myr_member *admin = NULL;
    MYR_EACH_MEMBER(member, lobby) {
        if (member->id == save->admin_id) admin = member;
    }
    if (admin) myr_chat_hide_paths(&save->error);
    if (save->has_failed)
        myr_chat_reply(lobby, admin, MYR_SERVER_DENIED, "not saved: %s", save->error.text);
    else
        myr_chat_reply(lobby, admin, MYR_SERVER_NOTICE, "saved as %s", myr_path_name(save->to.text));
}

void myr_named_save_update(myr_lobby *lobby, const myr_flush_outcome *outcome) {
    myr_named_save *save = lobby->named_save;
    if (!save) return;
    if (!save->is_copying && outcome->number >= save->flush_number) {
        save->error = outcome->error;
        save->is_over = save->has_failed = outcome->failed;
        save->is_copying = !outcome->failed;
        if (save->is_copying) MYR_REQUIRE(uv_thread_create(&save->thread, copy, save) == 0);
    }
    if (!save->is_over) return;
    report(lobby, save);
    myr_named_save_finish(lobby);
}

void myr_named_save_finish(myr_lobby *lobby) {
    if (lobby->named_save && lobby->named_save->is_copying) uv_thread_join(&lobby->named_save->thread);
    free(lobby->named_save);
    lobby->named_save = NULL;
}
