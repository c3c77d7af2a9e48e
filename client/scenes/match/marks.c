#include "client/scenes/match/marks.h"

#define PING_SIDE 56.0F
#define PING_RINGS 2

static myr_vec place_of(const myr_camera *camera, myr_point point, float scale) {
    myr_vec at = myr_camera_to_screen(camera, point);
    return (myr_vec){at.x / scale, at.y / scale};
}

static void draw_round(myr_canvas *canvas, const char *sprite, myr_vec at, float side, myr_colour colour) {
    myr_canvas_sprite(canvas, sprite, (myr_rect){at.x - side / 2, at.y - side / 2, side, side}, colour,
                      MYR_MATRIX_PLAIN);
}

void myr_mark_draw(const myr_mark *mark, myr_canvas *canvas, const myr_camera *camera, float scale,
                   float age) {
    float opacity = myr_ramp(age, MYR_MARK_SECONDS, MYR_MARK_SECONDS - 2);
    if (opacity <= 0) return;
    myr_colour author = mark->seat == MYR_SPECTATOR ? MYR_WHITE : myr_player_colour((uint32_t)mark->seat);
    myr_colour colour = myr_colour_fade(myr_colour_mix(author, MYR_WHITE, 0.45F), opacity),
               shadow = myr_colour_fade(MYR_BLACK, 0.6F * opacity);
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 1; i < mark->count; i++)
            myr_canvas_line(canvas, place_of(camera, mark->points[i - 1], scale),
                            place_of(camera, mark->points[i], scale), pass ? 2.5F : 5,
                            pass ? colour : shadow);
    if (mark->count != 1) return;
    myr_vec at = place_of(camera, mark->points[0], scale);
    draw_round(canvas, "disc", at, 13, shadow);
    draw_round(canvas, "disc", at, 9, colour);
    for (int ring = 0; ring < PING_RINGS; ring++) {
        float spread = fmodf(age + (float)ring / PING_RINGS, 1);
        draw_round(canvas, "ring", at, 10 + PING_SIDE * spread, myr_colour_fade(colour, 1.4F * (1 - spread)));
    }
}
