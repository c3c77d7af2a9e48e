// `myriad-bot --stdio`: each line on stdin gets one line on stdout, and events come between them.
#pragma once

#include "tools/bot/follower.h"

typedef struct myr_dialogue myr_dialogue;

myr_dialogue *myr_dialogue_create(myr_follower *follower);
void myr_dialogue_destroy(myr_dialogue *dialogue);

// Call once the follower has heard of the event.
void myr_dialogue_tell(myr_dialogue *dialogue, const myr_session_event *event);
// Answers a line, or waits up to `wait_ms` for one. False when the program has gone.
bool myr_dialogue_serve(myr_dialogue *dialogue, uint32_t wait_ms);
// Answers the lines that have already come. For when the session has ended.
void myr_dialogue_drain(myr_dialogue *dialogue);
