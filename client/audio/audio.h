// Plays sounds on a fixed number of voices. Without an audio device every call does nothing.
#pragma once

#include <stdbool.h>

#include "client/audio/synth.h"

#define MYR_INTERFACE_VOICES 4
#define MYR_BATTLE_VOICES 20

typedef struct myr_audio myr_audio;

// The middle of the view and half its width, in world px.
typedef struct {
    float x, y, reach;
} myr_audio_listener;

typedef struct {
    float gain; // 0 to 1
    float pan;  // -1 is left, 1 right
} myr_sound_placement;

// Sounds fade beyond the edge of the view, and as the camera rises.
myr_sound_placement myr_place_sound(myr_audio_listener listener, float x, float y);

myr_audio *myr_audio_open(bool mute);
void myr_audio_close(myr_audio *audio);
void myr_audio_set_volume(myr_audio *audio, float volume);
// On voices of their own, so that no battle drowns an alert.
void myr_audio_play(myr_audio *audio, myr_sound sound);
// Offers a sound of the battle. Of each sound, only the loudest offer before the next flush is played.
void myr_audio_offer(myr_audio *audio, myr_sound sound, myr_sound_placement placement);
void myr_audio_flush(myr_audio *audio);
uint32_t myr_audio_voices_playing(const myr_audio *audio);
