#include "client/scenes/match/camera_rig.h"

#include <criterion/criterion.h>

#include "tests/client/input/events.h"

static myr_settings settings;
static myr_input input;
static myr_camera_rig rig;
static double now;

static void set_up(void) {
    myr_settings_reset(&settings);
    myr_input_init(&input, &settings.binds);
    myr_input_resize(&input, 1280, 720, 1);
    rig = (myr_camera_rig){.camera = {50000, 50000, 0.2, {1280, 720}},
                           .map_size = {100000 * MYR_PX, 100000 * MYR_PX}};
}

TestSuite(camera_rig, .init = set_up);

static void feed(SDL_Event event) {
    if (myr_input_feed(&input, &event)) myr_rig_handle(&rig, &input, now);
}

static void pass_a_second(bool steerable) {
    for (int frame = 0; frame < 20; frame++) {
        myr_rig_update(&rig, &input, &settings, steerable, now += 0.05, 0.05F);
        myr_input_end_frame(&input);
    }
}

static myr_point world_at(float x, float y) {
    return myr_camera_to_world(&rig.camera, (myr_vec){x, y});
}

Test(camera_rig, zooming_keeps_what_is_under_the_pointer) {
    myr_point before = world_at(1000, 200);
    feed(motion_event(1000, 200));
    feed(wheel_event(3));
    pass_a_second(true);
    cr_assert_float_eq(rig.camera.zoom, 0.2 * 1.3 * 1.3 * 1.3, 1e-4);
    cr_assert_lt(myr_distance(before, world_at(1000, 200)), MYR_PX);
}

Test(camera_rig, a_drag_within_one_frame_moves_the_ground_with_the_pointer) {
    myr_point grabbed = world_at(300, 300);
    feed(mouse_event(SDL_BUTTON_MIDDLE, 300, 300, true));
    feed(mouse_event(SDL_BUTTON_MIDDLE, 700, 500, false));
    pass_a_second(true);
    cr_assert_lt(myr_distance(grabbed, world_at(700, 500)), MYR_PX);
}

Test(camera_rig, the_edge_scrolls_until_chat_opens_or_focus_is_lost) {
    feed(motion_event(1279, 300));
    pass_a_second(true);
    double reached = rig.camera.x;
    cr_assert(reached > 53000 && rig.camera.y == 50000);
    feed(KEY(RIGHT, true));
    pass_a_second(false);
    feed(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
    pass_a_second(true);
    cr_assert_eq(rig.camera.x, reached);
}

Test(camera_rig, the_overview_key_goes_out_and_dives_to_the_pointer) {
    feed(KEY(TAB, true));
    feed(KEY(TAB, false));
    pass_a_second(true);
    cr_assert_float_eq(rig.camera.zoom, myr_rig_overview(&rig).zoom, 1e-9);
    feed(motion_event(500, 100));
    myr_point pointed = world_at(500, 100);
    feed(KEY(TAB, true));
    pass_a_second(true);
    cr_assert_float_eq(rig.camera.zoom, 0.2, 1e-9);
    cr_assert_lt(myr_distance(pointed, world_at(640, 360)), MYR_PX);
}
