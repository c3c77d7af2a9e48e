#include "tests/e2e/window/player.h"

#include <signal.h>

myr_app *app;
static myr_process server;

void open_window(const char *view) {
    myr_scratch();
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER), 0, "%s", SDL_GetError());
    myr_app_options options = {.width = 320, .height = 180, .mute = true};
    myr_error error;
    cr_assert(myr_view_parse(view, &options.view, &error) && (app = myr_app_create(&options, &error)), "%s",
              error.text);
    myr_app_step(app);
}

void close_window(void) {
    myr_app_destroy(app);
    SDL_Quit();
}

void join_match(const char *scenario, const char *view) {
    myr_join_options join_options = {.wants_seat = true};
    myr_path file = myr_scratch_write("scenario.json", scenario);
    server = MYR_START_SERVER(join_options.address, "--scenario", file.text, "--wait-for", "1", "--speed",
                              "4", "--threads", "1", "--no-record");
    open_window(view);
    myr_online_game_join(app, &join_options);
    PLAY_UNTIL(match_view() && match_view()->battle_view.picture.complete && player_state()->army.count);
}

void leave_match(void) {
    close_window();
    myr_process_stop(&server, SIGTERM);
}

myr_match_view *match_view(void) {
    return myr_scenes_find(&app->scenes, &myr_match_scene);
}

const myr_player_state *player_state(void) {
    cr_assert(match_view(), "the match's scene has gone");
    return &match_view()->battle_view.picture.player_state;
}

bool is_showing(const myr_scene_kind *kind) {
    return myr_scenes_is_top(&app->scenes, myr_scenes_find(&app->scenes, kind));
}

void send_event(SDL_Event event) {
    cr_assert_eq(SDL_PushEvent(&event), 1);
}

static void send_key(SDL_Keycode key, bool down) {
    send_event(key_event(key, SDL_GetScancodeFromKey(key), down));
}

void tap(SDL_Keycode key) {
    send_key(key, true);
    send_key(key, false);
}

void tap_with(SDL_Keycode modifier, SDL_Keycode key) {
    send_key(modifier, true);
    tap(key);
    send_key(modifier, false);
}

void type_line(const char *text) {
    for (; *text; text++) send_event(text_event((char[]){*text, '\0'}));
    tap(SDLK_RETURN);
}

myr_vec on_screen(double x, double y) {
    return myr_camera_to_screen(&match_view()->battle_view.rig.camera,
                                (myr_point){myr_from_px(x), myr_from_px(y)});
}

void drag(Uint8 button, double from_x, double from_y, double to_x, double to_y) {
    myr_vec from = on_screen(from_x, from_y), to = on_screen(to_x, to_y);
    send_event(mouse_event(button, (int)lroundf(from.x), (int)lroundf(from.y), true));
    send_event(mouse_event(button, (int)lroundf(to.x), (int)lroundf(to.y), false));
}

void click(Uint8 button, double x, double y) {
    drag(button, x, y, x, y);
}

uint32_t units_near(double x, double y, double distance) {
    const myr_units *units = &match_view()->battle_view.picture.units;
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count; row++)
        count += myr_flags_player(units->flags[row]) == 0 &&
                 hypot(myr_to_px(units->x[row]) - x, myr_to_px(units->y[row]) - y) <= distance;
    return count;
}

void click_on_panel(float x, float y) {
    for (int down = 1; down >= 0; down--)
        send_event(mouse_event(SDL_BUTTON_LEFT, (int)(x * app->ui.scale), (int)(y * app->ui.scale), down));
}

bool has_said(const myr_feed *feed, const char *text) {
    const myr_feed_line *line;
    for (uint32_t age = 0; (line = myr_feed_line_at(feed, age)); age++)
        if (strstr(line->text, text)) return true;
    return false;
}
