#include "shared/stream/records.h"

enum {
    ANGLE_BITS = 9,
    ANGLE_STEP = MYR_FULL_TURN >> ANGLE_BITS,
    DISTANCE_STEP = 8,
    PLACE_SHIFT = MYR_FIXED_SHIFT + 3
};

static myr_fixed code_coordinate(myr_coder *coder, myr_fixed at, myr_fixed size) {
    uint32_t bits = 32 - (uint32_t)__builtin_clz((uint32_t)size >> PLACE_SHIFT | 1);
    uint32_t steps = myr_code_bits(coder, (uint32_t)MYR_CLAMP(at, 0, size) >> PLACE_SHIFT, bits);
    return MYR_MIN((myr_fixed)(steps << PLACE_SHIFT), size);
}

// A shell whose source the client does not hold.
static void code_stray(myr_packet *packet, myr_launch *launch) {
    myr_coder *coder = &packet->coder;
    const myr_physics *physics = packet->baseline->physics;
    launch->source = MYR_NO_HANDLE;
    launch->from.x = code_coordinate(coder, launch->from.x, physics->map_size.x);
    launch->from.y = code_coordinate(coder, launch->from.y, physics->map_size.y);
    launch->kind = (uint8_t)myr_code_below(coder, MYR_CODE_STRAY_KIND, launch->kind, physics->defs->count);
    launch->player = (uint8_t)myr_code_below(coder, MYR_CODE_STRAY_PLAYER, launch->player, MYR_MAX_PLAYERS);
    launch->angle =
        (myr_angle)(myr_code_bits(coder, (launch->angle + ANGLE_STEP / 2U) / ANGLE_STEP, ANGLE_BITS) *
                    ANGLE_STEP);
}

static void code_source(myr_packet *packet, myr_launch *launch) {
    myr_coder *coder = &packet->coder;
    uint32_t gap =
        myr_code_below(coder, MYR_CODE_SOURCE, (launch->source - packet->last.source) % MYR_MAX_HELD_UNITS,
                       MYR_MAX_HELD_UNITS);
    launch->source = packet->last.source = (packet->last.source + gap) % MYR_MAX_HELD_UNITS;
    myr_angle aim = myr_baseline_unit(packet->baseline, launch->source)->aims[launch->mount].angle;
    launch->angle = myr_code_angle(coder, MYR_CODE_LAUNCH_ANGLE, launch->angle, aim, ANGLE_STEP);
}

void myr_code_launch(myr_packet *packet, myr_launch *launch) {
    myr_coder *coder = &packet->coder;
    launch->mount = (uint8_t)myr_code_below(coder, MYR_CODE_MOUNT, launch->mount, MYR_MAX_TURRETS);
    if (myr_code_flag(coder, MYR_CODE_STRAY, launch->source == MYR_NO_HANDLE))
        code_stray(packet, launch);
    else
        code_source(packet, launch);
    launch->tick = myr_code_tick(packet, MYR_CODE_LAUNCH_AGE, launch->tick);
    int64_t distance = myr_code_steps(coder, MYR_CODE_DISTANCE, launch->distance_px, packet->last.distance_px,
                                      DISTANCE_STEP);
    launch->distance_px = packet->last.distance_px = (uint16_t)MYR_CLAMP(distance, 0, UINT16_MAX);
    launch->bursts = myr_code_flag(coder, MYR_CODE_BURSTS, launch->bursts);
    myr_packet_count(packet, MYR_TRAFFIC_SHELLS);
}
