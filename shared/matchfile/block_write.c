// Writes the block's columns, which docs/match-files.md lists. block_read.c mirrors it.
#include "shared/matchfile/block_write.h"

#include "shared/matchfile/quantisation.h"

typedef struct {
    myr_tracker *tracker;
    myr_writer *columns;
    myr_point last_birth;
} block_writer;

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

static inline void write_point(const myr_block *block, myr_writer *column, myr_point point,
                               myr_point expected) {
    write_steps(column, (point.x - expected.x) >> block->quantisation.position_shift);
    write_steps(column, (point.y - expected.y) >> block->quantisation.position_shift);
}

static inline void write_turn(myr_writer *column, myr_angle angle, myr_angle expected, int shift) {
    write_steps(column, (myr_turn_between(expected, angle) + (1 << shift) / 2) >> shift);
}

static void write_angle(const myr_block *block, myr_writer *column, myr_angle angle, myr_angle expected) {
    write_turn(column, angle, expected, block->quantisation.angle_shift);
}

static inline void write_more_guns(const myr_block *block, const myr_unit_path *path, myr_writer *columns) {
    for (size_t gun = 0; gun < myr_block_more_guns(block, path->unit.kind); gun++)
        write_angle(block, &columns[MYR_PART_GUNS], path->more_guns_to[gun], path->more_guns_from[gun]);
}

static void write_birth(block_writer *writer, const myr_recorded_unit *unit) {
    const myr_block *block = &writer->tracker->block;
    myr_writer *columns = writer->columns, *traits = &columns[MYR_PART_BIRTH_TRAITS];
    myr_write_u32(&columns[MYR_PART_BIRTH_IDS], unit->id);
    write_count(traits, unit->begin);
    write_count(traits, unit->kind);
    write_count(traits, unit->player);
    write_count(traits, (uint8_t)(MYR_FULL_HEALTH_SHARE - unit->first_condition.health));
    write_count(traits, unit->first_condition.flags);
    write_point(block, &columns[MYR_PART_BIRTH_PLACES], unit->from.at, writer->last_birth);
    write_angle(block, &columns[MYR_PART_BIRTH_ANGLES], unit->from.heading, 0);
    write_angle(block, &columns[MYR_PART_BIRTH_ANGLES], unit->from.gun, unit->from.heading);
    writer->last_birth = unit->from.at;
}

static void write_end(const myr_block *block, const myr_recorded_unit *unit, myr_writer *columns) {
    uint32_t fate = unit->fate == MYR_LIVES_ON ? 0 : 2U * unit->end - (unit->fate == MYR_DIES);
    write_count(&columns[MYR_PART_FATES], fate);
    write_point(block, &columns[MYR_PART_TRAVEL], unit->to.at,
                myr_recorded_unit_expected_end(unit, block->quantisation));
    write_angle(block, &columns[MYR_PART_HEADINGS], unit->to.heading, unit->from.heading);
    write_angle(block, &columns[MYR_PART_GUNS], unit->to.gun, unit->from.gun);
}

static void write_path(const myr_block *block, const myr_unit_path *unit_path, myr_writer *columns) {
    const myr_recorded_unit *unit = &unit_path->unit;
    myr_writer *keyframes = &columns[MYR_PART_KEYFRAMES];
    for (const myr_keyframe *keyframe = unit_path->keyframes;
         keyframe < unit_path->keyframes + unit->keyframe_count; keyframe++) {
        myr_recorded_pose expected =
            myr_recorded_unit_expected_at(unit, keyframe->offset, block->quantisation);
        write_count(keyframes, keyframe->offset);
        write_point(block, keyframes, keyframe->pose.at, expected.at);
        write_angle(block, keyframes, keyframe->pose.heading, expected.heading);
        write_angle(block, keyframes, keyframe->pose.gun, expected.gun);
    }
    myr_condition before = unit->first_condition;
    for (const myr_change *change = unit_path->changes; change < unit_path->changes + unit->change_count;
         change++) {
        uint32_t flipped = before.flags ^ change->condition.flags;
        write_count(&columns[MYR_PART_CHANGE_TICKS], flipped << 4 | change->offset);
        write_steps(&columns[MYR_PART_CHANGES], change->condition.health - before.health);
        before = change->condition;
    }
}

// Rounded to the quantisation, so that a kind's shots mostly have the same numbers.
static uint32_t round_px(const myr_block *block, uint32_t px) {
    uint32_t step = 1U << (block->quantisation.position_shift - MYR_FIXED_SHIFT);
    return MYR_MIN((px + step / 2) / step * step, UINT16_MAX);
}

