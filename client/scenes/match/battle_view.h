// What a live match and a replay have in common: the picture, the camera, the minimap and the sounds.
#pragma once

#include "client/battle/army_labels.h"
#include "client/battle/battle.h"
#include "client/battle/minimap.h"
#include "client/battle/objective_marks.h"
#include "client/scenes/match/camera_rig.h"
#include "client/scenes/match/player_list.h"
#include "client/scenes/scenes.h"
#include "client/ui/dock.h"

#define MYR_MINIMAP_SIDE MYR_PLAYER_LIST_WIDTH
#define MYR_ORDER_PANEL_WIDTH 348.0F
#define MYR_OBJECTIVE_PANEL_WIDTH 252.0F
#define MYR_BAR_HEIGHT 40.0F

typedef struct {
    const myr_map *map;
    myr_battle *battle;
    myr_minimap *minimap;
    myr_picture picture; // its scene initialises it, and refills it each frame
    myr_battle_params view;
    myr_camera_rig rig;
    myr_dock dock;
    myr_army_labels army_labels;
    bool hud_hidden, pointer_on_world, shows_scoreboard;
    bool has_team_colours;          // own, ally and enemy in place of each player's
    bool has_bottom_bar;            // across the screen, as a replay has
    bool overview_is_beside_panels; // and not between those above and below
    double hovered_since;
} myr_battle_view;

// The camera starts where --view says, or else over the whole map.
bool myr_battle_view_open(myr_battle_view *battle_view, myr_app *app, const myr_map *map,
                          const myr_defs *defs, myr_error *error);
// Frees the picture too.
void myr_battle_view_close(myr_battle_view *battle_view);
// Moves the camera, and returns what the next picture should hold.
myr_view myr_battle_view_aim(myr_battle_view *battle_view, myr_app *app, bool steerable, float seconds);
// After the picture has been refilled. Plays its effects, and slides the panels.
void myr_battle_view_update(myr_battle_view *battle_view, myr_app *app, uint32_t hidden_places,
                            uint8_t hud_matrix);
void myr_battle_view_render(myr_battle_view *battle_view, myr_app *app, myr_canvas *canvas);
// For a canvas in real pixels.
myr_objective_view myr_battle_view_of_objectives(const myr_battle_view *battle_view, const myr_ui *ui,
                                                 myr_canvas *canvas);
// After the panels: notes whether the pointer is on the world and, unless `players` is NULL, says what it
// rests on.
void myr_battle_view_point(myr_battle_view *battle_view, myr_ui *ui, const myr_player_list_line *players);
// The keys for looking around.
void myr_battle_view_handle(myr_battle_view *battle_view, myr_app *app);

// Inside the panel of MYR_DOCK_BOTTOM_LEFT, as high as the map's shape needs.
myr_rect myr_battle_view_minimap_rect(const myr_battle_view *battle_view);
void myr_battle_view_show_minimap(myr_battle_view *battle_view, const myr_app *app, myr_ui *ui);

// Words across the upper part of the screen.
void myr_show_banner(myr_ui *ui, const char *title, const char *detail);

// For the `sound` of a kind or a turret.
myr_sound myr_named_sound(uint32_t number, myr_sound usual);
