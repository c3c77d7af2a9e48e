// Curved lines, the finer selections, order reports, and the preview in a pause.
#include "tests/server/arena/arena.h"

#include <math.h>

#include "shared/base/random.h"
#include "shared/orders/line_formation.h"

TestSuite(commanding, .fini = arena_close);

static void open_base(uint32_t tanks) {
    arena_open_file(
        "'map': {'width': 40000, 'height': 40000}, 'resources': 5000, 'units': ["
        "{'player': 0, 'x': 9000, 'y': 9000, 'count': %u, 'spacing': 200},"
        "{'player': 0, 'type': 'builder', 'x': 2000, 'y': 6000},"
        "{'player': 0, 'type': 'factory', 'x': 3000, 'y': 3000}, {'player': 1, 'x': 39000, 'y': 39000}]",
        tanks);
}

static uint32_t count_flagged(uint32_t flag) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        count += (arena.frame->units.flags[row] & flag) != 0;
    return count;
}

Test(commanding, a_line_follows_its_bends) {
    open_base(30);
    myr_order arc = {.verb = MYR_MOVE,
                     .filter = MYR_ONLY_ARMY,
                     .in_line = true,
                     .bend_count = 3,
                     .point = arena_px(10000, 6000),
                     .line_end = arena_px(10000, 14000),
                     .bends = {arena_px(12828, 7172), arena_px(14000, 10000), arena_px(12828, 12828)}};
    arena_order(arc);
    arena_run(40 * MYR_TICK_HZ);
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        if (myr_flags_player(arena.frame->units.flags[row]) == 0 && arena.frame->units.x[row] > 5000 * MYR_PX)
            cr_assert_float_eq(
                myr_to_px(myr_distance(myr_unit_at(&arena.frame->units, row), arena_px(10000, 10000))), 3850,
                350);
}

Test(commanding, any_line_has_a_finite_place_for_every_unit) {
    for (uint32_t seed = 0; seed < 2000; seed++) {
        myr_order order = {.in_line = true, .bend_count = (uint8_t)(seed % (MYR_MAX_LINE_BENDS + 1))};
        myr_point *points[] = {&order.point, &order.line_end, order.bends, order.bends + 1, order.bends + 2};
        for (uint32_t i = 0; i < MYR_COUNT_OF(points); i++)
            *points[i] = arena_px(myr_random(seed, i, 0, 0) % 4 * 3000.0 - 3000,
                                  myr_random(seed, i, 1, 0) % 3 * 3000.0);
        myr_polyline line = myr_polyline_of_order(&order, arena_px(5000, 5000));
        if (line.point_count < 2) continue;
        uint32_t count = 1 + myr_random(seed, 9, 0, 0) % 5000;
        myr_line_formation formation = myr_line_formation_for(line, arena_px(10, 10), 150 * MYR_PX, count);
        cr_assert(formation.files * formation.depth >= count &&
                  (formation.files - 1) * formation.depth < count);
        myr_vector last = myr_line_formation_place(&formation, formation.files - 1, formation.depth - 1);
        cr_assert(isfinite(last.x) && isfinite(last.y), "seed %u", seed);
    }
}

Test(commanding, half_of_a_selection_and_the_idle_army) {
    open_base(25);
    arena_order((myr_order){.verb = MYR_SELECT, .filter = MYR_ONLY_ARMY});
    arena_order((myr_order){.verb = MYR_SELECT,
                            .selector = MYR_BY_SELECTION,
                            .filter = MYR_NEARER_HALF,
                            .point = arena_px(0, 9400)});
    cr_assert_eq(count_flagged(MYR_SELECTED), 13);
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        cr_assert(!(arena.frame->units.flags[row] & MYR_SELECTED) ||
                  arena.frame->units.x[row] < 9500 * MYR_PX);
    arena_order((myr_order){.verb = MYR_MOVE, .selector = MYR_BY_SELECTION, .point = arena_px(0, 20000)});
    arena_order((myr_order){.verb = MYR_SELECT, .filter = MYR_ONLY_IDLE_ARMY});
    cr_assert_eq(count_flagged(MYR_SELECTED), 12);
}

Test(commanding, new_squads_join_the_output_group_and_the_spending_shows) {
    open_base(1);
    arena_order((myr_order){.verb = MYR_SET_OUTPUT_GROUP, .number = 4});
    arena_order((myr_order){.verb = MYR_PRODUCE, .kind = arena_kind("tank")});
    const myr_kind *tank = &arena.frame->defs->kinds[arena_kind("tank")];
    cr_assert_float_eq((double)arena.frame->players[0].spending_per_second / MYR_RESOURCE,
                       tank->cost * tank->squad / tank->build_time, 1);
    cr_assert_eq(arena.frame->players[0].slowed_percent, 0);
    arena_run((uint32_t)(tank->build_time + 2) * MYR_TICK_HZ);
    cr_assert_eq(count_flagged(1U << (MYR_FLAGS_GROUP_SHIFT + 4)), tank->squad);
}

Test(commanding, a_report_has_each_order_once_and_only_for_its_player) {
    open_base(2000);
    arena_order((myr_order){.verb = MYR_SELECT, .filter = MYR_ONLY_ARMY});
    for (int leg = 0; leg < 3; leg++)
        arena_order((myr_order){.verb = MYR_MOVE,
                                .selector = MYR_BY_SELECTION,
                                .queue = true,
                                .point = arena_px(25000, 10000 + 8000 * leg)});
    arena_order((myr_order){.verb = MYR_BUILD, .kind = arena_kind("tower"), .point = arena_px(2000, 30000)});
    myr_sim_report_orders(arena.sim);
    const myr_order_report *report = arena.frame->order_reports;
    cr_assert(report->leg_count == 3 && report->legs[0].is_present && report->legs[2].to.y == 26000 * MYR_PX);
    cr_assert(report->site_count == 1 && report->sites[0].kind == arena_kind("tower"));
    cr_assert(!report[1].leg_count && !report[1].site_count);
}

Test(commanding, a_preview_shows_orders_and_leaves_no_trace) {
    open_base(9);
    uint64_t before = myr_sim_hash(arena.sim);
    myr_preview *preview = myr_preview_begin(arena.sim);
    for (int verb = 0; verb < MYR_VERB_COUNT; verb++) {
        bool undoes = verb == MYR_DESELECT || verb == MYR_CANCEL_PRODUCTION;
        myr_preview_order(preview, &(myr_order){.verb = (uint8_t)verb,
                                                .selector = MYR_BY_ALL,
                                                .kind = arena_kind("tank"),
                                                .number = 1,
                                                .filter = undoes ? MYR_ONLY_ARMY : MYR_ANY_UNIT,
                                                .point = arena_px(900, 900)});
    }
    cr_assert(count_flagged(MYR_SELECTED) == 2 && arena_building("factory")->queue_length == 1);
    myr_preview_end(preview);
    cr_assert_eq(myr_sim_hash(arena.sim), before);
}
