#include "client/render/gl/ground_pass.h"

#include "client/render/limits.h"
#include "shared/base/paths.h"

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

void myr_ground_pass_load(const myr_backdrop *backdrop) {
    glActiveTexture(GL_TEXTURE0 + MYR_UNIT_FIELD);
    myr_gl_upload(&backdrop->field, 0);
}

static void set_rect(GLuint program, const char *name, myr_rect rect) {
    myr_gl_set_vec4(program, name, rect.x, rect.y, rect.width, rect.height);
}

// Covers the part of the map that is in view, with a texture that lies over `textured`.
static uint32_t cover(const myr_ground_pass *pass, GLuint program, const myr_stage *stage,
                      myr_rect textured) {
    myr_point size = stage->backdrop->size;
    myr_rect map = {0, 0, (float)myr_to_px(size.x), (float)myr_to_px(size.y)};
    set_rect(program, "view", stage->view);
    set_rect(program, "covered", myr_rect_overlap(map, stage->view));
    set_rect(program, "textured", textured);
    myr_gl_set_matrices(program, "grade", &stage->grade, 1);
    glBindVertexArray(pass->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return 1;
}

uint32_t myr_ground_pass_draw(const myr_ground_pass *pass, const myr_stage *stage) {
    const myr_backdrop *backdrop = stage->backdrop;
    GLuint program = backdrop->field.pixels ? pass->varied_ground : pass->open_ground;
    glUseProgram(program);
    myr_gl_set_unit(program, "noise", MYR_UNIT_NOISE);
    myr_gl_set_unit(program, "field", MYR_UNIT_FIELD);
    glUniform1f(glGetUniformLocation(program, "seconds"), stage->seconds);
    glUniform1f(glGetUniformLocation(program, "pixel"), stage->view.width / stage->screen.x);
    glDisable(GL_BLEND);
    uint32_t calls = cover(pass, program, stage,
                           (myr_rect){0, 0, (float)MYR_MAX(backdrop->field.width, 1) * backdrop->field_px,
                                      (float)MYR_MAX(backdrop->field.height, 1) * backdrop->field_px});
    glEnable(GL_BLEND);
    return calls;
}

uint32_t myr_ground_pass_draw_fog(const myr_ground_pass *pass, const myr_stage *stage) {
    const myr_fog *fog = &stage->fog;
    if (!fog->columns) return 0;
    glActiveTexture(GL_TEXTURE0 + MYR_UNIT_FOG);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, MYR_FOG_SIDE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, (GLsizei)fog->columns, (GLsizei)fog->rows, 0, GL_RED,
                 GL_UNSIGNED_BYTE, fog->seen);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glUseProgram(pass->fog);
    myr_gl_set_unit(pass->fog, "seen", MYR_UNIT_FOG);
    return cover(pass, pass->fog, stage, fog->area);
}
