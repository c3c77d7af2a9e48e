// A unit's change, against its state in the baseline. One that is not there yet is an arrival: it has every
// field, coded against the packet's arrival before it.
#include "shared/stream/records.h"

#include "shared/orders/verbs.h"

#include <stdlib.h>

enum {
    HEADING_STEP = MYR_FULL_TURN / 256,
    AIM_STEP = MYR_FULL_TURN / 64,
    SHARP_SURPRISE = MYR_FULL_TURN / 64,
    FASTEST_STEPS = 4 * MYR_SPEED_STEPS, // a push can beat a kind's top speed
    FLAGS_SHIFT = MYR_FLAGS_GROUP_SHIFT,
};

typedef struct {
    myr_packet *packet;
    myr_coder *coder;
    const myr_unit_state *base;
    bool arrives;
} unit_coding;

static void code_identity(const unit_coding *coding, myr_unit_state *state) {
    myr_coder *coder = coding->coder;
    uint32_t slot = myr_id_slot((myr_id)myr_code_steps(coder, MYR_CODE_SLOT, myr_id_slot(state->id),
                                                       myr_id_slot(coding->base->id), 1));
    uint32_t generation = myr_code_below(coder, MYR_CODE_GENERATION, (state->id >> MYR_SLOT_BITS) - 1,
                                         UINT32_MAX >> MYR_SLOT_BITS);
    state->id = (generation + 1) << MYR_SLOT_BITS | slot;

    uint32_t flags = state->flags, kinds = coding->packet->baseline->physics->defs->count;
    uint32_t kind = myr_code_below(coder, MYR_CODE_KIND, myr_flags_kind(flags), kinds);
    uint32_t before = myr_flags_player(coding->base->flags);
    uint32_t player =
        before ^ myr_code_below(coder, MYR_CODE_PLAYER, before ^ myr_flags_player(flags), MYR_MAX_PLAYERS);
    uint32_t team =
        player ^ myr_code_below(coder, MYR_CODE_TEAM, player ^ myr_flags_team(flags), MYR_MAX_PLAYERS);
    state->flags = flags >> FLAGS_SHIFT << FLAGS_SHIFT | myr_unit_flags(kind, player, team);
}

static myr_point on_map(int64_t x, int64_t y, myr_point size) {
    return (myr_point){(myr_fixed)MYR_CLAMP(x, 0, size.x), (myr_fixed)MYR_CLAMP(y, 0, size.y)};
}

static myr_point code_place(const unit_coding *coding, myr_point at, const myr_trajectory *expected,
                            uint32_t pace) {
    int32_t step = MYR_PX / 4 << coding->packet->header.precision;
    myr_point from = expected->at, size = coding->packet->baseline->physics->map_size;
    if (coding->arrives) {
        int64_t x = myr_code_steps(coding->coder, MYR_CODE_PLACE, at.x, from.x, step);
        return on_map(x, myr_code_steps(coding->coder, MYR_CODE_PLACE + 1, at.y, from.y, step), size);
    }
    // A hull strays along its heading and across it for different reasons, so the two are learnt apart.
    double cos = myr_cos(expected->heading), sin = myr_sin(expected->heading);
    double scale = cos * cos + sin * sin; // not quite one, which shows over a long way
    double dx = (at.x - from.x) / scale, dy = (at.y - from.y) / scale;
    double ahead =
        (double)myr_code_steps(coding->coder, MYR_CODE_AHEAD + pace, (int64_t)(dx * cos + dy * sin), 0, step);
    uint32_t context = MYR_CODE_ASIDE + (pace & 2) + (ahead > step || ahead < -step);
    double aside = (double)myr_code_steps(coding->coder, context, (int64_t)(dy * cos - dx * sin), 0, step);
    return on_map(from.x + (int64_t)(ahead * cos - aside * sin),
                  from.y + (int64_t)(ahead * sin + aside * cos), size);
}

static int32_t speed_steps(myr_fixed speed, const myr_motion_limits *limits) {
    int32_t steps = (abs(speed) * MYR_SPEED_STEPS + limits->top_speed / 2) / limits->top_speed;
    return MYR_MIN(steps, FASTEST_STEPS) * (speed < 0 ? -1 : 1);
}

