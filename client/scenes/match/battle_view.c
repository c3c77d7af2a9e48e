#include "client/scenes/match/battle_view.h"

#include <stdio.h>

#include "client/scenes/match/kind_text.h"
#include "client/scenes/match/marks.h"

#define MINIMAP_FRAME 5.0F
#define LIGHT_DAMAGE 10
#define HEAVY_DAMAGE 40
#define BOTTOM_BAR_HEIGHT 80.0F
#define HOVER_SECONDS 0.7

// The whole map is shown between the panels at the sides or, if it is wide, between those above and below.
static void find_room_for_overview(myr_battle_view *battle_view, const myr_app *app) {
    myr_rect screen = app->ui.screen, beside = myr_rect_grow(screen, -MYR_GAP), between = beside;
    myr_cut_left(&beside, MYR_MINIMAP_SIDE, MYR_GAP);
    myr_cut_right(&beside, battle_view->has_bottom_bar ? MYR_OBJECTIVE_PANEL_WIDTH : MYR_ORDER_PANEL_WIDTH,
                  MYR_GAP);
    if (battle_view->has_bottom_bar)
        myr_cut_bottom(&beside, BOTTOM_BAR_HEIGHT, MYR_GAP);
    else
        myr_cut_top(&beside, MYR_BAR_HEIGHT, MYR_GAP);
    myr_cut_top(&between, 2 * MYR_BAR_HEIGHT, MYR_GAP);
    myr_cut_bottom(&between, -myr_battle_view_minimap_rect(battle_view).y + MYR_ROW, MYR_GAP);
    float aspect = (float)battle_view->map->size.x / (float)battle_view->map->size.y, scale = app->ui.scale;
    battle_view->overview_is_beside_panels =
        fminf(beside.width, beside.height * aspect) * 1.3F > fminf(between.width, between.height * aspect);
    myr_rect room = battle_view->overview_is_beside_panels ? beside : between;
    battle_view->rig.overview_room =
        battle_view->hud_hidden
            ? (myr_rect){0}
            : (myr_rect){room.x * scale, room.y * scale, room.width * scale, room.height * scale};
}

bool myr_battle_view_open(myr_battle_view *battle_view, myr_app *app, const myr_map *map,
                          const myr_defs *defs, myr_error *error) {
    battle_view->battle = myr_battle_create(map, defs, error);
    if (!battle_view->battle) return false;
    battle_view->map = map;
    battle_view->minimap = myr_minimap_create(map);
    battle_view->hud_hidden = app->options.hide_hud;
    battle_view->view.range_rings = true;
    myr_dock_init(&battle_view->dock);
    const myr_view_option *option = &app->options.view;
    myr_box shown = option->choice == MYR_VIEW_RECTANGLE ? option->rectangle : (myr_box){.high = map->size};
    battle_view->rig.map_size = map->size;
    battle_view->rig.camera = myr_camera_fit(shown, (myr_vec){app->input.width, app->input.height});
    find_room_for_overview(battle_view, app);
    if (option->choice != MYR_VIEW_RECTANGLE) battle_view->rig.camera = myr_rig_overview(&battle_view->rig);
    return true;
}

void myr_battle_view_close(myr_battle_view *battle_view) {
    if (!battle_view->battle) return;
    myr_set_player_paints(NULL);
    myr_picture_free(&battle_view->picture);
    myr_dock_free(&battle_view->dock);
    myr_minimap_destroy(battle_view->minimap);
    myr_battle_destroy(battle_view->battle);
}

myr_view myr_battle_view_aim(myr_battle_view *battle_view, myr_app *app, bool steerable, float seconds) {
    find_room_for_overview(battle_view, app);
    myr_rig_update(&battle_view->rig, &app->input, &app->settings, steerable, app->now, seconds);
    const myr_camera *camera = &battle_view->rig.camera;
    return (myr_view){.whole = app->options.view.choice == MYR_VIEW_WHOLE,
                      .box = myr_camera_box(camera),
                      .px_per_pixel = (float)(1 / camera->zoom)};
}

myr_sound myr_named_sound(uint32_t number, myr_sound usual) {
    _Static_assert(MYR_COUNT_OF(((const char *[]){MYR_NAMED_SOUNDS})) == MYR_SOUND_COUNT - MYR_SOUND_JET,
                   "every name needs a sound");
    return number ? (myr_sound)(MYR_SOUND_JET + number - 1) : usual;
}

