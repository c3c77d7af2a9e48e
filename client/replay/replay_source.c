#include "client/replay/replay_source.h"

#include "client/replay/crowds.h"
#include "shared/stream/losses.h"

#include <math.h>

#define VIEW_MARGIN (1024 * MYR_PX)
#define VICTIM_REACH (600 * MYR_PX) // from where a shell hit to the centre of what it hit

myr_units_config myr_replay_source_units_config(const myr_replay_source *replay_source) {
    const myr_playback *playback = replay_source->playback;
    return (myr_units_config){.map_size = playback->map->size,
                              .capacity = MYR_MAX(playback->file->about.unit_capacity, 1)};
}

void myr_replay_source_init(myr_replay_source *replay_source, const myr_playback *playback) {
    *replay_source = (myr_replay_source){.playback = playback,
                                         .sight = myr_sight_create(playback->map->size),
                                         .radar = myr_radar_create(playback->map->size)};
    myr_frame_init(&replay_source->viewers, playback->map, playback->defs,
                   myr_replay_source_units_config(replay_source));
}

void myr_replay_source_free(myr_replay_source *replay_source) {
    myr_sight_destroy(replay_source->sight);
    myr_radar_destroy(replay_source->radar);
    myr_frame_free(&replay_source->viewers);
}

static myr_point on_map(const myr_replay_source *replay_source, myr_point at) {
    myr_point size = replay_source->playback->map->size;
    return (myr_point){MYR_CLAMP(at.x, 0, size.x - 1), MYR_CLAMP(at.y, 0, size.y - 1)};
}

static bool is_near_view(const myr_view *view, myr_point at) {
    return view->whole || (at.x + VIEW_MARGIN >= view->box.low.x && at.x - VIEW_MARGIN <= view->box.high.x &&
                           at.y + VIEW_MARGIN >= view->box.low.y && at.y - VIEW_MARGIN <= view->box.high.y);
}

static bool is_seen(const myr_replay_source *replay_source, myr_point at) {
    return !replay_source->seeing ||
           myr_sight_teams_at(replay_source->sight, on_map(replay_source, at), replay_source->seeing);
}

static uint32_t team_of(const myr_replay_source *replay_source, uint32_t player) {
    return replay_source->playback->scoreboard.players[player].team;
}

static bool is_of_seeing_team(const myr_replay_source *replay_source, uint32_t player) {
    return replay_source->seeing >> team_of(replay_source, player) & 1;
}

static myr_point along(const myr_shot *shot, float px) {
    return myr_advance(shot->from, shot->angle, myr_from_px(px));
}

static void add_shell_effects(const myr_block *block, const myr_recorded_shell *shell, const myr_view *view,
                              double after, double until, myr_picture *picture) {
    const myr_shot *shot = &shell->shot;
    myr_effect effect = {
        .kind = shot->kind, .mount = shot->mount, .player = shot->player, .angle = shot->angle};
    if (shot->tick > block->from_tick && shot->tick > after && shot->tick <= until) {
        effect.type = MYR_EFFECT_SHOT;
        effect.tick = shot->tick;
        effect.unit = shot->source;
        effect.at = shot->from;
        if (is_near_view(view, effect.at)) myr_picture_add_effect(picture, effect);
    }
    uint32_t end_tick = block->from_tick + shell->end;
    if (shell->fate >= MYR_BURSTS && end_tick > after && end_tick <= until) {
        effect.type = MYR_EFFECT_IMPACT;
        effect.tick = end_tick;
        effect.unit = shell->fate == MYR_HITS_A_HULL; // only a mark, until find_victim replaces it
        effect.at = along(shot, shell->end_px);
        if (is_near_view(view, effect.at)) myr_picture_add_effect(picture, effect);
    }
}

void myr_replay_source_add_effects(const myr_replay_source *replay_source, const myr_view *view, double after,
                                   double until, myr_picture *picture) {
    const myr_block *block = &replay_source->playback->block;
    if (floor(after) >= floor(until)) return;
    for (uint32_t index = 0; index < block->unit_count; index++) {
        const myr_recorded_unit *unit = &block->units[index];
        uint32_t tick = block->from_tick + unit->end;
        if (unit->fate != MYR_DIES || tick <= after || tick > until || !is_near_view(view, unit->to.at))
            continue;
        myr_picture_add_effect(picture, (myr_effect){.type = MYR_EFFECT_DEATH,
                                                     .kind = unit->kind,
                                                     .player = unit->player,
                                                     .tick = tick,
                                                     .unit = unit->id,
                                                     .at = unit->to.at,
                                                     .angle = unit->to.heading});
    }
    for (uint32_t index = 0; index < block->shell_count; index++)
        add_shell_effects(block, &block->shells[index], view, after, until, picture);
}

