#include "client/render/bench/scenes.h"

#include "client/render/packing.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <SDL.h>
#include <stdlib.h>

#define SPRITE "icon_tank"
enum { WARM_UP_FRAMES = 2, TIMED_FRAMES = 5 };

static myr_vec random_point(myr_rng *rng, myr_rect area) {
    float x = (float)myr_rng_below(rng, 1 << 20) / (1 << 20),
          y = (float)myr_rng_below(rng, 1 << 20) / (1 << 20);
    return (myr_vec){area.x + x * area.width, area.y + y * area.height};
}

myr_swarm myr_swarm_create(uint32_t count, float size, bool turned, myr_rect area) {
    myr_swarm swarm = {
        count, size, turned, area, MYR_NEW_ARRAY(myr_vec, count), MYR_NEW_ARRAY(myr_vec, count)};
    myr_rng rng = {1};
    for (uint32_t i = 0; i < count; i++) {
        swarm.at[i] = random_point(&rng, area);
        swarm.velocity[i] = random_point(&rng, (myr_rect){0, 0, size / 2, size / 2});
    }
    return swarm;
}

void myr_swarm_free(myr_swarm *swarm) {
    free(swarm->at);
    free(swarm->velocity);
}

myr_landscape *myr_bench_scenery(const myr_atlas *atlas, uint32_t count, float size, float map_px) {
    const myr_art *art = myr_atlas_art(atlas, "rocks");
    myr_sprites scenery = {0};
    myr_rng rng = {2};
    for (uint32_t i = 0; i < count; i++)
        myr_sprites_add(&scenery, myr_sprite_sized(art, random_point(&rng, (myr_rect){0, 0, map_px, map_px}),
                                                   size, MYR_WHITE, MYR_MATRIX_PLAIN));
    return myr_landscape_create((myr_point){myr_from_px(map_px), myr_from_px(map_px)}, (myr_image){0}, 1,
                                scenery);
}

static inline myr_vec drift(const myr_swarm *swarm, uint32_t i) {
    myr_vec at = {swarm->at[i].x + swarm->velocity[i].x, swarm->at[i].y + swarm->velocity[i].y};
    if (at.x >= swarm->area.x + swarm->area.width) at.x -= swarm->area.width;
    if (at.y >= swarm->area.y + swarm->area.height) at.y -= swarm->area.height;
    return swarm->at[i] = at;
}

static myr_angle angle_of(const myr_swarm *swarm, uint32_t i) {
    return swarm->turned ? (myr_angle)(i * 997) : 0;
}

