#include "server/stream/interest.h"

#include "shared/stream/packet.h"

#include <math.h>

#define BYTES_PER_UNIT 12.0      // a second: what one in a hard fight takes to stay within the tolerance
#define BYTES_PER_WHOLE_UNIT 2.0 // a whole view would rather be late than partial
#define TOLERANCE_PIXELS 1.75F
#define WHOLE_TOLERANCE_PX 7.25F
#define FINEST_TOLERANCE_PX 1.5F
#define TOLERANCE_DEGREES 8.5F
#define DEGREE (MYR_FULL_TURN / 360.0F)

enum { LEAST_MARGIN = 1500 * MYR_PX, KEPT_MARGIN = 400 * MYR_PX };

static myr_tolerance tolerance_of(myr_view view) {
    float zoom = fminf(view.px_per_pixel, 4096);
    float place_px = view.whole ? WHOLE_TOLERANCE_PX : fmaxf(zoom * TOLERANCE_PIXELS, FINEST_TOLERANCE_PX);
    // Up close an angle shows most; from afar a hull is a few pixels long, and its turret less.
    float degrees = zoom < 4 ? 4.5F + zoom : fmaxf(TOLERANCE_DEGREES, zoom * 0.42F);
    if (view.whole) degrees = TOLERANCE_DEGREES;
    // The coarsest steps that are within the tolerance: rounding to them uses up 0.71 of it at most.
    uint32_t precision = MYR_MIN((uint32_t)ilogbf(place_px * 4), MYR_PRECISIONS - 1);
    return (myr_tolerance){place_px * MYR_PX, degrees * DEGREE, precision};
}

static bool gather(myr_interest *interest, const myr_snapshot *snapshot, int team, myr_box box,
                   uint32_t most) {
    interest->row_count = myr_snapshot_gather(snapshot, team, box, interest->rows, most);
    return interest->row_count <= most;
}

// Half of the handles are left for units that are on their way out.
static uint32_t affordable(double units) {
    return (uint32_t)fmin(units, MYR_MAX_HELD_UNITS / 2.0);
}

// The way back from crowds needs fewer units than the way there, or a view on the edge would flicker.
static uint32_t on_return(uint32_t most) {
    return most - most / 6;
}

// As much as can be kept exact, around the focus. Crowds tell of the rest.
static void follow_focus(myr_interest *interest, const myr_snapshot *snapshot,
                         const myr_interest_inputs *inputs) {
    myr_point size = snapshot->physics.map_size;
    myr_fixed longest = MYR_MAX(size.x, size.y);
    uint32_t most = affordable(inputs->rate / BYTES_PER_UNIT / 2);
    if (!interest->reach) interest->reach = longest;
    for (;; interest->reach = interest->reach / 5 * 4) {
        interest->region = myr_box_on_map((myr_box){inputs->focus, inputs->focus}, interest->reach, size);
        if (gather(interest, snapshot, inputs->team, interest->region, most) || interest->reach < MYR_PX)
            break;
    }
    if (interest->row_count > most) interest->row_count = 0;
    if (interest->row_count < most / 2)
        interest->reach += MYR_MIN(interest->reach / 8 + 1, longest - interest->reach);
}

static void follow_whole(myr_interest *interest, const myr_snapshot *snapshot,
                         const myr_interest_inputs *inputs) {
    uint32_t most = affordable(inputs->rate / BYTES_PER_WHOLE_UNIT);
    interest->region = (myr_box){.high = snapshot->physics.map_size};
    interest->crowded = !gather(interest, snapshot, inputs->team, interest->region,
                                interest->crowded ? on_return(most) : most);
    if (interest->crowded) follow_focus(interest, snapshot, inputs);
    interest->kept = interest->region;
}

static uint32_t count_on_screen(const myr_interest *interest, const myr_units *units) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < interest->row_count; i++)
        count += myr_box_holds(interest->screen, myr_unit_at(units, interest->rows[i]));
    return count;
}

// Takes in the screen, with a margin for panning and for turrets' targets if that fits.
static bool hold_screen(myr_interest *interest, const myr_snapshot *snapshot, int team, uint32_t most) {
    myr_box screen = interest->screen;
    myr_point size = snapshot->physics.map_size;
    myr_fixed margin = MYR_MAX((screen.high.x - screen.low.x) / 16, LEAST_MARGIN);
    myr_box region = myr_box_on_map(screen, margin, size), kept = myr_box_on_map(region, KEPT_MARGIN, size);
    if (!gather(interest, snapshot, team, kept, affordable(2.0 * most))) {
        region = kept = screen;
        gather(interest, snapshot, team, kept, most);
    }
    if (count_on_screen(interest, &snapshot->frame->units) > most) return false;
    interest->region = region;
    interest->kept = kept;
    return true;
}

static void follow_camera(myr_interest *interest, const myr_snapshot *snapshot,
                          const myr_interest_inputs *inputs) {
    uint32_t most = affordable(inputs->rate / BYTES_PER_UNIT);
    bool may_fit =
        !interest->crowded || gather(interest, snapshot, inputs->team, interest->screen, on_return(most));
    interest->crowded = !may_fit || !hold_screen(interest, snapshot, inputs->team, most);
    if (!interest->crowded) return;
    interest->region = MYR_NO_BOX;
    if (inputs->lingering && gather(interest, snapshot, inputs->team, interest->kept, affordable(2.0 * most)))
        return;
    interest->kept = MYR_NO_BOX;
    interest->row_count = 0;
}

void myr_interest_update(myr_interest *interest, const myr_snapshot *snapshot,
                         const myr_interest_inputs *inputs) {
    interest->rows = inputs->rows;
    interest->screen = myr_box_on_map(interest->view.box, 0, snapshot->physics.map_size);
    interest->tolerance = tolerance_of(interest->view);
    if (interest->view.whole)
        follow_whole(interest, snapshot, inputs);
    else
        follow_camera(interest, snapshot, inputs);
}
