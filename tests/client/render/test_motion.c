// Tweens, animations and particles.
#include <criterion/criterion.h>
#include <string.h>

#include "client/render/particles.h"
#include "client/render/tween.h"

Test(tweens, every_easing_but_the_kick_runs_from_start_to_goal) {
    for (myr_easing easing = MYR_EASE_LINEAR; easing < MYR_EASE_KICK; easing++) {
        myr_tween tween = {.from = 10, .to = 20, .seconds = 2, .easing = easing, .start = 100};
        cr_assert(myr_tween_value(&tween, 99) == 10 && myr_tween_value(&tween, 100) == 10);
        cr_assert_float_eq(myr_tween_value(&tween, 101.999), 20, 0.05);
        cr_assert(!myr_tween_is_done(&tween, 101.999) && myr_tween_is_done(&tween, 102));
    }
    cr_assert(myr_ease(MYR_EASE_IN, 0.5F) < 0.5F && myr_ease(MYR_EASE_OUT, 0.5F) > 0.5F);
    myr_tween recoil = {.to = 8, .seconds = 1, .easing = MYR_EASE_KICK};
    cr_assert(myr_tween_value(&recoil, 0) == 8 && myr_tween_value(&recoil, 1) == 0);
}

Test(tweens, a_new_goal_sets_out_from_the_present_value) {
    myr_tween tween = {0};
    myr_tween_to(&tween, 10, 1, MYR_EASE_LINEAR, 0);
    myr_tween_to(&tween, 10, 1, MYR_EASE_LINEAR, 0.25);
    myr_tween_to(&tween, 0, 1, MYR_EASE_LINEAR, 0.5);
    cr_assert(myr_tween_value(&tween, 0.5) == 5 && myr_tween_value(&tween, 1) == 2.5F);
}

// A digit for each second, and a dash once it is over.
static void assert_plays(myr_animation animation, const char *expected) {
    char shown[16] = "";
    for (size_t i = 0; expected[i]; i++) {
        int frame = myr_animation_frame(&animation, (float)i + 0.5F);
        shown[i] = "-0123"[frame + 1];
    }
    cr_assert_str_eq(shown, expected);
}

Test(animations, forward_reverse_and_ping_pong_loop_or_end) {
    assert_plays((myr_animation){4, 4, MYR_PLAY_FORWARD, false}, "0123--");
    assert_plays((myr_animation){4, 4, MYR_PLAY_FORWARD, true}, "012301");
    assert_plays((myr_animation){4, 4, MYR_PLAY_REVERSE, true}, "321032");
    assert_plays((myr_animation){4, 6, MYR_PLAY_PING_PONG, true}, "012321012");
    assert_plays((myr_animation){1, 2, MYR_PLAY_PING_PONG, false}, "00-");
}

static myr_effects effects;
static myr_error error;

static bool read_emitter(const char *emitter) {
    char text[512];
    snprintf(text, sizeof text, "{\"version\": 1, \"emitters\": {\"puff\": %s}}", emitter);
    json_t *source = json_loads(text, 0, NULL);
    bool read = myr_effects_read(source, &effects, &error);
    json_decref(source);
    return read;
}

static myr_particles *pool_for(const char *emitter, uint32_t capacity) {
    static myr_art only = {.name = "missing", .box = {-1, -1, 2, 2}, .extent = {2, 2}};
    cr_assert(read_emitter(emitter), "%s", error.text);
    myr_effects_bind(&effects, &(myr_atlas){.art_count = 1, .art = &only});
    return myr_particles_create(&effects, 2, capacity);
}

static myr_sprite first_shown;

static uint32_t shown_at(myr_particles *particles, double now, float detail) {
    myr_sprites list = {0};
    myr_particles_advance(particles, now, 0);
    myr_particles_draw(particles, (myr_rect){-500, -500, 1000, 1000}, detail, &list);
    uint32_t count = list.count;
    if (count) first_shown = list.items[0];
    myr_sprites_free(&list);
    return count;
}

