#include "client/render/renderer.h"

#include "client/render/gl/backend.h"
#include "client/render/packing.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

#include <SDL.h>
#include <glad/gl.h>
#include <stdlib.h>
#include <uv.h>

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
    uint64_t period_ns, began_cpu_ns;
    frame frames[FRAMES];
    uv_thread_t thread;

    uv_mutex_t lock; // of all below
    uv_cond_t changed;
    enum { ABSENT, STARTING, RUNNING, FAILED, STOPPING } state;
    uint64_t submitted, taken, shown, last_shown_ns;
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

static frame_costs show(myr_renderer *renderer, myr_gl_backend *gl_backend, const frame *shown) {
    const myr_draw_list *draw_list = myr_canvas_draw_list(shown->canvas);
    uint64_t start_ns = myr_now_ns(), start_cpu_ns = myr_thread_cpu_ns();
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
    cost.frame_ns = myr_now_ns() - start_ns;
    return cost;
}

// NULL when it is time to stop.
static const frame *take_frame(myr_renderer *renderer) {
    uv_mutex_lock(&renderer->lock);
    while (renderer->state == RUNNING && renderer->taken == renderer->submitted)
        uv_cond_wait(&renderer->changed, &renderer->lock);
    const frame *taken = renderer->state == RUNNING ? &renderer->frames[renderer->taken++ % FRAMES] : NULL;
    uv_cond_broadcast(&renderer->changed);
    uv_mutex_unlock(&renderer->lock);
    return taken;
}

// Small steps, so that one slow frame changes little and the look never jumps.
static float adapted(float detail, uint64_t frame_ns) {
    float spare = 1 - (float)frame_ns / AIMED_FRAME_NS;
    return myr_ramp(detail + 0.04F * fmaxf(spare, -1), 0, 1);
}

static void count_frame(myr_renderer *renderer, const frame_costs *cost) {
    uv_mutex_lock(&renderer->lock);
    uint64_t now_ns = myr_now_ns();
    add_to(&renderer->total, cost);
    add_to(&renderer->running, cost);
    if (now_ns - renderer->running.since_ns >= RECENT_NS) {
        renderer->recent = means_of(&renderer->running, now_ns);
        renderer->running = (frame_costs){.since_ns = now_ns};
    }
    if (renderer->adapts_detail) renderer->detail = adapted(renderer->detail, cost->frame_ns);
    renderer->shown++;
    renderer->last_shown_ns = now_ns;
    uv_cond_broadcast(&renderer->changed);
    uv_mutex_unlock(&renderer->lock);
}

// Sleeps until the frame is due, and returns when the next one is.
static uint64_t keep_pace(uint64_t due_ns, uint64_t period_ns) {
    uint64_t now_ns = myr_now_ns();
    if (now_ns >= due_ns) return MYR_MAX(due_ns + period_ns, now_ns);
    myr_sleep_ms((uint32_t)((due_ns - now_ns) / MYR_NS_PER_MS));
    return due_ns + period_ns;
}

static GLADapiproc find_gl_function(const char *name) {
    return (GLADapiproc)SDL_GL_GetProcAddress(name);
}

static myr_gl_backend *start_gl_backend(myr_renderer *renderer, myr_error *error) {
    if (SDL_GL_MakeCurrent(renderer->window, renderer->context) || !gladLoadGL(find_gl_function) ||
        !GLAD_GL_VERSION_3_3) {
        myr_error_set(error, "OpenGL 3.3 is not available: %s", SDL_GetError());
        return NULL;
    }
    myr_text_clean(renderer->driver, sizeof renderer->driver, (const char *)glGetString(GL_RENDERER));
    SDL_GL_SetSwapInterval(!renderer->config.disable_vsync);
    renderer->adapts_detail = myr_driver_is_software(renderer->driver) && !renderer->config.full_detail;
    const myr_draw_methods *methods = renderer->config.methods;
    return myr_gl_backend_create(
        &(myr_gl_backend_config){.atlas = &renderer->atlas,
                                 .sheet = &renderer->sheet,
                                 .methods = methods ? *methods : myr_draw_methods_for(renderer->driver),
                                 .software = myr_driver_is_software(renderer->driver)},
        error);
}

