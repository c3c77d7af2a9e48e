// Reads the block's columns, which docs/match-files.md lists. block_write.c mirrors it.
#include "shared/matchfile/block.h"

#include "shared/base/limits.h"

#define MOST_UNITS (2 * MYR_MAX_UNITS) // the living, and those that died within the block

typedef struct {
    myr_block *block;
    myr_reader of[MYR_PART_COUNT];
    bool invalid;
} block_reader;

static block_reader begin_reading(myr_block *block, const myr_parts *parts) {
    block_reader reader = {.block = block};
    for (int part = MYR_PART_QUANTISATION; part < MYR_PART_OBJECTIVES; part++)
        reader.of[part] = myr_parts_reader(parts, (myr_part)part);
    return reader;
}

static bool all_was_read(const block_reader *reader) {
    for (int part = MYR_PART_QUANTISATION; part < MYR_PART_OBJECTIVES; part++)
        if (reader->of[part].failed || myr_reader_left(&reader->of[part])) return false;
    return !reader->invalid;
}

// Nearly every number takes one byte, and there are millions a second, so that case is done in place.
static inline uint32_t read_below(block_reader *reader, myr_part part, uint32_t bound) {
    myr_reader *column = &reader->of[part];
    if (column->at < column->size && column->data[column->at] < MYR_MIN(bound, 0x80))
        return column->data[column->at++];
    uint32_t value = myr_read_below(column, bound);
    reader->invalid |= column->failed;
    return value;
}

static inline int32_t read_steps(block_reader *reader, myr_part part) {
    uint32_t zigzag = read_below(reader, part, UINT32_MAX);
    return (int32_t)(zigzag >> 1) ^ -(int32_t)(zigzag & 1);
}

// `expected`, moved by a count of steps, in [0, most].
static inline int32_t read_near(block_reader *reader, myr_part part, int32_t expected, int shift,
                                int32_t most) {
    int64_t value = expected + (int64_t)read_steps(reader, part) * (1 << shift);
    if (value >= 0 && value <= most) return (int32_t)value;
    reader->invalid = true;
    return 0;
}

static inline myr_point read_point(block_reader *reader, myr_part part, myr_point expected) {
    const myr_block *block = reader->block;
    myr_fixed x =
        read_near(reader, part, expected.x, block->quantisation.position_shift, block->map_size.x - 1);
    myr_fixed y =
        read_near(reader, part, expected.y, block->quantisation.position_shift, block->map_size.y - 1);
    return (myr_point){x, y};
}

static myr_angle read_turn(block_reader *reader, myr_part part, myr_angle expected, int shift) {
    return (myr_angle)(expected + ((uint32_t)read_steps(reader, part) << shift));
}

static myr_angle read_angle(block_reader *reader, myr_part part, myr_angle expected) {
    return read_turn(reader, part, expected, reader->block->quantisation.angle_shift);
}

static inline void read_more_guns(block_reader *reader, uint32_t unit) {
    myr_block *block = reader->block;
    myr_angle *guns = block->more_guns_to + (size_t)unit * block->more_guns_each;
    for (uint32_t gun = 0; gun < myr_block_more_guns(block, block->units[unit].kind); gun++)
        guns[gun] = read_angle(reader, MYR_PART_GUNS, guns[gun]);
}

static void read_births(block_reader *reader) {
    myr_block *block = reader->block;
    myr_point previous = {0};
    while (myr_reader_left(&reader->of[MYR_PART_BIRTH_IDS]) && !reader->invalid) {
        myr_id id = myr_read_u32(&reader->of[MYR_PART_BIRTH_IDS]);
        myr_keyframe birth = {.offset =
                                  (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, block->length + 1)};
        uint8_t kind = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, block->defs->count);
        uint8_t player = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, MYR_MAX_PLAYERS);
        myr_condition condition;
        condition.health = (uint8_t)(MYR_FULL_HEALTH_SHARE -
                                     read_below(reader, MYR_PART_BIRTH_TRAITS, MYR_FULL_HEALTH_SHARE + 1));
        condition.flags = (uint8_t)read_below(reader, MYR_PART_BIRTH_TRAITS, 256);
        birth.pose.at = previous = read_point(reader, MYR_PART_BIRTH_PLACES, previous);
        birth.pose.heading = read_angle(reader, MYR_PART_BIRTH_ANGLES, 0);
        birth.pose.gun = read_angle(reader, MYR_PART_BIRTH_ANGLES, birth.pose.heading);
        reader->invalid |= !id || block->unit_count >= MOST_UNITS;
        if (!reader->invalid) myr_block_add_unit(block, id, kind, player, birth, condition);
    }
}

