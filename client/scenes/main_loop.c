// Opening the window, answering its events and drawing its frames.
#include "client/scenes/app.h"

#include <stdlib.h>
#include <time.h>

#include "client/input/text_input.h"
#include "client/scenes/scenes.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

#define STILL_FRAME_SECONDS 0.5
#define STILL_WAIT_MS 20
#define FRAME_WAIT_MS 8
#define LONGEST_STEP_SECONDS 0.25
#define TOAST_SECONDS 6

static double clock_seconds(void) {
    return (double)myr_now_ns() / MYR_NS_PER_SECOND;
}

myr_app *myr_app_create(const myr_app_options *options, myr_error *error) {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0"); // touch.h has other meanings for them
    myr_path own_sprites = myr_user_path(MYR_USER_DATA, "sprites");
    myr_renderer *renderer = myr_renderer_create(
        &(myr_renderer_config){.title = "Myriad",
                               .width = options->width,
                               .height = options->height,
                               .full_detail = options->full_detail,
                               .sprite_folder = options->sprites ? options->sprites : own_sprites.text},
        error);
    if (!renderer) return NULL;

    myr_app *app = MYR_NEW(myr_app);
    app->options = *options;
    app->renderer = renderer;
    app->audio = myr_audio_open(options->mute || options->unattended);
    app->now = app->last_frame = clock_seconds();
    app->scenes.app = app;
    app->ui.input = &app->input;
    myr_input_init(&app->input, &app->settings.binds);
    myr_text_input_start();
    myr_error problem;
    if (!myr_settings_load(&app->settings, myr_user_path(MYR_USER_CONFIG, MYR_SETTINGS_FILE).text,
                           &problem)) {
        myr_error_set(&app->settings_problem, "%s (using the default settings; the file is left as it is)",
                      problem.text);
        myr_app_warn(app, app->settings_problem.text);
    }
    if (myr_renderer_warning(renderer)) myr_app_toast(app, MYR_BAD, myr_renderer_warning(renderer));
    myr_app_apply_settings(app);
    myr_app_go_to_menu(app);
    return app;
}

void myr_app_destroy(myr_app *app) {
    myr_scenes_close_all(&app->scenes);
    myr_scenes_settle(&app->scenes);
    myr_menu_background_destroy(app->menu_background);
    myr_text_input_stop();
    myr_audio_close(app->audio);
    myr_renderer_destroy(app->renderer);
    myr_online_game_end(&app->online_game);
    free(app);
}

static void settle(myr_app *app) {
    myr_online_game_show_pending_failure(app);
    if (!myr_scenes_settle(&app->scenes)) return;
    app->needs_redraw = true;
    app->ui.dragged = NULL;
}

static void toggle_scene(myr_app *app, const myr_scene_kind *kind) {
    void *open = myr_scenes_find(&app->scenes, kind);
    if (open)
        myr_scenes_close(&app->scenes, open);
    else
        myr_scenes_push(&app->scenes, kind);
}

// A key that types a letter belongs to the text field, if there is one, unless it closes the console.
static bool is_typing(const myr_app *app) {
    myr_control control = app->input.event.control;
    return app->ui.editing && control.device == MYR_KEY && control.code >= ' ' &&
           !(control.code & SDLK_SCANCODE_MASK) && !myr_scenes_find(&app->scenes, &myr_console_scene);
}

static void handle_global_keys(myr_app *app) {
    myr_input *input = &app->input;
    if (app->capturing_input || is_typing(app)) return;
    if (myr_input_take(input, MYR_DO_CONSOLE)) toggle_scene(app, &myr_console_scene);
    if (myr_input_take(input, MYR_DO_HELP)) toggle_scene(app, &myr_help_scene);
    if (myr_input_take(input, MYR_DO_STATISTICS)) app->shows_statistics = !app->shows_statistics;
    if (myr_input_take(input, MYR_DO_SCREENSHOT)) app->wants_screenshot = true;
    if (myr_input_take(input, MYR_DO_FULLSCREEN)) {
        app->settings.full_screen = !app->settings.full_screen;
        myr_app_apply_settings(app);
        myr_app_save_settings(app);
    }
}

static void handle_event(myr_app *app, const SDL_Event *event) {
    app->needs_redraw = true;
    if (event->type == SDL_QUIT) myr_app_quit(app);
    if (event->type == SDL_WINDOWEVENT) myr_app_measure_window(app);
    if (event->type == SDL_WINDOWEVENT || event->type == SDL_DISPLAYEVENT)
        myr_renderer_follow_display(app->renderer);
    if (myr_input_feed(&app->input, event)) {
        handle_global_keys(app);
        myr_ui_begin(&app->ui, NULL, app->now);
        myr_scenes_handle(&app->scenes, &app->ui);
        if (app->ui.clicked) myr_audio_play(app->audio, MYR_SOUND_CLICK);
    }
    settle(app);
}

