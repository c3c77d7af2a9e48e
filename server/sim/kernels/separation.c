// Finds the units that touch or nearly touch, and tells each what the other means for it: a push, a
// limit on its advance, and directions to avoid. Each pair is found once and serves both sides.
#include "server/sim/drive.h"
#include "server/sim/kernels/pairs.h"

// A unit may press this far into a friend's room. That makes a crowd flow where hard discs would arch.
static const float FRIENDLY_GIVE = 0.89F;
// The share of an overlap that one tick undoes, and the most. One enemy outweighs all the friends behind.
static const float FRIEND_STIFFNESS = 0.5F, ENEMY_STIFFNESS = 1;
static const float FRIEND_PUSH = 8 * MYR_PX, ENEMY_PUSH = 48 * MYR_PX;
static const float DRIVING_WEIGHT = 3; // a driving unit counts as this much heavier, so idle friends give way
static const float AHEAD = 0.2F;       // the cosine within which a neighbour is ahead
enum {
    DEGREE = MYR_FULL_TURN / 360,
    // Half the fan that a touching neighbour blocks, and how much that narrows out to the margin.
    ENEMY_SHADOW = 85 * DEGREE,
    FRIEND_SHADOW = 68 * DEGREE,
    SHADOW_FADE = 36 * DEGREE,
    SAME_WAY = 50 * DEGREE,
    OPPOSED = 80 * DEGREE,
    SIDESTEP = 85 * DEGREE,
};

typedef struct {
    myr_sim *sim;
    myr_span owned; // a job writes to these rows only
    bool takes_bulky;
    myr_pairs pairs;
} separator;

typedef struct {
    myr_i32w badge, heading, drive, bearing, driving;
    myr_f32w radius, weight, top_speed;
} body;

typedef struct {
    myr_f32w gap, overlap, give; // `gap` is negative on overlap
    myr_i32w near, friends, same_way, slipping;
} meeting;

MYR_INLINE body gather_bodies(const myr_sim *sim, const uint32_t *rows) {
    const myr_units *units = &sim->frame.units;
    body one = {.badge = myr_gather(units->badge, rows),
                .heading = myr_gather(units->motion, rows),
                .drive = myr_gather(units->drive, rows)};
    myr_keys kinds = myr_kinds_of(one.badge);
    myr_f32w mass = myr_look_upf(sim->rules.mass, &kinds);
    one.bearing = myr_shift_left(one.drive, 16 - MYR_DRIVE_BEARING_BITS);
    one.driving = myr_has(one.drive, MYR_DRIVING);
    one.radius = myr_look_upf(sim->rules.radius, &kinds);
    one.weight = myr_selectf(one.driving, mass * DRIVING_WEIGHT, mass);
    one.top_speed = myr_look_upf(sim->rules.speed, &kinds);
    return one;
}

MYR_INLINE myr_i32w blocked_sectors(const meeting *met, myr_i32w off_bearing) {
    myr_i32w fade = myr_to_int(myr_maxf(met->gap, -met->give) * ((float)SHADOW_FADE / MYR_CONTACT_MARGIN));
    myr_i32w shadow = myr_select(met->friends, myr_splat(FRIEND_SHADOW), myr_splat(ENEMY_SHADOW)) - fade;
    myr_i32w middle = off_bearing + ((MYR_MIDDLE_SECTOR + 1) << MYR_SECTOR_SHIFT);
    myr_i32w first = myr_clamp((middle - shadow) >> MYR_SECTOR_SHIFT, myr_splat(0), myr_splat(MYR_SECTORS));
    myr_i32w end = myr_clamp((middle + shadow) >> MYR_SECTOR_SHIFT, myr_splat(0), myr_splat(MYR_SECTORS));
    return (myr_splat(1) << end) - (myr_splat(1) << first);
}

MYR_INLINE myr_i32w brake_bits(const meeting *met, myr_i32w off_heading) {
    // An enemy may be closing too, so each takes only half of the gap.
    myr_f32w room = myr_selectf(met->friends, met->gap + met->give, met->gap * 0.5F);
    myr_f32w closing = myr_cosw(off_heading);
    myr_f32w strides = room / (myr_maxf(closing, myr_splatf(AHEAD)) * (float)MYR_STRIDE);
    myr_i32w level = myr_to_int(myr_clampf(strides, 0, MYR_BRAKE_LEVELS));
    return (closing > AHEAD) & (myr_splat(1 << MYR_BRAKE_SHIFT) << level);
}

