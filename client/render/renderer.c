#include "client/render/renderer.h"

#include "client/render/gl/backend.h"
#include "client/render/gl/platform.h"
#include "client/render/packing.h"
#include "client/render/presenter.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

#include <SDL.h>
#include <pthread.h>
#include <stdlib.h>

enum { FRAMES = 2, RECENT_NS = MYR_NS_PER_SECOND / 2 };

#define AIMED_FRAME_NS 26e6F // leaves room under 1/30 s for the main thread and for bursts

typedef struct {
    myr_canvas *canvas;
    uint64_t prepare_ns;
    myr_image *copy_to; // NULL unless its pixels are wanted
} frame;

typedef struct {
    uint64_t since_ns, frames, frame_ns, prepare_ns, draw_calls, sprites, culled;
    double detail;
} frame_costs;

struct myr_renderer {
    myr_renderer_config config;
    SDL_Window *window;
    SDL_GLContext context;
    myr_atlas atlas;
    myr_image sheet;
    myr_error warning, failure;
    char driver[128];
    bool adapts_detail;
    uint64_t submitted, began_cpu_ns;
    frame frames[FRAMES];
    myr_presenter *presenter;

    // Where GL lives.
    myr_gl_backend *gl_backend;
    frame_costs last_cost;

    pthread_mutex_t lock; // of all below
    uint64_t last_shown_ns;
    float detail;
    frame_costs total, running;
    myr_render_stats recent;
};

static myr_render_stats means_of(const frame_costs *sums, uint64_t now_ns) {
    double frames = (double)MYR_MAX(sums->frames, 1);
    return (myr_render_stats){.frames = sums->frames,
                              .fps = (double)sums->frames * MYR_NS_PER_SECOND /
                                     (double)MYR_MAX(now_ns - sums->since_ns, 1),
                              .frame_ms = (double)sums->frame_ns / MYR_NS_PER_MS / frames,
                              .prepare_ms = (double)sums->prepare_ns / MYR_NS_PER_MS / frames,
                              .draw_calls = (double)sums->draw_calls / frames,
                              .sprites = (double)sums->sprites / frames,
                              .culled = (double)sums->culled / frames,
                              .detail = sums->detail / frames};
}

static void add_to(frame_costs *sums, const frame_costs *one) {
    sums->frames++;
    sums->frame_ns += one->frame_ns;
    sums->prepare_ns += one->prepare_ns;
    sums->draw_calls += one->draw_calls;
    sums->sprites += one->sprites;
    sums->culled += one->culled;
    sums->detail += one->detail;
}

static void show(void *context, uint64_t number) {
    myr_renderer *renderer = context;
    myr_gl_backend *gl_backend = renderer->gl_backend;
    const frame *shown = &renderer->frames[number % FRAMES];
    const myr_draw_list *draw_list = myr_canvas_draw_list(shown->canvas);
    uint64_t start_cpu_ns = myr_thread_cpu_ns();
    myr_gl_backend_fill_buffers(gl_backend, draw_list);
    frame_costs cost = {.prepare_ns = shown->prepare_ns + myr_thread_cpu_ns() - start_cpu_ns,
                        .sprites = myr_batch_count_below(&draw_list->batch, MYR_LAYER_COUNT) +
                                   myr_draw_list_scenery_count(draw_list),
                        .culled = draw_list->culled,
                        .detail = draw_list->detail};
    cost.draw_calls = myr_gl_backend_draw(gl_backend, draw_list);
    if (shown->copy_to) *shown->copy_to = myr_gl_backend_read_screen(draw_list->screen);
    SDL_GL_SwapWindow(renderer->window);
    // Frames queued in the driver would delay every click, and offscreen might never be drawn.
    glFinish();
    renderer->last_cost = cost;
}

// Small steps, so that one slow frame changes little and the look never jumps.
static float adapted(float detail, uint64_t frame_ns) {
    float spare = 1 - (float)frame_ns / AIMED_FRAME_NS;
    return myr_ramp(detail + 0.04F * fmaxf(spare, -1), 0, 1);
}

static void count_frame(void *context, uint64_t frame_ns) {
    myr_renderer *renderer = context;
    frame_costs *cost = &renderer->last_cost;
    cost->frame_ns = frame_ns;
    pthread_mutex_lock(&renderer->lock);
    uint64_t now_ns = myr_now_ns();
    add_to(&renderer->total, cost);
    add_to(&renderer->running, cost);
    if (now_ns - renderer->running.since_ns >= RECENT_NS) {
        renderer->recent = means_of(&renderer->running, now_ns);
        renderer->running = (frame_costs){.since_ns = now_ns};
    }
    if (renderer->adapts_detail) renderer->detail = adapted(renderer->detail, cost->frame_ns);
    renderer->last_shown_ns = now_ns;
    pthread_mutex_unlock(&renderer->lock);
}

