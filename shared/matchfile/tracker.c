#include "shared/matchfile/tracker.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

#define SLOTS (1U << MYR_SLOT_BITS)
#define LOOK_NEAR 8
#define LOOK_FAR 16
#define ANGLE_TOLERANCE_STEPS 4
#define IMPACT_GRACE_TICKS 2 // a shell may burst this long after it has flown its whole distance

myr_grain myr_grain_for(uint32_t units) {
    if (units <= 5000) return (myr_grain){MYR_FIXED_SHIFT + 1, 8, 1, 6};
    if (units <= 30000) return (myr_grain){MYR_FIXED_SHIFT + 2, 9, 3, 12};
    return (myr_grain){MYR_FIXED_SHIFT + 3, 10, MYR_BLOCK_TICKS, 12};
}

void myr_tracker_init(myr_tracker *tracker, const myr_defs *defs, myr_point map_size) {
    *tracker = (myr_tracker){.actor_of_slot = MYR_RESERVE(uint32_t, SLOTS),
                             .flight_of_slot = MYR_RESERVE(uint32_t, SLOTS)};
    myr_scene_init(&tracker->scene, defs, map_size);
}

void myr_tracker_free(myr_tracker *tracker) {
    myr_scene_free(&tracker->scene);
    free(tracker->tracks);
    free(tracker->sightings);
    free(tracker->next_shot);
    free(tracker->next_flight);
    myr_release(tracker->actor_of_slot);
    myr_release(tracker->flight_of_slot);
}

static myr_fixed round_within(myr_fixed value, myr_fixed size, int shift) {
    return MYR_CLAMP(value + (1 << shift) / 2, 0, size - 1) >> shift << shift;
}

myr_point myr_scene_round_point(const myr_scene *scene, myr_point point) {
    return (myr_point){round_within(point.x, scene->map_size.x, scene->grain.position_shift),
                       round_within(point.y, scene->map_size.y, scene->grain.position_shift)};
}

static myr_angle round_angle(myr_angle angle, int shift) {
    return (myr_angle)((angle + (1 << shift) / 2) >> shift << shift);
}

static inline myr_pose round_pose(const myr_scene *scene, myr_pose pose) {
    int shift = scene->grain.angle_shift;
    return (myr_pose){myr_scene_round_point(scene, pose.at), round_angle(pose.heading, shift),
                      round_angle(pose.gun, shift)};
}

static inline myr_sighting sighting_in(const myr_scene *scene, const myr_sample *sample, uint32_t row) {
    uint32_t flags = sample->flags[row];
    float full = scene->defs->kinds[myr_flags_kind(flags)].health * MYR_HEALTH_POINT;
    float share = (float)sample->health[row] * MYR_FULL_HEALTH_SHARE / full + 0.5F;
    int actor_flags = (flags & MYR_BUSY ? MYR_ACTOR_BUSY : 0) |
                      (flags & MYR_UNFINISHED ? MYR_ACTOR_UNFINISHED : 0) |
                      (flags & MYR_HOLDING_FIRE ? MYR_ACTOR_HOLDING_FIRE : 0);
    return (myr_sighting){
        .pose = {{sample->x[row], sample->y[row]},
                 myr_motion_heading(sample->motion[row]),
                 (myr_angle)sample->gun[row]},
        .condition = {(uint8_t)MYR_CLAMP(share, 1, MYR_FULL_HEALTH_SHARE), (uint8_t)actor_flags}};
}

static void add_sampled_actor(myr_scene *scene, const myr_sample *sample, uint32_t row) {
    myr_sighting sighting = sighting_in(scene, sample, row);
    myr_knot birth = {(uint8_t)(sample->tick - scene->from_tick), round_pose(scene, sighting.pose)};
    myr_scene_add_actor(scene, sample->id[row], (uint8_t)myr_flags_kind(sample->flags[row]),
                        (uint8_t)myr_flags_player(sample->flags[row]), birth, sighting.condition);
}

static void take_more_guns(myr_scene *scene, uint32_t actor, uint32_t flags, myr_reader *angles) {
    for (uint32_t gun = 0; gun < myr_scene_more_guns(scene, (uint8_t)myr_flags_kind(flags)); gun++)
        scene->more_guns_to[(size_t)actor * scene->more_guns_each + gun] =
            round_angle(myr_read_u16(angles), scene->grain.angle_shift);
}