static myr_sound sound_of(const myr_effect *effect, const myr_defs *defs) {
    const myr_kind *kind = &defs->kinds[effect->kind % MYR_MAX_KINDS];
    const myr_turret_def *weapon = &kind->turrets[effect->mount % MYR_MAX_TURRETS];
    if (effect->type == MYR_EFFECT_DEATH)
        return kind->components & MYR_BUILDING ? MYR_SOUND_COLLAPSE : MYR_SOUND_EXPLOSION;
    if (effect->type == MYR_EFFECT_IMPACT) return weapon->splash > 0 ? MYR_SOUND_EXPLOSION : MYR_SOUND_HIT;
    return myr_named_sound(weapon->sound, weapon->damage < LIGHT_DAMAGE   ? MYR_SOUND_LIGHT_SHOT
                                          : weapon->damage < HEAVY_DAMAGE ? MYR_SOUND_SHOT
                                                                          : MYR_SOUND_HEAVY_SHOT);
}

static void play_effects(const myr_battle_view *battle_view, myr_audio *audio) {
    const myr_camera *camera = &battle_view->rig.camera;
    myr_audio_listener listener = {(float)camera->x, (float)camera->y,
                                   (float)(camera->screen.x / camera->zoom / 2)};
    for (uint32_t i = 0; i < battle_view->picture.effect_count; i++) {
        const myr_effect *effect = &battle_view->picture.effects[i];
        myr_audio_offer(
            audio, sound_of(effect, battle_view->picture.defs),
            myr_place_sound(listener, (float)myr_to_px(effect->at.x), (float)myr_to_px(effect->at.y)));
    }
}

static void find_hovered(myr_battle_view *battle_view, const myr_app *app) {
    myr_vec pointer = {app->input.x, app->input.y};
    uint32_t row = battle_view->pointer_on_world
                       ? myr_battle_pick(&battle_view->picture, &battle_view->rig.camera, pointer)
                       : MYR_NO_ROW;
    myr_id hovered = row == MYR_NO_ROW ? 0 : battle_view->picture.units.id[row];
    if (hovered != battle_view->view.hovered) battle_view->hovered_since = app->now;
    battle_view->view.hovered = hovered;
}

// A spectator gets a colour for each team.
static void paint_players(const myr_battle_view *battle_view) {
    const myr_player_state *state = &battle_view->picture.player_state;
    uint8_t paints[MYR_MAX_PLAYERS];
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++) {
        const myr_player *player = &state->players[seat];
        paints[seat] = player->role == MYR_NEUTRAL_SEAT                     ? MYR_NEUTRAL_PAINT
                       : state->player == MYR_SPECTATOR                     ? player->team
                       : seat == state->player                              ? MYR_OWN_PAINT
                       : player->team == state->players[state->player].team ? MYR_ALLY_PAINT
                                                                            : MYR_ENEMY_PAINT;
    }
    myr_set_player_paints(battle_view->has_team_colours ? paints : NULL);
}

void myr_battle_view_update(myr_battle_view *battle_view, myr_app *app, uint32_t hidden_places,
                            uint8_t hud_matrix) {
    paint_players(battle_view);
    find_hovered(battle_view, app);
    play_effects(battle_view, app->audio);
    for (myr_dock_place place = 0; place < MYR_DOCK_PLACES; place++)
        myr_dock_show(&battle_view->dock, place, !battle_view->hud_hidden && !(hidden_places >> place & 1),
                      app->now);
    myr_dock_update(&battle_view->dock, &app->ui, hud_matrix);
}

static void draw_marks(const myr_app *app, myr_canvas *canvas, const myr_camera *camera, float scale) {
    const myr_online_game *game = &app->online_game;
    for (uint32_t i = 0; game->active && i < MYR_MIN(game->mark_count, MYR_KEPT_MARKS); i++)
        myr_mark_draw(&game->marks[i].mark, canvas, camera, scale,
                      (float)(app->now - game->marks[i].came_at));
}

void myr_battle_view_render(myr_battle_view *battle_view, myr_app *app, myr_canvas *canvas) {
    battle_view->view.camera = battle_view->rig.camera;
    battle_view->view.all_health_bars = app->settings.all_health_bars;
    myr_battle_params view = battle_view->view;
    if (myr_scenes_bottom_is_hidden(&app->scenes)) view.mood = MYR_MOOD_COVERED;
    myr_battle_draw(battle_view->battle, canvas, &battle_view->picture, &view);
    myr_objective_view objectives = myr_battle_view_of_objectives(battle_view, &app->ui, canvas);
    if (battle_view->hud_hidden || view.mood == MYR_MOOD_COVERED) return;
    myr_objectives_draw(&objectives);
    myr_army_labels_draw(&battle_view->army_labels, canvas, &battle_view->picture, &view.camera,
                         app->ui.scale, app->now);
    myr_canvas_place(canvas, (myr_transform){.scale = app->ui.scale});
    draw_marks(app, canvas, &view.camera, app->ui.scale);
    myr_canvas_place(canvas, (myr_transform){.scale = 1});
}