static bool start_gl(void *context) {
    myr_renderer *renderer = context;
    const char *driver = SDL_GL_MakeCurrent(renderer->window, renderer->context) == 0
                             ? myr_gl_start(!renderer->config.disable_vsync)
                             : NULL;
    if (!driver) return MYR_FAIL(&renderer->failure, "%s is not available: %s", myr_gl.name, SDL_GetError());
    myr_text_clean(renderer->driver, sizeof renderer->driver, driver);
    bool is_software = myr_driver_is_software(renderer->driver);
    renderer->adapts_detail = is_software && !renderer->config.full_detail;
    const myr_draw_methods *methods = renderer->config.methods;
    renderer->gl_backend = myr_gl_backend_create(
        &(myr_gl_backend_config){
            .atlas = &renderer->atlas,
            .sheet = &renderer->sheet,
            .methods =
                methods ? *methods : myr_draw_methods_for(renderer->driver, myr_gl.has_buffer_textures),
            .software = is_software},
        &renderer->failure);
    return renderer->gl_backend;
}

static void stop_gl(void *context) {
    myr_renderer *renderer = context;
    myr_gl_backend_destroy(renderer->gl_backend);
    SDL_GL_MakeCurrent(renderer->window, NULL);
}

static uint64_t frame_period_ns(SDL_Window *window, int limit) {
    SDL_DisplayMode mode;
    if (!limit && !SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode))
        limit = mode.refresh_rate;
    return limit < 0 ? 0 : MYR_NS_PER_SECOND / (uint64_t)(limit ? limit : 60);
}

void myr_renderer_follow_display(myr_renderer *renderer) {
    myr_presenter_set_period(renderer->presenter,
                             frame_period_ns(renderer->window, renderer->config.frame_limit));
}

// A window without its icon works as well.
static void set_icon(SDL_Window *window) {
    myr_image icon;
    myr_error unheard;
    if (!myr_image_load(myr_data_path("atlas/icon.png").text, MYR_MAX_SPRITE_SIDE, &icon, &unheard)) return;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels, (int)icon.width, (int)icon.height, 32,
                                           (int)(icon.width * sizeof(myr_pixel)), SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window, surface);
    SDL_FreeSurface(surface);
    myr_image_free(&icon);
}

static bool open_window(myr_renderer *renderer, myr_error *error) {
    const myr_renderer_config *config = &renderer->config;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, myr_gl.major_version);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, myr_gl.minor_version);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, myr_gl.profile);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    uint32_t flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    renderer->window = SDL_CreateWindow(config->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        config->width, config->height, flags);
    if (renderer->window) renderer->context = SDL_GL_CreateContext(renderer->window);
    if (!renderer->context)
        return MYR_FAIL(error, "cannot open a window with %s: %s", myr_gl.name, SDL_GetError());
    SDL_GL_MakeCurrent(renderer->window, NULL); // or EGL would not let the render thread have it
    set_icon(renderer->window);
    return true;
}

static bool start_presenter(myr_renderer *renderer, myr_error *error) {
    renderer->presenter =
        myr_presenter_start(&(myr_presenter_config){renderer, start_gl, show, count_frame, stop_gl});
    if (renderer->presenter) myr_renderer_follow_display(renderer);
    renderer->total.since_ns = renderer->running.since_ns = myr_now_ns();
    myr_image_free(&renderer->sheet);
    return renderer->presenter || MYR_FAIL(error, "%s", renderer->failure.text);
}

myr_renderer *myr_renderer_create(const myr_renderer_config *config, myr_error *error) {
    myr_renderer *renderer = MYR_NEW(myr_renderer);
    renderer->config = *config;
    renderer->detail = 1;
    pthread_mutex_init(&renderer->lock, NULL);
    if (myr_atlas_load(&renderer->atlas, error)) {
        if (config->sprite_folder)
            myr_atlas_add_folder(&renderer->atlas, &renderer->sheet, config->sprite_folder,
                                 &renderer->warning);
        for (int i = 0; i < FRAMES; i++) renderer->frames[i].canvas = myr_canvas_create(&renderer->atlas);
        if (open_window(renderer, error) && start_presenter(renderer, error)) return renderer;
    }
    myr_renderer_destroy(renderer);
    return NULL;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): LeakSanitizer's, if it is linked
