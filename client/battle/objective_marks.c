#include "client/battle/objective_marks.h"

#include "client/battle/look.h"
#define MARKER_RADIUS 11.0F
#define UNHELD 0xd8dde2ffU
#define TASK 0xffd040ffU
#define SHADOW 0x0a0e13d0U
enum { DISC_CORNERS = 48, MOST_BANDS = 360 };

typedef struct {
    uint32_t count;
    myr_vec corners[MYR_MAX_REGION_CORNERS];
    myr_vec middle;
    float radius;
} outline;

static myr_colour colour_of(const myr_objective *objective) {
    return objective->holder != MYR_NOBODY ? myr_player_colour((uint32_t)objective->holder)
           : objective->hold               ? UNHELD
                                           : TASK;
}

static outline outline_of(const myr_objective_view *view, const myr_objective *objective) {
    const myr_region *region = myr_objective_region(objective, view->map);
    outline shape = {region ? region->corner_count : DISC_CORNERS,
                     .middle = myr_camera_to_screen(&view->camera, objective->at),
                     .radius = (float)(myr_to_px(objective->radius) * view->camera.zoom)};
    for (uint32_t i = 0; i < shape.count; i++)
        shape.corners[i] =
            region ? myr_camera_to_screen(&view->camera, region->corners[i])
                   : myr_vec_towards(shape.middle, MYR_TAU * (float)i / DISC_CORNERS, shape.radius);
    return shape;
}

// Where the outline's sides cross that height, from left to right.
static uint32_t find_crossings(const outline *shape, float y, float *crossings) {
    uint32_t count = 0;
    myr_vec from = shape->corners[shape->count - 1];
    for (uint32_t i = 0; i < shape->count; from = shape->corners[i++]) {
        myr_vec to = shape->corners[i];
        if ((from.y > y) == (to.y > y)) continue;
        float x = myr_lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
        uint32_t place = count++;
        for (; place && crossings[place - 1] > x; place--) crossings[place] = crossings[place - 1];
        crossings[place] = x;
    }
    return count;
}

// In level bands, since the canvas has only rectangles.
static void fill(const myr_objective_view *view, const outline *shape, myr_colour colour) {
    myr_rect bounds = view->bounds;
    float band = ceilf(bounds.height / MOST_BANDS), top = INFINITY, bottom = -INFINITY,
          crossings[MYR_MAX_REGION_CORNERS];
    for (uint32_t i = 0; i < shape->count; i++) {
        top = fminf(top, shape->corners[i].y);
        bottom = fmaxf(bottom, shape->corners[i].y);
    }
    int first = (int)(fmaxf(top - bounds.y, 0) / band),
        last = (int)(fminf(bottom - bounds.y, bounds.height) / band);
    for (int index = first; colour & 0xff && index <= last; index++) {
        float y = bounds.y + (float)index * band;
        for (uint32_t i = 0, count = find_crossings(shape, y + band / 2, crossings); i + 1 < count; i += 2) {
            myr_rect strip =
                myr_rect_overlap((myr_rect){crossings[i], y, crossings[i + 1] - crossings[i], band}, bounds);
            if (strip.width > 0) myr_canvas_fill(view->canvas, strip, colour);
        }
    }
}

// The canvas drops a line whose middle is off the screen, so it is cut to the bounds first.
static void draw_line(const myr_objective_view *view, myr_vec from, myr_vec to, float thickness,
                      myr_colour colour) {
    const myr_rect *bounds = &view->bounds;
    const float starts[] = {from.x - bounds->x, from.y - bounds->y}, steps[] = {to.x - from.x, to.y - from.y},
                sizes[] = {bounds->width, bounds->height};
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        float step = steps[axis] == 0 ? 1e-6F : steps[axis], one = -starts[axis] / step,
              other = (sizes[axis] - starts[axis]) / step;
        enter = fmaxf(enter, fminf(one, other));
        leave = fminf(leave, fmaxf(one, other));
    }
    if (enter < leave)
        myr_canvas_line(view->canvas, (myr_vec){from.x + steps[0] * enter, from.y + steps[1] * enter},
                        (myr_vec){from.x + steps[0] * leave, from.y + steps[1] * leave},
                        thickness * view->scale, colour);
}

