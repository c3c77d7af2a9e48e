#include "client/battle/army_labels.h"

#include <stdio.h>
#include <string.h>

#include "client/battle/look.h"
#include "client/render/draw_list.h"

#define REFIND_SECONDS 0.25
#define TEXT_SIZE 12.0F
enum { SIDE = 130, CELLS = SIDE * SIDE };   // the minimap's cells, with an empty rim
enum { LEAST_ARMY = 40, LEAST_SHARE = 25 }; // one part in so many of the largest army

typedef struct {
    const myr_crowd *crowd_in[CELLS]; // of one player
    const myr_crowd *waiting[CELLS];  // taken off the grid, and not yet counted
} cell_grid;

static uint32_t cell_of(const myr_crowd *crowd) {
    return (uint32_t)(MYR_CLAMP(crowd->corner.y / crowd->side + 1, 1, SIDE - 2) * SIDE +
                      MYR_CLAMP(crowd->corner.x / crowd->side + 1, 1, SIDE - 2));
}

// Takes the army that has a part in that cell off the grid.
static myr_army_label take_army(cell_grid *grid, uint32_t first, const myr_defs *defs) {
    uint32_t of_kind[MYR_MAX_KINDS] = {0}, waiting = 0;
    const myr_crowd **crowds = grid->waiting;
    myr_army_label army = {.player = grid->crowd_in[first]->player};
    double x = 0, y = 0;
    crowds[waiting] = grid->crowd_in[first];
    grid->crowd_in[first] = NULL;
    for (waiting++; waiting;) {
        const myr_crowd *crowd = crowds[--waiting];
        army.count += crowd->count;
        x += (crowd->corner.x + crowd->side / 2.0) * crowd->count;
        y += (crowd->corner.y + crowd->side / 2.0) * crowd->count;
        if (defs->kinds[crowd->kind].components & MYR_MOBILE) of_kind[crowd->kind] += crowd->count;
        if (of_kind[crowd->kind] > of_kind[army.kind]) army.kind = crowd->kind;
        for (uint32_t near = 0, corner = cell_of(crowd) - SIDE - 1; near < 9; near++) {
            const myr_crowd **cell = &grid->crowd_in[corner + near / 3 * SIDE + near % 3];
            if (*cell) crowds[waiting++] = *cell;
            *cell = NULL;
        }
    }
    army.at = (myr_point){(myr_fixed)(x / army.count), (myr_fixed)(y / army.count)};
    return army;
}

static void insert(myr_army_labels *labels, myr_army_label army) {
    uint32_t place = labels->count;
    for (; place && labels->list[place - 1].count < army.count; place--)
        if (place < MYR_ARMY_LABELS) labels->list[place] = labels->list[place - 1];
    if (place < MYR_ARMY_LABELS) labels->list[place] = army;
    labels->count = MYR_MIN(labels->count + 1, MYR_ARMY_LABELS);
}

void myr_army_labels_find(myr_army_labels *labels, const myr_picture *picture) {
    static cell_grid grid; // empty between calls
    const myr_crowd *end = picture->minimap + picture->minimap_count;
    labels->count = 0;
    for (uint32_t player = 0; player < picture->player_state.player_count; player++) {
        for (const myr_crowd *it = picture->minimap; it < end; it++)
            if (it->player == player && it->count) grid.crowd_in[cell_of(it)] = it;
        for (const myr_crowd *it = picture->minimap; it < end; it++) {
            if (it->player != player || !grid.crowd_in[cell_of(it)]) continue;
            myr_army_label army = take_army(&grid, cell_of(it), picture->defs);
            if (army.count >= LEAST_ARMY) insert(labels, army);
        }
    }
    while (labels->count && labels->list[labels->count - 1].count < labels->list[0].count / LEAST_SHARE)
        labels->count--;
}

static void format_count(char *text, size_t size, uint32_t count) {
    if (count < 1000)
        (void)snprintf(text, size, "%u", count);
    else
        (void)snprintf(text, size, "%.*fk", count < 100000, count / 1000.0);
}

// A label that would cover a larger army's goes beneath it.
static myr_rect clear_of(myr_rect box, const myr_rect *others, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        myr_rect shared = myr_rect_overlap(box, others[i]);
        if (shared.width > 0 && shared.height > 0) box.y = others[i].y + others[i].height + 1;
    }
    return box;
}

void myr_army_labels_draw(myr_army_labels *labels, myr_canvas *canvas, const myr_picture *picture,
                          const myr_camera *camera, float scale, double now) {
    float opacity = myr_ramp((float)camera->zoom / scale * MYR_TANK_PX, 5, 3.5F);
    if (opacity <= 0) return;
    if (now > labels->found_at + REFIND_SECONDS) {
        labels->found_at = now;
        myr_army_labels_find(labels, picture);
    }
    myr_canvas_place(canvas, (myr_transform){.scale = scale});
    myr_rect boxes[MYR_ARMY_LABELS];
    for (uint32_t i = 0; i < labels->count; i++) {
        const myr_army_label *army = &labels->list[i];
        char text[16];
        format_count(text, sizeof text, army->count);
        myr_vec at = myr_camera_to_screen(camera, army->at);
        float width = myr_canvas_text_width(canvas, text, TEXT_SIZE) + 26;
        myr_rect box = boxes[i] = clear_of(
            (myr_rect){floorf(at.x / scale - width / 2), floorf(at.y / scale) - 26, width, 18}, boxes, i);
        myr_canvas_panel(canvas, box, myr_colour_fade(0x0a0e13d0, opacity),
                         myr_colour_fade(myr_player_colour(army->player), opacity));
        myr_look look = myr_look_of(&picture->defs->kinds[army->kind], myr_canvas_draw_list(canvas)->atlas);
        myr_canvas_add(canvas, myr_sprite_sized(look.icon, (myr_vec){box.x + 11, box.y + 9}, 12,
                                                myr_colour_fade(MYR_WHITE, opacity),
                                                (uint8_t)(MYR_MATRIX_TEAM + myr_player_paint(army->player))));
        myr_canvas_text(canvas, (myr_vec){box.x + 20, box.y + 1}, text,
                        (myr_text_style){.size = TEXT_SIZE, .colour = myr_colour_fade(MYR_WHITE, opacity)});
    }
    myr_canvas_place(canvas, (myr_transform){.scale = 1});
}
