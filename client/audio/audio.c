#include "client/audio/audio.h"

#include <math.h>
#include <stdlib.h>

#include <SDL.h>
#include <SDL_mixer.h>

#include "shared/base/memory.h"

#define BUFFER_FRAMES 1024
#define CLOSE_REACH_PX 2500.0F
#define FAINTEST_GAIN 0.02F
#define BATTLE_HEADROOM 0.55F
#define REPEAT_GAP_MS 55 // closer than this, two of one sound merge into a buzz

enum { INTERFACE_GROUP = 1, BATTLE_GROUP };

struct myr_audio {
    bool has_device;
    float volume;
    myr_waveform waveforms[MYR_SOUND_COUNT];
    Mix_Chunk *chunks[MYR_SOUND_COUNT];
    myr_sound_placement offers[MYR_SOUND_COUNT];
    uint64_t quiet_until_ms[MYR_SOUND_COUNT];
};

myr_sound_placement myr_place_sound(myr_audio_listener listener, float x, float y) {
    float across = (x - listener.x) / listener.reach, down = (y - listener.y) / listener.reach;
    float distance_squared = across * across + down * down;
    float height = fminf(1, sqrtf(CLOSE_REACH_PX / listener.reach));
    return (myr_sound_placement){height / (1 + distance_squared * distance_squared),
                                 fmaxf(-1, fminf(across, 1))};
}

myr_audio *myr_audio_open(bool mute) {
    myr_audio *audio = MYR_NEW(myr_audio);
    audio->volume = 1;
    if (mute || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return audio;
    // With no change allowed, SDL converts our format to whatever the device takes.
    if (Mix_OpenAudioDevice(MYR_SAMPLE_HZ, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return audio;
    }
    audio->has_device = true;
    int voices = Mix_AllocateChannels(MYR_INTERFACE_VOICES + MYR_BATTLE_VOICES);
    for (int voice = 0; voice < voices; voice++)
        Mix_GroupChannel(voice, voice < MYR_INTERFACE_VOICES ? INTERFACE_GROUP : BATTLE_GROUP);
    for (myr_sound sound = 0; sound < MYR_SOUND_COUNT; sound++) {
        myr_waveform waveform = audio->waveforms[sound] = myr_synthesise(sound);
        audio->chunks[sound] = Mix_QuickLoad_RAW((Uint8 *)waveform.samples,
                                                 waveform.frame_count * 2 * (uint32_t)sizeof(int16_t));
    }
    return audio;
}

void myr_audio_close(myr_audio *audio) {
    if (!audio) return;
    if (audio->has_device) {
        for (myr_sound sound = 0; sound < MYR_SOUND_COUNT; sound++) {
            Mix_FreeChunk(audio->chunks[sound]);
            free(audio->waveforms[sound].samples);
        }
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    free(audio);
}

void myr_audio_set_volume(myr_audio *audio, float volume) {
    audio->volume = volume;
}

// When a group's voices are all busy, the oldest sound, which has faded most, gives way.
static void play_in_group(myr_audio *audio, myr_sound sound, int group, myr_sound_placement placement) {
    if (!audio->has_device || audio->volume <= 0) return;
    int voice = Mix_GroupAvailable(group);
    if (voice < 0) voice = Mix_GroupOldest(group);
    if (voice < 0) return;
    Mix_HaltChannel(voice);
    Mix_Volume(voice, (int)(MIX_MAX_VOLUME * audio->volume * placement.gain));
    Mix_SetPanning(voice, (Uint8)(255 - 180 * fmaxf(placement.pan, 0)),
                   (Uint8)(255 - 180 * fmaxf(-placement.pan, 0)));
    Mix_PlayChannel(voice, audio->chunks[sound], 0);
}

void myr_audio_play(myr_audio *audio, myr_sound sound) {
    play_in_group(audio, sound, INTERFACE_GROUP, (myr_sound_placement){.gain = 1});
}

void myr_audio_offer(myr_audio *audio, myr_sound sound, myr_sound_placement placement) {
    if (placement.gain > audio->offers[sound].gain) audio->offers[sound] = placement;
}

void myr_audio_flush(myr_audio *audio) {
    uint64_t now_ms = SDL_GetTicks64();
    for (myr_sound sound = 0; sound < MYR_SOUND_COUNT; sound++) {
        myr_sound_placement offer = audio->offers[sound];
        audio->offers[sound] = (myr_sound_placement){0};
        if (offer.gain < FAINTEST_GAIN || now_ms < audio->quiet_until_ms[sound]) continue;
        audio->quiet_until_ms[sound] = now_ms + REPEAT_GAP_MS;
        offer.gain *= BATTLE_HEADROOM;
        play_in_group(audio, sound, BATTLE_GROUP, offer);
    }
}

uint32_t myr_audio_voices_playing(const myr_audio *audio) {
    return audio->has_device ? (uint32_t)Mix_Playing(-1) : 0;
}
