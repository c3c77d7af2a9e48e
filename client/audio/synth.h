// The game's sounds, made from sweeping tones and filtered noise when it starts.
#pragma once

#include <stdint.h>

#define MYR_SAMPLE_HZ 44100

typedef enum {
    MYR_SOUND_LIGHT_SHOT,
    MYR_SOUND_SHOT,
    MYR_SOUND_HEAVY_SHOT,
    MYR_SOUND_HIT,
    MYR_SOUND_EXPLOSION,
    MYR_SOUND_COLLAPSE,
    MYR_SOUND_CLICK,
    MYR_SOUND_SELECT,
    MYR_SOUND_ORDER,
    MYR_SOUND_ATTACK_ORDER,
    MYR_SOUND_REFUSED,
    MYR_SOUND_ALERT,
    MYR_SOUND_CHAT,
    MYR_SOUND_VICTORY,
    MYR_SOUND_DEFEAT,
    // Those that definitions name, in the order of MYR_NAMED_SOUNDS.
    MYR_SOUND_JET,
    MYR_SOUND_ROTOR,
    MYR_SOUND_FAN,
    MYR_SOUND_HORN,
    MYR_SOUND_STOMP,
    MYR_SOUND_RATCHET,
    MYR_SOUND_PING,
    MYR_SOUND_HUM,
    MYR_SOUND_DRILL,
    MYR_SOUND_FLAK,
    MYR_SOUND_ROCKET,
    MYR_SOUND_SALVO,
    MYR_SOUND_COUNT
} myr_sound;

typedef struct {
    int16_t *samples; // left and right in turn; release with free()
    uint32_t frame_count;
} myr_waveform;

myr_waveform myr_synthesise(myr_sound sound);
