#include "client/battle/minimap.h"

#include "client/battle/fog_mask.h"
#include "client/render/draw_list.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { REPAINT_NS = 200 * MYR_NS_PER_MS, ALERT_TICKS = 4 * MYR_TICK_HZ };

struct myr_minimap {
    myr_point map_size;
    double texels_per_fixed;
    myr_image ground, shown;
    uint64_t painted_ns;
    uint32_t start_count;
    myr_point starts[MYR_MAX_PLAYERS];
};

static myr_pixel pixel_of(myr_colour colour) {
    return (myr_pixel){(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), 255};
}

static myr_point point_of_texel(const myr_minimap *minimap, double x, double y) {
    return (myr_point){(myr_fixed)fmin(x / minimap->texels_per_fixed, minimap->map_size.x - 1),
                       (myr_fixed)fmin(y / minimap->texels_per_fixed, minimap->map_size.y - 1)};
}

myr_colour myr_minimap_colour(myr_terrain terrain) {
    static const myr_colour colours[] = {
        [MYR_OPEN] = 0x4c5838ff, [MYR_ROUGH] = 0x584c38ff, [MYR_WATER] = 0x204860ff, [MYR_WALL] = 0x7c7870ff};
    return colours[terrain];
}

static myr_colour ground_colour(const myr_minimap *minimap, const myr_map *map, double x, double y) {
    myr_terrain here = myr_map_terrain_at(map, point_of_texel(minimap, x, y));
    myr_terrain sunward = myr_map_terrain_at(map, point_of_texel(minimap, fmax(x - 1, 0), fmax(y - 1, 0)));
    return myr_colour_mix(myr_minimap_colour(here), MYR_BLACK,
                          sunward == MYR_WALL && here != MYR_WALL ? 0.5F : 0);
}

static void paint_square(const myr_minimap *minimap, myr_image *image, myr_point at, int side,
                         myr_colour colour) {
    int left = (int)lround(at.x * minimap->texels_per_fixed - side / 2.0);
    int top = (int)lround(at.y * minimap->texels_per_fixed - side / 2.0);
    for (int y = MYR_MAX(top, 0); y < MYR_MIN(top + side, (int)image->height); y++)
        for (int x = MYR_MAX(left, 0); x < MYR_MIN(left + side, (int)image->width); x++)
            *myr_image_at(image, (uint32_t)x, (uint32_t)y) = pixel_of(colour);
}

myr_minimap *myr_minimap_create(const myr_map *map) {
    myr_minimap *minimap = MYR_NEW(myr_minimap);
    minimap->map_size = map->size;
    minimap->texels_per_fixed = (double)MYR_INSET_SIDE / MYR_MAX(map->size.x, map->size.y);
    minimap->start_count = map->start_count;
    for (uint32_t i = 0; i < map->start_count; i++) minimap->starts[i] = map->starts[i];

    uint32_t width = (uint32_t)fmax(1, round(map->size.x * minimap->texels_per_fixed));
    uint32_t height = (uint32_t)fmax(1, round(map->size.y * minimap->texels_per_fixed));
    minimap->shown = myr_image_blank(width, height);
    myr_image fine = myr_image_blank(2 * width, 2 * height);
    for (uint32_t y = 0; y < fine.height; y++)
        for (uint32_t x = 0; x < fine.width; x++)
            *myr_image_at(&fine, x, y) = pixel_of(ground_colour(minimap, map, (x + 0.5) / 2, (y + 0.5) / 2));
    minimap->ground = myr_image_halve(&fine);
    myr_image_free(&fine);
    for (uint32_t i = 0; i < map->resource_count; i++)
        paint_square(minimap, &minimap->ground, map->resources[i], 2, 0xffc860ff);
    return minimap;
}

void myr_minimap_destroy(myr_minimap *minimap) {
    if (!minimap) return;
    myr_image_free(&minimap->ground);
    myr_image_free(&minimap->shown);
    free(minimap);
}

// In squares of two texels, since the fog mask is no finer than that.
static void paint_fog(myr_minimap *minimap, const myr_fog_mask *shade) {
    myr_image *image = &minimap->shown;
    for (uint32_t top = 0; top < image->height; top += 2)
        for (uint32_t left = 0; left < image->width; left += 2) {
            uint32_t light = 128 + myr_fog_mask_at(shade, point_of_texel(minimap, left + 1, top + 1)) / 2U;
            for (uint32_t y = top; y < MYR_MIN(top + 2, image->height); y++)
                for (myr_pixel *pixel = myr_image_at(image, left, y);
                     pixel <= myr_image_at(image, MYR_MIN(left + 1, image->width - 1), y); pixel++)
                    *pixel =
                        (myr_pixel){(uint8_t)(pixel->red * light >> 8), (uint8_t)(pixel->green * light >> 8),
                                    (uint8_t)(pixel->blue * light >> 8), 255};
        }
}

// Round by round, so that where players share a cell none hides the rest.
static void paint_armies(myr_minimap *minimap, const myr_picture *picture) {
    for (uint32_t round = 0, least = 1; round < 4; round++, least *= 5)
        for (const myr_crowd *crowd = picture->minimap; crowd < picture->minimap + picture->minimap_count;
             crowd++) {
            if (crowd->count < least) continue;
            uint64_t bits = myr_mix((uint64_t)crowd->seed << 32 | (round * MYR_MAX_PLAYERS + crowd->player));
            myr_point at = {
                crowd->corner.x + (myr_fixed)myr_random_below((uint32_t)bits, (uint32_t)crowd->side),
                crowd->corner.y + (myr_fixed)myr_random_below((uint32_t)(bits >> 32), (uint32_t)crowd->side)};
            paint_square(minimap, &minimap->shown, at, 2,
                         myr_colour_mix(myr_player_colour(crowd->player), MYR_WHITE, crowd->selected * 0.7F));
        }
    const myr_player_state *player_state = &picture->player_state;
    for (const myr_building *known = player_state->buildings;
         known < player_state->buildings + player_state->building_count; known++) {
        int side = picture->defs->kinds[known->kind].components & MYR_VITAL ? 7 : 3;
        paint_square(minimap, &minimap->shown, known->at, side + 2, 0x101014ff);
        paint_square(minimap, &minimap->shown, known->at, side, myr_player_colour(known->player));
    }
}

