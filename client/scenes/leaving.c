// Leaving a match or the program.
#include "client/scenes/app.h"

#include "client/scenes/scenes.h"

void myr_app_go_to_menu(myr_app *app) {
    myr_online_game_end(&app->online_game);
    myr_scenes_replace_all(&app->scenes, app->options.link ? &myr_link_scene : &myr_menu_scene);
}

static void quit_now(myr_app *app) {
    app->quitting = true;
}

static void ask_the_host(myr_app *app, void (*go)(myr_app *app)) {
    if (!myr_online_game_has_guests(&app->online_game)) {
        go(app);
        return;
    }
    myr_show_dialog(
        app, (myr_dialog){.title = "Stop the server?", .action = "Stop it", .act = go, .risky = true},
        "You are the host, so leaving ends this for everyone. A match that is under way is saved, "
        "and Load goes on with it.");
}

void myr_app_leave(myr_app *app) {
    ask_the_host(app, myr_app_go_to_menu);
}

void myr_app_quit(myr_app *app) {
    ask_the_host(app, app->options.link ? myr_app_go_to_menu : quit_now);
}
