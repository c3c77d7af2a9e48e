#include "shared/matchfile/scene.h"

#include <stdlib.h>

void myr_scene_init(myr_scene *scene, const myr_defs *defs, myr_point map_size) {
    *scene = (myr_scene){.defs = defs, .map_size = map_size};
    for (uint32_t kind = 0; kind < defs->count; kind++)
        scene->more_guns_each = MYR_MAX(scene->more_guns_each, myr_scene_more_guns(scene, (uint8_t)kind));
}

void myr_scene_free(myr_scene *scene) {
    free(scene->actors);
    free(scene->more_guns_from);
    free(scene->more_guns_to);
    free(scene->flights);
    free(scene->knots);
    free(scene->changes);
}

static int16_t pace_between(myr_fixed from, myr_fixed to, myr_grain grain) {
    int32_t steps = (to - from) >> grain.position_shift;
    return (int16_t)MYR_CLAMP(steps, INT16_MIN, INT16_MAX);
}

static void carry_actors_over(myr_scene *scene) {
    myr_grain grain = scene->grain;
    uint32_t kept = 0, count = scene->actor_count;
    size_t each = scene->more_guns_each;
    for (uint32_t index = 0; index < count; index++) {
        if (scene->actors[index].fate != MYR_LIVES_ON) continue;
        myr_actor *actor = &scene->actors[kept];
        *actor = scene->actors[index];
        actor->pace_x = pace_between(actor->from.at.x, actor->to.at.x, grain);
        actor->pace_y = pace_between(actor->from.at.y, actor->to.at.y, grain);
        actor->from = actor->to;
        actor->first_condition = actor->last_condition;
        actor->begin = actor->knot_count = actor->change_count = 0;
        actor->end = (uint8_t)scene->length;
        for (size_t gun = 0; gun < myr_scene_more_guns(scene, actor->kind); gun++)
            scene->more_guns_from[kept * each + gun] = scene->more_guns_to[kept * each + gun] =
                scene->more_guns_to[index * each + gun];
        kept++;
    }
    scene->actor_count = kept;
}

void myr_scene_begin_block(myr_scene *scene, uint32_t length) {
    scene->from_tick += scene->length;
    scene->length = length;
    scene->knot_count = scene->change_count = 0;
    carry_actors_over(scene);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < scene->flight_count; index++)
        if (scene->flights[index].fate == MYR_FLIES_ON) scene->flights[kept++] = scene->flights[index];
    scene->flight_count = kept;
}

myr_actor *myr_scene_add_actor(myr_scene *scene, myr_id id, uint8_t kind, uint8_t player, myr_knot birth,
                               myr_condition condition) {
    uint32_t index = scene->actor_count++;
    size_t each = scene->more_guns_each;
    if (index == scene->actor_room) {
        scene->actors = myr_scene_make_room(scene->actors, sizeof(myr_actor), index, &scene->actor_room);
        size_t guns = scene->actor_room * each + 1;
        scene->more_guns_from = myr_resize(scene->more_guns_from, guns, sizeof(myr_angle));
        scene->more_guns_to = myr_resize(scene->more_guns_to, guns, sizeof(myr_angle));
    }
    for (size_t gun = index * each; gun < (index + 1) * each; gun++)
        scene->more_guns_from[gun] = scene->more_guns_to[gun] = birth.pose.gun;
    scene->actors[index] = (myr_actor){.id = id,
                                       .from = birth.pose,
                                       .to = birth.pose,
                                       .first_condition = condition,
                                       .last_condition = condition,
                                       .kind = kind,
                                       .player = player,
                                       .begin = birth.offset,
                                       .end = (uint8_t)scene->length};
    return &scene->actors[index];
}

void myr_scene_add_flight(myr_scene *scene, myr_shot shot) {
    scene->flights =
        myr_scene_make_room(scene->flights, sizeof(myr_flight), scene->flight_count, &scene->flight_room);
    scene->flights[scene->flight_count++] = (myr_flight){.shot = shot};
}