static void run_render_thread(void *context) {
    myr_renderer *renderer = context;
    myr_gl_backend *gl_backend = start_gl_backend(renderer, &renderer->failure);
    uv_mutex_lock(&renderer->lock);
    renderer->state = gl_backend ? RUNNING : FAILED;
    uv_cond_broadcast(&renderer->changed);
    uv_mutex_unlock(&renderer->lock);

    uint64_t due_ns = 0;
    for (const frame *next; (next = take_frame(renderer));) {
        frame_costs cost = show(renderer, gl_backend, next);
        count_frame(renderer, &cost);
        due_ns = keep_pace(due_ns, renderer->period_ns);
    }
    myr_gl_backend_destroy(gl_backend);
    SDL_GL_MakeCurrent(renderer->window, NULL);
}

static uint64_t frame_period_ns(SDL_Window *window, int limit) {
    SDL_DisplayMode mode;
    if (!limit && !SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode))
        limit = mode.refresh_rate;
    return limit < 0 ? 0 : MYR_NS_PER_SECOND / (uint64_t)(limit ? limit : 60);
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
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    uint32_t flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    renderer->window = SDL_CreateWindow(config->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        config->width, config->height, flags);
    if (renderer->window) renderer->context = SDL_GL_CreateContext(renderer->window);
    if (!renderer->context)
        return MYR_FAIL(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    SDL_GL_MakeCurrent(renderer->window, NULL); // or EGL would not let the render thread have it
    set_icon(renderer->window);
    renderer->period_ns = frame_period_ns(renderer->window, config->frame_limit);
    return true;
}

static bool start_thread(myr_renderer *renderer, myr_error *error) {
    uv_mutex_lock(&renderer->lock);
    if (uv_thread_create(&renderer->thread, run_render_thread, renderer))
        myr_error_set(&renderer->failure, "cannot start the render thread");
    else
        renderer->state = STARTING;
    while (renderer->state == STARTING) uv_cond_wait(&renderer->changed, &renderer->lock);
    bool running = renderer->state == RUNNING;
    renderer->total.since_ns = renderer->running.since_ns = myr_now_ns();
    uv_mutex_unlock(&renderer->lock);
    myr_image_free(&renderer->sheet);
    return running || MYR_FAIL(error, "%s", renderer->failure.text);
}

myr_renderer *myr_renderer_create(const myr_renderer_config *config, myr_error *error) {
    myr_renderer *renderer = MYR_NEW(myr_renderer);
    renderer->config = *config;
    renderer->detail = 1;
    MYR_REQUIRE(!uv_mutex_init(&renderer->lock) && !uv_cond_init(&renderer->changed));
    if (myr_atlas_load(&renderer->atlas, error)) {
        if (config->sprite_folder)
            myr_atlas_add_folder(&renderer->atlas, &renderer->sheet, config->sprite_folder,
                                 &renderer->warning);
        for (int i = 0; i < FRAMES; i++) renderer->frames[i].canvas = myr_canvas_create(&renderer->atlas);
        if (open_window(renderer, error) && start_thread(renderer, error)) return renderer;
    }
    myr_renderer_destroy(renderer);
    return NULL;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): LeakSanitizer's, if it is linked
void __lsan_do_leak_check(void) __attribute__((weak));

