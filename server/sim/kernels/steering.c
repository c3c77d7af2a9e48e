// Turns each unit toward its waypoint or the nearest free sector, sets its speed, and moves it.
#include "server/sim/drive.h"
#include "server/sim/kernels/back_end.h"
#include "server/sim/walls.h"

// A unit drives at full speed while it points within the first angle of where it wants to go, and turns
// on the spot beyond the second. So it never circles its goal.
enum { FULL_SPEED_ANGLE = MYR_FULL_TURN / 12, STANDSTILL_ANGLE = MYR_FULL_TURN / 5 };
enum {
    // A standing unit ignores a weaker push than this, so that a crowd comes to rest.
    FRICTION = MYR_PX / 2 / MYR_PUSH_STEP,
    STRONGEST_PUSH = 8 * MYR_PX / MYR_PUSH_STEP,
    NO_FREE_SECTOR = 64,
};

// The turn from the bearing to the nearest free sector; zero if there is none. It leans to the side that
// the hull has already turned to, and else to the right, so that two who meet head-on pass.
MYR_INLINE myr_i32w detour(myr_i32w contact, myr_i32w off_bearing) {
    const int32_t half_fan = (2 << MYR_MIDDLE_SECTOR) - 1;
    myr_i32w free_left = ~contact & half_fan, free_right = ~contact >> MYR_MIDDLE_SECTOR & half_fan;
    myr_i32w left =
        myr_select(free_left == 0, myr_splat(NO_FREE_SECTOR), MYR_MIDDLE_SECTOR - myr_highest_bit(free_left));
    myr_i32w right = myr_select(free_right == 0, myr_splat(NO_FREE_SECTOR), myr_lowest_bit(free_right));
    myr_i32w leaning = (off_bearing + (1 << (MYR_SECTOR_SHIFT - 1))) >> MYR_SECTOR_SHIFT;
    myr_i32w sectors =
        myr_select(right - left > myr_clamp(leaning, myr_splat(-4), myr_splat(4)), -left, right);
    return myr_shift_left(sectors & (sectors != NO_FREE_SECTOR), MYR_SECTOR_SHIFT);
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

MYR_INLINE myr_i32w ground_under(const myr_sim *sim, const uint8_t *ground, vector at, myr_i32w live) {
    uint32_t tiles[MYR_LANES];
    myr_store(tiles, live & ((at.y >> MYR_TILE_SHIFT) * (int32_t)sim->frame.map->columns +
                             (at.x >> MYR_TILE_SHIFT)));
    int32_t bytes[MYR_LANES];
    for (int lane = 0; lane < MYR_LANES; lane++) bytes[lane] = ground[tiles[lane]];
    return myr_load(bytes) & live;
}

// Turns the hulls and sets their speeds. Returns the new motion words, and updates the drive words.
MYR_INLINE myr_i32w drive_batch(const myr_sim *sim, uint32_t row, vector at, myr_i32w under,
                                const myr_keys *kinds, myr_i32w *drive_words) {
    const myr_units *units = &sim->frame.units;
    const myr_rules *rules = &sim->rules;
    myr_i32w drive = *drive_words, motion = myr_load(units->motion + row),
             contact = myr_load(sim->contacts + row);
    myr_i32w driving = myr_has(drive, MYR_DRIVING), stops = myr_has(drive, MYR_STOPS_THERE);
    myr_f32w dx = myr_to_float(myr_load(units->waypoint_x + row) - at.x);
    myr_f32w dy = myr_to_float(myr_load(units->waypoint_y + row) - at.y);
    myr_f32w distance = myr_sqrt(myr_length_squared(dx, dy));
    myr_i32w bearing = myr_angle_ofw(dx, dy);

    myr_i32w off_bearing = myr_turn_betweenw(bearing, motion);
    // On the last stretch a neighbour beyond the goal is no reason to swerve.
    myr_i32w swerve = detour(contact, off_bearing) & (distance > (float)MYR_CONTACT_MARGIN);
    myr_i32w wanted_turn = myr_turn_betweenw(off_bearing, swerve) & driving;
    myr_i32w turn_rate = myr_look_up(rules->turn, kinds);
    myr_i32w heading = (motion & 0xffff) + myr_clamp(wanted_turn, -turn_rate, turn_rate);

    myr_f32w pace =
        myr_to_float(myr_field(drive, MYR_DRIVE_PACE_SHIFT, MYR_DRIVE_PACE_BITS)) * (1.0F / MYR_FULL_PACE);
    pace = myr_selectf((under & MYR_GROUND_TERRAIN) == MYR_ROUGH, pace * (MYR_ROUGH_SPEED_PERCENT / 100.0F),
                       pace);
    myr_f32w aligned = myr_to_float(STANDSTILL_ANGLE - myr_abs(wanted_turn)) *
                       (1.0F / (STANDSTILL_ANGLE - FULL_SPEED_ANGLE));
    myr_f32w wanted = myr_look_upf(rules->speed, kinds) * pace * myr_clampf(aligned, 0, 1);
    myr_f32w braking = myr_look_upf(rules->braking, kinds);
    myr_f32w stoppable = myr_minf(myr_sqrt(braking * distance * 1.8F), distance);
    wanted = myr_zero_unless(driving, myr_selectf(stops, myr_minf(wanted, stoppable), wanted));

    myr_f32w speed = myr_to_float(myr_field(motion, 16, 16));
    speed = myr_minf(myr_maxf(wanted, speed - braking), speed + myr_look_upf(rules->acceleration, kinds));
    speed = myr_minf(speed, myr_minf(allowed_advance(contact), myr_splatf(UINT16_MAX - 1)));

    myr_i32w there =
        driving & (distance < myr_selectf(stops, myr_splatf(MYR_AT_GOAL), myr_splatf(MYR_AT_WAYPOINT)));
    myr_i32w renewed = (there & MYR_DRIVE_DUE) | (driving & ((1 << MYR_DRIVE_BEARING_BITS) - 1));
    myr_i32w news = myr_field(bearing, 16 - MYR_DRIVE_BEARING_BITS, MYR_DRIVE_BEARING_BITS) |
                    (int32_t)myr_drive_due_at(0, sim->frame.tick + 1);
    *drive_words =
        (drive & ~renewed) | (news & renewed) | (contact & MYR_CONTACT_FLAGS & myr_has(drive, MYR_AWAKE));
    return myr_halves(heading, myr_to_int(speed + 0.5F));
}

static void keep_off_walls(const myr_sim *sim, uint32_t row, uint32_t lanes, vector *to) {
    const myr_units *units = &sim->frame.units;
    MYR_FOR_EACH_LANE(lane, lanes) {
        myr_fixed radius = (myr_fixed)sim->rules.radius[myr_badge_kind(units->badge[row + lane])];
        myr_point end = myr_slide_along_walls(sim->frame.map, sim->routes, myr_unit_at(units, row + lane),
                                              (myr_point){to->x[lane], to->y[lane]}, radius);
        to->x[lane] = end.x;
        to->y[lane] = end.y;
    }
}

// A unit that swerves round a neighbour must not choose the side where a wall is.
MYR_INLINE void shade_walls(myr_sim *sim, uint32_t row, uint32_t end, vector at, myr_i32w under) {
    myr_point size = sim->frame.map->size;
    myr_i32w to_edge = myr_min(myr_min(at.x, at.y), myr_min(size.x - at.x, size.y - at.y));
    myr_i32w hemmed = myr_has(myr_load(sim->contacts + row), 1 << MYR_MIDDLE_SECTOR) &
                      myr_lanes_before(row, end) &
                      (myr_has(under, MYR_GROUND_BY_BLOCKED) | (to_edge <= MYR_WALL_TOUCH));
    MYR_FOR_EACH_LANE(lane, myr_bits(hemmed)) {
        myr_angle bearing = (myr_angle)(sim->frame.units.drive[row + lane] << (16 - MYR_DRIVE_BEARING_BITS));
        sim->contacts[row + lane] |= myr_sectors_into_walls(
            sim->frame.map, sim->routes, myr_unit_at(&sim->frame.units, row + lane), bearing);
    }
}

MYR_INLINE void steer_batch(myr_sim *sim, const uint8_t *ground, uint32_t row, uint32_t end) {
    myr_units *units = &sim->frame.units;
    vector at = {myr_load(units->x + row), myr_load(units->y + row)};
    myr_i32w drive = myr_load(units->drive + row), push_words = myr_load(sim->pushes + row);
    myr_i32w under = ground ? ground_under(sim, ground, at, myr_lanes_before(row, end)) : myr_splat(0);
    myr_i32w stirring = (drive & MYR_AWAKE) | push_words | myr_load(units->step + row) |
                        myr_field(myr_load(units->motion + row), 16, 16) | (under & MYR_GROUND_BLOCKED);
    if (myr_bits(stirring == 0) == MYR_ALL_LANES) return;

    myr_keys kinds = myr_kinds_of(myr_load(units->badge + row));
    shade_walls(sim, row, end, at, under);
    myr_i32w motion = drive_batch(sim, row, at, under, &kinds, &drive);
    myr_f32w steps = myr_to_float(myr_field(motion, 16, 16)) * (1.0F / (1 << MYR_STEP_SHIFT));
    vector push = felt_push(push_words, myr_has(drive, MYR_DRIVING));
    vector step = {myr_to_int(myr_cosw(motion) * steps) + push.x,
                   myr_to_int(myr_sinw(motion) * steps) + push.y};
    myr_point size = sim->frame.map->size;
    vector to = {
        myr_clamp(at.x + myr_shift_left(step.x, MYR_STEP_SHIFT), myr_splat(0), myr_splat(size.x - 1)),
        myr_clamp(at.y + myr_shift_left(step.y, MYR_STEP_SHIFT), myr_splat(0), myr_splat(size.y - 1))};
    if (ground) {
        myr_i32w mobile = myr_look_upf(sim->rules.speed, &kinds) > 0.0F, moves = (step.x | step.y) != 0;
        myr_i32w walled =
            myr_has(under, MYR_GROUND_BLOCKED) | (myr_has(under, MYR_GROUND_BY_BLOCKED) & moves);
        if (myr_bits(walled & mobile)) keep_off_walls(sim, row, myr_bits(walled & mobile), &to);
    }
    myr_store(units->x + row, to.x);
    myr_store(units->y + row, to.y);
    myr_store(units->step + row,
              myr_halves((to.x - at.x) >> MYR_STEP_SHIFT, (to.y - at.y) >> MYR_STEP_SHIFT));
    myr_store(units->motion + row, motion);
    myr_store(units->drive + row, drive);
}

void MYR_WIDE(myr_steer)(myr_sim *sim, myr_span rows) {
    const uint8_t *ground = myr_routes_ground(sim->routes);
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) steer_batch(sim, ground, row, rows.end);
}
