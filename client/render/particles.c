#include "client/render/particles.h"

#include "client/render/tween.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <stdlib.h>

#define DETAIL_FADE 0.1F
#define FAINTEST 6 // of 255: too faint to be worth its pixels

// All about a particle follows from its age, so nothing is integrated and any frame rate gives the same look.
typedef struct {
    const myr_particle_style *style;
    double born;
    myr_transform start;
    myr_vec velocity;
    float life, spin;
    float least_detail; // at which it shows
} particle;

typedef struct {
    const myr_emitter_def *def; // NULL: free
    myr_transform at;
    double started;
    myr_emitter next_free;
} running_emitter;

struct myr_particles {
    const myr_effects *effects;
    double now;
    float smallest_px;
    myr_rng rng;
    particle *items;
    uint32_t count, capacity;
    running_emitter *emitters; // from 1
    uint32_t emitters_used, emitter_capacity;
    myr_emitter first_free;
};

myr_particles *myr_particles_create(const myr_effects *effects, uint32_t emitters, uint32_t particles) {
    myr_particles *pools = MYR_NEW(myr_particles);
    *pools = (myr_particles){.effects = effects,
                             .items = MYR_NEW_ARRAY(particle, particles),
                             .capacity = particles,
                             .emitters = MYR_NEW_ARRAY(running_emitter, emitters + 1),
                             .emitter_capacity = emitters};
    return pools;
}

void myr_particles_destroy(myr_particles *particles) {
    if (!particles) return;
    free(particles->items);
    free(particles->emitters);
    free(particles);
}

void myr_particles_clear(myr_particles *particles) {
    particles->count = particles->emitters_used = particles->first_free = 0;
}

static float between(myr_particles *particles, float low, float high) {
    return myr_lerp(low, high, (float)myr_rng_below(&particles->rng, 1 << 16) / (1 << 16));
}

static void emit(myr_particles *particles, const myr_particle_style *style, myr_transform at,
                 uint32_t count) {
    if (fmaxf(style->size[0], style->size[1]) * at.scale < particles->smallest_px) return;
    for (uint32_t i = 0; i < count && particles->count < particles->capacity; i++) {
        float heading = at.angle + between(particles, -0.5F, 0.5F) * style->spread * (MYR_TAU / 360);
        float turn = between(particles, 0, MYR_TAU);
        myr_vec from =
            myr_vec_towards((myr_vec){at.x, at.y}, turn, between(particles, 0, style->scatter * at.scale));
        particle *born = &particles->items[particles->count++];
        *born = (particle){.style = style,
                           .born = particles->now,
                           .start = {from.x, from.y, style->aligned ? heading : turn, at.scale}};
        born->velocity = myr_vec_towards((myr_vec){0}, heading,
                                         between(particles, style->speed[0], style->speed[1]) * at.scale);
        born->life = between(particles, style->life[0], style->life[1]);
        born->least_detail = style->optional ? between(particles, 0, 1 - DETAIL_FADE) : -1;
        born->spin = between(particles, -style->spin, style->spin) * (MYR_TAU / 360);
    }
}

myr_emitter myr_particles_play(myr_particles *particles, const myr_emitter_def *def, myr_transform at) {
    if (!def) return 0;
    const myr_particle_style *styles = &particles->effects->styles[def->first_style];
    for (uint32_t i = 0; i < def->style_count; i++) emit(particles, &styles[i], at, styles[i].count);
    if (!def->loops && def->seconds <= 0) return 0;

    myr_emitter emitter = particles->first_free;
    if (emitter)
        particles->first_free = particles->emitters[emitter].next_free;
    else if (particles->emitters_used < particles->emitter_capacity)
        emitter = ++particles->emitters_used;
    if (emitter)
        particles->emitters[emitter] = (running_emitter){.def = def, .at = at, .started = particles->now};
    return def->loops ? emitter : 0;
}

void myr_particles_move(myr_particles *particles, myr_emitter emitter, myr_transform at) {
    if (emitter) particles->emitters[emitter].at = at;
}

void myr_particles_stop(myr_particles *particles, myr_emitter emitter) {
    if (!emitter) return;
    particles->emitters[emitter] = (running_emitter){.next_free = particles->first_free};
    particles->first_free = emitter;
}

void myr_particles_advance(myr_particles *particles, double now, float smallest_px) {
    double before = particles->now;
    particles->now = now;
    particles->smallest_px = smallest_px;
    for (myr_emitter emitter = 1; emitter <= particles->emitters_used; emitter++) {
        const running_emitter *running = &particles->emitters[emitter];
        const myr_emitter_def *def = running->def;
        if (!def) continue;
        double from = before - running->started, to = now - running->started;
        if (!def->loops) to = fmin(to, def->seconds);
        for (uint32_t i = 0; i < def->style_count; i++) {
            const myr_particle_style *style = &particles->effects->styles[def->first_style + i];
            double due = floor(to * style->rate) - floor(from * style->rate);
            if (due > 0) emit(particles, style, running->at, (uint32_t)fmin(due, particles->capacity));
        }
        if (!def->loops && to >= def->seconds) myr_particles_stop(particles, emitter);
    }
}

static myr_sprite look_of(const particle *item, float age, int frame) {
    const myr_particle_style *style = item->style;
    const myr_art *art = style->frames[frame];
    float share = age / item->life, travel = age / (1 + style->drag * age);
    float size = myr_lerp(style->size[0], style->size[1], myr_ease(MYR_EASE_OUT, share)) * item->start.scale;
    myr_transform at = {item->start.x + item->velocity.x * travel + style->wind[0] * age,
                        item->start.y + item->velocity.y * travel + style->wind[1] * age,
                        item->start.angle + item->spin * travel, size / art->extent.x};
    myr_sprite sprite = myr_sprite_placed(art, at, myr_colour_mix(style->colour[0], style->colour[1], share),
                                          MYR_MATRIX_PLAIN);
    sprite.glow = (uint8_t)(style->glow * 255);
    return sprite;
}

uint32_t myr_particles_draw(myr_particles *particles, myr_rect view, float detail, myr_sprites *list) {
    uint32_t alive = 0, culled = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        const particle *item = &particles->items[i];
        float age = (float)(particles->now - item->born);
        int frame = myr_animation_frame(&item->style->animation, age);
        if (age >= item->life || frame == MYR_ANIMATION_OVER) continue;
        myr_sprite sprite = look_of(item, age, frame);
        sprite.tint = myr_colour_fade(sprite.tint, (detail - item->least_detail) / DETAIL_FADE);
        if ((sprite.tint & 0xff) > FAINTEST && myr_sprite_meets(&sprite, view))
            myr_sprites_add(list, sprite);
        else
            culled++;
        particles->items[alive++] = *item;
    }
    particles->count = alive;
    return culled;
}
