// A sprite as its source describes it: shaded shapes, painted one over another. See docs/rendering.md.
#pragma once

#include "client/render/packing.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"

typedef enum {
    MYR_SHAPE_BOX,
    MYR_SHAPE_DISC,
    MYR_SHAPE_LINE,
    MYR_SHAPE_POLYGON,
    MYR_SHAPE_FORMS
} myr_shape_form;

// Lengths are px.
typedef struct {
    myr_shape_form form;
    uint32_t number_count;
    float numbers[2 * MYR_MAX_ART_CORNERS];
    float colour[4];
    float round, outline, soft, ragged; // these change its edge
    float bevel, lift, grain;           // and these its shading
    bool replica, cut;
    uint32_t around;
    float repeat[3]; // how many, and the step between them
} myr_shape;

typedef struct {
    myr_vec size, centre;
    float detail;    // texels for one px
    uint32_t frames; // more than one: it dissolves from the first to the last
    uint32_t margin, shape_count;
    myr_shape shapes[MYR_MAX_ART_SHAPES];
} myr_design;

// `colours` maps names to "#rrggbb" or "#rrggbbaa", and may be NULL.
bool myr_design_read(const json_t *source, const json_t *colours, myr_design *design, myr_error *error);
// Leaves the name empty.
myr_drawing myr_design_paint(const myr_design *design, uint32_t frame);