static myr_fixed code_speed(myr_coder *coder, uint32_t context, myr_fixed speed, myr_fixed base,
                            const myr_motion_limits *limits) {
    int64_t steps = myr_code_steps(coder, context, speed_steps(speed, limits), speed_steps(base, limits), 1);
    return (myr_fixed)MYR_CLAMP(steps, -FASTEST_STEPS, FASTEST_STEPS) * limits->top_speed / MYR_SPEED_STEPS;
}

static uint32_t pace_of(myr_fixed speed, const myr_motion_limits *limits) {
    return speed <= 0 ? 0 : speed < limits->top_speed ? 1 : 2;
}

static void code_motion(const unit_coding *coding, myr_unit_state *state) {
    myr_coder *coder = coding->coder;
    const myr_physics *physics = coding->packet->baseline->physics;
    const myr_motion_limits *limits = &physics->limits[myr_flags_kind(state->flags)];
    myr_trajectory expected = coding->base->trajectory, *trajectory = &state->trajectory;
    trajectory->tick = coding->packet->header.tick;
    trajectory->age = 0;
    if (!coding->arrives) myr_trajectory_advance(&expected, trajectory->tick, limits, physics->map_size);

    uint32_t pace = coding->arrives ? 3 : pace_of(expected.speed, limits);
    trajectory->speed = code_speed(coder, MYR_CODE_SPEED + pace, trajectory->speed, expected.speed, limits);
    uint32_t new_pace = pace_of(trajectory->speed, limits), slower = trajectory->speed < expected.speed;
    trajectory->throttle = (uint8_t)myr_code_below(coder, MYR_CODE_THROTTLE + new_pace * 2 + slower,
                                                   trajectory->throttle, MYR_THROTTLES);
    trajectory->slide = code_speed(coder, MYR_CODE_SLIDE + new_pace, trajectory->slide, 0, limits);
    trajectory->at =
        code_place(coding, trajectory->at, &expected, (uint32_t)(trajectory->slide != 0) * 2 + slower);

    uint32_t turning = coding->arrives ? 3 : expected.turn ? 2 : pace == 0;
    trajectory->heading = myr_code_angle(coder, MYR_CODE_HEADING + turning, trajectory->heading,
                                         expected.heading, HEADING_STEP);
    // A hull that has turned more than expected is mostly still turning that way.
    int32_t surprise = myr_turn_between(expected.heading, trajectory->heading), way = surprise < 0 ? -1 : 1;
    uint32_t context =
        MYR_CODE_TURN + (expected.turn ? 3 : (surprise != 0) + (abs(surprise) > SHARP_SURPRISE));
    int32_t turn = way * myr_code_signed(coder, context, way * trajectory->turn);
    trajectory->turn = (int8_t)MYR_CLAMP(turn, -MYR_TURN_STEPS, MYR_TURN_STEPS);
}

static void code_aim(const unit_coding *coding, myr_aim *aim, myr_aim base) {
    myr_coder *coder = coding->coder;
    uint32_t was = base.mode, target = base.target;
    aim->mode = (uint8_t)myr_code_below(coder, MYR_CODE_AIM_MODE + was, aim->mode, MYR_AIM_MODES);
    if (aim->mode == MYR_TRACKING)
        target = (uint32_t)myr_code_steps(coder, MYR_CODE_TARGET + was, aim->target, base.target, 1);
    aim->target = target % MYR_MAX_HELD_UNITS;
    aim->angle = myr_code_angle(coder, MYR_CODE_AIM + (coding->arrives ? MYR_AIM_MODES : was), aim->angle,
                                base.angle, AIM_STEP);
}

static void code_aims(const unit_coding *coding, myr_unit_state *state) {
    const myr_kind *kind = &coding->packet->baseline->physics->defs->kinds[myr_flags_kind(state->flags)];
    for (uint32_t mount = 0; mount < kind->turret_count; mount++) {
        myr_aim fresh = {.angle = state->trajectory.heading};
        code_aim(coding, &state->aims[mount], coding->arrives ? fresh : coding->base->aims[mount]);
    }
}

