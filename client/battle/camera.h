// Which part of the world the window shows. Screen points are the window's real pixels.
#pragma once

#include "client/render/geometry.h"
#include "shared/base/fixed.h"

#define MYR_CLOSEST_ZOOM 1.25

typedef struct {
    double x, y; // the world px at the screen's centre
    double zoom; // screen px for one world px
    myr_vec screen;
} myr_camera;

// Shows all of the box, centred.
myr_camera myr_camera_fit(myr_box box, myr_vec screen);
myr_box myr_camera_box(const myr_camera *camera);
// May lie off the map.
myr_point myr_camera_to_world(const myr_camera *camera, myr_vec on_screen);
myr_vec myr_camera_to_screen(const myr_camera *camera, myr_point in_world);

void myr_camera_pan(myr_camera *camera, myr_vec screen_px);
// What is under `anchor` stays there. Stops at MYR_CLOSEST_ZOOM, and a little beyond the whole map.
void myr_camera_zoom_at(myr_camera *camera, myr_vec anchor, double factor, myr_point map_size);
// Keeps the centre on the map.
void myr_camera_confine(myr_camera *camera, myr_point map_size);
// Moves it as little as it takes to show nothing beyond the map, or else centres the map.
void myr_camera_fill_with_map(myr_camera *camera, myr_point map_size);