static myr_vec moved_toward(myr_vec from, myr_vec to, float distance) {
    return myr_vec_towards(from, atan2f(to.y - from.y, to.x - from.x), distance);
}

// A little inside, so that two neighbours each show their colour.
static void draw_outline(const myr_objective_view *view, const outline *shape, myr_colour colour) {
    myr_vec from = moved_toward(shape->corners[shape->count - 1], shape->middle, view->scale);
    for (uint32_t i = 0; i < shape->count; i++) {
        myr_vec to = moved_toward(shape->corners[i], shape->middle, view->scale);
        draw_line(view, from, to, 1.5F, colour);
        from = to;
    }
}

static float pulse(const myr_objective_view *view) {
    return 0.5F + 0.5F * (float)sin(view->seconds * 5);
}

static myr_colour ground_colour(const myr_objective_view *view, const myr_objective *objective,
                                float opacity) {
    myr_colour colour = myr_colour_fade(colour_of(objective),
                                        objective->hold && objective->holder == MYR_NOBODY ? 0 : opacity);
    if (objective->claimant == MYR_NOBODY) return colour;
    return myr_colour_mix(colour, myr_colour_fade(myr_player_colour((uint32_t)objective->claimant), opacity),
                          pulse(view));
}

static void draw_disc(const myr_objective_view *view, myr_vec at, float radius, myr_colour colour) {
    radius *= view->scale;
    myr_canvas_sprite(view->canvas, "disc", (myr_rect){at.x - radius, at.y - radius, 2 * radius, 2 * radius},
                      colour, MYR_MATRIX_PLAIN);
}

static void draw_progress(const myr_objective_view *view, const myr_objective *objective, myr_vec at) {
    enum { SEGMENTS = 25 };
    myr_colour colour =
        objective->claimant == MYR_NOBODY ? TASK : myr_player_colour((uint32_t)objective->claimant);
    float radius = (MARKER_RADIUS + 3) * view->scale, turn = MYR_TAU / SEGMENTS;
    draw_disc(view, at, MARKER_RADIUS + 7, SHADOW);
    for (int i = 0; i < objective->percent * SEGMENTS / 100; i++)
        draw_line(view, myr_vec_towards(at, (float)i * turn - MYR_TAU / 4, radius),
                  myr_vec_towards(at, (float)(i + 1) * turn - MYR_TAU / 4, radius), 4, colour);
}

static void draw_name(const myr_objective_view *view, const char *name, myr_vec at, float opacity) {
    myr_text_style style = {12 * view->scale, myr_colour_fade(SHADOW, opacity), MYR_ALIGN_CENTRE};
    at = (myr_vec){floorf(at.x), floorf(at.y + (MARKER_RADIUS + 6) * view->scale)};
    myr_canvas_text(view->canvas, (myr_vec){at.x + 1, at.y + 1}, name, style);
    style.colour = myr_colour_fade(MYR_WHITE, opacity);
    myr_canvas_text(view->canvas, at, name, style);
}

// A task that lies out of view is marked at the edge, on the way to it.
static void draw_marker(const myr_objective_view *view, const myr_objective *objective) {
    myr_vec at = myr_camera_to_screen(&view->camera, objective->at);
    myr_rect bounds = myr_rect_grow(view->bounds, (objective->hold ? 80.0F : -70.0F) * view->scale);
    if (!myr_rect_holds(bounds, at) && objective->hold) return;
    at = (myr_vec){MYR_CLAMP(at.x, bounds.x, bounds.x + bounds.width),
                   MYR_CLAMP(at.y, bounds.y, bounds.y + bounds.height)};
    if (objective->percent) draw_progress(view, objective, at);
    if (!objective->hold)
        draw_disc(view, at, MARKER_RADIUS + 8 * pulse(view), myr_colour_fade(colour_of(objective), 0.35F));
    bool is_directed_here = objective->reinforces && objective->holder == view->player_state->player;
    draw_disc(view, at, MARKER_RADIUS, is_directed_here ? MYR_WHITE : SHADOW);
    draw_disc(view, at, MARKER_RADIUS - 2.5F, colour_of(objective));
    float radius = (float)(myr_to_px(objective->radius) * view->camera.zoom) / view->scale;
    draw_name(view, objective->name, at, objective->hold ? myr_ramp(radius, 28, 40) : 1);
}

