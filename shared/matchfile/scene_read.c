// Reads the scene's columns, which docs/match-files.md lists. scene_write.c mirrors it.
#include "shared/matchfile/scene.h"

#include "shared/base/limits.h"

#define MOST_ACTORS (2 * MYR_MAX_UNITS) // the living, and those that died within the block

typedef struct {
    myr_scene *scene;
    myr_reader of[MYR_PART_COUNT];
    bool nonsense;
} scene_reader;

static scene_reader begin_reading(myr_scene *scene, const myr_parts *parts) {
    scene_reader reader = {.scene = scene};
    for (int part = MYR_PART_GRAIN; part < MYR_PART_COUNT; part++)
        reader.of[part] = myr_parts_reader(parts, (myr_part)part);
    return reader;
}

static bool all_was_read(const scene_reader *reader) {
    for (int part = MYR_PART_GRAIN; part < MYR_PART_COUNT; part++)
        if (reader->of[part].failed || myr_reader_left(&reader->of[part])) return false;
    return !reader->nonsense;
}

// Nearly every number takes one byte, and there are millions a second, so that case is done in place.
static inline uint32_t read_below(scene_reader *reader, myr_part part, uint32_t bound) {
    myr_reader *column = &reader->of[part];
    if (column->at < column->size && column->data[column->at] < MYR_MIN(bound, 0x80))
        return column->data[column->at++];
    uint32_t value = myr_read_below(column, bound);
    reader->nonsense |= column->failed;
    return value;
}

static inline int32_t read_steps(scene_reader *reader, myr_part part) {
    uint32_t zigzag = read_below(reader, part, UINT32_MAX);
    return (int32_t)(zigzag >> 1) ^ -(int32_t)(zigzag & 1);
}

// `expected`, moved by a count of steps, in [0, most].
static inline int32_t read_near(scene_reader *reader, myr_part part, int32_t expected, int shift,
                                int32_t most) {
    int64_t value = expected + (int64_t)read_steps(reader, part) * (1 << shift);
    if (value >= 0 && value <= most) return (int32_t)value;
    reader->nonsense = true;
    return 0;
}

static inline myr_point read_point(scene_reader *reader, myr_part part, myr_point expected) {
    const myr_scene *scene = reader->scene;
    myr_fixed x = read_near(reader, part, expected.x, scene->grain.position_shift, scene->map_size.x - 1);
    myr_fixed y = read_near(reader, part, expected.y, scene->grain.position_shift, scene->map_size.y - 1);
    return (myr_point){x, y};
}

static myr_angle read_turn(scene_reader *reader, myr_part part, myr_angle expected, int shift) {
    return (myr_angle)(expected + ((uint32_t)read_steps(reader, part) << shift));
}

static myr_angle read_angle(scene_reader *reader, myr_part part, myr_angle expected) {
    return read_turn(reader, part, expected, reader->scene->grain.angle_shift);
}

static inline void read_more_guns(scene_reader *reader, uint32_t actor) {
    myr_scene *scene = reader->scene;
    myr_angle *guns = scene->more_guns_to + (size_t)actor * scene->more_guns_each;
    for (uint32_t gun = 0; gun < myr_scene_more_guns(scene, scene->actors[actor].kind); gun++)
        guns[gun] = read_angle(reader, MYR_PART_GUNS, guns[gun]);
}

static void read_births(scene_reader *reader) {
    myr_scene *scene = reader->scene;
    myr_point previous = {0};
    while (myr_reader_left(&reader->of[MYR_PART_BIRTH_IDS]) && !reader->nonsense) {
        myr_id id = myr_read_u32(&reader->of[MYR_PART_BIRTH_IDS]);
        myr_knot birth = {.offset = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, scene->length + 1)};
        uint8_t kind = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, scene->defs->count);
        uint8_t player = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, MYR_MAX_PLAYERS);
        myr_condition condition;
        condition.health = (uint8_t)(MYR_FULL_HEALTH_SHARE -
                                     read_below(reader, MYR_PART_BIRTH_TRAITS, MYR_FULL_HEALTH_SHARE + 1));
        condition.flags = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, 256);
        birth.pose.at = previous = read_point(reader, MYR_PART_BIRTH_PLACES, previous);
        birth.pose.heading = read_angle(reader, MYR_PART_BIRTH_ANGLES, 0);
        birth.pose.gun = read_angle(reader, MYR_PART_BIRTH_ANGLES, birth.pose.heading);
        reader->nonsense |= !id || scene->actor_count >= MOST_ACTORS;
        if (!reader->nonsense) myr_scene_add_actor(scene, id, kind, player, birth, condition);
    }
}

