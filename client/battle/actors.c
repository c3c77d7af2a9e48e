// Units that are near enough to be drawn with their parts.
#include "client/battle/parts.h"

#define TRACK_PX 120.0F
#define SHADOW 0x060a1468U

myr_actor *myr_actors_find(myr_battle *battle, myr_id id) {
    uint32_t index = battle->actor_of_slot[myr_id_slot(id)];
    return index < battle->actor_count && battle->actors[index].id == id ? &battle->actors[index] : NULL;
}

myr_node myr_actor_turret(const myr_battle *battle, const myr_actor *actor, uint32_t mount) {
    myr_node node = battle->tree.first_child[actor->node];
    while (mount--) node = battle->tree.next_sibling[node];
    return node;
}

float myr_battle_health_share(const myr_battle *battle, uint32_t row) {
    const myr_units *units = &battle->picture->units;
    return myr_ramp((float)units->health[row] / MYR_HEALTH_POINT, 0,
                    battle->defs->kinds[myr_badge_kind(units->badge[row])].health);
}

static myr_actor *add_actor(myr_battle *battle, uint32_t row) {
    const myr_units *units = &battle->picture->units;
    uint32_t kind = myr_badge_kind(units->badge[row]), turrets = battle->defs->kinds[kind].turret_count;
    if (battle->actor_count == MYR_ACTORS || battle->tree.count + turrets >= battle->tree.capacity)
        return NULL;
    battle->actor_of_slot[myr_id_slot(units->id[row])] = (uint16_t)battle->actor_count;
    myr_actor *actor = &battle->actors[battle->actor_count++];
    *actor = (myr_actor){.id = units->id[row],
                         .kind = (uint8_t)kind,
                         .node = myr_tree_add(&battle->tree, MYR_ROOT_NODE, MYR_NO_TRANSFORM),
                         .last_track = myr_vec_at(myr_unit_at(units, row))};
    while (turrets--) myr_tree_add(&battle->tree, actor->node, MYR_NO_TRANSFORM);
    return actor;
}

static void remove_actor(myr_battle *battle, myr_actor *actor) {
    myr_tree_remove(&battle->tree, actor->node);
    myr_particles_stop(battle->particles, actor->emitter);
    *actor = battle->actors[--battle->actor_count];
    // A dead unit's slot may be another actor's by now.
    uint16_t *index = &battle->actor_of_slot[myr_id_slot(actor->id)];
    if (*index == battle->actor_count) *index = (uint16_t)(actor - battle->actors);
}

void myr_actors_clear(myr_battle *battle) {
    while (battle->actor_count) remove_actor(battle, &battle->actors[battle->actor_count - 1]);
}

static void pose(myr_battle *battle, const myr_actor *actor) {
    const myr_units *units = &battle->picture->units;
    const myr_look *look = &battle->looks[actor->kind];
    myr_tree *tree = &battle->tree;
    myr_angle heading = look->is_building ? 0 : myr_motion_heading(units->motion[actor->row]);
    myr_tree_move(tree, actor->node, myr_transform_at(myr_unit_at(units, actor->row), heading, 1));
    // A building under steady fire would never stop flashing.
    bool flashes = battle->now < actor->flash_until && !look->is_building;
    myr_tree_set_matrix(tree, actor->node,
                        (uint8_t)((flashes ? MYR_MATRIX_FLASH : MYR_MATRIX_TEAM) +
                                  myr_badge_player(units->badge[actor->row])));

    uint32_t mount = 0;
    for (myr_node node = tree->first_child[actor->node]; node; node = tree->next_sibling[node], mount++) {
        const myr_turret_def *turret = &look->kind->turrets[mount];
        float angle =
            myr_angle_to_radians((myr_angle)(myr_unit_turret(units, actor->row, mount).gun - heading));
        float recoil = mount == actor->recoiling_mount ? myr_tween_value(&actor->recoil, battle->now) : 0;
        myr_vec at = {turret->x, turret->y};
        if (recoil > 0) at = myr_vec_towards(at, angle, -recoil);
        myr_tree_move(tree, node, (myr_transform){at.x, at.y, angle, look->scale});
    }
}

bool myr_actors_cast(myr_battle *battle, uint32_t row) {
    const myr_units *units = &battle->picture->units;
    myr_actor *actor = myr_actors_find(battle, units->id[row]);
    if (!actor || actor->kind != myr_badge_kind(units->badge[row])) actor = add_actor(battle, row);
    if (!actor) return false;
    actor->row = row;
    actor->frame = battle->frame;
    pose(battle, actor);
    return true;
}

static void leave_tracks(myr_battle *battle, myr_actor *actor, const myr_look *look, myr_transform at) {
    myr_vec from = actor->last_track;
    float dx = at.x - from.x, dy = at.y - from.y, driven = sqrtf(dx * dx + dy * dy);
    if (driven < TRACK_PX) return;
    actor->last_track = (myr_vec){at.x, at.y};
    if (driven > 4 * TRACK_PX || battle->zoom * MYR_TANK_PX < 18) return;

    const myr_art *art = battle->art.track;
    myr_transform middle = {from.x + dx / 2, from.y + dy / 2, atan2f(dy, dx), look->size.y / art->extent.y};
    myr_sprite track = myr_sprite_placed(art, middle, 0xffffff48, MYR_MATRIX_PLAIN);
    track.width = art->box.width * driven / art->extent.x;
    myr_marks_add(&battle->tracks, track, battle->now);
    if (battle->zoom * MYR_TANK_PX > 30)
        myr_particles_play(battle->particles, battle->emitters.dust,
                           (myr_transform){from.x, from.y, at.angle, look->size.x / MYR_TANK_PX});
}

