// How a kind looks: its art, its size, and at which zoom it gives way to its icon.
#pragma once

#include "client/render/sprite.h"
#include "shared/defs/defs.h"

#define MYR_TANK_PX 224.0F // the length that effects and zoom steps are made for

typedef struct {
    const myr_kind *kind;
    const myr_art *hull, *icon, *rotor, *track, *turrets[MYR_MAX_TURRETS]; // `rotor` may be NULL
    myr_vec size;
    float scale; // that makes the hull's art as long as the kind
    bool is_building;
} myr_look;

// Of its footprint or its hit boxes, in px.
myr_vec myr_kind_size(const myr_kind *kind);
myr_look myr_look_of(const myr_kind *kind, const myr_atlas *atlas);
// 1 where it is drawn as sprites, 0 where it is an icon, and between where one fades into the other.
float myr_look_sprite_share(const myr_look *look, float zoom);
// Hull, rotor and turrets, all facing forward. `parts` has room for MYR_LOOK_PARTS. Returns how many.
#define MYR_LOOK_PARTS (MYR_MAX_TURRETS + 2)
uint32_t myr_look_at_rest(const myr_look *look, myr_transform at, myr_colour tint, uint8_t matrix,
                          myr_sprite *parts);