static void read_end(scene_reader *reader, myr_actor *actor) {
    uint32_t fate = read_below(reader, MYR_PART_FATES, 2 * reader->scene->length + 1);
    if (fate) {
        actor->fate = fate % 2 ? MYR_DIES : MYR_VANISHES;
        actor->end = (uint8_t)((fate + 1) / 2);
        reader->nonsense |= actor->end < actor->begin;
    }
    actor->to.at = read_point(reader, MYR_PART_TRAVEL, myr_actor_expected_end(actor, reader->scene->grain));
    actor->to.heading = read_angle(reader, MYR_PART_HEADINGS, actor->from.heading);
    actor->to.gun = read_angle(reader, MYR_PART_GUNS, actor->from.gun);
}

static void read_knots(scene_reader *reader, myr_actor *actor) {
    myr_scene *scene = reader->scene;
    actor->first_knot = scene->knot_count;
    for (uint32_t index = 0, previous = actor->begin; index < actor->knot_count && !reader->nonsense;
         index++) {
        myr_knot knot = {.offset = (uint8_t)read_below(reader, MYR_PART_KNOTS, actor->end)};
        reader->nonsense |= knot.offset <= previous;
        previous = knot.offset;
        myr_pose expected = myr_actor_expected_at(actor, knot.offset, scene->grain);
        knot.pose.at = read_point(reader, MYR_PART_KNOTS, expected.at);
        knot.pose.heading = read_angle(reader, MYR_PART_KNOTS, expected.heading);
        knot.pose.gun = read_angle(reader, MYR_PART_KNOTS, expected.gun);
        scene->knots = myr_scene_make_room(scene->knots, sizeof knot, scene->knot_count, &scene->knot_room);
        scene->knots[scene->knot_count++] = knot;
    }
}

static void read_changes(scene_reader *reader, myr_actor *actor) {
    myr_scene *scene = reader->scene;
    actor->first_change = scene->change_count;
    for (uint32_t index = 0; index < actor->change_count && !reader->nonsense; index++) {
        uint32_t tick_and_flags = read_below(reader, MYR_PART_CHANGE_TICKS, 256 << 4);
        myr_condition *condition = &actor->last_condition;
        condition->flags ^= (uint8_t)(tick_and_flags >> 4);
        condition->health =
            (uint8_t)read_near(reader, MYR_PART_CHANGES, condition->health, 0, MYR_FULL_HEALTH_SHARE);
        scene->changes =
            myr_scene_make_room(scene->changes, sizeof(myr_change), scene->change_count, &scene->change_room);
        scene->changes[scene->change_count++] = (myr_change){tick_and_flags & 15, *condition};
    }
}

static void add_flight(scene_reader *reader, myr_shot shot) {
    myr_scene *scene = reader->scene;
    reader->nonsense |= shot.mount >= scene->defs->kinds[shot.kind].turret_count ||
                        scene->flight_count >= MYR_MAX_RECORDED_SHELLS;
    if (!reader->nonsense) myr_scene_add_flight(scene, shot);
}

static void read_shot(scene_reader *reader, const myr_actor *actor) {
    myr_scene *scene = reader->scene;
    uint32_t tick_and_mount = read_below(reader, MYR_PART_SHOT_TICKS, MYR_MAX_TURRETS << 4);
    uint32_t offset = tick_and_mount & 15;
    myr_angle gun = myr_actor_expected_at(actor, offset, scene->grain).gun;
    myr_shot shot = {.tick = scene->from_tick + offset,
                     .source = actor->id,
                     .kind = actor->kind,
                     .mount = (uint8_t)(tick_and_mount >> 4),
                     .player = actor->player};
    shot.angle = read_turn(reader, MYR_PART_SHOT_ANGLES, gun, scene->grain.angle_shift - MYR_SHOT_ANGLE_BITS);
    myr_fixed lead = (myr_fixed)read_below(reader, MYR_PART_SHOT_PATHS, UINT16_MAX + 1) * MYR_PX;
    shot.distance_px = (uint16_t)read_below(reader, MYR_PART_SHOT_PATHS, UINT16_MAX + 1);
    reader->nonsense |= offset > scene->length;
    if (reader->nonsense) return;
    shot.from = myr_advance(myr_actor_pose(scene, actor, (float)offset).at, shot.angle, lead);
    add_flight(reader, shot);
}

