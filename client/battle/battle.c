#include "client/battle/battle.h"

#include "client/battle/parts.h"
#include "client/battle/terrain.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_STEP_SECONDS 3 // a longer one is a jump
#define ORDINARY_SCREEN_HEIGHT 1080

static double wall_seconds(void) {
    return (double)myr_now_ns() / MYR_NS_PER_SECOND;
}

static void find_emitters(myr_battle *battle) {
    const myr_effects *effects = &battle->effects;
    battle->emitters.muzzle = myr_effects_find(effects, "muzzle");
    battle->emitters.hit = myr_effects_find(effects, "hit");
    battle->emitters.miss = myr_effects_find(effects, "miss");
    battle->emitters.blast = myr_effects_find(effects, "blast");
    battle->emitters.explosion = myr_effects_find(effects, "explosion");
    battle->emitters.smoulder = myr_effects_find(effects, "smoulder");
    battle->emitters.burning = myr_effects_find(effects, "burning");
    battle->emitters.building = myr_effects_find(effects, "building");
    battle->emitters.dust = myr_effects_find(effects, "dust");
    battle->emitters.wake = myr_effects_find(effects, "wake");
    battle->emitters.far_death = myr_effects_find(effects, "far_death");
}

myr_battle *myr_battle_create(const myr_map *map, const myr_defs *defs, myr_error *error) {
    myr_battle *battle = MYR_NEW(myr_battle);
    if (!myr_effects_load(myr_data_path("effects.json").text, &battle->effects, error)) {
        free(battle);
        return NULL;
    }
    find_emitters(battle);
    battle->map = map;
    battle->defs = defs;
    battle->particles = myr_particles_create(&battle->effects, 2048, 6144);
    battle->tracks = myr_decals_create(4096, 5);
    battle->scorches = myr_decals_create(2048, 40);
    battle->wrecks = myr_decals_create(3072, 25);
    battle->body_of_slot = MYR_RESERVE(uint16_t, 1 << MYR_SLOT_BITS);
    myr_tree_init(&battle->tree, 3 * MYR_BODIES);
    battle->saturation = battle->brightness = battle->greenness = (myr_tween){.to = 1};
    return battle;
}

void myr_battle_destroy(myr_battle *battle) {
    if (!battle) return;
    myr_landscape_hold(&battle->landscape, NULL);
    myr_particles_destroy(battle->particles);
    myr_decals_free(&battle->tracks);
    myr_decals_free(&battle->scorches);
    myr_decals_free(&battle->wrecks);
    myr_release(battle->body_of_slot);
    myr_tree_free(&battle->tree);
    free(battle);
}

static void find_art(myr_battle *battle, const myr_atlas *atlas) {
    battle->atlas = atlas;
    myr_landscape_hold(&battle->landscape, NULL);
    battle->landscape = myr_terrain_landscape(battle->map, atlas);
    myr_effects_bind(&battle->effects, atlas);
    for (uint32_t kind = 0; kind < battle->defs->count; kind++)
        battle->looks[kind] = myr_look_of(&battle->defs->kinds[kind], atlas);
    battle->art.solid = myr_atlas_art(atlas, "solid");
    battle->art.stroke = myr_atlas_art(atlas, "stroke");
    battle->art.disc = myr_atlas_art(atlas, "disc");
    battle->art.ring = myr_atlas_art(atlas, "ring");
    battle->art.selection = myr_atlas_art(atlas, "selection");
    battle->art.brackets = myr_atlas_art(atlas, "brackets");
    battle->art.shell = myr_atlas_art(atlas, "shell");
    battle->art.trail = myr_atlas_art(atlas, "trail");
    battle->art.scorch = myr_atlas_art(atlas, "scorch");
    battle->art.contact = myr_atlas_art(atlas, "contact");
    battle->art.damage = myr_atlas_art(atlas, "damage");
    battle->art.site = myr_atlas_art(atlas, "site");
    battle->art.deposit = myr_atlas_art(atlas, "deposit");
    battle->art.resource = myr_atlas_art(atlas, "resource");
    battle->art.glow = myr_atlas_art(atlas, "glow");
}

