#include "client/render/gl/ground_pass.h"

#include "shared/base/limits.h"
#include "shared/base/paths.h"

enum { FOG_DEPTH = 128 }; // of 255

bool myr_ground_pass_init(myr_ground_pass *pass, GLint minify, myr_error *error) {
    myr_image noise;
    if (!myr_image_load(myr_data_path("atlas/ground.png").text, MYR_MAX_SPRITE_SIDE, &noise, error))
        return false;
    pass->noise_texture = myr_gl_texture(MYR_UNIT_NOISE, minify, GL_REPEAT);
    myr_gl_upload(&noise, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
    myr_image_free(&noise);
    pass->field_texture = myr_gl_texture(MYR_UNIT_FIELD, GL_LINEAR, GL_CLAMP_TO_EDGE);
    pass->fog_texture = myr_gl_texture(MYR_UNIT_FOG, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glGenVertexArrays(1, &pass->vertex_array);

    pass->open_ground = myr_gl_program("map.vert", "ground.frag", "OPEN", error);
    if (pass->open_ground) pass->varied_ground = myr_gl_program("map.vert", "ground.frag", "VARIED", error);
    if (pass->varied_ground) pass->fog = myr_gl_program("map.vert", "fog.frag", "FOG", error);
    return pass->fog != 0;
}

void myr_ground_pass_free(myr_ground_pass *pass) {
    glDeleteProgram(pass->open_ground);
    glDeleteProgram(pass->varied_ground);
    glDeleteProgram(pass->fog);
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteTextures(3, (GLuint[]){pass->noise_texture, pass->field_texture, pass->fog_texture});
    *pass = (myr_ground_pass){0};
}

void myr_ground_pass_load(const myr_landscape *landscape) {
    glActiveTexture(GL_TEXTURE0 + MYR_UNIT_FIELD);
    myr_gl_upload(&landscape->field, 0);
}

static void set_rect(GLuint program, const char *name, myr_rect rect) {
    myr_gl_set_vec4(program, name, rect.x, rect.y, rect.width, rect.height);
}

static uint32_t cover(const myr_ground_pass *pass, GLuint program, myr_rect view, myr_rect covered,
                      myr_rect textured) {
    set_rect(program, "view", view);
    set_rect(program, "covered", covered);
    set_rect(program, "textured", textured);
    glBindVertexArray(pass->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return 1;
}

static myr_rect map_in_view(const myr_draw_list *draw_list) {
    myr_point size = draw_list->landscape->size;
    return myr_rect_overlap((myr_rect){0, 0, (float)myr_to_px(size.x), (float)myr_to_px(size.y)},
                            draw_list->view);
}

uint32_t myr_ground_pass_draw(const myr_ground_pass *pass, const myr_draw_list *draw_list, myr_rect view,
                              float seconds) {
    const myr_landscape *landscape = draw_list->landscape;
    GLuint program = landscape->field.pixels ? pass->varied_ground : pass->open_ground;
    glUseProgram(program);
    myr_gl_set_unit(program, "noise", MYR_UNIT_NOISE);
    myr_gl_set_unit(program, "field", MYR_UNIT_FIELD);
    glUniform1f(glGetUniformLocation(program, "seconds"), seconds);
    myr_gl_set_matrices(program, "grade", &draw_list->grade, 1);
    glUniform1f(glGetUniformLocation(program, "pixel"), draw_list->view.width / draw_list->screen.x);
    glDisable(GL_BLEND);
    uint32_t calls = cover(pass, program, view, map_in_view(draw_list),
                           (myr_rect){0, 0, (float)MYR_MAX(landscape->field.width, 1) * landscape->field_px,
                                      (float)MYR_MAX(landscape->field.height, 1) * landscape->field_px});
    glEnable(GL_BLEND);
    return calls;
}

// Returns the part of the fog that is not all clear.
static myr_rect upload_fog(const myr_fog *fog) {
    uint32_t pixels[MYR_FOG_SIDE * MYR_FOG_SIDE], *next = pixels;
    uint32_t left = fog->columns, top = fog->rows, right = 0, bottom = 0;
    for (uint32_t row = 0; row < fog->rows; row++)
        for (uint32_t column = 0; column < fog->columns; column++) {
            uint32_t depth = (255U - fog->seen[row * MYR_FOG_SIDE + column]) * FOG_DEPTH / 255;
            *next++ = depth << 24 | depth / 32 << 16 | depth / 20 << 8 | depth / 10; // night blue
            if (!depth) continue;
            left = MYR_MIN(left, column);
            top = MYR_MIN(top, row);
            right = MYR_MAX(right, column + 1);
            bottom = row + 1;
        }
    if (!right) return (myr_rect){0};
    glActiveTexture(GL_TEXTURE0 + MYR_UNIT_FOG);
    myr_gl_upload_bgra((GLint)fog->columns, (GLint)fog->rows, pixels);
    float cell = fog->area.width / (float)fog->columns;
    return myr_rect_grow((myr_rect){fog->area.x + (float)left * cell, fog->area.y + (float)top * cell,
                                    (float)(right - left) * cell, (float)(bottom - top) * cell},
                         cell);
}

uint32_t myr_ground_pass_draw_fog(const myr_ground_pass *pass, const myr_draw_list *draw_list) {
    if (!draw_list->fog.columns) return 0;
    myr_rect covered = myr_rect_overlap(upload_fog(&draw_list->fog), map_in_view(draw_list));
    if (covered.width <= 0 || covered.height <= 0) return 0;
    glUseProgram(pass->fog);
    myr_gl_set_unit(pass->fog, "fog", MYR_UNIT_FOG);
    // llvmpipe takes its fast path only where no other shader is queued for the same pixels.
    glFlush();
    uint32_t calls = cover(pass, pass->fog, draw_list->view, covered, draw_list->fog.area);
    glFlush();
    return calls;
}