static void write_shot(myr_block *block, const myr_recorded_unit *unit, const myr_shot *fired,
                       myr_writer *columns) {
    myr_shot shot = *fired;
    uint32_t offset = shot.tick - block->from_tick;
    myr_recorded_pose expected = myr_recorded_unit_expected_at(unit, offset, block->quantisation);
    // A shell's first frame shows it ahead of its source. Less than the line's own error is not worth noting.
    uint32_t lead_px = (uint32_t)myr_distance(expected.at, shot.from) / MYR_PX;
    shot.distance_px = (uint16_t)round_px(block, shot.distance_px);
    write_count(&columns[MYR_PART_SHOT_TICKS], (uint32_t)shot.mount << 4 | offset);
    write_turn(&columns[MYR_PART_SHOT_ANGLES], shot.angle, expected.gun,
               block->quantisation.angle_shift - MYR_SHOT_ANGLE_BITS);
    write_count(&columns[MYR_PART_SHOT_PATHS],
                lead_px < 2U * block->quantisation.tolerance_px ? 0 : round_px(block, lead_px));
    write_count(&columns[MYR_PART_SHOT_PATHS], shot.distance_px);
    myr_block_add_shell(block, *fired);
    block->shells[block->shell_count - 1].shot.distance_px = shot.distance_px;
}

static uint32_t interleave_bits(uint32_t first, uint32_t second, uint32_t third) {
    if ((first | second | third) <= 1) return first | second << 1 | third << 2;
    uint32_t interleaved = 0;
    for (int bit = 0; first | second | third; bit += 3, first >>= 1, second >>= 1, third >>= 1)
        interleaved |= ((first & 1) | (second & 1) << 1 | (third & 1) << 2) << bit;
    return interleaved;
}

static void write_unit(void *context, const myr_unit_path *path, bool is_new) {
    block_writer *writer = context;
    myr_tracker *tracker = writer->tracker;
    myr_block *block = &tracker->block;
    myr_writer *columns = writer->columns;
    const myr_recorded_unit *unit = &path->unit;
    if (is_new) write_birth(writer, unit);
    write_end(block, unit, columns);
    write_more_guns(block, path, columns);
    write_path(block, path, columns);

    const myr_shot *shots = MYR_CAPTURE_ITEMS(myr_shot, tracker->capture->shots);
    uint32_t shot_count = 0;
    MYR_FOR_EVENTS_OF_SLOT(shot, &tracker->shots, unit->id) {
        if (shots[shot].source != unit->id) continue;
        write_shot(block, unit, &shots[shot], columns);
        shot_count++;
    }
    write_count(&columns[MYR_PART_COUNTS],
                interleave_bits(unit->keyframe_count, unit->change_count, shot_count));
}

static void write_shell_fate(const myr_block *block, const myr_recorded_shell *shell, myr_writer *columns) {
    if (shell->fate < MYR_BURSTS) {
        write_count(&columns[MYR_PART_SHELL_FATES], shell->fate);
        return;
    }
    write_count(&columns[MYR_PART_SHELL_FATES], 2U * shell->end + (shell->fate == MYR_HITS_A_HULL));
    int shift = block->quantisation.position_shift - MYR_FIXED_SHIFT + MYR_SHELL_END_BITS;
    int32_t beyond_px = shell->end_px - (int32_t)myr_recorded_shell_expected_px(
                                            block, &shell->shot, block->from_tick + shell->end);
    write_steps(&columns[MYR_PART_SHELL_ENDS], (beyond_px + (1 << shift) / 2) >> shift);
}

void myr_block_write(myr_tracker *tracker, const myr_capture *capture, myr_parts *parts) {
    const myr_block *block = &tracker->block;
    myr_tracker_advance(tracker, capture, write_unit, &(block_writer){tracker, .columns = parts->of});
    for (uint32_t shell = 0; shell < block->shell_count; shell++)
        write_shell_fate(block, &block->shells[shell], parts->of);
}

static void write_shells(const myr_block *block, myr_writer *column) {
    myr_point previous = {0};
    for (uint32_t index = 0; index < block->shell_count; index++) {
        const myr_shot *shot = &block->shells[index].shot;
        myr_point from = myr_block_round_point(block, shot->from);
        write_count(column, block->from_tick - shot->tick);
        write_count(column, shot->kind);
        write_count(column, shot->mount);
        write_count(column, shot->player);
        write_count(column, shot->distance_px);
        write_point(block, column, from, previous);
        write_turn(column, shot->angle, 0, block->quantisation.angle_shift - MYR_SHOT_ANGLE_BITS);
        previous = from;
    }
}

static void write_checkpoint_unit(void *context, const myr_unit_path *path, bool is_new) {
    (void)is_new;
    block_writer *writer = context;
    write_birth(writer, &path->unit);
    write_more_guns(&writer->tracker->block, path, writer->columns);
}

void myr_block_write_checkpoint(myr_tracker *tracker, const myr_capture *capture,
                                myr_quantisation quantisation, myr_parts *parts) {
    const myr_block *block = &tracker->block;
    myr_tracker_restart(tracker, capture, quantisation, write_checkpoint_unit,
                        &(block_writer){tracker, .columns = parts->of});
    myr_writer *column = &parts->of[MYR_PART_QUANTISATION];
    write_count(column, quantisation.position_shift);
    write_count(column, quantisation.angle_shift);
    write_count(column, quantisation.stride);
    write_count(column, quantisation.tolerance_px);
    write_shells(block, &parts->of[MYR_PART_SHELLS]);
}
