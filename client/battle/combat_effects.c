// Shots, shells, hits and deaths.
#include "client/battle/parts.h"

#include "shared/base/random.h"

#define FLASH_SECONDS 0.07
#define ARC_HEIGHT 0.16F // of the flight's length

// NULL if the kind has no such turret.
static const myr_turret_def *weapon_of(const myr_battle *battle, uint8_t kind, uint8_t mount) {
    return mount < battle->defs->kinds[kind].turret_count ? &battle->defs->kinds[kind].turrets[mount] : NULL;
}

// 1 for a tank's gun.
static float calibre_of(const myr_turret_def *weapon) {
    return MYR_CLAMP(sqrtf(weapon->damage / 20), 0.5F, 2);
}

static void play_shot(myr_battle *battle, const myr_effect *shot, const myr_turret_def *weapon) {
    myr_body *body = myr_bodies_find(battle, shot->unit);
    // A shot from the fog has no gun to flash at.
    if (!body || body->kind != shot->kind) return;
    myr_transform gun = battle->tree.world[myr_body_turret(battle, body, shot->mount)];
    body->recoil = (myr_tween){0, weapon->muzzle * 0.1F, 0.4F, MYR_EASE_KICK, battle->now};
    body->recoiling_mount = shot->mount;
    myr_vec muzzle = myr_vec_towards((myr_vec){gun.x, gun.y}, gun.angle, weapon->muzzle);
    myr_particles_play(battle->particles, battle->emitters.muzzle,
                       (myr_transform){muzzle.x, muzzle.y, gun.angle, calibre_of(weapon)});
}

static void scorch(myr_battle *battle, const myr_effect *effect, float size, float opacity) {
    myr_sprite mark = myr_sprite_sized(battle->art.scorch, myr_vec_at(effect->at), size,
                                       myr_colour_fade(MYR_WHITE, opacity), MYR_MATRIX_PLAIN);
    mark.angle = (myr_angle)myr_mix((uint32_t)effect->at.x);
    if (myr_terrain_is_passable(myr_map_terrain_at(battle->map, effect->at)))
        myr_decals_add(&battle->scorches, mark, battle->now);
}

static void play_impact(myr_battle *battle, const myr_effect *impact, const myr_turret_def *weapon,
                        bool near) {
    myr_transform at = myr_transform_at(impact->at, impact->angle, calibre_of(weapon));
    myr_body *victim = myr_bodies_find(battle, impact->unit);
    if (victim) victim->flash_until = battle->now + FLASH_SECONDS;
    const myr_emitter_def *emitter = impact->unit ? battle->emitters.hit : battle->emitters.miss;
    if (weapon->splash > 0) {
        emitter = battle->emitters.blast;
        at.scale = MYR_CLAMP(weapon->splash / 300, 0.3F, 8);
        if (weapon->hits & MYR_HITS_SURFACE) scorch(battle, impact, 300 * at.scale, 0.7F);
    }
    if (near) myr_particles_play(battle->particles, emitter, at);
}

static void leave_wreck(myr_battle *battle, const myr_effect *death, const myr_look *look) {
    myr_sprite parts[MYR_LOOK_PARTS];
    myr_transform at = myr_transform_at(death->at, look->is_building ? 0 : death->angle, 1);
    myr_look_at_rest(look, at, 0xffffffe0, MYR_MATRIX_BURNT, parts);
    myr_decals_add(&battle->wrecks, parts[0], battle->now);
    // Its turret is blown off, and lands beside it.
    float thrown = myr_angle_to_radians((myr_angle)myr_mix(death->unit ^ (uint32_t)death->at.y));
    myr_vec landed = myr_vec_towards((myr_vec){at.x, at.y}, thrown, look->size.y * 0.4F);
    if (look->kind->turret_count)
        myr_decals_add(&battle->wrecks,
                       myr_sprite_placed(look->turrets[0],
                                         (myr_transform){landed.x, landed.y, thrown * 3, look->scale},
                                         0xffffffe0, MYR_MATRIX_BURNT),
                       battle->now);
}

static void play_death(myr_battle *battle, const myr_effect *death, bool near) {
    const myr_look *look = &battle->looks[death->kind];
    myr_transform at = myr_transform_at(death->at, death->angle, fminf(look->size.x / MYR_TANK_PX, 8));
    scorch(battle, death, look->size.x * 1.7F, 0.6F);
    if (myr_map_terrain_at(battle->map, death->at) != MYR_WATER) leave_wreck(battle, death, look);
    if (!near) return;
    if (battle->sprite_share[death->kind] > 0) {
        myr_particles_play(battle->particles, battle->emitters.explosion, at);
        if (look->size.x * battle->zoom > 20)
            myr_particles_play(battle->particles, battle->emitters.smoulder, at);
    } else {
        at.scale = battle->pixel * sqrtf(at.scale);
        myr_particles_play(battle->particles, battle->emitters.far_death, at);
    }
}

