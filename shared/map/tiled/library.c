#include "shared/map/tiled/library.h"

#include <stdlib.h>

#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

static json_t *read_file(myr_tiled_library *library, const char *path, const char *type, myr_error *error) {
    json_t *document = json_object_get(library->files, path);
    if (document) return document;
    if (json_object_size(library->files) == MYR_MAX_TILED_FILES) {
        myr_error_set(error, "the map uses more than %d other files", MYR_MAX_TILED_FILES);
        return NULL;
    }
    myr_file file;
    if (!myr_file_read_text(path, library->bytes_left, &file, error)) return NULL;
    library->bytes_left -= file.size;
    document = myr_tiled_document(file.data, file.size, type, error);
    free(file.data);
    if (document)
        json_object_set_new_nocheck(library->files, path, document);
    else
        myr_error_prefix(error, "%s", path);
    return document;
}

// A tileset is either written in place or named by its file. Tiled's own begin with a colon, and hold no
// terrain.
static const json_t *resolve_tileset(myr_tiled_library *library, const json_t *reference, const char *holder,
                                     myr_error *error) {
    const char *source = myr_tiled_text(reference, "source");
    if (!*source || *source == ':') return reference;
    return read_file(library, myr_path_beside(holder, source).text, "tileset", error);
}

static bool add_tile(myr_tiled_library *library, myr_tiled_tile entry, const json_t *id, myr_error *error) {
    int64_t index = 0;
    if (!myr_tiled_as_integer(id, "id", 0, MYR_GID_MASK, &index, error) ||
        !myr_tiled_terrain(library->types, entry.tile, myr_tiled_class(entry.tile), &entry.terrain, error))
        return myr_tiled_fail_in(entry.tile, "tile", error);
    entry.gid += (uint32_t)index;
    library->tiles[library->tile_count++] = entry;
    return true;
}

static bool add_tiles(myr_tiled_library *library, myr_tiled_tile first, myr_error *error) {
    json_t *tiles = myr_json_get(first.tileset, "tiles"), *tile;
    size_t count = library->tile_count + json_array_size(tiles), i;
    if (count > MYR_MAX_TILED_ELEMENTS)
        return MYR_FAIL(error, "there are more than %d tiles", MYR_MAX_TILED_ELEMENTS);
    json_t *of_old = myr_json_get(first.tileset, "tileproperties"), *properties;
    const char *id;
    json_object_foreach(of_old, id, properties) {
        if (myr_json_get(properties, "terrain"))
            return MYR_FAIL(error, "tile %.20s: save this tileset again with Tiled 1.2 or later", id);
    }
    library->tiles = myr_resize(library->tiles, count, sizeof *library->tiles);
    json_array_foreach(tiles, i, tile) {
        first.tile = tile;
        if (!add_tile(library, first, myr_json_get(tile, "id"), error)) return false;
    }
    return true;
}

static bool add_tileset(myr_tiled_library *library, const json_t *reference, myr_error *error) {
    int64_t first_gid = 1;
    if (!myr_tiled_integer(reference, "firstgid", 1, MYR_GID_MASK, &first_gid, error)) return false;
    myr_tiled_tile *first = &library->tilesets[library->tileset_count++];
    *first = (myr_tiled_tile){.gid = (uint32_t)first_gid,
                              .terrain = MYR_NO_TERRAIN,
                              .tileset = resolve_tileset(library, reference, library->path, error)};
    if (!first->tileset) return false;
    if (myr_tiled_terrain(library->types, first->tileset, myr_tiled_text(first->tileset, "class"),
                          &first->terrain, error) &&
        add_tiles(library, *first, error))
        return true;
    return first->tileset != reference && MYR_FAIL_IN(error, "%s", myr_tiled_text(reference, "source"));
}

static int by_gid(const void *a, const void *b) {
    uint32_t left = ((const myr_tiled_tile *)a)->gid, right = ((const myr_tiled_tile *)b)->gid;
    return (left > right) - (left < right);
}

bool myr_tiled_library_open(myr_tiled_library *library, const json_t *map, const char *path, size_t map_bytes,
                            myr_error *error) {
    json_t *references = NULL, *reference;
    *library = (myr_tiled_library){
        .path = path, .files = json_object(), .bytes_left = MYR_MAX_MAP_FILE_BYTES - map_bytes};
    library->types = myr_tiled_load_types(path, error);
    if (!library->types || !myr_json_array(map, "tilesets", MYR_MAX_TILED_FILES, &references, error))
        return false;
    library->tiles = MYR_NEW(myr_tiled_tile);
    library->tilesets = MYR_NEW_ARRAY(myr_tiled_tile, json_array_size(references));
    size_t i;
    json_array_foreach(references, i, reference) {
        if (!add_tileset(library, reference, error)) return myr_tiled_fail_in(reference, "tileset", error);
    }
    qsort(library->tiles, library->tile_count, sizeof *library->tiles, by_gid);
    qsort(library->tilesets, library->tileset_count, sizeof *library->tilesets, by_gid);
    return true;
}

