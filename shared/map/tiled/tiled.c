#include "shared/map/tiled/tiled.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/map/tiled/cells.h"
#include "shared/map/tiled/objects.h"

enum { FARTHEST_TILE = 1 << 30, LARGEST_TILE_PX = 1 << 16, BRUSHES = 61 };
enum { TRANSPOSED = 1 << 29 }; // the flag of a cell whose tile is flipped along its diagonal

// In Tiled's tiles, which on an infinite map may be negative.
typedef struct {
    int64_t x, y, width, height;
} area;

// The layers are walked once for each of these, since each needs the one before to be complete.
typedef enum { MEASURING, PAINTING, PLACING } pass;

typedef struct {
    pass pass;
    bool infinite;
    area extent;
    int64_t tile_width, tile_height, cells_decoded, cells_painted;
    myr_tiled_library library;
    myr_tiled_places places;
    myr_map *map;
    myr_map_source *source;
    myr_error *error;
} reader;

// What a layer takes over from its groups.
typedef struct {
    int terrain;
    double offset_x, offset_y;
} inherited;

static void widen(area *extent, int64_t x, int64_t y) {
    if (extent->width == 0) *extent = (area){x, y, 1, 1};
    int64_t left = MYR_MIN(extent->x, x), top = MYR_MIN(extent->y, y);
    *extent = (area){left, top, MYR_MAX(extent->x + extent->width, x + 1) - left,
                     MYR_MAX(extent->y + extent->height, y + 1) - top};
}

static bool measure_cells(reader *r, area block, const uint32_t *cells) {
    for (int64_t y = block.y; y < block.y + block.height; y++)
        for (int64_t x = block.x; x < block.x + block.width; x++)
            if (*cells++ & MYR_GID_MASK) widen(&r->extent, x, y);
    return MYR_MAX(r->extent.width, r->extent.height) <= MYR_MAX_MAP_TILES ||
           MYR_FAIL(r->error, "the tiles spread over more than %d a side", MYR_MAX_MAP_TILES);
}

// Along one axis, the cells whose centres a picture covers, or else the one cell under its own centre.
static void cover(double from, double size, int64_t *first, int64_t *count) {
    from = MYR_CLAMP(from, -MYR_MAX_MAP_TILES, MYR_MAX_MAP_TILES);
    size = MYR_CLAMP(size, 0, MYR_MAX_MAP_TILES);
    *first = (int64_t)ceil(from - 0.5);
    *count = (int64_t)ceil(from + size - 0.5) - *first;
    if (*count > 0) return;
    *first = (int64_t)floor(from + size / 2);
    *count = 1;
}

// The cells that a tile covers, counted from its own. Tiled draws it up and right from that cell's bottom
// left.
static bool measure_tile(const reader *r, myr_tiled_tile tile, bool is_transposed, area *covered) {
    double grid_width = (double)r->tile_width, grid_height = (double)r->tile_height;
    myr_tiled_picture picture = {.width = grid_width, .height = grid_height};
    if (!myr_tiled_tile_picture(tile.tileset, tile.tile, &picture, r->error))
        return myr_tiled_fail_in(tile.tileset, "tileset", r->error);
    double width = (is_transposed ? picture.height : picture.width) / grid_width;
    double height = (is_transposed ? picture.width : picture.height) / grid_height;
    cover(picture.offset_x / grid_width, width, &covered->x, &covered->width);
    cover(picture.offset_y / grid_height + 1 - height, height, &covered->y, &covered->height);
    return true;
}

static bool paint_area(reader *r, area cells, int terrain) {
    int64_t left = MYR_MAX(cells.x - r->extent.x, 0), top = MYR_MAX(cells.y - r->extent.y, 0);
    int64_t right = MYR_MIN(cells.x + cells.width - r->extent.x, r->extent.width);
    int64_t bottom = MYR_MIN(cells.y + cells.height - r->extent.y, r->extent.height);
    for (int64_t row = top; row < bottom && left < right; row++) {
        memset(r->map->tiles + row * r->extent.width + left, terrain, (size_t)(right - left));
        r->cells_painted += right - left;
    }
    return r->cells_painted <= MYR_MAX_TILED_CELLS ||
           MYR_FAIL(r->error, "the tiles cover more than %d cells", MYR_MAX_TILED_CELLS);
}

// Looking a tile up takes far longer than painting it, and a layer repeats few tiles.
typedef struct {
    uint32_t cell; // with its flags
    int terrain;
    area covered;
} brush;

