// Runs the behaviours of units that have orders. A unit is updated only when it is due: a few times a second,
// or as soon as steering finds it at its waypoint. In between, steering drives it.
#include "server/sim/orders/orders.h"

#include "server/sim/economy/economy.h"
#include "server/sim/movement/avoidance.h"
#include "server/sim/orders/handlers.h"
#include "server/sim/orders/kernels/due.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/unit_orders.h"

enum { LONGEST_PERIOD = 120 };

static bool carry_out(myr_agent *unit) {
    const myr_verb_handler *handler = myr_handler_of(unit->nav->order.verb);
    unit->mount = 0;
    unit->layer = myr_layer_of(unit->sim, unit->row, handler->breaches);
    unit->graph = myr_routes_layer(unit->sim->routes, unit->layer);
    return handler->execute(unit);
}

static void update_unit(myr_sim *sim, uint32_t row, uint32_t worker) {
    myr_units *units = &sim->frame.units;
    uint32_t tick = sim->frame.tick, slot = myr_id_slot(units->id[row]);
    myr_agent unit = {.sim = sim,
                      .row = row,
                      .slot = slot,
                      .phase = myr_phase_of(sim, units->id[row]),
                      .at = myr_unit_at(units, row),
                      .nav = &sim->queues.of_slot[slot],
                      .drive = units->drive[row],
                      .period = LONGEST_PERIOD,
                      .worker = worker};
    myr_measure_progress(&unit);
    if (carry_out(&unit)) {
        if (!myr_start_next_order(sim, row, tick + 1)) {
            myr_row_list_add(&sim->orders->settled, row);
            return;
        }
        // It sets off at once, so as not to brake in between.
        unit.drive = units->drive[row];
        if (carry_out(&unit)) unit.period = 1;
    }
    uint32_t due = tick + unit.period - (tick + unit.phase) % unit.period;
    units->drive[row] = myr_drive_due_at(unit.drive & ~(uint32_t)MYR_CONTACT_FLAGS, due);
}

static void navigation_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    uint32_t due[MYR_JOB_ROOM];
    uint32_t count = MYR_CHOOSE_COPY(myr_list_due, sim->config.disable_simd)(
        sim, myr_job_span(job, sim->frame.units.count), due);
    const myr_units *units = &sim->frame.units;
    const void *columns[] = {units->x, units->y, units->flags, units->waypoint_x, units->waypoint_y};
    myr_fetch_rows(sim, columns, MYR_COUNT_OF(columns), due, count);
    for (uint32_t i = 0; i < count; i++) update_unit(sim, due[i], worker);
}

void myr_run_navigation(myr_sim *sim) {
    sim->orders->settled.count = sim->orders->at_instant.count = 0;
    sim->economy->builders.count = sim->economy->repairers.count = 0;
    myr_run_jobs(sim, sim->frame.units.count, navigation_job, sim);
    sim->queues.first_due = sim->frame.tick + 1;
    // Only now, since neighbours were reading the flags.
    for (uint32_t i = 0; i < sim->orders->settled.count; i++)
        sim->frame.units.flags[sim->orders->settled.rows[i]] &= ~(uint32_t)MYR_BUSY;
    for (uint32_t i = 0; i < sim->orders->at_instant.count; i++)
        myr_finish_instant_orders(sim, sim->orders->at_instant.rows[i]);
    myr_clear_ways(sim);
}