static void read_end(block_reader *reader, myr_recorded_unit *unit) {
    uint32_t fate = read_below(reader, MYR_PART_FATES, 2 * reader->block->length + 1);
    if (fate) {
        unit->fate = fate % 2 ? MYR_DIES : MYR_VANISHES;
        unit->end = (uint8_t)((fate + 1) / 2);
        reader->invalid |= unit->end < unit->begin;
    }
    unit->to.at = read_point(reader, MYR_PART_TRAVEL,
                             myr_recorded_unit_expected_end(unit, reader->block->quantisation));
    unit->to.heading = read_angle(reader, MYR_PART_HEADINGS, unit->from.heading);
    unit->to.gun = read_angle(reader, MYR_PART_GUNS, unit->from.gun);
}

static void read_keyframes(block_reader *reader, myr_recorded_unit *unit) {
    myr_block *block = reader->block;
    unit->first_keyframe = block->keyframe_count;
    for (uint32_t index = 0, previous = unit->begin; index < unit->keyframe_count && !reader->invalid;
         index++) {
        myr_keyframe keyframe = {.offset = (uint8_t)read_below(reader, MYR_PART_KEYFRAMES, unit->end)};
        reader->invalid |= keyframe.offset <= previous;
        previous = keyframe.offset;
        myr_recorded_pose expected =
            myr_recorded_unit_expected_at(unit, keyframe.offset, block->quantisation);
        keyframe.pose.at = read_point(reader, MYR_PART_KEYFRAMES, expected.at);
        keyframe.pose.heading = read_angle(reader, MYR_PART_KEYFRAMES, expected.heading);
        keyframe.pose.gun = read_angle(reader, MYR_PART_KEYFRAMES, expected.gun);
        block->keyframes = myr_block_make_room(block->keyframes, sizeof keyframe, block->keyframe_count,
                                               &block->keyframe_room);
        block->keyframes[block->keyframe_count++] = keyframe;
    }
}

static void read_changes(block_reader *reader, myr_recorded_unit *unit) {
    myr_block *block = reader->block;
    unit->first_change = block->change_count;
    for (uint32_t index = 0; index < unit->change_count && !reader->invalid; index++) {
        uint32_t tick_and_flags = read_below(reader, MYR_PART_CHANGE_TICKS, 256 << 4);
        myr_condition *condition = &unit->last_condition;
        condition->flags ^= (uint8_t)(tick_and_flags >> 4);
        condition->health =
            (uint8_t)read_near(reader, MYR_PART_CHANGES, condition->health, 0, MYR_FULL_HEALTH_SHARE);
        block->changes =
            myr_block_make_room(block->changes, sizeof(myr_change), block->change_count, &block->change_room);
        block->changes[block->change_count++] = (myr_change){tick_and_flags & 15, *condition};
    }
}

static void add_shell(block_reader *reader, myr_shot shot) {
    myr_block *block = reader->block;
    reader->invalid |= shot.mount >= block->defs->kinds[shot.kind].turret_count ||
                       block->shell_count >= MYR_MAX_RECORDED_SHELLS;
    if (!reader->invalid) myr_block_add_shell(block, shot);
}

static void read_shot(block_reader *reader, const myr_recorded_unit *unit) {
    myr_block *block = reader->block;
    uint32_t tick_and_mount = read_below(reader, MYR_PART_SHOT_TICKS, MYR_MAX_TURRETS << 4);
    uint32_t offset = tick_and_mount & 15;
    myr_angle gun = myr_recorded_unit_expected_at(unit, offset, block->quantisation).gun;
    myr_shot shot = {.tick = block->from_tick + offset,
                     .source = unit->id,
                     .kind = unit->kind,
                     .mount = (uint8_t)(tick_and_mount >> 4),
                     .player = unit->player};
    shot.angle =
        read_turn(reader, MYR_PART_SHOT_ANGLES, gun, block->quantisation.angle_shift - MYR_SHOT_ANGLE_BITS);
    myr_fixed lead = (myr_fixed)read_below(reader, MYR_PART_SHOT_PATHS, UINT16_MAX + 1) * MYR_PX;
    shot.distance_px = (uint16_t)read_below(reader, MYR_PART_SHOT_PATHS, UINT16_MAX + 1);
    reader->invalid |= offset > block->length;
    if (reader->invalid) return;
    shot.from = myr_advance(myr_recorded_unit_pose(block, unit, (float)offset).at, shot.angle, lead);
    add_shell(reader, shot);
}