static void add_unit(const myr_replay_source *replay_source, const myr_recorded_unit *unit,
                     myr_recorded_pose pose, float offset, myr_units *units) {
    if (units->count == units->capacity) return;
    const myr_block *block = &replay_source->playback->block;
    const myr_kind *kind = &block->defs->kinds[unit->kind];
    myr_condition condition = myr_recorded_unit_condition(block, unit, offset);
    int32_t ticks = MYR_MAX(unit->end - unit->begin, 1);
    myr_point step = {(unit->to.at.x - unit->from.at.x) / ticks, (unit->to.at.y - unit->from.at.y) / ticks};
    float speed = sqrtf((float)myr_distance_squared(step, (myr_point){0}));

    uint32_t row = myr_units_add(units, unit->id, pose.at);
    units->flags[row] = myr_unit_flags(unit->kind, unit->player, team_of(replay_source, unit->player)) |
                        (condition.flags & MYR_RECORDED_UNIT_UNFINISHED ? MYR_UNFINISHED : 0) |
                        (condition.flags & MYR_RECORDED_UNIT_HOLDING_FIRE ? MYR_HOLDING_FIRE : 0) |
                        (condition.flags & MYR_RECORDED_UNIT_MANOEUVRES ? MYR_MANOEUVRES : 0);
    units->motion[row] = myr_motion(pose.heading, (myr_fixed)MYR_MIN(speed, UINT16_MAX));
    units->step[row] = myr_step(step);
    units->health[row] =
        (int32_t)((double)kind->health * MYR_HEALTH_POINT * condition.health / MYR_FULL_HEALTH_SHARE);
    units->gun[row] = pose.gun;
    for (uint32_t mount = 1; mount < kind->turret_count; mount++)
        myr_unit_set_turret(units, row, mount,
                            (myr_turret){.gun = myr_recorded_unit_more_gun(block, unit, mount, offset)});
}

static void update_sight(myr_replay_source *replay_source, float offset) {
    const myr_block *block = &replay_source->playback->block;
    myr_units *viewers = &replay_source->viewers.units;
    myr_units_clear(viewers);
    for (uint32_t index = 0; index < block->unit_count; index++) {
        const myr_recorded_unit *unit = &block->units[index];
        if (is_of_seeing_team(replay_source, unit->player) && myr_recorded_unit_is_alive(unit, offset))
            add_unit(replay_source, unit, myr_recorded_unit_pose(block, unit, offset), offset, viewers);
    }
    myr_units_sort(viewers, NULL);
    myr_sight_update(replay_source->sight, &replay_source->viewers, NULL);
}

static void show_units(const myr_replay_source *replay_source, float offset, myr_units *units) {
    const myr_block *block = &replay_source->playback->block;
    myr_units_clear(units);
    for (uint32_t index = 0; index < block->unit_count; index++) {
        const myr_recorded_unit *unit = &block->units[index];
        if (!myr_recorded_unit_is_alive(unit, offset)) continue;
        myr_recorded_pose pose = myr_recorded_unit_pose(block, unit, offset);
        if (is_of_seeing_team(replay_source, unit->player) || is_seen(replay_source, pose.at))
            add_unit(replay_source, unit, pose, offset, units);
    }
    myr_units_sort(units, NULL);
    myr_units_index(units, NULL);
}

static void show_shells(const myr_replay_source *replay_source, const myr_view *view, myr_picture *picture) {
    const myr_block *block = &replay_source->playback->block;
    for (uint32_t index = 0; index < block->shell_count; index++) {
        const myr_recorded_shell *shell = &block->shells[index];
        const myr_shot *shot = &shell->shot;
        float speed = block->defs->kinds[shot->kind].turrets[shot->mount].shell_speed;
        float flown_px = (float)(picture->tick - shot->tick) * speed / MYR_TICK_HZ;
        if (flown_px < 0 ||
            flown_px >= (float)(shell->fate >= MYR_BURSTS ? shell->end_px : shot->distance_px))
            continue;
        myr_point at = along(shot, flown_px);
        if (!is_near_view(view, at) || !is_seen(replay_source, at)) continue;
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
static myr_id find_victim(const myr_replay_source *replay_source, const myr_effect *impact,
                          const myr_units *units) {
    myr_id victim = 0;
    int64_t nearest = (int64_t)VICTIM_REACH * VICTIM_REACH;
    myr_box near = myr_box_around(impact->at, VICTIM_REACH);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, near); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            int64_t distance = myr_distance_squared(myr_unit_at(units, row), impact->at);
            if (distance >= nearest ||
                myr_flags_team(units->flags[row]) == team_of(replay_source, impact->player))
                continue;
            nearest = distance;
            victim = units->id[row];
        }
    return victim;
}

