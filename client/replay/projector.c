#include "client/replay/projector.h"

#include "client/replay/crowds.h"

#include <math.h>

#define VIEW_MARGIN (1024 * MYR_PX)
#define VICTIM_REACH (600 * MYR_PX) // from where a shell hit to the centre of what it hit

myr_units_config myr_projector_units_config(const myr_projector *projector) {
    const myr_playback *playback = projector->playback;
    return (myr_units_config){.map_size = playback->map->size,
                              .capacity = MYR_MAX(playback->file->about.unit_capacity, 1)};
}

void myr_projector_init(myr_projector *projector, const myr_playback *playback) {
    *projector = (myr_projector){.playback = playback, .sight = myr_sight_create(playback->map->size)};
    myr_frame_init(&projector->viewers, playback->map, playback->defs, myr_projector_units_config(projector));
}

void myr_projector_free(myr_projector *projector) {
    myr_sight_destroy(projector->sight);
    myr_frame_free(&projector->viewers);
}

static myr_point on_map(const myr_projector *projector, myr_point at) {
    myr_point size = projector->playback->map->size;
    return (myr_point){MYR_CLAMP(at.x, 0, size.x - 1), MYR_CLAMP(at.y, 0, size.y - 1)};
}

static bool is_near_view(const myr_view *view, myr_point at) {
    return view->whole || (at.x + VIEW_MARGIN >= view->box.low.x && at.x - VIEW_MARGIN <= view->box.high.x &&
                           at.y + VIEW_MARGIN >= view->box.low.y && at.y - VIEW_MARGIN <= view->box.high.y);
}

static bool is_seen(const myr_projector *projector, myr_point at) {
    return !projector->seeing ||
           myr_sight_teams_at(projector->sight, on_map(projector, at), projector->seeing);
}

static uint32_t team_of(const myr_projector *projector, uint32_t player) {
    return projector->playback->standing.players[player].team;
}

static bool is_of_seeing_team(const myr_projector *projector, uint32_t player) {
    return projector->seeing >> team_of(projector, player) & 1;
}

static myr_point along(const myr_shot *shot, float px) {
    return myr_advance(shot->from, shot->angle, myr_from_px(px));
}

static void add_shell_effects(const myr_scene *scene, const myr_flight *flight, const myr_view *view,
                              double after, double until, myr_picture *picture) {
    const myr_shot *shot = &flight->shot;
    myr_effect effect = {
        .kind = shot->kind, .mount = shot->mount, .player = shot->player, .angle = shot->angle};
    if (shot->tick > scene->from_tick && shot->tick > after && shot->tick <= until) {
        effect.type = MYR_EFFECT_SHOT;
        effect.tick = shot->tick;
        effect.unit = shot->source;
        effect.at = shot->from;
        if (is_near_view(view, effect.at)) myr_picture_add_effect(picture, effect);
    }
    uint32_t end_tick = scene->from_tick + flight->end;
    if (flight->fate >= MYR_BURSTS && end_tick > after && end_tick <= until) {
        effect.type = MYR_EFFECT_IMPACT;
        effect.tick = end_tick;
        effect.unit = flight->fate == MYR_HITS_A_HULL; // only a mark, until name_victim replaces it
        effect.at = along(shot, flight->end_px);
        if (is_near_view(view, effect.at)) myr_picture_add_effect(picture, effect);
    }
}

void myr_projector_add_effects(const myr_projector *projector, const myr_view *view, double after,
                               double until, myr_picture *picture) {
    const myr_scene *scene = &projector->playback->scene;
    if (floor(after) >= floor(until)) return;
    for (uint32_t index = 0; index < scene->actor_count; index++) {
        const myr_actor *actor = &scene->actors[index];
        uint32_t tick = scene->from_tick + actor->end;
        if (actor->fate != MYR_DIES || tick <= after || tick > until || !is_near_view(view, actor->to.at))
            continue;
        myr_picture_add_effect(picture, (myr_effect){.type = MYR_EFFECT_DEATH,
                                                     .kind = actor->kind,
                                                     .player = actor->player,
                                                     .tick = tick,
                                                     .unit = actor->id,
                                                     .at = actor->to.at,
                                                     .angle = actor->to.heading});
    }
    for (uint32_t index = 0; index < scene->flight_count; index++)
        add_shell_effects(scene, &scene->flights[index], view, after, until, picture);
}

