// Turns each unit toward its waypoint or the nearest free sector, sets its speed, and moves it.
#include "server/sim/movement/kernels/kernels.h"

#include "server/sim/movement/walls.h"
#include "server/sim/world/buildings.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/kernels/lanes.h"
#include "shared/world/prefetch.h"

// A unit drives at full speed while it points within the first angle of where it wants to go, and turns
// on the spot beyond the second. So it never circles its goal.
enum { FULL_SPEED_ANGLE = MYR_FULL_TURN / 12, STANDSTILL_ANGLE = MYR_FULL_TURN / 5 };
enum {
    // A standing unit ignores a weaker push than this, so that a crowd comes to rest.
    FRICTION = MYR_PX / 2 / MYR_PUSH_STEP,
    STRONGEST_PUSH = 8 * MYR_PX / MYR_PUSH_STEP,
    NO_FREE_SECTOR = 64,
};
// Twice the braking would just stop a unit at its goal. A little less leaves room for whole ticks.
static const float BRAKING_FACTOR = 1.8F;
enum {
    MOST_LEANING = 4
}; // in sectors: how much longer a way round may be on the side that the hull points to

enum { STAGE_ROWS = 256, STAGE_BATCHES = STAGE_ROWS / MYR_LANES };

// The turn from the bearing to the nearest free sector; zero if there is none. It leans to the side that
// the hull has already turned to, and else to the right, so that two who meet head-on pass.
MYR_INLINE myr_i32w detour(myr_i32w contact, myr_i32w off_bearing) {
    const int32_t half_fan = (2 << MYR_FAN_MIDDLE) - 1;
    myr_i32w free_left = ~contact & half_fan, free_right = ~contact >> MYR_FAN_MIDDLE & half_fan;
    myr_i32w left =
        myr_select(free_left == 0, myr_splat(NO_FREE_SECTOR), MYR_FAN_MIDDLE - myr_highest_bit(free_left));
    myr_i32w right = myr_select(free_right == 0, myr_splat(NO_FREE_SECTOR), myr_lowest_bit(free_right));
    myr_i32w leaning = (off_bearing + (1 << (MYR_FAN_SHIFT - 1))) >> MYR_FAN_SHIFT;
    myr_i32w sectors = myr_select(
        right - left > myr_clamp(leaning, myr_splat(-MOST_LEANING), myr_splat(MOST_LEANING)), -left, right);
    return myr_shift_left(sectors & (sectors != NO_FREE_SECTOR), MYR_FAN_SHIFT);
}

MYR_INLINE myr_f32w allowed_advance(myr_i32w contact) {
    const int32_t unlimited = 1 << 23;
    myr_i32w levels = myr_field(contact, MYR_BRAKE_SHIFT, MYR_BRAKE_LEVELS);
    return myr_to_float(myr_select(levels == 0, myr_splat(unlimited), myr_lowest_bit(levels))) *
           (float)MYR_STRIDE;
}

typedef struct {
    myr_i32w x, y;
} vector;

MYR_INLINE vector felt_push(myr_i32w word, myr_i32w driving) {
    myr_i32w x = myr_signed_low_half(word), y = (myr_i32w)((myr_u32w)word - (myr_u32w)x) >> 16;
    myr_i32w felt = driving | (myr_max(myr_abs(x), myr_abs(y)) >= FRICTION);
    myr_i32w most = myr_splat(STRONGEST_PUSH) & felt;
    const int to_step = MYR_PUSH_STEP >> MYR_STEP_SHIFT;
    return (vector){myr_clamp(x, -most, most) * to_step, myr_clamp(y, -most, most) * to_step};
}

// The flags of the tiles that a batch stands on.
MYR_INLINE myr_i32w ground_under(const myr_cost_grid *ground, vector at, myr_i32w live) {
    const int32_t within = MYR_SECTOR_SIDE - 1;
    myr_i32w x = at.x >> MYR_TILE_SHIFT & live, y = at.y >> MYR_TILE_SHIFT & live;
    uint32_t places[MYR_LANES];
    myr_store(places, (y >> MYR_SECTOR_SHIFT) * ground->sector_columns + (x >> MYR_SECTOR_SHIFT));
    myr_i32w byte = myr_gather(ground->page_of, places) + (y & within) * MYR_SECTOR_SIDE + (x & within);
    myr_store(places, byte >> 2);
    return myr_gather(ground->pages, places) >> (byte & 3) * 8 & MYR_GROUND_FLAGS & live;
}

