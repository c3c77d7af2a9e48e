// Paints shapes from their signed distances, which give smooth edges, bevels and contact shadows alike.
#include "tools/atlas/art.h"

#include "shared/base/memory.h"

#include <stb_perlin.h>
#include <stdlib.h>

static const myr_vec to_sun = {-0.62F, -0.78F};

typedef struct {
    float colour[3], alpha; // premultiplied
} paint;

typedef struct {
    uint32_t width, height;
    myr_vec corner;
    float texel; // in px
    float seed;
    paint *texels;
} paint_target;

// One of a shape's copies.
typedef struct {
    const myr_shape *shape;
    myr_vec shift;
    float cosine, sine, flip, seed;
} copy;

static float clouds(myr_vec at, float wavelength, float seed) {
    return stb_perlin_fbm_noise3(at.x / wavelength, at.y / wavelength, seed, 2.1F, 0.5F, 3);
}

static float distance_to_segment(myr_vec point, const float *from, const float *to) {
    myr_vec along = {to[0] - from[0], to[1] - from[1]}, off = {point.x - from[0], point.y - from[1]};
    float share =
        myr_ramp(off.x * along.x + off.y * along.y, 0, along.x * along.x + along.y * along.y + 1e-6F);
    return hypotf(off.x - along.x * share, off.y - along.y * share);
}

static float distance_to_polygon(myr_vec point, const float *numbers, uint32_t count) {
    float nearest = INFINITY;
    bool inside = false;
    for (uint32_t i = 0; i < count; i += 2) {
        const float *from = numbers + i, *to = numbers + (i + 2) % count;
        nearest = fminf(nearest, distance_to_segment(point, from, to));
        if ((from[1] > point.y) != (to[1] > point.y) &&
            point.x < myr_lerp(from[0], to[0], (point.y - from[1]) / (to[1] - from[1])))
            inside = !inside;
    }
    return inside ? -nearest : nearest;
}

static float distance_to_form(const myr_shape *shape, myr_vec point) {
    const float *numbers = shape->numbers;
    if (shape->form == MYR_SHAPE_DISC) return hypotf(point.x - numbers[0], point.y - numbers[1]) - numbers[2];
    if (shape->form == MYR_SHAPE_LINE)
        return distance_to_segment(point, numbers, numbers + 2) - numbers[4] / 2;
    if (shape->form == MYR_SHAPE_POLYGON)
        return distance_to_polygon(point, numbers, shape->number_count) - shape->round;
    float dx = fabsf(point.x - numbers[0]) - numbers[2] / 2 + shape->round;
    float dy = fabsf(point.y - numbers[1]) - numbers[3] / 2 + shape->round;
    return hypotf(fmaxf(dx, 0), fmaxf(dy, 0)) + fminf(fmaxf(dx, dy), 0) - shape->round;
}

// Negative inside.
static float smooth_distance(const copy *placed, myr_vec at) {
    const myr_shape *shape = placed->shape;
    myr_vec turned = {at.x * placed->cosine + at.y * placed->sine,
                      at.y * placed->cosine - at.x * placed->sine};
    float distance = distance_to_form(
        shape, (myr_vec){turned.x - placed->shift.x, turned.y * placed->flip - placed->shift.y});
    return shape->outline > 0 ? fabsf(distance + shape->outline / 2) - shape->outline / 2 : distance;
}

static float distance_at(const copy *placed, myr_vec at, myr_vec direction, float step) {
    myr_vec moved = {at.x + direction.x * step, at.y + direction.y * step};
    float ragged = placed->shape->ragged;
    return smooth_distance(placed, moved) +
           (ragged > 0 ? ragged * clouds(moved, ragged * 2.6F, placed->seed) : 0);
}

// Above zero it is lit, below it is in shade. A negative bevel sinks the shape instead of raising it.
static float light_at(const copy *placed, myr_vec at, float distance, float texel) {
    const myr_shape *shape = placed->shape;
    float light = shape->grain > 0 ? shape->grain * clouds(at, 9 * texel, placed->seed + 7) : 0;
    float slope = shape->bevel != 0 ? 1 - myr_ramp(-distance, 0, fabsf(shape->bevel)) : 0;
    if (slope <= 0) return light;
    float facing =
        (distance_at(placed, at, to_sun, texel) - distance_at(placed, at, to_sun, -texel)) / (2 * texel);
    return light + sqrtf(slope) * (facing * copysignf(0.42F, shape->bevel) - 0.12F);
}

