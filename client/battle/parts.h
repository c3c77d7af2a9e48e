// What the files of this folder share. Nothing outside it includes this.
#pragma once

#include "client/battle/battle.h"
#include "client/battle/decals.h"
#include "client/battle/look.h"
#include "client/render/draw_list.h"
#include "client/render/particles.h"
#include "client/render/tree.h"
#include "client/render/tween.h"

#define MYR_BODIES 32768
#define MYR_ORDER_MARKS 16
#define MYR_CROWD_PHASES 65536
#define MYR_DEATH_SITES 4096

// A unit that is drawn as sprites in this frame. Its turrets are the children of its node.
typedef struct {
    myr_id id;
    uint8_t kind, recoiling_mount;
    uint32_t row, frame;
    myr_node node;
    myr_vec last_track;
    double flash_until;
    myr_tween recoil;
    const myr_emitter_def *emitting;
    myr_emitter emitter;
} myr_body;

typedef struct {
    myr_verb verb;
    myr_vec at;
    myr_tween fade;
} myr_order_mark;

// How far a crowd's dots have drifted, in 1/65536 of its cell.
typedef struct {
    uint16_t x, y;
    uint16_t frame; // the low bits of the last that moved them
} myr_crowd_phase;

typedef struct {
    myr_vec at;
    float size; // the root of the deaths that it stands for
    float born; // in seconds of the match
} myr_death_site;

typedef struct {
    uint32_t count, last_tick;
    myr_death_site ring[MYR_DEATH_SITES];
} myr_death_sites;

struct myr_battle {
    const myr_map *map;
    const myr_defs *defs;
    myr_effects effects;
    struct {
        const myr_emitter_def *muzzle, *hit, *miss, *blast, *explosion, *smoulder, *burning, *building, *dust,
            *wake, *far_death;
    } emitters;

    // Known from the first frame on.
    const myr_atlas *atlas;
    myr_landscape *landscape;
    myr_look looks[MYR_MAX_KINDS];
    struct {
        const myr_art *solid, *stroke, *disc, *ring, *selection, *brackets, *shell, *trail, *scorch, *contact,
            *damage, *site, *deposit, *resource, *glow;
    } art;

    // What outlasts a frame.
    myr_particles *particles;
    myr_decals tracks, scorches, wrecks;
    myr_death_sites death_sites;
    myr_tree tree;
    myr_body bodies[MYR_BODIES];
    uint32_t body_count;
    uint16_t *body_of_slot;
    myr_crowd_phase phases[MYR_CROWD_PHASES];
    myr_order_mark order_marks[MYR_ORDER_MARKS];
    uint32_t next_order_mark;
    myr_tween saturation, brightness, greenness;
    float icon_count; // in view, smoothed

    // This frame.
    uint32_t frame;
    myr_draw_list *draw_list;
    const myr_picture *picture;
    const myr_battle_params *view;
    double now, wall_now;  // seconds of the match, and on the wall's clock
    float step, wall_step; // since the last frame
    float zoom, pixel;     // as on a display of ordinary sharpness; a pixel is in world px
    float sprite_share[MYR_MAX_KINDS];
};

static inline myr_vec myr_vec_at(myr_point point) {
    return (myr_vec){(float)point.x / MYR_PX, (float)point.y / MYR_PX};
}

static inline myr_transform myr_transform_at(myr_point point, myr_angle angle, float scale) {
    return (myr_transform){(float)point.x / MYR_PX, (float)point.y / MYR_PX, myr_angle_to_radians(angle),
                           scale};
}

static inline myr_sprites *myr_battle_layer(const myr_battle *battle, myr_layer layer) {
    return myr_batch_layer(&battle->draw_list->batch, layer);
}

static inline bool myr_battle_shows(const myr_battle *battle, myr_vec at, float margin) {
    return myr_rect_holds(myr_rect_grow(battle->draw_list->view, margin), at);
}

// Each end of a cross-fade is opaque for half of it, so that nothing looks faint on the way.
static inline float myr_cross_fade(float share) {
    return myr_ramp(share, 0, 0.5F);
}

// bodies.c. Posing makes or keeps a body for the row; it fails when there is no room.
bool myr_bodies_pose(myr_battle *battle, uint32_t row);
// Drops those not posed in this frame, and draws the rest.
void myr_bodies_draw(myr_battle *battle);
void myr_bodies_clear(myr_battle *battle);
// NULL if the unit has none.
myr_body *myr_bodies_find(myr_battle *battle, myr_id id);
myr_node myr_body_turret(const myr_battle *battle, const myr_body *body, uint32_t mount);
float myr_battle_health_share(const myr_battle *battle, uint32_t row);

// armies.c: every unit, crowd and remembered building in view, as a body, an icon or dots.
void myr_armies_draw(myr_battle *battle);
float myr_building_icon_px(const myr_kind *kind);

// fronts.c
void myr_fronts_draw(myr_battle *battle);

// combat_effects.c
void myr_combat_effects_play(myr_battle *battle);
void myr_combat_effects_draw_shells(myr_battle *battle);
void myr_combat_effects_draw_trails(void *context, myr_sprites *list);

// overlays.c: what is drawn for the player, and is not in the world.
void myr_overlays_draw_selection(void *context, myr_sprites *list);
void myr_overlays_draw_orders(void *context, myr_sprites *list);
void myr_overlays_draw(myr_battle *battle);
