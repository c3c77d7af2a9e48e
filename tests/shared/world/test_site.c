#include "shared/world/site.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"

Test(site, a_building_lands_within_half_a_tile_and_stays_there) {
    myr_rng rng = {1};
    for (int i = 0; i < 2000; i++) {
        myr_kind kind = {.footprint = 1 + myr_rng_below(&rng, 11)};
        myr_point wish = {(myr_fixed)myr_rng_below(&rng, 1U << 29), (myr_fixed)myr_rng_below(&rng, 1U << 29)};
        myr_site site = myr_site_at(&kind, wish), again = myr_site_at(&kind, myr_site_centre(site));
        cr_assert(myr_box_holds(myr_box_around(wish, MYR_TILE / 2), myr_site_centre(site)));
        cr_assert(again.column == site.column && again.row == site.row);
    }
}

Test(site, each_obstacle_has_its_verdict) {
    myr_error error;
    myr_defs *defs = myr_defs_load(NULL, &error);
    myr_map *map = myr_map_create(20, 20);
    map->tiles[5 * 20 + 5] = MYR_WATER;
    map->resources = MYR_NEW(myr_point);
    map->resources[map->resource_count++] = myr_tile_centre(15, 5);
    myr_building other = {.at = myr_tile_centre(10, 15), .kind = (uint8_t)myr_defs_find(defs, "factory")};
    static const struct {
        const char *kind;
        int column, row;
        myr_site_status verdict;
    } cases[] = {{"factory", 1, 1, MYR_SITE_FREE},     {"factory", 0, 1, MYR_SITE_OFF_MAP},
                 {"factory", 19, 9, MYR_SITE_OFF_MAP}, {"factory", 6, 6, MYR_SITE_BAD_GROUND},
                 {"factory", 12, 15, MYR_SITE_TAKEN},  {"factory", 13, 15, MYR_SITE_FREE},
                 {"extractor", 17, 6, MYR_SITE_FREE},  {"extractor", 11, 5, MYR_SITE_NO_RESOURCE}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        const myr_kind *kind = &defs->kinds[myr_defs_find(defs, cases[i].kind)];
        myr_site site = myr_site_snap(map, kind, myr_tile_centre(cases[i].column, cases[i].row));
        cr_expect_eq(myr_site_check(site, kind, map, defs, &other, 1), cases[i].verdict, "case %zu", i);
    }
    myr_map_destroy(map);
    free(defs);
}
