#include "client/scenes/match/camera_rig.h"

#define JUMP_SECONDS 0.3F
#define ZOOM_STEPS_PER_SECOND 7.0F // while a key or trigger is held
#define ZOOM_EASING_PER_SECOND 16.0F
#define PAN_SCREENS_PER_SECOND 1.3F // in heights
#define EDGE_POINTS 5.0F
#define CLOSE_VIEW_PX 9000.0 // where leaving the overview lands, if no closer view is remembered

static void jump(myr_camera_rig *rig, myr_point to, double zoom, double now) {
    rig->jump_from = rig->camera;
    rig->jump_to = (myr_camera){myr_to_px(to.x), myr_to_px(to.y), zoom, {0, 0}};
    rig->jump = (myr_tween){0};
    myr_tween_to(&rig->jump, 1, JUMP_SECONDS, MYR_EASE_IN_OUT, now);
    rig->jumping = true;
    rig->zoom_left = 0;
}

void myr_rig_put(myr_camera_rig *rig, myr_point centre) {
    rig->camera.x = myr_to_px(centre.x);
    rig->camera.y = myr_to_px(centre.y);
    rig->jumping = false;
}

myr_camera myr_rig_overview(const myr_camera_rig *rig) {
    myr_vec screen = rig->camera.screen;
    myr_rect room = rig->overview_room.width > 0 ? rig->overview_room : (myr_rect){0, 0, screen.x, screen.y};
    myr_camera camera = myr_camera_fit((myr_box){.high = rig->map_size}, (myr_vec){room.width, room.height});
    camera.screen = screen;
    myr_camera_pan(&camera,
                   (myr_vec){(screen.x - room.width) / 2 - room.x, (screen.y - room.height) / 2 - room.y});
    return camera;
}

bool myr_rig_shows_whole_map(const myr_camera_rig *rig) {
    return rig->camera.zoom <= myr_rig_overview(rig).zoom * 1.1;
}

static void jump_to_view(myr_camera_rig *rig, myr_camera view, double now) {
    jump(rig, (myr_point){myr_from_px(view.x), myr_from_px(view.y)}, view.zoom, now);
}

// From the overview it dives, since the place is in view already.
void myr_rig_go_to(myr_camera_rig *rig, myr_point to, double now) {
    double close = rig->zoom_before_overview > 0
                       ? rig->zoom_before_overview
                       : fmax(rig->camera.screen.x / CLOSE_VIEW_PX, 2 * myr_rig_overview(rig).zoom);
    jump(rig, to, myr_rig_shows_whole_map(rig) ? fmin(close, MYR_CLOSEST_ZOOM) : rig->camera.zoom, now);
}

static void toggle_overview(myr_camera_rig *rig, myr_vec pointer, double now) {
    if (myr_rig_shows_whole_map(rig)) {
        myr_point pointed = myr_camera_to_world(&rig->camera, pointer);
        myr_rig_go_to(rig, myr_point_within(pointed, rig->map_size), now);
        return;
    }
    rig->zoom_before_overview = rig->camera.zoom;
    jump_to_view(rig, myr_rig_overview(rig), now);
}

static myr_vec pointer_or_centre(const myr_input *input) {
    return input->pointer_inside ? (myr_vec){input->x, input->y}
                                 : (myr_vec){input->width / 2, input->height / 2};
}

static void keep_grabbed_point(myr_camera_rig *rig, const myr_input *input) {
    rig->camera.x = myr_to_px(rig->grabbed.x) - (input->x - input->width / 2) / rig->camera.zoom;
    rig->camera.y = myr_to_px(rig->grabbed.y) - (input->y - input->height / 2) / rig->camera.zoom;
}