static void add_unit(const myr_projector *projector, const myr_actor *actor, myr_pose pose, float offset,
                     myr_units *units) {
    if (units->count == units->capacity) return;
    const myr_scene *scene = &projector->playback->scene;
    const myr_kind *kind = &scene->defs->kinds[actor->kind];
    myr_condition condition = myr_actor_condition(scene, actor, offset);
    int32_t ticks = MYR_MAX(actor->end - actor->begin, 1);
    myr_point step = {(actor->to.at.x - actor->from.at.x) / ticks,
                      (actor->to.at.y - actor->from.at.y) / ticks};
    float speed = sqrtf((float)myr_distance_squared(step, (myr_point){0}));

    uint32_t row = myr_units_add(units, actor->id, pose.at);
    units->flags[row] = myr_unit_flags(actor->kind, actor->player, team_of(projector, actor->player)) |
                        (condition.flags & MYR_ACTOR_UNFINISHED ? MYR_UNFINISHED : 0) |
                        (condition.flags & MYR_ACTOR_HOLDING_FIRE ? MYR_HOLDING_FIRE : 0);
    units->motion[row] = myr_motion(pose.heading, (myr_fixed)MYR_MIN(speed, UINT16_MAX));
    units->step[row] = myr_step(step);
    units->health[row] =
        (int32_t)((double)kind->health * MYR_HEALTH_POINT * condition.health / MYR_FULL_HEALTH_SHARE);
    units->gun[row] = pose.gun;
    for (uint32_t mount = 1; mount < kind->turret_count; mount++)
        myr_unit_set_turret(units, row, mount,
                            (myr_turret){.gun = myr_actor_more_gun(scene, actor, mount, offset)});
}

static void look_as_team(myr_projector *projector, float offset) {
    const myr_scene *scene = &projector->playback->scene;
    myr_units *viewers = &projector->viewers.units;
    myr_units_clear(viewers);
    for (uint32_t index = 0; index < scene->actor_count; index++) {
        const myr_actor *actor = &scene->actors[index];
        if (is_of_seeing_team(projector, actor->player) && myr_actor_is_alive(actor, offset))
            add_unit(projector, actor, myr_actor_pose(scene, actor, offset), offset, viewers);
    }
    myr_units_sort(viewers, NULL);
    myr_sight_update(projector->sight, &projector->viewers);
}

static void show_units(const myr_projector *projector, float offset, myr_units *units) {
    const myr_scene *scene = &projector->playback->scene;
    myr_units_clear(units);
    for (uint32_t index = 0; index < scene->actor_count; index++) {
        const myr_actor *actor = &scene->actors[index];
        if (!myr_actor_is_alive(actor, offset)) continue;
        myr_pose pose = myr_actor_pose(scene, actor, offset);
        if (is_of_seeing_team(projector, actor->player) || is_seen(projector, pose.at))
            add_unit(projector, actor, pose, offset, units);
    }
    myr_units_sort(units, NULL);
    myr_units_index(units, NULL);
}