Test(particles, a_burst_flies_as_it_is_aimed_and_removes_itself) {
    myr_particles *particles = pool_for("{\"particles\": [{\"sprite\": \"a\", \"count\": 5, \"life\": 2, "
                                        "\"size\": 10, \"speed\": 100, \"spread\": 0}]}",
                                        8);
    cr_assert_eq(myr_particles_play(particles, effects.emitters, (myr_transform){30, 0, MYR_TAU / 4, 2}), 0);
    cr_assert_eq(shown_at(particles, 1, 1), 5);
    cr_assert(fabsf(first_shown.x - 30) < 0.01F && fabsf(first_shown.y - 200) < 0.01F &&
              first_shown.width == 20);
    myr_particles_play(particles, effects.emitters, MYR_NO_TRANSFORM);
    cr_assert_eq(shown_at(particles, 1, 1), 8, "a full pool leaves out what is new");
    cr_assert_eq(shown_at(particles, 2, 1), 3);
    cr_assert_eq(shown_at(particles, 3, 1), 0);
    myr_particles_destroy(particles);
}

Test(particles, a_timed_emitter_gives_as_many_at_any_frame_rate_and_frees_its_place) {
    myr_particles *particles = pool_for(
        "{\"seconds\": 2, \"particles\": [{\"sprite\": \"a\", \"rate\": 8, \"life\": 5, \"size\": 10}]}", 64);
    for (int round = 0, frames = 1; round < 4; round++, frames *= 8) {
        cr_assert_eq(shown_at(particles, 10.0 * round, 1), 0);
        myr_particles_play(particles, effects.emitters, MYR_NO_TRANSFORM);
        for (int frame = 1; frame <= frames; frame++)
            myr_particles_advance(particles, 10.0 * round + 4.0 * frame / frames, 0);
        cr_assert_eq(shown_at(particles, 10.0 * round + 4, 1), 16, "in %d frames", frames);
    }
    myr_particles_destroy(particles);
}

Test(particles, a_looping_emitter_runs_until_it_is_stopped) {
    myr_particles *particles = pool_for("{\"loop\": true, \"particles\": [{\"sprite\": \"a\", \"rate\": 10, "
                                        "\"life\": 1, \"size\": 10, \"optional\": true}]}",
                                        64);
    myr_emitter emitter = myr_particles_play(particles, effects.emitters, MYR_NO_TRANSFORM);
    for (int second = 1; second < 50; second++) cr_assert_eq(shown_at(particles, second, 1), 10);
    cr_assert_eq(shown_at(particles, 49, 0), 0, "optional ones go with the detail");
    myr_particles_move(particles, emitter, (myr_transform){.x = 5000, .scale = 1});
    cr_assert_eq(shown_at(particles, 50, 1), 0, "out of view");
    myr_particles_move(particles, emitter, MYR_NO_TRANSFORM);
    myr_particles_stop(particles, emitter);
    cr_assert_eq(shown_at(particles, 51, 1), 0);
    myr_particles_destroy(particles);
}

Test(particles, a_wrong_description_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"{\"particles\": []}", "emitters.puff: particles: the list is empty"},
        {"{\"particles\": [{\"sprite\": \"a\", \"life\": 1, \"size\": 1, \"sped\": 1}]}", "sped"},
        {"{\"particles\": [{\"sprite\": \"a\", \"life\": [1, 2, 3], \"size\": 1}]}", "particles[0]: life"},
        {"{\"particles\": [{\"sprite\": \"a\", \"life\": 1, \"size\": 1, \"colour\": \"red\"}]}", "colour"},
        {"{\"particles\": [{\"sprite\": \"a\", \"life\": 1, \"size\": 1, \"animation\": {\"frames\": 33}}]}",
         "frames"},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        cr_assert(!read_emitter(cases[i][0]) && strstr(error.text, cases[i][1]), "%s", error.text);
}
