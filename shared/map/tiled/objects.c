#include "shared/map/tiled/objects.h"

#include <math.h>
#include <string.h>

#include "shared/base/limits.h"
#include "shared/base/text.h"

// An object takes what it does not say itself from its template, and then from its tile.
enum { OWN, TEMPLATE, TILE, ORIGINS };

typedef struct {
    const json_t *origins[ORIGINS];
    const json_t *tileset;
} object;

static const json_t *field_of(const object *o, const char *key) {
    const json_t *own = myr_json_get(o->origins[OWN], key);
    return own ? own : myr_json_get(o->origins[TEMPLATE], key);
}

static const json_t *property_of(const object *o, const char *name) {
    const json_t *value = NULL;
    for (size_t i = 0; i < ORIGINS && !value; i++) value = myr_tiled_property(o->origins[i], name);
    return value;
}

// Tiled 1.9 calls it the class, and the versions before and after call it the type.
static const char *class_of(const object *o) {
    const char *name = "";
    for (size_t i = 0; i < ORIGINS && !*name; i++) {
        name = myr_tiled_text(o->origins[i], "type");
        if (!*name) name = myr_tiled_text(o->origins[i], "class");
    }
    return name;
}

static bool resolve(myr_tiled_library *library, const json_t *node, object *o, myr_error *error) {
    *o = (object){.origins[OWN] = node};
    myr_tiled_tile tile = {0};
    const char *template = myr_tiled_text(node, "template");
    if (*template && !myr_tiled_library_template(library, template, &o->origins[TEMPLATE], &tile, error))
        return false;
    int64_t gid = 0;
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
            if (!*candidate) return MYR_FAIL(error, "unknown property \"%.40s\"; %s", name, hint);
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

// An object stands at its centre.
static bool locate(const myr_map *map, const object *o, const myr_tiled_view *view, myr_map_unit *place,
                   myr_error *error) {
    enum { X, Y, WIDTH, HEIGHT, ROTATION, FIELDS };
    static const char *const keys[FIELDS] = {"x", "y", "width", "height", "rotation"};
    double value[FIELDS] = {0}, across, down;
    for (size_t i = 0; i < FIELDS; i++)
        if (!myr_tiled_as_number(field_of(o, keys[i]), keys[i], &value[i], error)) return false;
    anchor_of(o, &across, &down);
    place->angle = myr_from_degrees(fmod(value[ROTATION], 360));
    double dx = (0.5 - across) * value[WIDTH], dy = (0.5 - down) * value[HEIGHT];
    double cosine = place->angle ? myr_cos(place->angle) : 1, sine = place->angle ? myr_sin(place->angle) : 0;
    double column = (view->offset_x + value[X] + dx * cosine - dy * sine) / view->tile_width;
    double row = (view->offset_y + value[Y] + dx * sine + dy * cosine) / view->tile_height;
    if (!(column >= 0 && column < map->columns && row >= 0 && row < map->rows))
        return MYR_FAIL(error, "it lies outside the map");
    place->at = (myr_point){(myr_fixed)(column * MYR_TILE), (myr_fixed)(row * MYR_TILE)};
    myr_terrain terrain = myr_map_terrain_at(map, place->at);
    return myr_terrain_is_passable(terrain) ||
           MYR_FAIL(error, "it stands in %s, at tile %d,%d", terrain == MYR_WALL ? "a wall" : "water",
                    (int)column, (int)row);
}

static bool player_of(const object *o, int64_t *player, myr_error *error) {
    return myr_tiled_as_integer(property_of(o, "player"), "player", 0, MYR_MAX_PLAYERS - 1, player, error);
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
        places->unnumbered[places->unnumbered_count++] = place.at;
        return true;
    }
    if (places->has_start[player]) return MYR_FAIL(error, "player %d has a start already", (int)player);
    places->has_start[player] = true;
    places->map->starts[player] = place.at;
    return true;
}

static bool add_resource(myr_tiled_places *places, const object *o, myr_map_unit place, myr_error *error) {
    if (!has_only(o, MYR_NAMES(NULL), "a resource point has none", error)) return false;
    if (places->resources.size == MYR_MAX_MAP_RESOURCES * sizeof place.at)
        return MYR_FAIL(error, "there are more than %d resource points", MYR_MAX_MAP_RESOURCES);
    myr_write_bytes(&places->resources, &place.at, sizeof place.at);
    return true;
}

static bool add_unit(myr_tiled_places *places, const object *o, myr_map_unit place, myr_error *error) {
    int64_t player = 0;
    if (!has_only(o, MYR_NAMES("player", "type"), "a unit has \"player\" and \"type\"", error) ||
        !player_of(o, &player, error))
        return false;
    const json_t *type = property_of(o, "type");
    const char *kind = type ? json_string_value(type) : "tank";
    if (!kind || !myr_text_is_clean(kind) || !myr_text_copy(place.kind, sizeof place.kind, kind))
        return MYR_FAIL(error, "type must be the name of a kind of unit");
    if (places->units.size == MYR_MAX_MAP_UNITS * sizeof place)
        return MYR_FAIL(error, "there are more than %d units", MYR_MAX_MAP_UNITS);
    place.player = (uint8_t)player;
    myr_write_bytes(&places->units, &place, sizeof place);
    return true;
}

bool myr_tiled_places_add(myr_tiled_places *places, const json_t *node, const myr_tiled_view *view,
                          myr_error *error) {
    static const struct {
        const char *name;
        bool (*add)(myr_tiled_places *, const object *, myr_map_unit, myr_error *);
    } classes[] = {{"start", add_start}, {"resource", add_resource}, {"unit", add_unit}};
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
        places->map->starts[player] = places->unnumbered[next++];
    }
    return true;
}
