// The coding of each type of record, for packet.c alone. Each function both encodes and decodes (coder.h).
#pragma once

#include "shared/stream/packet.h"

// The model's contexts. Where the next name adds N, a name is the first of N.
enum {
    MYR_CODE_TYPE,
    MYR_CODE_GAP = MYR_CODE_TYPE + MYR_RECORD_TYPES,
    MYR_CODE_FIELD = MYR_CODE_GAP + 2,
    MYR_CODE_LEFT = MYR_CODE_FIELD + 16,
    MYR_CODE_DIED = MYR_CODE_LEFT + 2,
    MYR_CODE_DEATH_AGE,
    MYR_CODE_SLOT,
    MYR_CODE_GENERATION,
    MYR_CODE_KIND,
    MYR_CODE_PLAYER,
    MYR_CODE_TEAM,
    MYR_CODE_VERB,
    MYR_CODE_FLAGS,
    MYR_CODE_HEALTH = MYR_CODE_FLAGS + 2,
    MYR_CODE_PLACE = MYR_CODE_HEALTH + 2,
    MYR_CODE_AHEAD = MYR_CODE_PLACE + 2,
    MYR_CODE_ASIDE = MYR_CODE_AHEAD + 4,
    MYR_CODE_HEADING = MYR_CODE_ASIDE + 4,
    MYR_CODE_SPEED = MYR_CODE_HEADING + 4,
    MYR_CODE_SLIDE = MYR_CODE_SPEED + 4,
    MYR_CODE_TURN = MYR_CODE_SLIDE + 4,
    MYR_CODE_THROTTLE = MYR_CODE_TURN + 4,
    MYR_CODE_AIM_MODE = MYR_CODE_THROTTLE + 6,
    MYR_CODE_TARGET = MYR_CODE_AIM_MODE + MYR_AIM_MODES,
    MYR_CODE_AIM = MYR_CODE_TARGET + MYR_AIM_MODES,
    MYR_CODE_STRAY = MYR_CODE_AIM + MYR_AIM_MODES + 1,
    MYR_CODE_SOURCE,
    MYR_CODE_MOUNT,
    MYR_CODE_LAUNCH_AGE,
    MYR_CODE_LAUNCH_ANGLE,
    MYR_CODE_DISTANCE,
    MYR_CODE_BURSTS,
    MYR_CODE_STRAY_KIND,
    MYR_CODE_STRAY_PLAYER,
    MYR_CODE_LAYER_ID,
    MYR_CODE_TILE_PLACE,
    MYR_CODE_TILE_PLAYER,
    MYR_CODE_TILE_EMPTY,
    MYR_CODE_COUNT,
    MYR_CODE_CELL_KIND = MYR_CODE_COUNT + 12,
    MYR_CODE_SELECTED,
    MYR_CODE_FIRING,
    MYR_CODE_DRIFT = MYR_CODE_FIRING + 4,
    MYR_CODE_ITEM_TYPE = MYR_CODE_DRIFT + 3,
    MYR_CODE_ITEM_KEY,
    MYR_CODE_ITEM_COUNT,
    MYR_CODE_ITEM_VALUE,
    MYR_CODE_CONTEXTS = MYR_CODE_ITEM_VALUE + MYR_ITEM_TYPES
};
_Static_assert(MYR_CODE_CONTEXTS <= MYR_CONTEXTS, "the model must have room for every context");

void myr_code_change(myr_packet *packet, myr_unit_change *change);
void myr_code_launch(myr_packet *packet, myr_launch *launch);
void myr_code_tile(myr_packet *packet, myr_density_tile *tile);

// Books the bytes coded since the last call.
void myr_packet_count(myr_packet *packet, myr_traffic_kind kind);

// Codes `value` as a whole number of steps from `base`, and returns where those lead.
static inline int64_t myr_code_steps(myr_coder *coder, uint32_t context, int64_t value, int64_t base,
                                     int32_t step) {
    int64_t change = value - base, steps = (change + (change < 0 ? -step : step) / 2) / step;
    return base + (int64_t)myr_code_signed(coder, context, (int32_t)steps) * step;
}

static inline myr_angle myr_code_angle(myr_coder *coder, uint32_t context, myr_angle angle, myr_angle base,
                                       int32_t step) {
    return (myr_angle)myr_code_steps(coder, context, base + myr_turn_between(base, angle), base, step);
}

// A tick that is not after the packet's.
static inline uint32_t myr_code_tick(myr_packet *packet, uint32_t context, uint32_t tick) {
    uint32_t now = packet->header.tick;
    return now - myr_code_below(&packet->coder, context, now - tick, MYR_MIN(now, UINT32_MAX - 1) + 1);
}