// Overlays and icons grow with a very sharp display, or they would be specks on it.
static float ordinary_zoom(const myr_camera *camera) {
    return (float)camera->zoom / fmaxf(1, camera->screen.y / ORDINARY_SCREEN_HEIGHT);
}

static void aim(myr_battle *battle, const myr_camera *camera) {
    myr_draw_list *draw_list = battle->draw_list;
    double width = draw_list->screen.x / camera->zoom, height = draw_list->screen.y / camera->zoom;
    // On whole pixels, so that the ground can be scrolled rather than shaded again.
    double left = round((camera->x - width / 2) * camera->zoom),
           top = round((camera->y - height / 2) * camera->zoom);
    draw_list->view =
        (myr_rect){(float)(left / camera->zoom), (float)(top / camera->zoom), (float)width, (float)height};
    battle->zoom = ordinary_zoom(camera);
    battle->pixel = 1 / battle->zoom;
    for (uint32_t kind = 0; kind < battle->defs->count; kind++)
        battle->sprite_share[kind] = myr_look_sprite_share(&battle->looks[kind], battle->zoom);
}

static void advance_clocks(myr_battle *battle) {
    double now = battle->picture->tick / MYR_TICK_HZ + battle->view->aftermath, wall_now = wall_seconds();
    battle->step = (float)(now - battle->now);
    battle->wall_step = (float)(wall_now - battle->wall_now);
    battle->now = now;
    battle->wall_now = wall_now;
    battle->frame++;
    if (battle->step < 0 || battle->step > LONGEST_STEP_SECONDS) {
        myr_bodies_clear(battle);
        myr_particles_clear(battle->particles);
        myr_decals_clear(&battle->tracks);
        myr_decals_clear(&battle->scorches);
        myr_decals_clear(&battle->wrecks);
        battle->death_sites.count = 0;
        battle->step = 0;
    }
    myr_particles_advance(battle->particles, now, 4 * battle->pixel);
    battle->draw_list->seconds = (float)fmod(now, 2500); // a whole number of the water's swells
}

static void grade(myr_battle *battle) {
    static const struct {
        float saturation, brightness, greenness;
    } moods[] = {[MYR_MOOD_NORMAL] = {1, 1, 1},
                 [MYR_MOOD_PAUSED] = {0.45F, 0.8F, 1},
                 [MYR_MOOD_DEFEAT] = {0.2F, 0.85F, 0},
                 [MYR_MOOD_COVERED] = {0.85F, 0.6F, 1}};
    myr_mood mood = battle->view->mood;
    double now = battle->wall_now;
    float seconds = battle->frame > 1 ? 0.5F : 0;
    myr_tween_to(&battle->saturation, moods[mood].saturation, seconds, MYR_EASE_OUT, now);
    myr_tween_to(&battle->brightness, moods[mood].brightness, seconds, MYR_EASE_OUT, now);
    myr_tween_to(&battle->greenness, moods[mood].greenness, seconds, MYR_EASE_OUT, now);
    battle->draw_list->grade =
        myr_matrix_grade(myr_tween_value(&battle->saturation, now), myr_tween_value(&battle->brightness, now),
                         myr_colour_mix(0xffb0a0ff, MYR_WHITE, myr_tween_value(&battle->greenness, now)));
}

static void draw_fog(myr_fog *fog, const myr_fog_mask *shade) {
    _Static_assert(sizeof fog->seen == sizeof shade->seen, "the fog is a copy of the shade");
    myr_vec corner = myr_vec_at(shade->corner);
    float cell = (float)shade->cell / MYR_PX;
    fog->area = (myr_rect){corner.x, corner.y, cell * (float)shade->columns, cell * (float)shade->rows};
    fog->columns = shade->columns;
    fog->rows = shade->rows;
    memcpy(fog->seen, shade->seen, sizeof fog->seen);
}