// The whole steps of `way` that fit into part / whole of it.
static int32_t share_of(int32_t way, int shift, int32_t part, int32_t whole) {
    return (way >> shift) * part / whole * (1 << shift);
}

myr_pose myr_actor_expected_at(const myr_actor *actor, uint32_t offset, myr_grain grain) {
    int32_t whole = actor->end - actor->begin, part = MYR_CLAMP((int32_t)offset - actor->begin, 0, whole);
    myr_pose pose = actor->from, to = actor->to;
    if (!whole) return pose;
    pose.at.x += share_of(to.at.x - pose.at.x, grain.position_shift, part, whole);
    pose.at.y += share_of(to.at.y - pose.at.y, grain.position_shift, part, whole);
    pose.heading += share_of(myr_turn_between(pose.heading, to.heading), grain.angle_shift, part, whole);
    pose.gun += share_of(myr_turn_between(pose.gun, to.gun), grain.angle_shift, part, whole);
    return pose;
}

uint32_t myr_flight_expected_px(const myr_scene *scene, const myr_shot *shot, uint32_t tick) {
    uint64_t speed = (uint64_t)scene->defs->kinds[shot->kind].turrets[shot->mount].shell_speed;
    return (uint32_t)MYR_MIN(speed * (tick - shot->tick) / MYR_TICK_HZ, shot->distance_px);
}

bool myr_actor_is_alive(const myr_actor *actor, float offset) {
    return offset >= (float)actor->begin && (actor->fate == MYR_LIVES_ON || offset < (float)actor->end);
}

static myr_angle angle_between(myr_angle from, myr_angle to, float share) {
    return (myr_angle)(from + (int32_t)((float)myr_turn_between(from, to) * share));
}

static myr_fixed fixed_between(myr_fixed from, myr_fixed to, float share) {
    return from + (myr_fixed)((double)(to - from) * share);
}

static float share_at(uint8_t begin, uint8_t end, float offset) {
    if (offset >= (float)end) return 1;
    return offset > (float)begin ? (offset - (float)begin) / (float)(end - begin) : 0;
}

myr_pose myr_pose_between(const myr_knot *before, const myr_knot *after, float offset) {
    float share = share_at(before->offset, after->offset, offset);
    const myr_pose *from = &before->pose, *to = &after->pose;
    return (myr_pose){
        {fixed_between(from->at.x, to->at.x, share), fixed_between(from->at.y, to->at.y, share)},
        angle_between(from->heading, to->heading, share),
        angle_between(from->gun, to->gun, share)};
}

myr_pose myr_actor_pose(const myr_scene *scene, const myr_actor *actor, float offset) {
    myr_knot before = {actor->begin, actor->from}, after = {actor->end, actor->to};
    for (uint32_t index = 0; index < actor->knot_count; index++) {
        const myr_knot *knot = &scene->knots[actor->first_knot + index];
        if ((float)knot->offset > offset) {
            after = *knot;
            break;
        }
        before = *knot;
    }
    return myr_pose_between(&before, &after, offset);
}

myr_condition myr_actor_condition(const myr_scene *scene, const myr_actor *actor, float offset) {
    myr_condition condition = actor->first_condition;
    for (uint32_t index = 0; index < actor->change_count; index++) {
        const myr_change *change = &scene->changes[actor->first_change + index];
        if ((float)change->offset <= offset) condition = change->condition;
    }
    return condition;
}

myr_angle myr_actor_more_gun(const myr_scene *scene, const myr_actor *actor, uint32_t mount, float offset) {
    size_t gun = (size_t)(actor - scene->actors) * scene->more_guns_each + mount - 1;
    return angle_between(scene->more_guns_from[gun], scene->more_guns_to[gun],
                         share_at(actor->begin, actor->end, offset));
}
