#include "client/render/gl/platform.h"

#include <SDL.h>

const myr_gl_platform myr_gl = {.name = "OpenGL 3.3",
                                .major_version = 3,
                                .minor_version = 3,
                                .profile = SDL_GL_CONTEXT_PROFILE_CORE,
                                .shader_preamble = "#version 330 core\n",
                                .has_buffer_textures = true};

static GLADapiproc find_function(const char *name) {
    return (GLADapiproc)SDL_GL_GetProcAddress(name);
}

const char *myr_gl_start(bool vsync) {
    if (!gladLoadGL(find_function) || !GLAD_GL_VERSION_3_3) return NULL;
    SDL_GL_SetSwapInterval(vsync);
    glEnable(GL_PROGRAM_POINT_SIZE);
    return (const char *)glGetString(GL_RENDERER);
}

void myr_gl_begin_frame(void) {
}

bool myr_gl_takes_compressed_atlas(void) {
    return GLAD_GL_EXT_texture_compression_s3tc;
}

void *myr_gl_begin_filling(GLenum target, size_t bytes) {
    void *memory =
        glMapBufferRange(target, 0, (GLsizeiptr)bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    MYR_ASSERT(memory);
    return memory;
}

void myr_gl_finish_filling(GLenum target, void *memory, size_t bytes) {
    (void)memory, (void)bytes;
    glUnmapBuffer(target);
}

void myr_gl_upload_bgra(GLint width, GLint height, const uint32_t *pixels) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
}

void myr_gl_bind_buffer_texture(GLuint texture, GLuint buffer) {
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer);
}

uint32_t myr_gl_draw_runs(const GLsizei *counts, const void *const *starts, uint32_t run_count) {
    glMultiDrawElements(GL_TRIANGLES, counts, GL_UNSIGNED_INT, starts, (GLsizei)run_count);
    return 1;
}