static void paint_radar_contacts(myr_minimap *minimap, const myr_picture *picture) {
    for (size_t i = 0; i < MYR_MAX_RADAR_CONTACTS; i++) {
        uint32_t square = picture->player_state.radar.squares[i];
        myr_point at = myr_radar_square_centre(square);
        if (square && myr_fog_mask_at(&picture->map_fog, at) < 128)
            paint_square(minimap, &minimap->shown, at, 3, 0xff5040ff);
    }
}

static void repaint(myr_minimap *minimap, const myr_picture *picture) {
    uint64_t now_ns = myr_now_ns();
    if (minimap->painted_ns && now_ns - minimap->painted_ns < REPAINT_NS) return;
    minimap->painted_ns = now_ns;
    myr_image_paste(&minimap->shown, 0, 0, &minimap->ground);
    if (picture->map_fog.columns) paint_fog(minimap, &picture->map_fog);
    paint_radar_contacts(minimap, picture);
    paint_armies(minimap, picture);
}

static myr_rect fitted(const myr_minimap *minimap, myr_rect rect) {
    float aspect = (float)minimap->map_size.x / (float)minimap->map_size.y;
    float width = fminf(rect.width, rect.height * aspect), height = width / aspect;
    return (myr_rect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height};
}

static myr_vec place_on(const myr_minimap *minimap, myr_rect area, myr_point point) {
    return (myr_vec){area.x + area.width * (float)point.x / (float)minimap->map_size.x,
                     area.y + area.height * (float)point.y / (float)minimap->map_size.y};
}

static myr_rect square_about(myr_vec centre, float side) {
    return (myr_rect){centre.x - side / 2, centre.y - side / 2, side, side};
}

static void draw_starts(const myr_minimap *minimap, myr_canvas *canvas, myr_rect area) {
    for (uint32_t seat = 0; seat < minimap->start_count; seat++) {
        myr_vec at = place_on(minimap, area, minimap->starts[seat]);
        char number[12];
        (void)snprintf(number, sizeof number, "%u", seat + 1);
        myr_canvas_sprite(canvas, "disc", square_about(at, 23), myr_player_colour(seat), MYR_MATRIX_PLAIN);
        myr_canvas_sprite(canvas, "disc", square_about(at, 17), 0x101418ff, MYR_MATRIX_PLAIN);
        myr_canvas_text(canvas, (myr_vec){at.x, at.y - 8}, number,
                        (myr_text_style){.size = 12, .align = MYR_ALIGN_CENTRE});
    }
}

static void draw_alerts(const myr_minimap *minimap, myr_canvas *canvas, myr_rect area,
                        const myr_picture *picture) {
    for (const myr_alert *alert = picture->player_state.alerts;
         alert < picture->player_state.alerts + picture->player_state.alert_count; alert++) {
        float age = (float)fmax(picture->tick - alert->tick, 0), pulse = fmodf(age / MYR_TICK_HZ, 1);
        bool is_own = alert->player == picture->player_state.player;
        if (age < ALERT_TICKS)
            myr_canvas_sprite(
                canvas, "ring",
                square_about(place_on(minimap, area, alert->at), (is_own ? 44 : 28) * (1 - 0.8F * pulse)),
                myr_colour_fade(is_own ? 0xff4030ff : 0xffd040ff, 0.4F + pulse), MYR_MATRIX_PLAIN);
    }
}

void myr_minimap_draw(myr_minimap *minimap, myr_canvas *canvas, myr_rect rect, const myr_picture *picture,
                      const myr_camera *camera) {
    myr_rect area = fitted(minimap, rect);
    if (picture) repaint(minimap, picture);
    myr_canvas_inset(canvas, area, picture ? &minimap->shown : &minimap->ground);
    myr_canvas_push_clip(canvas, rect);
    if (picture)
        draw_alerts(minimap, canvas, area, picture);
    else
        draw_starts(minimap, canvas, area);
    if (camera) {
        myr_box box = myr_camera_box(camera);
        myr_vec low = place_on(minimap, area, box.low), high = place_on(minimap, area, box.high);
        myr_rect seen = myr_rect_overlap((myr_rect){low.x, low.y, high.x - low.x, high.y - low.y},
                                         myr_rect_grow(area, -1));
        myr_canvas_outline(canvas, myr_rect_grow(seen, 1), 1, 0xffffffe0);
    }
    myr_canvas_pop_clip(canvas);
}

myr_point myr_minimap_to_world(const myr_minimap *minimap, myr_rect rect, myr_vec point) {
    myr_rect area = fitted(minimap, rect);
    return (myr_point){
        (myr_fixed)((double)myr_ramp(point.x, area.x, area.x + area.width) * (minimap->map_size.x - 1)),
        (myr_fixed)((double)myr_ramp(point.y, area.y, area.y + area.height) * (minimap->map_size.y - 1))};
}

myr_camera myr_minimap_camera(const myr_minimap *minimap, myr_rect rect) {
    myr_rect area = fitted(minimap, rect);
    double zoom = area.width / myr_to_px(minimap->map_size.x);
    return (myr_camera){.x = -area.x / zoom, .y = -area.y / zoom, .zoom = zoom};
}