static void paint_texel(const copy *placed, myr_vec at, float texel, paint *under) {
    const myr_shape *shape = placed->shape;
    float distance = distance_at(placed, at, to_sun, 0);
    if (shape->lift > 0) {
        float shadow =
            1 - myr_ramp(distance_at(placed, at, to_sun, shape->lift / 2), -shape->lift / 2, shape->lift);
        for (int channel = 0; channel < 3; channel++) under->colour[channel] *= 1 - 0.8F * shadow * shadow;
    }
    float cover = myr_ramp(distance, texel / 2, -texel / 2 - shape->soft);
    if (shape->soft > 0) cover *= cover * (3 - 2 * cover);
    cover *= shape->colour[3];
    if (cover <= 0) return;

    float light = light_at(placed, at, distance, texel), kept = shape->cut ? 0 : cover;
    for (int channel = 0; channel < 3; channel++) {
        float lit = myr_ramp(shape->colour[channel] * (1 + light) + fmaxf(light, 0) * 0.55F, 0, 1);
        under->colour[channel] = under->colour[channel] * (1 - cover) + lit * kept;
    }
    under->alpha = under->alpha * (1 - cover) + kept;
}

static myr_vec middle_of_texel(const paint_target *sheet, uint32_t x, uint32_t y) {
    return (myr_vec){sheet->corner.x + ((float)x + 0.5F) * sheet->texel,
                     sheet->corner.y + ((float)y + 0.5F) * sheet->texel};
}

static void paint_copy(const paint_target *sheet, const copy *placed) {
    float reach = placed->shape->lift * 1.5F + placed->shape->ragged * 1.5F + sheet->texel;
    for (uint32_t y = 0; y < sheet->height; y++)
        for (uint32_t x = 0; x < sheet->width; x++) {
            myr_vec at = middle_of_texel(sheet, x, y);
            float clear = smooth_distance(placed, at) - reach;
            if (clear > 0)
                x += (uint32_t)(clear / sheet->texel);
            else
                paint_texel(placed, at, sheet->texel, &sheet->texels[(size_t)y * sheet->width + x]);
        }
}

static void paint_shape(const paint_target *sheet, const myr_shape *shape, float seed) {
    for (uint32_t turn = 0; turn < shape->around; turn++)
        for (int side = 0; side <= shape->replica; side++)
            for (int step = 0; step < (int)shape->repeat[0]; step++) {
                float angle = MYR_TAU * (float)turn / (float)shape->around;
                paint_copy(sheet, &(copy){shape,
                                          {shape->repeat[1] * (float)step, shape->repeat[2] * (float)step},
                                          cosf(angle),
                                          sinf(angle),
                                          side ? -1 : 1,
                                          seed});
            }
}

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(myr_ramp(value, 0, 1) * 255);
}

// `dissolved` eats holes in it, from none at 0 to nearly all of it at 1.
static myr_image finish(const paint_target *sheet, float dissolved) {
    myr_image image = myr_image_blank(sheet->width, sheet->height);
    float wavelength = (float)sheet->width * sheet->texel / 4;
    for (uint32_t y = 0; y < sheet->height; y++)
        for (uint32_t x = 0; x < sheet->width; x++) {
            paint texel = sheet->texels[(size_t)y * sheet->width + x];
            if (texel.alpha <= 0) continue;
            float edge = dissolved * 1.5F - 0.9F;
            float left = dissolved > 0
                             ? myr_ramp(clouds(middle_of_texel(sheet, x, y), wavelength, sheet->seed),
                                        edge - 0.3F, edge + 0.3F)
                             : 1;
            *myr_image_at(&image, x, y) =
                (myr_pixel){to_byte(texel.colour[0] / texel.alpha), to_byte(texel.colour[1] / texel.alpha),
                            to_byte(texel.colour[2] / texel.alpha), to_byte(texel.alpha * left)};
        }
    return image;
}

myr_drawing myr_design_paint(const myr_design *design, uint32_t frame) {
    paint_target sheet = {.width = (uint32_t)ceilf(design->size.x * design->detail),
                          .height = (uint32_t)ceilf(design->size.y * design->detail),
                          .texel = 1 / design->detail,
                          .seed = 0.37F + 0.13F * (float)frame};
    myr_vec size = {(float)sheet.width * sheet.texel, (float)sheet.height * sheet.texel};
    sheet.corner = (myr_vec){design->centre.x - size.x / 2, design->centre.y - size.y / 2};
    sheet.texels = MYR_NEW_ARRAY(paint, (size_t)sheet.width * sheet.height);
    for (uint32_t i = 0; i < design->shape_count; i++)
        paint_shape(&sheet, &design->shapes[i], sheet.seed + (float)i * 3.1F);
    myr_drawing drawing = {.image = finish(&sheet, (float)frame / (float)design->frames),
                           .box = {sheet.corner.x, sheet.corner.y, size.x, size.y},
                           .margin = design->margin};
    free(sheet.texels);
    return drawing;
}