void __lsan_do_leak_check(void) __attribute__((weak));

void myr_renderer_destroy(myr_renderer *renderer) {
    if (!renderer) return;
    myr_presenter_stop(renderer->presenter);

    // In place of the check at exit: once the GL driver is unloaded, all that it kept would count as leaked.
    if (__lsan_do_leak_check) __lsan_do_leak_check();
    if (renderer->context) SDL_GL_DeleteContext(renderer->context);
    if (renderer->window) SDL_DestroyWindow(renderer->window);
    for (int i = 0; i < FRAMES; i++) myr_canvas_destroy(renderer->frames[i].canvas);
    myr_image_free(&renderer->sheet);
    myr_atlas_free(&renderer->atlas);
    pthread_mutex_destroy(&renderer->lock);
    free(renderer);
}

SDL_Window *myr_renderer_window(const myr_renderer *renderer) {
    return renderer->window;
}

myr_vec myr_renderer_size(const myr_renderer *renderer) {
    int width, height;
    SDL_GL_GetDrawableSize(renderer->window, &width, &height);
    return (myr_vec){(float)MYR_MAX(width, 1), (float)MYR_MAX(height, 1)};
}

const char *myr_renderer_driver(const myr_renderer *renderer) {
    return renderer->driver;
}

const char *myr_renderer_warning(const myr_renderer *renderer) {
    return renderer->warning.text[0] ? renderer->warning.text : NULL;
}

bool myr_renderer_wait(myr_renderer *renderer, int timeout_ms) {
    return myr_presenter_wait(renderer->presenter, timeout_ms);
}

static frame *open_frame(myr_renderer *renderer) {
    return &renderer->frames[renderer->submitted % FRAMES];
}

myr_canvas *myr_renderer_begin(myr_renderer *renderer) {
    while (!myr_renderer_wait(renderer, 1000)) {
    }
    renderer->began_cpu_ns = myr_thread_cpu_ns();
    frame *next = open_frame(renderer);

    myr_canvas_reset(next->canvas, myr_renderer_size(renderer));
    pthread_mutex_lock(&renderer->lock);
    myr_canvas_draw_list(next->canvas)->detail = renderer->detail;
    pthread_mutex_unlock(&renderer->lock);
    return next->canvas;
}

void myr_renderer_submit(myr_renderer *renderer) {
    frame *finished = open_frame(renderer);
    myr_batch_sort(&myr_canvas_draw_list(finished->canvas)->batch);
    finished->prepare_ns = myr_thread_cpu_ns() - renderer->began_cpu_ns;
    renderer->submitted++;
    myr_presenter_submit(renderer->presenter);
}

myr_image myr_renderer_submit_and_read(myr_renderer *renderer) {
    myr_image image = {0};
    frame *wanted = open_frame(renderer);
    wanted->copy_to = &image;
    myr_canvas_draw_list(wanted->canvas)->for_keeps = true;
    myr_renderer_submit(renderer);
    myr_presenter_drain(renderer->presenter);
    wanted->copy_to = NULL;
    return image;
}

bool myr_renderer_submit_and_save(myr_renderer *renderer, const char *path, myr_error *error) {
    myr_image image = myr_renderer_submit_and_read(renderer);
    bool saved = myr_image_save(path, &image, error);
    myr_image_free(&image);
    return saved;
}

myr_render_stats myr_renderer_recent_stats(myr_renderer *renderer) {
    pthread_mutex_lock(&renderer->lock);
    myr_render_stats stats = renderer->recent;
    pthread_mutex_unlock(&renderer->lock);
    return stats;
}

myr_render_stats myr_renderer_stats(myr_renderer *renderer) {
    myr_presenter_drain(renderer->presenter);
    pthread_mutex_lock(&renderer->lock);
    myr_render_stats stats = means_of(&renderer->total, renderer->last_shown_ns);
    pthread_mutex_unlock(&renderer->lock);
    return stats;
}

void myr_renderer_reset_stats(myr_renderer *renderer) {
    myr_presenter_drain(renderer->presenter);
    pthread_mutex_lock(&renderer->lock);
    renderer->total = (frame_costs){.since_ns = myr_now_ns()};
    pthread_mutex_unlock(&renderer->lock);
}
