// A copy of the world, from the simulation thread to the streaming thread. While the reader has it, the next
// copy is put off from tick to tick. So a slow reader skips frames but holds no tick up, and misses no event.
#pragma once

#include "shared/world/frame.h"

typedef struct myr_handoff myr_handoff;

// The simulation's workers, which may be NULL, share the copying.
myr_handoff *myr_handoff_create(const myr_frame *model, myr_workers *workers);
void myr_handoff_destroy(myr_handoff *handoff);

// Nothing is copied while nobody watches. From any thread.
void myr_handoff_set_watched(myr_handoff *handoff, bool watched);
bool myr_handoff_is_watched(const myr_handoff *handoff);

// For the simulation thread: after each tick, and whenever it stands still.
void myr_handoff_pass_tick(myr_handoff *handoff, const myr_frame *frame);
void myr_handoff_pass_paused(myr_handoff *handoff, const myr_frame *frame);
// Passes a frame that has changed although no tick has run. `reveals` lifts its fog. This one waits
// for the reader.
void myr_handoff_pass_again(myr_handoff *handoff, const myr_frame *frame, bool reveals);

// Waits up to `wait_ms` for a new frame, and gives the newest. NULL if none has been copied since the
// watching began. Either way, the same thread must then give it back.
const myr_frame *myr_handoff_take(myr_handoff *handoff, uint32_t wait_ms);
void myr_handoff_give_back(myr_handoff *handoff);
