// The window, and drawing into it. Every function here is for the main thread:
//
//     if (!myr_renderer_wait(renderer, 10)) continue;      // paces the loop; poll events either way
//     myr_canvas *canvas = myr_renderer_begin(renderer);
//     myr_battle_draw(battle, canvas, picture, &view);     // if there is a world behind the HUD
//     myr_canvas_text(canvas, ...);
//     myr_renderer_submit(renderer);
//
// A frame holds all that it needs, so nothing is borrowed once a call returns.
#pragma once

#include "client/render/canvas.h"
#include "client/render/image.h"
#include "client/render/method.h"

typedef struct myr_renderer myr_renderer;
typedef struct SDL_Window SDL_Window;

typedef struct {
    const char *title;
    int width, height;
    bool disable_vsync;
    bool full_detail; // otherwise software GL thins out smoke, tracks and shadows to hold 30 frames a second
    int frame_limit;  // per second; 0: the display's rate, or 60; negative: none
    const char *sprite_folder;       // a mod's PNG files; NULL or a missing folder: none
    const myr_draw_methods *methods; // NULL: those that suit the driver
} myr_renderer_config;

// Call SDL_Init(SDL_INIT_VIDEO) first. NULL if there is no GL 3.3 or no atlas.
myr_renderer *myr_renderer_create(const myr_renderer_config *config, myr_error *error);
void myr_renderer_destroy(myr_renderer *renderer);
// Fits the frame limit to the display that the window is on now.
void myr_renderer_follow_display(myr_renderer *renderer);
SDL_Window *myr_renderer_window(const myr_renderer *renderer);
// In real pixels, which on a scaled display are not those of SDL's mouse events.
myr_vec myr_renderer_size(const myr_renderer *renderer);
// The GL driver's name.
const char *myr_renderer_driver(const myr_renderer *renderer);
// The first of a mod's sprites that could not be used, and why; NULL if all could.
const char *myr_renderer_warning(const myr_renderer *renderer);

// True once a new frame can begin; false if that took too long.
bool myr_renderer_wait(myr_renderer *renderer, int timeout_ms);
// Waits if it has to. The thread's CPU time from here to the submission counts as preparation.
myr_canvas *myr_renderer_begin(myr_renderer *renderer);
void myr_renderer_submit(myr_renderer *renderer);
// These submit the frame and wait until it is drawn. The first gives its pixels, the second saves a PNG.
myr_image myr_renderer_submit_and_read(myr_renderer *renderer);
bool myr_renderer_submit_and_save(myr_renderer *renderer, const char *path, myr_error *error);

// Means for one frame.
typedef struct {
    uint64_t frames;
    double fps;
    double frame_ms;   // from taking a frame to having shown it
    double prepare_ms; // CPU time to update, cull and fill buffers
    double draw_calls, sprites, culled;
    double detail; // see `full_detail`; 1 is all of it
} myr_render_stats;

// Over the last half second.
myr_render_stats myr_renderer_recent_stats(myr_renderer *renderer);
// Since the last reset. Both wait for the frames that have been submitted.
myr_render_stats myr_renderer_stats(myr_renderer *renderer);
void myr_renderer_reset_stats(myr_renderer *renderer);