myr_objective_view myr_battle_view_of_objectives(const myr_battle_view *battle_view, const myr_ui *ui,
                                                 myr_canvas *canvas) {
    const myr_camera *camera = &battle_view->rig.camera;
    return (myr_objective_view){canvas,
                                battle_view->map,
                                &battle_view->picture.player_state,
                                *camera,
                                {0, 0, camera->screen.x, camera->screen.y},
                                ui->scale,
                                ui->now};
}

void myr_battle_view_point(myr_battle_view *battle_view, myr_ui *ui, const myr_player_list_line *players) {
    battle_view->pointer_on_world = !ui->over_panel && !ui->covered && ui->input->pointer_inside;
    if (!players || !battle_view->view.hovered || battle_view->hud_hidden ||
        ui->now < battle_view->hovered_since + HOVER_SECONDS)
        return;
    const myr_units *units = &battle_view->picture.units;
    uint32_t row = myr_units_row(units, battle_view->view.hovered);
    if (row == MYR_NO_ROW || units->flags[row] & MYR_SELECTED) return;
    const myr_kind *kind = &battle_view->picture.defs->kinds[myr_flags_kind(units->flags[row])];
    char body[sizeof ui->tooltip.body];
    const char *owner = players[myr_flags_player(units->flags[row])].name;
    snprintf(body, sizeof body, "%s. %.0f health left.\n%s", owner ? owner : "Neutral",
             (double)units->health[row] / MYR_HEALTH_POINT, myr_describe_kind(kind).text);
    myr_ui_place_on_screen(ui);
    myr_ui_tooltip(ui, ui->screen, kind->title, MYR_NO_ACTION, body);
}

void myr_battle_view_handle(myr_battle_view *battle_view, myr_app *app) {
    myr_input *input = &app->input;
    myr_rig_handle(&battle_view->rig, input, app->now);
    if (myr_input_take(input, MYR_DO_RANGES)) battle_view->view.range_rings = !battle_view->view.range_rings;
    if (myr_input_take(input, MYR_DO_SCOREBOARD))
        battle_view->shows_scoreboard = !battle_view->shows_scoreboard;
    if (myr_input_take(input, MYR_DO_TEAM_COLOURS))
        battle_view->has_team_colours = !battle_view->has_team_colours;
    if (myr_input_take(input, MYR_DO_HIDE_HUD)) battle_view->hud_hidden = !battle_view->hud_hidden;
    if (myr_input_take(input, MYR_DO_MENU) || myr_input_take(input, MYR_DO_CANCEL))
        myr_scenes_push(&app->scenes, &myr_match_menu_scene);
}

myr_rect myr_battle_view_minimap_rect(const myr_battle_view *battle_view) {
    const float side = MYR_MINIMAP_SIDE - 2 * MINIMAP_FRAME;
    float shape = (float)battle_view->map->size.y / (float)battle_view->map->size.x;
    float height = ceilf(side * MYR_CLAMP(shape, 0.4F, 1));
    return (myr_rect){MINIMAP_FRAME, -MINIMAP_FRAME - height, side, height};
}

void myr_battle_view_show_minimap(myr_battle_view *battle_view, const myr_app *app, myr_ui *ui) {
    myr_rect rect = myr_battle_view_minimap_rect(battle_view);
    myr_ui_panel(ui, myr_rect_grow(rect, MINIMAP_FRAME));
    if (myr_ui_drag(ui, rect, battle_view->minimap))
        myr_rig_put(&battle_view->rig, myr_minimap_to_world(battle_view->minimap, rect, ui->pointer));
    if (!ui->canvas) return;
    myr_minimap_draw(battle_view->minimap, ui->canvas, rect, &battle_view->picture,
                     &battle_view->view.camera);
    myr_objectives_draw_small(
        &(myr_objective_view){ui->canvas, battle_view->map, &battle_view->picture.player_state,
                              myr_minimap_camera(battle_view->minimap, rect), rect, 1, ui->now});
    myr_canvas_push_clip(ui->canvas, rect);
    draw_marks(app, ui->canvas, (myr_camera[]){myr_minimap_camera(battle_view->minimap, rect)}, 1);
    myr_canvas_pop_clip(ui->canvas);
}

// Just under the bar at the top, since a pause is for giving orders.
void myr_show_banner(myr_ui *ui, const char *title, const char *detail) {
    myr_rect banner = {floorf(ui->screen.width / 2 - 250), 56, 500, 58};
    myr_ui_box(ui, banner, MYR_PANEL_FILL, MYR_ACCENT);
    banner = myr_inset(banner, MYR_GAP, 6);
    myr_ui_label(ui, myr_cut_top(&banner, 24, 0), MYR_CENTRED(MYR_LARGE_TEXT, MYR_INK), "%s", title);
    myr_ui_label(ui, banner, MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK), "%s", detail);
}
