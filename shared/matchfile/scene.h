// What a match looked like during one block of ticks: the state that the scene's writer and reader share.
//
// A unit is an actor that goes in straight lines from its pose at the block's start, by way of a few knots,
// to its pose at the end. Times within a block are offsets from its start, 0 to `length`.
// This coding is frozen: files of every release depend on the arithmetic here.
#pragma once

#include "shared/base/memory.h"
#include "shared/matchfile/record.h"
#include "shared/world/frame.h"

#define MYR_FULL_HEALTH_SHARE 200
#define MYR_SCENE_PARTS (MYR_ALL_PARTS & ~(MYR_PART_BIT(MYR_PART_GRAIN) - 1))
// Shots are aimed this many bits finer than hulls; their paths end this many bits coarser than positions.
#define MYR_SHOT_ANGLE_BITS 2
#define MYR_SHELL_END_BITS 2

// How coarse a stretch between two checkpoints is.
typedef struct {
    uint8_t position_shift, angle_shift; // positions and angles are multiples of these powers of two
    uint8_t stride;                      // ticks between the moments at which poses were looked at
    uint8_t tolerance_px;                // of positions at those moments
} myr_grain;

typedef struct {
    myr_point at;
    myr_angle heading, gun;
} myr_pose;

enum { MYR_ACTOR_BUSY = 1, MYR_ACTOR_UNFINISHED = 2, MYR_ACTOR_HOLDING_FIRE = 4 };

typedef struct {
    uint8_t health; // out of MYR_FULL_HEALTH_SHARE
    uint8_t flags;
} myr_condition;

typedef struct {
    uint8_t offset;
    myr_pose pose;
} myr_knot;

typedef struct {
    uint8_t offset;
    myr_condition condition;
} myr_change;

typedef enum { MYR_LIVES_ON, MYR_DIES, MYR_VANISHES } myr_actor_fate;

typedef struct {
    myr_id id;
    myr_pose from, to;
    int16_t pace_x, pace_y; // how far it went in the block before, in steps of the grain
    uint32_t first_knot, first_change;
    myr_condition first_condition, last_condition;
    uint8_t kind, player;
    uint8_t begin, end; // the offsets of `from` and `to`; unless it lives on, it is gone at `end`
    uint8_t fate, knot_count, change_count;
} myr_actor;

typedef enum { MYR_FLIES_ON, MYR_IS_SPENT, MYR_BURSTS, MYR_HITS_A_HULL } myr_shell_fate;

typedef struct {
    myr_shot shot;
    uint8_t fate;
    uint8_t end;     // the offset at which it bursts or hits
    uint16_t end_px; // how far it has flown then
} myr_flight;

typedef struct {
    const myr_defs *defs;
    myr_point map_size;
    myr_grain grain;
    uint32_t from_tick, length;

    myr_actor *actors;
    uint32_t actor_count, actor_room;
    // For each actor, `more_guns_each` angles of its further turrets, at the block's start and end.
    myr_angle *more_guns_from, *more_guns_to;
    uint32_t more_guns_each;

    myr_flight *flights;
    uint32_t flight_count, flight_room;

    // A reader's alone.
    myr_knot *knots;
    myr_change *changes;
    uint32_t knot_count, knot_room, change_count, change_room;
} myr_scene;

void myr_scene_init(myr_scene *scene, const myr_defs *defs, myr_point map_size);
void myr_scene_free(myr_scene *scene);
// Goes on from the end of the present block, without those that ended in it.
void myr_scene_begin_block(myr_scene *scene, uint32_t length);
// Adds an actor that stands still to the block's end, with all turrets aimed like the first.
myr_actor *myr_scene_add_actor(myr_scene *scene, myr_id id, uint8_t kind, uint8_t player, myr_knot birth,
                               myr_condition condition);
void myr_scene_add_flight(myr_scene *scene, myr_shot shot);
// Returns `items` with room for one more than `count`.
static inline void *myr_scene_make_room(void *items, size_t item_size, uint32_t count, uint32_t *room) {
    if (count < *room) return items;
    *room = count + count / 4 + 256;
    return myr_resize(items, *room, item_size);
}

static inline uint32_t myr_scene_more_guns(const myr_scene *scene, uint8_t kind) {
    return MYR_MAX(scene->defs->kinds[kind].turret_count, 1) - 1;
}

// What the coding expects: where an actor ends, from its pace.
static inline myr_point myr_actor_expected_end(const myr_actor *actor, myr_grain grain) {
    int32_t ticks = actor->end - actor->begin, step = 1 << grain.position_shift;
    return (myr_point){actor->from.at.x + actor->pace_x * ticks / MYR_BLOCK_TICKS * step,
                       actor->from.at.y + actor->pace_y * ticks / MYR_BLOCK_TICKS * step};
}

// Likewise, a pose on the line from `from` to `to`.
myr_pose myr_actor_expected_at(const myr_actor *actor, uint32_t offset, myr_grain grain);
// How far a shell has flown at a tick, if nothing stops it.
uint32_t myr_flight_expected_px(const myr_scene *scene, const myr_shot *shot, uint32_t tick);

// For showing: offsets may have a fraction.
bool myr_actor_is_alive(const myr_actor *actor, float offset);
myr_pose myr_pose_between(const myr_knot *before, const myr_knot *after, float offset);
myr_pose myr_actor_pose(const myr_scene *scene, const myr_actor *actor, float offset);
myr_condition myr_actor_condition(const myr_scene *scene, const myr_actor *actor, float offset);
myr_angle myr_actor_more_gun(const myr_scene *scene, const myr_actor *actor, uint32_t mount, float offset);

bool myr_grain_read(myr_grain *grain, myr_reader *reader);
// Both leave the scene fit only for another key if they fail. A key's scene is a block of no length.
bool myr_scene_read_key(myr_scene *scene, uint32_t tick, const myr_parts *parts);
bool myr_scene_read_block(myr_scene *scene, uint32_t length, const myr_parts *parts);