static bool make_brush(const reader *r, uint32_t cell, int layer_terrain, brush *made) {
    myr_tiled_tile tile = myr_tiled_library_tile(&r->library, cell & MYR_GID_MASK);
    if (!tile.tileset) return MYR_FAIL(r->error, "no tileset holds the id %u", tile.gid);
    *made = (brush){.cell = cell, .terrain = tile.terrain == MYR_NO_TERRAIN ? layer_terrain : tile.terrain};
    return made->terrain == MYR_NO_TERRAIN || measure_tile(r, tile, cell & TRANSPOSED, &made->covered);
}

static bool paint_cells(reader *r, area block, const uint32_t *cells, int layer_terrain) {
    brush brushes[BRUSHES] = {0};
    for (int64_t y = block.y; y < block.y + block.height; y++) {
        for (int64_t x = block.x; x < block.x + block.width; x++) {
            uint32_t cell = *cells++;
            if (!(cell & MYR_GID_MASK)) continue;
            r->source->cells++;
            brush *used = &brushes[cell % BRUSHES];
            if (used->cell != cell && !make_brush(r, cell, layer_terrain, used))
                return MYR_FAIL_IN(r->error, "tile %" PRId64 ",%" PRId64, x, y);
            area covered = {x + used->covered.x, y + used->covered.y, used->covered.width,
                            used->covered.height};
            if (!paint_area(r, covered, used->terrain)) return false;
        }
    }
    return true;
}

// `node` is the layer itself or one of its chunks.
static bool read_block(reader *r, const json_t *layer, const json_t *node, inherited from) {
    area block = {0};
    if (!myr_tiled_size(node, "width", "height", MYR_MAX_MAP_TILES, &block.width, &block.height, r->error) ||
        !myr_tiled_integer(node, "x", -FARTHEST_TILE, FARTHEST_TILE, &block.x, r->error) ||
        !myr_tiled_integer(node, "y", -FARTHEST_TILE, FARTHEST_TILE, &block.y, r->error))
        return false;
    if (!r->infinite && node == layer && (block.width != r->extent.width || block.height != r->extent.height))
        return MYR_FAIL(r->error,
                        "it is %" PRId64 " x %" PRId64 " tiles, but the map is %" PRId64 " x %" PRId64,
                        block.width, block.height, r->extent.width, r->extent.height);
    size_t count = (size_t)(block.width * block.height);
    r->cells_decoded += (int64_t)count;
    if (r->cells_decoded > MYR_MAX_TILED_CELLS)
        return MYR_FAIL(r->error, "the layers hold more than %d cells", MYR_MAX_TILED_CELLS);
    block.x += llround(from.offset_x / (double)r->tile_width);
    block.y += llround(from.offset_y / (double)r->tile_height);
    uint32_t *cells = MYR_NEW_ARRAY(uint32_t, count);
    bool done =
        myr_tiled_decode_cells(layer, myr_json_get(node, "data"), cells, count, r->error) &&
        (r->pass == MEASURING ? measure_cells(r, block, cells) : paint_cells(r, block, cells, from.terrain));
    free(cells);
    return done;
}

static bool read_tile_layer(reader *r, const json_t *layer, inherited from) {
    if (r->pass == PLACING) return true;
    r->source->tile_layers += r->pass == PAINTING;
    json_t *chunks = myr_json_get(layer, "chunks"), *chunk;
    if (!chunks) return (r->infinite && !myr_json_get(layer, "data")) || read_block(r, layer, layer, from);
    size_t i;
    json_array_foreach(chunks, i, chunk) {
        if (!read_block(r, layer, chunk, from)) return MYR_FAIL_IN(r->error, "chunk %zu", i);
    }
    return true;
}

static bool read_terrain(const reader *r, const json_t *layer, int *terrain) {
    return myr_tiled_terrain(r->library.types, layer, myr_tiled_text(layer, "class"), terrain, r->error);
}

static bool read_object_layer(reader *r, const json_t *layer, inherited from) {
    if (r->pass == MEASURING) return true;
    int terrain = MYR_NO_TERRAIN;
    if (!read_terrain(r, layer, &terrain)) return false;
    if (terrain != MYR_NO_TERRAIN) return MYR_FAIL(r->error, "only a tile layer can give terrain");
    const myr_tiled_view view = {from.offset_x - (double)(r->extent.x * r->tile_width),
                                 from.offset_y - (double)(r->extent.y * r->tile_height),
                                 (double)r->tile_width, (double)r->tile_height};
    json_t *object;
    size_t i;
    json_array_foreach(myr_json_get(layer, "objects"), i, object) {
        r->source->objects += r->pass == PLACING;
        if (!(r->pass == PLACING ? myr_tiled_places_add : myr_tiled_places_paint)(&r->places, object, &view,
                                                                                  r->error))
            return myr_tiled_fail_in(object, "object", r->error);
    }
    return true;
}