static void code_health(const unit_coding *coding, myr_unit_state *state) {
    const myr_kind *kind = &coding->packet->baseline->physics->defs->kinds[myr_flags_kind(state->flags)];
    int64_t base = coding->arrives ? (int64_t)kind->health : coding->base->health;
    int64_t health = myr_code_steps(coding->coder, MYR_CODE_HEALTH + coding->arrives, state->health, base, 1);
    state->health = (uint32_t)MYR_CLAMP(health, 0, MYR_MAX_HEALTH);
}

static void code_flags(const unit_coding *coding, myr_unit_state *state) {
    uint32_t base = coding->base->flags >> FLAGS_SHIFT, flags = state->flags >> FLAGS_SHIFT;
    flags = base ^
            myr_code_below(coding->coder, MYR_CODE_FLAGS + coding->arrives, base ^ flags, 1U << FLAGS_SHIFT);
    state->flags = flags << FLAGS_SHIFT | (uint16_t)state->flags;
    bool busy = state->flags & MYR_BUSY;
    state->verb =
        busy ? (uint8_t)myr_code_below(coding->coder, MYR_CODE_VERB, state->verb, MYR_VERB_COUNT) : 0;
}

// Each flag is learnt apart for every combination of those before it.
static uint32_t code_fields(myr_coder *coder, uint32_t fields) {
    uint32_t coded = 0;
    for (uint32_t field = 1; field & MYR_ALL_FIELDS; field <<= 1)
        if (myr_code_flag(coder, MYR_CODE_FIELD + field + coded, fields & field)) coded |= field;
    return coded;
}

static void code_departure(myr_packet *packet, myr_unit_change *change) {
    bool died = myr_code_flag(&packet->coder, MYR_CODE_DIED, change->fields & MYR_DIED);
    change->fields = MYR_LEFT | (died ? MYR_DIED : 0);
    if (died) change->death_tick = myr_code_tick(packet, MYR_CODE_DEATH_AGE, change->death_tick);
    myr_packet_count(packet, MYR_TRAFFIC_STATUS);
}

static void code_state(const unit_coding *coding, myr_unit_change *change) {
    myr_packet *packet = coding->packet;
    if (change->fields & MYR_MOTION) code_motion(coding, &change->state);
    if (!coding->arrives) myr_packet_count(packet, MYR_TRAFFIC_MOTION);
    if (change->fields & MYR_AIMS) code_aims(coding, &change->state);
    if (!coding->arrives) myr_packet_count(packet, MYR_TRAFFIC_TURRETS);
    if (change->fields & MYR_HEALTH) code_health(coding, &change->state);
    if (change->fields & MYR_FLAGS) code_flags(coding, &change->state);
    myr_packet_count(packet, coding->arrives ? MYR_TRAFFIC_ARRIVALS : MYR_TRAFFIC_STATUS);
}

// Short gaps follow short ones, since neighbours have near handles and change together.
static void code_handle(myr_packet *packet, myr_unit_change *change) {
    myr_packet_memory *last = &packet->last;
    uint32_t gap =
        myr_code_below(&packet->coder, MYR_CODE_GAP + last->adjacent,
                       (change->handle - last->next_handle) % MYR_MAX_HELD_UNITS, MYR_MAX_HELD_UNITS);
    change->handle = (last->next_handle + gap) % MYR_MAX_HELD_UNITS;
    last->next_handle = change->handle + 1;
    last->adjacent = gap == 0;
}

void myr_code_change(myr_packet *packet, myr_unit_change *change) {
    static const myr_unit_state nothing;
    code_handle(packet, change);
    unit_coding coding = {packet, &packet->coder, myr_baseline_unit(packet->baseline, change->handle), false};
    coding.arrives = !coding.base->id;
    bool left = myr_code_flag(coding.coder, MYR_CODE_LEFT + coding.arrives, change->fields & MYR_LEFT);
    if (!left) change->fields = coding.arrives ? MYR_ALL_FIELDS : code_fields(coding.coder, change->fields);
    myr_packet_count(packet, MYR_TRAFFIC_IDS);
    if (left) {
        code_departure(packet, change);
        return;
    }
    if (coding.arrives) {
        coding.base = packet->last.arrival ? packet->last.arrival : &nothing;
        code_identity(&coding, &change->state);
    } else if (coding.coder->decoding) {
        change->state.id = coding.base->id;
        change->state.flags = coding.base->flags;
    }
    code_state(&coding, change);
}
