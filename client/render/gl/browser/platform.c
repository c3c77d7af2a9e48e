#include "client/render/gl/platform.h"

#include "shared/base/memory.h"

#include <SDL.h>
#include <emscripten/html5_webgl.h>
#include <stdlib.h>
#include <webgl/webgl1_ext.h>

const myr_gl_platform myr_gl = {.name = "WebGL 2",
                                .major_version = 3,
                                .profile = SDL_GL_CONTEXT_PROFILE_ES,
                                .shader_preamble =
                                    "#version 300 es\nprecision highp float;\nprecision highp int;\n"};

static bool has_multi_draw;

// GL_RENDERER says "WebKit WebGL" whatever draws, which would hide that it is software.
const char *myr_gl_start(bool vsync) {
    (void)vsync; // a page always has it
    enum { UNMASKED_RENDERER = 0x9246 };
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    has_multi_draw = emscripten_webgl_enable_WEBGL_multi_draw(context);
    bool tells_driver = emscripten_webgl_enable_extension(context, "WEBGL_debug_renderer_info");
    return (const char *)glGetString(tells_driver ? UNMASKED_RENDERER : GL_RENDERER);
}

// Otherwise the browser clears the canvas at the frame's first draw call, and with it what was copied there.
void myr_gl_begin_frame(void) {
    glClear(GL_COLOR_BUFFER_BIT);
}

// The page leaves that file out, to halve its download.
bool myr_gl_takes_compressed_atlas(void) {
    return false;
}

void *myr_gl_begin_filling(GLenum target, size_t bytes) {
    (void)target;
    return myr_resize(NULL, bytes, 1);
}

void myr_gl_finish_filling(GLenum target, void *memory, size_t bytes) {
    glBufferSubData(target, 0, (GLsizeiptr)bytes, memory);
    free(memory);
}

void myr_gl_upload_bgra(GLint width, GLint height, const uint32_t *pixels) {
    size_t count = (size_t)width * (size_t)height;
    uint32_t *swapped = pixels ? MYR_NEW_ARRAY(uint32_t, count) : NULL;
    for (size_t i = 0; pixels && i < count; i++)
        swapped[i] = (pixels[i] & 0xff00ff00) | (pixels[i] >> 16 & 0xff) | (pixels[i] & 0xff) << 16;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, swapped);
    free(swapped);
}

void myr_gl_bind_buffer_texture(GLuint texture, GLuint buffer) {
    (void)texture, (void)buffer;
    MYR_ASSERT(myr_gl.has_buffer_textures);
}

uint32_t myr_gl_draw_runs(const GLsizei *counts, const void *const *starts, uint32_t run_count) {
    if (has_multi_draw) {
        glMultiDrawElementsWEBGL(GL_TRIANGLES, counts, GL_UNSIGNED_INT, starts, (GLsizei)run_count);
        return 1;
    }
    for (uint32_t i = 0; i < run_count; i++)
        glDrawElements(GL_TRIANGLES, counts[i], GL_UNSIGNED_INT, starts[i]);
    return run_count;
}
