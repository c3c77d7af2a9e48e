// A whole map in a corner of the HUD.
#pragma once

#include "client/battle/camera.h"
#include "client/render/canvas.h"
#include "shared/map/map.h"
#include "shared/stream/picture.h"

typedef struct myr_minimap myr_minimap;

// Keeps nothing of the map's.
myr_minimap *myr_minimap_create(const myr_map *map);
void myr_minimap_destroy(myr_minimap *minimap);

// One a frame at most, as large as fits in `rect`. With a picture (after myr_battle_draw) it shows fog,
// armies, buildings and attacks; without, the start places. With a camera it outlines the view.
void myr_minimap_draw(myr_minimap *minimap, myr_canvas *canvas, myr_rect rect, const myr_picture *picture,
                      const myr_camera *camera);
// The nearest point on the map. `point` is in the units of `rect`.
myr_point myr_minimap_to_world(const myr_minimap *minimap, myr_rect rect, myr_vec point);
// One that takes points of the world to the units of `rect`.
myr_camera myr_minimap_camera(const myr_minimap *minimap, myr_rect rect);
myr_colour myr_minimap_colour(myr_terrain terrain);
