#include "client/scenes/app.h"

#include "shared/base/log.h"
#include "shared/base/paths.h"

void myr_app_toast(myr_app *app, myr_colour colour, const char *text) {
    myr_feed_add(&app->toasts, app->now, colour, "%s", text);
    myr_feed_add(&app->console, app->now, colour, "%s", text);
}

void myr_app_warn(myr_app *app, const char *problem) {
    MYR_WARNING("%s", problem);
    myr_app_toast(app, MYR_BAD, problem);
}

void myr_app_measure_window(myr_app *app) {
    myr_vec pixels = myr_renderer_size(app->renderer);
    int points = 0;
    SDL_GetWindowSize(myr_renderer_window(app->renderer), &points, NULL);
    myr_input_resize(&app->input, pixels.x, pixels.y, points > 0 ? pixels.x / (float)points : 1);
    myr_ui_resize(&app->ui, app->settings.interface_percent);
}

void myr_app_apply_settings(myr_app *app) {
    SDL_Window *window = myr_renderer_window(app->renderer);
    bool full_screen = app->settings.full_screen && !app->options.screenshot;
    SDL_SetWindowFullscreen(window, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    // Scrolling at the edge must not carry the pointer onto a second monitor.
    SDL_SetWindowMouseGrab(window, full_screen && app->settings.edge_scroll);
    myr_audio_set_volume(app->audio, (float)app->settings.volume_percent / 100);
    myr_app_measure_window(app);
}

bool myr_app_bind(myr_app *app, myr_action action, myr_chord chord) {
    myr_binds binds = app->settings.binds;
    myr_action loser = myr_binds_remove(&binds, chord);
    if (!loser) loser = myr_binds_remove_by_place(&binds, chord);
    if (!myr_binds_add(&binds, action, chord)) return false;
    app->settings.binds = binds;
    if (loser && loser != action)
        myr_app_toast(
            app, MYR_ACCENT,
            myr_path_format("%s was taken from \"%s\"", myr_chord_label(chord).text, myr_action_title(loser))
                .text);
    return true;
}

void myr_app_save_settings(myr_app *app) {
    if (app->settings_problem.text[0]) return;
    if (myr_settings_save(&app->settings, myr_user_path(MYR_USER_CONFIG, MYR_SETTINGS_FILE).text,
                          &app->settings_problem))
        app->settings_problem.text[0] = '\0';
    else
        myr_app_warn(app, app->settings_problem.text);
}

const char *myr_app_player_name(const myr_app *app) {
    if (app->options.name) return app->options.name;
    return app->settings.name[0] ? app->settings.name : "Player";
}

void myr_app_note_first_frame(myr_app *app) {
    if (app->showing_since > 0) return;
    app->showing_since = app->now;
    myr_renderer_reset_stats(app->renderer);
}
