// A copy of the match file under a name of the admin's choosing. A thread copies, since a file may be
// gigabytes.
#pragma once

#include "server/lobby/state.h"

// Asks for a full state, and has the file copied once that is on disk. The admin is told the outcome.
bool myr_named_save_begin(myr_lobby *lobby, myr_member *admin, const char *name, myr_error *error);
void myr_named_save_update(myr_lobby *lobby, const myr_flush_outcome *outcome);
// Waits for a copy that is under way.
void myr_named_save_finish(myr_lobby *lobby);
