// Emitters and their particles, as data/effects.json describes them. docs/rendering.md lists the keys.
#pragma once

#include "client/render/animation.h"
#include "client/render/atlas.h"
#include "client/render/colour.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"

// Pairs are the least and the most, or for size and colour, at birth and at death.
typedef struct {
    char sprite[MYR_MAX_NAME_BYTES];
    myr_animation animation;
    const myr_art *frames[MYR_MAX_ANIMATION_FRAMES];
    uint32_t count; // at the start
    float rate;     // per second after that
    float life[2], speed[2], size[2], wind[2];
    float spread, scatter, drag, spin, glow;
    bool optional; // thinned out when frames are slow
    bool aligned;  // faces the way it goes
    myr_colour colour[2];
} myr_particle_style;

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    float seconds;
    bool loops;
    uint32_t first_style, style_count;
} myr_emitter_def;

typedef struct {
    uint32_t emitter_count, style_count;
    myr_emitter_def emitters[MYR_MAX_EFFECT_STYLES];
    myr_particle_style styles[MYR_MAX_EFFECT_STYLES];
} myr_effects;

bool myr_effects_read(const json_t *source, myr_effects *effects, myr_error *error);
bool myr_effects_load(const char *path, myr_effects *effects, myr_error *error);
// Looks the sprites up. Needed before any are drawn.
void myr_effects_bind(myr_effects *effects, const myr_atlas *atlas);
// NULL if there is none.
const myr_emitter_def *myr_effects_find(const myr_effects *effects, const char *name);
