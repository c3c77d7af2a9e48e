// Queues, and squads on their way out.
#include "server/sim/economy/jobs.h"

#include "server/sim/economy/exits.h"
#include "server/sim/movement/group_move.h"
#include "server/sim/world/population.h"
#include "shared/base/limits.h"
#include "shared/world/site.h"

#include <string.h>

static void remove_from_queue(myr_building *factory, uint32_t place) {
    factory->queue_length--;
    memmove(&factory->queue[place], &factory->queue[place + 1], factory->queue_length - place);
    factory->queue[factory->queue_length] = 0;
}

// False if some do not fit.
static bool enqueue(const myr_defs *defs, myr_building *factory, uint8_t kind, uint32_t squads) {
    bool was_idle = factory->finished && !factory->queue_length;
    for (; squads && factory->queue_length < MYR_MAX_PRODUCTION_QUEUE; squads--)
        factory->queue[factory->queue_length++] = kind;
    if (was_idle) myr_job_begin(defs, factory);
    return !squads;
}

// A squad that is under way is paid back. Once it is complete, only what is still inside is.
static void refund_job(myr_frame *frame, myr_building *factory) {
    int64_t refund = myr_job_cost(frame->defs, factory, factory->work_done);
    if (factory->undelivered)
        refund = (int64_t)frame->defs->kinds[factory->queue[0]].cost * MYR_RESOURCE * factory->undelivered;
    myr_player *owner = &frame->players[factory->player];
    owner->resources = MYR_MIN(owner->resources + refund, MYR_MOST_RESOURCES);
    factory->undelivered = 0;
}

static void cancel(myr_frame *frame, myr_building *factory, uint8_t kind, uint32_t squads) {
    for (uint32_t place = factory->queue_length; squads && place-- > 0;) {
        if (factory->queue[place] != kind) continue;
        bool is_under_way = place == 0 && factory->finished;
        if (is_under_way) refund_job(frame, factory);
        remove_from_queue(factory, place);
        if (is_under_way) myr_job_begin(frame->defs, factory);
        squads--;
    }
}

static myr_building *factory_in(const myr_sim *sim, uint32_t row) {
    return myr_building_find(&sim->frame, sim->frame.units.id[row]);
}

void myr_produce(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    const myr_defs *defs = sim->frame.defs;
    bool all_fit = true, all_launch = true;
    for (uint32_t i = 0; i < count; i++) {
        myr_building *factory = factory_in(sim, rows[i]);
        if (myr_site_can_launch(myr_site_at(&defs->kinds[factory->kind], factory->at),
                                &defs->kinds[order->kind], sim->frame.map))
            all_fit &= enqueue(defs, factory, order->kind, MYR_MAX(order->number, 1));
        else
            all_launch = false;
    }
    if (!all_fit) myr_report_refusal(sim, order, MYR_FACTORY_QUEUE_FULL);
    if (!all_launch) myr_report_refusal(sim, order, MYR_CANNOT_LAUNCH);
}

void myr_cancel_production(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        cancel(&sim->frame, factory_in(sim, rows[i]), order->kind, MYR_MAX(order->number, 1));
}

void myr_set_repeat(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) factory_in(sim, rows[i])->repeats = order->number;
}

void myr_set_rally(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    bool all_fit = true;
    for (uint32_t i = 0; i < count; i++) {
        myr_building *factory = factory_in(sim, rows[i]);
        if (!order->queue) factory->rally_count = 0;
        if (factory->rally_count < MYR_MAX_RALLY_POINTS)
            factory->rallies[factory->rally_count++] = myr_point_within(order->point, sim->frame.map->size);
        else
            all_fit = false;
    }
    if (!all_fit) myr_report_refusal(sim, order, MYR_FACTORY_QUEUE_FULL);
}

void myr_set_output_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count && order->number <= MYR_CONTROL_GROUPS; i++)
        factory_in(sim, rows[i])->output_group = (uint8_t)order->number;
}

static void send_off(myr_sim *sim, const myr_building *factory, myr_placement exit_point, uint32_t *rows,
                     uint32_t count) {
    if (sim->has_manoeuvres) {
        uint32_t *flags = sim->frame.units.flags,
                 stance = flags[myr_sim_row(sim, factory->id)] & MYR_MANOEUVRES;
        for (uint32_t i = 0; i < count; i++) flags[rows[i]] |= stance;
    }
    for (uint32_t i = 0; i < count && factory->output_group; i++)
        sim->frame.units.flags[rows[i]] |=
            1U << (MYR_FLAGS_GROUP_SHIFT + factory->output_group % MYR_CONTROL_GROUPS);
    bool is_armed = sim->frame.defs->kinds[exit_point.kind].components & MYR_ARMED;
    myr_order order = {.player = factory->player,
                       .verb = is_armed ? MYR_ATTACK_MOVE : MYR_MOVE,
                       .point =
                           factory->rally_count ? factory->rallies[0] : myr_default_rally(sim, exit_point)};
    myr_move_group(sim, &order, rows, count);
    order.queue = true;
    for (uint32_t i = 1; i < factory->rally_count &&
                         count <= myr_player_queue_room(&sim->queues, &sim->frame, factory->player);
         i++) {
        order.point = factory->rallies[i];
        myr_move_group(sim, &order, rows, count);
    }
}

static void spawn_squad(myr_sim *sim, myr_building *factory, myr_placement exit_point) {
    myr_player *owner = &sim->frame.players[factory->player];
    uint32_t rows[MYR_MAX_SQUAD], count = 0, places_tried = 0;
    for (; count < factory->undelivered && owner->units < owner->unit_cap; count++) {
        myr_placement member = myr_place_in_squad(sim, exit_point, &places_tried);
        rows[count] = myr_spawn(sim, &member, false);
        if (rows[count] == MYR_NO_ROW) break;
    }
    factory->undelivered -= (uint8_t)count;
    owner->built += count;
    sim->totals.built += count;
    if (count) send_off(sim, factory, exit_point, rows, count);
}

void myr_factory_deliver(myr_sim *sim, myr_building *factory) {
    const myr_player *owner = &sim->frame.players[factory->player];
    bool has_room = !owner->defeated && owner->units < owner->unit_cap;
    myr_placement exit_point;
    bool has_exit = has_room && myr_find_exit(sim, factory, &exit_point);
    if (has_exit) spawn_squad(sim, factory, exit_point);
    if (factory->undelivered) {
        factory->waiting = has_room && !has_exit ? MYR_WAITING_FOR_EXIT : MYR_WAITING_FOR_ROOM;
        return;
    }
    uint8_t made = factory->queue[0];
    remove_from_queue(factory, 0);
    if (factory->repeats) factory->queue[factory->queue_length++] = made;
    myr_job_begin(sim->frame.defs, factory);
}