void myr_combat_effects_play(myr_battle *battle) {
    const myr_picture *picture = battle->picture;
    for (const myr_effect *effect = picture->effects; effect < picture->effects + picture->effect_count;
         effect++) {
        const myr_turret_def *weapon = weapon_of(battle, effect->kind, effect->mount);
        bool near = myr_battle_shows(battle, myr_vec_at(effect->at), 1000);
        if (effect->type == MYR_EFFECT_DEATH)
            play_death(battle, effect, near);
        else if (weapon && effect->type == MYR_EFFECT_SHOT)
            play_shot(battle, effect, weapon);
        else if (weapon)
            play_impact(battle, effect, weapon, near && battle->sprite_share[effect->kind] > 0);
    }
}

typedef struct {
    myr_transform at; // where it appears, the way it seems to go, and its calibre
    float height, trail;
} flight;

// Seen from above an arc would be a straight line, so height moves the shell up the screen.
static bool see_shell(const myr_battle *battle, const myr_shell *shell, flight *seen) {
    const myr_turret_def *weapon = weapon_of(battle, shell->kind, shell->mount);
    if (!weapon || shell->flown_px <= weapon->muzzle) return false;
    *seen =
        (flight){.at = myr_transform_at(shell->at, shell->angle, calibre_of(weapon)),
                 .trail = fminf(shell->flown_px - weapon->muzzle, fminf(weapon->shell_speed * 0.4F, 900))};
    if (weapon->arcs) {
        float climb = 4 * ARC_HEIGHT * (1 - 2 * shell->progress);
        seen->height = 4 * ARC_HEIGHT * shell->flown_px * (1 - shell->progress);
        seen->at.y -= seen->height;
        seen->at.angle = atan2f(sinf(seen->at.angle) - climb, cosf(seen->at.angle));
        seen->at.scale *= 1 + 2 * shell->progress * (1 - shell->progress);
    }
    return myr_battle_shows(battle, (myr_vec){seen->at.x, seen->at.y}, seen->trail + seen->height);
}

// From far away shells would outshine the armies.
static float shell_opacity(const myr_battle *battle) {
    return myr_ramp(battle->zoom * MYR_TANK_PX, 2.5F, 8);
}

void myr_combat_effects_draw_shells(myr_battle *battle) {
    const myr_picture *picture = battle->picture;
    myr_colour tint = myr_colour_fade(MYR_WHITE, shell_opacity(battle));
    uint32_t shown = 0;
    flight seen;
    for (uint32_t i = 0; (tint & 0xff) && i < picture->shell_count; i++) {
        if (!see_shell(battle, &picture->shells[i], &seen)) continue;
        seen.at.scale *= fmaxf(1, 0.11F * battle->pixel);
        myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_SHELLS),
                        myr_sprite_placed(battle->art.shell, seen.at, tint, MYR_MATRIX_PLAIN))
            ->glow = 110;
        if (seen.height > 0)
            myr_sprites_add(myr_battle_layer(battle, MYR_LAYER_SHADOWS),
                            myr_sprite_sized(battle->art.disc, myr_vec_at(picture->shells[i].at), 36,
                                             0x00000050, MYR_MATRIX_PLAIN));
        shown++;
    }
    battle->draw_list->culled += picture->shell_count - shown;
}

void myr_combat_effects_draw_trails(void *context, myr_sprites *list) {
    const myr_battle *battle = context;
    const myr_picture *picture = battle->picture;
    float opacity =
        0.8F * shell_opacity(battle) *
        fmaxf(myr_ramp(battle->zoom * MYR_TANK_PX, 20, 30), myr_ramp(battle->draw_list->detail, 0.1F, 0.2F));
    flight seen;
    for (uint32_t i = 0; opacity > 0 && i < picture->shell_count; i++) {
        if (!see_shell(battle, &picture->shells[i], &seen)) continue;
        myr_colour tint = myr_colour_mix(0xffe8c0ff, myr_player_colour(picture->shells[i].player), 0.45F);
        float width = seen.at.scale * fmaxf(22, 2.4F * battle->pixel);
        seen.at.scale = seen.trail / battle->art.trail->extent.x;
        myr_sprite *trail =
            myr_sprites_add(list, myr_sprite_placed(battle->art.trail, seen.at,
                                                    myr_colour_fade(tint, opacity), MYR_MATRIX_PLAIN));
        trail->height = width;
        trail->glow = 150;
    }
}
