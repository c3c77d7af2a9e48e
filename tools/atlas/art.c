#include "tools/atlas/art.h"

#include "client/render/ktx.h"
#include "client/render/look_json.h"
#include "shared/base/limits.h"

#define FAR 8192.0F

static bool read_form(const json_t *source, myr_shape *shape, myr_error *error) {
    static const char *const keys[MYR_SHAPE_FORMS] = {"box", "disc", "line", "polygon"};
    static const uint32_t counts[MYR_SHAPE_FORMS] = {4, 3, 5, 0};
    uint32_t found = 0;
    for (myr_shape_form form = 0; form < MYR_SHAPE_FORMS; form++)
        if (myr_json_get(source, keys[form])) {
            shape->form = form;
            found++;
        }
    if (found != 1) return MYR_FAIL(error, "expected one of box, disc, line and polygon");

    shape->number_count = counts[shape->form];
    if (shape->form == MYR_SHAPE_POLYGON) {
        size_t count = json_array_size(myr_json_get(source, "polygon"));
        if (count < 6 || count % 2 || count > MYR_COUNT_OF(shape->numbers))
            return MYR_FAIL(error, "polygon: expected x and y of 3 to %d corners", MYR_MAX_ART_CORNERS);
        shape->number_count = (uint32_t)count;
    }
    return myr_json_floats(source, keys[shape->form], -FAR, FAR, shape->numbers, shape->number_count, error);
}

static bool read_colour(const json_t *source, const json_t *colours, myr_shape *shape, myr_error *error) {
    myr_colour colour = MYR_WHITE;
    const json_t *value = myr_json_get(source, "colour");
    const json_t *named =
        colours && json_is_string(value) ? myr_json_get(colours, json_string_value(value)) : NULL;
    if (value && !myr_json_as_colour(named ? named : value, &colour, error))
        return MYR_FAIL_IN(error, "colour");
    for (int channel = 0; channel < 4; channel++)
        shape->colour[channel] = (float)(colour >> (24 - 8 * channel) & 0xff) / 255;
    return true;
}

static bool read_shape(const json_t *source, const json_t *colours, myr_shape *shape, myr_error *error) {
    *shape = (myr_shape){.around = 1, .repeat = {1}};
    return myr_json_only(source,
                         MYR_NAMES("box", "disc", "line", "polygon", "colour", "round", "outline", "soft",
                                   "ragged", "bevel", "lift", "grain", "mirror", "cut", "around", "repeat"),
                         error) &&
           read_form(source, shape, error) && read_colour(source, colours, shape, error) &&
           myr_json_float(source, "round", 0, FAR, &shape->round, error) &&
           myr_json_float(source, "outline", 0, FAR, &shape->outline, error) &&
           myr_json_float(source, "soft", 0, FAR, &shape->soft, error) &&
           myr_json_float(source, "ragged", 0, FAR, &shape->ragged, error) &&
           myr_json_float(source, "bevel", -FAR, FAR, &shape->bevel, error) &&
           myr_json_float(source, "lift", 0, FAR, &shape->lift, error) &&
           myr_json_float(source, "grain", 0, 1, &shape->grain, error) &&
           myr_json_bool(source, "mirror", &shape->replica, error) &&
           myr_json_bool(source, "cut", &shape->cut, error) &&
           myr_json_u32(source, "around", 1, MYR_MAX_ART_COPIES, &shape->around, error) &&
           myr_json_floats(source, "repeat", -FAR, FAR, shape->repeat, 3, error) &&
           ((shape->repeat[0] >= 1 && shape->repeat[0] <= MYR_MAX_ART_COPIES) ||
            MYR_FAIL(error, "repeat: expected 1 to %d copies", MYR_MAX_ART_COPIES));
}

bool myr_design_read(const json_t *source, const json_t *colours, myr_design *design, myr_error *error) {
    float size[2], centre[2] = {0};
    json_t *shapes;
    design->detail = 1;
    design->frames = 1;
    design->margin = MYR_USUAL_MARGIN;
    if (!myr_json_only(source, MYR_NAMES("size", "centre", "detail", "frames", "margin", "shapes"), error) ||
        !myr_json_require(source, MYR_NAMES("size", "shapes"), error) ||
        !myr_json_floats(source, "size", 1, FAR, size, 2, error) ||
        !myr_json_floats(source, "centre", -FAR, FAR, centre, 2, error) ||
        !myr_json_float(source, "detail", 0.05F, 8, &design->detail, error) ||
        !myr_json_u32(source, "frames", 1, MYR_MAX_ANIMATION_FRAMES, &design->frames, error) ||
        !myr_json_u32(source, "margin", 0, MYR_ATLAS_CELL / 2, &design->margin, error) ||
        !myr_json_array(source, "shapes", MYR_MAX_ART_SHAPES, &shapes, error))
        return false;
    if (fmaxf(size[0], size[1]) * design->detail > MYR_MAX_SPRITE_SIDE)
        return MYR_FAIL(error, "size: more than %d texels a side", MYR_MAX_SPRITE_SIDE);
    design->size = (myr_vec){size[0], size[1]};
    design->centre = (myr_vec){centre[0], centre[1]};
    design->shape_count = (uint32_t)json_array_size(shapes);
    for (uint32_t i = 0; i < design->shape_count; i++)
        if (!read_shape(json_array_get(shapes, i), colours, &design->shapes[i], error))
            return MYR_FAIL_IN(error, "shapes[%u]", i);
    return true;
}
