// What the benchmark draws, through our renderer and through SDL's.
#pragma once

#include "client/render/draw_list.h"
#include "client/render/renderer.h"

// Sprites that drift across an area, and come back in at the other side.
typedef struct {
    uint32_t count;
    float size;
    bool turned; // otherwise they are upright, and go in the icons' layer
    myr_rect area;
    myr_vec *at, *velocity;
} myr_swarm;

myr_swarm myr_swarm_create(uint32_t count, float size, bool turned, myr_rect area);
void myr_swarm_free(myr_swarm *swarm);
// Still sprites all over a square map.
myr_landscape *myr_bench_scenery(const myr_atlas *atlas, uint32_t count, float size, float map_px);

// The medians of several frames.
typedef struct {
    double frame_ms, prepare_ms, draw_calls;
} myr_bench_time;

// The view is the swarm's area. `landscape` may be NULL.
myr_bench_time myr_bench_ours(myr_renderer *renderer, myr_swarm *swarm, myr_landscape *landscape,
                              bool cull_scenery);
// In a window of its own, as large as the swarm's area. Gives only the frame's time.
bool myr_bench_sdl(myr_swarm *swarm, myr_bench_time *time, myr_error *error);