static void read_actor(scene_reader *reader, uint32_t index) {
    myr_actor *actor = &reader->scene->actors[index];
    read_end(reader, actor);
    read_more_guns(reader, index);

    // Three counts share a number, bit by bit, so that the usual small ones take one byte.
    uint32_t counts[3] = {0}, woven = read_below(reader, MYR_PART_COUNTS, 1U << 24);
    for (uint32_t bit = 0; woven; bit++, woven >>= 1) counts[bit % 3] |= (woven & 1) << bit / 3;
    reader->nonsense |= counts[0] > MYR_BLOCK_TICKS || counts[1] > MYR_BLOCK_TICKS;
    actor->knot_count = (uint8_t)counts[0];
    actor->change_count = (uint8_t)counts[1];
    read_knots(reader, actor);
    read_changes(reader, actor);
    for (uint32_t shot = 0; shot < counts[2] && !reader->nonsense; shot++) read_shot(reader, actor);
}

static void read_shell_fate(scene_reader *reader, myr_flight *flight) {
    const myr_scene *scene = reader->scene;
    uint32_t fate = read_below(reader, MYR_PART_SHELL_FATES, 2 * scene->length + 2);
    flight->fate = (uint8_t)(fate < 2 ? fate : MYR_BURSTS + fate % 2);
    if (fate < 2) return;
    flight->end = (uint8_t)(fate / 2);
    int64_t end_px = myr_flight_expected_px(scene, &flight->shot, scene->from_tick + flight->end);
    int shift = scene->grain.position_shift - MYR_FIXED_SHIFT + MYR_SHELL_END_BITS;
    end_px += (int64_t)read_steps(reader, MYR_PART_SHELL_ENDS) * (1 << shift);
    flight->end_px = (uint16_t)MYR_CLAMP(end_px, 0, UINT16_MAX);
}

bool myr_scene_read_block(myr_scene *scene, uint32_t length, const myr_parts *parts) {
    scene_reader reader = begin_reading(scene, parts);
    myr_scene_begin_block(scene, length);
    read_births(&reader);
    for (uint32_t index = 0; index < scene->actor_count && !reader.nonsense; index++)
        read_actor(&reader, index);
    for (uint32_t index = 0; index < scene->flight_count && !reader.nonsense; index++)
        read_shell_fate(&reader, &scene->flights[index]);
    return all_was_read(&reader);
}

bool myr_grain_read(myr_grain *grain, myr_reader *reader) {
    myr_grain read;
    read.position_shift = (uint8_t)myr_read_below(reader, MYR_FIXED_SHIFT + 5);
    read.angle_shift = (uint8_t)myr_read_below(reader, 14);
    read.stride = (uint8_t)myr_read_below(reader, MYR_BLOCK_TICKS + 1);
    read.tolerance_px = (uint8_t)myr_read_below(reader, 256);
    if (reader->failed || read.position_shift < MYR_FIXED_SHIFT || read.angle_shift < MYR_SHOT_ANGLE_BITS)
        return false;
    *grain = read;
    return true;
}

static void read_flights(scene_reader *reader) {
    const myr_scene *scene = reader->scene;
    myr_point previous = {0};
    while (myr_reader_left(&reader->of[MYR_PART_FLIGHTS]) && !reader->nonsense) {
        myr_shot shot = {.tick =
                             scene->from_tick - read_below(reader, MYR_PART_FLIGHTS, scene->from_tick + 1)};
        shot.kind = (uint8_t)read_below(reader, MYR_PART_FLIGHTS, scene->defs->count);
        shot.mount = (uint8_t)read_below(reader, MYR_PART_FLIGHTS, MYR_MAX_TURRETS);
        shot.player = (uint8_t)read_below(reader, MYR_PART_FLIGHTS, MYR_MAX_PLAYERS);
        shot.distance_px = (uint16_t)read_below(reader, MYR_PART_FLIGHTS, UINT16_MAX + 1);
        shot.from = previous = read_point(reader, MYR_PART_FLIGHTS, previous);
        shot.angle = read_turn(reader, MYR_PART_FLIGHTS, 0, scene->grain.angle_shift - MYR_SHOT_ANGLE_BITS);
        add_flight(reader, shot);
    }
}

bool myr_scene_read_key(myr_scene *scene, uint32_t tick, const myr_parts *parts) {
    scene_reader reader = begin_reading(scene, parts);
    scene->from_tick = tick;
    scene->length = scene->actor_count = scene->flight_count = 0;
    if (!myr_grain_read(&scene->grain, &reader.of[MYR_PART_GRAIN])) return false;
    read_births(&reader);
    for (uint32_t index = 0; index < scene->actor_count; index++) read_more_guns(&reader, index);
    read_flights(&reader);
    return all_was_read(&reader);
}
