// From afar, says how large each army is and what it mostly consists of.
#pragma once

#include "client/battle/camera.h"
#include "client/render/canvas.h"
#include "shared/stream/picture.h"

#define MYR_ARMY_LABELS 24

typedef struct {
    myr_point at;
    uint32_t count;
    uint8_t player, kind;
} myr_army_label;

typedef struct {
    double found_at; // in seconds
    uint32_t count;
    myr_army_label list[MYR_ARMY_LABELS]; // the largest first
} myr_army_labels;

// An army is one player's units in neighbouring cells of the picture's minimap.
void myr_army_labels_find(myr_army_labels *labels, const myr_picture *picture);
// On a canvas in real pixels. It finds them again a few times a second.
void myr_army_labels_draw(myr_army_labels *labels, myr_canvas *canvas, const myr_picture *picture,
                          const myr_camera *camera, float scale, double now);
