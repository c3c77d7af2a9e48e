// Interpolation: the units that a client holds, as they are shown. Each follows its last known trajectory.
// When a correction comes, the difference is blended away, so that the unit does not jump.
#pragma once

#include "shared/stream/baseline.h"
#include "shared/stream/picture.h"

// The picture runs behind the packets, so a change arrives before its tick is shown. It is blended in over
// these ticks.
typedef struct {
    double from, until;
} myr_tick_range;

typedef struct {
    myr_point at, velocity;
    myr_angle heading;
} myr_unit_pose;

typedef struct {
    bool live, dies;
    double appears, vanishes;
    myr_unit_pose pose; // at the interpolator's tick
    uint32_t shown_health;

    // The server sends changes of health, but not which shell caused them. Each loss of health counts here,
    // and the next enemy shell that touches the unit within `damaged` is shown to hit it.
    uint32_t unexplained_hits;
    myr_tick_range damaged;

    // How far the old trajectory was from the new one when that came.
    myr_tick_range easing;
    float error_x, error_y, error_turn;
    double aims_due; // when the turrets are to reach the angles in `state`

    myr_unit_state state;
    myr_angle shown_aims[MYR_MAX_TURRETS];
} myr_interpolated_unit;

// Effects that no picture has shown yet.
typedef struct {
    myr_effect items[MYR_PICTURE_EFFECTS];
    uint32_t count;
} myr_effect_list;

typedef struct {
    const myr_physics *physics;
    myr_effect_list *effects;
    myr_interpolated_unit *all; // by handle
    uint32_t capacity, handle_end;
    uint32_t slot_end; // above the slot of every unit so far
    double tick;
} myr_interpolator;

// One that is not `live` for a handle that holds no unit. Good until the next change is applied.
static inline const myr_interpolated_unit *myr_interpolator_unit(const myr_interpolator *interpolator,
                                                                 uint32_t handle) {
    static const myr_interpolated_unit none;
    return handle < interpolator->capacity ? &interpolator->all[handle] : &none;
}

void myr_effect_list_add(myr_effect_list *list, myr_effect effect);

void myr_interpolator_init(myr_interpolator *interpolator, const myr_physics *physics,
                           myr_effect_list *effects);
void myr_interpolator_free(myr_interpolator *interpolator);
// The change describes `tick`, which is not far ahead of the interpolator's.
void myr_interpolator_apply(myr_interpolator *interpolator, const myr_unit_change *change, uint32_t tick);
void myr_interpolator_advance(myr_interpolator *interpolator, double tick);
// At a tick near the interpolator's.
myr_unit_pose myr_interpolated_pose(const myr_interpolator *interpolator, const myr_interpolated_unit *unit,
                                    double tick);
void myr_interpolator_show(const myr_interpolator *interpolator, myr_units *units);
// Adds to the units that have just been shown what no window draws: each one's `target_row`, and its verb.
void myr_interpolator_show_orders(const myr_interpolator *interpolator, myr_units *units,
                                  uint8_t *verb_of_slot);