// `angle` points from `self` to `other`.
MYR_INLINE myr_i32w contact_word(const meeting *met, const body *self, const body *other, myr_i32w angle) {
    myr_i32w off_bearing = myr_turn_betweenw(self->bearing, angle);
    myr_i32w follows = met->same_way & other->driving & ~myr_has(other->drive, MYR_STALLED) &
                       (other->top_speed > self->top_speed * 0.8F);
    myr_i32w word = (self->driving & ~follows & blocked_sectors(met, off_bearing)) |
                    brake_bits(met, myr_turn_betweenw(self->heading, angle));

    myr_i32w close = met->friends & (met->gap < MYR_CONTACT_MARGIN / 2.0F);
    myr_i32w in_my_way = myr_abs(off_bearing) < MYR_QUARTER_TURN;
    myr_i32w in_its_way = myr_abs(myr_turn_betweenw(other->bearing, angle)) > MYR_HALF_TURN - SAME_WAY;
    word |= close & self->driving & ~other->driving & in_my_way & MYR_MET_RESTING;
    word |= close & other->driving & ~self->driving & in_its_way & MYR_PRESSED;
    return word & met->near & ~met->slipping;
}

// `share` of the overlap, along a unit vector.
MYR_INLINE myr_i32w push_word(const meeting *met, myr_f32w share, myr_f32w x, myr_f32w y) {
    myr_f32w most = myr_selectf(met->friends, myr_splatf(FRIEND_PUSH), myr_splatf(ENEMY_PUSH));
    myr_f32w steps = myr_minf(met->overlap * share, most) * (1.0F / MYR_PUSH_STEP);
    return myr_to_int(x * steps) + myr_shift_left(myr_to_int(y * steps), 16);
}

// One that stands in a driving friend's way is pushed out of it, and shoved along it only if that has not
// helped. One that slips past a friend is pushed across its own way, so that neither holds the other back.
// `angle` points from `other` to `self`.
MYR_INLINE myr_i32w push_on(const meeting *met, const body *self, const body *other, myr_i32w angle,
                            myr_f32w share, myr_f32w x, myr_f32w y) {
    myr_i32w gives_way = met->slipping | (met->friends & other->driving & ~self->driving &
                                          ~myr_has(other->drive, MYR_STALLED));
    if (myr_bits(gives_way)) {
        myr_i32w way = myr_select(met->slipping, self->bearing + MYR_HALF_TURN, other->bearing);
        myr_i32w off = myr_turn_betweenw(way, angle);
        myr_i32w aside = way + myr_select(off < 0, myr_splat(-SIDESTEP), myr_splat(SIDESTEP));
        gives_way &= myr_abs(off) < SIDESTEP;
        x = myr_selectf(gives_way, myr_cosw(aside), x);
        y = myr_selectf(gives_way, myr_sinw(aside), y);
    }
    return push_word(met, share, x, y);
}

// Friends share by weight. Between enemies whoever drives takes all, so nobody shoves an enemy aside.
MYR_INLINE myr_f32w push_share(const meeting *met, const body *self, const body *other, myr_f32w per_weight) {
    myr_i32w lopsided = ~met->friends & (self->driving ^ other->driving);
    return myr_selectf(lopsided, myr_zero_unless(self->driving, myr_splatf(1)), other->weight * per_weight);
}

// Units on one spot part along a line that their ids choose.
static void part_twins(const myr_units *units, const uint32_t *a, const uint32_t *b, uint32_t twins,
                       myr_i32w *dx, myr_i32w *dy) {
    MYR_FOR_EACH_LANE(lane, twins) {
        myr_id one = units->id[a[lane]], other = units->id[b[lane]];
        myr_angle line = (myr_angle)((one + other) * 40503U);
        myr_point apart = myr_advance((myr_point){0}, line, MYR_PX);
        (*dx)[lane] = one < other ? apart.x : -apart.x;
        (*dy)[lane] = one < other ? apart.y : -apart.y;
    }
}

// What is not this job's to write goes, as nothing, to its first row.
MYR_INLINE void deliver(const separator *job, const uint32_t *rows, myr_i32w live, myr_i32w push,
                        myr_i32w contact) {
    uint32_t *pushes = job->sim->pushes, *contacts = job->sim->contacts;
    myr_i32w row = myr_load(rows), first = myr_splat((int32_t)job->owned.begin);
    myr_i32w owned = live & ~(row < first) & (row < (int32_t)job->owned.end);
    uint32_t row_lanes[MYR_LANES], push_lanes[MYR_LANES], contact_lanes[MYR_LANES];
    myr_store(row_lanes, myr_select(owned, row, first));
    myr_store(push_lanes, push & owned);
    myr_store(contact_lanes, contact & owned);
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < MYR_LANES; lane++) {
        pushes[row_lanes[lane]] += push_lanes[lane];
        contacts[row_lanes[lane]] |= contact_lanes[lane];
    }
}

