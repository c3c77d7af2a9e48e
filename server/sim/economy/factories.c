// Queues, and squads on their way out.
#include "server/sim/economy/jobs.h"

#include "server/sim/movement/group_move.h"
#include "server/sim/world/population.h"
#include "shared/base/limits.h"

#include <string.h>

enum {
    SQUAD_COLUMNS = 5,
    SQUAD_GAP_PX = 24,
    DEFAULT_RALLY_PX = 1100, // how far a squad drives off when there is no rally point
    EXITS = 8,
    EXIT_AREA_PX = 800,
    CROWDED_SHARE = 6, // one part in so many of the ground before an exit
};

static const double HALF_DIAGONAL = 0.71; // of a square with a side of one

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
    bool all_fit = true;
    for (uint32_t i = 0; i < count; i++)
        all_fit &= enqueue(sim->frame.defs, factory_in(sim, rows[i]), order->kind, MYR_MAX(order->number, 1));
    if (!all_fit) myr_report_refusal(sim, order, MYR_FACTORY_QUEUE_FULL);
}

void myr_cancel_production(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        cancel(&sim->frame, factory_in(sim, rows[i]), order->kind, MYR_MAX(order->number, 1));
}

void myr_set_repeat(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) factory_in(sim, rows[i])->repeats = order->number;
}

void myr_set_rally(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        myr_building *factory = factory_in(sim, rows[i]);
        factory->has_rally = true;
        factory->rally = myr_point_within(order->point, sim->frame.map->size);
    }
}

static myr_point offset(const myr_map *map, myr_point from, myr_angle angle, double ahead_px,
                        double aside_px) {
    myr_point ahead = myr_advance(from, angle, myr_from_px(ahead_px));
    return myr_point_within(myr_advance(ahead, (myr_angle)(angle + MYR_FULL_TURN / 4), myr_from_px(aside_px)),
                            map->size);
}

// 0, 1, -1, 2, -2 and so on.
static int from_middle(uint32_t index) {
    return index % 2 ? (int)(index + 1) / 2 : -(int)index / 2;
}

static bool is_free(const myr_sim *sim, myr_point point) {
    myr_point free = myr_nearest_free(myr_routes_ground(sim->routes), point);
    return free.x == point.x && free.y == point.y;
}

// Whether units fill a good part of the ground where a squad would appear.
static bool is_crowded(const myr_sim *sim, myr_placement exit_point) {
    const myr_units *units = &sim->frame.units;
    myr_point middle = offset(sim->frame.map, exit_point.at, exit_point.angle, EXIT_AREA_PX / 4.0, 0);
    myr_box exit_area = myr_box_around(middle, EXIT_AREA_PX / 2 * MYR_PX);
    // Units have moved since the grid was made.
    myr_box around = myr_box_around(middle, EXIT_AREA_PX / 2 * MYR_PX + MYR_TILE);
    int64_t room = EXIT_AREA_PX * EXIT_AREA_PX / CROWDED_SHARE;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, around); room > 0 && myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            const myr_kind *kind = myr_kind_of(sim, row);
            int64_t side = (int64_t)(2 * kind->radius);
            if (kind->components & MYR_MOBILE && myr_box_holds(exit_area, myr_unit_at(units, row)))
                room -= side * side;
        }
    }
    return room <= 0;
}

// The way out faces the rally point, or else the middle of the map; if that is blocked, the next way round.
// False if units are in the way everywhere.
static bool find_exit(const myr_sim *sim, const myr_building *factory, myr_placement *exit_point) {
    const myr_frame *frame = &sim->frame;
    myr_point toward =
        factory->has_rally ? factory->rally : (myr_point){frame->map->size.x / 2, frame->map->size.y / 2};
    myr_angle facing = myr_angle_of((float)(toward.x - factory->at.x), (float)(toward.y - factory->at.y));
    *exit_point = (myr_placement){.kind = factory->queue[0], .player = factory->player};
    double ahead_px = frame->defs->kinds[factory->kind].footprint * MYR_TILE_PX * HALF_DIAGONAL +
                      frame->defs->kinds[exit_point->kind].radius;
    bool is_walled_in = true;
    for (uint32_t i = 0; i < EXITS; i++) {
        exit_point->angle = (myr_angle)(facing + from_middle(i) * (MYR_FULL_TURN / EXITS));
        exit_point->at = offset(frame->map, factory->at, exit_point->angle, ahead_px, 0);
        if (!is_free(sim, exit_point->at)) continue;
        if (!is_crowded(sim, *exit_point)) return true;
        is_walled_in = false;
    }
    if (!is_walled_in) return false;
    exit_point->at = myr_nearest_free(myr_routes_ground(sim->routes), exit_point->at);
    return !is_crowded(sim, *exit_point);
}

// Takes the next place in the ranks that no wall or building is in the way of, or at last the door itself.
static myr_placement place_in_squad(const myr_sim *sim, myr_placement exit_point, uint32_t *places_tried) {
    double spacing_px = 2 * sim->frame.defs->kinds[exit_point.kind].radius + SQUAD_GAP_PX;
    while (*places_tried < MYR_MAX_SQUAD) {
        uint32_t rank = *places_tried / SQUAD_COLUMNS, file = *places_tried % SQUAD_COLUMNS;
        ++*places_tried;
        myr_point at = offset(sim->frame.map, exit_point.at, exit_point.angle, rank * spacing_px,
                              from_middle(file) * spacing_px);
        if (!myr_line_is_clear(myr_true_grid(sim), exit_point.at, at) || !is_free(sim, at)) continue;
        exit_point.at = at;
        break;
    }
    return exit_point;
}

static void send_off(myr_sim *sim, const myr_building *factory, myr_placement exit_point, uint32_t *rows,
                     uint32_t count) {
    bool is_armed = sim->frame.defs->kinds[exit_point.kind].components & MYR_ARMED;
    myr_order order = {.player = factory->player,
                       .verb = is_armed ? MYR_ATTACK_MOVE : MYR_MOVE,
                       .point = factory->has_rally ? factory->rally
                                                   : offset(sim->frame.map, exit_point.at, exit_point.angle,
                                                            DEFAULT_RALLY_PX, 0)};
    myr_move_group(sim, &order, rows, count);
}

static void spawn_squad(myr_sim *sim, myr_building *factory, myr_placement exit_point) {
    myr_player *owner = &sim->frame.players[factory->player];
    uint32_t rows[MYR_MAX_SQUAD], count = 0, places_tried = 0;
    for (; count < factory->undelivered && owner->units < owner->unit_cap; count++) {
        myr_placement member = place_in_squad(sim, exit_point, &places_tried);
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
    bool has_exit = has_room && find_exit(sim, factory, &exit_point);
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
