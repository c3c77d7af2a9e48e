#include "tools/soak/clients/script.h"

#include <math.h>

#define CLOSEST_PX_PER_PIXEL 1.5
#define ORDER_BOX_PX 3000 // from its centre
#define ORDER_REACH_PX 6000

// From -1 to 1, with a period of 12 to 24 seconds.
static double wave(uint64_t seed, uint32_t which, double tick) {
    double period = (12 + myr_random_below(myr_random(seed, 0, which, 0), 13)) * MYR_TICK_HZ;
    return sin(2 * M_PI * tick / period + myr_random_below(myr_random(seed, 0, which, 1), 360));
}

static myr_point on_map(double x, double y, myr_point size) {
    return (myr_point){(myr_fixed)MYR_CLAMP(x, 0, size.x - 1), (myr_fixed)MYR_CLAMP(y, 0, size.y - 1)};
}

myr_view myr_roaming_view(uint64_t seed, double tick, myr_point home, myr_point map_size) {
    myr_view_option overview = {.choice = MYR_VIEW_OVERVIEW};
    double furthest =
        myr_view_fit(overview, map_size, MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT).px_per_pixel;
    double zoom =
        CLOSEST_PX_PER_PIXEL * pow(fmax(furthest / CLOSEST_PX_PER_PIXEL, 1), (wave(seed, 0, tick) + 1) / 2);
    myr_point centre = on_map(home.x + wave(seed, 1, tick / 2) * map_size.x / 8,
                              home.y + wave(seed, 2, tick / 2) * map_size.y / 8, map_size);
    return myr_view_around(centre, (float)zoom, MYR_BOT_SCREEN_WIDTH, MYR_BOT_SCREEN_HEIGHT);
}

static myr_point point_near(myr_rng *rng, myr_point centre, uint32_t reach_px, myr_point map_size) {
    double dx = (double)myr_rng_below(rng, 2 * reach_px) - reach_px,
           dy = (double)myr_rng_below(rng, 2 * reach_px) - reach_px;
    return on_map(centre.x + dx * MYR_PX, centre.y + dy * MYR_PX, map_size);
}

myr_order myr_plausible_order(myr_rng *rng, myr_view view, myr_point map_size) {
    static const myr_verb verbs[] = {MYR_SELECT, MYR_MOVE, MYR_ATTACK_MOVE, MYR_PATROL};
    myr_point middle = {view.box.low.x / 2 + view.box.high.x / 2, view.box.low.y / 2 + view.box.high.y / 2};
    myr_point centre = point_near(rng, middle, ORDER_BOX_PX, map_size);
    myr_order order = {.verb = (uint8_t)verbs[myr_rng_below(rng, MYR_COUNT_OF(verbs))],
                       .selector = MYR_BY_BOX};
    order.box = myr_box_on_map((myr_box){centre, centre}, (int64_t)ORDER_BOX_PX * MYR_PX, map_size);
    order.point = point_near(rng, centre, ORDER_REACH_PX, map_size);
    return order;
}

static myr_point any_point(myr_rng *rng, myr_point map_size) {
    // One in five is off the map.
    double x = myr_rng_below(rng, 1120) / 1000.0 - 0.06, y = myr_rng_below(rng, 1120) / 1000.0 - 0.06;
    return (myr_point){myr_from_px(x * myr_to_px(map_size.x)), myr_from_px(y * myr_to_px(map_size.y))};
}

myr_order myr_wild_order(myr_rng *rng, myr_point map_size, myr_id *ids, uint32_t id_count) {
    myr_order order = {.ids = ids};
    // Not a resignation, which would leave the client nothing to do.
    order.verb = (uint8_t)myr_rng_below(rng, MYR_RESIGN);
    order.selector = (uint8_t)myr_rng_below(rng, MYR_SELECTOR_COUNT);
    order.filter = (uint8_t)myr_rng_below(rng, MYR_FILTER_COUNT);
    order.kind = (uint8_t)myr_rng_below(rng, 12);
    order.queue = myr_rng_below(rng, 2);
    order.keep_pace = myr_rng_below(rng, 2);
    order.in_line = myr_rng_below(rng, 4) == 0;
    order.subject = myr_rng_below(rng, MYR_CONTROL_GROUPS + 1);
    order.number = myr_rng_below(rng, MYR_CONTROL_GROUPS + 1);
    order.point = any_point(rng, map_size);
    order.line_end = any_point(rng, map_size);
    myr_point corner = any_point(rng, map_size), opposite = any_point(rng, map_size);
    order.box = myr_box_joined((myr_box){corner, corner}, (myr_box){opposite, opposite});
    if (!id_count) return order;
    order.id_count = 1 + myr_rng_below(rng, id_count);
    order.target = ids[myr_rng_below(rng, id_count)];
    myr_id stranger = myr_rng_below(rng, UINT32_MAX);
    ids[myr_rng_below(rng, id_count)] = stranger;
    return order;
}
