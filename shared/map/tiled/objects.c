#include "shared/map/tiled/objects.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "shared/base/limits.h"
#include "shared/base/text.h"
#include "shared/map/region.h"

// An object takes what it does not say itself from its template, and then from its tile.
enum { OWN, TEMPLATE, TILE, ORIGINS };

typedef struct {
    const json_t *origins[ORIGINS];
    const json_t *tileset;
    json_t *types;
    uint32_t id;
} object;

static const json_t *field_of(const object *o, const char *key) {
    const json_t *own = myr_json_get(o->origins[OWN], key);
    return own ? own : myr_json_get(o->origins[TEMPLATE], key);
}

static const char *class_of(const object *o) {
    const char *name = "";
    for (size_t i = 0; i < ORIGINS && !*name; i++) name = myr_tiled_class(o->origins[i]);
    return name;
}

static myr_tiled_value property_of(const object *o, const char *name) {
    myr_tiled_value found = {0};
    for (size_t i = 0; i < ORIGINS && !found.value; i++)
        found = myr_tiled_own_property(o->types, o->origins[i], name);
    return found.value ? found : myr_tiled_class_default(o->types, class_of(o), name);
}

static bool resolve(myr_tiled_library *library, const json_t *node, object *o, myr_error *error) {
    *o = (object){.origins[OWN] = node, .types = library->types};
    myr_tiled_tile tile = {0};
    const char *template = myr_tiled_text(node, "template");
    if (*template && !myr_tiled_library_template(library, template, &o->origins[TEMPLATE], &tile, error))
        return false;
    int64_t gid = 0, id = 0;
    if (myr_tiled_integer(node, "id", 0, UINT32_MAX, &id, error)) o->id = (uint32_t)id;
    if (!myr_tiled_integer(node, "gid", 0, UINT32_MAX, &gid, error)) return false;
    if (gid) tile = myr_tiled_library_tile(library, gid & MYR_GID_MASK);
    o->origins[TILE] = tile.tile;
    o->tileset = tile.tileset;
    return true;
}

static bool has_only(const object *o, const char *const *known, const char *hint, myr_error *error) {
    for (size_t origin = OWN; origin <= TEMPLATE; origin++) {
        json_t *property;
        size_t i;
        json_array_foreach(myr_json_get(o->origins[origin], "properties"), i, property) {
            const char *name = myr_tiled_text(property, "name"), *const *candidate = known;
            while (*candidate && !myr_names_match(*candidate, name)) candidate++;
            bool holds_others = myr_names_match(myr_tiled_text(property, "type"), "class");
            if (!*candidate && !holds_others)
                return MYR_FAIL(error, "unknown property \"%.40s\"; %s", name, hint);
        }
    }
    return true;
}

// Where an object's x and y lie in its box, as shares of its size.
static void anchor_of(const object *o, double *across, double *down) {
    const char *alignment = myr_tiled_text(o->tileset, "objectalignment");
    if (!*alignment || myr_names_match(alignment, "unspecified"))
        alignment = field_of(o, "gid") ? "bottomleft" : "topleft";
    *across = strcasestr(alignment, "left") ? 0 : strcasestr(alignment, "right") ? 1 : 0.5;
    *down = strcasestr(alignment, "top") ? 0 : strcasestr(alignment, "bottom") ? 1 : 0.5;
}

static bool read_shape(const object *o, const myr_tiled_view *view, myr_tiled_shape *shape,
                       myr_error *error) {
    myr_tiled_picture picture = {0};
    if (field_of(o, "gid")) {
        picture = (myr_tiled_picture){.width = view->tile_width, .height = view->tile_height};
        if (!myr_tiled_tile_picture(o->tileset, o->origins[TILE], &picture, error)) return false;
    }
    enum { X, Y, WIDTH, HEIGHT, ROTATION, FIELDS };
    static const char *const keys[FIELDS] = {"x", "y", "width", "height", "rotation"};
    double value[FIELDS] = {[WIDTH] = picture.width, [HEIGHT] = picture.height}, across, down;
    for (size_t i = 0; i < FIELDS; i++)
        if (!myr_tiled_as_number(field_of(o, keys[i]), keys[i], &value[i], error)) return false;
    shape->origin = (myr_tiled_point){value[X], value[Y]};
    shape->angle = myr_from_degrees(fmod(value[ROTATION], 360));
    shape->is_ellipse = field_of(o, "ellipse") && !json_is_false(field_of(o, "ellipse"));
    const json_t *points = field_of(o, "polygon") ? field_of(o, "polygon") : field_of(o, "polyline");
    if (points) return myr_tiled_shape_set_corners(shape, points, error);

    // A tile's offset is stretched with the tile.
    anchor_of(o, &across, &down);
    if (picture.width > 0) across -= picture.offset_x / picture.width;
    if (picture.height > 0) down -= picture.offset_y / picture.height;
    myr_tiled_shape_set_box(shape, (myr_tiled_point){-across * value[WIDTH], -down * value[HEIGHT]},
                            (myr_tiled_point){value[WIDTH], value[HEIGHT]});
    return true;
}