static void move_and_add(myr_swarm swarm, myr_draw_list *draw_list) {
    myr_sprites *list = myr_batch_layer(&draw_list->batch, swarm.turned ? MYR_LAYER_SHELLS : MYR_LAYER_ICONS);
    myr_texels texels = myr_atlas_art(draw_list->atlas, SPRITE)->texels;
    myr_rect shown = myr_rect_grow(draw_list->view, swarm.size);
    myr_sprites_make_room(list, swarm.count);
    myr_sprite *next = list->items + list->count;
    for (uint32_t i = 0; i < swarm.count; i++) {
        myr_vec at = drift(&swarm, i);
        if (myr_rect_holds(shown, at))
            *next++ = (myr_sprite){
                at.x,   at.y,      swarm.size,          swarm.size,
                texels, MYR_WHITE, angle_of(&swarm, i), (uint8_t)(MYR_MATRIX_TEAM + i % MYR_MAX_PLAYERS),
                0};
    }
    list->count = (uint32_t)(next - list->items);
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_after_warm_up(double *times) {
    qsort(times + WARM_UP_FRAMES, TIMED_FRAMES, sizeof *times, compare_times);
    return times[WARM_UP_FRAMES + TIMED_FRAMES / 2];
}

// Each frame is finished before the next begins, as SDL's are, so our two threads never overlap.
myr_bench_time myr_bench_ours(myr_renderer *renderer, myr_swarm *swarm, myr_landscape *landscape,
                              bool cull_scenery) {
    double frame_ms[WARM_UP_FRAMES + TIMED_FRAMES], prepare_ms[MYR_COUNT_OF(frame_ms)];
    myr_render_stats stats = {0};
    for (size_t frame = 0; frame < MYR_COUNT_OF(frame_ms); frame++) {
        SDL_PumpEvents();
        myr_renderer_reset_stats(renderer);
        myr_draw_list *draw_list = myr_canvas_draw_list(myr_renderer_begin(renderer));
        draw_list->view = swarm->area;
        if (landscape) myr_draw_list_show_landscape(draw_list, landscape, 1);
        if (landscape && !cull_scenery) {
            draw_list->spans[0] = (myr_span){0, landscape->scenery.count};
            draw_list->span_count = 1;
        }
        move_and_add(*swarm, draw_list);
        myr_renderer_submit(renderer);
        stats = myr_renderer_stats(renderer);
        frame_ms[frame] = 1000 / stats.fps;
        prepare_ms[frame] = stats.prepare_ms;
    }
    return (myr_bench_time){median_after_warm_up(frame_ms), median_after_warm_up(prepare_ms),
                            stats.draw_calls};
}

static void draw_with_sdl(SDL_Renderer *sdl, SDL_Texture *texture, myr_texels texels,
                          const myr_swarm *swarm) {
    SDL_Rect source = {texels.left, texels.top, texels.right - texels.left, texels.bottom - texels.top};
    SDL_RenderClear(sdl);
    for (uint32_t i = 0; i < swarm->count; i++) {
        myr_vec at = drift(swarm, i);
        SDL_FRect target = {at.x - swarm->size / 2, at.y - swarm->size / 2, swarm->size, swarm->size};
        SDL_RenderCopyExF(sdl, texture, &source, &target, myr_to_degrees(angle_of(swarm, i)), NULL,
                          SDL_FLIP_NONE);
    }
    uint32_t pixel; // reading one waits until the frame is really drawn
    SDL_RenderReadPixels(sdl, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_RGBA32, &pixel, sizeof pixel);
    SDL_RenderPresent(sdl);
}

static double time_sdl(SDL_Renderer *sdl, SDL_Texture *texture, myr_texels texels, const myr_swarm *swarm) {
    double frame_ms[WARM_UP_FRAMES + TIMED_FRAMES];
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    for (size_t frame = 0; frame < MYR_COUNT_OF(frame_ms); frame++) {
        SDL_PumpEvents();
        uint64_t start_ns = myr_now_ns();
        draw_with_sdl(sdl, texture, texels, swarm);
        frame_ms[frame] = (double)(myr_now_ns() - start_ns) / MYR_NS_PER_MS;
    }
    return median_after_warm_up(frame_ms);
}

static bool bench_in_window(myr_swarm *swarm, const myr_image *sheet, myr_texels texels, myr_bench_time *time,
                            myr_error *error) {
    SDL_GL_ResetAttributes();
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window =
        SDL_CreateWindow("Myriad: SDL's renderer", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)swarm->area.width, (int)swarm->area.height, SDL_WINDOW_OPENGL);
    SDL_Renderer *sdl = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    SDL_Texture *texture = sdl ? SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                   (int)sheet->width, (int)sheet->height)
                               : NULL;
    bool ready = (texture && !SDL_UpdateTexture(texture, NULL, sheet->pixels,
                                                (int)(sheet->width * sizeof(myr_pixel)))) ||
                 MYR_FAIL(error, "cannot start SDL's renderer: %s", SDL_GetError());
    if (ready) *time = (myr_bench_time){.frame_ms = time_sdl(sdl, texture, texels, swarm)};
    if (sdl) SDL_DestroyRenderer(sdl);
    if (window) SDL_DestroyWindow(window);
    return ready;
}

bool myr_bench_sdl(myr_swarm *swarm, myr_bench_time *time, myr_error *error) {
    myr_atlas atlas = {0};
    myr_image sheet = {0};
    bool timed = myr_atlas_load(&atlas, error) && myr_atlas_load_sheet(&atlas, &sheet, error) &&
                 bench_in_window(swarm, &sheet, myr_atlas_art(&atlas, SPRITE)->texels, time, error);
    myr_image_free(&sheet);
    myr_atlas_free(&atlas);
    return timed;
}
