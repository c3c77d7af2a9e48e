// Fixed pools of emitters and particles. When a pool is full, what is new is left out.
#pragma once

#include "client/render/effects.h"
#include "client/render/sprite.h"

typedef struct myr_particles myr_particles;
typedef uint32_t myr_emitter; // zero: none

// The effects must outlive the pools.
myr_particles *myr_particles_create(const myr_effects *effects, uint32_t emitters, uint32_t particles);
void myr_particles_destroy(myr_particles *particles);
// Stops every emitter too.
void myr_particles_clear(myr_particles *particles);
// Sets the clock, and lets running emitters emit. Particles under `smallest_px` across are not made.
void myr_particles_advance(myr_particles *particles, double now, float smallest_px);

// The transform's angle aims it, and its scale applies to sizes and speeds. `def` may be NULL.
// A looping emitter is returned, to be moved and stopped; any other removes itself.
myr_emitter myr_particles_play(myr_particles *particles, const myr_emitter_def *def, myr_transform at);
void myr_particles_move(myr_particles *particles, myr_emitter emitter, myr_transform at);
void myr_particles_stop(myr_particles *particles, myr_emitter emitter);

// Adds those in view, the oldest first, and drops the dead. `detail` is the share of the optional
// ones that show. Returns how many it culled.
uint32_t myr_particles_draw(myr_particles *particles, myr_rect view, float detail, myr_sprites *list);
