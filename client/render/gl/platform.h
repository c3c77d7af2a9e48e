// What differs between OpenGL 3.3 and WebGL 2.
#pragma once

#include "client/render/method.h"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#else
#include <glad/gl.h>
#endif

#include <stddef.h>

typedef struct {
    const char *name;
    int major_version, minor_version, profile; // as SDL takes them
    const char *shader_preamble;
    bool has_buffer_textures; // which MYR_DRAW_INDEXED needs
} myr_gl_platform;

extern const myr_gl_platform myr_gl;

// With the context current. Gives the driver's name, or NULL if the context is of no use.
const char *myr_gl_start(bool vsync);
void myr_gl_begin_frame(void);
bool myr_gl_takes_compressed_atlas(void);

// Memory to fill, which becomes the start of the bound buffer at myr_gl_finish_filling. The rest of that
// buffer may be lost.
void *myr_gl_begin_filling(GLenum target, size_t bytes);
void myr_gl_finish_filling(GLenum target, void *memory, size_t bytes);
// Into the active unit's texture, as 0xAARRGGBB words or NULL. llvmpipe has fast paths only for textures that
// are stored as its window is.
void myr_gl_upload_bgra(GLint width, GLint height, const uint32_t *pixels);
// Shows the buffer to shaders as the active unit's texture.
void myr_gl_bind_buffer_texture(GLuint texture, GLuint buffer);
// Triangles by runs of 32-bit indices. Returns the number of draw calls.
uint32_t myr_gl_draw_runs(const GLsizei *counts, const void *const *starts, uint32_t run_count);