// Every step is symmetric in the two units, so it does not matter which of them was found first.
MYR_INLINE void judge_batch(const separator *job, const uint32_t *a_rows, const uint32_t *b_rows,
                            myr_i32w live) {
    const myr_units *units = &job->sim->frame.units;
    myr_i32w exact_dx = myr_gather(units->x, b_rows) - myr_gather(units->x, a_rows);
    myr_i32w exact_dy = myr_gather(units->y, b_rows) - myr_gather(units->y, a_rows);
    uint32_t twins = myr_bits((exact_dx | exact_dy) == 0);
    if (twins) part_twins(units, a_rows, b_rows, twins, &exact_dx, &exact_dy);
    myr_f32w dx = myr_to_float(exact_dx), dy = myr_to_float(exact_dy);
    myr_f32w distance = myr_sqrt(myr_length_squared(dx, dy));
    body a = gather_bodies(job->sim, a_rows), b = gather_bodies(job->sim, b_rows);

    myr_f32w apart = a.radius + b.radius;
    myr_i32w crossing = myr_abs(myr_turn_betweenw(a.bearing, b.bearing));
    meeting met = {.gap = myr_minf(distance - apart, myr_splatf(MYR_CONTACT_MARGIN)),
                   .give = apart * (1 - FRIENDLY_GIVE),
                   .friends = myr_same_team(a.badge, b.badge)};
    met.near = (met.gap < (float)MYR_CONTACT_MARGIN) & (myr_minf(a.radius, b.radius) >= 0.0F);
    if (!job->takes_bulky) met.near &= myr_maxf(a.radius, b.radius) <= (float)MYR_LARGEST_COMMON_RADIUS;
    met.same_way = met.friends & (crossing < SAME_WAY);
    met.slipping =
        met.friends & (crossing > OPPOSED) & myr_has(a.drive & b.drive, MYR_DRIVING | MYR_SLIPPING);
    met.overlap = myr_zero_unless(met.near & (met.gap < 0.0F), -met.gap) *
                  myr_selectf(met.friends, myr_splatf(FRIEND_STIFFNESS), myr_splatf(ENEMY_STIFFNESS));

    myr_i32w angle = myr_angle_ofw(dx, dy);
    myr_f32w per_length = 1.0F / distance, per_weight = 1.0F / (a.weight + b.weight);
    myr_f32w x = dx * per_length, y = dy * per_length;
    deliver(job, a_rows, live,
            push_on(&met, &a, &b, angle + MYR_HALF_TURN, push_share(&met, &a, &b, per_weight), -x, -y),
            contact_word(&met, &a, &b, angle));
    deliver(job, b_rows, live, push_on(&met, &b, &a, angle, push_share(&met, &b, &a, per_weight), x, y),
            contact_word(&met, &b, &a, angle + MYR_HALF_TURN));
}

static uint32_t judge_pairs(void *context, uint32_t count) {
    separator *job = context;
    if (count) myr_pad_pairs(&job->pairs, count);
    for (uint32_t pair = 0; pair < count; pair += MYR_LANES)
        judge_batch(job, job->pairs.askers + pair, job->pairs.rows + pair, myr_lanes_before(pair, count));
    return 0;
}

// The greatest x in the last cell that each unit reaches. The strip's own last cell has no end.
MYR_INLINE myr_i32w end_of_reach(myr_strip cut, myr_i32w x, myr_fixed reach) {
    myr_i32w last_x = myr_max(x + reach, myr_splat(cut.left)) | ((1 << cut.cell_shift) - 1);
    return myr_select(last_x >= cut.left + (cut.last_cell << cut.cell_shift), myr_splat(INT32_MAX), last_x);
}

// Compares a batch with itself moved along by one row, by two, and so on: plain loads, and no cell look-ups.
// Rows are in the order of their cells, so a lane is done once it has passed the last cell in its reach.
static uint32_t pair_along_strip(separator *job, uint32_t count, uint32_t strip, myr_fixed reach) {
    const myr_units *units = &job->sim->frame.units;
    const myr_fixed *xs = units->x, *ys = units->y;
    const myr_strip cut = units->grid.strips[strip];
    const myr_f32w reach_squared = myr_splatf((float)reach * (float)reach);
    const uint32_t end = units->grid.strip_rows[strip + 1];
    uint32_t row = units->grid.strip_rows[strip], next = row + 1;
    while (row + 1 < end) {
        myr_i32w x = myr_load(xs + row), y = myr_load(ys + row), last_x = end_of_reach(cut, x, reach);
        myr_i32w own = myr_lanes() + (int32_t)row, other = myr_lanes() + (int32_t)next;
        // The judging stays outside this loop, whose vectors a call would push out of their registers.
        for (; count < MYR_PAIR_BATCH; next++, other += 1) {
            myr_i32w other_x = myr_load(xs + next), open = (other < (int32_t)end) & ~(other_x > last_x);
            if (!myr_bits(open)) break;
            myr_i32w near = myr_within(other_x - x, myr_load(ys + next) - y, reach_squared);
            count = myr_add_pairs(&job->pairs, count, own, other, myr_bits(open & near));
        }
        if (count >= MYR_PAIR_BATCH) {
            count = judge_pairs(job, count);
        } else {
            row += MYR_LANES;
            next = row + 1;
        }
    }
    return count;
}

