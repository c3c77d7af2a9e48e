#include "client/render/effects.h"

#include "client/render/look_json.h"
#include "shared/base/text.h"

#include <stdio.h>

#define LONGEST_SECONDS 600.0F
#define FURTHEST_PX 100000.0F

static bool read_animation(const json_t *source, myr_animation *animation, myr_error *error) {
    uint32_t play = MYR_PLAY_FORWARD;
    *animation = (myr_animation){.frames = 1, .seconds = 1, .loops = !source};
    bool read =
        !source ||
        (myr_json_only(source, MYR_NAMES("frames", "seconds", "play", "loop"), error) &&
         myr_json_u32(source, "frames", 1, MYR_MAX_ANIMATION_FRAMES, &animation->frames, error) &&
         myr_json_float(source, "seconds", 0.01F, LONGEST_SECONDS, &animation->seconds, error) &&
         myr_json_choice(source, "play", MYR_NAMES("forward", "reverse", "ping-pong"), &play, error) &&
         myr_json_bool(source, "loop", &animation->loops, error));
    animation->play = (myr_play)play;
    return read || MYR_FAIL_IN(error, "animation");
}

static bool read_colours(const json_t *source, myr_colour colours[2], myr_error *error) {
    colours[0] = colours[1] = MYR_WHITE;
    if (!source) return true;
    bool pair = json_array_size(source) == 2;
    for (size_t i = 0; i < 2; i++)
        if (!myr_json_as_colour(pair ? json_array_get(source, i) : source, &colours[i], error))
            return MYR_FAIL_IN(error, "colour");
    return true;
}

static bool read_style(const json_t *source, myr_particle_style *style, myr_error *error) {
    *style = (myr_particle_style){.spread = 360};
    return myr_json_only(source,
                         MYR_NAMES("sprite", "animation", "count", "rate", "life", "speed", "size", "wind",
                                   "spread", "scatter", "drag", "spin", "glow", "aligned", "optional",
                                   "colour"),
                         error) &&
           myr_json_require(source, MYR_NAMES("sprite", "life", "size"), error) &&
           myr_json_text(source, "sprite", style->sprite, sizeof style->sprite, error) &&
           read_animation(myr_json_get(source, "animation"), &style->animation, error) &&
           myr_json_u32(source, "count", 0, 1000, &style->count, error) &&
           myr_json_float(source, "rate", 0, 1000, &style->rate, error) &&
           myr_json_floats(source, "life", 0.01F, LONGEST_SECONDS, style->life, 2, error) &&
           myr_json_floats(source, "speed", -FURTHEST_PX, FURTHEST_PX, style->speed, 2, error) &&
           myr_json_floats(source, "size", 0, FURTHEST_PX, style->size, 2, error) &&
           myr_json_floats(source, "wind", -FURTHEST_PX, FURTHEST_PX, style->wind, 2, error) &&
           myr_json_float(source, "spread", 0, 360, &style->spread, error) &&
           myr_json_float(source, "scatter", 0, FURTHEST_PX, &style->scatter, error) &&
           myr_json_float(source, "drag", 0, 1000, &style->drag, error) &&
           myr_json_float(source, "spin", 0, 10000, &style->spin, error) &&
           myr_json_float(source, "glow", 0, 1, &style->glow, error) &&
           myr_json_bool(source, "optional", &style->optional, error) &&
           myr_json_bool(source, "aligned", &style->aligned, error) &&
           read_colours(myr_json_get(source, "colour"), style->colour, error);
}

static bool read_emitter(const char *name, const json_t *source, myr_effects *effects, myr_error *error) {
    json_t *particles;
    myr_emitter_def emitter = {.first_style = effects->style_count};
    if (!myr_json_only(source, MYR_NAMES("seconds", "loop", "particles"), error) ||
        !myr_json_require(source, MYR_NAMES("particles"), error) ||
        !myr_json_float(source, "seconds", 0, LONGEST_SECONDS, &emitter.seconds, error) ||
        !myr_json_bool(source, "loop", &emitter.loops, error) ||
        !myr_json_array(source, "particles", MYR_MAX_EFFECT_STYLES, &particles, error))
        return false;
    if (!myr_text_copy(emitter.name, sizeof emitter.name, name))
        return MYR_FAIL(error, "the name is too long");
    emitter.style_count = (uint32_t)json_array_size(particles);
    if (!emitter.style_count) return MYR_FAIL(error, "particles: the list is empty");
    if (effects->style_count + emitter.style_count > MYR_MAX_EFFECT_STYLES)
        return MYR_FAIL(error, "more than %d kinds of particle in all", MYR_MAX_EFFECT_STYLES);
    for (uint32_t i = 0; i < emitter.style_count; i++)
        if (!read_style(json_array_get(particles, i), &effects->styles[effects->style_count++], error))
            return MYR_FAIL_IN(error, "particles[%u]", i);
    effects->emitters[effects->emitter_count++] = emitter;
    return true;
}

bool myr_effects_read(const json_t *source, myr_effects *effects, myr_error *error) {
    uint32_t version;
    json_t *emitters, *emitter;
    const char *name;
    effects->emitter_count = effects->style_count = 0;
    if (!myr_json_only(source, MYR_NAMES("version", "emitters"), error) ||
        !myr_json_require(source, MYR_NAMES("version", "emitters"), error) ||
        !myr_json_u32(source, "version", 1, 1, &version, error) ||
        !myr_json_object(source, "emitters", &emitters, error))
        return false;
    json_object_foreach(emitters, name, emitter) {
        if (!read_emitter(name, emitter, effects, error)) return MYR_FAIL_IN(error, "emitters.%s", name);
    }
    return true;
}

bool myr_effects_load(const char *path, myr_effects *effects, myr_error *error) {
    json_t *source = myr_json_load(path, MYR_MAX_LOOK_BYTES, error);
    bool read = source && (myr_effects_read(source, effects, error) || MYR_FAIL_IN(error, "%s", path));
    json_decref(source);
    return read;
}

void myr_effects_bind(myr_effects *effects, const myr_atlas *atlas) {
    for (myr_particle_style *style = effects->styles; style < effects->styles + effects->style_count; style++)
        for (uint32_t frame = 0; frame < style->animation.frames; frame++) {
            char numbered[MYR_MAX_NAME_BYTES + 12];
            (void)snprintf(numbered, sizeof numbered, "%.*s_%u", MYR_MAX_NAME_BYTES, style->sprite, frame);
            style->frames[frame] =
                myr_atlas_art(atlas, style->animation.frames > 1 ? numbered : style->sprite);
        }
}

const myr_emitter_def *myr_effects_find(const myr_effects *effects, const char *name) {
    for (uint32_t i = 0; i < effects->emitter_count; i++)
        if (myr_names_match(effects->emitters[i].name, name)) return &effects->emitters[i];
    return NULL;
}
