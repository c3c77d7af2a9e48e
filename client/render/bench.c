#include "client/render/bench.h"

#include "client/render/bench/scenes.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdio.h>

enum { MOVING = 100000, TURNED = 20000, MOVING_AMONG_STILL = 50000, STILL = 1000000 };

typedef struct {
    int width, height;
    char driver[128];
    myr_swarm small, turned;
    myr_bench_time of_small[MYR_DRAW_METHODS], of_turned[MYR_DRAW_METHODS], sdl_small, sdl_turned;
    myr_draw_methods winners;
    myr_bench_time moving, among_still, not_culled;
} bench;

static myr_renderer *open_with(const bench *run, myr_draw_methods methods, myr_error *error) {
    return myr_renderer_create(&(myr_renderer_config){.title = "Myriad: benchmark",
                                                      .width = run->width,
                                                      .height = run->height,
                                                      .disable_vsync = true,
                                                      .frame_limit = -1,
                                                      .methods = &methods},
                               error);
}

static bool time_methods(bench *run, myr_error *error) {
    for (myr_draw_method method = 0; method < MYR_DRAW_METHODS; method++) {
        MYR_INFO("timing %s", myr_draw_method_name(method));
        bool can_turn = method != MYR_DRAW_POINTS;
        myr_renderer *renderer = open_with(
            run, (myr_draw_methods){.sprites = can_turn ? method : MYR_DRAW_INDEXED, .icons = method}, error);
        if (!renderer) return false;
        myr_text_copy(run->driver, sizeof run->driver, myr_renderer_driver(renderer));
        run->of_small[method] = myr_bench_ours(renderer, &run->small, NULL, true);
        if (can_turn) run->of_turned[method] = myr_bench_ours(renderer, &run->turned, NULL, true);
        myr_renderer_destroy(renderer);

        // One draw for each sprite is here to be compared with, and is never chosen.
        if (method == MYR_DRAW_SINGLY) continue;
        if (run->of_small[method].frame_ms < run->of_small[run->winners.icons].frame_ms)
            run->winners.icons = method;
        if (can_turn && run->of_turned[method].frame_ms < run->of_turned[run->winners.sprites].frame_ms)
            run->winners.sprites = method;
    }
    MYR_INFO("timing SDL's renderer");
    return myr_bench_sdl(&run->small, &run->sdl_small, error) &&
           myr_bench_sdl(&run->turned, &run->sdl_turned, error);
}

static bool time_preparation(bench *run, myr_error *error) {
    MYR_INFO("timing preparation");
    myr_renderer *renderer = open_with(run, run->winners, error);
    if (!renderer) return false;
    const myr_atlas *atlas = myr_canvas_draw_list(myr_renderer_begin(renderer))->atlas;
    myr_swarm all = myr_swarm_create(MOVING, 4, true, run->small.area);
    run->moving = myr_bench_ours(renderer, &all, NULL, true);
    myr_swarm_free(&all);

    // The view holds every moving sprite, and about as many still ones.
    float map_px = 100000, view_px = 30000, pixel = view_px / (float)run->width;
    myr_rect view = {map_px / 4, map_px / 4, view_px, pixel * (float)run->height};
    myr_swarm some = myr_swarm_create(MOVING_AMONG_STILL, 4 * pixel, true, view);
    myr_landscape *landscape = myr_bench_scenery(atlas, STILL, 4 * pixel, map_px);
    run->among_still = myr_bench_ours(renderer, &some, landscape, true);
    run->not_culled = myr_bench_ours(renderer, &some, landscape, false);
    myr_landscape_hold(&landscape, NULL);
    myr_swarm_free(&some);
    myr_renderer_destroy(renderer);
    return true;
}

static void print_preparation(const char *scene, myr_bench_time time) {
    printf("%-44s %12.2f %10.1f\n", scene, time.prepare_ms, time.frame_ms);
}

static void print_table(const bench *run) {
    printf("%s, %dx%d; ms a frame, medians\n\n", run->driver, run->width, run->height);
    printf("%-12s %22s %24s\n", "method", "100,000 upright, 4 px", "20,000 turned, 16 px");
    for (myr_draw_method method = 0; method < MYR_DRAW_METHODS; method++) {
        printf("%-12s %20.1f %c", myr_draw_method_name(method), run->of_small[method].frame_ms,
               method == run->winners.icons ? '*' : ' ');
        if (method != MYR_DRAW_POINTS)
            printf(" %22.1f %c", run->of_turned[method].frame_ms, method == run->winners.sprites ? '*' : ' ');
        printf("\n");
    }
    printf("%-12s %20.1f %24.1f\n", "SDL_Renderer", run->sdl_small.frame_ms, run->sdl_turned.frame_ms);
    printf("* now the default on this driver\n\n%-44s %12s %10s\n", "", "prepare, CPU", "frame");

    print_preparation("100,000 moving", run->moving);
    print_preparation("50,000 moving among 1,000,000 still", run->among_still);
    print_preparation("the same, with the still ones not culled", run->not_culled);
}

static json_t *frame_times_as_json(const myr_bench_time *ours, myr_draw_method end, myr_bench_time sdl,
                                   myr_draw_method winner) {
    json_t *times = json_pack("{s:s, s:f}", "default", myr_draw_method_name(winner), "sdl_ms", sdl.frame_ms);
    for (myr_draw_method method = 0; method < end; method++) {
        char key[32];
        (void)snprintf(key, sizeof key, "%s_ms", myr_draw_method_name(method));
        json_object_set_new(times, key, json_real(ours[method].frame_ms));
    }
    return times;
}

static json_t *time_as_json(myr_bench_time time) {
    return json_pack("{s:f, s:f, s:f}", "prepare_ms", time.prepare_ms, "frame_ms", time.frame_ms,
                     "draw_calls", time.draw_calls);
}

static json_t *as_json(const bench *run) {
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o}", "driver", myr_json_from_text(run->driver), "upright",
        frame_times_as_json(run->of_small, MYR_DRAW_METHODS, run->sdl_small, run->winners.icons), "turned",
        frame_times_as_json(run->of_turned, MYR_DRAW_POINTS, run->sdl_turned, run->winners.sprites), "moving",
        time_as_json(run->moving), "among_still", time_as_json(run->among_still), "among_still_not_culled",
        time_as_json(run->not_culled));
}

bool myr_render_bench(int width, int height, bool json, myr_error *error) {
    myr_rect screen = {0, 0, (float)width, (float)height};
    bench run = {.width = width,
                 .height = height,
                 .small = myr_swarm_create(MOVING, 4, false, screen),
                 .turned = myr_swarm_create(TURNED, 16, true, screen),
                 .winners = {.sprites = MYR_DRAW_EXPANDED, .icons = MYR_DRAW_EXPANDED}};
    bool timed = time_methods(&run, error) && time_preparation(&run, error);
    myr_swarm_free(&run.small);
    myr_swarm_free(&run.turned);
    if (!timed) return false;

    myr_error unsaved;
    if (!myr_draw_methods_remember(run.driver, run.winners, &unsaved)) MYR_WARNING("%s", unsaved.text);
    if (!json) print_table(&run);
    return !json || myr_json_print(as_json(&run)) || MYR_FAIL(error, "cannot write to stdout");
}