void myr_tracker_restart(myr_tracker *tracker, const myr_footage *footage, myr_grain grain) {
    myr_scene *scene = &tracker->scene;
    const myr_sample *sample = &footage->samples[footage->sample_count - 1];
    scene->actor_count = 0;
    myr_scene_begin_block(scene, 0);
    if (scene->from_tick != sample->tick) scene->flight_count = 0;
    scene->from_tick = sample->tick;
    scene->grain = grain;
    tracker->first_newborn = 0;
    myr_reader angles = myr_reader_over(footage->more_guns.data, footage->more_guns.size);
    for (uint32_t row = 0; row < sample->count; row++) {
        add_sampled_actor(scene, sample, row);
        take_more_guns(scene, row, sample->flags[row], &angles);
    }
}

// The slot tables are never cleared. Their chains only lead to lower indices, and each link is checked.
static uint32_t link_slot(uint32_t *of_slot, myr_id id, uint32_t index) {
    uint32_t older = of_slot[myr_id_slot(id)];
    of_slot[myr_id_slot(id)] = index;
    return older < index ? older : MYR_END_OF_CHAIN;
}

static inline uint32_t find_actor(const myr_tracker *tracker, myr_id id) {
    const myr_scene *scene = &tracker->scene;
    for (uint32_t actor = tracker->actor_of_slot[myr_id_slot(id)]; actor < scene->actor_count;
         actor = tracker->tracks[actor].older)
        if (tracker->tracks[actor].id == id) return actor;
    return MYR_END_OF_CHAIN;
}

// Footage comes in no order that the tables share, so each look-up would wait twice for memory. Loops call
// this with the ids that they will come to: a far one for the slot table, and a near one for its track.
static inline uint32_t prefetch_actor(const myr_tracker *tracker, myr_id near, myr_id far) {
    __builtin_prefetch(&tracker->actor_of_slot[myr_id_slot(far)]);
    uint32_t actor = tracker->actor_of_slot[myr_id_slot(near)];
    if (actor >= tracker->scene.actor_count) return 0;
    __builtin_prefetch(&tracker->tracks[actor]);
    return actor;
}

// For the actors from `first` on.
static void begin_tracks(myr_tracker *tracker, uint32_t first) {
    const myr_actor *actors = tracker->scene.actors;
    uint32_t count = tracker->scene.actor_count, samples = tracker->footage->sample_count;
    tracker->tracks = myr_scene_make_room(tracker->tracks, sizeof(myr_track), count, &tracker->track_room);
    tracker->sightings = myr_scene_make_room(tracker->sightings, sizeof(myr_sighting), count * samples,
                                             &tracker->sighting_room);
    for (uint32_t actor = first; actor < count; actor++) {
        if (actor + LOOK_FAR < count)
            __builtin_prefetch(&tracker->actor_of_slot[myr_id_slot(actors[actor + LOOK_FAR].id)]);
        uint32_t older = link_slot(tracker->actor_of_slot, actors[actor].id, actor);
        tracker->tracks[actor] = (myr_track){.id = actors[actor].id,
                                             .older = first ? older : MYR_END_OF_CHAIN,
                                             .first_shot = MYR_END_OF_CHAIN};
    }
}

static void note_births(myr_tracker *tracker) {
    myr_scene *scene = &tracker->scene;
    const myr_birth *births = MYR_FOOTAGE_ITEMS(myr_birth, tracker->footage->births);
    for (uint32_t index = 0; index < MYR_FOOTAGE_COUNT(myr_birth, tracker->footage->births); index++) {
        const myr_birth *birth = &births[index];
        // One that a sample shows at once is better taken from there, with its health and its turret.
        if (birth->tick % scene->grain.stride == 0 || find_actor(tracker, birth->id) != MYR_END_OF_CHAIN)
            continue;
        myr_knot knot = {(uint8_t)(birth->tick - scene->from_tick),
                         round_pose(scene, (myr_pose){birth->at, birth->heading, birth->heading})};
        bool is_site = scene->defs->kinds[birth->kind].components & MYR_BUILDING;
        myr_condition condition = {is_site ? 1 : MYR_FULL_HEALTH_SHARE, is_site ? MYR_ACTOR_UNFINISHED : 0};
        myr_scene_add_actor(scene, birth->id, birth->kind, birth->player, knot, condition);
        begin_tracks(tracker, scene->actor_count - 1);
    }
}

