// `myriad-bot --stdio`: each line on stdin gets one line on stdout, and events come between them.
#pragma once

#include "tools/bot/observer.h"

typedef struct myr_stdio_session myr_stdio_session;

myr_stdio_session *myr_stdio_session_create(myr_observer *observer);
void myr_stdio_session_destroy(myr_stdio_session *stdio_session);

// Call once the observer has heard of the event.
void myr_stdio_session_print_event(myr_stdio_session *stdio_session, const myr_session_event *event);
// Answers a line, or waits up to `wait_ms` for one. False when the program has gone.
bool myr_stdio_session_serve(myr_stdio_session *stdio_session, uint32_t wait_ms);
// Answers the lines that have already come. For when the session has ended.
void myr_stdio_session_drain(myr_stdio_session *stdio_session);
