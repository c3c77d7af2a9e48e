// A window in the test's own process, without a display, and a player's hands on it. Events take the path
// that SDL's own do, and the test sees what the player would.
#pragma once

#include <criterion/criterion.h>

#include "client/scenes/match/match.h"
#include "tests/client/input/events.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

extern myr_app *app;

// Runs the window until the condition holds.
#define PLAY_UNTIL(condition) MYR_EVENTUALLY((myr_app_step(app), (condition)))

// Shows X,Y,W,H of the world once there is a match.
void open_window(const char *view);
void close_window(void);
// Starts a server on that scenario, and takes seat 0.
void join_match(const char *scenario, const char *view);
void leave_match(void);

myr_match_view *match_view(void);
const myr_player_state *player_state(void);
bool has_said(const myr_feed *feed, const char *text);
bool is_showing(const myr_scene_kind *kind);

void send_event(SDL_Event event);
void tap(SDL_Keycode key);
void tap_with(SDL_Keycode modifier, SDL_Keycode key);
void type_line(const char *text);
void click_on_panel(float x, float y);
// These take world px.
myr_vec on_screen(double x, double y);
void click(Uint8 button, double x, double y);
void drag(Uint8 button, double from_x, double from_y, double to_x, double to_y);
// The player's own units within that distance.
uint32_t units_near(double x, double y, double distance);
