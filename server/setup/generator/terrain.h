// What the generators of maps share.
#pragma once

#include "server/setup/generator/layout.h"

// From `a` to `b`, flat at both ends.
double myr_blend(double a, double b, double share);
// Value noise in about [-1, 1]. Each octave is turned, which hides the lattice.
double myr_noise(uint64_t seed, myr_layout_point site, double wavelength);

// These two take square maps.
// Each tile takes the terrain that most of the nine round it have, which clears specks and cracks.
void myr_smooth_terrain(myr_map *map);
// Ground that cannot be reached from the middle becomes rock.
void myr_fill_pockets(myr_map *map);