static void note_sample(myr_tracker *tracker, uint32_t index) {
    myr_scene *scene = &tracker->scene;
    const myr_footage *footage = tracker->footage;
    const myr_sample *sample = &footage->samples[index];
    myr_reader angles = myr_reader_over(footage->more_guns.data, footage->more_guns.size);
    for (uint32_t row = 0; row < sample->count; row++) {
        if (row + LOOK_FAR < sample->count) {
            size_t soon = prefetch_actor(tracker, sample->id[row + LOOK_NEAR], sample->id[row + LOOK_FAR]);
            __builtin_prefetch(&tracker->sightings[soon * footage->sample_count + index], 1);
        }
        uint32_t actor = find_actor(tracker, sample->id[row]);
        if (actor == MYR_END_OF_CHAIN) {
            actor = scene->actor_count;
            add_sampled_actor(scene, sample, row);
            begin_tracks(tracker, actor);
        }
        tracker->sightings[(size_t)actor * footage->sample_count + index] = sighting_in(scene, sample, row);
        tracker->tracks[actor].seen_in |= (uint16_t)(1U << index);
        if (index == footage->sample_count - 1) take_more_guns(scene, actor, sample->flags[row], &angles);
    }
}

static void note_deaths(myr_tracker *tracker) {
    myr_scene *scene = &tracker->scene;
    const myr_death *deaths = MYR_FOOTAGE_ITEMS(myr_death, tracker->footage->deaths);
    for (uint32_t index = 0; index < MYR_FOOTAGE_COUNT(myr_death, tracker->footage->deaths); index++) {
        uint32_t found = find_actor(tracker, deaths[index].id);
        if (found == MYR_END_OF_CHAIN) continue;
        myr_actor *actor = &scene->actors[found];
        actor->fate = MYR_DIES;
        actor->end = (uint8_t)(deaths[index].tick - scene->from_tick);
        actor->to.at = deaths[index].at;
        actor->to.heading = deaths[index].heading;
    }
}

static void note_shots(myr_tracker *tracker) {
    const myr_shot *shots = MYR_FOOTAGE_ITEMS(myr_shot, tracker->footage->shots);
    uint32_t count = MYR_FOOTAGE_COUNT(myr_shot, tracker->footage->shots);
    tracker->next_shot =
        myr_scene_make_room(tracker->next_shot, sizeof(uint32_t), count, &tracker->next_shot_room);
    for (uint32_t index = count; index-- > 0;) {
        if (index >= LOOK_FAR)
            prefetch_actor(tracker, shots[index - LOOK_NEAR].source, shots[index - LOOK_FAR].source);
        uint32_t actor = find_actor(tracker, shots[index].source);
        if (actor == MYR_END_OF_CHAIN) continue;
        tracker->next_shot[index] = tracker->tracks[actor].first_shot;
        tracker->tracks[actor].first_shot = index;
    }
}

void myr_tracker_follow(myr_tracker *tracker, const myr_footage *footage) {
    myr_scene *scene = &tracker->scene;
    uint32_t last_tick = footage->samples[footage->sample_count - 1].tick;
    myr_scene_begin_block(scene, last_tick - scene->from_tick - scene->length);
    tracker->footage = footage;
    tracker->first_newborn = scene->actor_count;
    begin_tracks(tracker, 0);
    note_births(tracker);
    for (uint32_t sample = 0; sample < footage->sample_count; sample++) note_sample(tracker, sample);
    note_deaths(tracker);
    note_shots(tracker);
}

// Over 1 if the line between two knots misses the true pose by more than the grain allows.
static float miss(const myr_scene *scene, const myr_knot *before, const myr_knot *after,
                  const myr_knot *truth) {
    myr_pose shown = myr_pose_between(before, after, truth->offset);
    float reach = (float)scene->grain.tolerance_px * MYR_PX;
    float turn = (float)MYR_MAX(abs(myr_turn_between(shown.heading, truth->pose.heading)),
                                abs(myr_turn_between(shown.gun, truth->pose.gun))) /
                 (float)(ANGLE_TOLERANCE_STEPS << scene->grain.angle_shift);
    return MYR_MAX((float)myr_distance_squared(shown.at, truth->pose.at) / (reach * reach), turn * turn);
}

