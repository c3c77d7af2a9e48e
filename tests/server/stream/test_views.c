#include "tests/server/stream/expect.h"

#include <math.h>

static myr_view view_of(const stream_rig *rig, float px_per_pixel) {
    myr_point size = rig->scenario->map->size;
    return myr_view_around((myr_point){size.x / 2, size.y / 2}, px_per_pixel, MYR_BOT_SCREEN_WIDTH,
                           MYR_BOT_SCREEN_HEIGHT);
}

enum { PATCHES = 16, PATCH_SIDE = 8192 * MYR_PX };

// In a brawl every part of the map changes all the time, so one that stays the same in the picture is stale.
static double longest_staleness(stream_rig *rig, rig_client *client, double seconds) {
    uint64_t shown[PATCHES * PATCHES] = {0};
    double changed_at[PATCHES * PATCHES] = {0}, longest = 0;
    for (double end = rig->now + seconds; rig->now < end; rig_run(rig, 0.1)) {
        const myr_picture *picture = rig_picture(client);
        uint64_t digests[PATCHES * PATCHES] = {0};
        for (const myr_crowd *crowd = picture->crowds; crowd < picture->crowds + picture->crowd_count;
             crowd++)
            digests[crowd->corner.y / PATCH_SIDE * PATCHES + crowd->corner.x / PATCH_SIDE] +=
                (uint64_t)crowd->seed * crowd->count;
        for (int i = 0; i < PATCHES * PATCHES; i++) {
            if (digests[i] != shown[i]) changed_at[i] = rig->now;
            shown[i] = digests[i];
            longest = fmax(longest, rig->now - changed_at[i]);
        }
    }
    return longest;
}

Test(views, of_a_hundred_thousand_near_is_unit_by_unit_and_far_is_fresh_crowds) {
    stream_rig *rig = open_workload("brawl", 100000);
    rig_client *near = rig_join(rig, MYR_SPECTATOR, "10000,10000,24000,13500", BUDGET);
    rig_client *far = rig_join(rig, MYR_SPECTATOR, "overview", BUDGET);
    rig_run(rig, 2);
    cr_assert(myr_picture_is_detailed(rig_picture(near)));
    cr_expect(near->picture.units.count > 2000 && near->picture.units.count < 4000);
    cr_assert(rig_picture(far)->complete);
    cr_expect_eq(far->picture.units.count, 0);
    cr_expect_float_eq(far->picture.unit_opacity, 0, 1e-6);
    cr_expect_leq(longest_staleness(rig, far, 1.5), 0.7);
    cr_expect_gt(near->accuracy.units, 2000);
    cr_expect_leq(rig_report(near).error_pixels_p99, 2);
    cr_expect_leq(rig_report(near).units_wrong, 0.005);
    cr_expect_gt(far->accuracy.counted, 100000);
    cr_expect_geq(rig_report(far).blocks_right, 0.99);
    cr_expect(near->peak <= BUDGET && far->peak <= BUDGET);
    rig_close(rig);
}

Test(views, crowds_drift_and_fire_as_their_units_do_and_ease_between_counts) {
    stream_rig *rig = open_scenario("{'map':{'width':60000,'height':30000},'units':["
                                    "{'tag':'a','player':0,'x':2000,'y':2000,'count':900,'columns':30},"
                                    "{'player':1,'x':50000,'y':20000,'count':25,'columns':5},{'player':2,'x':"
                                    "51500,'y':20000,'count':25,'columns':5}],"
                                    "'orders':[{'tick':0,'tag':'a','do':'move','x':40000,'y':6350}]}");
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "overview", 10000);
    rig->sample_ticks = 0;
    rig_run(rig, 3);
    uint32_t firing = 0, eased = 0;
    for (int frame = 0; frame < 60; frame++) {
        rig_run(rig, 1.0 / 30);
        const myr_picture *picture = rig_picture(client);
        for (const myr_crowd *crowd = picture->crowds; crowd < picture->crowds + picture->crowd_count;
             crowd++) {
            cr_assert_geq((float)crowd->count + crowd->easing, 0);
            cr_assert(crowd->player ? crowd->drift_x == 0
                                    : fabsf(crowd->drift_x - 250) < 50 && !crowd->firing);
            firing += crowd->firing;
            eased += crowd->easing != 0;
        }
    }
    cr_expect(firing && eased);
    expect_convergence(rig);
    rig_run(rig, 1);
    rig_picture(client);
    for (uint32_t i = 0; i < client->picture.crowd_count; i++)
        cr_assert_eq(client->picture.crowds[i].easing, 0);
    rig_close(rig);
}

