#include "client/battle/camera.h"

#define FURTHEST_SHARE_OF_SCREEN 0.55 // that the whole map takes

static double zoom_to_fit(double width, double height, myr_vec screen) {
    return fmin(screen.x / fmax(width, 1), screen.y / fmax(height, 1));
}

myr_camera myr_camera_fit(myr_box box, myr_vec screen) {
    double left = myr_to_px(box.low.x), top = myr_to_px(box.low.y);
    double width = myr_to_px(box.high.x) - left, height = myr_to_px(box.high.y) - top;
    return (myr_camera){left + width / 2, top + height / 2, zoom_to_fit(width, height, screen), screen};
}

myr_box myr_camera_box(const myr_camera *camera) {
    return (myr_box){myr_camera_to_world(camera, (myr_vec){0}), myr_camera_to_world(camera, camera->screen)};
}

myr_point myr_camera_to_world(const myr_camera *camera, myr_vec on_screen) {
    return (myr_point){myr_from_px(camera->x + (on_screen.x - camera->screen.x / 2) / camera->zoom),
                       myr_from_px(camera->y + (on_screen.y - camera->screen.y / 2) / camera->zoom)};
}

myr_vec myr_camera_to_screen(const myr_camera *camera, myr_point in_world) {
    return (myr_vec){(float)((myr_to_px(in_world.x) - camera->x) * camera->zoom) + camera->screen.x / 2,
                     (float)((myr_to_px(in_world.y) - camera->y) * camera->zoom) + camera->screen.y / 2};
}

void myr_camera_pan(myr_camera *camera, myr_vec screen_px) {
    camera->x += screen_px.x / camera->zoom;
    camera->y += screen_px.y / camera->zoom;
}

void myr_camera_zoom_at(myr_camera *camera, myr_vec anchor, double factor, myr_point map_size) {
    double furthest =
        FURTHEST_SHARE_OF_SCREEN * zoom_to_fit(myr_to_px(map_size.x), myr_to_px(map_size.y), camera->screen);
    myr_vec offset = {anchor.x - camera->screen.x / 2, anchor.y - camera->screen.y / 2};
    myr_camera_pan(camera, offset);
    // A view that began beyond a bound stays where it is rather than jump back.
    camera->zoom =
        MYR_CLAMP(camera->zoom * factor, fmin(furthest, camera->zoom), fmax(MYR_CLOSEST_ZOOM, camera->zoom));
    myr_camera_pan(camera, (myr_vec){-offset.x, -offset.y});
}

void myr_camera_confine(myr_camera *camera, myr_point map_size) {
    camera->x = MYR_CLAMP(camera->x, 0, myr_to_px(map_size.x));
    camera->y = MYR_CLAMP(camera->y, 0, myr_to_px(map_size.y));
}

static double inside(double centre, double shown, double length) {
    return shown < length ? MYR_CLAMP(centre, shown / 2, length - shown / 2) : length / 2;
}

void myr_camera_fill_with_map(myr_camera *camera, myr_point map_size) {
    camera->x = inside(camera->x, camera->screen.x / camera->zoom, myr_to_px(map_size.x));
    camera->y = inside(camera->y, camera->screen.y / camera->zoom, myr_to_px(map_size.y));
}