void myr_renderer_destroy(myr_renderer *renderer) {
    if (!renderer) return;
    uv_mutex_lock(&renderer->lock);
    bool has_thread = renderer->state != ABSENT;
    renderer->state = STOPPING;
    uv_cond_broadcast(&renderer->changed);
    uv_mutex_unlock(&renderer->lock);
    if (has_thread) uv_thread_join(&renderer->thread);

    // In place of the check at exit: once the GL driver is unloaded, all that it kept would count as leaked.
    if (__lsan_do_leak_check) __lsan_do_leak_check();
    if (renderer->context) SDL_GL_DeleteContext(renderer->context);
    if (renderer->window) SDL_DestroyWindow(renderer->window);
    for (int i = 0; i < FRAMES; i++) myr_canvas_destroy(renderer->frames[i].canvas);
    myr_image_free(&renderer->sheet);
    myr_atlas_free(&renderer->atlas);
    uv_cond_destroy(&renderer->changed);
    uv_mutex_destroy(&renderer->lock);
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
    uv_mutex_lock(&renderer->lock);
    while (renderer->taken < renderer->submitted &&
           !uv_cond_timedwait(&renderer->changed, &renderer->lock, (uint64_t)timeout_ms * MYR_NS_PER_MS)) {
    }
    bool ready = renderer->taken == renderer->submitted;
    uv_mutex_unlock(&renderer->lock);
    return ready;
}

// Only the main thread changes `submitted`, so it may read it without the lock.
static frame *open_frame(myr_renderer *renderer) {
    return &renderer->frames[renderer->submitted % FRAMES];
}

myr_canvas *myr_renderer_begin(myr_renderer *renderer) {
    while (!myr_renderer_wait(renderer, 1000)) {
    }
    renderer->began_cpu_ns = myr_thread_cpu_ns();
    frame *next = open_frame(renderer);

    myr_canvas_reset(next->canvas, myr_renderer_size(renderer));
    uv_mutex_lock(&renderer->lock);
    myr_canvas_draw_list(next->canvas)->detail = renderer->detail;
    uv_mutex_unlock(&renderer->lock);
    return next->canvas;
}

void myr_renderer_submit(myr_renderer *renderer) {
    frame *finished = open_frame(renderer);
    myr_batch_sort(&myr_canvas_draw_list(finished->canvas)->batch);
    finished->prepare_ns = myr_thread_cpu_ns() - renderer->began_cpu_ns;
    uv_mutex_lock(&renderer->lock);
    renderer->submitted++;
    uv_cond_broadcast(&renderer->changed);
    uv_mutex_unlock(&renderer->lock);
}

static void lock_when_all_is_shown(myr_renderer *renderer) {
    uv_mutex_lock(&renderer->lock);
    while (renderer->shown < renderer->submitted) uv_cond_wait(&renderer->changed, &renderer->lock);
}

myr_image myr_renderer_submit_and_read(myr_renderer *renderer) {
    myr_image image = {0};
    frame *wanted = open_frame(renderer);
    wanted->copy_to = &image;
    myr_canvas_draw_list(wanted->canvas)->for_keeps = true;
    myr_renderer_submit(renderer);
    lock_when_all_is_shown(renderer);
    wanted->copy_to = NULL;
    uv_mutex_unlock(&renderer->lock);
    return image;
}

bool myr_renderer_submit_and_save(myr_renderer *renderer, const char *path, myr_error *error) {
    myr_image image = myr_renderer_submit_and_read(renderer);
    bool saved = myr_image_save(path, &image, error);
    myr_image_free(&image);
    return saved;
}

myr_render_stats myr_renderer_recent_stats(myr_renderer *renderer) {
    uv_mutex_lock(&renderer->lock);
    myr_render_stats stats = renderer->recent;
    uv_mutex_unlock(&renderer->lock);
    return stats;
}

myr_render_stats myr_renderer_stats(myr_renderer *renderer) {
    lock_when_all_is_shown(renderer);
    myr_render_stats stats = means_of(&renderer->total, renderer->last_shown_ns);
    uv_mutex_unlock(&renderer->lock);
    return stats;
}

void myr_renderer_reset_stats(myr_renderer *renderer) {
    lock_when_all_is_shown(renderer);
    renderer->total = (frame_costs){.since_ns = myr_now_ns()};
    uv_mutex_unlock(&renderer->lock);
}