static void keep_emitting(myr_battle *battle, myr_actor *actor, const myr_emitter_def *def,
                          myr_transform at) {
    if (def != actor->emitting) {
        myr_particles_stop(battle->particles, actor->emitter);
        actor->emitter = myr_particles_play(battle->particles, def, at);
        actor->emitting = def;
    }
    myr_particles_move(battle->particles, actor->emitter, at);
}

// Only allies are told how far the work is; of the others, health is the best sign.
static float progress_of(const myr_battle *battle, const myr_actor *actor) {
    const myr_report *report = &battle->picture->report;
    for (const myr_building *site = report->buildings; site < report->buildings + report->building_count;
         site++)
        if (site->id == actor->id && site->work_needed && !site->finished)
            return (float)site->work_done / (float)site->work_needed;
    return myr_battle_health_share(battle, actor->row);
}

// The building rises through its own faint plan.
static void draw_site(myr_battle *battle, const myr_actor *actor, myr_sprite hull) {
    myr_vec size = battle->looks[actor->kind].size;
    myr_sprites_add(
        myr_battle_layer(battle, MYR_LAYER_SHADOWS),
        myr_sprite_sized(battle->art.site, (myr_vec){hull.x, hull.y}, size.x, hull.tint, hull.matrix));
    myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_SHADOWS), hull)->tint =
        myr_colour_fade(hull.tint, 0.25F);
    float risen = size.y * progress_of(battle, actor);
    if (myr_sprite_crop(&hull, (myr_rect){hull.x - size.x, hull.y + size.y / 2 - risen, 2 * size.x, size.y}))
        myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_HULLS), hull);
}

static void add_shadow(myr_sprites *list, myr_sprite sprite, float height, float opacity) {
    sprite.x += height * 0.8F;
    sprite.y += height;
    sprite.tint = myr_colour_fade(SHADOW, opacity);
    myr_sprites_add(list, sprite);
}

static void draw_parts(myr_battle *battle, const myr_actor *actor, myr_sprite hull, float opacity,
                       float health) {
    const myr_tree *tree = &battle->tree;
    const myr_look *look = &battle->looks[actor->kind];
    myr_sprites *on_hulls = &battle->stage->batch.lists[MYR_LAYER_HULLS][MYR_AFTER_LAYER];
    float on_screen = look->size.x * battle->zoom, height = sqrtf(look->size.y) * 1.25F;
    float shade = opacity * myr_ramp(on_screen, 12, 20) * myr_ramp(battle->stage->detail, 0, 0.1F);
    float detail = opacity * myr_ramp(on_screen, 36, 56) * myr_ramp(battle->stage->detail, 0.5F, 0.7F);
    if (shade > 0) add_shadow(myr_battle_layer(battle, MYR_LAYER_SHADOWS), hull, height, shade);
    myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_HULLS), hull);
    if (detail > 0 && health < 0.6F) {
        myr_transform scar = {hull.x, hull.y, tree->world[actor->node].angle + (float)(actor->id % 7),
                              look->size.y / 120};
        myr_colour tint = myr_colour_fade(MYR_WHITE, detail * myr_ramp(health, 0.6F, 0.2F));
        myr_sprites_add(on_hulls, myr_sprite_placed(battle->art.damage, scar, tint, MYR_MATRIX_PLAIN));
    }
    if (look->rotor) {
        myr_transform spun = {hull.x, hull.y, (float)fmod(battle->now * 1.5 + actor->id % 7, MYR_TAU),
                              look->scale};
        myr_sprites_add(on_hulls, myr_sprite_placed(look->rotor, spun, hull.tint, hull.matrix));
    }
    // On a hull of a few pixels, turrets are decoration.
    hull.tint =
        myr_colour_fade(hull.tint, myr_ramp(on_screen, 14, 18) + myr_ramp(battle->stage->detail, 0, 0.1F));
    if (!(hull.tint & 0xff)) return;
    uint32_t mount = 0;
    for (myr_node node = tree->first_child[actor->node]; node; node = tree->next_sibling[node], mount++) {
        myr_sprite turret =
            myr_sprite_placed(look->turrets[mount], tree->world[node], hull.tint, tree->matrix[node]);
        if (detail > 0) add_shadow(on_hulls, turret, height * 0.7F, detail);
        myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_TURRETS), turret);
    }
}

static void draw_actor(myr_battle *battle, myr_actor *actor) {
    const myr_look *look = &battle->looks[actor->kind];
    float opacity = myr_cross_fade(battle->sprite_share[actor->kind]) * battle->picture->unit_opacity;
    float health = myr_battle_health_share(battle, actor->row);
    bool unfinished = battle->picture->units.badge[actor->row] & MYR_UNFINISHED;
    myr_transform at = battle->tree.world[actor->node];
    myr_sprite hull =
        myr_sprite_placed(look->hull, (myr_transform){at.x, at.y, at.angle, look->scale},
                          myr_colour_fade(MYR_WHITE, opacity), battle->tree.matrix[actor->node]);
    if (unfinished)
        draw_site(battle, actor, hull);
    else
        draw_parts(battle, actor, hull, opacity, health);
    leave_tracks(battle, actor, look, at);

    at.scale = look->size.x / MYR_TANK_PX;
    bool burns = health < 0.3F && look->size.x * battle->zoom > 24;
    keep_emitting(battle, actor,
                  unfinished ? battle->emitters.building
                  : burns    ? battle->emitters.burning
                             : NULL,
                  at);
}

void myr_actors_draw(myr_battle *battle) {
    for (uint32_t i = battle->actor_count; i--;)
        if (battle->actors[i].frame != battle->frame) remove_actor(battle, &battle->actors[i]);
    myr_tree_update(&battle->tree);
    for (uint32_t i = 0; i < battle->actor_count; i++) draw_actor(battle, &battle->actors[i]);
}
