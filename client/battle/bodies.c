// Units that are near enough to be drawn with their parts.
#include "client/battle/parts.h"

#define TRACK_PX 120.0F
#define FLYING_HEIGHT 170.0F // as far as its shadow tells
#define SHADOW 0x060a1468U

myr_body *myr_bodies_find(myr_battle *battle, myr_id id) {
    uint32_t index = battle->body_of_slot[myr_id_slot(id)];
    return index < battle->body_count && battle->bodies[index].id == id ? &battle->bodies[index] : NULL;
}

myr_node myr_body_turret(const myr_battle *battle, const myr_body *body, uint32_t mount) {
    myr_node node = battle->tree.first_child[body->node];
    while (mount--) node = battle->tree.next_sibling[node];
    return node;
}

float myr_battle_health_share(const myr_battle *battle, uint32_t row) {
    const myr_units *units = &battle->picture->units;
    return myr_ramp((float)units->health[row] / MYR_HEALTH_POINT, 0,
                    battle->defs->kinds[myr_flags_kind(units->flags[row])].health);
}

static myr_body *add_body(myr_battle *battle, uint32_t row) {
    const myr_units *units = &battle->picture->units;
    uint32_t kind = myr_flags_kind(units->flags[row]), turrets = battle->defs->kinds[kind].turret_count;
    if (battle->body_count == MYR_BODIES || battle->tree.count + turrets >= battle->tree.capacity)
        return NULL;
    battle->body_of_slot[myr_id_slot(units->id[row])] = (uint16_t)battle->body_count;
    myr_body *body = &battle->bodies[battle->body_count++];
    *body = (myr_body){.id = units->id[row],
                       .kind = (uint8_t)kind,
                       .node = myr_tree_add(&battle->tree, MYR_ROOT_NODE, MYR_NO_TRANSFORM),
                       .last_track = myr_vec_at(myr_unit_at(units, row))};
    while (turrets--) myr_tree_add(&battle->tree, body->node, MYR_NO_TRANSFORM);
    return body;
}

static void remove_body(myr_battle *battle, myr_body *body) {
    myr_tree_remove(&battle->tree, body->node);
    myr_particles_stop(battle->particles, body->emitter);
    *body = battle->bodies[--battle->body_count];
    // A dead unit's slot may be another body's by now.
    uint16_t *index = &battle->body_of_slot[myr_id_slot(body->id)];
    if (*index == battle->body_count) *index = (uint16_t)(body - battle->bodies);
}

void myr_bodies_clear(myr_battle *battle) {
    while (battle->body_count) remove_body(battle, &battle->bodies[battle->body_count - 1]);
}

static void pose(myr_battle *battle, const myr_body *body) {
    const myr_units *units = &battle->picture->units;
    const myr_look *look = &battle->looks[body->kind];
    myr_tree *tree = &battle->tree;
    myr_angle heading = look->is_building ? 0 : myr_motion_heading(units->motion[body->row]);
    myr_tree_move(tree, body->node, myr_transform_at(myr_unit_at(units, body->row), heading, 1));
    // A building under steady fire would never stop flashing.
    bool flashes = battle->now < body->flash_until && !look->is_building;
    myr_tree_set_matrix(tree, body->node,
                        (uint8_t)((flashes ? MYR_MATRIX_FLASH : MYR_MATRIX_TEAM) +
                                  myr_player_paint(myr_flags_player(units->flags[body->row]))));

    uint32_t mount = 0;
    for (myr_node node = tree->first_child[body->node]; node; node = tree->next_sibling[node], mount++) {
        const myr_turret_def *turret = &look->kind->turrets[mount];
        float angle =
            myr_angle_to_radians((myr_angle)(myr_unit_turret(units, body->row, mount).gun - heading));
        float recoil = mount == body->recoiling_mount ? myr_tween_value(&body->recoil, battle->now) : 0;
        myr_vec at = {turret->x, turret->y};
        if (recoil > 0) at = myr_vec_towards(at, angle, -recoil);
        myr_tree_move(tree, node, (myr_transform){at.x, at.y, angle, look->scale});
    }
}

bool myr_bodies_pose(myr_battle *battle, uint32_t row) {
    const myr_units *units = &battle->picture->units;
    myr_body *body = myr_bodies_find(battle, units->id[row]);
    if (!body || body->kind != myr_flags_kind(units->flags[row])) body = add_body(battle, row);
    if (!body) return false;
    body->row = row;
    body->frame = battle->frame;
    pose(battle, body);
    return true;
}

