// Each invariant is broken on purpose, to show that its check can fail.
#include "tests/server/arena/arena.h"

#include "server/sim/world/world.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void open_brawl(void) {
    arena_open((myr_setup_options){.scenario = "brawl", .units = 300, .seed = 1}, NULL);
    arena_run(10);
}

TestSuite(invariants, .init = open_brawl, .fini = arena_close);

static void expect_violation(const char *words) {
    myr_error first;
    cr_assert_gt(myr_sim_check(arena.sim, &first), 0);
    cr_assert(strstr(first.text, words) && strstr(first.text, "tick 10"), "%s", first.text);
}

Test(invariants, a_unit_off_the_map) {
    arena.sim->frame.units.x[7] = -MYR_PX;
    expect_violation("is off the map");
}

Test(invariants, a_unit_outside_its_cell) {
    arena.sim->frame.units.y[0] = arena.frame->map->size.y - 1;
    expect_violation("is not in its cell");
}

Test(invariants, two_units_with_one_id) {
    arena.sim->frame.units.id[3] = arena.sim->frame.units.id[4];
    expect_violation("shares its id");
}

Test(invariants, a_lost_slot) {
    arena.sim->ids.used++;
    expect_violation("disagree");
}

static void allocate(void *context, uint32_t system) {
    (void)context;
    if (system == myr_system_count() / 2) free(MYR_NEW(int));
}

Test(invariants, an_allocation_in_a_tick) {
    arena_open((myr_setup_options){.scenario = "brawl", .units = 300, .seed = 1}, NULL);
    arena_run(9);
    arena.sim->config.probe = allocate;
    myr_sim_tick(arena.sim, NULL, 0, NULL);
    expect_violation("allocated memory");
}

Test(ids, generations_wrap_without_repeating_soon) {
    enum { GENERATIONS = UINT32_MAX >> MYR_SLOT_BITS };
    myr_ids ids;
    myr_ids_init(&ids, 1);
    myr_id first = myr_ids_take(&ids), id = first;
    uint32_t taken = 0;
    do {
        myr_ids_give_back(&ids, id);
        id = myr_ids_take(&ids);
        cr_assert(id >> MYR_SLOT_BITS && myr_id_slot(id) < ids.slot_count);
        taken++;
    } while (id != first);
    cr_assert_eq(taken, GENERATIONS * ids.slot_count);
    myr_ids_free(&ids);
}
