// Writes the scene's columns, which docs/match-files.md lists. scene_read.c mirrors it.
#include "shared/matchfile/tracker.h"

#define LOOK_AHEAD 8 // actors: their shots lie anywhere in the footage

// Nearly every number takes one byte, and there are millions a second, so that case is done in place.
static inline void write_count(myr_writer *column, uint32_t count) {
    if (count < 0x80 && column->size < column->capacity)
        column->data[column->size++] = (uint8_t)count;
    else
        myr_write_varint(column, count);
}

static inline void write_steps(myr_writer *column, int32_t steps) {
    write_count(column, (uint32_t)steps << 1 ^ (uint32_t)(steps >> 31));
}

static inline void write_point(const myr_scene *scene, myr_writer *column, myr_point point,
                               myr_point expected) {
    write_steps(column, (point.x - expected.x) >> scene->grain.position_shift);
    write_steps(column, (point.y - expected.y) >> scene->grain.position_shift);
}

static inline void write_turn(myr_writer *column, myr_angle angle, myr_angle expected, int shift) {
    write_steps(column, (myr_turn_between(expected, angle) + (1 << shift) / 2) >> shift);
}

static void write_angle(const myr_scene *scene, myr_writer *column, myr_angle angle, myr_angle expected) {
    write_turn(column, angle, expected, scene->grain.angle_shift);
}

static inline void write_more_guns(const myr_scene *scene, uint32_t actor, myr_writer *columns) {
    size_t first = (size_t)actor * scene->more_guns_each;
    for (size_t gun = first; gun < first + myr_scene_more_guns(scene, scene->actors[actor].kind); gun++)
        write_angle(scene, &columns[MYR_PART_GUNS], scene->more_guns_to[gun], scene->more_guns_from[gun]);
}

static void write_births(const myr_tracker *tracker, myr_writer *columns) {
    const myr_scene *scene = &tracker->scene;
    myr_writer *traits = &columns[MYR_PART_BIRTH_TRAITS];
    myr_point previous = {0};
    for (uint32_t index = tracker->first_newborn; index < scene->actor_count; index++) {
        const myr_actor *actor = &scene->actors[index];
        myr_write_u32(&columns[MYR_PART_BIRTH_IDS], actor->id);
        write_count(traits, actor->begin);
        write_count(traits, actor->kind);
        write_count(traits, actor->player);
        write_count(traits, (uint8_t)(MYR_FULL_HEALTH_SHARE - actor->first_condition.health));
        write_count(traits, actor->first_condition.flags);
        write_point(scene, &columns[MYR_PART_BIRTH_PLACES], actor->from.at, previous);
        write_angle(scene, &columns[MYR_PART_BIRTH_ANGLES], actor->from.heading, 0);
        write_angle(scene, &columns[MYR_PART_BIRTH_ANGLES], actor->from.gun, actor->from.heading);
        previous = actor->from.at;
    }
}

static void write_end(const myr_scene *scene, const myr_actor *actor, myr_writer *columns) {
    uint32_t fate = actor->fate == MYR_LIVES_ON ? 0 : 2U * actor->end - (actor->fate == MYR_DIES);
    write_count(&columns[MYR_PART_FATES], fate);
    write_point(scene, &columns[MYR_PART_TRAVEL], actor->to.at, myr_actor_expected_end(actor, scene->grain));
    write_angle(scene, &columns[MYR_PART_HEADINGS], actor->to.heading, actor->from.heading);
    write_angle(scene, &columns[MYR_PART_GUNS], actor->to.gun, actor->from.gun);
}

static void write_course(const myr_scene *scene, const myr_actor *actor, const myr_course *course,
                         myr_writer *columns) {
    myr_writer *knots = &columns[MYR_PART_KNOTS];
    for (const myr_knot *knot = course->knots; knot < course->knots + course->knot_count; knot++) {
        myr_pose expected = myr_actor_expected_at(actor, knot->offset, scene->grain);
        write_count(knots, knot->offset);
        write_point(scene, knots, knot->pose.at, expected.at);
        write_angle(scene, knots, knot->pose.heading, expected.heading);
        write_angle(scene, knots, knot->pose.gun, expected.gun);
    }
    myr_condition before = actor->first_condition;
    for (const myr_change *change = course->changes; change < course->changes + course->change_count;
         change++) {
        uint32_t flipped = before.flags ^ change->condition.flags;
        write_count(&columns[MYR_PART_CHANGE_TICKS], flipped << 4 | change->offset);
        write_steps(&columns[MYR_PART_CHANGES], change->condition.health - before.health);
        before = change->condition;
    }
}

// Rounded to the grain, so that a kind's shots mostly have the same numbers.
static uint32_t round_px(const myr_scene *scene, uint32_t px) {
    uint32_t step = 1U << (scene->grain.position_shift - MYR_FIXED_SHIFT);
    return MYR_MIN((px + step / 2) / step * step, UINT16_MAX);
}

