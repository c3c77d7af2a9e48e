#include "client/ui/feed.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/base/text.h"

void myr_feed_add(myr_feed *feed, double now, myr_colour colour, const char *format, ...) {
    myr_feed_line *line = &feed->lines[feed->total++ % MYR_FEED_LINES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    myr_text_clean(line->text, sizeof line->text, line->text);
    line->colour = colour;
    line->added = now;
}

const myr_feed_line *myr_feed_line_at(const myr_feed *feed, uint32_t age) {
    if (age >= feed->total || age >= MYR_FEED_LINES) return NULL;
    return &feed->lines[(feed->total - 1 - age) % MYR_FEED_LINES];
}

void myr_ui_feed(myr_ui *ui, myr_rect rect, const myr_feed *feed, double lifetime) {
    const myr_feed_line *line;
    for (uint32_t age = 0; ui->canvas && (line = myr_feed_line_at(feed, age)); age++) {
        float opacity = lifetime > 0 ? myr_ramp((float)(line->added + lifetime - ui->now), 0, 1) : 1;
        float height = myr_ui_paragraph_height(ui, rect.width, MYR_BODY_TEXT, line->text);
        if (opacity <= 0 || height > rect.height) return;
        myr_rect place = myr_cut_bottom(&rect, height, 0);
        if (lifetime > 0)
            myr_ui_note(ui, place, myr_colour_fade(line->colour, opacity), line->text);
        else
            myr_ui_paragraph(ui, place, MYR_STYLE(MYR_BODY_TEXT, .colour = line->colour), line->text);
    }
}
