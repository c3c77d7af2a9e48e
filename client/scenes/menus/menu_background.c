// Behind the menus stands a battle that never moves, drawn as any other is.
#include <stdlib.h>

#include "client/battle/battle.h"
#include "client/scenes/scenes.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

#define FIELD_PX 16384
#define VIEW_WIDTH_PX 6600
#define RANKS 8
#define FILES 25
#define FILE_GAP_PX 250
#define RANK_GAP_PX 370
#define FRONT_GAP_PX 560 // from the middle to either front
#define SLANT_DEGREES 20

struct myr_menu_background {
    myr_map *map;
    myr_defs *defs;
    myr_battle *battle; // NULL if the shipped data is missing, which starting a match will explain
    myr_picture picture;
};

static myr_fixed jitter(myr_rng *rng, uint32_t reach) {
    return (myr_fixed)myr_rng_below(rng, 2 * reach + 1) - (myr_fixed)reach;
}

static void add_unit(myr_picture *picture, myr_rng *rng, uint32_t player, int rank, int file) {
    static const char *const ranks[RANKS] = {"tank", "tank",      "heavy", "tank",
                                             "tank", "artillery", "tank",  "scout"};
    uint32_t kind = (uint32_t)MYR_MAX(myr_defs_find(picture->defs, ranks[rank]), 0);
    myr_angle forward = myr_from_degrees(SLANT_DEGREES + 180.0 * player);
    myr_point at = {FIELD_PX / 2 * MYR_PX, FIELD_PX / 2 * MYR_PX};
    at = myr_advance(at, forward, (jitter(rng, 70) - FRONT_GAP_PX - rank * RANK_GAP_PX) * MYR_PX);
    at = myr_advance(at, forward + MYR_FULL_TURN / 4,
                     (jitter(rng, 25) + (file - FILES / 2) * FILE_GAP_PX) * MYR_PX);

    myr_units *units = &picture->units;
    uint32_t row = myr_units_add(units, 1U << MYR_SLOT_BITS | units->count, at);
    myr_angle aim = (myr_angle)(forward + jitter(rng, 3500));
    units->flags[row] = myr_unit_flags(kind, player, player);
    units->motion[row] = myr_motion((myr_angle)(forward + jitter(rng, 1500)), 0);
    units->health[row] = (int32_t)(picture->defs->kinds[kind].health * MYR_HEALTH_POINT);
    units->gun[row] = aim;
    for (uint32_t mount = 1; mount < picture->defs->kinds[kind].turret_count; mount++)
        myr_unit_set_turret(units, row, mount, (myr_turret){.gun = aim});
    if (rank > 1 || myr_rng_below(rng, 2)) return;
    myr_fixed flown = 600 + jitter(rng, 300);
    myr_picture_add_shell(picture, (myr_shell){.at = myr_advance(at, aim, flown * MYR_PX),
                                               .angle = aim,
                                               .kind = (uint8_t)kind,
                                               .player = (uint8_t)player,
                                               .flown_px = (float)flown});
}

static myr_menu_background *create_menu_background(void) {
    myr_menu_background *menu_background = MYR_NEW(myr_menu_background);
    myr_error unheard;
    menu_background->map = myr_map_open_ground(FIELD_PX, FIELD_PX);
    menu_background->defs = myr_defs_load(NULL, &unheard);
    if (menu_background->defs)
        menu_background->battle = myr_battle_create(menu_background->map, menu_background->defs, &unheard);
    if (!menu_background->battle) return menu_background;

    myr_picture *picture = &menu_background->picture;
    const uint32_t count = 2 * RANKS * FILES;
    myr_picture_init(picture, menu_background->defs,
                     (myr_units_config){.map_size = menu_background->map->size,
                                        .capacity = count,
                                        .slot_count = count,
                                        .max_turrets = MYR_MAX_TURRETS});
    picture->player_state.player = MYR_SPECTATOR;
    picture->unit_opacity = 1;
    myr_rng rng = {1};
    for (uint32_t i = 0; i < count; i++)
        add_unit(picture, &rng, i % 2, (int)(i / 2 % RANKS), (int)(i / 2 / RANKS));
    myr_units_sort(&picture->units, NULL);
    myr_units_index(&picture->units, NULL);
    return menu_background;
}

void myr_menu_background_render(myr_app *app, void *state, myr_canvas *canvas) {
    (void)state;
    if (!app->menu_background) app->menu_background = create_menu_background();
    if (!app->menu_background->battle) return;
    myr_vec screen = {app->input.width, app->input.height};
    // Off centre, so that the fronts meet in the part of the screen that the menu leaves free.
    myr_camera camera = {FIELD_PX / 2.0 - VIEW_WIDTH_PX / 7.0, FIELD_PX / 2.0, screen.x / VIEW_WIDTH_PX,
                         screen};
    myr_battle_draw(app->menu_background->battle, canvas, &app->menu_background->picture,
                    &(myr_battle_params){.camera = camera, .still = true});
    if (myr_scenes_bottom_is_hidden(&app->scenes) || app->online_game.active)
        myr_canvas_fill(canvas, app->ui.screen, MYR_VEIL);
}

void myr_menu_background_destroy(myr_menu_background *menu_background) {
    if (!menu_background) return;
    if (menu_background->battle) {
        myr_picture_free(&menu_background->picture);
        myr_battle_destroy(menu_background->battle);
    }
    myr_map_destroy(menu_background->map);
    free(menu_background->defs);
    free(menu_background);
}