static void settle_effects(const myr_replay_source *replay_source, myr_picture *picture) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < picture->effect_count; index++) {
        myr_effect effect = picture->effects[index];
        bool own_death = effect.type == MYR_EFFECT_DEATH && is_of_seeing_team(replay_source, effect.player);
        if (!own_death && !is_seen(replay_source, effect.at)) continue;
        if (effect.type == MYR_EFFECT_IMPACT && effect.unit)
            effect.unit = find_victim(replay_source, &effect, &picture->units);
        picture->effects[kept++] = effect;
    }
    picture->effect_count = kept;
}

// As a server would: those of the block that has just been played.
static void sample_losses(myr_replay_source *replay_source, uint32_t tick) {
    const myr_block *block = &replay_source->playback->block;
    if (replay_source->sampled_block == block->from_tick + 1) return;
    replay_source->sampled_block = block->from_tick + 1;
    replay_source->losses = replay_source->next_losses;
    if (replay_source->losses.tick > tick) replay_source->losses.count = 0;
    myr_losses *next = &replay_source->next_losses;
    *next = (myr_losses){.tick = block->from_tick + block->length};
    for (const myr_recorded_unit *unit = block->units; unit < block->units + block->unit_count; unit++)
        if (unit->fate == MYR_DIES &&
            (is_of_seeing_team(replay_source, unit->player) || is_seen(replay_source, unit->to.at)))
            myr_losses_add(next, unit->id, unit->to.at);
}

static void player_state(const myr_replay_source *replay_source, int player, myr_picture *picture) {
    const myr_playback *playback = replay_source->playback;
    const myr_units *units = &picture->units;
    myr_player_state *player_state = &picture->player_state;
    *player_state = (myr_player_state){.player = player,
                                       .fog = replay_source->seeing != 0,
                                       .player_count = playback->scoreboard.player_count,
                                       .buildings = player_state->buildings};
    for (uint32_t index = 0; index < player_state->player_count; index++)
        player_state->players[index] = playback->scoreboard.players[index];
    player_state->objectives = playback->objectives;
    if (player != MYR_SPECTATOR)
        myr_objectives_hide(&player_state->objectives, player, player_state->players);

    player_state->losses = replay_source->losses;

    myr_reader sites = playback->sites;
    for (myr_site_progress site;
         player_state->building_count < MYR_MAX_BUILDINGS && myr_scoreboard_next_site(&sites, &site);) {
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

static void show_radar(const myr_replay_source *replay_source, uint32_t team, float offset,
                       myr_radar_contacts *contacts) {
    const myr_block *block = &replay_source->playback->block;
    if (!myr_radar_begin(replay_source->radar, &replay_source->viewers, team)) return;
    for (const myr_recorded_unit *unit = block->units; unit < block->units + block->unit_count; unit++)
        if (!is_of_seeing_team(replay_source, unit->player) && myr_recorded_unit_is_alive(unit, offset))
            myr_radar_note_enemy(replay_source->radar, myr_recorded_unit_pose(block, unit, offset).at);
    myr_radar_end(replay_source->radar, contacts);
}

void myr_replay_source_show(myr_replay_source *replay_source, int player, const myr_view *view,
                            myr_picture *picture) {
    const myr_playback *playback = replay_source->playback;
    float offset = (float)(picture->tick - playback->block.from_tick);
    bool fogged = player != MYR_SPECTATOR && playback->file->about.fog;
    replay_source->seeing = fogged ? (myr_team_mask)(1U << team_of(replay_source, (uint32_t)player)) : 0;
    if (fogged) update_sight(replay_source, offset);
    show_units(replay_source, offset, &picture->units);
    settle_effects(replay_source, picture);
    sample_losses(replay_source, (uint32_t)ceil(picture->tick));
    player_state(replay_source, player, picture);
    if (fogged)
        show_radar(replay_source, team_of(replay_source, (uint32_t)player), offset,
                   &picture->player_state.radar);
    myr_picture_summarize(picture);
    picture->shell_count = 0;
    show_shells(replay_source, view, picture);
    myr_gather_crowds(picture, view);
}
