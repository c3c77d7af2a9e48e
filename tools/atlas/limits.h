// Limits on art sources.
#pragma once

#define MYR_MAX_ART_SHAPES 256 // shapes in one sprite
#define MYR_MAX_ART_CORNERS 32 // corners of one polygon
#define MYR_MAX_ART_COPIES 64  // repeats of one shape, in a row or in a ring