// Replaces what is under the units that do not move as tanks do.
static myr_i32w ground_under_others(const myr_sim *sim, uint32_t row, myr_i32w live, myr_i32w under) {
    const myr_units *units = &sim->frame.units;
    myr_keys kinds = myr_kinds_of(myr_load(units->flags + row));
    myr_i32w classes = myr_look_up(sim->tables.wall_class, &kinds) & live;
    for (uint32_t others = myr_bits(classes != 0); others;) {
        int32_t wall_class = classes[__builtin_ctz(others)];
        myr_i32w members = classes == wall_class;
        vector at = {myr_load(units->x + row), myr_load(units->y + row)};
        under = myr_select(
            members,
            ground_under(&myr_routes_ground_of(sim->routes, (uint32_t)wall_class)->grid, at, members), under);
        others &= ~myr_bits(members);
    }
    return under;
}

// The batches of a stretch of rows in which something stirs. They go through short loops, as turrets do.
typedef struct {
    uint32_t count, rows[STAGE_BATCHES];
    myr_i32w under[STAGE_BATCHES], bearing[STAGE_BATCHES], wanted_turn[STAGE_BATCHES];
    myr_f32w distance[STAGE_BATCHES];
} batch_list;

MYR_INLINE void list_active(const myr_sim *sim, const myr_units *units, const myr_cost_grid *ground,
                            myr_span rows, batch_list *list) {
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_i32w under = {0};
        if (ground) {
            myr_i32w live = myr_lanes_before(row, rows.end);
            under = ground_under(ground, (vector){myr_load(units->x + row), myr_load(units->y + row)}, live);
            if (sim->present.wall_classes > 1) under = ground_under_others(sim, row, live, under);
        }
        myr_i32w active = (myr_load(units->drive + row) & MYR_AWAKE) | myr_load(sim->movement->pushes + row) |
                          myr_load(units->step + row) | myr_speeds_of(myr_load(units->motion + row)) |
                          (under & MYR_GROUND_BLOCKED);
        list->rows[count] = row;
        list->under[count] = under;
        count += myr_bits(active == 0) != MYR_ALL_LANES;
    }
    list->count = count;
}

// A unit that swerves round a neighbour must not choose the side where a wall is.
MYR_INLINE void block_wall_sectors(const myr_sim *sim, uint32_t row, uint32_t end, vector at,
                                   myr_i32w under) {
    myr_point size = sim->frame.map->size;
    myr_i32w to_edge = myr_min(myr_min(at.x, at.y), myr_min(size.x - at.x, size.y - at.y));
    myr_i32w hemmed = myr_has(myr_load(sim->movement->contacts + row), 1 << MYR_FAN_MIDDLE) &
                      myr_lanes_before(row, end) &
                      (myr_has(under, MYR_GROUND_BY_BLOCKED) | (to_edge <= MYR_WALL_TOUCH));
    MYR_FOR_EACH_LANE(lane, myr_bits(hemmed)) {
        myr_angle bearing = myr_drive_bearing(sim->frame.units.drive[row + lane]);
        sim->movement->contacts[row + lane] |= myr_sectors_into_walls(
            myr_ground_of_kind(sim, myr_flags_kind(sim->frame.units.flags[row + lane])),
            myr_unit_at(&sim->frame.units, row + lane), bearing);
    }
}

MYR_INLINE void take_bearings(const myr_sim *sim, const myr_units *units, batch_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        size_t row = list->rows[i];
        myr_prefetch(sim->movement->contacts, row + STAGE_ROWS);
        myr_prefetch(units->flags, row + STAGE_ROWS);
        vector at = {myr_load(units->x + row), myr_load(units->y + row)};
        block_wall_sectors(sim, (uint32_t)row, units->count, at, list->under[i]);
        myr_f32w dx = myr_to_float(myr_load(units->waypoint_x + row) - at.x);
        myr_f32w dy = myr_to_float(myr_load(units->waypoint_y + row) - at.y);
        list->distance[i] = myr_sqrt(myr_length_squared(dx, dy));
        list->bearing[i] = myr_angle_ofw(dx, dy);
    }
}

