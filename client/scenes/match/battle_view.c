#include "client/scenes/match/battle_view.h"

#include <stdio.h>

#define MINIMAP_FRAME 5.0F
#define LIGHT_DAMAGE 10
#define HEAVY_DAMAGE 40
#define PLAYER_LIST_ROW 20.0F
#define HOVER_SECONDS 0.7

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
    return true;
}

void myr_battle_view_close(myr_battle_view *battle_view) {
    if (!battle_view->battle) return;
    myr_picture_free(&battle_view->picture);
    myr_dock_free(&battle_view->dock);
    myr_minimap_destroy(battle_view->minimap);
    myr_battle_destroy(battle_view->battle);
}

myr_view myr_battle_view_aim(myr_battle_view *battle_view, myr_app *app, bool steerable, float seconds) {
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

void myr_battle_view_update(myr_battle_view *battle_view, myr_app *app, uint32_t hidden_places,
                            uint8_t hud_matrix) {
    find_hovered(battle_view, app);
    play_effects(battle_view, app->audio);
    for (myr_dock_place place = 0; place < MYR_DOCK_PLACES; place++)
        myr_dock_show(&battle_view->dock, place, !battle_view->hud_hidden && !(hidden_places >> place & 1),
                      app->now);
    myr_dock_update(&battle_view->dock, &app->ui, hud_matrix);
}

void myr_battle_view_render(myr_battle_view *battle_view, myr_app *app, myr_canvas *canvas) {
    battle_view->view.camera = battle_view->rig.camera;
    battle_view->view.all_health_bars = app->settings.all_health_bars;
    myr_battle_params view = battle_view->view;
    if (myr_scenes_bottom_is_hidden(&app->scenes)) view.mood = MYR_MOOD_COVERED;
    myr_battle_draw(battle_view->battle, canvas, &battle_view->picture, &view);
    myr_objective_view objectives = myr_battle_view_of_objectives(battle_view, &app->ui, canvas);
    if (!battle_view->hud_hidden && view.mood != MYR_MOOD_COVERED) myr_objectives_draw(&objectives);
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

void myr_battle_view_point(myr_battle_view *battle_view, myr_ui *ui, bool explain) {
    battle_view->pointer_on_world = !ui->over_panel && !ui->covered && ui->input->pointer_inside;
    if (!explain || !battle_view->view.hovered || battle_view->hud_hidden ||
        ui->now < battle_view->hovered_since + HOVER_SECONDS)
        return;
    const myr_units *units = &battle_view->picture.units;
    uint32_t row = myr_units_row(units, battle_view->view.hovered);
    if (row == MYR_NO_ROW || units->flags[row] & MYR_SELECTED) return;
    const myr_kind *kind = &battle_view->picture.defs->kinds[myr_flags_kind(units->flags[row])];
    char body[sizeof ui->tooltip.body];
    snprintf(body, sizeof body, "%.0f of %.0f health\n%s", (double)units->health[row] / MYR_HEALTH_POINT,
             kind->health, kind->description);
    myr_ui_place_on_screen(ui);
    myr_ui_tooltip(ui, ui->screen, kind->title, MYR_NO_ACTION, body);
}

void myr_battle_view_handle(myr_battle_view *battle_view, myr_app *app) {
    myr_input *input = &app->input;
    myr_rig_handle(&battle_view->rig, input, app->now);
    if (myr_input_take(input, MYR_DO_RANGES)) battle_view->view.range_rings = !battle_view->view.range_rings;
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

void myr_battle_view_show_minimap(myr_battle_view *battle_view, myr_ui *ui) {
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
}

static void show_player_list_line(myr_ui *ui, myr_rect row, const myr_player_list_line *line, uint32_t player,
                                  bool in_teams) {
    bool out = line->figures->defeated;
    myr_ui_fill(ui, myr_centred(myr_cut_left(&row, 10, MYR_GAP), 10, 10),
                myr_colour_fade(myr_player_colour(player), out ? 0.35F : 1));
    if (in_teams) myr_ui_label(ui, myr_cut_left(&row, 24, 0), MYR_CAPTION, "T%u", line->figures->team + 1U);
    myr_figure_text units = myr_format_count(line->figures->units);
    const char *standing = out ? "defeated" : line->away ? "away" : line->counted ? units.text : "";
    myr_text_style style = MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, line->away && !out ? MYR_BAD : MYR_FAINT_INK);
    row.width -= myr_ui_label(ui, row, style, "%s", standing) + 4;
    myr_ui_label(ui, row, MYR_STYLE(MYR_SMALL_TEXT, .colour = out ? MYR_DISABLED_INK : MYR_INK), "%s",
                 line->name);
}

int myr_show_player_list(myr_ui *ui, const myr_player_list_line *lines, uint32_t count, bool clickable) {
    uint32_t listed = 0, teams = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!lines[i].name) continue;
        listed++;
        teams |= 1U << lines[i].figures->team % MYR_MAX_PLAYERS;
    }
    if (!listed) return -1;
    myr_rect panel = {0, 0, MYR_MINIMAP_SIDE, PLAYER_LIST_ROW * (float)listed + 10};
    myr_ui_panel(ui, panel);
    myr_rect rest = myr_rect_grow(panel, -5);
    int clicked = -1;
    for (uint32_t i = 0; i < count; i++) {
        if (!lines[i].name) continue;
        myr_rect row = myr_cut_top(&rest, PLAYER_LIST_ROW, 0);
        if (lines[i].chosen || (clickable && myr_ui_hovers(ui, row)))
            myr_ui_fill(ui, row, lines[i].chosen ? MYR_CHOSEN_FILL : MYR_HOVER_FILL);
        if (clickable && myr_ui_click(ui, row)) clicked = (int)i;
        show_player_list_line(ui, myr_inset(row, 5, 0), &lines[i], i,
                              (uint32_t)__builtin_popcount(teams) < listed);
    }
    return clicked;
}

void myr_show_banner(myr_ui *ui, const char *title, const char *detail) {
    myr_rect banner = {floorf(ui->screen.width / 2 - 250), 140, 500, 84};
    myr_ui_box(ui, banner, MYR_PANEL_FILL, MYR_ACCENT);
    banner = myr_inset(banner, MYR_GAP, 12);
    myr_ui_label(ui, myr_cut_top(&banner, 36, 0), MYR_CENTRED(MYR_TITLE_TEXT, MYR_INK), "%s", title);
    myr_ui_label(ui, banner, MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK), "%s", detail);
}
