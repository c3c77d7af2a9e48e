#include "server/stream/crowds.h"

#include <math.h>

// Cells that hold about one unit cost the most for what they tell, so those are kept larger on the screen.
#define SMALLEST_CELL_PIXELS 8.0F
#define SMALLEST_SPARSE_CELL_PIXELS 16.0F
#define SPARSE_CELL_PX 1024.0F
#define ZOOM_SLACK 1.2F // a level is kept this far past its zooms, so that a wavering zoom restarts nothing

#define MINIMAP_SECONDS 0.95
#define SCREEN_SECONDS 0.45
#define SLOWEST_SCREEN_SECONDS 0.7 // beyond this, coarser is better than older
#define FINER_BYTES_PER_CELL 6.0   // about what the four cells that it splits into cost

void myr_crowds_init(myr_crowds *crowds, myr_point map_size) {
    *crowds = (myr_crowds){0};
    myr_density_layer_init(&crowds->minimap);
    myr_density_layer_init(&crowds->screen);
    myr_density_layer_restart(&crowds->minimap, MYR_MINIMAP_LAYER_ID, myr_minimap_level(map_size));
}

void myr_crowds_free(myr_crowds *crowds) {
    myr_density_layer_free(&crowds->minimap);
    myr_density_layer_free(&crowds->screen);
}

static uint32_t level_for(float px_per_pixel, myr_box box, uint32_t coarsening, myr_point map_size) {
    float least_px = fmaxf(px_per_pixel * SMALLEST_CELL_PIXELS,
                           fminf(px_per_pixel * SMALLEST_SPARSE_CELL_PIXELS, SPARSE_CELL_PX));
    uint32_t level = MYR_FINEST_LEVEL;
    for (; level < MYR_COARSEST_LEVEL; level++) {
        myr_tile_range range = myr_tiles_over(box, level, map_size);
        bool fits = range.right - range.left < MYR_DENSITY_LAYER_SIDE &&
                    range.bottom - range.top < MYR_DENSITY_LAYER_SIDE;
        if (fits && (float)(1 << level) >= least_px) break;
    }
    return MYR_MIN(level + coarsening, MYR_COARSEST_LEVEL);
}

// A layer id's first pass sends everything and may take longer. Later ones tell what it costs to keep up.
static void fit_budget(myr_crowds *crowds, double bytes_per_second) {
    const myr_density_layer *layer = &crowds->screen;
    double affordable = bytes_per_second * SLOWEST_SCREEN_SECONDS;
    bool too_fine = layer->passes ? layer->passes > 1 && layer->last_size.bytes > affordable
                                  : layer->size.bytes > 2 * affordable;
    double finer_bytes = MYR_MAX(layer->last_size.cells * FINER_BYTES_PER_CELL, layer->last_size.bytes * 5);
    if (too_fine)
        crowds->coarsening += layer->range.level < MYR_COARSEST_LEVEL;
    else if (layer->passes > 1 && finer_bytes < affordable && crowds->coarsening)
        crowds->coarsening--;
}

static void send_screen(myr_crowds *crowds, myr_density_layer_task task, const myr_interest *interest,
                        const myr_snapshot *snapshot, myr_downlink *link) {
    myr_density_layer *layer = &crowds->screen;
    myr_point size = snapshot->physics.map_size;
    myr_box screen = interest->screen;
    task.box = myr_box_on_map(screen, (screen.high.x - screen.low.x) / 16, size);
    task.seconds = SCREEN_SECONDS;
    task.share = myr_box_is_empty(interest->region) ? 0.85 : 0.25;
    task.hurry = !myr_box_covers(layer->complete, myr_box_on_map(screen, -MYR_PX, size));

    uint32_t coarsening = crowds->coarsening;
    if (crowds->showing) fit_budget(crowds, myr_downlink_rate(link) * task.share);
    float zoom = interest->view.px_per_pixel;
    if (!crowds->showing || coarsening != crowds->coarsening ||
        layer->range.level < level_for(zoom / ZOOM_SLACK, task.box, coarsening, size) ||
        layer->range.level > level_for(zoom * ZOOM_SLACK, task.box, coarsening, size))
        myr_density_layer_restart(layer, layer->layer_id % UINT32_MAX + 1,
                                  level_for(zoom, task.box, crowds->coarsening, size));
    myr_density_layer_send(layer, &task, snapshot, link);
}

void myr_crowds_send(myr_crowds *crowds, myr_density_layer_task task, const myr_interest *interest,
                     bool wanted, const myr_snapshot *snapshot, myr_downlink *link) {
    task.box = (myr_box){.high = snapshot->physics.map_size};
    task.seconds = MINIMAP_SECONDS;
    task.share = 0.1;
    myr_density_layer_send(&crowds->minimap, &task, snapshot, link);
    if (wanted) send_screen(crowds, task, interest, snapshot, link);
    crowds->showing = wanted;
}

bool myr_crowds_are_current(const myr_crowds *crowds) {
    return crowds->minimap.current && (!crowds->showing || crowds->screen.current);
}
