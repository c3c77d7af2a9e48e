// Plots of values that are never negative, as inline SVG.
#pragma once

#include "shared/base/bytes.h"

enum { MYR_PLOT_MAIN_COLOUR = 0x5cb3ff, MYR_PLOT_WORST_COLOUR = 0xc9824a };

typedef struct {
    char name[48];
    uint32_t colour; // 0xRRGGBB
    double *values;  // one for each x
} myr_plot_series;

typedef struct {
    const char *title, *unit, *x_name;
    bool stacked; // areas, each on top of the one before, in place of lines
    bool dotted;  // a dot for each value, and no line
    uint32_t count, series_count;
    double *x; // rising
    myr_plot_series *series;
} myr_plot;

// Makes room for `count` values of x, for the caller to fill.
void myr_plot_begin(myr_plot *plot, uint32_t count);
// Gives the values of a new series, which start as zeros.
double *myr_plot_add(myr_plot *plot, uint32_t colour, const char *name_format, ...) MYR_PRINTF(3, 4);
// Appends a <figure>, and frees the plot.
void myr_plot_finish(myr_plot *plot, myr_writer *html);