void myr_rig_handle(myr_camera_rig *rig, myr_input *input, double now) {
    myr_vec pointer = pointer_or_centre(input);
    float steps = input->event.wheel_steps;
    if (steps > 0 && (input->event.action == MYR_DO_ZOOM_IN || input->event.action == MYR_DO_ZOOM_OUT) &&
        myr_input_take(input, input->event.action)) {
        rig->zoom_left += input->event.action == MYR_DO_ZOOM_IN ? steps : -steps;
        rig->zoom_anchor = pointer;
        rig->jumping = false;
    }
    if (myr_input_take(input, MYR_DO_OVERVIEW)) toggle_overview(rig, pointer, now);
    for (uint32_t i = 0; i < MYR_BOOKMARKS; i++) {
        if (myr_input_take(input, MYR_DO_SET_BOOKMARK + i)) rig->bookmarks[i] = rig->camera;
        if (myr_input_take(input, MYR_DO_BOOKMARK + i) && rig->bookmarks[i].zoom > 0)
            jump_to_view(rig, rig->bookmarks[i], now);
    }
    if (myr_input_take(input, MYR_DO_DRAG_CAMERA)) {
        rig->dragging = true;
        rig->jumping = false;
        rig->grabbed = myr_camera_to_world(&rig->camera, pointer);
    }
    if (rig->dragging && myr_input_released(input, MYR_DO_DRAG_CAMERA)) {
        keep_grabbed_point(rig, input);
        rig->dragging = false;
    }
}

static float edge_push(float at, float length, float edge) {
    return (float)(at >= length - edge) - (float)(at < edge);
}

static myr_vec pan_push(const myr_input *input, const myr_settings *settings) {
    myr_vec push = {myr_input_amount(input, MYR_DO_PAN_RIGHT) - myr_input_amount(input, MYR_DO_PAN_LEFT),
                    myr_input_amount(input, MYR_DO_PAN_DOWN) - myr_input_amount(input, MYR_DO_PAN_UP)};
    if (settings->edge_scroll && input->pointer_inside && !input->unfocused) {
        push.x += edge_push(input->x, input->width, EDGE_POINTS * input->pixels_per_point);
        push.y += edge_push(input->y, input->height, EDGE_POINTS * input->pixels_per_point);
    }
    return push;
}

static void steer(myr_camera_rig *rig, const myr_input *input, const myr_settings *settings, float seconds) {
    float held_zoom = myr_input_amount(input, MYR_DO_ZOOM_IN) - myr_input_amount(input, MYR_DO_ZOOM_OUT);
    myr_vec push = pan_push(input, settings);
    if (held_zoom != 0 || push.x != 0 || push.y != 0) rig->jumping = false;
    if (held_zoom != 0) {
        rig->zoom_left += held_zoom * ZOOM_STEPS_PER_SECOND * seconds;
        rig->zoom_anchor = pointer_or_centre(input);
    }
    double speed = PAN_SCREENS_PER_SECOND * input->height * (float)settings->scroll_percent / 100;
    rig->camera.x += push.x * speed * seconds / rig->camera.zoom;
    rig->camera.y += push.y * speed * seconds / rig->camera.zoom;
}

// The width of the view changes in step with its centre, so the goal never leaves the screen on the way.
static void follow_jump(myr_camera_rig *rig, double now) {
    const myr_camera *from = &rig->jump_from, *to = &rig->jump_to;
    double share = myr_tween_value(&rig->jump, now);
    rig->camera.x = from->x + (to->x - from->x) * share;
    rig->camera.y = from->y + (to->y - from->y) * share;
    rig->camera.zoom = 1 / ((1 - share) / from->zoom + share / to->zoom);
    rig->jumping = !myr_tween_is_done(&rig->jump, now);
}

void myr_rig_update(myr_camera_rig *rig, const myr_input *input, const myr_settings *settings, bool steerable,
                    double now, float seconds) {
    rig->camera.screen = (myr_vec){input->width, input->height};
    rig->dragging &= myr_input_held(input, MYR_DO_DRAG_CAMERA);
    if (steerable && !rig->dragging) steer(rig, input, settings, seconds);
    if (rig->jumping) follow_jump(rig, now);
    if (rig->zoom_left != 0) {
        float share = fabsf(rig->zoom_left) < 0.01F ? 1 : 1 - expf(-ZOOM_EASING_PER_SECOND * seconds);
        myr_camera_zoom_at(&rig->camera, rig->zoom_anchor, powf(MYR_ZOOM_PER_STEP, rig->zoom_left * share),
                           rig->map_size);
        rig->zoom_left *= 1 - share;
    }
    if (rig->dragging) keep_grabbed_point(rig, input);
    myr_camera_confine(&rig->camera, rig->map_size);
}
