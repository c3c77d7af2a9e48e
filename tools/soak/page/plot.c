#include "tools/soak/page/plot.h"

#include "shared/base/fixed.h"
#include "shared/base/memory.h"
#include "tools/soak/page/markup.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 560,
    HEIGHT = 250,
    LEFT = 58,
    RIGHT = WIDTH - 24,
    TOP = 10,
    BOTTOM = HEIGHT - 40,
    MOST_STEPS = 6
};

typedef struct {
    double low, high, step;
} axis;

void myr_plot_begin(myr_plot *plot, uint32_t count) {
    plot->count = count;
    plot->x = MYR_NEW_ARRAY(double, count + 1);
}

double *myr_plot_add(myr_plot *plot, uint32_t colour, const char *name_format, ...) {
    plot->series = myr_resize(plot->series, plot->series_count + 1, sizeof *plot->series);
    myr_plot_series *series = &plot->series[plot->series_count++];
    *series = (myr_plot_series){.colour = colour, .values = MYR_NEW_ARRAY(double, plot->count + 1)};
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(series->name, sizeof series->name, name_format, arguments);
    va_end(arguments);
    return series->values;
}

// The least of 1, 2 and 5 times a power of ten that covers the span in MOST_STEPS.
static double step_for(double span) {
    double least = span / MOST_STEPS, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static axis x_axis(const myr_plot *plot) {
    double low = plot->x[0], span = fmax(plot->x[MYR_MAX(plot->count, 1) - 1] - low, 1);
    return (axis){low, low + span, fmax(step_for(span), 1)};
}

static axis y_axis(const myr_plot *plot) {
    double most = 0;
    for (uint32_t series = 0; series < plot->series_count; series++)
        for (uint32_t i = 0; i < plot->count; i++) most = fmax(most, plot->series[series].values[i]);
    if (most <= 0) most = 1;
    double step = step_for(most);
    return (axis){0, ceil(most / step) * step, step};
}

static double place(axis along, double value, double from, double to) {
    return from + (to - from) * (value - along.low) / (along.high - along.low);
}

static void write_axes(const myr_plot *plot, axis x, axis y, myr_writer *html) {
    for (long line = 0; line <= lround(y.high / y.step); line++) {
        double value = (double)line * y.step, at = place(y, value, BOTTOM, TOP);
        myr_write_format(
            html, "<path class=\"rule\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">",
            LEFT, at, RIGHT, LEFT - 8, at + 4);
        myr_page_figure(html, value);
        myr_write_format(html, "</text>");
    }
    for (int mark = 0; mark <= MOST_STEPS; mark++) {
        double value = (ceil(x.low / x.step) + mark) * x.step, at = place(x, value, LEFT, RIGHT);
        if (value > x.high) break;
        myr_write_format(
            html, "<path class=\"rule\" d=\"M%.1f %dv5\"/><text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">",
            at, BOTTOM, at, BOTTOM + 18);
        myr_page_figure(html, value);
        myr_write_format(html, "</text>");
    }
    myr_write_format(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>", (LEFT + RIGHT) / 2,
                     HEIGHT - 4, plot->x_name);
}

static void write_series(const myr_plot *plot, const myr_plot_series *series, axis x, axis y,
                         myr_writer *html) {
    bool dotted = plot->dotted || plot->count == 1;
    myr_write_format(html, "<path class=\"%s\" color=\"#%06" PRIx32 "\" d=\"",
                     dotted          ? "dots"
                     : plot->stacked ? "area"
                                     : "line",
                     series->colour);
    for (uint32_t i = 0; i < plot->count; i++)
        myr_write_format(html, "%c%.1f %.1f%s", i && !dotted ? 'L' : 'M', place(x, plot->x[i], LEFT, RIGHT),
                         place(y, series->values[i], BOTTOM, TOP), dotted ? "h0" : "");
    if (plot->stacked && !dotted) myr_write_format(html, "V%dH%dZ", BOTTOM, LEFT);
    myr_write_format(html, "\"><title>");
    myr_page_text(html, series->name);
    myr_write_format(html, "</title></path>");
}

void myr_plot_finish(myr_plot *plot, myr_writer *html) {
    for (uint32_t series = 1; plot->stacked && series < plot->series_count; series++)
        for (uint32_t i = 0; i < plot->count; i++)
            plot->series[series].values[i] += plot->series[series - 1].values[i];
    axis x = x_axis(plot), y = y_axis(plot);
    myr_write_format(html,
                     "<figure><figcaption>%s <small>%s</small></figcaption>"
                     "<svg class=\"plot\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">",
                     plot->title, plot->unit, WIDTH, HEIGHT, plot->title);
    write_axes(plot, x, y, html);
    // The first series is drawn last, so that it lies on top.
    for (uint32_t series = plot->series_count; plot->count && series-- > 0;)
        write_series(plot, &plot->series[series], x, y, html);
    myr_write_format(html, "</svg><ul class=\"legend\">");
    for (myr_plot_series *series = plot->series; series < plot->series + plot->series_count; series++) {
        myr_page_key(html, series->colour, series->name);
        free(series->values);
    }
    myr_write_format(html, "</ul></figure>\n");
    free(plot->series);
    free(plot->x);
}
