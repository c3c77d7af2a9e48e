#include "server/setup/generator/layout.h"

#include <math.h>

#include "shared/base/random.h"

enum { HOME_RESOURCES = 4, HOME_RESOURCE_TILES = 8, LEAST_BASE_TILES = 14, RESOURCE_ROOM_TILES = 3 };

static double roll(myr_rng *rng, double low, double high) {
    return low + (high - low) * myr_rng_below(rng, 1024) / 1024;
}

static void clear(myr_layout *layout, myr_layout_point from, myr_layout_point to, double radius) {
    MYR_ASSERT(layout->clearing_count < MYR_LAYOUT_CAPACITY);
    layout->clearings[layout->clearing_count++] = (myr_clearing){from, to, radius};
}

// A road bows to one side, by a share of its length.
static void add_road(myr_layout *layout, myr_layout_point from, myr_layout_point to, double width,
                     double bow) {
    enum { PIECES = 3 };
    myr_layout_point last = from;
    for (int piece = 1; piece <= PIECES; piece++) {
        double share = (double)piece / PIECES;
        myr_layout_point next = from + (to - from) * (share + I * bow * 4 * share * (1 - share));
        clear(layout, last, next, width / 2);
        last = next;
    }
}

static void add_resources(myr_layout *layout, myr_layout_point centre, int count, double radius,
                          double room) {
    clear(layout, centre, centre, MYR_MAX(room, radius + RESOURCE_ROOM_TILES));
    for (int i = 0; i < count; i++)
        layout->resources[layout->resource_count++] =
            centre + radius * cexp(I * (carg(centre) + M_PI * (2 * i + 1) / count));
}

// A causeway winds from each home island over an outpost to the middle, and the sea goes all the way round.
static myr_layout lay_out_causeway(const myr_map_options *options) {
    enum { HOME_TILES = 23, OUTPOST_TILES = 9, OUTER_SEA_TILES = 8 };
    double half = options->size_tiles / 2.0, pass = options->pass_tiles, wedge = 2 * M_PI / options->players;
    double reach = (myr_layout_is_square(options) ? M_SQRT2 : 1) * (half - HOME_TILES - OUTER_SEA_TILES);
    myr_layout layout = {.start = MYR_MAX(reach, half / 2) * cexp(I * M_PI * -0.75)};
    myr_layout_point outpost = layout.start * (options->players == 2 ? 0.82 : 0.58) * cexp(I * wedge * 0.37);
    add_resources(&layout, layout.start, HOME_RESOURCES + 2, HOME_RESOURCE_TILES + 1, HOME_TILES);
    add_resources(&layout, outpost, 3, 4.5, OUTPOST_TILES);
    add_road(&layout, layout.start, outpost, pass, options->players == 2 ? -0.08 : 0);
    add_road(&layout, outpost, 0, pass, -0.1);
    double middle = OUTPOST_TILES + options->players;
    clear(&layout, 0, 0, middle);
    layout.resources[layout.resource_count++] =
        (middle - RESOURCE_ROOM_TILES - 1) * layout.start / cabs(layout.start);
    return layout;
}

myr_layout myr_layout_make(const myr_map_options *options) {
    if (options->style == MYR_CAUSEWAY) return lay_out_causeway(options);
    myr_rng rng = {options->seed};
    double size = options->size_tiles, pass = options->pass_tiles, wedge = 2 * M_PI / options->players;
    double base = MYR_MAX(LEAST_BASE_TILES, 1.1 * pass), site_room = MYR_MAX(7, 0.55 * pass);
    bool square = myr_layout_is_square(options);
    double reach = square ? M_SQRT2 * (size / 2 - base - size / 16) : size * 0.48 - base;
    myr_layout layout = {.start = reach * cexp(I * M_PI * -0.75)};
    add_resources(&layout, layout.start, HOME_RESOURCES, HOME_RESOURCE_TILES, base);

    // The main road leads past an outpost to the middle. Side roads meet a neighbour's on each flank.
    myr_layout_point turn = cexp(I * wedge);
    myr_layout_point outpost =
        layout.start * roll(&rng, 0.5, 0.58) * cexp(I * MYR_MIN(wedge, 2) * roll(&rng, 0.12, 0.2));
    myr_layout_point flank =
        layout.start * roll(&rng, 0.9, 0.98) * (options->players == 4 ? 0.8 : 1) * cexp(I * wedge / 2);
    int share = size < 400 ? 2 : 4;
    add_resources(&layout, outpost, share, 1.5 * share, site_room);
    add_resources(&layout, flank, share + 1, 2 * share, site_room);
    add_road(&layout, layout.start, outpost, pass, roll(&rng, -0.15, 0.05));
    add_road(&layout, outpost, 0, pass, roll(&rng, 0.05, 0.2));
    if (options->players == 2) {
        myr_layout_point left = layout.start * 0.72 * cexp(I * wedge * 0.27),
                         right = layout.start * 0.72 * cexp(I * wedge * -0.22);
        add_resources(&layout, right, share, 1.5 * share, site_room);
        add_road(&layout, layout.start, right, 0.75 * pass, roll(&rng, -0.1, 0.1));
        add_road(&layout, right, flank / turn, 0.75 * pass, roll(&rng, -0.1, 0.1));
        add_road(&layout, outpost, left, 0.6 * pass, 0);
        add_road(&layout, left, flank, 0.6 * pass, roll(&rng, -0.1, 0.1));
    } else {
        add_road(&layout, layout.start, flank / turn, pass, roll(&rng, -0.1, 0.1));
        add_road(&layout, outpost, flank, square ? 0.6 * pass : pass, roll(&rng, -0.1, 0.1));
    }

    double middle = MYR_MAX(pass, 1.5 * options->players + RESOURCE_ROOM_TILES);
    clear(&layout, 0, 0, middle);
    layout.resources[layout.resource_count++] = (middle - RESOURCE_ROOM_TILES - 1) * flank / cabs(flank);
    return layout;
}

double myr_layout_clearance(const myr_layout *layout, myr_layout_point site) {
    double least = INFINITY;
    for (uint32_t i = 0; i < layout->clearing_count; i++) {
        const myr_clearing *c = &layout->clearings[i];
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
