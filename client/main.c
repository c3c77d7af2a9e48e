// myriad: the window.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "client/render/bench.h"
#include "client/scenes/scenes.h"
#include "shared/base/cli.h"
#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/output.h"
#include "shared/base/text.h"
#include "shared/matchfile/match_folder.h"
#include "shared/net/endpoint.h"

#define SMALLEST_SIDE 64
#define LARGEST_SIDE 8192

typedef struct {
    myr_app_options app;
    myr_join_options join_options;
    const char *target; // a server's address or a match file
    const char *password, *password_file, *admin_password, *admin_password_file, *token;
    const char *battle, *units, *map, *defs, *bot_level;
    bool skirmish, bench, json;
} command_line;

static bool parse_size(void *target, const char *text, myr_error *error) {
    myr_app_options *options = target;
    char *end;
    long width = strtol(text, &end, 10), height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || MYR_MIN(width, height) < SMALLEST_SIDE || MYR_MAX(width, height) > LARGEST_SIDE)
        return MYR_FAIL(error, "expected WxH, such as 1280x720, with sides from %d to %d", SMALLEST_SIDE,
                        LARGEST_SIDE);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool parse_view(void *target, const char *text, myr_error *error) {
    return myr_view_parse(text, target, error);
}

static void read_flags(command_line *line, int argc, char **argv) {
    myr_app_options *app = &line->app;
    const myr_cli_flag table[] = {
        {"name", "NAME", "your name, in place of the one in the settings", .text = &app->name},
        {"password", "P", "the server's password; also MYRIAD_PASSWORD", .text = &line->password},
        {"password-file", "FILE", "reads it from a file", .text = &line->password_file},
        {"admin-password", "P", "to run the server; also MYRIAD_ADMIN_PASSWORD",
         .text = &line->admin_password},
        {"admin-password-file", "FILE", "reads it from a file", .text = &line->admin_password_file},
        {"seat", "K", "take this seat, counting from 0", .u32 = &line->join_options.seat,
         .max = MYR_MAX_PLAYERS - 1, .given = &line->join_options.wants_seat},
        {"spectate", NULL, "only watch", .on = &line->join_options.spectate},
        {"token", "T", "take back the seat that this token was given for", .text = &line->token},
        {"trust-new-key", NULL, "accept a server whose key has changed",
         .on = &line->join_options.trust_new_key},
        {"skirmish", NULL, "start a skirmish against a bot", .on = &line->skirmish},
        {"battle", "NAME|FILE", "start a scenario, such as charge, against a bot", .text = &line->battle},
        {"units", "N", "the size of that battle", .text = &line->units},
        {"map", "NAME|FILE", "the map of that skirmish", .text = &line->map},
        {"defs", "FILE", "more unit definitions for either", .text = &line->defs},
        {"bot-level", "LEVEL", "easy, normal or hard", .text = &line->bot_level},
        {"size", "WxH", "the window's size; 1280x720 by default", .parse = parse_size, .target = app},
        {"view", "VIEW", "start at overview or at X,Y,W,H; whole asks for every unit one by one",
         .parse = parse_view, .target = &app->view},
        {"sprites", "FOLDER", "a mod's PNG sprites", .text = &app->sprites},
        {"mute", NULL, "play no sound", .on = &app->mute},
        {"full-detail", NULL, "never thin out effects to keep the frame rate", .on = &app->full_detail},
        {"hide-hud", NULL, "start without the panels", .on = &app->hide_hud},
        {"screenshot", "FILE.png", "save one frame and exit; needs no display", .text = &app->screenshot},
        {"after", "SECONDS", "how long after the match's first frame", .number = &app->after_seconds,
         .max = 86400},
        {"json", NULL, "print the figures of --screenshot or --bench as JSON", .on = &line->json},
        {"bench", NULL, "time the ways of drawing sprites, and exit", .on = &line->bench},
    };
    myr_cli flags = {.program = "myriad",
                     .usage = "[HOST[:PORT] | LINK | FILE] [flags]",
                     .about = "Opens Myriad's menu, joins a server, or plays a match file.",
                     .max_operands = 1,
                     .logs = true};
    myr_cli_add(&flags, table, MYR_COUNT_OF(table));
    myr_cli_parse_or_exit(&flags, argc, argv);
    line->target = flags.operand_count ? flags.operands[0] : NULL;
}

static bool copy_text(char *to, size_t capacity, const char *from, const char *what, myr_error *error) {
    return !from || myr_text_copy(to, capacity, from) ||
           MYR_FAIL(error, "%s: longer than %zu bytes", what, capacity - 1);
}

// No host name has a slash in it or ends as a match file does.
static bool names_a_file(const char *target) {
    struct stat status;
    if (myr_endpoint_is_link(target)) return false;
    return strchr(target, '/') || myr_path_has_extension(target, MYR_MATCH_EXTENSION) ||
           (stat(target, &status) == 0 && S_ISREG(status.st_mode));
}

