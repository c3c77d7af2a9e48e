// Saved routes. A route is its recipe, and loading runs its search again for as many steps.
//
//     layout, clock, ground changed, the unfinished wish
//     count, then the words of each recipe
//     count, then bucket and wish
#include "server/sim/pathfinding/routes.h"

#include "server/sim/pathfinding/table.h"
#include "shared/base/random.h"

// Rises whenever these bytes change, or a recipe would give another route. Routes saved under another number
// are left out, and their units ask again.
enum { LAYOUT = 1 };
enum { DESTINATION, AREA, ROOT, AIM, STEPS, MADE_AT, USED_AT, RECIPE_WORDS };

typedef struct {
    uint32_t words[RECIPE_WORDS];
} recipe;

static recipe recipe_of(const myr_route *route) {
    return (recipe){{[DESTINATION] = myr_tile_pack(route->key.destination),
                     [AREA] = route->key.area,
                     [ROOT] = myr_tile_pack(route->field.root),
                     [AIM] = myr_tile_pack(route->field.aim),
                     [STEPS] = route->field.steps,
                     [MADE_AT] = route->made_at,
                     [USED_AT] = route->used_at}};
}

uint64_t myr_routes_hash(const myr_routes *routes) {
    uint64_t hash =
        myr_mix(myr_mix((uint64_t)routes->clock << 1 | routes->ground_changed) + routes->unfinished);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        if (!routes->slots[slot].live) continue;
        recipe r = recipe_of(&routes->slots[slot]);
        uint64_t of_route = 1;
        for (size_t i = 0; i < RECIPE_WORDS; i++) of_route = myr_mix(of_route + r.words[i]);
        hash += of_route;
    }
    for (uint32_t i = 0; routes->has_wishes && i < MYR_WISH_BUCKETS; i++) hash += myr_mix(routes->wishes[i]);
    return hash;
}

void myr_routes_save(const myr_routes *routes, myr_writer *writer) {
    myr_write_varint(writer, LAYOUT);
    myr_write_u32(writer, routes->clock);
    myr_write_varint(writer, routes->ground_changed);
    myr_write_u64(writer, routes->unfinished);
    myr_write_varint(writer, routes->live_count);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        if (!routes->slots[slot].live) continue;
        recipe r = recipe_of(&routes->slots[slot]);
        for (size_t i = 0; i < RECIPE_WORDS; i++) myr_write_u32(writer, r.words[i]);
    }
    uint32_t wish_count = 0;
    for (uint32_t i = 0; i < MYR_WISH_BUCKETS; i++) wish_count += routes->wishes[i] != 0;
    myr_write_varint(writer, wish_count);
    for (uint32_t i = 0; i < MYR_WISH_BUCKETS; i++) {
        if (!routes->wishes[i]) continue;
        myr_write_varint(writer, i);
        myr_write_u64(writer, routes->wishes[i]);
    }
}

static myr_wish read_wish(const myr_routes *routes, myr_reader *reader) {
    myr_wish wish = myr_read_u64(reader);
    const myr_ground *ground = &routes->chart.ground;
    if (myr_ground_holds(ground, myr_wish_from(wish)) && myr_ground_holds(ground, myr_wish_destination(wish)))
        return wish;
    reader->failed = true;
    return 0;
}

static bool read_route(myr_routes *routes, myr_reader *reader) {
    recipe r;
    for (size_t i = 0; i < RECIPE_WORDS; i++) r.words[i] = myr_read_u32(reader);
    myr_route_key key = {myr_tile_unpack(r.words[DESTINATION]), r.words[AREA]};
    myr_tile root = myr_tile_unpack(r.words[ROOT]);
    if (reader->failed || !myr_ground_is_free(&routes->chart.ground, root) || myr_route_find(routes, key) ||
        myr_search_spare_pages(&routes->search) == 0)
        return false;
    myr_route *route = myr_route_add(routes, key, root, myr_tile_unpack(r.words[AIM]));
    route->made_at = r.words[MADE_AT];
    route->used_at = r.words[USED_AT];
    return myr_field_advance(&route->field, &routes->search, r.words[STEPS]);
}

bool myr_routes_load(myr_routes *routes, myr_reader *reader, myr_error *error) {
    MYR_ASSERT(routes->live_count == 0);
    myr_chart_repair(&routes->chart);
    if (myr_read_varint(reader) != LAYOUT && !reader->failed) return true;
    routes->clock = myr_read_u32(reader);
    routes->ground_changed = myr_read_below(reader, 2);
    routes->unfinished = read_wish(routes, reader);
    uint32_t route_count = myr_read_below(reader, routes->capacity + 1);
    for (uint32_t i = 0; i < route_count; i++)
        if (!read_route(routes, reader)) return MYR_FAIL(error, "route %u does not fit the map", i);
    uint32_t wish_count = myr_read_below(reader, MYR_WISH_BUCKETS + 1);
    for (uint32_t i = 0; i < wish_count; i++) {
        uint32_t bucket = myr_read_below(reader, MYR_WISH_BUCKETS);
        routes->wishes[bucket] = read_wish(routes, reader);
    }
    routes->has_wishes = wish_count > 0;
    return !reader->failed || MYR_FAIL(error, "the routes are damaged");
}