// Also tells navigation, through the drive word, of contacts and of a waypoint that has been reached.
MYR_INLINE void choose_turns(const myr_sim *sim, const myr_units *units, batch_list *list) {
    const int32_t due_next = (int32_t)myr_drive_due_at(0, sim->frame.tick + 1);
    for (uint32_t i = 0; i < list->count; i++) {
        size_t row = list->rows[i];
        myr_prefetch(units->waypoint_x, row + STAGE_ROWS);
        myr_prefetch(units->waypoint_y, row + STAGE_ROWS);
        myr_i32w drive = myr_load(units->drive + row), contact = myr_load(sim->movement->contacts + row);
        myr_i32w driving = myr_has(drive, MYR_DRIVING),
                 off_bearing = myr_turn_betweenw(list->bearing[i], myr_load(units->motion + row));
        // On the last stretch a neighbour beyond the goal is no reason to swerve.
        myr_i32w swerve = detour(contact, off_bearing) & (list->distance[i] > (float)MYR_CONTACT_MARGIN);
        list->wanted_turn[i] = myr_turn_betweenw(off_bearing, swerve) & driving;

        myr_f32w near_enough = myr_selectf(myr_has(drive, MYR_STOPS_THERE), myr_splatf(MYR_AT_GOAL),
                                           myr_splatf(MYR_AT_WAYPOINT));
        myr_i32w renewed = driving & (((list->distance[i] < near_enough) & MYR_DRIVE_DUE) |
                                      ((1 << MYR_DRIVE_BEARING_BITS) - 1));
        myr_i32w news =
            myr_field(list->bearing[i], 16 - MYR_DRIVE_BEARING_BITS, MYR_DRIVE_BEARING_BITS) | due_next;
        myr_store(units->drive + row, (drive & ~renewed) | (news & renewed) |
                                          (contact & MYR_CONTACT_FLAGS & myr_has(drive, MYR_AWAKE)));
    }
}

MYR_INLINE void turn_and_accelerate(const myr_sim *sim, const myr_units *units, const batch_list *list) {
    const myr_kind_tables *tables = &sim->tables;
    for (uint32_t i = 0; i < list->count; i++) {
        size_t row = list->rows[i];
        myr_prefetch(units->x, row + STAGE_ROWS);
        myr_prefetch(units->y, row + STAGE_ROWS);
        myr_prefetch(units->drive, row + STAGE_ROWS);
        myr_keys kinds = myr_kinds_of(myr_load(units->flags + row));
        myr_i32w drive = myr_load(units->drive + row), motion = myr_load(units->motion + row);
        myr_i32w turn_rate = myr_look_up(tables->turn, &kinds);
        myr_f32w top_speed = myr_look_upf(tables->speed, &kinds),
                 braking = myr_look_upf(tables->braking, &kinds);
        myr_f32w acceleration = myr_look_upf(tables->acceleration, &kinds);
        myr_i32w heading = myr_low_half(motion) + myr_clamp(list->wanted_turn[i], -turn_rate, turn_rate);

        myr_f32w pace = myr_to_float(myr_field(drive, MYR_DRIVE_PACE_SHIFT, MYR_DRIVE_PACE_BITS)) *
                        (1.0F / MYR_FULL_PACE);
        pace = myr_selectf(myr_has(list->under[i], MYR_GROUND_ROUGH),
                           pace * (MYR_ROUGH_SPEED_PERCENT / 100.0F), pace);
        myr_f32w aligned = myr_to_float(STANDSTILL_ANGLE - myr_abs(list->wanted_turn[i])) *
                           (1.0F / (STANDSTILL_ANGLE - FULL_SPEED_ANGLE));
        myr_f32w wanted = top_speed * pace * myr_clampf(aligned, 0, 1);
        myr_f32w stoppable =
            myr_minf(myr_sqrt(braking * list->distance[i] * BRAKING_FACTOR), list->distance[i]);
        wanted = myr_selectf(myr_has(drive, MYR_STOPS_THERE), myr_minf(wanted, stoppable), wanted);
        wanted = myr_zero_unless(myr_has(drive, MYR_DRIVING), wanted);

        myr_f32w speed = myr_to_float(myr_speeds_of(motion));
        speed = myr_minf(myr_maxf(wanted, speed - braking), speed + acceleration);
        speed = myr_minf(speed, myr_minf(allowed_advance(myr_load(sim->movement->contacts + row)),
                                         myr_splatf(UINT16_MAX - 1)));
        myr_store(units->motion + row, myr_halves(heading, myr_to_int(speed + 0.5F)));
    }
}