Test(views, no_second_is_over_the_budget) {
    static const uint32_t budgets[] = {1000, 3000, 12000, BUDGET};
    stream_rig *rig = open_workload("brawl", 3000);
    rig->sample_ticks = 0;
    for (uint32_t i = 0; i < 2 * MYR_COUNT_OF(budgets); i++) {
        rig_client *client =
            rig_join(rig, i % 2 ? 0 : MYR_SPECTATOR, i % 2 ? "overview" : "whole", budgets[i / 2]);
        if (i % 3 == 0) client->faults = RIG_BAD_LINK;
    }
    rig_run(rig, 5);
    expect_convergence(rig);
    for (uint32_t i = 0; i < rig->client_count; i++)
        cr_expect_leq(rig->clients[i]->peak, budgets[i / 2], "client %u", i);
    cr_expect_geq(rig->clients[6]->peak, BUDGET * 3 / 4);
    rig_close(rig);
}

Test(views, bytes_sent_outside_the_stream_count_too) {
    stream_rig *rig = open_workload("idle", 6000);
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "whole", 20000);
    myr_viewer_charge(client->viewer, 15000, rig->now);
    rig_run(rig, 1);
    cr_expect(client->bytes > 0 && client->bytes <= 5000);
    rig_close(rig);
}

// How many units the picture suggests in a box, whatever form they take.
static double apparent_units(const myr_picture *picture, myr_box box) {
    double count = 0;
    for (uint32_t row = 0; row < picture->units.count; row++)
        count += myr_box_holds(box, myr_unit_at(&picture->units, row)) ? picture->unit_opacity : 0;
    for (const myr_crowd *crowd = picture->crowds; crowd < picture->crowds + picture->crowd_count; crowd++) {
        myr_box part = myr_box_overlap(
            box, (myr_box){crowd->corner, {crowd->corner.x + crowd->side, crowd->corner.y + crowd->side}});
        double share =
            (double)(part.high.x - part.low.x) * (part.high.y - part.low.y) / crowd->side / crowd->side;
        count += myr_box_is_empty(part) ? 0 : share * crowd->count * crowd->opacity;
    }
    return count;
}

Test(views, zooming_in_and_out_has_no_pop) {
    stream_rig *rig = open_workload("brawl", 8000);
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "overview", BUDGET);
    rig->sample_ticks = 0;
    rig->paused = true;
    rig_run(rig, 1.5);
    myr_box middle = view_of(rig, 5).box;
    double expected = apparent_units(rig_picture(client), middle), least_opacity = 1, most_opacity = 0;
    float opacity = client->picture.unit_opacity;
    for (int frame = 0; frame < 240; frame++) {
        client->view = view_of(rig, 5 * powf(2, 1.5F + 1.5F * cosf((float)frame * (float)M_PI / 100)));
        rig_run(rig, 1.0 / 30);
        const myr_picture *picture = rig_picture(client);
        cr_assert_float_eq(apparent_units(picture, middle), expected, expected * 0.1, "frame %d", frame);
        cr_assert_float_eq(picture->unit_opacity, opacity, 0.15, "frame %d", frame);
        opacity = picture->unit_opacity;
        most_opacity = fmax(most_opacity, opacity);
        if (most_opacity > 0.99) least_opacity = fmin(least_opacity, opacity);
    }
    cr_expect(most_opacity > 0.99 && least_opacity < 0.01);
    rig_close(rig);
}

Test(views, a_whole_view_that_cannot_fit_is_exact_near_the_army_and_crowds_elsewhere) {
    stream_rig *rig = open_workload("brawl", 4000);
    rig_client *client = rig_join(rig, 0, "whole", 5000);
    rig_run(rig, 4);
    const myr_picture *picture = rig_picture(client);
    cr_expect(picture->units.count > 50 && picture->units.count < 400);
    cr_expect_float_eq(apparent_units(picture, (myr_box){.high = picture->map_size}), 4000, 400);
    rig_close(rig);
}

Test(views, a_late_client_has_a_full_view_within_two_seconds) {
    stream_rig *rig = open_workload("brawl", 2500);
    rig_run(rig, 3);
    rig_client *client = rig_join(rig, 1, "overview", BUDGET);
    rig_run(rig, 2);
    cr_assert(myr_picture_is_detailed(rig_picture(client)));
    cr_expect_float_eq((double)client->picture.units.count, 2500, 25);
    rig_close(rig);
}