void myr_tiled_library_free(myr_tiled_library *library) {
    // A template that names itself as its tileset would keep itself alive through its link.
    const char *path;
    json_t *file;
    json_object_foreach(library->files, path, file) {
        json_object_del(file, "link");
    }
    json_decref(library->files);
    json_decref(library->types);
    free(library->tiles);
    free(library->tilesets);
}

// The last entry that is not past `gid`, or NULL.
static const myr_tiled_tile *entry_up_to(const myr_tiled_tile *entries, size_t count, uint32_t gid) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (entries[middle].gid <= gid)
            low = middle + 1;
        else
            count = middle;
    }
    return low > 0 ? &entries[low - 1] : NULL;
}

myr_tiled_tile myr_tiled_library_tile(const myr_tiled_library *library, uint32_t gid) {
    const myr_tiled_tile *tile = entry_up_to(library->tiles, library->tile_count, gid);
    if (!tile || tile->gid != gid) tile = entry_up_to(library->tilesets, library->tileset_count, gid);
    return (myr_tiled_tile){gid, tile ? tile->terrain : MYR_NO_TERRAIN, tile ? tile->tileset : NULL,
                            tile ? tile->tile : NULL};
}

// A tile of a collection has the size of its own image, or of the part that it cuts from it.
bool myr_tiled_tile_picture(const json_t *tileset, const json_t *tile, myr_tiled_picture *picture,
                            myr_error *error) {
    const json_t *offset = myr_json_get(tileset, "tileoffset");
    const struct {
        const json_t *node;
        const char *width, *height;
    } sizes[] = {{tileset, "tilewidth", "tileheight"},
                 {tile, "imagewidth", "imageheight"},
                 {myr_json_get(tile, "image"), "width", "height"},
                 {tile, "width", "height"}};
    bool fits_grid = myr_names_match(myr_tiled_text(tileset, "tilerendersize"), "grid");
    for (size_t i = 0; i < MYR_COUNT_OF(sizes) && !fits_grid; i++)
        if (!myr_tiled_number(sizes[i].node, sizes[i].width, &picture->width, error) ||
            !myr_tiled_number(sizes[i].node, sizes[i].height, &picture->height, error))
            return false;
    return myr_tiled_number(offset, "x", &picture->offset_x, error) &&
           myr_tiled_number(offset, "y", &picture->offset_y, error);
}

// XML makes a list of everything, where JSON has one member.
static json_t *only_child(const json_t *node, const char *key, const char *list) {
    json_t *child = myr_json_get(node, key);
    return child ? child : json_array_get(myr_json_get(node, list), 0);
}

// A template counts tile ids in a tileset of its own. What they come to is kept in it, for its next use.
static bool link_template(myr_tiled_library *library, json_t *template, const char *path, myr_error *error) {
    json_t *reference = only_child(template, "tileset", "tilesets"),
           *object = only_child(template, "object", "objects");
    if (!json_is_object(object)) return MYR_FAIL(error, "there is no object");
    int64_t gid = 0, first_gid = 1, id = 0;
    if (!myr_tiled_integer(object, "gid", 0, UINT32_MAX, &gid, error) ||
        !myr_tiled_integer(reference, "firstgid", 1, MYR_GID_MASK, &first_gid, error))
        return false;
    json_t *link = json_pack("{sO}", "object", object), *tile;
    json_object_set_new(template, "link", link);
    if (!reference) return true;
    const json_t *tileset = resolve_tileset(library, reference, path, error);
    if (!tileset) return false;
    json_object_set_new(link, "tileset", json_incref((json_t *)tileset));
    size_t i;
    json_array_foreach(myr_json_get(tileset, "tiles"), i, tile) {
        if (!myr_tiled_integer(tile, "id", 0, MYR_GID_MASK, &id, error)) return false;
        if (id + first_gid == (gid & MYR_GID_MASK)) json_object_set_new(link, "tile", json_deep_copy(tile));
    }
    return true;
}

bool myr_tiled_library_template(myr_tiled_library *library, const char *source, const json_t **object,
                                myr_tiled_tile *tile, myr_error *error) {
    myr_path path = myr_path_beside(library->path, source);
    json_t *template = read_file(library, path.text, "template", error);
    if (!template) return false;
    if (!json_object_get(template, "link") && !link_template(library, template, path.text, error))
        return MYR_FAIL_IN(error, "%s", path.text);
    json_t *link = json_object_get(template, "link");
    *object = json_object_get(link, "object");
    *tile =
        (myr_tiled_tile){.tileset = json_object_get(link, "tileset"), .tile = json_object_get(link, "tile")};
    return true;
}