void myr_draw_rally_arrow(const myr_objective_view *view, myr_point from, myr_point to, myr_colour colour) {
    myr_vec start = myr_camera_to_screen(&view->camera, from), end = myr_camera_to_screen(&view->camera, to);
    float gap = (MARKER_RADIUS + 2) * view->scale, back = atan2f(start.y - end.y, start.x - end.x);
    if (hypotf(end.x - start.x, end.y - start.y) < 2 * gap) return;
    myr_vec tip = myr_vec_towards(end, back, gap);
    const myr_vec ends[] = {moved_toward(start, end, gap), myr_vec_towards(tip, back - 0.5F, gap),
                            myr_vec_towards(tip, back + 0.5F, gap)};
    for (size_t i = 0; i < MYR_COUNT_OF(ends); i++) draw_line(view, tip, ends[i], 2, colour);
}

static bool is_marked(const myr_objective *objective) {
    return objective->has_place && !objective->done;
}

// From nearby, arrows would only cross the fighting.
static float arrow_opacity(const myr_objective_view *view, const myr_objective *objective) {
    float far = myr_ramp((float)view->camera.zoom * MYR_TANK_PX, 14, 5);
    return (objective->holder == view->player_state->player ? 0.7F : 0.25F) * myr_lerp(0.25F, 1, far);
}

void myr_objectives_draw(const myr_objective_view *view) {
    const myr_objectives *objectives = &view->player_state->objectives;
    MYR_FOR_OBJECTIVES(it, objectives) {
        if (!is_marked(it)) continue;
        // The tint is for the overview, and would only dull a battle that is seen close up.
        outline shape = outline_of(view, it);
        fill(view, &shape,
             ground_colour(view, it, 0.13F * myr_ramp(shape.radius / view->bounds.height, 0.9F, 0.25F)));
        draw_outline(view, &shape,
                     myr_colour_fade(colour_of(it), it->holder == MYR_NOBODY && it->hold ? 0.2F
                                                    : it->hold                           ? 0.4F
                                                                                         : 0.9F));
    }
    MYR_FOR_OBJECTIVES(it, objectives) {
        // A spectator would get everyone's arrows.
        if (is_marked(it) && it->has_rally && view->player_state->player != MYR_SPECTATOR)
            myr_draw_rally_arrow(view, it->at, it->rally,
                                 myr_colour_fade(MYR_WHITE, arrow_opacity(view, it)));
    }
    MYR_FOR_OBJECTIVES(it, objectives) {
        if (is_marked(it)) draw_marker(view, it);
    }
}

void myr_objectives_draw_small(const myr_objective_view *view) {
    MYR_FOR_OBJECTIVES(it, &view->player_state->objectives) {
        if (!is_marked(it)) continue;
        outline shape = outline_of(view, it);
        fill(view, &shape, ground_colour(view, it, 0.25F));
        draw_disc(view, shape.middle, it->hold ? 3 : 4 + 2 * pulse(view), SHADOW);
        draw_disc(view, shape.middle, it->hold ? 2 : 3 + 2 * pulse(view), colour_of(it));
    }
}

const myr_objective *myr_objective_at(const myr_objectives *objectives, const myr_camera *camera,
                                      myr_vec point, float scale) {
    MYR_FOR_OBJECTIVES(it, objectives) {
        myr_vec at = myr_camera_to_screen(camera, it->at);
        if (is_marked(it) && hypotf(at.x - point.x, at.y - point.y) <= (MARKER_RADIUS + 4) * scale) return it;
    }
    return NULL;
}
