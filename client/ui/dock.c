#include "client/ui/dock.h"

#define SLIDE_SECONDS 0.18F
#define SLIDE_DISTANCE 60.0F

// As shares of the screen's width and height.
static const myr_vec anchors[MYR_DOCK_PLACES] = {{0, 0}, {0.5F, 0}, {1, 0}, {0, 1}, {0.5F, 1}, {1, 1}};

void myr_dock_init(myr_dock *dock) {
    *dock = (myr_dock){0};
    myr_tree_init(&dock->tree, MYR_DOCK_PLACES + 1);
    dock->screen = myr_tree_add(&dock->tree, MYR_ROOT_NODE, MYR_NO_TRANSFORM);
    for (int place = 0; place < MYR_DOCK_PLACES; place++)
        dock->panels[place] = myr_tree_add(&dock->tree, dock->screen, MYR_NO_TRANSFORM);
}

void myr_dock_free(myr_dock *dock) {
    myr_tree_free(&dock->tree);
}

void myr_dock_show(myr_dock *dock, myr_dock_place place, bool shown, double now) {
    myr_tween_to(&dock->shown[place], shown, SLIDE_SECONDS, MYR_EASE_OUT, now);
}

void myr_dock_update(myr_dock *dock, const myr_ui *ui, uint8_t matrix) {
    myr_tree_move(&dock->tree, dock->screen, (myr_transform){.scale = ui->scale});
    myr_tree_set_matrix(&dock->tree, dock->screen, matrix);
    myr_rect within = myr_rect_grow(ui->screen, -MYR_GAP);
    for (int place = 0; place < MYR_DOCK_PLACES; place++) {
        myr_vec anchor = anchors[place];
        float slide =
            (1 - myr_tween_value(&dock->shown[place], ui->now)) * SLIDE_DISTANCE * (2 * anchor.y - 1);
        myr_transform local = {.x = floorf(within.x + within.width * anchor.x),
                               .y = floorf(within.y + within.height * anchor.y + slide),
                               .scale = 1};
        myr_tree_move(&dock->tree, dock->panels[place], local);
    }
    myr_tree_update(&dock->tree);
}

bool myr_dock_enter(const myr_dock *dock, myr_ui *ui, myr_dock_place place) {
    float opacity = myr_tween_value(&dock->shown[place], ui->now);
    if (opacity <= 0) return false;
    myr_node node = dock->panels[place];
    myr_ui_place(ui, dock->tree.world[node]);
    if (ui->canvas) myr_canvas_shade(ui->canvas, dock->tree.matrix[node], opacity);
    return true;
}

myr_rect myr_dock_rect(myr_dock_place place, float width, float height) {
    return (myr_rect){-floorf(width * anchors[place].x), -height * anchors[place].y, width, height};
}
