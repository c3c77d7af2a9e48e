#include "shared/stream/view.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#define LARGEST_MAP_PX 1048576.0

static bool read_numbers(const char *text, double numbers[4]) {
    for (int i = 0; i < 4; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i])) return false;
        while (*end == ' ') end++;
        if (*end != (i < 3 ? ',' : '\0')) return false;
        text = end + 1;
    }
    return true;
}

static bool parse_rectangle(const char *text, myr_box *box, myr_error *error) {
    double numbers[4];
    if (!read_numbers(text, numbers))
        return MYR_FAIL(error, "--view: \"%.60s\" is not whole, overview or X,Y,W,H", text);
    double x = numbers[0], y = numbers[1], width = numbers[2], height = numbers[3];
    if (width < 1 || height < 1) return MYR_FAIL(error, "--view: the width and height must be at least 1 px");
    if (x < -LARGEST_MAP_PX || y < -LARGEST_MAP_PX || x + width > LARGEST_MAP_PX ||
        y + height > LARGEST_MAP_PX)
        return MYR_FAIL(error, "--view: the rectangle must lie within %.0f px of the origin", LARGEST_MAP_PX);
    *box = (myr_box){{myr_from_px(x), myr_from_px(y)}, {myr_from_px(x + width), myr_from_px(y + height)}};
    return true;
}

bool myr_view_parse(const char *text, myr_view_option *option, myr_error *error) {
    *option = (myr_view_option){.choice = MYR_VIEW_RECTANGLE};
    if (strcasecmp(text, "whole") == 0) option->choice = MYR_VIEW_WHOLE;
    if (strcasecmp(text, "overview") == 0) option->choice = MYR_VIEW_OVERVIEW;
    return option->choice != MYR_VIEW_RECTANGLE || parse_rectangle(text, &option->rectangle, error);
}

myr_view myr_view_around(myr_point centre, float px_per_pixel, uint32_t width, uint32_t height) {
    double x = myr_to_px(centre.x), y = myr_to_px(centre.y);
    double half_width = (double)px_per_pixel * width / 2, half_height = (double)px_per_pixel * height / 2;
    return (myr_view){.box = {{myr_from_px(x - half_width), myr_from_px(y - half_height)},
                              {myr_from_px(x + half_width), myr_from_px(y + half_height)}},
                      .px_per_pixel = px_per_pixel};
}

myr_view myr_view_fit(myr_view_option option, myr_point map_size, uint32_t width, uint32_t height) {
    myr_box box = option.choice == MYR_VIEW_RECTANGLE ? option.rectangle : (myr_box){.high = map_size};
    myr_point size = {box.high.x - box.low.x, box.high.y - box.low.y};
    double px_per_pixel = fmax(myr_to_px(size.x) / width, myr_to_px(size.y) / height);
    myr_point centre = {box.low.x + size.x / 2, box.low.y + size.y / 2};
    float zoom = (float)px_per_pixel;
    if (zoom < px_per_pixel) zoom = nextafterf(zoom, INFINITY); // or the edges would be cut off
    myr_view view = myr_view_around(centre, zoom, width, height);
    view.whole = option.choice == MYR_VIEW_WHOLE || option.choice == MYR_VIEW_UNSET;
    return view;
}

static myr_fixed within(int64_t at, myr_fixed size) {
    return (myr_fixed)MYR_CLAMP(at, 0, size);
}

myr_box myr_box_on_map(myr_box box, int64_t margin, myr_point map_size) {
    return (myr_box){{within(box.low.x - margin, map_size.x), within(box.low.y - margin, map_size.y)},
                     {within(box.high.x + margin, map_size.x), within(box.high.y + margin, map_size.y)}};
}

myr_box myr_box_overlap(myr_box a, myr_box b) {
    myr_box both = {{MYR_MAX(a.low.x, b.low.x), MYR_MAX(a.low.y, b.low.y)},
                    {MYR_MIN(a.high.x, b.high.x), MYR_MIN(a.high.y, b.high.y)}};
    return myr_box_is_empty(both) ? MYR_NO_BOX : both;
}

bool myr_box_is_empty(myr_box box) {
    return box.low.x > box.high.x || box.low.y > box.high.y;
}

bool myr_box_covers(myr_box outer, myr_box inner) {
    return myr_box_holds(outer, inner.low) && myr_box_holds(outer, inner.high);
}

myr_box myr_box_joined(myr_box a, myr_box b) {
    if (myr_box_is_empty(a) || myr_box_is_empty(b)) return myr_box_is_empty(a) ? b : a;
    return (myr_box){{MYR_MIN(a.low.x, b.low.x), MYR_MIN(a.low.y, b.low.y)},
                     {MYR_MAX(a.high.x, b.high.x), MYR_MAX(a.high.y, b.high.y)}};
}
