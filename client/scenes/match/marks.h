// Pings and lines that the team has drawn on the map.
#pragma once

#include "client/battle/camera.h"
#include "client/render/canvas.h"
#include "shared/net/lobby_state.h"

#define MYR_MARK_SECONDS 12

// `scale` is that of the canvas against the camera's pixels. `age` is in seconds.
void myr_mark_draw(const myr_mark *mark, myr_canvas *canvas, const myr_camera *camera, float scale,
                   float age);
