// The units that a client holds, as they are shown: each on its course, easing over to a corrected one.
#pragma once

#include "shared/stream/ledger.h"
#include "shared/stream/picture.h"

// A change is known a round before its tick, and is eased in over that stretch.
typedef struct {
    double from, until;
} myr_stretch;

typedef struct {
    myr_point at, velocity;
    myr_angle heading;
} myr_pose;

typedef struct {
    bool live, dies;
    double appears, vanishes;
    myr_pose pose; // at the puppets' tick
    uint32_t shown_health;

    // A shell that meets the unit while it has wounds to explain is taken to have made one.
    uint32_t wounds;
    myr_stretch wounded;

    // How far the old course was from the new one when that came.
    myr_stretch easing;
    float stray_x, stray_y, stray_turn;
    double aims_due; // when the turrets are to reach the angles in `state`

    myr_unit_state state;
    myr_angle shown_aims[MYR_MAX_TURRETS];
} myr_puppet;

// Effects that no picture has shown yet.
typedef struct {
    myr_effect items[MYR_PICTURE_EFFECTS];
    uint32_t count;
} myr_effect_list;

typedef struct {
    const myr_physics *physics;
    myr_effect_list *effects;
    myr_puppet *all; // by handle
    uint32_t handle_end;
    double tick;
} myr_puppets;

void myr_effect_list_add(myr_effect_list *list, myr_effect effect);

void myr_puppets_init(myr_puppets *puppets, const myr_physics *physics, myr_effect_list *effects);
void myr_puppets_free(myr_puppets *puppets);
// The change describes `tick`, which is not far ahead of the puppets'.
void myr_puppets_apply(myr_puppets *puppets, const myr_unit_change *change, uint32_t tick);
void myr_puppets_advance(myr_puppets *puppets, double tick);
// At a tick near the puppets'.
myr_pose myr_puppet_pose(const myr_puppets *puppets, const myr_puppet *puppet, double tick);
void myr_puppets_show(const myr_puppets *puppets, myr_units *units);
