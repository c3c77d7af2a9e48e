// Gets changes into the match file before they are acknowledged. Whoever caused a flush is sent no further
// answer until the disk has it, and is told if that fails. A NULL member is the server's terminal.
#pragma once

#include "server/lobby/state.h"

// Asks for the seats, the waiting orders and the ticks so far to be written, if a match is being recorded.
void myr_saving_flush(myr_lobby *lobby);
// The same with a full state, and the admin is told the outcome.
void myr_saving_save(myr_lobby *lobby, myr_member *admin);
// Holds the member's answers back, if a flush has been asked for since `flushes_asked` had this value.
void myr_saving_hold_answers(myr_lobby *lobby, myr_member *member, uint64_t flushes_before);

// Releases the answers that are due. Call once in each turn of the loop.
void myr_saving_update(myr_lobby *lobby);
// For a match file that has been closed, so that nothing is left to wait for. `failure` may be NULL.
void myr_saving_end(myr_lobby *lobby, uint32_t last_tick, const myr_error *failure);
