// A real server on a thread of the test's process, and real sessions that reach it over loopback.
#pragma once

#include <criterion/criterion.h>
#include <stdatomic.h>

#include "client/session/session.h"
#include "server/loop/server.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

extern char rig_address[32];      // where sessions join
extern atomic_uint rig_ticks_run; // by the server's matches, in all

void rig_serve(myr_server_config config);
uint16_t rig_port(void);
// Waits for the server to stop by itself.
void rig_await_exit(void);
void rig_stop_server(void);
// Ends every session and the server. For a suite's .fini.
void rig_clean_up(void);

// The first two wait until the session has joined, or has been refused with `reason` among its words.
myr_session *rig_join(myr_session_config config);
myr_end_reason rig_expect_refusal(myr_session_config config, const char *reason);
myr_session *rig_open(myr_session_config config);
void rig_leave(myr_session *session);
void rig_crash(myr_session *session);
void rig_crash_all(void);

// Skips events until one of this kind has `text` among its words.
myr_session_event rig_await(myr_session *session, myr_session_event_kind kind, const char *text);
// Waits until the server has dealt with all that the session has sent.
void rig_catch_up(myr_session *session);
// Good until the next call.
const myr_lobby_state *rig_lobby(myr_session *session);
const myr_lobby_member *rig_self(myr_session *session);
// What the session shows at present, good until the next call; NULL before its first packet.
const myr_picture *rig_picture(myr_session *session, myr_view_choice view);
// How many units a picture of the whole match holds at present.
uint32_t rig_count_units(myr_session *session);

#define ASK(session, ...) cr_assert(myr_session_request(session, &(myr_request){__VA_ARGS__}))
#define STATUS(session) myr_session_get_status(session)
#define IDLE_MATCH .setup = {.scenario = "idle", .units = 10}
