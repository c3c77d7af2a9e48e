#include "client/scenes/match/theatre.h"

#include <stdio.h>

#define MINIMAP_FRAME 5.0F
#define LIGHT_DAMAGE 10
#define HEAVY_DAMAGE 40
#define ROSTER_ROW 20.0F
#define HOVER_SECONDS 0.7

bool myr_theatre_open(myr_theatre *theatre, myr_app *app, const myr_map *map, const myr_defs *defs,
                      myr_error *error) {
    theatre->battle = myr_battle_create(map, defs, error);
    if (!theatre->battle) return false;
    theatre->map = map;
    theatre->minimap = myr_minimap_create(map);
    theatre->hud_hidden = app->options.hide_hud;
    theatre->view.range_rings = true;
    myr_dock_init(&theatre->dock);
    const myr_view_option *option = &app->options.view;
    myr_box shown = option->choice == MYR_VIEW_RECTANGLE ? option->rectangle : (myr_box){.high = map->size};
    theatre->rig.map_size = map->size;
    theatre->rig.camera = myr_camera_fit(shown, (myr_vec){app->input.width, app->input.height});
    return true;
}

void myr_theatre_close(myr_theatre *theatre) {
    if (!theatre->battle) return;
    myr_picture_free(&theatre->picture);
    myr_dock_free(&theatre->dock);
    myr_minimap_destroy(theatre->minimap);
    myr_battle_destroy(theatre->battle);
}

myr_view myr_theatre_aim(myr_theatre *theatre, myr_app *app, bool steerable, float seconds) {
    myr_rig_update(&theatre->rig, &app->input, &app->settings, steerable, app->now, seconds);
    const myr_camera *camera = &theatre->rig.camera;
    return (myr_view){.whole = app->options.view.choice == MYR_VIEW_WHOLE,
                      .box = myr_camera_box(camera),
                      .px_per_pixel = (float)(1 / camera->zoom)};
}

static myr_sound sound_of(const myr_effect *effect, const myr_defs *defs) {
    const myr_kind *kind = &defs->kinds[effect->kind % MYR_MAX_KINDS];
    const myr_turret_def *weapon = &kind->turrets[effect->mount % MYR_MAX_TURRETS];
    if (effect->type == MYR_EFFECT_DEATH)
        return kind->components & MYR_BUILDING ? MYR_SOUND_COLLAPSE : MYR_SOUND_EXPLOSION;
    if (effect->type == MYR_EFFECT_IMPACT) return weapon->splash > 0 ? MYR_SOUND_EXPLOSION : MYR_SOUND_HIT;
    if (weapon->damage < LIGHT_DAMAGE) return MYR_SOUND_LIGHT_SHOT;
    return weapon->damage < HEAVY_DAMAGE ? MYR_SOUND_SHOT : MYR_SOUND_HEAVY_SHOT;
}

static void play_effects(const myr_theatre *theatre, myr_audio *audio) {
    const myr_camera *camera = &theatre->rig.camera;
    myr_listener listener = {(float)camera->x, (float)camera->y,
                             (float)(camera->screen.x / camera->zoom / 2)};
    for (uint32_t i = 0; i < theatre->picture.effect_count; i++) {
        const myr_effect *effect = &theatre->picture.effects[i];
        myr_audio_offer(
            audio, sound_of(effect, theatre->picture.defs),
            myr_place_sound(listener, (float)myr_to_px(effect->at.x), (float)myr_to_px(effect->at.y)));
    }
}

static void find_hovered(myr_theatre *theatre, const myr_app *app) {
    myr_vec pointer = {app->input.x, app->input.y};
    uint32_t row = theatre->pointer_on_world
                       ? myr_battle_pick(&theatre->picture, &theatre->rig.camera, pointer)
                       : MYR_NO_ROW;
    myr_id hovered = row == MYR_NO_ROW ? 0 : theatre->picture.units.id[row];
    if (hovered != theatre->view.hovered) theatre->hovered_since = app->now;
    theatre->view.hovered = hovered;
}

void myr_theatre_update(myr_theatre *theatre, myr_app *app, uint32_t hidden_places, uint8_t hud_matrix) {
    find_hovered(theatre, app);
    play_effects(theatre, app->audio);
    for (myr_dock_place place = 0; place < MYR_DOCK_PLACES; place++)
        myr_dock_show(&theatre->dock, place, !theatre->hud_hidden && !(hidden_places >> place & 1), app->now);
    myr_dock_update(&theatre->dock, &app->ui, hud_matrix);
}

