#include "client/audio/synth.h"

#include <math.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"

#define MAX_LAYERS 4
#define ATTACK_SECONDS 0.003F
#define FULL_TURN 6.2831853F

typedef enum { TONE, NOISE } source;

// A tone's pitch, or the cut-off of noise, slides from one frequency to the other while it dies away.
typedef struct {
    source source;
    float start, seconds, from_hz, to_hz, gain;
} layer;

static const layer recipes[MYR_SOUND_COUNT][MAX_LAYERS] = {
    [MYR_SOUND_LIGHT_SHOT] = {{NOISE, 0, 0.09F, 6000, 1500, 0.35F}, {TONE, 0, 0.06F, 520, 180, 0.2F}},
    [MYR_SOUND_SHOT] = {{NOISE, 0, 0.35F, 3500, 200, 0.5F}, {TONE, 0, 0.2F, 170, 50, 0.45F}},
    [MYR_SOUND_HEAVY_SHOT] = {{NOISE, 0, 0.7F, 2000, 90, 0.55F}, {TONE, 0, 0.4F, 110, 35, 0.55F}},
    [MYR_SOUND_HIT] = {{NOISE, 0, 0.12F, 5000, 700, 0.2F}, {TONE, 0, 0.1F, 930, 820, 0.05F}},
    [MYR_SOUND_EXPLOSION] = {{NOISE, 0, 1.1F, 1800, 60, 0.7F},
                             {TONE, 0, 0.5F, 90, 30, 0.5F},
                             {NOISE, 0.08F, 0.5F, 4000, 400, 0.15F}},
    [MYR_SOUND_COLLAPSE] = {{NOISE, 0, 2.2F, 1200, 40, 0.75F},
                            {TONE, 0, 1.1F, 70, 25, 0.55F},
                            {NOISE, 0.25F, 1.2F, 2200, 100, 0.4F}},
    [MYR_SOUND_CLICK] = {{TONE, 0, 0.04F, 1300, 900, 0.2F}},
    [MYR_SOUND_SELECT] = {{TONE, 0, 0.08F, 620, 780, 0.2F}},
    [MYR_SOUND_ORDER] = {{TONE, 0, 0.07F, 660, 660, 0.2F}, {TONE, 0.05F, 0.12F, 880, 880, 0.2F}},
    [MYR_SOUND_ATTACK_ORDER] = {{TONE, 0, 0.08F, 587, 587, 0.25F}, {TONE, 0.06F, 0.16F, 392, 392, 0.3F}},
    [MYR_SOUND_REFUSED] = {{TONE, 0, 0.22F, 190, 170, 0.3F}, {TONE, 0, 0.22F, 203, 180, 0.3F}},
    [MYR_SOUND_ALERT] = {{TONE, 0, 0.3F, 880, 880, 0.3F},
                         {TONE, 0.15F, 0.3F, 622, 622, 0.3F},
                         {TONE, 0.3F, 0.3F, 880, 880, 0.3F},
                         {TONE, 0.45F, 0.45F, 622, 622, 0.3F}},
    [MYR_SOUND_CHAT] = {{TONE, 0, 0.2F, 1175, 1175, 0.15F}, {TONE, 0, 0.12F, 2350, 2350, 0.05F}},
    [MYR_SOUND_VICTORY] = {{TONE, 0, 1.2F, 392, 392, 0.25F},
                           {TONE, 0.16F, 1.3F, 494, 494, 0.25F},
                           {TONE, 0.32F, 1.5F, 587, 587, 0.25F},
                           {TONE, 0.48F, 2, 784, 784, 0.3F}},
    [MYR_SOUND_DEFEAT] = {{TONE, 0, 1, 330, 330, 0.3F},
                          {TONE, 0.35F, 1.1F, 262, 262, 0.3F},
                          {TONE, 0.7F, 2, 220, 220, 0.3F},
                          {TONE, 0.7F, 2, 110, 108, 0.25F}},
    [MYR_SOUND_JET] = {{NOISE, 0, 0.7F, 900, 7000, 0.3F}, {TONE, 0, 0.6F, 1400, 2600, 0.06F}},
    [MYR_SOUND_ROTOR] = {{NOISE, 0, 0.08F, 700, 200, 0.5F},
                         {NOISE, 0.09F, 0.08F, 700, 200, 0.45F},
                         {NOISE, 0.18F, 0.08F, 700, 200, 0.4F},
                         {NOISE, 0.27F, 0.1F, 700, 200, 0.3F}},
    [MYR_SOUND_FAN] = {{TONE, 0, 0.5F, 150, 260, 0.2F}, {NOISE, 0, 0.55F, 1200, 2400, 0.2F}},
    [MYR_SOUND_HORN] = {{TONE, 0, 0.9F, 110, 108, 0.3F},
                        {TONE, 0, 0.9F, 165, 162, 0.2F},
                        {TONE, 0, 0.7F, 331, 325, 0.1F}},
    [MYR_SOUND_STOMP] = {{TONE, 0, 0.3F, 90, 35, 0.6F},
                         {NOISE, 0, 0.15F, 1500, 200, 0.25F},
                         {TONE, 0.32F, 0.4F, 80, 30, 0.6F},
                         {NOISE, 0.32F, 0.15F, 1500, 200, 0.25F}},
    [MYR_SOUND_RATCHET] = {{NOISE, 0, 0.03F, 7000, 3000, 0.35F},
                           {NOISE, 0.06F, 0.03F, 7000, 3000, 0.35F},
                           {NOISE, 0.12F, 0.03F, 7000, 3000, 0.35F},
                           {TONE, 0.18F, 0.15F, 1900, 1850, 0.12F}},
    [MYR_SOUND_PING] = {{TONE, 0, 0.6F, 1480, 1460, 0.2F}, {TONE, 0.25F, 0.5F, 1480, 1460, 0.06F}},
    [MYR_SOUND_HUM] = {{TONE, 0, 0.6F, 220, 440, 0.18F}, {TONE, 0, 0.6F, 226, 447, 0.18F}},
    [MYR_SOUND_DRILL] = {{TONE, 0, 0.45F, 140, 95, 0.25F},
                         {TONE, 0, 0.45F, 163, 112, 0.2F},
                         {NOISE, 0, 0.4F, 500, 300, 0.2F}},
    [MYR_SOUND_FLAK] = {{NOISE, 0, 0.1F, 2600, 500, 0.4F},
                        {TONE, 0, 0.09F, 260, 110, 0.3F},
                        {NOISE, 0.09F, 0.12F, 2600, 500, 0.35F},
                        {TONE, 0.09F, 0.1F, 240, 100, 0.3F}},
    [MYR_SOUND_ROCKET] = {{NOISE, 0, 0.4F, 1500, 6000, 0.3F}, {TONE, 0, 0.06F, 300, 140, 0.2F}},
    [MYR_SOUND_SALVO] = {{NOISE, 0, 1.1F, 1400, 60, 0.6F},
                         {TONE, 0, 0.6F, 80, 28, 0.6F},
                         {NOISE, 0.12F, 0.7F, 900, 80, 0.3F}},
};

