// Panels that hang on the edges of the screen and slide in and out, as nodes of a transform tree. A panel
// lays itself out from its anchor, so a new window size, scale or slide moves one node and no widget.
#pragma once

#include "client/render/tree.h"
#include "client/render/tween.h"
#include "client/ui/ui.h"

typedef enum {
    MYR_DOCK_TOP_LEFT,
    MYR_DOCK_TOP,
    MYR_DOCK_TOP_RIGHT,
    MYR_DOCK_BOTTOM_LEFT,
    MYR_DOCK_BOTTOM,
    MYR_DOCK_BOTTOM_RIGHT,
    MYR_DOCK_PLACES
} myr_dock_place;

typedef struct {
    myr_tree tree;
    myr_node screen, panels[MYR_DOCK_PLACES];
    myr_tween shown[MYR_DOCK_PLACES];
} myr_dock;

void myr_dock_init(myr_dock *dock);
void myr_dock_free(myr_dock *dock);
void myr_dock_show(myr_dock *dock, myr_dock_place place, bool shown, double now);
// Once a frame. The colour matrix passes to every panel.
void myr_dock_update(myr_dock *dock, const myr_ui *ui, uint8_t matrix);
// Places what follows. False if the panel is out of sight.
bool myr_dock_enter(const myr_dock *dock, myr_ui *ui, myr_dock_place place);
// A rectangle of that size which lies against the anchor.
myr_rect myr_dock_rect(myr_dock_place place, float width, float height);
