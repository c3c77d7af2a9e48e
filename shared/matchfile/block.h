// What a match looked like during one block of ticks: the state that the block's writer and reader share.
//
// A unit goes in straight lines from its pose at the block's start, by way of a few keyframes,
// to its pose at the end. Times within a block are offsets from its start, 0 to `length`.
// This coding is frozen: files of every release depend on the arithmetic here.
#pragma once

#include "shared/base/memory.h"
#include "shared/matchfile/record.h"
#include "shared/world/frame.h"

#define MYR_FULL_HEALTH_SHARE 200
#define MYR_BLOCK_PARTS (MYR_PART_BIT(MYR_PART_OBJECTIVES) - MYR_PART_BIT(MYR_PART_QUANTISATION))
// Shots are aimed this many bits finer than hulls; their paths end this many bits coarser than positions.
#define MYR_SHOT_ANGLE_BITS 2
#define MYR_SHELL_END_BITS 2

// How coarse a stretch between two checkpoints is.
typedef struct {
    uint8_t position_shift, angle_shift; // positions and angles are multiples of these powers of two
    uint8_t stride;                      // ticks between the moments at which poses were looked at
    uint8_t tolerance_px;                // of positions at those moments
} myr_quantisation;

typedef struct {
    myr_point at;
    myr_angle heading, gun;
} myr_recorded_pose;

enum {
    MYR_RECORDED_UNIT_BUSY = 1,
    MYR_RECORDED_UNIT_UNFINISHED = 2,
    MYR_RECORDED_UNIT_HOLDING_FIRE = 4,
    MYR_RECORDED_UNIT_MANOEUVRES = 8,
};

typedef struct {
    uint8_t health; // out of MYR_FULL_HEALTH_SHARE
    uint8_t flags;
} myr_condition;

typedef struct {
    uint8_t offset;
    myr_recorded_pose pose;
} myr_keyframe;

typedef struct {
    uint8_t offset;
    myr_condition condition;
} myr_change;

typedef enum { MYR_LIVES_ON, MYR_DIES, MYR_VANISHES } myr_recorded_unit_fate;

typedef struct {
    myr_id id;
    myr_recorded_pose from, to;
    int16_t last_travel_x, last_travel_y; // how far it went in the block before, in steps of the quantisation
    uint32_t first_keyframe, first_change;
    myr_condition first_condition, last_condition;
    uint8_t kind, player;
    uint8_t begin, end; // the offsets of `from` and `to`; unless it lives on, it is gone at `end`
    uint8_t fate, keyframe_count, change_count;
} myr_recorded_unit;

typedef enum { MYR_FLIES_ON, MYR_IS_SPENT, MYR_BURSTS, MYR_HITS_A_HULL } myr_shell_fate;

typedef struct {
    myr_shot shot;
    uint8_t fate;
    uint8_t end;     // the offset at which it bursts or hits
    uint16_t end_px; // how far it has flown then
} myr_recorded_shell;

typedef struct {
    const myr_defs *defs;
    myr_point map_size;
    myr_quantisation quantisation;
    uint32_t from_tick, length;

    myr_recorded_unit *units;
    uint32_t unit_count, unit_room;
    // For each unit, `more_guns_each` angles of its further turrets, at the block's start and end.
    myr_angle *more_guns_from, *more_guns_to;
    uint32_t more_guns_each;

    myr_recorded_shell *shells;
    uint32_t shell_count, shell_room;

    // A reader's alone.
    myr_keyframe *keyframes;
    myr_change *changes;
    uint32_t keyframe_count, keyframe_room, change_count, change_room;
} myr_block;

void myr_block_init(myr_block *block, const myr_defs *defs, myr_point map_size);
void myr_block_free(myr_block *block);
// Goes on from the end of the present block, without those that ended in it.
void myr_block_begin(myr_block *block, uint32_t length);
// Adds a unit that stands still to the block's end, with all turrets aimed like the first.
myr_recorded_unit *myr_block_add_unit(myr_block *block, myr_id id, uint8_t kind, uint8_t player,
                                      myr_keyframe birth, myr_condition condition);
// Returns `items` with room for one more than `count`.
static inline void *myr_block_make_room(void *items, size_t item_size, uint32_t count, uint32_t *room) {
    if (count < *room) return items;
    *room = count + count / 4 + 256;
    return myr_resize(items, *room, item_size);
}

static inline void myr_block_add_shell(myr_block *block, myr_shot shot) {
    block->shells = myr_block_make_room(block->shells, sizeof(myr_recorded_shell), block->shell_count,
                                        &block->shell_room);
    block->shells[block->shell_count++] = (myr_recorded_shell){.shot = shot};
}

static inline uint32_t myr_block_more_guns(const myr_block *block, uint8_t kind) {
    return MYR_MAX(block->defs->kinds[kind].turret_count, 1) - 1;
}

// In steps of the quantisation.
static inline int16_t myr_travel_between(myr_fixed from, myr_fixed to, myr_quantisation quantisation) {
    int32_t steps = (to - from) >> quantisation.position_shift;
    return (int16_t)MYR_CLAMP(steps, INT16_MIN, INT16_MAX);
}

// What the coding expects: where a unit ends, from how far it went in the block before.
static inline myr_point myr_recorded_unit_expected_end(const myr_recorded_unit *unit,
                                                       myr_quantisation quantisation) {
    int32_t ticks = unit->end - unit->begin, step = 1 << quantisation.position_shift;
    return (myr_point){unit->from.at.x + unit->last_travel_x * ticks / MYR_BLOCK_TICKS * step,
                       unit->from.at.y + unit->last_travel_y * ticks / MYR_BLOCK_TICKS * step};
}

// Likewise, a pose on the line from `from` to `to`.
myr_recorded_pose myr_recorded_unit_expected_at(const myr_recorded_unit *unit, uint32_t offset,
                                                myr_quantisation quantisation);
// How far a shell has flown at a tick, if nothing stops it.
uint32_t myr_recorded_shell_expected_px(const myr_block *block, const myr_shot *shot, uint32_t tick);

// For showing: offsets may have a fraction.
bool myr_recorded_unit_is_alive(const myr_recorded_unit *unit, float offset);
myr_recorded_pose myr_pose_between(const myr_keyframe *before, const myr_keyframe *after, float offset);
myr_recorded_pose myr_recorded_unit_pose(const myr_block *block, const myr_recorded_unit *unit, float offset);
myr_condition myr_recorded_unit_condition(const myr_block *block, const myr_recorded_unit *unit,
                                          float offset);
myr_angle myr_recorded_unit_more_gun(const myr_block *block, const myr_recorded_unit *unit, uint32_t mount,
                                     float offset);

bool myr_quantisation_read(myr_quantisation *quantisation, myr_reader *reader);
// Both leave the block fit only for another checkpoint if they fail. A checkpoint is a block of no length.
bool myr_block_read_checkpoint(myr_block *block, uint32_t tick, const myr_parts *parts);
bool myr_block_read(myr_block *block, uint32_t length, const myr_parts *parts);
