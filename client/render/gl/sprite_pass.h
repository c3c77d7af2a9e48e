// Draws runs of sprites from a GL buffer, by any of the methods.
#pragma once

#include "client/render/gl/objects.h"
#include "client/render/method.h"
#include "client/render/sprite.h"
#include "shared/world/grid.h"

typedef struct {
    myr_draw_method method;
    GLuint program, vertex_array, buffer, indices, buffer_texture;
    uint32_t capacity; // in sprites
} myr_sprite_pass;

// How the sprites of a draw call are seen.
typedef struct {
    myr_rect view;
    myr_vec screen, texture_size;
    myr_texture_unit texture;
    myr_colour_matrix grade;
    float opacity;
} myr_sprite_view;

// A `plain` pass ignores art and matrices, and draws squares in their tint.
bool myr_sprite_pass_init(myr_sprite_pass *pass, myr_draw_method method, bool plain, myr_error *error);
void myr_sprite_pass_free(myr_sprite_pass *pass);
// Replaces the buffer's sprites with those of the lists, one after another.
void myr_sprite_pass_fill(myr_sprite_pass *pass, const myr_sprites *const *lists, uint32_t list_count);
// Returns the number of draw calls.
uint32_t myr_sprite_pass_draw(const myr_sprite_pass *pass, const myr_sprite_view *view, const myr_span *spans,
                              uint32_t span_count);