// Douglas and Peucker's simplification, in time: a knot goes where the line misses most, until none misses.
static void place_knots(const myr_scene *scene, const myr_actor *actor, const myr_knot *path, uint32_t count,
                        myr_course *course) {
    myr_knot before = {actor->begin, actor->from}, goals[MYR_BLOCK_TICKS + 1] = {{actor->end, actor->to}};
    for (uint32_t next = 0, goal = 0;;) {
        float worst_miss = 1;
        const myr_knot *worst = NULL;
        uint32_t index = next;
        for (; index < count && path[index].offset < goals[goal].offset; index++) {
            float missed = miss(scene, &before, &goals[goal], &path[index]);
            if (missed <= worst_miss) continue;
            worst_miss = missed;
            worst = &path[index];
        }
        if (worst) {
            goals[++goal] = (myr_knot){worst->offset, round_pose(scene, worst->pose)};
            continue;
        }
        if (goal == 0) return;
        before = course->knots[course->knot_count++] = goals[goal--];
        next = index + 1;
    }
}

void myr_tracker_plot(myr_tracker *tracker, uint32_t index, myr_course *course) {
    const myr_scene *scene = &tracker->scene;
    const myr_footage *footage = tracker->footage;
    myr_actor *actor = &scene->actors[index];
    myr_knot path[MYR_BLOCK_TICKS];
    uint32_t count = 0;
    myr_pose last = actor->from;
    course->knot_count = course->change_count = 0;
    for (uint32_t sample = 0; sample < footage->sample_count; sample++) {
        const myr_sighting *sighting = &tracker->sightings[(size_t)index * footage->sample_count + sample];
        uint8_t offset = (uint8_t)(footage->samples[sample].tick - scene->from_tick);
        if (offset < actor->begin) continue;
        if (!(tracker->tracks[index].seen_in >> sample & 1)) {
            if (actor->fate == MYR_DIES) break;
            actor->fate = MYR_VANISHES;
            actor->end = offset;
            break;
        }
        last = sighting->pose;
        if (offset > actor->begin && offset < actor->end) path[count++] = (myr_knot){offset, last};
        if (memcmp(&sighting->condition, &actor->last_condition, sizeof(myr_condition)) == 0) continue;
        actor->last_condition = sighting->condition;
        course->changes[course->change_count++] = (myr_change){offset, sighting->condition};
    }
    if (actor->fate == MYR_DIES) last = (myr_pose){actor->to.at, actor->to.heading, last.gun};
    actor->to = round_pose(scene, last);
    if (count) place_knots(scene, actor, path, count, course);
}

static void note_impact(myr_tracker *tracker, const myr_impact *impact) {
    myr_scene *scene = &tracker->scene;
    for (uint32_t index = tracker->flight_of_slot[myr_id_slot(impact->source)]; index < scene->flight_count;
         index = tracker->next_flight[index]) {
        myr_flight *flight = &scene->flights[index];
        if (myr_id_slot(flight->shot.source) != myr_id_slot(impact->source)) return;
        if (flight->shot.source != impact->source || flight->shot.tick != impact->shot_tick ||
            flight->shot.mount != impact->mount)
            continue;
        flight->fate = impact->victim ? MYR_HITS_A_HULL : MYR_BURSTS;
        flight->end = (uint8_t)(impact->tick - scene->from_tick);
        flight->end_px = (uint16_t)(myr_distance(flight->shot.from, impact->at) / MYR_PX);
        return;
    }
}

void myr_tracker_land_shells(myr_tracker *tracker) {
    myr_scene *scene = &tracker->scene;
    uint32_t last_tick = scene->from_tick + scene->length;
    tracker->next_flight = myr_scene_make_room(tracker->next_flight, sizeof(uint32_t), scene->flight_count,
                                               &tracker->next_flight_room);
    for (uint32_t index = 0; index < scene->flight_count; index++) {
        const myr_shot *shot = &scene->flights[index].shot;
        tracker->next_flight[index] = link_slot(tracker->flight_of_slot, shot->source, index);
        uint32_t age = last_tick - shot->tick;
        if (age > MYR_MAX_FLIGHT_TICKS + IMPACT_GRACE_TICKS ||
            (age >= IMPACT_GRACE_TICKS &&
             myr_flight_expected_px(scene, shot, last_tick - IMPACT_GRACE_TICKS) == shot->distance_px))
            scene->flights[index].fate = MYR_IS_SPENT;
    }
    const myr_impact *impacts = MYR_FOOTAGE_ITEMS(myr_impact, tracker->footage->impacts);
    for (uint32_t index = 0; index < MYR_FOOTAGE_COUNT(myr_impact, tracker->footage->impacts); index++)
        note_impact(tracker, &impacts[index]);
}
