// Moves the camera: by keys, sticks, the screen's edge and dragging, and in eased zooms and jumps.
#pragma once

#include "client/battle/camera.h"
#include "client/input/input.h"
#include "client/input/settings.h"
#include "client/render/tween.h"

typedef struct {
    myr_camera camera;
    myr_point map_size;
    myr_rect overview_room;              // on the screen, clear of the panels; empty for all of it
    myr_camera bookmarks[MYR_BOOKMARKS]; // without a zoom until they are set

    bool jumping;
    myr_tween jump;
    myr_camera jump_from, jump_to;
    double zoom_before_overview; // 0 unless the overview key led here

    float zoom_left; // wheel steps that are still to be shown
    myr_vec zoom_anchor;
    bool dragging;
    myr_point grabbed;
} myr_camera_rig;

void myr_rig_go_to(myr_camera_rig *rig, myr_point to, double now);
void myr_rig_put(myr_camera_rig *rig, myr_point centre);
myr_camera myr_rig_overview(const myr_camera_rig *rig);
bool myr_rig_shows_whole_map(const myr_camera_rig *rig);
void myr_rig_handle(myr_camera_rig *rig, myr_input *input, double now);
// Once a frame. `steerable` is false while a menu or the chat has the keys.
void myr_rig_update(myr_camera_rig *rig, const myr_input *input, const myr_settings *settings, bool steerable,
                    double now, float seconds);