// Only the units near a strip's lower edge look into the next.
static uint32_t pair_with_next_strip(separator *job, uint32_t count, uint32_t strip, myr_fixed reach) {
    const myr_units *units = &job->sim->frame.units;
    const myr_grid *grid = &units->grid;
    if (strip + 1 >= grid->strip_count || grid->strip_rows[strip + 1] == grid->strip_rows[strip + 2])
        return count;
    const myr_fixed edge = (myr_fixed)((strip + 1) << MYR_STRIP_SHIFT) - reach, *xs = units->x,
                    *ys = units->y;
    const myr_strip *cut = &grid->strips[strip + 1];
    const myr_strip_batch below = {myr_splat((int32_t)cut->first_cell), myr_splat(cut->last_cell),
                                   myr_splat(cut->left), myr_splat(cut->cell_shift)};
    myr_probes probes;
    for (uint32_t row = grid->strip_rows[strip], end = grid->strip_rows[strip + 1]; row < end;) {
        uint32_t low = 0, probing = 0;
        for (; row < end && low < MYR_PROBE_BATCH; row += MYR_LANES) {
            myr_i32w y = myr_load(ys + row);
            uint32_t bits = myr_bits((y > edge) & myr_lanes_before(row, end));
            myr_pack(probes.x + low, myr_load(xs + row), bits);
            myr_pack(probes.y + low, y, bits);
            low = myr_append(probes.asker, low, myr_lanes() + (int32_t)row, bits);
        }
        for (uint32_t i = 0; i < low; i += MYR_LANES) {
            myr_i32w live = myr_lanes_before(i, low);
            myr_probe_batch batch = {.asker = myr_load(probes.asker + i),
                                     .x = myr_load(probes.x + i) & live,
                                     .y = myr_load(probes.y + i)};
            myr_find_spans(grid->cell_rows, &below, myr_splat(reach), &batch);
            probing = myr_add_probes(&probes, probing, &batch, live);
        }
        count = myr_run_probes(units, &probes, probing, false, &job->pairs, count, judge_pairs, job);
    }
    return count;
}

void MYR_WIDE(myr_separate)(myr_sim *sim, myr_span strips) {
    const uint32_t *strip_rows = sim->frame.units.grid.strip_rows;
    separator job;
    job.sim = sim;
    job.owned = (myr_span){strip_rows[strips.begin], strip_rows[strips.end]};
    job.takes_bulky = false;
    if (job.owned.begin == job.owned.end) return;
    myr_fixed reach = 2 * sim->census.common_radius + MYR_CONTACT_MARGIN + MYR_PX;
    uint32_t count = 0, cleared = job.owned.begin;
    // The job above finds the pairs across the border too; each keeps its own side of them.
    for (uint32_t strip = strips.begin - (strips.begin > 0); strip < strips.end; strip++) {
        uint32_t touched = strip_rows[MYR_MIN(strip + 2, strips.end)];
        if (cleared < touched) {
            memset(sim->pushes + cleared, 0, (touched - cleared) * sizeof *sim->pushes);
            memset(sim->contacts + cleared, 0, (touched - cleared) * sizeof *sim->contacts);
            cleared = touched;
        }
        if (strip_rows[strip] == strip_rows[strip + 1]) continue;
        if (strip >= strips.begin) count = pair_along_strip(&job, count, strip, reach);
        count = pair_with_next_strip(&job, count, strip, reach);
    }
    judge_pairs(&job, count);
}

void MYR_WIDE(myr_separate_bulky)(myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    separator job;
    job.sim = sim;
    job.owned = (myr_span){0, units->count};
    job.takes_bulky = true;
    // Of two bulky units the larger finds the pair, and of two alike the earlier.
    float radius = sim->rules.radius[myr_badge_kind(units->badge[row])];
    myr_box box =
        myr_box_around(myr_unit_at(units, row), 2 * (myr_fixed)radius + MYR_CONTACT_MARGIN + MYR_PX);
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);) {
        for (uint32_t other = walk.span.begin; other < walk.span.end; other++) {
            float other_radius = sim->rules.radius[myr_badge_kind(units->badge[other])];
            job.pairs.askers[count] = row;
            job.pairs.rows[count] = other;
            count += other_radius < radius || (other_radius == radius && other > row);
            if (count >= MYR_PAIR_BATCH) count = judge_pairs(&job, count);
        }
    }
    judge_pairs(&job, count);
}
