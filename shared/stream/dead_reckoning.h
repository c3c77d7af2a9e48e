// Dead reckoning. The client runs this to move what it holds, and the server to learn where that leads.
#pragma once

#include "shared/base/fixed.h"
#include "shared/defs/defs.h"

#define MYR_SPEED_STEPS 16 // from standing to a kind's top speed
#define MYR_TURN_STEPS 4   // from straight ahead to a kind's fastest turn

// How a kind moves, in myr_fixed and myr_angle per tick.
typedef struct {
    int32_t top_speed, acceleration, braking, turn_rate;
} myr_motion_limits;

// What both ends know of a match before its first packet.
typedef struct {
    const myr_defs *defs;
    myr_point map_size;
    myr_motion_limits limits[MYR_MAX_KINDS];
} myr_physics;

typedef enum { MYR_CRUISING, MYR_ACCELERATING, MYR_BRAKING, MYR_THROTTLES } myr_throttle;

// A hull at one tick, and how it is taken to go on. Changes are coded against trajectories, so advancing one
// gives the same bits on every machine, and however the ticks are split.
typedef struct {
    uint32_t tick;
    myr_point at;
    myr_fixed speed, slide; // per tick: along the heading, and to its right
    myr_angle heading;
    int8_t turn;      // in turn steps
    uint8_t throttle; // myr_throttle
    uint8_t age;      // ticks since it was measured, while that matters: turns and slides are short
} myr_trajectory;

void myr_physics_init(myr_physics *physics, const myr_defs *defs, myr_point map_size);

// Does nothing if the trajectory is already there or beyond.
void myr_trajectory_advance(myr_trajectory *trajectory, uint32_t tick, const myr_motion_limits *limits,
                            myr_point map_size);
myr_point myr_trajectory_velocity(const myr_trajectory *trajectory);                            // per tick
int32_t myr_trajectory_turn(const myr_trajectory *trajectory, const myr_motion_limits *limits); // per tick

#define MYR_NO_HANDLE UINT32_MAX

typedef enum {
    MYR_RESTING,  // lines up with the hull
    MYR_TRACKING, // leads its target
    MYR_POINTING, // stays as it is: the client does not hold its target
    MYR_AIM_MODES
} myr_aim_mode;

// A turret at one tick, and how it is taken to go on.
typedef struct {
    uint32_t target; // a handle; unless it is tracking, the last that it had
    myr_angle angle;
    uint8_t mode; // myr_aim_mode
} myr_aim;

// The way to fire at a target at `offset` that keeps its velocity.
myr_angle myr_lead_angle(const myr_turret_def *turret, myr_point offset, myr_point velocity);
// Where a turret points after turning toward `goal` for some ticks.
myr_angle myr_turret_turn(const myr_turret_def *turret, myr_angle angle, myr_angle goal, float ticks);
