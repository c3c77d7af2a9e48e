// Draws the pictures of one match, and keeps what outlasts a picture: smoke, wrecks, tracks and scorch marks.
#pragma once

#include "client/battle/camera.h"
#include "client/render/canvas.h"
#include "shared/map/map.h"
#include "shared/orders/order.h"
#include "shared/stream/picture.h"

typedef struct myr_battle myr_battle;

typedef enum { MYR_GHOST_ALLOWED, MYR_GHOST_REFUSED, MYR_GHOST_PLANNED } myr_ghost_state;

// A building that is about to be placed, or whose builders are on their way.
typedef struct {
    uint8_t kind, state;
    myr_point at; // its centre
} myr_ghost;

// The line to a queued order's goal, or a line formation, in the colour of its verb.
typedef struct {
    myr_point from, to;
    uint8_t verb;
    bool is_bare; // without the verb's mark at `to`
} myr_order_line;

typedef enum { MYR_MOOD_NORMAL, MYR_MOOD_PAUSED, MYR_MOOD_DEFEAT, MYR_MOOD_COVERED } myr_mood;

typedef struct {
    myr_camera camera;
    myr_mood mood;   // the colours of the whole world, which change smoothly
    float aftermath; // seconds by which effects have gone on after the match's last tick
    myr_id hovered;
    bool range_rings;     // of the selection, unless it is large
    bool all_health_bars; // otherwise only of the damaged and the hovered
    bool still;           // frames are few, so each is finished in full
    const myr_ghost *ghosts;
    uint32_t ghost_count;
    const myr_order_line *lines;
    uint32_t line_count;
    const myr_point *places; // of the formation that is being drawn, in the colour of the last line
    uint32_t place_count;
} myr_battle_params;

// Both must outlive the battle. NULL if the shipped effects cannot be read.
myr_battle *myr_battle_create(const myr_map *map, const myr_defs *defs, myr_error *error);
void myr_battle_destroy(myr_battle *battle);

// Once a frame, behind the HUD. Effects run on the picture's clock, so they freeze when it does, and a jump
// in it clears them. Fills the picture's fog masks. Marks the rally points of selected factories.
void myr_battle_draw(myr_battle *battle, myr_canvas *canvas, myr_picture *picture,
                     const myr_battle_params *view);
// Acknowledges an order with a short animation at its goal.
void myr_battle_mark_order(myr_battle *battle, myr_verb verb, myr_point at);

// The row of the unit whose hull or icon is at the screen point, or MYR_NO_ROW.
uint32_t myr_battle_pick(const myr_picture *picture, const myr_camera *camera, myr_vec on_screen);
// A kind's hull and turrets as they look in the world, for buttons and tooltips.
void myr_battle_portrait(myr_canvas *canvas, const myr_kind *kind, uint32_t player, myr_rect rect);
