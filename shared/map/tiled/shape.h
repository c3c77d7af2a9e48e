// The ground that an object of a Tiled map covers.
#pragma once

#include "shared/map/tiled/node.h"

typedef struct {
    double x, y;
} myr_tiled_point;

// From the pixels of an object layer to tiles of the map.
typedef struct {
    double offset_x, offset_y, tile_width, tile_height;
} myr_tiled_view;

// In Tiled's pixels. The corners count from the origin, and are turned about it.
typedef struct {
    myr_tiled_point origin;
    myr_angle angle;
    bool is_ellipse; // within its four corners
    uint32_t count;
    myr_tiled_point corners[MYR_MAX_TILED_CORNERS];
} myr_tiled_shape;

void myr_tiled_shape_set_box(myr_tiled_shape *shape, myr_tiled_point top_left, myr_tiled_point size);
// From a polygon or a polyline.
bool myr_tiled_shape_set_corners(myr_tiled_shape *shape, const json_t *points, myr_error *error);
// In tiles of the map.
myr_tiled_point myr_tiled_shape_centre(const myr_tiled_shape *shape, const myr_tiled_view *view);
// Paints the tile under its centre, and every tile whose centre it covers. `work` counts the tiles tried.
bool myr_tiled_shape_paint(const myr_tiled_shape *shape, const myr_tiled_view *view, myr_terrain terrain,
                           myr_map *map, int64_t *work, myr_error *error);
// Gives the region the shape's outline, within the map. False if it has too few corners or too many.
bool myr_tiled_shape_outline(const myr_tiled_shape *shape, const myr_tiled_view *view, const myr_map *map,
                             myr_region *region);
