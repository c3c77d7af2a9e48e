#include "client/audio/audio.h"

#include <SDL.h>
#include <criterion/criterion.h>
#include <stdlib.h>

Test(audio, every_sound_is_audible_unclipped_and_ends_in_silence) {
    for (myr_sound sound = 0; sound < MYR_SOUND_COUNT; sound++) {
        myr_waveform waveform = myr_synthesise(sound);
        int peak = 0;
        for (uint32_t i = 0; i < 2 * waveform.frame_count; i++)
            if (abs(waveform.samples[i]) > peak) peak = abs(waveform.samples[i]);
        cr_assert(peak > 3000 && peak < 32000, "sound %d peaks at %d", sound, peak);
        cr_assert_lt(abs(waveform.samples[2 * waveform.frame_count - 1]), 50);
        free(waveform.samples);
    }
}

Test(audio, sounds_fade_with_distance_and_height_and_come_from_their_side) {
    myr_audio_listener close = {1000, 1000, 2000}, high = {1000, 1000, 40000};
    myr_sound_placement middle = myr_place_sound(close, 1000, 1000),
                        left = myr_place_sound(close, -1000, 1000);
    cr_assert(middle.gain == 1 && middle.pan == 0);
    cr_assert(left.gain == 0.5F && left.pan == -1);
    cr_assert_lt(myr_place_sound(close, 9000, 1000).gain, 0.01);
    cr_assert_float_eq(myr_place_sound(high, 1000, 1000).gain, 0.25, 0.001);
}

Test(audio, a_storm_of_sounds_takes_few_voices) {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    myr_audio *audio = myr_audio_open(false);
    for (int i = 0; i < 1000; i++)
        myr_audio_offer(audio, MYR_SOUND_COLLAPSE, (myr_sound_placement){.gain = 1});
    myr_audio_flush(audio);
    cr_assert_leq(myr_audio_voices_playing(audio), 1);
    uint32_t most = 0;
    for (int i = 0; i < 100; i++) {
        myr_audio_play(audio, MYR_SOUND_VICTORY);
        uint32_t playing = myr_audio_voices_playing(audio);
        if (playing > most) most = playing;
    }
    cr_assert(most >= MYR_INTERFACE_VOICES && most <= MYR_INTERFACE_VOICES + 1, "%u voices", most);
    myr_audio_close(audio);
    SDL_Quit();
}

Test(audio, no_device_is_no_error) {
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    myr_audio *audio = myr_audio_open(false);
    myr_audio_play(audio, MYR_SOUND_ALERT);
    cr_assert_eq(myr_audio_voices_playing(audio), 0);
    myr_audio_close(audio);
    SDL_Quit();
}
