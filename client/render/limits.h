// Limits on the pictures and descriptions that the renderer reads.
#pragma once

#define MYR_MAX_IMAGE_BYTES 67108864 // a PNG or KTX file, in bytes
#define MYR_MAX_ATLAS_SIDE 8192      // the atlas with a mod's sprites, in texels
#define MYR_MAX_SPRITE_SIDE 1024     // one sprite, in texels
#define MYR_MAX_MOD_SPRITES 1024     // PNG files in a mod's folder
#define MYR_MAX_LOOK_BYTES 4194304   // an art source, a shader, the effects or the atlas's index, in bytes
#define MYR_MAX_ANIMATION_FRAMES 32  // frames of one animation
#define MYR_MAX_EFFECT_STYLES 256    // kinds of particle in the effects file
