// The two passes that cover the map: the ground and the fog. Each is one quad, shaded from small textures.
#pragma once

#include "client/render/draw_list.h"
#include "client/render/gl/objects.h"

typedef struct {
    GLuint open_ground, varied_ground, fog;
    GLuint vertex_array, noise_texture, field_texture, fog_texture;
} myr_ground_pass;

bool myr_ground_pass_init(myr_ground_pass *pass, GLint minify, myr_error *error);
void myr_ground_pass_free(myr_ground_pass *pass);
void myr_ground_pass_load(const myr_landscape *landscape);
// Both need the draw list to have a landscape, and return the number of draw calls. `view` is the draw
// list's, perhaps turned over.
uint32_t myr_ground_pass_draw(const myr_ground_pass *pass, const myr_draw_list *draw_list, myr_rect view,
                              float seconds);
uint32_t myr_ground_pass_draw_fog(const myr_ground_pass *pass, const myr_draw_list *draw_list);