static void handle_finger(myr_app *app, const SDL_TouchFingerEvent *finger) {
    if (SDL_GetTouchDeviceType(finger->touchId) != SDL_TOUCH_DEVICE_DIRECT) return; // a touchpad is a mouse
    const myr_input *input = &app->input;
    SDL_FPoint size = {input->width / input->pixels_per_point, input->height / input->pixels_per_point};
    SDL_Event events[MYR_MOST_TOUCH_EVENTS];
    int count = myr_touch_translate(&app->touch, finger, size, events);
    for (int i = 0; i < count; i++) handle_event(app, &events[i]);
    // A finger that has left must not go on scrolling at the edge.
    if (!app->touch.finger_count) app->input.pointer_inside = false;
}

static void draw_toast(myr_app *app, myr_ui *ui) {
    const myr_feed_line *toast = myr_feed_line_at(&app->toasts, 0);
    if (!toast || app->now > toast->added + TOAST_SECONDS) return;
    float width = fminf(760, myr_canvas_text_width(ui->canvas, toast->text, MYR_BODY_TEXT) + 2);
    myr_rect text = {floorf((ui->screen.width - width) / 2), 130, width,
                     myr_ui_paragraph_height(ui, width, MYR_BODY_TEXT, toast->text)};
    myr_ui_box(ui, myr_inset(text, -14, -9), MYR_WELL_FILL, toast->colour);
    myr_ui_paragraph(ui, text, MYR_CENTRED(MYR_BODY_TEXT, MYR_INK), toast->text);
}

static void submit_players_screenshot(myr_app *app) {
    char name[64];
    struct tm local;
    strftime(name, sizeof name, "screenshots/%Y-%m-%d-%H%M%S.png",
             localtime_r(&(time_t){time(NULL)}, &local));
    myr_path path;
    myr_error error;
    bool has_folder = myr_user_path_prepare(MYR_USER_DATA, name, &path, &error);
    if (!has_folder) myr_renderer_submit(app->renderer);
    if (has_folder && myr_renderer_submit_and_save(app->renderer, path.text, &error))
        myr_app_toast(app, MYR_GOOD, myr_path_format("Saved %s", path.text).text);
    else
        myr_app_warn(app, error.text);
}

static void submit(myr_app *app) {
    const myr_app_options *options = &app->options;
    if (options->screenshot && app->showing_since > 0 &&
        app->now >= app->showing_since + options->after_seconds) {
        myr_error error;
        app->final_stats = myr_renderer_stats(app->renderer);
        app->took_screenshot = myr_renderer_submit_and_save(app->renderer, options->screenshot, &error);
        if (!app->took_screenshot) app->exit_status = myr_give_up(MYR_EXIT_BAD_INPUT, &error);
        app->quitting = true;
    } else if (app->wants_screenshot) {
        submit_players_screenshot(app);
    } else {
        myr_renderer_submit(app->renderer);
    }
    app->wants_screenshot = false;
}

static void draw_frame(myr_app *app) {
    float seconds = (float)fmin(app->now - app->last_frame, LONGEST_STEP_SECONDS);
    app->last_frame = app->now;
    myr_canvas *canvas = myr_renderer_begin(app->renderer);
    myr_app_measure_window(app);
    myr_input_begin_frame(&app->input, seconds);
    myr_scenes_update(&app->scenes, seconds);
    settle(app);
    app->needs_redraw = app->input.on_pad && app->input.row_count;

    myr_ui *ui = &app->ui;
    myr_ui_begin(ui, canvas, app->now);
    myr_scenes_render(&app->scenes, ui);
    myr_ui_place_on_screen(ui);
    if (app->shows_statistics) myr_draw_statistics(app, ui);
    draw_toast(app, ui);
    myr_ui_end(ui);
    myr_text_input_follow(ui->editing);
    submit(app);
    myr_input_end_frame(&app->input);
    myr_audio_flush(app->audio);
}

static bool is_frame_due(const myr_app *app) {
    return app->needs_redraw || myr_scenes_are_animated(&app->scenes) ||
           app->now >= app->last_frame + STILL_FRAME_SECONDS;
}

static void advance(myr_app *app, bool draws) {
    app->now = clock_seconds();
    myr_online_game_update(app);
    settle(app);
    for (SDL_Event event; !app->quitting && SDL_PollEvent(&event);) {
        if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP)
            handle_finger(app, &event.tfinger);
        else
            handle_event(app, &event);
    }
    if (draws && !app->quitting) draw_frame(app);
}

void myr_app_step(myr_app *app) {
    bool due = is_frame_due(app);
    if (!due) SDL_WaitEventTimeout(NULL, STILL_WAIT_MS);
    advance(app, due && myr_renderer_wait(app->renderer, FRAME_WAIT_MS));
}

void myr_app_step_at_once(myr_app *app) {
    advance(app, is_frame_due(app));
}