static void draw_resources(myr_battle *battle) {
    float size = battle->art.deposit->extent.x, share = myr_ramp(size * battle->zoom, 14, 22);
    myr_sprites *under_icons = &battle->draw_list->batch.lists[MYR_LAYER_ICONS][MYR_BEFORE_LAYER];
    for (uint32_t i = 0; i < battle->map->resource_count; i++) {
        myr_vec at = myr_vec_at(battle->map->resources[i]);
        if (!myr_battle_shows(battle, at, size)) continue;
        if (share > 0)
            myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_TERRAIN),
                            myr_sprite_sized(battle->art.deposit, at, size,
                                             myr_colour_fade(MYR_WHITE, myr_cross_fade(share)), 0));
        if (share < 1)
            myr_sprites_add(under_icons,
                            myr_sprite_sized(battle->art.resource, at, 9 * battle->pixel,
                                             myr_colour_fade(MYR_WHITE, myr_cross_fade(1 - share)), 0));
    }
}

// They fade out as a tank shrinks from twice `least_px` to that, on the screen.
static void draw_decals(myr_battle *battle, myr_decals *marks, float least_px, float least_life,
                        myr_sprites *list) {
    float opacity = myr_ramp(battle->zoom * MYR_TANK_PX, least_px, 2 * least_px);
    float detail = battle->draw_list->detail, life = myr_lerp(least_life, 1, detail * detail * detail);
    battle->draw_list->culled +=
        myr_decals_draw(marks, battle->now, battle->draw_list->view, opacity, life, list);
}

static void draw_tracks(void *context, myr_sprites *list) {
    myr_battle *battle = context;
    draw_decals(battle, &battle->tracks, 16, 0.001F, list);
}

static void draw_wrecks(void *context, myr_sprites *list) {
    myr_battle *battle = context;
    draw_decals(battle, &battle->wrecks, 8, 0.1F, list);
}

static const myr_layer_hook hooks[] = {{MYR_LAYER_MARKS, MYR_BEFORE_LAYER, draw_tracks},
                                       {MYR_LAYER_MARKS, MYR_AFTER_LAYER, draw_wrecks},
                                       {MYR_LAYER_SHADOWS, MYR_AFTER_LAYER, myr_overlays_draw_selection},
                                       {MYR_LAYER_SHELLS, MYR_BEFORE_LAYER, myr_combat_effects_draw_trails},
                                       {MYR_LAYER_OVERLAYS, MYR_BEFORE_LAYER, myr_overlays_draw_orders}};

void myr_battle_draw(myr_battle *battle, myr_canvas *canvas, myr_picture *picture,
                     const myr_battle_params *view) {
    myr_draw_list *draw_list = battle->draw_list = myr_canvas_draw_list(canvas);
    battle->picture = picture;
    battle->view = view;
    if (battle->atlas != draw_list->atlas) find_art(battle, draw_list->atlas);
    draw_list->for_keeps = view->still;
    aim(battle, &view->camera);
    advance_clocks(battle);
    grade(battle);
    myr_picture_fill_fog(picture, myr_camera_box(&view->camera));

    myr_draw_list_show_landscape(draw_list, battle->landscape, myr_ramp(battle->zoom * MYR_TANK_PX, 5, 10));
    draw_resources(battle);
    myr_armies_draw(battle);
    if (battle->step > 0)
        myr_combat_effects_play(battle); // a picture that is shown again plays nothing again
    draw_decals(battle, &battle->scorches, 5, 0.02F, myr_battle_layer(battle, MYR_LAYER_MARKS));
    myr_fronts_draw(battle);
    myr_combat_effects_draw_shells(battle);
    draw_list->culled += myr_particles_draw(battle->particles, draw_list->view, draw_list->detail,
                                            myr_battle_layer(battle, MYR_LAYER_EFFECTS));
    draw_fog(&draw_list->fog, &picture->view_fog);
    myr_overlays_draw(battle);
    myr_batch_run_hooks(&draw_list->batch, hooks, MYR_COUNT_OF(hooks), battle);
}

