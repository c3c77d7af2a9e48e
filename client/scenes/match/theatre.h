// What a live match and a replay have in common: the picture, the camera, the minimap and the sounds.
#pragma once

#include "client/battle/battle.h"
#include "client/battle/minimap.h"
#include "client/scenes/match/camera_rig.h"
#include "client/scenes/scenes.h"
#include "client/ui/dock.h"

#define MYR_MINIMAP_SIDE 208.0F
#define MYR_BAR_HEIGHT 40.0F

typedef struct {
    const myr_map *map;
    myr_battle *battle;
    myr_minimap *minimap;
    myr_picture picture; // its scene initialises it, and refills it each frame
    myr_battle_view view;
    myr_camera_rig rig;
    myr_dock dock;
    bool hud_hidden, pointer_on_world;
    double hovered_since;
} myr_theatre;

// The camera starts where --view says, or else over the whole map.
bool myr_theatre_open(myr_theatre *theatre, myr_app *app, const myr_map *map, const myr_defs *defs,
                      myr_error *error);
// Frees the picture too.
void myr_theatre_close(myr_theatre *theatre);
// Moves the camera, and returns what the next picture should hold.
myr_view myr_theatre_aim(myr_theatre *theatre, myr_app *app, bool steerable, float seconds);
// After the picture has been refilled. Plays its effects, and slides the panels.
void myr_theatre_update(myr_theatre *theatre, myr_app *app, uint32_t hidden_places, uint8_t hud_matrix);
void myr_theatre_render(myr_theatre *theatre, myr_app *app, myr_canvas *canvas);
// After the panels: notes whether the pointer is on the world and, with `explain`, says what it rests on.
void myr_theatre_point(myr_theatre *theatre, myr_ui *ui, bool explain);
// The keys for looking around.
void myr_theatre_answer(myr_theatre *theatre, myr_app *app);

// Inside the panel of MYR_DOCK_BOTTOM_LEFT, as high as the map's shape needs.
myr_rect myr_theatre_minimap_rect(const myr_theatre *theatre);
void myr_theatre_show_minimap(myr_theatre *theatre, myr_ui *ui);

// One line of the list of players.
typedef struct {
    const char *name; // NULL for a seat that takes no part
    const myr_player *figures;
    bool counted, away; // counted: its units are known
    bool chosen;
} myr_roster_line;

// In the panel of MYR_DOCK_TOP_LEFT. Returns the player that was clicked, or -1.
int myr_show_roster(myr_ui *ui, const myr_roster_line *lines, uint32_t count, bool clickable);
// Words across the upper part of the screen.
void myr_show_banner(myr_ui *ui, const char *title, const char *detail);