static bool check_flags(command_line *line, myr_error *error) {
    myr_join_options *join_options = &line->join_options;
    if (!!line->target + line->skirmish + !!line->battle + line->bench > 1)
        return MYR_FAIL(error, "give only one of HOST, FILE, --skirmish, --battle and --bench");
    if (join_options->wants_seat && join_options->spectate)
        return MYR_FAIL(error, "--seat and --spectate exclude each other");
    if ((line->units || line->map || line->defs || line->bot_level) && !line->skirmish && !line->battle)
        return MYR_FAIL(error, "--units, --map, --defs and --bot-level need --skirmish or --battle");
    if (line->app.after_seconds > 0 && !line->app.screenshot)
        return MYR_FAIL(error, "--after needs --screenshot");
    if (line->json && !line->app.screenshot && !line->bench)
        return MYR_FAIL(error, "--json needs --screenshot or --bench");
    if (line->app.screenshot && !myr_file_exists(myr_path_folder(line->app.screenshot).text))
        return MYR_FAIL(error, "--screenshot: there is no folder %s",
                        myr_path_folder(line->app.screenshot).text);
    if (line->app.sprites && !myr_file_exists(line->app.sprites))
        return MYR_FAIL(error, "--sprites: there is no folder %s", line->app.sprites);
    const char *address = line->target && !names_a_file(line->target) ? line->target : NULL;
    return copy_text(join_options->address, sizeof join_options->address, address, "HOST", error) &&
           myr_read_secret(line->password, line->password_file, "MYRIAD_PASSWORD", join_options->password,
                           sizeof join_options->password, error) &&
           myr_read_secret(line->admin_password, line->admin_password_file, "MYRIAD_ADMIN_PASSWORD",
                           join_options->admin_password, sizeof join_options->admin_password, error) &&
           copy_text(join_options->token, sizeof join_options->token, line->token, "--token", error);
}

static void start_own_match(myr_app *app, const command_line *line) {
    const char *const pairs[][2] = {{"--bots", line->join_options.spectate ? "2" : "1"},
                                    {"--scenario", line->battle},
                                    {"--units", line->units},
                                    {"--map", line->map},
                                    {"--defs", line->defs},
                                    {"--bot-level", line->bot_level}};
    myr_hosting hosting = {.start_at_once = true};
    size_t count = 0;
    if (!line->join_options.spectate) hosting.flags[count++] = "--keep-seat";
    for (size_t i = 0; i < MYR_COUNT_OF(pairs); i++) {
        if (!pairs[i][1]) continue;
        hosting.flags[count++] = pairs[i][0];
        hosting.flags[count++] = pairs[i][1];
    }
    myr_online_game_host(app, &line->join_options, &hosting);
}

static void print_figures(myr_render_stats stats) {
    myr_json_print(json_pack("{sf sf sf sf sf sf}", "fps", stats.fps, "prepare_ms", stats.prepare_ms,
                             "draw_calls", stats.draw_calls, "sprites", stats.sprites, "culled", stats.culled,
                             "frame_ms", stats.frame_ms));
}

static int run_window(myr_app *app, const command_line *line) {
    myr_error error;
    if (line->join_options.address[0])
        myr_online_game_join(app, &line->join_options);
    else if (line->skirmish || line->battle)
        start_own_match(app, line);
    else if (line->target && !myr_watch_replay(app, line->target, &error))
        return myr_give_up(MYR_EXIT_BAD_INPUT, &error);

    while (!app->quitting) myr_app_step(app);
    if (app->took_screenshot && line->json) print_figures(app->final_stats);
    if (app->exit_status != MYR_EXIT_DONE || !line->app.screenshot || app->took_screenshot)
        return app->exit_status;
    myr_error_set(&error, "ended before the screenshot was due");
    return myr_give_up(MYR_EXIT_FAILED, &error);
}

static int run(command_line *line) {
    myr_error error;
    if (line->bench)
        return myr_render_bench(line->app.width, line->app.height, line->json, &error)
                   ? MYR_EXIT_DONE
                   : myr_give_up(MYR_EXIT_FAILED, &error);

    bool unseen = strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
    line->app.unattended = unseen || line->app.screenshot;
    if (unseen && !line->app.screenshot && !line->target) {
        myr_error_set(&error, "there is no display to open a window on; --screenshot works without one");
        return myr_give_up(MYR_EXIT_FAILED, &error);
    }
    // A missing gamepad driver is no reason not to play.
    if (!line->app.unattended) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    myr_app *app = myr_app_create(&line->app, &error);
    if (!app) return myr_give_up(MYR_EXIT_FAILED, &error);
    int status = run_window(app, line);
    myr_app_destroy(app);
    return status;
}

// SDL_VIDEODRIVER overrides these.
static void choose_video_driver(const myr_app_options *options) {
    if (options->screenshot) // not every SDL falls back to this one by itself
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen,x11,wayland");
    else if (!getenv("XDG_RUNTIME_DIR")) // without that folder, trying Wayland only prints a complaint
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm,offscreen");
}

int main(int argc, char **argv) {
    command_line line = {.app = {.width = 1280, .height = 720}};
    read_flags(&line, argc, argv);
    myr_error error;
    if (!check_flags(&line, &error)) return myr_give_up(MYR_EXIT_BAD_INPUT, &error);

    signal(SIGPIPE, SIG_IGN);
    myr_output_start_threads();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    choose_video_driver(&line.app);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        myr_error_set(&error, "cannot open a window: %s", SDL_GetError());
        return myr_give_up(MYR_EXIT_FAILED, &error);
    }
    int status = run(&line);
    SDL_Quit();
    return status;
}
