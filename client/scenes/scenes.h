// Every scene, and what they need to open each other.
#pragma once

#include "client/replay/replay.h"
#include "client/scenes/app.h"
#include "client/ui/widgets.h"

// At the bottom of the stack.
extern const myr_scene_kind myr_menu_scene, myr_link_scene, myr_loading_scene, myr_lobby_scene,
    myr_match_scene;
// On top of those.
extern const myr_scene_kind myr_join_scene, myr_host_scene, myr_replays_scene, myr_load_scene;
extern const myr_scene_kind myr_settings_scene, myr_help_scene, myr_console_scene;
extern const myr_scene_kind myr_match_menu_scene, myr_players_scene, myr_save_scene;

// Replaces all scenes, unless the file does not open.
bool myr_watch_replay(myr_app *app, const char *path, myr_error *error);
void myr_watch_replay_or_explain(myr_app *app, const char *path);
// The form for joining, filled in.
void myr_show_join_form(myr_app *app, const myr_join_options *join_options);
// Asks for the port and the password first.
void myr_host_saved_match(myr_app *app, const myr_join_options *join_options, const char *path);
void myr_show_result(myr_app *app, const myr_result *result, int seat);

// Texts must outlive the dialog. There is always a button that only closes it.
typedef struct {
    const char *title, *advice, *action;
    void (*act)(myr_app *app);
    bool risky;         // Enter does not choose the action
    bool asks_password; // into the online game's join options
} myr_dialog;

// `message` is copied.
void myr_show_dialog(myr_app *app, myr_dialog dialog, const char *message);
void myr_run_console_command(myr_app *app, char *line);
void myr_draw_statistics(myr_app *app, myr_ui *ui);

// The still battle behind the menus, as a scene's `render`.
void myr_menu_background_render(myr_app *app, void *state, myr_canvas *canvas);
void myr_menu_background_destroy(myr_menu_background *menu_background);