static vector keep_off_walls(const myr_sim *sim, uint32_t row, uint32_t lanes, myr_i32w under, vector to) {
    const myr_units *units = &sim->frame.units;
    MYR_FOR_EACH_LANE(lane, lanes) {
        uint32_t kind = myr_flags_kind(units->flags[row + lane]);
        if (sim->tables.speed[kind] <= 0) continue;
        const myr_portal_graph *ground = myr_ground_of_kind(sim, kind);
        myr_fixed radius = (myr_fixed)sim->tables.radius[kind];
        myr_point at = myr_unit_at(units, row + lane);
        myr_point end = under[lane] & MYR_GROUND_BLOCKED
                            ? myr_way_out(sim, ground, at)
                            : myr_slide_along_walls(ground, at, (myr_point){to.x[lane], to.y[lane]}, radius);
        to.x[lane] = end.x;
        to.y[lane] = end.y;
    }
    return to;
}

// The map's edge holds a standing unit as a wall does. The part of a push that it takes up would otherwise
// get the rest past friction, and the unit would tremble along the edge for ever.
MYR_INLINE vector rub_along_edge(vector at, vector to, myr_i32w rubs) {
    myr_i32w rests = rubs & (myr_max(myr_abs(to.x - at.x), myr_abs(to.y - at.y)) < FRICTION * MYR_PUSH_STEP);
    return (vector){myr_select(rests, at.x, to.x), myr_select(rests, at.y, to.y)};
}

MYR_INLINE void move(const myr_sim *sim, const myr_units *units, bool has_ground, const batch_list *list) {
    const myr_i32w last_x = myr_splat(sim->frame.map->size.x - 1),
                   last_y = myr_splat(sim->frame.map->size.y - 1);
    for (uint32_t i = 0; i < list->count; i++) {
        size_t row = list->rows[i];
        myr_prefetch(units->motion, row + STAGE_ROWS);
        myr_prefetch(units->step, row + STAGE_ROWS);
        myr_prefetch(sim->movement->pushes, row + STAGE_ROWS);
        myr_i32w motion = myr_load(units->motion + row);
        myr_f32w steps = myr_to_float(myr_speeds_of(motion)) * (1.0F / (1 << MYR_STEP_SHIFT));
        vector at = {myr_load(units->x + row), myr_load(units->y + row)};
        vector push = felt_push(myr_load(sim->movement->pushes + row),
                                myr_has(myr_load(units->drive + row), MYR_DRIVING));
        vector step = {myr_to_int(myr_cosw(motion) * steps) + push.x,
                       myr_to_int(myr_sinw(motion) * steps) + push.y};
        vector wanted = {at.x + myr_shift_left(step.x, MYR_STEP_SHIFT),
                         at.y + myr_shift_left(step.y, MYR_STEP_SHIFT)};
        vector to = {myr_clamp(wanted.x, myr_splat(0), last_x), myr_clamp(wanted.y, myr_splat(0), last_y)};
        myr_i32w rubs = ((to.x ^ wanted.x) | (to.y ^ wanted.y)) != 0;
        if (myr_bits(rubs)) to = rub_along_edge(at, to, rubs & (myr_speeds_of(motion) == 0));
        if (has_ground) {
            myr_i32w moves = (step.x | step.y) != 0, under = list->under[i];
            myr_i32w walled =
                myr_has(under, MYR_GROUND_BLOCKED) | (myr_has(under, MYR_GROUND_BY_BLOCKED) & moves);
            if (myr_bits(walled)) to = keep_off_walls(sim, (uint32_t)row, myr_bits(walled), under, to);
        }
        myr_store(units->x + row, to.x);
        myr_store(units->y + row, to.y);
        myr_store(units->step + row,
                  myr_halves((to.x - at.x) >> MYR_STEP_SHIFT, (to.y - at.y) >> MYR_STEP_SHIFT));
    }
}

void MYR_WIDE(myr_steer)(myr_sim *sim, myr_span rows) {
    const myr_cost_grid *ground = myr_true_grid(sim)->obstacle_count ? myr_true_grid(sim) : NULL;
    const myr_units units = sim->frame.units; // a copy, whose pointers no store can change
    batch_list list;
    for (uint32_t row = rows.begin; row < rows.end; row += STAGE_ROWS) {
        list_active(sim, &units, ground, (myr_span){row, MYR_MIN(row + STAGE_ROWS, rows.end)}, &list);
        take_bearings(sim, &units, &list);
        choose_turns(sim, &units, &list);
        turn_and_accelerate(sim, &units, &list);
        move(sim, &units, ground, &list);
    }
}