static uint32_t frames_in(float seconds) {
    return (uint32_t)(seconds * MYR_SAMPLE_HZ);
}

static void add_layer(float *mix, const layer *part, myr_rng *rng) {
    uint32_t count = frames_in(part->seconds);
    float step = FULL_TURN * part->from_hz / MYR_SAMPLE_HZ;
    float slide = powf(part->to_hz / part->from_hz, 1 / (float)count);
    float phase = 0, once_filtered = 0, filtered = 0;
    mix += frames_in(part->start);
    for (uint32_t i = 0; i < count; i++) {
        float value;
        if (part->source == TONE) {
            phase += step;
            value = sinf(phase);
        } else {
            float share = step / (1 + step);
            once_filtered += share * ((float)myr_rng_below(rng, 2001) / 1000 - 1 - once_filtered);
            filtered += share * (once_filtered - filtered);
            value = filtered / sqrtf(share); // a low cut-off would otherwise be quieter too
        }
        float left = 1 - (float)i / (float)count;
        float attack = fminf(1, (float)i / (ATTACK_SECONDS * MYR_SAMPLE_HZ));
        mix[i] += value * part->gain * attack * left * left * left;
        step *= slide;
    }
}

myr_waveform myr_synthesise(myr_sound sound) {
    const layer *layers = recipes[sound];
    uint32_t count = 0, layer_count = 0;
    for (; layer_count < MAX_LAYERS && layers[layer_count].gain > 0; layer_count++) {
        uint32_t end = frames_in(layers[layer_count].start) + frames_in(layers[layer_count].seconds);
        if (end > count) count = end;
    }
    float *mix = MYR_NEW_ARRAY(float, count);
    myr_rng rng = {sound};
    for (uint32_t i = 0; i < layer_count; i++) add_layer(mix, &layers[i], &rng);

    myr_waveform waveform = {MYR_NEW_ARRAY(int16_t, (size_t)count * 2), count};
    for (size_t i = 0; i < count; i++) {
        float limited = mix[i] / sqrtf(1 + mix[i] * mix[i]);
        waveform.samples[2 * i] = waveform.samples[2 * i + 1] = (int16_t)(limited * INT16_MAX);
    }
    free(mix);
    return waveform;
}
