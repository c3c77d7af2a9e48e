// The client in a browser. page.js loads it, and calls the functions that are kept alive here.
#include "client/scenes/scenes.h"
#include "shared/base/text.h"

#include <emscripten.h>
#include <emscripten/html5.h>

// `name` and `seat` are as the link gives them, or empty. Returns why it cannot start, or an empty text.
EMSCRIPTEN_KEEPALIVE const char *myr_page_start(const char *link, const char *name, const char *seat,
                                                bool spectate);
EMSCRIPTEN_KEEPALIVE void myr_page_paste(const char *text);

static EM_BOOL on_frame(double now_ms, void *app) {
    (void)now_ms;
    myr_app_step_at_once(app);
    return EM_TRUE;
}

static bool read_link(myr_join_options *options, const char *link, const char *seat, bool spectate,
                      myr_error *error) {
    int64_t number = 0;
    if (*seat && (!myr_parse_integer(seat, &number) || number < 0 || number >= MYR_MAX_PLAYERS))
        return MYR_FAIL(error, "The link's seat must be a number from 0 to %d.", MYR_MAX_PLAYERS - 1);
    if (*seat && spectate) return MYR_FAIL(error, "The link asks both for a seat and to spectate.");
    // Whoever can pose as the server has also sent this program, so a pinned key would protect nothing.
    *options = (myr_join_options){
        .spectate = spectate, .wants_seat = *seat, .seat = (uint32_t)number, .trust_new_key = true};
    return myr_text_copy(options->address, sizeof options->address, link) ||
           MYR_FAIL(error, "The link is too long.");
}

const char *myr_page_start(const char *link, const char *name, const char *seat, bool spectate) {
    static myr_join_options join_options;
    static char given_name[MYR_MAX_NAME_BYTES];
    static myr_error error;
    if (!read_link(&join_options, link, seat, spectate, &error)) return error.text;
    myr_text_clean(given_name, sizeof given_name, name);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return SDL_GetError();
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    // The page's style gives the canvas its size.
    myr_app *app = myr_app_create(
        &(myr_app_options){.width = 1, .height = 1, .name = *name ? given_name : NULL, .link = &join_options},
        &error);
    if (!app) return error.text;
    bool has_been_here = app->settings.recent_count;
    if (!has_been_here) app->settings.name[0] = '\0'; // in place of Emscripten's made-up login
    if (has_been_here || *name || spectate) myr_online_game_join(app, &join_options);
    emscripten_request_animation_frame_loop(on_frame, app);
    return "";
}

// A page sees the clipboard only in a paste event, so that becomes a press of the Paste key.
void myr_page_paste(const char *text) {
    SDL_SetClipboardText(text);
    const SDL_Keysym key = {.scancode = SDL_SCANCODE_PASTE, .sym = SDLK_PASTE};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .state = SDL_RELEASED, .keysym = key}});
}