static void show_shells(const myr_projector *projector, const myr_view *view, myr_picture *picture) {
    const myr_scene *scene = &projector->playback->scene;
    for (uint32_t index = 0; index < scene->flight_count; index++) {
        const myr_flight *flight = &scene->flights[index];
        const myr_shot *shot = &flight->shot;
        float speed = scene->defs->kinds[shot->kind].turrets[shot->mount].shell_speed;
        float flown_px = (float)(picture->tick - shot->tick) * speed / MYR_TICK_HZ;
        if (flown_px < 0 ||
            flown_px >= (float)(flight->fate >= MYR_BURSTS ? flight->end_px : shot->distance_px))
            continue;
        myr_point at = along(shot, flown_px);
        if (!is_near_view(view, at) || !is_seen(projector, at)) continue;
        myr_picture_add_shell(picture,
                              (myr_shell){.at = at,
                                          .angle = shot->angle,
                                          .kind = shot->kind,
                                          .mount = shot->mount,
                                          .player = shot->player,
                                          .flown_px = flown_px,
                                          .progress = flown_px / MYR_MAX(flown_px + 1, shot->distance_px)});
    }
}

// The file saves space by not saying whose hull it was: it is the nearest enemy's.
static myr_id name_victim(const myr_projector *projector, const myr_effect *impact, const myr_units *units) {
    myr_id victim = 0;
    int64_t nearest = (int64_t)VICTIM_REACH * VICTIM_REACH;
    myr_box near = myr_box_around(impact->at, VICTIM_REACH);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, near); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            int64_t distance = myr_distance_squared(myr_unit_at(units, row), impact->at);
            if (distance >= nearest ||
                myr_flags_team(units->flags[row]) == team_of(projector, impact->player))
                continue;
            nearest = distance;
            victim = units->id[row];
        }
    return victim;
}

static void settle_effects(const myr_projector *projector, myr_picture *picture) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < picture->effect_count; index++) {
        myr_effect effect = picture->effects[index];
        bool own_death = effect.type == MYR_EFFECT_DEATH && is_of_seeing_team(projector, effect.player);
        if (!own_death && !is_seen(projector, effect.at)) continue;
        if (effect.type == MYR_EFFECT_IMPACT && effect.unit)
            effect.unit = name_victim(projector, &effect, &picture->units);
        picture->effects[kept++] = effect;
    }
    picture->effect_count = kept;
}

static void player_state(const myr_projector *projector, int player, myr_picture *picture) {
    const myr_playback *playback = projector->playback;
    const myr_units *units = &picture->units;
    myr_player_state *player_state = &picture->player_state;
    *player_state = (myr_player_state){.player = player,
                                       .fog = projector->seeing != 0,
                                       .player_count = playback->standing.player_count,
                                       .buildings = player_state->buildings};
    for (uint32_t index = 0; index < player_state->player_count; index++)
        player_state->players[index] = playback->standing.players[index];

    myr_reader sites = playback->sites;
    for (myr_site_progress site;
         player_state->building_count < MYR_MAX_BUILDINGS && myr_standing_next_site(&sites, &site);) {
        uint32_t row = myr_units_row(units, site.id);
        if (row == MYR_NO_ROW) continue;
        player_state->buildings[player_state->building_count++] =
            (myr_building){.id = site.id,
                           .at = myr_unit_at(units, row),
                           .kind = (uint8_t)myr_flags_kind(units->flags[row]),
                           .player = (uint8_t)myr_flags_player(units->flags[row]),
                           .standing = true,
                           .work_done = site.percent,
                           .work_needed = 100};
    }
}

void myr_projector_show(myr_projector *projector, int player, const myr_view *view, myr_picture *picture) {
    const myr_playback *playback = projector->playback;
    float offset = (float)(picture->tick - playback->scene.from_tick);
    bool fogged = player != MYR_SPECTATOR && playback->file->about.fog;
    projector->seeing = fogged ? (myr_team_mask)(1U << team_of(projector, (uint32_t)player)) : 0;
    if (fogged) look_as_team(projector, offset);
    show_units(projector, offset, &picture->units);
    settle_effects(projector, picture);
    player_state(projector, player, picture);
    myr_picture_summarize(picture);
    picture->shell_count = 0;
    show_shells(projector, view, picture);
    myr_gather_crowds(picture, view);
}
