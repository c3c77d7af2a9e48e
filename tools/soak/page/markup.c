#include "tools/soak/page/markup.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void myr_page_text(myr_writer *html, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            myr_write_format(html, "&#%d;", *text);
        else
            myr_write_u8(html, (uint8_t)*text < ' ' ? '?' : (uint8_t)*text);
    }
}

void myr_page_figure(myr_writer *html, double value) {
    if (value < 100) {
        myr_write_format(html, "%.3g", value);
        return;
    }
    uint64_t whole = (uint64_t)llround(value), group = 1;
    while (whole / group >= 1000) group *= 1000;
    myr_write_format(html, "%" PRIu64, whole / group);
    while (group /= 1000) myr_write_format(html, ",%03" PRIu64, whole / group % 1000);
}

void myr_page_key(myr_writer *html, uint32_t colour, const char *name) {
    myr_write_format(html, "<li><i style=\"background:#%06" PRIx32 "\"></i>", colour);
    myr_page_text(html, name);
    myr_write_format(html, "</li>");
}
