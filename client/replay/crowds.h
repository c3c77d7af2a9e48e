// A replay holds every unit, so it needs crowds only to spare the renderer.
#pragma once

#include "shared/stream/picture.h"

// Fades the picture's units into crowds if the view holds very many, and sets `unit_opacity`.
void myr_gather_crowds(myr_picture *picture, const myr_view *view);