// An object stands at its centre.
static bool locate(const myr_map *map, const object *o, const myr_tiled_view *view, myr_map_unit *place,
                   myr_error *error) {
    myr_tiled_shape shape;
    if (!read_shape(o, view, &shape, error)) return false;
    place->angle = shape.angle;
    myr_tiled_point centre = myr_tiled_shape_centre(&shape, view);
    double column = centre.x, row = centre.y;
    if (!(column >= 0 && column < map->columns && row >= 0 && row < map->rows))
        return MYR_FAIL(error, "it lies outside the map");
    place->at = (myr_point){(myr_fixed)(column * MYR_TILE), (myr_fixed)(row * MYR_TILE)};
    myr_terrain terrain = myr_map_terrain_at(map, place->at);
    // A unit with a type may be a boat, which only the definitions can tell.
    return myr_terrain_is_passable(terrain) || (terrain == MYR_WATER && property_of(o, "type").value) ||
           MYR_FAIL(error, "it stands %s, at tile %d,%d", myr_terrain_place_text(terrain), (int)column,
                    (int)row);
}

static bool player_of(const object *o, int64_t *player, myr_error *error) {
    return myr_tiled_as_integer(property_of(o, "player").value, "player", 0, MYR_MAX_PLAYERS - 1, player,
                                error);
}

static bool add_start(myr_tiled_places *places, const object *o, myr_map_unit place, myr_error *error) {
    int64_t player = -1;
    if (!has_only(o, MYR_NAMES("player"), "a start has only \"player\"", error) ||
        !player_of(o, &player, error))
        return false;
    if (places->map->start_count == MYR_MAX_PLAYERS)
        return MYR_FAIL(error, "there are more than %d starts", MYR_MAX_PLAYERS);
    places->map->start_count++;
    if (player < 0) {
        places->unnumbered_ids[places->unnumbered_count] = o->id;
        places->unnumbered[places->unnumbered_count++] = place.at;
        return true;
    }
    if (places->has_start[player]) return MYR_FAIL(error, "player %d has a start already", (int)player);
    places->has_start[player] = true;
    places->map->starts[player] = place.at;
    places->map->notes.start_ids[player] = o->id;
    return true;
}

static bool add_resource(myr_tiled_places *places, const object *o, myr_map_unit place, myr_error *error) {
    if (!has_only(o, MYR_NAMES(NULL), "a resource point has none", error)) return false;
    if (places->resources.size == MYR_MAX_MAP_RESOURCES * sizeof place.at)
        return MYR_FAIL(error, "there are more than %d resource points", MYR_MAX_MAP_RESOURCES);
    myr_write_bytes(&places->resources, &place.at, sizeof place.at);
    myr_write_bytes(&places->map->notes.resource_ids, &o->id, sizeof o->id);
    return true;
}

static bool add_unit(myr_tiled_places *places, const object *o, myr_map_unit place, myr_error *error) {
    int64_t player = 0;
    if (!has_only(o, MYR_NAMES("player", "type"), "a unit has \"player\" and \"type\"", error) ||
        !player_of(o, &player, error))
        return false;
    myr_tiled_value type = property_of(o, "type");
    const char *kind = type.value ? myr_tiled_word(o->types, type, "type", error) : "tank";
    if (!kind) return false;
    if (!myr_text_is_clean(kind) || !myr_text_copy(place.kind, sizeof place.kind, kind))
        return MYR_FAIL(error, "type must be the name of a kind of unit");
    if (places->units.size == MYR_MAX_MAP_UNITS * sizeof place)
        return MYR_FAIL(error, "there are more than %d units", MYR_MAX_MAP_UNITS);
    place.player = (uint8_t)player;
    myr_write_bytes(&places->units, &place, sizeof place);
    myr_write_bytes(&places->map->notes.unit_ids, &o->id, sizeof o->id);
    return true;
}

static const struct {
    const char *name;
    bool (*add)(myr_tiled_places *, const object *, myr_map_unit, myr_error *);
    const char *const *lookalikes; // what people call it, without spaces and numbers
} classes[] = {
    {"start", add_start,
     MYR_NAMES("start", "spawn", "startpoint", "spawnpoint", "playerstart", "playerspawn", "startposition")},
    {"resource", add_resource, MYR_NAMES("resource", "resourcepoint")},
    {"unit", add_unit, MYR_NAMES("unit")},
};

static bool is_lookalike(const char *text, const char *const *lookalikes) {
    char letters[MYR_MAX_NAME_BYTES] = "";
    for (size_t length = 0; *text && length + 1 < sizeof letters; text++)
        if (isalpha((unsigned char)*text)) letters[length++] = *text;
    return myr_names_find(lookalikes, letters) >= 0;
}

