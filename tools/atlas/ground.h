#pragma once

#include "client/render/image.h"

// The noise that data/shaders/ground.frag makes the ground from.
myr_image myr_ground_noise(void);
