// The window as a whole: what every scene shares, and the main loop.
#pragma once

#include "client/audio/audio.h"
#include "client/input/settings.h"
#include "client/input/touch.h"
#include "client/render/renderer.h"
#include "client/scenes/online/online_game.h"
#include "client/scenes/stack.h"
#include "shared/stream/view.h"

typedef struct {
    int width, height;
    const char *name;             // in place of the settings'
    const char *sprites;          // a mod's folder, in place of the user's
    const myr_join_options *link; // that opened the window, which then has no menu and cannot quit
    myr_view_option view;
    const char *screenshot; // taken `after_seconds` into the match, and then the window closes
    double after_seconds;
    bool mute, hide_hud, full_detail;
    bool unattended; // nobody is there to read a dialog, so a failure ends the program
} myr_app_options;

typedef struct myr_menu_background myr_menu_background;

struct myr_app {
    myr_app_options options;
    myr_settings settings;
    myr_error settings_problem; // while there is one, the file is left alone

    myr_renderer *renderer;
    myr_audio *audio;
    myr_menu_background *menu_background;
    myr_input input;
    myr_touch touch;
    myr_ui ui;
    myr_scene_stack scenes;
    myr_online_game online_game;
    myr_feed console, toasts;

    double now, last_frame;
    double showing_since; // when the match's first frame was drawn; 0 before it
    bool needs_redraw, shows_statistics, wants_screenshot;
    bool capturing_input; // a scene wants every key for itself
    bool quitting;
    int exit_status;
    bool took_screenshot;         // the one that the options ask for
    myr_render_stats final_stats; // until then
};

// Call SDL_Init first. NULL if there can be no window.
myr_app *myr_app_create(const myr_app_options *options, myr_error *error);
void myr_app_destroy(myr_app *app);
// Waits briefly, answers the events, and draws a frame if one is due.
void myr_app_step(myr_app *app);
// The same without waiting, for a platform that calls once for each frame of the display.
void myr_app_step_at_once(myr_app *app);

const char *myr_app_player_name(const myr_app *app);
// Fits the input and the interface to the size of the window.
void myr_app_measure_window(myr_app *app);
// Makes changed settings take effect.
void myr_app_apply_settings(myr_app *app);
// Tells the player if that takes the key from another action. False if the action has no room for more.
bool myr_app_bind(myr_app *app, myr_action action, myr_chord chord);
void myr_app_save_settings(myr_app *app);
// Starts the clock of --after, and the figures of --json.
void myr_app_note_first_frame(myr_app *app);
// A few words at the top of any scene.
void myr_app_toast(myr_app *app, myr_colour colour, const char *text);
// The same for a problem, which also goes to the log.
void myr_app_warn(myr_app *app, const char *problem);

void myr_app_go_to_menu(myr_app *app);
// Both ask first if that would end a match for others.
void myr_app_leave(myr_app *app);
void myr_app_quit(myr_app *app);
