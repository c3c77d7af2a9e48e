#include "client/render/look_json.h"

#include <stdlib.h>
#include <string.h>

bool myr_json_float(const json_t *object, const char *key, float min, float max, float *number,
                    myr_error *error) {
    double wide = *number;
    if (!myr_json_number(object, key, min, max, &wide, error)) return false;
    *number = (float)wide;
    return true;
}

bool myr_json_floats(const json_t *object, const char *key, float min, float max, float *numbers,
                     size_t count, myr_error *error) {
    const json_t *value = myr_json_get(object, key);
    if (!value) return true;
    if (json_is_array(value) && json_array_size(value) != count)
        return MYR_FAIL(error, "%s: expected %zu numbers", key, count);
    for (size_t i = 0; i < count; i++) {
        double wide;
        if (!myr_json_as_number(json_is_array(value) ? json_array_get(value, i) : value, min, max, &wide,
                                error))
            return MYR_FAIL_IN(error, "%s", key);
        numbers[i] = (float)wide;
    }
    return true;
}

bool myr_json_as_colour(const json_t *value, myr_colour *colour, myr_error *error) {
    const char *text = json_string_value(value);
    size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1])
        return MYR_FAIL(error, "expected a colour such as \"#80c0ff\" or \"#80c0ff40\"");
    myr_colour bits = (myr_colour)strtoul(text + 1, NULL, 16);
    *colour = digits == 8 ? bits : bits << 8 | 0xff;
    return true;
}
