// Objectives on the map and on the minimap: their ground in their holder's colour, a marker in the middle,
// and an arrow to where their reinforcements go.
#pragma once

#include "client/battle/camera.h"
#include "client/render/canvas.h"
#include "shared/stream/player_state.h"

typedef struct {
    myr_canvas *canvas;
    const myr_map *map;
    const myr_player_state *player_state;
    myr_camera camera; // to the canvas's present units
    myr_rect bounds;   // in those; nothing is drawn far outside
    float scale;       // of markers and lines
    double seconds;    // any clock, for what pulses
} myr_objective_view;

void myr_objectives_draw(const myr_objective_view *view);
void myr_objectives_draw_small(const myr_objective_view *view);
void myr_draw_rally_arrow(const myr_objective_view *view, myr_point from, myr_point to, myr_colour colour);

// The objective whose marker is at that point, or NULL.
const myr_objective *myr_objective_at(const myr_objectives *objectives, const myr_camera *camera,
                                      myr_vec point, float scale);
