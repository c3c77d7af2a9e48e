#include "client/render/gl/objects.h"

#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool attach(GLuint program, GLenum type, const char *name, const char *variant, myr_error *error) {
    myr_path path = myr_path_format("%s/%s", myr_data_path("shaders").text, name);
    myr_file file;
    if (!myr_file_read_text(path.text, MYR_MAX_LOOK_BYTES, &file, error)) return false;
    char preamble[192];
    (void)snprintf(preamble, sizeof preamble, "%s#define MATRICES %d\n#define %s\n#line 1\n",
                   myr_gl.shader_preamble, MYR_MATRIX_COUNT, variant);
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 2, (const char *[]){preamble, file.data}, NULL);
    glCompileShader(shader);
    free(file.data);

    GLint compiled;
    char log[256] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || MYR_FAIL(error, "%s: %.*s", path.text, (int)strcspn(log, "\n"), log);
}

static bool link_program(GLuint program, const char *name, myr_error *error) {
    GLint linked;
    char log[256] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || MYR_FAIL(error, "linking %s: %.*s", name, (int)strcspn(log, "\n"), log);
}

GLuint myr_gl_program(const char *vertex, const char *fragment, const char *variant, myr_error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex, variant, error) &&
        attach(program, GL_FRAGMENT_SHADER, fragment, variant, error) &&
        link_program(program, fragment, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

void myr_gl_set_unit(GLuint program, const char *name, myr_texture_unit unit) {
    glUniform1i(glGetUniformLocation(program, name), (GLint)unit);
}

void myr_gl_set_vec4(GLuint program, const char *name, float x, float y, float z, float w) {
    glUniform4f(glGetUniformLocation(program, name), x, y, z, w);
}

void myr_gl_set_matrices(GLuint program, const char *name, const myr_colour_matrix *matrices, int count) {
    glUniformMatrix3x4fv(glGetUniformLocation(program, name), count, GL_FALSE, matrices->rows[0]);
}

GLuint myr_gl_texture(myr_texture_unit unit, GLint minify, GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void myr_gl_upload(const myr_image *image, GLint level) {
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
}
