// Going on after a crash. While a match is recorded, a small file, the note, says which it is.
#pragma once

#include "server/lobby/state.h"

// With --recover: the options that resume the match which a crash cut short. NULL if there is none, or if it
// has kept crashing the server.
const myr_match_options *myr_recovery_begin(myr_lobby *lobby);
// Fills in `played` and the rotation's turn for a match that is about to be resumed, as far as they are
// known.
void myr_recovery_recall(myr_lobby *lobby, const char *match_path);
// When a match has been opened, and when there is none any more.
void myr_recovery_note_match(myr_lobby *lobby);
void myr_recovery_forget(myr_lobby *lobby);
