#include "tools/lines/json_values.h"

#include <math.h>

json_t *myr_json_from_figure(double value) {
    double rounded = round(value * 1000) / 1000;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *myr_json_from_px(myr_fixed length) {
    return myr_json_from_figure(myr_to_px(length));
}

json_t *myr_json_from_kind(const myr_defs *defs, uint32_t kind) {
    return myr_json_from_text(defs->kinds[kind].name);
}

json_t *myr_json_placed(json_t *object, myr_point at) {
    json_object_set_new(object, "x", myr_json_from_px(at.x));
    json_object_set_new(object, "y", myr_json_from_px(at.y));
    return object;
}
