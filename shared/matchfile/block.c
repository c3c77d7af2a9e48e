#include "shared/matchfile/block.h"

#include <stdlib.h>

void myr_block_init(myr_block *block, const myr_defs *defs, myr_point map_size) {
    *block = (myr_block){.defs = defs, .map_size = map_size};
    for (uint32_t kind = 0; kind < defs->count; kind++)
        block->more_guns_each = MYR_MAX(block->more_guns_each, myr_block_more_guns(block, (uint8_t)kind));
}

void myr_block_free(myr_block *block) {
    free(block->units);
    free(block->more_guns_from);
    free(block->more_guns_to);
    free(block->shells);
    free(block->keyframes);
    free(block->changes);
}

static void carry_units_over(myr_block *block) {
    myr_quantisation quantisation = block->quantisation;
    uint32_t kept = 0, count = block->unit_count;
    size_t each = block->more_guns_each;
    for (uint32_t index = 0; index < count; index++) {
        if (block->units[index].fate != MYR_LIVES_ON) continue;
        myr_recorded_unit *unit = &block->units[kept];
        *unit = block->units[index];
        unit->last_travel_x = myr_travel_between(unit->from.at.x, unit->to.at.x, quantisation);
        unit->last_travel_y = myr_travel_between(unit->from.at.y, unit->to.at.y, quantisation);
        unit->from = unit->to;
        unit->first_condition = unit->last_condition;
        unit->begin = unit->keyframe_count = unit->change_count = 0;
        unit->end = (uint8_t)block->length;
        for (size_t gun = 0; gun < myr_block_more_guns(block, unit->kind); gun++)
            block->more_guns_from[kept * each + gun] = block->more_guns_to[kept * each + gun] =
                block->more_guns_to[index * each + gun];
        kept++;
    }
    block->unit_count = kept;
}

void myr_block_begin(myr_block *block, uint32_t length) {
    block->from_tick += block->length;
    block->length = length;
    block->keyframe_count = block->change_count = 0;
    carry_units_over(block);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < block->shell_count; index++)
        if (block->shells[index].fate == MYR_FLIES_ON) block->shells[kept++] = block->shells[index];
    block->shell_count = kept;
}

myr_recorded_unit *myr_block_add_unit(myr_block *block, myr_id id, uint8_t kind, uint8_t player,
                                      myr_keyframe birth, myr_condition condition) {
    uint32_t index = block->unit_count++;
    size_t each = block->more_guns_each;
    if (index == block->unit_room) {
        block->units = myr_block_make_room(block->units, sizeof(myr_recorded_unit), index, &block->unit_room);
        size_t guns = block->unit_room * each + 1;
        block->more_guns_from = myr_resize(block->more_guns_from, guns, sizeof(myr_angle));
        block->more_guns_to = myr_resize(block->more_guns_to, guns, sizeof(myr_angle));
    }
    for (size_t gun = index * each; gun < (index + 1) * each; gun++)
        block->more_guns_from[gun] = block->more_guns_to[gun] = birth.pose.gun;
    block->units[index] = (myr_recorded_unit){.id = id,
                                              .from = birth.pose,
                                              .to = birth.pose,
                                              .first_condition = condition,
                                              .last_condition = condition,
                                              .kind = kind,
                                              .player = player,
                                              .begin = birth.offset,
                                              .end = (uint8_t)block->length};
    return &block->units[index];
}

// The whole steps of `way` that fit into part / whole of it.
static int32_t share_of(int32_t way, int shift, int32_t part, int32_t whole) {
    return (way >> shift) * part / whole * (1 << shift);
}

myr_recorded_pose myr_recorded_unit_expected_at(const myr_recorded_unit *unit, uint32_t offset,
                                                myr_quantisation quantisation) {
    int32_t whole = unit->end - unit->begin, part = MYR_CLAMP((int32_t)offset - unit->begin, 0, whole);
    myr_recorded_pose pose = unit->from, to = unit->to;
    if (!whole) return pose;
    pose.at.x += share_of(to.at.x - pose.at.x, quantisation.position_shift, part, whole);
    pose.at.y += share_of(to.at.y - pose.at.y, quantisation.position_shift, part, whole);
    pose.heading +=
        share_of(myr_turn_between(pose.heading, to.heading), quantisation.angle_shift, part, whole);
    pose.gun += share_of(myr_turn_between(pose.gun, to.gun), quantisation.angle_shift, part, whole);
    return pose;
}

uint32_t myr_recorded_shell_expected_px(const myr_block *block, const myr_shot *shot, uint32_t tick) {
    uint64_t speed = (uint64_t)block->defs->kinds[shot->kind].turrets[shot->mount].shell_speed;
    return (uint32_t)MYR_MIN(speed * (tick - shot->tick) / MYR_TICK_HZ, shot->distance_px);
}

bool myr_recorded_unit_is_alive(const myr_recorded_unit *unit, float offset) {
    return offset >= (float)unit->begin && (unit->fate == MYR_LIVES_ON || offset < (float)unit->end);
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

myr_recorded_pose myr_pose_between(const myr_keyframe *before, const myr_keyframe *after, float offset) {
    float share = share_at(before->offset, after->offset, offset);
    const myr_recorded_pose *from = &before->pose, *to = &after->pose;
    return (myr_recorded_pose){
        {fixed_between(from->at.x, to->at.x, share), fixed_between(from->at.y, to->at.y, share)},
        angle_between(from->heading, to->heading, share),
        angle_between(from->gun, to->gun, share)};
}

myr_recorded_pose myr_recorded_unit_pose(const myr_block *block, const myr_recorded_unit *unit,
                                         float offset) {
    myr_keyframe before = {unit->begin, unit->from}, after = {unit->end, unit->to};
    for (uint32_t index = 0; index < unit->keyframe_count; index++) {
        const myr_keyframe *keyframe = &block->keyframes[unit->first_keyframe + index];
        if ((float)keyframe->offset > offset) {
            after = *keyframe;
            break;
        }
        before = *keyframe;
    }
    return myr_pose_between(&before, &after, offset);
}

myr_condition myr_recorded_unit_condition(const myr_block *block, const myr_recorded_unit *unit,
                                          float offset) {
    myr_condition condition = unit->first_condition;
    for (uint32_t index = 0; index < unit->change_count; index++) {
        const myr_change *change = &block->changes[unit->first_change + index];
        if ((float)change->offset <= offset) condition = change->condition;
    }
    return condition;
}

myr_angle myr_recorded_unit_more_gun(const myr_block *block, const myr_recorded_unit *unit, uint32_t mount,
                                     float offset) {
    size_t gun = (size_t)(unit - block->units) * block->more_guns_each + mount - 1;
    return angle_between(block->more_guns_from[gun], block->more_guns_to[gun],
                         share_at(unit->begin, unit->end, offset));
}