static void read_unit(block_reader *reader, uint32_t index) {
    myr_recorded_unit *unit = &reader->block->units[index];
    read_end(reader, unit);
    read_more_guns(reader, index);

    // Three counts share a number, bit by bit, so that the usual small ones take one byte.
    uint32_t counts[3] = {0}, interleaved = read_below(reader, MYR_PART_COUNTS, 1U << 24);
    for (uint32_t bit = 0; interleaved; bit++, interleaved >>= 1)
        counts[bit % 3] |= (interleaved & 1) << bit / 3;
    reader->invalid |= counts[0] > MYR_BLOCK_TICKS || counts[1] > MYR_BLOCK_TICKS;
    unit->keyframe_count = (uint8_t)counts[0];
    unit->change_count = (uint8_t)counts[1];
    read_keyframes(reader, unit);
    read_changes(reader, unit);
    for (uint32_t shot = 0; shot < counts[2] && !reader->invalid; shot++) read_shot(reader, unit);
}

static void read_shell_fate(block_reader *reader, myr_recorded_shell *shell) {
    const myr_block *block = reader->block;
    uint32_t fate = read_below(reader, MYR_PART_SHELL_FATES, 2 * block->length + 2);
    shell->fate = (uint8_t)(fate < 2 ? fate : MYR_BURSTS + fate % 2);
    if (fate < 2) return;
    shell->end = (uint8_t)(fate / 2);
    int64_t end_px = myr_recorded_shell_expected_px(block, &shell->shot, block->from_tick + shell->end);
    int shift = block->quantisation.position_shift - MYR_FIXED_SHIFT + MYR_SHELL_END_BITS;
    end_px += (int64_t)read_steps(reader, MYR_PART_SHELL_ENDS) * (1 << shift);
    shell->end_px = (uint16_t)MYR_CLAMP(end_px, 0, UINT16_MAX);
}

bool myr_block_read(myr_block *block, uint32_t length, const myr_parts *parts) {
    block_reader reader = begin_reading(block, parts);
    myr_block_begin(block, length);
    read_births(&reader);
    for (uint32_t index = 0; index < block->unit_count && !reader.invalid; index++) read_unit(&reader, index);
    for (uint32_t index = 0; index < block->shell_count && !reader.invalid; index++)
        read_shell_fate(&reader, &block->shells[index]);
    return all_was_read(&reader);
}

bool myr_quantisation_read(myr_quantisation *quantisation, myr_reader *reader) {
    myr_quantisation read;
    read.position_shift = (uint8_t)myr_read_below(reader, MYR_FIXED_SHIFT + 5);
    read.angle_shift = (uint8_t)myr_read_below(reader, 14);
    read.stride = (uint8_t)myr_read_below(reader, MYR_BLOCK_TICKS + 1);
    read.tolerance_px = (uint8_t)myr_read_below(reader, 256);
    if (reader->failed || read.position_shift < MYR_FIXED_SHIFT || read.angle_shift < MYR_SHOT_ANGLE_BITS)
        return false;
    *quantisation = read;
    return true;
}

static void read_shells(block_reader *reader) {
    const myr_block *block = reader->block;
    myr_point previous = {0};
    while (myr_reader_left(&reader->of[MYR_PART_SHELLS]) && !reader->invalid) {
        myr_shot shot = {.tick =
                             block->from_tick - read_below(reader, MYR_PART_SHELLS, block->from_tick + 1)};
        shot.kind = (uint8_t)read_below(reader, MYR_PART_SHELLS, block->defs->count);
        shot.mount = (uint8_t)read_below(reader, MYR_PART_SHELLS, MYR_MAX_TURRETS);
        shot.player = (uint8_t)read_below(reader, MYR_PART_SHELLS, MYR_MAX_PLAYERS);
        shot.distance_px = (uint16_t)read_below(reader, MYR_PART_SHELLS, UINT16_MAX + 1);
        shot.from = previous = read_point(reader, MYR_PART_SHELLS, previous);
        shot.angle =
            read_turn(reader, MYR_PART_SHELLS, 0, block->quantisation.angle_shift - MYR_SHOT_ANGLE_BITS);
        add_shell(reader, shot);
    }
}

bool myr_block_read_checkpoint(myr_block *block, uint32_t tick, const myr_parts *parts) {
    block_reader reader = begin_reading(block, parts);
    block->from_tick = tick;
    block->length = block->unit_count = block->shell_count = 0;
    if (!myr_quantisation_read(&block->quantisation, &reader.of[MYR_PART_QUANTISATION])) return false;
    read_births(&reader);
    for (uint32_t index = 0; index < block->unit_count; index++) read_more_guns(&reader, index);
    read_shells(&reader);
    return all_was_read(&reader);
}
