#include "client/replica/crowd_layers.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FADE_SECONDS 0.3
#define LARGEST_STAND_IN_PIXELS 96 // a minimap cell any larger on the screen would put units where none are

// The picture is the mean of the coverages of the last FADE_SECONDS.
typedef struct {
    const myr_coverage *coverages[MYR_FADED_COVERAGES];
    float weights[MYR_FADED_COVERAGES];
    uint32_t count;
    double now;
} blend;

void myr_crowd_layers_init(myr_crowd_layers *crowd_layers) {
    *crowd_layers = (myr_crowd_layers){0};
    for (uint32_t i = 0; i < MYR_FADED_COVERAGES; i++)
        crowd_layers->recent[i] =
            (myr_dated_coverage){{.units = MYR_NO_BOX, .crowds = MYR_NO_BOX}, -INFINITY};
}

static void clear_layer(myr_held_layer *layer) {
    while (layer->newest) {
        myr_held_tile *held = layer->newest;
        layer->newest = held->older;
        free(held);
    }
    free((void *)layer->tiles);
    *layer = (myr_held_layer){0};
}

void myr_crowd_layers_free(myr_crowd_layers *crowd_layers) {
    clear_layer(&crowd_layers->minimap);
    for (uint32_t i = 0; i < MYR_SCREEN_LAYERS; i++) clear_layer(&crowd_layers->layers[i]);
}

// A new layer id takes the place of the one that has been out of use longest.
static myr_held_layer *layer_for(myr_crowd_layers *crowd_layers, uint32_t layer_id) {
    if (layer_id == MYR_MINIMAP_LAYER_ID) return &crowd_layers->minimap;
    myr_held_layer *stalest = crowd_layers->layers;
    for (myr_held_layer *layer = crowd_layers->layers; layer < crowd_layers->layers + MYR_SCREEN_LAYERS;
         layer++) {
        if (layer->layer_id == layer_id) return layer;
        if (layer->layer_id && layer->layer_id == crowd_layers->recent[0].coverage.layer_id)
            layer->used = ++crowd_layers->uses;
        if (layer->used < stalest->used) stalest = layer;
    }
    clear_layer(stalest);
    stalest->layer_id = layer_id;
    return stalest;
}

static bool is_at(const myr_held_tile *held, myr_tile_place place) {
    return held && memcmp(&held->tile.place, &place, sizeof place) == 0;
}

static float easing_left(const myr_held_tile *held, double now) {
    return (float)MYR_CLAMP(1 - (now - held->since) / FADE_SECONDS, 0, 1);
}

// A cell that has emptied keeps its looks while its members fade.
static void ease_over(myr_held_tile *held, const myr_density_tile *tile, double now) {
    float left = easing_left(held, now);
    for (uint32_t i = 0; i < MYR_TILE_CELLS; i++) {
        myr_density_cell *cell = &held->tile.cells[i];
        held->easings[i] = (float)cell->count + held->easings[i] * left - (float)tile->cells[i].count;
        cell->count = 0;
        if (tile->cells[i].count) *cell = tile->cells[i];
    }
    held->since = now;
}

void myr_crowd_layers_add_tile(myr_crowd_layers *crowd_layers, const myr_density_tile *tile, double now) {
    myr_held_layer *layer = layer_for(crowd_layers, tile->layer_id);
    layer->used = ++crowd_layers->uses;
    layer->level = tile->place.level;
    if (!layer->tiles) layer->tiles = myr_alloc(MYR_DENSITY_LAYER_TILES, sizeof *layer->tiles);
    myr_held_tile **held = &layer->tiles[myr_tile_slot(tile->place)][tile->player];
    if (is_at(*held, tile->place)) {
        ease_over(*held, tile, now);
        return;
    }
    if (!*held) {
        *held = MYR_NEW(myr_held_tile);
        (*held)->older = layer->newest;
        layer->newest = *held;
    }
    **held = (myr_held_tile){.older = (*held)->older, .tile = *tile};
}

void myr_crowd_layers_cover(myr_crowd_layers *crowd_layers, myr_coverage coverage, double now) {
    myr_dated_coverage *recent = crowd_layers->recent;
    // The first full view has nothing to fade from.
    double since = recent[0].coverage.complete ? now : -INFINITY;
    memmove(recent + 1, recent, sizeof crowd_layers->recent - sizeof *recent);
    recent[0] = (myr_dated_coverage){coverage, since};
}

static blend blend_at(const myr_crowd_layers *crowd_layers, double now) {
    blend mix = {.now = now};
    double newer = 0; // the share of the fade that newer coverages take
    for (uint32_t i = 0; i < MYR_FADED_COVERAGES && newer < 1; i++) {
        double share = i + 1 < MYR_FADED_COVERAGES ? (now - crowd_layers->recent[i].since) / FADE_SECONDS : 1;
        share = MYR_CLAMP(share, newer, 1);
        mix.coverages[mix.count] = &crowd_layers->recent[i].coverage;
        mix.weights[mix.count++] = (float)(share - newer);
        newer = share;
    }
    return mix;
}