static void leave_tracks(myr_battle *battle, myr_body *body, const myr_look *look, myr_transform at) {
    myr_vec from = body->last_track;
    float dx = at.x - from.x, dy = at.y - from.y, driven = sqrtf(dx * dx + dy * dy);
    if (driven < TRACK_PX) return;
    body->last_track = (myr_vec){at.x, at.y};
    if (driven > 4 * TRACK_PX || battle->zoom * look->size.x < 14 || myr_kind_flies(look->kind)) return;
    if (myr_map_terrain_at(battle->map, myr_unit_at(&battle->picture->units, body->row)) == MYR_WATER) {
        myr_vec stern = myr_vec_towards((myr_vec){at.x, at.y}, at.angle, -look->size.x * 0.3F);
        myr_particles_play(battle->particles, battle->emitters.wake,
                           (myr_transform){stern.x, stern.y, at.angle, look->size.y / 120});
        return;
    }
    if (battle->zoom * MYR_TANK_PX < 18) return;

    const myr_art *art = look->track;
    myr_transform middle = {from.x + dx / 2, from.y + dy / 2, atan2f(dy, dx), look->size.y / art->extent.y};
    myr_sprite track = myr_sprite_placed(art, middle, 0xffffff48, MYR_MATRIX_PLAIN);
    track.width = art->box.width * driven / art->extent.x;
    if (look->kind->moves == MYR_OVER_LAND) myr_decals_add(&battle->tracks, track, battle->now);
    if (battle->zoom * MYR_TANK_PX > 30)
        myr_particles_play(battle->particles, battle->emitters.dust,
                           (myr_transform){from.x, from.y, at.angle, look->size.x / MYR_TANK_PX});
}

static void keep_emitting(myr_battle *battle, myr_body *body, const myr_emitter_def *def, myr_transform at) {
    if (def != body->emitting) {
        myr_particles_stop(battle->particles, body->emitter);
        body->emitter = myr_particles_play(battle->particles, def, at);
        body->emitting = def;
    }
    myr_particles_move(battle->particles, body->emitter, at);
}

// Only allies are told how far the work is; of the others, health is the best sign.
static float progress_of(const myr_battle *battle, const myr_body *body) {
    const myr_player_state *player_state = &battle->picture->player_state;
    for (const myr_building *site = player_state->buildings;
         site < player_state->buildings + player_state->building_count; site++)
        if (site->id == body->id && site->work_needed && !site->finished)
            return (float)site->work_done / (float)site->work_needed;
    return myr_battle_health_share(battle, body->row);
}

// The building rises through its own faint plan.
static void draw_site(myr_battle *battle, const myr_body *body, myr_sprite hull) {
    myr_vec size = battle->looks[body->kind].size;
    myr_sprites_add(
        myr_battle_layer(battle, MYR_LAYER_SHADOWS),
        myr_sprite_sized(battle->art.site, (myr_vec){hull.x, hull.y}, size.x, hull.tint, hull.matrix));
    myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_SHADOWS), hull)->tint =
        myr_colour_fade(hull.tint, 0.25F);
    float risen = size.y * progress_of(battle, body);
    if (myr_sprite_crop(&hull, (myr_rect){hull.x - size.x, hull.y + size.y / 2 - risen, 2 * size.x, size.y}))
        myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_HULLS), hull);
}

static void add_shadow(myr_sprites *list, myr_sprite sprite, float height, float opacity) {
    sprite.x += height * 0.8F;
    sprite.y += height;
    sprite.tint = myr_colour_fade(SHADOW, opacity);
    myr_sprites_add(list, sprite);
}

// Over all that is on the surface. Its turrets hang under its hull.
static void draw_aircraft(myr_battle *battle, const myr_body *body, myr_sprite hull, float opacity) {
    const myr_tree *tree = &battle->tree;
    const myr_look *look = &battle->looks[body->kind];
    myr_sprites *parts = battle->draw_list->batch.lists[MYR_LAYER_TURRETS], *list = &parts[MYR_AFTER_LAYER];
    add_shadow(&parts[MYR_BEFORE_LAYER], hull, FLYING_HEIGHT, 0.8F * opacity);
    uint32_t mount = 0;
    for (myr_node node = tree->first_child[body->node]; node; node = tree->next_sibling[node], mount++)
        myr_sprites_add(
            list, myr_sprite_placed(look->turrets[mount], tree->world[node], hull.tint, tree->matrix[node]));
    myr_sprites_add(list, hull);
    if (!look->rotor) return;
    myr_transform spun = tree->world[body->node];
    spun.angle = (float)fmod(battle->now * 19 + body->id % 7, MYR_TAU);
    spun.scale = look->scale;
    myr_sprites_add(list, myr_sprite_placed(look->rotor, spun, hull.tint, hull.matrix));
}