// Other games use these words too, so the map still opens.
static void note_if_lookalike(myr_map *map, const object *o) {
    const char *name = json_string_value(field_of(o, "name"));
    for (size_t i = 0; i < MYR_COUNT_OF(classes); i++) {
        bool by_class = is_lookalike(class_of(o), classes[i].lookalikes);
        if (!by_class && !(name && is_lookalike(name, classes[i].lookalikes))) continue;
        char word[MYR_MAX_NAME_BYTES];
        myr_text_clean(word, sizeof word, by_class ? class_of(o) : name);
        myr_write_format(&map->notes.ignored_objects,
                         "object %u: it is ignored, since \"%s\" is %s; give it the class \"%s\"", o->id,
                         word, by_class ? "an unknown class" : "only its name", classes[i].name);
        myr_write_u8(&map->notes.ignored_objects, 0);
        return;
    }
}

static bool read_region(const myr_map *map, const object *o, const myr_tiled_view *view, myr_region *region,
                        myr_error *error) {
    const char *name = json_string_value(field_of(o, "name"));
    if (!name || !*name || !myr_text_is_clean(name) ||
        !myr_text_copy(region->name, sizeof region->name, name))
        return MYR_FAIL(error, "a region needs a name of up to %d bytes", MYR_MAX_LABEL_BYTES - 1);
    if (myr_region_find(map, name)) return MYR_FAIL(error, "another region is called \"%s\"", name);
    if (map->region_count == MYR_MAX_MAP_REGIONS)
        return MYR_FAIL(error, "there are more than %d regions", MYR_MAX_MAP_REGIONS);
    myr_tiled_shape shape;
    return read_shape(o, view, &shape, error) &&
           (myr_tiled_shape_outline(&shape, view, map, region) ||
            MYR_FAIL(error, "a region has 3 to %d corners", MYR_MAX_REGION_CORNERS));
}

// Other games have regions too, by other rules, so the map opens without one that does not fit ours.
static void add_region(myr_map *map, const object *o, const myr_tiled_view *view) {
    myr_region region = {0};
    myr_error fault;
    if (read_region(map, o, view, &region, &fault)) {
        myr_region_add(map, &region);
        return;
    }
    myr_write_format(&map->notes.ignored_objects, "object %u: it is ignored, since %s", o->id, fault.text);
    myr_write_u8(&map->notes.ignored_objects, 0);
}

bool myr_tiled_places_paint(myr_tiled_places *places, const json_t *node, const myr_tiled_view *view,
                            myr_error *error) {
    object o;
    if (!resolve(places->library, node, &o, error)) return false;
    for (size_t i = 0; i < MYR_COUNT_OF(classes); i++)
        if (myr_names_match(class_of(&o), classes[i].name)) return true;
    // Each overrides those before it.
    int terrain = MYR_NO_TERRAIN;
    if (!myr_tiled_terrain(o.types, o.tileset, myr_tiled_text(o.tileset, "class"), &terrain, error) ||
        !myr_tiled_terrain(o.types, o.origins[TILE], class_of(&o), &terrain, error) ||
        !myr_tiled_terrain(o.types, o.origins[TEMPLATE], "", &terrain, error) ||
        !myr_tiled_terrain(o.types, node, "", &terrain, error))
        return false;
    if (terrain == MYR_NO_TERRAIN) return true;
    if (field_of(&o, "polyline"))
        return MYR_FAIL(error, "a line covers no ground; close it to give it terrain");
    myr_tiled_shape shape;
    return read_shape(&o, view, &shape, error) &&
           myr_tiled_shape_paint(&shape, view, (myr_terrain)terrain, places->map, &places->painting_work,
                                 error);
}

bool myr_tiled_places_add(myr_tiled_places *places, const json_t *node, const myr_tiled_view *view,
                          myr_error *error) {
    object o;
    if (!resolve(places->library, node, &o, error)) return false;
    const char *class = class_of(&o);
    for (size_t i = 0; i < MYR_COUNT_OF(classes); i++) {
        myr_map_unit place = {0};
        if (myr_names_match(class, classes[i].name))
            return locate(places->map, &o, view, &place, error) && classes[i].add(places, &o, place, error);
        if (myr_tiled_is_misspelt(class, classes[i].name) && strlen(class) >= strlen("start"))
            return MYR_FAIL(error, "unknown class \"%s\"; did you mean \"%s\"?", class, classes[i].name);
    }
    if (myr_names_match(class, "region"))
        add_region(places->map, &o, view);
    else
        note_if_lookalike(places->map, &o);
    return true;
}

void myr_tiled_places_hand_over(myr_tiled_places *places) {
    places->map->resources = (void *)places->resources.data;
    places->map->resource_count = (uint32_t)(places->resources.size / sizeof(myr_point));
    places->map->units = (void *)places->units.data;
    places->map->unit_count = (uint32_t)(places->units.size / sizeof(myr_map_unit));
}

bool myr_tiled_places_number_starts(myr_tiled_places *places, myr_error *error) {
    for (uint32_t player = 0, next = 0; player < places->map->start_count; player++) {
        if (places->has_start[player]) continue;
        if (next == places->unnumbered_count)
            return MYR_FAIL(error, "player %u has no start, though a later one has; players count from 0",
                            player);
        places->map->notes.start_ids[player] = places->unnumbered_ids[next];
        places->map->starts[player] = places->unnumbered[next++];
    }
    return true;
}
