#include "tools/map/plan.h"

#include <math.h>

#include "shared/base/random.h"

enum { HOME_RESOURCES = 4, HOME_RESOURCE_TILES = 8, LEAST_BASE_TILES = 14, RESOURCE_ROOM_TILES = 3 };

static double roll(myr_rng *rng, double low, double high) {
    return low + (high - low) * myr_rng_below(rng, 1024) / 1024;
}

static void clear(myr_plan *plan, myr_site from, myr_site to, double radius) {
    MYR_ASSERT(plan->clearing_count < MYR_PLAN_CAPACITY);
    plan->clearings[plan->clearing_count++] = (myr_clearing){from, to, radius};
}

// A road bows to one side, by a share of its length.
static void add_road(myr_plan *plan, myr_site from, myr_site to, double width, double bow) {
    enum { PIECES = 3 };
    myr_site last = from;
    for (int piece = 1; piece <= PIECES; piece++) {
        double share = (double)piece / PIECES;
        myr_site next = from + (to - from) * (share + I * bow * 4 * share * (1 - share));
        clear(plan, last, next, width / 2);
        last = next;
    }
}

static void add_resources(myr_plan *plan, myr_site centre, int count, double radius, double room) {
    clear(plan, centre, centre, MYR_MAX(room, radius + RESOURCE_ROOM_TILES));
    for (int i = 0; i < count; i++)
        plan->resources[plan->resource_count++] =
            centre + radius * cexp(I * (carg(centre) + M_PI * (2 * i + 1) / count));
}

myr_plan myr_plan_make(const myr_map_recipe *recipe) {
    myr_rng rng = {recipe->seed};
    double size = recipe->size_tiles, pass = recipe->pass_tiles, wedge = 2 * M_PI / recipe->players;
    double base = MYR_MAX(LEAST_BASE_TILES, 1.1 * pass), site_room = MYR_MAX(7, 0.55 * pass);
    bool square = myr_plan_is_square(recipe);
    double reach = square ? M_SQRT2 * (size / 2 - base - size / 16) : size * 0.48 - base;
    myr_plan plan = {.start = reach * cexp(I * M_PI * -0.75)};
    add_resources(&plan, plan.start, HOME_RESOURCES, HOME_RESOURCE_TILES, base);

    // The main road leads past an outpost to the middle. Side roads meet a neighbour's on each flank.
    myr_site turn = cexp(I * wedge);
    myr_site outpost =
        plan.start * roll(&rng, 0.5, 0.58) * cexp(I * MYR_MIN(wedge, 2) * roll(&rng, 0.12, 0.2));
    myr_site flank =
        plan.start * roll(&rng, 0.9, 0.98) * (recipe->players == 4 ? 0.8 : 1) * cexp(I * wedge / 2);
    int share = size < 400 ? 2 : 4;
    add_resources(&plan, outpost, share, 1.5 * share, site_room);
    add_resources(&plan, flank, share + 1, 2 * share, site_room);
    add_road(&plan, plan.start, outpost, pass, roll(&rng, -0.15, 0.05));
    add_road(&plan, outpost, 0, pass, roll(&rng, 0.05, 0.2));
    if (recipe->players == 2) {
        myr_site left = plan.start * 0.72 * cexp(I * wedge * 0.27),
                 right = plan.start * 0.72 * cexp(I * wedge * -0.22);
        add_resources(&plan, right, share, 1.5 * share, site_room);
        add_road(&plan, plan.start, right, 0.75 * pass, roll(&rng, -0.1, 0.1));
        add_road(&plan, right, flank / turn, 0.75 * pass, roll(&rng, -0.1, 0.1));
        add_road(&plan, outpost, left, 0.6 * pass, 0);
        add_road(&plan, left, flank, 0.6 * pass, roll(&rng, -0.1, 0.1));
    } else {
        add_road(&plan, plan.start, flank / turn, pass, roll(&rng, -0.1, 0.1));
        add_road(&plan, outpost, flank, square ? 0.6 * pass : pass, roll(&rng, -0.1, 0.1));
    }

    double middle = MYR_MAX(pass, 1.5 * recipe->players + RESOURCE_ROOM_TILES);
    clear(&plan, 0, 0, middle);
    plan.resources[plan.resource_count++] = (middle - RESOURCE_ROOM_TILES - 1) * flank / cabs(flank);
    return plan;
}

double myr_plan_clearance(const myr_plan *plan, myr_site site) {
    double least = INFINITY;
    for (uint32_t i = 0; i < plan->clearing_count; i++) {
        const myr_clearing *c = &plan->clearings[i];
        double x = creal(site - c->from), y = cimag(site - c->from), dx = creal(c->to - c->from),
               dy = cimag(c->to - c->from);
        double along = (x * dx + y * dy) / (dx * dx + dy * dy + 1e-9);
        along = MYR_CLAMP(along, 0, 1);
        x -= along * dx;
        y -= along * dy;
        double distance = sqrt(x * x + y * y) - c->radius;
        least = MYR_MIN(least, distance);
    }
    return least;
}