static void draw_parts(myr_battle *battle, const myr_body *body, myr_sprite hull, float opacity,
                       float health) {
    const myr_tree *tree = &battle->tree;
    const myr_look *look = &battle->looks[body->kind];
    myr_sprites *on_hulls = &battle->draw_list->batch.lists[MYR_LAYER_HULLS][MYR_AFTER_LAYER];
    float on_screen = look->size.x * battle->zoom, height = sqrtf(look->size.y) * 1.25F;
    float shade = opacity * myr_ramp(on_screen, 12, 20) * myr_ramp(battle->draw_list->detail, 0, 0.1F);
    float detail = opacity * myr_ramp(on_screen, 36, 56) * myr_ramp(battle->draw_list->detail, 0.5F, 0.7F);
    if (shade > 0) add_shadow(myr_battle_layer(battle, MYR_LAYER_SHADOWS), hull, height, shade);
    myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_HULLS), hull);
    if (detail > 0 && health < 0.6F) {
        myr_transform scar = {hull.x, hull.y, tree->world[body->node].angle + (float)(body->id % 7),
                              look->size.y / 120};
        myr_colour tint = myr_colour_fade(MYR_WHITE, detail * myr_ramp(health, 0.6F, 0.2F));
        myr_sprites_add(on_hulls, myr_sprite_placed(battle->art.damage, scar, tint, MYR_MATRIX_PLAIN));
    }
    if (look->rotor) {
        myr_transform spun = {hull.x, hull.y, (float)fmod(battle->now * 1.5 + body->id % 7, MYR_TAU),
                              look->scale};
        myr_sprites_add(on_hulls, myr_sprite_placed(look->rotor, spun, hull.tint, hull.matrix));
    }
    // On a hull of a few pixels, turrets are decoration.
    hull.tint = myr_colour_fade(hull.tint,
                                myr_ramp(on_screen, 14, 18) + myr_ramp(battle->draw_list->detail, 0, 0.1F));
    if (!(hull.tint & 0xff)) return;
    uint32_t mount = 0;
    for (myr_node node = tree->first_child[body->node]; node; node = tree->next_sibling[node], mount++) {
        myr_sprite turret =
            myr_sprite_placed(look->turrets[mount], tree->world[node], hull.tint, tree->matrix[node]);
        if (detail > 0) add_shadow(on_hulls, turret, height * 0.7F, detail);
        myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_TURRETS), turret);
    }
}

static void draw_body(myr_battle *battle, myr_body *body) {
    const myr_look *look = &battle->looks[body->kind];
    float opacity = myr_cross_fade(battle->sprite_share[body->kind]) * battle->picture->unit_opacity;
    float health = myr_battle_health_share(battle, body->row);
    bool unfinished = battle->picture->units.flags[body->row] & MYR_UNFINISHED;
    myr_transform at = battle->tree.world[body->node];
    myr_sprite hull = myr_sprite_placed(look->hull, (myr_transform){at.x, at.y, at.angle, look->scale},
                                        myr_colour_fade(MYR_WHITE, opacity), battle->tree.matrix[body->node]);
    if (unfinished)
        draw_site(battle, body, hull);
    else if (myr_kind_flies(look->kind))
        draw_aircraft(battle, body, hull, opacity);
    else
        draw_parts(battle, body, hull, opacity, health);
    leave_tracks(battle, body, look, at);

    at.scale = look->size.x / MYR_TANK_PX;
    bool burns = health < 0.3F && look->size.x * battle->zoom > 24;
    keep_emitting(battle, body,
                  unfinished ? battle->emitters.building
                  : burns    ? battle->emitters.burning
                             : NULL,
                  at);
}

void myr_bodies_draw(myr_battle *battle) {
    for (uint32_t i = battle->body_count; i--;)
        if (battle->bodies[i].frame != battle->frame) remove_body(battle, &battle->bodies[i]);
    myr_tree_update(&battle->tree);
    for (uint32_t i = 0; i < battle->body_count; i++) draw_body(battle, &battle->bodies[i]);
}