static void write_shot(myr_scene *scene, const myr_actor *actor, myr_shot shot, myr_writer *columns) {
    uint32_t offset = shot.tick - scene->from_tick;
    myr_pose expected = myr_actor_expected_at(actor, offset, scene->grain);
    // A shell's first frame shows it ahead of its source. Less than the line's own error is not worth noting.
    uint32_t lead_px = (uint32_t)myr_distance(expected.at, shot.from) / MYR_PX;
    shot.distance_px = (uint16_t)round_px(scene, shot.distance_px);
    write_count(&columns[MYR_PART_SHOT_TICKS], (uint32_t)shot.mount << 4 | offset);
    write_turn(&columns[MYR_PART_SHOT_ANGLES], shot.angle, expected.gun,
               scene->grain.angle_shift - MYR_SHOT_ANGLE_BITS);
    write_count(&columns[MYR_PART_SHOT_PATHS],
                lead_px < 2U * scene->grain.tolerance_px ? 0 : round_px(scene, lead_px));
    write_count(&columns[MYR_PART_SHOT_PATHS], shot.distance_px);
    myr_scene_add_flight(scene, shot);
}

static uint32_t weave(uint32_t first, uint32_t second, uint32_t third) {
    uint32_t woven = 0;
    for (int bit = 0; first | second | third; bit += 3, first >>= 1, second >>= 1, third >>= 1)
        woven |= ((first & 1) | (second & 1) << 1 | (third & 1) << 2) << bit;
    return woven;
}

static void write_actor(myr_tracker *tracker, uint32_t index, myr_writer *columns) {
    myr_scene *scene = &tracker->scene;
    const myr_actor *actor = &scene->actors[index];
    const myr_shot *shots = MYR_FOOTAGE_ITEMS(myr_shot, tracker->footage->shots);
    uint32_t later_shot = tracker->tracks[MYR_MIN(index + LOOK_AHEAD, scene->actor_count - 1)].first_shot;
    if (later_shot != MYR_END_OF_CHAIN) {
        __builtin_prefetch(&shots[later_shot]);
        __builtin_prefetch(&tracker->next_shot[later_shot]);
    }

    myr_course course;
    myr_tracker_plot(tracker, index, &course);
    write_end(scene, actor, columns);
    write_more_guns(scene, index, columns);
    write_course(scene, actor, &course, columns);

    uint32_t shot_count = 0;
    for (uint32_t shot = tracker->tracks[index].first_shot; shot != MYR_END_OF_CHAIN;
         shot = tracker->next_shot[shot], shot_count++)
        write_shot(scene, actor, shots[shot], columns);
    write_count(&columns[MYR_PART_COUNTS], weave(course.knot_count, course.change_count, shot_count));
}

static void write_shell_fate(const myr_scene *scene, const myr_flight *flight, myr_writer *columns) {
    if (flight->fate < MYR_BURSTS) {
        write_count(&columns[MYR_PART_SHELL_FATES], flight->fate);
        return;
    }
    write_count(&columns[MYR_PART_SHELL_FATES], 2U * flight->end + (flight->fate == MYR_HITS_A_HULL));
    int shift = scene->grain.position_shift - MYR_FIXED_SHIFT + MYR_SHELL_END_BITS;
    int32_t beyond_px = flight->end_px -
                        (int32_t)myr_flight_expected_px(scene, &flight->shot, scene->from_tick + flight->end);
    write_steps(&columns[MYR_PART_SHELL_ENDS], (beyond_px + (1 << shift) / 2) >> shift);
}

void myr_scene_write_block(myr_tracker *tracker, const myr_footage *footage, myr_parts *parts) {
    const myr_scene *scene = &tracker->scene;
    myr_tracker_follow(tracker, footage);
    write_births(tracker, parts->of);
    for (uint32_t actor = 0; actor < scene->actor_count; actor++) write_actor(tracker, actor, parts->of);
    myr_tracker_land_shells(tracker);
    for (uint32_t flight = 0; flight < scene->flight_count; flight++)
        write_shell_fate(scene, &scene->flights[flight], parts->of);
}

static void write_flights(const myr_scene *scene, myr_writer *column) {
    myr_point previous = {0};
    for (uint32_t index = 0; index < scene->flight_count; index++) {
        const myr_shot *shot = &scene->flights[index].shot;
        myr_point from = myr_scene_round_point(scene, shot->from);
        write_count(column, scene->from_tick - shot->tick);
        write_count(column, shot->kind);
        write_count(column, shot->mount);
        write_count(column, shot->player);
        write_count(column, shot->distance_px);
        write_point(scene, column, from, previous);
        write_turn(column, shot->angle, 0, scene->grain.angle_shift - MYR_SHOT_ANGLE_BITS);
        previous = from;
    }
}

void myr_scene_write_key(myr_tracker *tracker, const myr_footage *footage, myr_grain grain,
                         myr_parts *parts) {
    const myr_scene *scene = &tracker->scene;
    myr_tracker_restart(tracker, footage, grain);
    myr_writer *column = &parts->of[MYR_PART_GRAIN];
    write_count(column, grain.position_shift);
    write_count(column, grain.angle_shift);
    write_count(column, grain.stride);
    write_count(column, grain.tolerance_px);
    write_births(tracker, parts->of);
    for (uint32_t actor = 0; actor < scene->actor_count; actor++) write_more_guns(scene, actor, parts->of);
    write_flights(scene, &parts->of[MYR_PART_FLIGHTS]);
}