void myr_theatre_render(myr_theatre *theatre, myr_app *app, myr_canvas *canvas) {
    theatre->view.camera = theatre->rig.camera;
    theatre->view.all_health_bars = app->settings.all_health_bars;
    myr_battle_view view = theatre->view;
    if (myr_scenes_bottom_is_hidden(&app->scenes)) view.mood = MYR_MOOD_COVERED;
    myr_battle_draw(theatre->battle, canvas, &theatre->picture, &view);
}

void myr_theatre_point(myr_theatre *theatre, myr_ui *ui, bool explain) {
    theatre->pointer_on_world = !ui->over_panel && !ui->covered && ui->input->pointer_inside;
    if (!explain || !theatre->view.hovered || theatre->hud_hidden ||
        ui->now < theatre->hovered_since + HOVER_SECONDS)
        return;
    const myr_units *units = &theatre->picture.units;
    uint32_t row = myr_units_row(units, theatre->view.hovered);
    if (row == MYR_NO_ROW || units->flags[row] & MYR_SELECTED) return;
    const myr_kind *kind = &theatre->picture.defs->kinds[myr_flags_kind(units->flags[row])];
    char body[sizeof ui->tooltip.body];
    snprintf(body, sizeof body, "%.0f of %.0f health\n%s", (double)units->health[row] / MYR_HEALTH_POINT,
             kind->health, kind->description);
    myr_ui_place_on_screen(ui);
    myr_ui_tooltip(ui, ui->screen, kind->title, MYR_NO_ACTION, body);
}

void myr_theatre_answer(myr_theatre *theatre, myr_app *app) {
    myr_input *input = &app->input;
    myr_rig_answer(&theatre->rig, input, app->now);
    if (myr_input_take(input, MYR_DO_RANGES)) theatre->view.range_rings = !theatre->view.range_rings;
    if (myr_input_take(input, MYR_DO_HIDE_HUD)) theatre->hud_hidden = !theatre->hud_hidden;
    if (myr_input_take(input, MYR_DO_MENU) || myr_input_take(input, MYR_DO_CANCEL))
        myr_scenes_push(&app->scenes, &myr_match_menu_scene);
}

myr_rect myr_theatre_minimap_rect(const myr_theatre *theatre) {
    const float side = MYR_MINIMAP_SIDE - 2 * MINIMAP_FRAME;
    float shape = (float)theatre->map->size.y / (float)theatre->map->size.x;
    float height = ceilf(side * MYR_CLAMP(shape, 0.4F, 1));
    return (myr_rect){MINIMAP_FRAME, -MINIMAP_FRAME - height, side, height};
}

void myr_theatre_show_minimap(myr_theatre *theatre, myr_ui *ui) {
    myr_rect rect = myr_theatre_minimap_rect(theatre);
    myr_ui_panel(ui, myr_rect_grow(rect, MINIMAP_FRAME));
    if (myr_ui_drag(ui, rect, theatre->minimap))
        myr_rig_put(&theatre->rig, myr_minimap_to_world(theatre->minimap, rect, ui->pointer));
    if (ui->canvas)
        myr_minimap_draw(theatre->minimap, ui->canvas, rect, &theatre->picture, &theatre->view.camera);
}

static void show_roster_line(myr_ui *ui, myr_rect row, const myr_roster_line *line, uint32_t player,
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

int myr_show_roster(myr_ui *ui, const myr_roster_line *lines, uint32_t count, bool clickable) {
    uint32_t listed = 0, teams = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!lines[i].name) continue;
        listed++;
        teams |= 1U << lines[i].figures->team % MYR_MAX_PLAYERS;
    }
    if (!listed) return -1;
    myr_rect panel = {0, 0, MYR_MINIMAP_SIDE, ROSTER_ROW * (float)listed + 10};
    myr_ui_panel(ui, panel);
    myr_rect rest = myr_rect_grow(panel, -5);
    int clicked = -1;
    for (uint32_t i = 0; i < count; i++) {
        if (!lines[i].name) continue;
        myr_rect row = myr_cut_top(&rest, ROSTER_ROW, 0);
        if (lines[i].chosen || (clickable && myr_ui_hovers(ui, row)))
            myr_ui_fill(ui, row, lines[i].chosen ? MYR_CHOSEN_FILL : MYR_HOVER_FILL);
        if (clickable && myr_ui_click(ui, row)) clicked = (int)i;
        show_roster_line(ui, myr_inset(row, 5, 0), &lines[i], i,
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
