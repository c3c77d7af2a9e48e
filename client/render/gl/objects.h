// GL programs and textures. All of gl/ is for the thread that owns the context.
#pragma once

#include "client/render/colour.h"
#include "client/render/gl/platform.h"
#include "client/render/image.h"

// Each texture keeps its own unit, so drawing binds none.
typedef enum {
    MYR_UNIT_ATLAS,
    MYR_UNIT_INSET,
    MYR_UNIT_NOISE,
    MYR_UNIT_FIELD,
    MYR_UNIT_FOG,
    MYR_UNIT_SPRITES,
    MYR_UNIT_CACHE,
} myr_texture_unit;

// From two files in data/shaders, with `variant` defined in both. 0 on failure.
GLuint myr_gl_program(const char *vertex, const char *fragment, const char *variant, myr_error *error);

// These set a uniform of the program in use.
void myr_gl_set_unit(GLuint program, const char *name, myr_texture_unit unit);
void myr_gl_set_vec4(GLuint program, const char *name, float x, float y, float z, float w);
void myr_gl_set_matrices(GLuint program, const char *name, const myr_colour_matrix *matrices, int count);

// Leaves it bound to the unit, and that unit active.
GLuint myr_gl_texture(myr_texture_unit unit, GLint minify, GLint wrap);
// Into the active unit's texture.
void myr_gl_upload(const myr_image *image, GLint level);