void myr_battle_mark_order(myr_battle *battle, myr_verb verb, myr_point at) {
    battle->order_marks[battle->next_order_mark++ % MYR_ORDER_MARKS] =
        (myr_order_mark){verb, myr_vec_at(at), {1, 0, 0.7F, MYR_EASE_LINEAR, wall_seconds()}};
}

// How far outside its hull the point lies, in px; negative inside.
static float distance_from_hull(const myr_picture *picture, uint32_t row, const myr_kind *kind,
                                myr_point point) {
    const myr_units *units = &picture->units;
    myr_vec size = myr_kind_size(kind);
    float heading =
        kind->components & MYR_BUILDING ? 0 : myr_angle_to_radians(myr_motion_heading(units->motion[row]));
    myr_vec offset = {(float)(myr_to_px(point.x) - myr_to_px(units->x[row])),
                      (float)(myr_to_px(point.y) - myr_to_px(units->y[row]))};
    myr_vec local = myr_transform_point((myr_transform){.angle = -heading, .scale = 1}, offset);
    return fmaxf(fabsf(local.x) - size.x / 2, fabsf(local.y) - size.y / 2);
}

uint32_t myr_battle_pick(const myr_picture *picture, const myr_camera *camera, myr_vec on_screen) {
    const myr_units *units = &picture->units;
    myr_point point = myr_camera_to_world(camera, on_screen);
    float pixel = 1 / ordinary_zoom(camera), nearest = INFINITY;
    myr_vec reach = {(float)camera->zoom * (2 * MYR_MAX_RADIUS + 10 * pixel),
                     (float)camera->zoom * (2 * MYR_MAX_RADIUS + 10 * pixel)};
    myr_box box = {myr_camera_to_world(camera, (myr_vec){on_screen.x - reach.x, on_screen.y - reach.y}),
                   myr_camera_to_world(camera, (myr_vec){on_screen.x + reach.x, on_screen.y + reach.y})};
    uint32_t picked = MYR_NO_ROW;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); units->count && myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            const myr_kind *kind = &picture->defs->kinds[myr_flags_kind(units->flags[row])];
            // An icon may be larger than the hull, and a near miss counts.
            float icon = (kind->components & MYR_BUILDING ? myr_building_icon_px(kind) : 8) * pixel;
            float slack = fmaxf(3 * pixel, (icon - myr_kind_size(kind).y) / 2);
            float distance = distance_from_hull(picture, row, kind, point);
            if (distance > slack || distance >= nearest) continue;
            nearest = distance;
            picked = row;
        }
    return picked;
}

void myr_battle_portrait(myr_canvas *canvas, const myr_kind *kind, uint32_t player, myr_rect rect) {
    myr_look look = myr_look_of(kind, myr_canvas_draw_list(canvas)->atlas);
    // Small vehicles stay smaller than large ones, and all stand aslant to fill a square.
    float span = look.is_building ? look.size.x : look.size.x * 0.8F + 70;
    myr_transform at = {rect.x + rect.width / 2, rect.y + rect.height / 2,
                        look.is_building ? 0 : -MYR_TAU / 9, fminf(rect.width, rect.height) / span};
    myr_sprite parts[MYR_LOOK_PARTS];
    uint32_t count =
        myr_look_at_rest(&look, at, MYR_WHITE, (uint8_t)(MYR_MATRIX_TEAM + myr_player_paint(player)), parts);
    for (uint32_t i = 0; i < count; i++) myr_canvas_add(canvas, parts[i]);
}