static bool inherit(const reader *r, const json_t *layer, inherited *from) {
    myr_error *error = r->error;
    double x = 0, y = 0;
    if (!myr_tiled_number(layer, "offsetx", &x, error) || !myr_tiled_number(layer, "offsety", &y, error))
        return false;
    if (fabs(x) > FARTHEST_TILE || fabs(y) > FARTHEST_TILE) return MYR_FAIL(error, "its offset is too large");
    from->offset_x += x;
    from->offset_y += y;
    return r->pass == MEASURING || read_terrain(r, layer, &from->terrain);
}

// The parsers bound the depth.
static bool read_layers(reader *r, const json_t *group, inherited from) {
    json_t *layers = NULL, *layer;
    if (!myr_json_array(group, "layers", MYR_MAX_TILED_ELEMENTS, &layers, r->error)) return false;
    size_t i;
    json_array_foreach(layers, i, layer) {
        inherited own = from;
        const char *type = myr_tiled_text(layer, "type");
        bool done = inherit(r, layer, &own);
        if (done && myr_names_match(type, "group")) {
            if (!read_layers(r, layer, own)) return false;
        } else if (done && myr_names_match(type, "tilelayer")) {
            done = read_tile_layer(r, layer, own);
        } else if (done && myr_names_match(type, "objectgroup")) {
            done = read_object_layer(r, layer, own);
        } else if (done && !myr_names_match(type, "imagelayer")) {
            done = MYR_FAIL(r->error, "unknown type \"%.40s\"", type);
        }
        if (!done) return myr_tiled_fail_in(layer, "layer", r->error);
    }
    return true;
}

static bool run_pass(reader *r, const json_t *root, pass next) {
    r->pass = next;
    r->cells_decoded = 0;
    return read_layers(r, root, (inherited){.terrain = MYR_NO_TERRAIN});
}

// An infinite map reaches as far as its tiles do.
static bool read_extent(reader *r, const json_t *root) {
    const char *orientation = myr_tiled_text(root, "orientation");
    if (!myr_json_require(root, MYR_NAMES("orientation"), r->error))
        return MYR_FAIL_IN(r->error, "not a Tiled map");
    if (!myr_names_match(orientation, "orthogonal"))
        return MYR_FAIL(r->error, "the map is %.40s%s, and only orthogonal maps are read", orientation,
                        myr_names_match(orientation, "staggered") ? " isometric" : "");
    int64_t infinite = 0;
    if (!myr_tiled_integer(root, "infinite", 0, 1, &infinite, r->error) ||
        !myr_tiled_size(root, "tilewidth", "tileheight", LARGEST_TILE_PX, &r->tile_width, &r->tile_height,
                        r->error))
        return false;
    r->infinite = infinite;
    if (r->infinite && !run_pass(r, root, MEASURING)) return false;
    return r->extent.width > 0 || myr_tiled_size(root, "width", "height", MYR_MAX_MAP_TILES, &r->extent.width,
                                                 &r->extent.height, r->error);
}

static void read_label(const reader *r, const json_t *root, const char *property, char *text,
                       size_t capacity) {
    const char *value = json_string_value(myr_tiled_own_property(r->library.types, root, property).value);
    myr_text_clean(text, capacity, value ? value : "");
}

static bool read_content(reader *r, const json_t *root, const char *path, size_t size) {
    r->places = (myr_tiled_places){.map = r->map, .library = &r->library};
    bool done = myr_tiled_library_open(&r->library, root, path, size, r->error) &&
                run_pass(r, root, PAINTING) && run_pass(r, root, PLACING) &&
                myr_tiled_places_number_starts(&r->places, r->error);
    read_label(r, root, "name", r->map->name, sizeof r->map->name);
    read_label(r, root, "description", r->map->notes.description, sizeof r->map->notes.description);
    myr_tiled_places_hand_over(&r->places);
    myr_tiled_library_free(&r->library);
    return done;
}

myr_map *myr_tiled_parse(const char *text, size_t size, const char *path, myr_map_source *source,
                         myr_error *error) {
    json_t *root = myr_tiled_document(text, size, "map", error);
    reader r = {.source = source, .error = error};
    if (root && read_extent(&r, root)) {
        r.map = myr_map_create((uint32_t)r.extent.width, (uint32_t)r.extent.height);
        if (!read_content(&r, root, path, size)) {
            myr_map_destroy(r.map);
            r.map = NULL;
        }
    }
    json_decref(root);
    return r.map;
}
