#include "client/render/gl/sprite_pass.h"

#include "client/render/landscape.h"

#include <string.h>

enum { CORNERS = 4, INDICES = 6 };

static uint32_t copies_of_each(myr_draw_method method) {
    return method == MYR_DRAW_SINGLY || method == MYR_DRAW_EXPANDED ? CORNERS : 1;
}

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers
}

static void point_attributes_at(uint32_t first) {
    size_t start = first * sizeof(myr_sprite);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(myr_sprite), buffer_offset(start));
    glVertexAttribIPointer(1, 4, GL_UNSIGNED_INT, sizeof(myr_sprite),
                           buffer_offset(start + offsetof(myr_sprite, texels)));
}

bool myr_sprite_pass_init(myr_sprite_pass *pass, myr_draw_method method, bool plain, myr_error *error) {
    const char *variant = method == MYR_DRAW_POINTS    ? "POINTS"
                          : method == MYR_DRAW_INDEXED ? "FETCHED"
                                                       : "QUADS";
    *pass = (myr_sprite_pass){
        .method = method,
        .program = myr_gl_program("sprite.vert", plain ? "plain.frag" : "sprite.frag", variant, error)};
    if (!pass->program) return false;
    myr_colour_matrix table[MYR_MATRIX_COUNT];
    myr_matrix_fill_table(table);
    glUseProgram(pass->program);
    myr_gl_set_matrices(pass->program, "matrices", table, MYR_MATRIX_COUNT);
    myr_gl_set_unit(pass->program, "sprites", MYR_UNIT_SPRITES);

    glGenVertexArrays(1, &pass->vertex_array);
    glGenBuffers(1, &pass->buffer);
    glGenBuffers(1, &pass->indices);
    glGenTextures(1, &pass->buffer_texture);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->indices);
    if (method == MYR_DRAW_INDEXED) return true;
    point_attributes_at(0);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, method == MYR_DRAW_INSTANCED);
    }
    return true;
}

void myr_sprite_pass_free(myr_sprite_pass *pass) {
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteBuffers(1, &pass->buffer);
    glDeleteBuffers(1, &pass->indices);
    glDeleteTextures(1, &pass->buffer_texture);
    *pass = (myr_sprite_pass){0};
}

static void grow(myr_sprite_pass *pass, uint32_t count) {
    pass->capacity = count + count / 2;
    size_t bytes = (size_t)pass->capacity * copies_of_each(pass->method) * sizeof(myr_sprite);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_DRAW);
    if (pass->method != MYR_DRAW_EXPANDED && pass->method != MYR_DRAW_INDEXED) return;

    static const uint32_t corners[INDICES] = {0, 1, 2, 2, 1, 3};
    bytes = pass->capacity * sizeof corners;
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_STATIC_DRAW);
    uint32_t *indices = myr_gl_begin_filling(GL_ELEMENT_ARRAY_BUFFER, bytes);
    for (uint32_t i = 0; i < pass->capacity * INDICES; i++)
        indices[i] = i / INDICES * CORNERS + corners[i % INDICES];
    myr_gl_finish_filling(GL_ELEMENT_ARRAY_BUFFER, indices, bytes);
}

static myr_sprite *copy_list(myr_sprite *to, const myr_sprites *list, uint32_t copies) {
    if (copies == 1 && list->count)
        memcpy(to, list->items, list->count * sizeof *to);
    else
        for (size_t i = 0; i < (size_t)list->count * CORNERS; i++) to[i] = list->items[i / CORNERS];
    return to + (size_t)list->count * copies;
}

void myr_sprite_pass_fill(myr_sprite_pass *pass, const myr_sprites *const *lists, uint32_t list_count) {
    uint32_t count = 0, copies = copies_of_each(pass->method);
    for (uint32_t i = 0; i < list_count; i++) count += lists[i]->count;
    if (!count) return;
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    if (count > pass->capacity) grow(pass, count);
    size_t bytes = sizeof(myr_sprite) * count * copies;
    myr_sprite *first = myr_gl_begin_filling(GL_ARRAY_BUFFER, bytes), *to = first;
    for (uint32_t i = 0; i < list_count; i++) to = copy_list(to, lists[i], copies);
    myr_gl_finish_filling(GL_ARRAY_BUFFER, first, bytes);
}

static void use(const myr_sprite_pass *pass, const myr_sprite_view *seen) {
    GLuint program = pass->program;
    glUseProgram(program);
    myr_gl_set_vec4(program, "view", seen->view.x, seen->view.y, seen->view.width, seen->view.height);
    myr_gl_set_vec4(program, "sizes", seen->screen.x, seen->screen.y, seen->texture_size.x,
                    seen->texture_size.y);
    myr_gl_set_matrices(program, "grade", &seen->grade, 1);
    myr_gl_set_unit(program, "sheet", seen->texture);
    glUniform1f(glGetUniformLocation(program, "opacity"), seen->opacity);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    if (pass->method != MYR_DRAW_INDEXED) return;
    glActiveTexture(GL_TEXTURE0 + MYR_UNIT_SPRITES);
    myr_gl_bind_buffer_texture(pass->buffer_texture, pass->buffer);
}

static uint32_t draw_through_indices(const myr_span *spans, uint32_t span_count) {
    GLsizei counts[MYR_SCENERY_SPANS];
    const void *starts[MYR_SCENERY_SPANS];
    MYR_ASSERT(span_count <= MYR_SCENERY_SPANS);
    for (uint32_t i = 0; i < span_count; i++) {
        counts[i] = (GLsizei)(spans[i].end - spans[i].begin) * INDICES;
        starts[i] = buffer_offset(sizeof(uint32_t) * spans[i].begin * INDICES);
    }
    return myr_gl_draw_runs(counts, starts, span_count);
}

static uint32_t draw_span(myr_draw_method method, myr_span span) {
    GLsizei count = (GLsizei)(span.end - span.begin);
    if (method == MYR_DRAW_POINTS) {
        glDrawArrays(GL_POINTS, (GLint)span.begin, count);
    } else if (method == MYR_DRAW_INSTANCED) {
        point_attributes_at(span.begin); // GL 3.3 has no first instance
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, CORNERS, count);
    } else {
        for (uint32_t i = span.begin; i < span.end; i++)
            glDrawArrays(GL_TRIANGLE_STRIP, (GLint)i * CORNERS, CORNERS);
        return (uint32_t)count;
    }
    return 1;
}

uint32_t myr_sprite_pass_draw(const myr_sprite_pass *pass, const myr_sprite_view *view, const myr_span *spans,
                              uint32_t span_count) {
    if (!span_count || spans[0].begin == spans[span_count - 1].end) return 0;
    use(pass, view);
    if (pass->method == MYR_DRAW_EXPANDED || pass->method == MYR_DRAW_INDEXED)
        return draw_through_indices(spans, span_count);
    uint32_t calls = 0;
    for (uint32_t i = 0; i < span_count; i++) calls += draw_span(pass->method, spans[i]);
    return calls;
}
