#include "server/sim/world/world.h"
#include "tests/server/crowds/field.h"

TestSuite(queues, .fini = arena_close);

static const place corners[] = {{1000, 1000}, {4000, 1000}, {4000, 4000}, {1000, 4000}};

static void expect_visits(const char *expected) {
    for (size_t last = 0; *expected; arena_run(5)) {
        cr_assert_lt(arena.frame->tick, 9000);
        for (size_t corner = 0; corner < MYR_COUNT_OF(corners); corner++) {
            if (corner == last || apart(centre_of("a"), corners[corner]) > 300) continue;
            cr_assert_eq(*expected++ - '0', (int)corner);
            last = corner;
        }
    }
}

Test(queues, patrol_points_make_a_circuit_in_their_order) {
    field_clear(20, 20);
    field_open(TANK(1000, 1000), GO("a", "patrol", 4000, 1000) "," THEN("a", "patrol", 4000, 4000));
    arena_run(30);
    arena_reload();
    arena_order((myr_order){.verb = MYR_PATROL, .queue = true, .point = arena_px(1000, 4000)});
    expect_visits("12301230");
}

Test(queues, a_move_after_a_patrol_is_the_last_thing_done) {
    field_clear(20, 20);
    field_open(TANK(1000, 1000), GO("a", "patrol", 4000, 1000) "," THEN("a", "move", 1000, 4000));
    expect_visits("103");
    run_to_rest(90);
}

Test(queues, stop_and_the_fire_states_wait_their_turn) {
    field_clear(40, 20);
    field_open(TANK(1000, 1000) "," UNIT("b", 1, "factory", 4000, 2000),
               GO("a", "move", 4000, 1000) "," THEN_DO("a", "stop") "," THEN_DO("a", "hold-fire"));
    arena_run(30);
    arena_reload();
    run_to_rest(600);
    uint64_t on_the_way = shots();
    cr_assert(on_the_way > 0 && apart(centre_of("a"), corners[1]) < 10);
    arena_order((myr_order){.verb = MYR_MOVE, .point = arena_px(3000, 1500)});
    arena_order((myr_order){.verb = MYR_FIRE_AT_WILL, .queue = true});
    arena_run(120);
    cr_assert_eq(shots(), on_the_way);
    arena_run(300);
    cr_assert_gt(shots(), on_the_way);
}

static uint32_t refusals[MYR_ORDER_REFUSAL_COUNT];

static void count_refusal(void *context, const myr_frame *frame, const myr_order *order,
                          myr_order_refusal why) {
    (void)context, (void)frame;
    cr_assert_eq(order->player, 0);
    refusals[why]++;
}

Test(queues, a_full_queue_refuses_aloud) {
    field_clear(40, 20);
    field_open(TANK(1000, 1000) "," UNIT("f", 0, "factory", 4000, 4000), GO("a", "move", 9000, 1000));
    arena.sim->config.on_order_refused = count_refusal;
    for (int i = 0; i <= MYR_MAX_QUEUED_ORDERS; i++) {
        cr_assert_eq(refusals[MYR_UNIT_QUEUE_FULL], 0);
        arena_order((myr_order){.verb = MYR_MOVE, .queue = true, .point = arena_px(2000, 2000)});
    }
    cr_assert_eq(refusals[MYR_UNIT_QUEUE_FULL], 1);
    for (int i = 0; i < 2; i++)
        arena_order(
            (myr_order){.verb = MYR_PRODUCE, .kind = arena_kind("tank"), .number = MYR_MAX_PRODUCTION_QUEUE});
    cr_assert_eq(refusals[MYR_FACTORY_QUEUE_FULL], 1);
}

Test(queues, an_order_with_a_hidden_dead_or_friendly_target_refuses_aloud) {
    field_clear(60, 20);
    field_open_in_fog(TANK(1000, 1000) "," VICTIM(2000, 1000) "," UNIT("far", 1, "builder", 14000, 1000), "");
    arena.sim->config.on_order_refused = count_refusal;
    const myr_id *ids = arena.frame->units.id;
    myr_id own = ids[arena_row("a")], near = ids[arena_row("b")], far = ids[arena_row("far")];
    arena_order((myr_order){.verb = MYR_ATTACK, .target = near});
    cr_assert_eq(refusals[MYR_TARGET_UNKNOWN], 0);
    arena_run(900);
    cr_assert_not(lives("b"));
    arena_order((myr_order){.verb = MYR_ATTACK, .target = near});
    arena_order((myr_order){.verb = MYR_ATTACK, .target = far});
    arena_order((myr_order){.verb = MYR_GUARD, .target = far});
    arena_order((myr_order){.verb = MYR_ATTACK, .target = own});
    cr_assert(refusals[MYR_TARGET_UNKNOWN] == 3 && refusals[MYR_TARGET_IS_FRIEND] == 1 && count_busy() == 0);
}

Test(queues, one_player_cannot_use_up_the_room_of_another) {
    enum { ARMY = 30000 };
    arena_open_file("'map': {'width': 100000, 'height': 50000}, 'units': ["
                    "{'player': 0, 'x': 500, 'y': 500, 'count': %d, 'columns': 170, 'spacing': 250},"
                    "{'player': 1, 'x': 55000, 'y': 500, 'count': %d, 'columns': 170, 'spacing': 250}]",
                    ARMY, ARMY);
    arena.sim->config.on_order_refused = count_refusal;
    for (int i = 0; i < MYR_MAX_QUEUED_ORDERS && !refusals[MYR_PLAYER_QUEUES_FULL]; i++)
        arena_order((myr_order){.verb = MYR_MOVE, .queue = true, .point = arena_px(25000, 49000)});
    cr_assert_eq(refusals[MYR_PLAYER_QUEUES_FULL], 1);
    arena_order((myr_order){.player = 1, .verb = MYR_PATROL, .queue = true, .point = arena_px(75000, 49000)});
    cr_assert_eq(arena.sim->queues.queued_by_player[1], ARMY);
    arena_order((myr_order){.verb = MYR_PATROL, .point = arena_px(25000, 49000)});
    cr_assert_eq(arena.sim->queues.queued_by_player[0], ARMY);
}