// The minimap stands in wherever neither units nor finer crowds have come yet.
static bool shows(const myr_coverage *coverage, uint32_t layer_id, const myr_crowd *crowd) {
    myr_point centre = {crowd->corner.x + crowd->side / 2, crowd->corner.y + crowd->side / 2};
    myr_box cell = myr_box_around(centre, crowd->side / 2 - MYR_PX);
    bool in_crowds = !myr_box_is_empty(myr_box_overlap(coverage->crowds, cell));
    if (layer_id != MYR_MINIMAP_LAYER_ID)
        return coverage->layer_id == layer_id && in_crowds && !myr_box_holds(coverage->units, centre);
    return coverage->complete && !in_crowds && myr_box_is_empty(myr_box_overlap(coverage->units, cell));
}

static void show_tile(const myr_held_tile *held, const blend *mix, myr_picture *picture) {
    const myr_density_tile *tile = &held->tile;
    float left = easing_left(held, mix->now);
    for (uint32_t cell = 0; cell < MYR_TILE_CELLS && picture->crowd_count < MYR_PICTURE_CROWDS; cell++) {
        float easing = held->easings[cell] * left;
        if (!tile->cells[cell].count && easing <= 0) continue;
        myr_crowd crowd = myr_tile_crowd(tile, cell);
        crowd.easing = easing;
        crowd.opacity = 0;
        for (uint32_t i = 0; i < mix->count; i++)
            if (shows(mix->coverages[i], tile->layer_id, &crowd)) crowd.opacity += mix->weights[i];
        if (crowd.opacity > 0) picture->crowds[picture->crowd_count++] = crowd;
    }
}

// With no blend, the tiles go to the minimap.
static void show_layer(const myr_held_layer *layer, myr_box box, const blend *mix, myr_picture *picture) {
    if (!layer->level || myr_box_is_empty(box)) return;
    myr_tile_range range = myr_tiles_over(box, layer->level, picture->map_size);
    for (uint32_t row = range.top; row <= range.bottom; row++) {
        for (uint32_t column = range.left; column <= range.right; column++) {
            myr_tile_place place = {layer->level, column, row};
            for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++) {
                const myr_held_tile *held = layer->tiles[myr_tile_slot(place)][player];
                if (!is_at(held, place)) continue;
                if (mix)
                    show_tile(held, mix, picture);
                else
                    myr_picture_add_to_minimap(picture, &held->tile);
            }
        }
    }
}

static myr_box shown_part(const blend *mix, uint32_t layer_id) {
    myr_box part = MYR_NO_BOX;
    for (uint32_t i = 0; i < mix->count; i++)
        if (mix->coverages[i]->layer_id == layer_id) part = myr_box_joined(part, mix->coverages[i]->crowds);
    return part;
}

static bool needs_stand_in(const blend *mix, myr_box screen) {
    for (uint32_t i = 0; i < mix->count; i++)
        if (!myr_box_covers(mix->coverages[i]->units, screen) &&
            !myr_box_covers(mix->coverages[i]->crowds, screen))
            return true;
    return false;
}

void myr_crowd_layers_show(const myr_crowd_layers *crowd_layers, myr_view view, double now,
                           myr_picture *picture) {
    blend mix = blend_at(crowd_layers, now);
    const myr_coverage *latest = &crowd_layers->recent[0].coverage;
    picture->complete = latest->complete;
    picture->covered = myr_box_joined(latest->units, latest->crowds);
    picture->unit_opacity = 0;
    for (uint32_t i = 0; i < mix.count; i++)
        if (!mix.coverages[i]->layer_id || !myr_box_is_empty(mix.coverages[i]->units))
            picture->unit_opacity += mix.weights[i];

    picture->crowd_count = picture->minimap_count = 0;
    myr_box screen = myr_box_on_map(view.box, 0, picture->map_size);
    show_layer(&crowd_layers->minimap, (myr_box){.high = picture->map_size}, NULL, picture);
    for (const myr_held_layer *layer = crowd_layers->layers; layer < crowd_layers->layers + MYR_SCREEN_LAYERS;
         layer++)
        show_layer(layer, myr_box_overlap(screen, shown_part(&mix, layer->layer_id)), &mix, picture);
    if ((float)(1 << crowd_layers->minimap.level) <= view.px_per_pixel * LARGEST_STAND_IN_PIXELS &&
        needs_stand_in(&mix, screen))
        show_layer(&crowd_layers->minimap, screen, &mix, picture);
}
