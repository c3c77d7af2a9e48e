#include "shared/map/tiled/shape.h"

#include <math.h>
#include <stdlib.h>

void myr_tiled_shape_set_box(myr_tiled_shape *shape, myr_tiled_point top_left, myr_tiled_point size) {
    shape->count = 4;
    shape->corners[0] = top_left;
    shape->corners[1] = (myr_tiled_point){top_left.x + size.x, top_left.y};
    shape->corners[2] = (myr_tiled_point){top_left.x + size.x, top_left.y + size.y};
    shape->corners[3] = (myr_tiled_point){top_left.x, top_left.y + size.y};
}

static bool add_corner(myr_tiled_shape *shape, myr_tiled_point corner, myr_error *error) {
    if (shape->count == MYR_MAX_TILED_CORNERS)
        return MYR_FAIL(error, "it has more than %d corners", MYR_MAX_TILED_CORNERS);
    shape->corners[shape->count++] = corner;
    return true;
}

// JSON has a list, and XML the text "x,y x,y".
bool myr_tiled_shape_set_corners(myr_tiled_shape *shape, const json_t *points, myr_error *error) {
    shape->count = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        myr_tiled_point corner = {0};
        if (!myr_tiled_number(json_array_get(points, i), "x", &corner.x, error) ||
            !myr_tiled_number(json_array_get(points, i), "y", &corner.y, error) ||
            !add_corner(shape, corner, error))
            return false;
    }
    for (const char *text = myr_tiled_text(points, "points"); *text;) {
        char *end = NULL;
        myr_tiled_point corner = {.x = strtod(text, &end)};
        if (*end != ',') return MYR_FAIL(error, "its points must be pairs, such as \"0,0 8,0 0,8\"");
        corner.y = strtod(end + 1, &end);
        if (!add_corner(shape, corner, error)) return false;
        for (text = end; *text == ' ';) text++;
    }
    return shape->count || MYR_FAIL(error, "it has no points");
}

static myr_tiled_point turn(myr_tiled_point point, myr_angle angle) {
    if (!angle) return point;
    double cosine = myr_cos(angle), sine = myr_sin(angle);
    return (myr_tiled_point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static myr_tiled_point to_tiles(const myr_tiled_shape *shape, const myr_tiled_view *view,
                                myr_tiled_point point) {
    point = turn(point, shape->angle);
    return (myr_tiled_point){(view->offset_x + shape->origin.x + point.x) / view->tile_width,
                             (view->offset_y + shape->origin.y + point.y) / view->tile_height};
}

static myr_tiled_point from_tiles(const myr_tiled_shape *shape, const myr_tiled_view *view,
                                  myr_tiled_point tile) {
    return turn((myr_tiled_point){tile.x * view->tile_width - view->offset_x - shape->origin.x,
                                  tile.y * view->tile_height - view->offset_y - shape->origin.y},
                (myr_angle)-shape->angle);
}

// The middle of the box round its corners.
static myr_tiled_point middle_of(const myr_tiled_shape *shape) {
    myr_tiled_point low = shape->corners[0], high = low;
    for (const myr_tiled_point *at = shape->corners; at < shape->corners + shape->count; at++) {
        low = (myr_tiled_point){fmin(low.x, at->x), fmin(low.y, at->y)};
        high = (myr_tiled_point){fmax(high.x, at->x), fmax(high.y, at->y)};
    }
    return (myr_tiled_point){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

myr_tiled_point myr_tiled_shape_centre(const myr_tiled_shape *shape, const myr_tiled_view *view) {
    return to_tiles(shape, view, middle_of(shape));
}

static bool covers(const myr_tiled_shape *shape, myr_tiled_point point) {
    if (shape->is_ellipse) {
        myr_tiled_point middle = middle_of(shape), corner = shape->corners[0];
        return hypot((point.x - middle.x) / (corner.x - middle.x),
                     (point.y - middle.y) / (corner.y - middle.y)) <= 1;
    }
    // A line from a point inside crosses the outline an odd number of times.
    bool is_inside = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        myr_tiled_point a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            is_inside = !is_inside;
    }
    return is_inside;
}

static uint32_t clip(double tile, uint32_t limit) {
    return (uint32_t)fmin(fmax(tile, 0), limit);
}

bool myr_tiled_shape_paint(const myr_tiled_shape *shape, const myr_tiled_view *view, myr_terrain terrain,
                           myr_map *map, int64_t *work, myr_error *error) {
    uint32_t left = map->columns, top = map->rows, right = 0, bottom = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        myr_tiled_point corner = to_tiles(shape, view, shape->corners[i]);
        left = MYR_MIN(left, clip(corner.x, map->columns));
        top = MYR_MIN(top, clip(corner.y, map->rows));
        right = MYR_MAX(right, clip(corner.x + 1, map->columns));
        bottom = MYR_MAX(bottom, clip(corner.y + 1, map->rows));
    }
    *work += (int64_t)(right - left) * (bottom - top) * shape->count;
    if (*work > MYR_MAX_TILED_CELLS)
        return MYR_FAIL(error, "the objects cover too much ground; paint it on a tile layer");
    bool covers_any = false;
    for (uint32_t row = top; row < bottom; row++) {
        for (uint32_t column = left; column < right; column++) {
            if (!covers(shape, from_tiles(shape, view, (myr_tiled_point){column + 0.5, row + 0.5}))) continue;
            map->tiles[(size_t)row * map->columns + column] = (uint8_t)terrain;
            covers_any = true;
        }
    }
    myr_tiled_point centre = myr_tiled_shape_centre(shape, view);
    if (!covers_any && centre.x >= 0 && centre.x < map->columns && centre.y >= 0 && centre.y < map->rows)
        map->tiles[(size_t)centre.y * map->columns + (size_t)centre.x] = (uint8_t)terrain;
    return true;
}

static myr_point on_map(const myr_map *map, myr_tiled_point tile) {
    return myr_point_within((myr_point){myr_from_px(tile.x * MYR_TILE_PX), myr_from_px(tile.y * MYR_TILE_PX)},
                            map->size);
}

static myr_tiled_point point_of_ellipse(const myr_tiled_shape *shape, myr_angle angle) {
    myr_tiled_point middle = middle_of(shape), corner = shape->corners[0];
    return (myr_tiled_point){middle.x + (middle.x - corner.x) * myr_cos(angle),
                             middle.y + (middle.y - corner.y) * myr_sin(angle)};
}

bool myr_tiled_shape_outline(const myr_tiled_shape *shape, const myr_tiled_view *view, const myr_map *map,
                             myr_region *region) {
    enum { ELLIPSE_CORNERS = 32 };
    region->centre = on_map(map, myr_tiled_shape_centre(shape, view));
    region->corner_count = shape->is_ellipse ? ELLIPSE_CORNERS : shape->count;
    if (region->corner_count < 3 || region->corner_count > MYR_MAX_REGION_CORNERS) return false;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        myr_tiled_point corner =
            shape->is_ellipse ? point_of_ellipse(shape, (myr_angle)(i * (MYR_FULL_TURN / ELLIPSE_CORNERS)))
                              : shape->corners[i];
        region->corners[i] = on_map(map, to_tiles(shape, view, corner));
    }
    return true;
}
