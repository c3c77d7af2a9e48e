// The ways to get sprites through GL, and which of them to use.
#pragma once

#include "shared/base/error.h"

typedef enum {
    MYR_DRAW_SINGLY,    // one draw call for each sprite
    MYR_DRAW_EXPANDED,  // each sprite is copied to its four vertices
    MYR_DRAW_INDEXED,   // four vertices fetch the one copy from a buffer texture
    MYR_DRAW_INSTANCED, // one quad, repeated
    MYR_DRAW_POINTS,    // for small, upright squares only
    MYR_DRAW_METHODS
} myr_draw_method;

typedef struct {
    myr_draw_method sprites, icons;
    bool compressed;   // the atlas comes from its KTX file, if the driver takes that
    bool cache_ground; // see gl/ground_cache.h
} myr_draw_methods;

const char *myr_draw_method_name(myr_draw_method method);
bool myr_driver_is_software(const char *driver);
// The winners of the user's last benchmark on this driver, or else the defaults for its sort.
myr_draw_methods myr_draw_methods_for(const char *driver, bool has_buffer_textures);
bool myr_draw_methods_remember(const char *driver, myr_draw_methods methods, myr_error *error);
