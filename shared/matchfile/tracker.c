#include "shared/matchfile/tracker.h"

#include "shared/base/memory.h"
#include "shared/world/prefetch.h"

#include <stdlib.h>
#include <string.h>

#define SLOTS (1U << MYR_SLOT_BITS)
#define PREFETCH_NEAR 8
#define PREFETCH_FAR 16
#define ANGLE_TOLERANCE_STEPS 4
#define IMPACT_GRACE_TICKS 2 // a shell may burst this long after it has flown its whole distance

myr_quantisation myr_quantisation_for(uint32_t units) {
    if (units <= 5000) return (myr_quantisation){MYR_FIXED_SHIFT + 1, 8, 1, 6};
    if (units <= 30000) return (myr_quantisation){MYR_FIXED_SHIFT + 2, 9, 3, 12};
    if (units <= MYR_HUGE_MATCH_UNITS)
        return (myr_quantisation){MYR_FIXED_SHIFT + 3, 10, MYR_BLOCK_TICKS, 12};
    return (myr_quantisation){MYR_FIXED_SHIFT + 4, 12, MYR_BLOCK_TICKS, 12};
}

void myr_tracker_init(myr_tracker *tracker, const myr_defs *defs, myr_point map_size) {
    *tracker = (myr_tracker){.unit_of_slot = MYR_RESERVE(uint32_t, SLOTS),
                             .shell_of_slot = MYR_RESERVE(uint32_t, SLOTS)};
    myr_block_init(&tracker->block, defs, map_size);
}

void myr_tracker_free(myr_tracker *tracker) {
    myr_block_free(&tracker->block);
    free(tracker->tracks);
    free(tracker->observations);
    free(tracker->next_shot);
    free(tracker->next_shell);
    myr_release(tracker->unit_of_slot);
    myr_release(tracker->shell_of_slot);
}

static myr_fixed round_within(myr_fixed value, myr_fixed size, int shift) {
    return MYR_CLAMP(value + (1 << shift) / 2, 0, size - 1) >> shift << shift;
}

myr_point myr_block_round_point(const myr_block *block, myr_point point) {
    return (myr_point){round_within(point.x, block->map_size.x, block->quantisation.position_shift),
                       round_within(point.y, block->map_size.y, block->quantisation.position_shift)};
}

static myr_angle round_angle(myr_angle angle, int shift) {
    return (myr_angle)((angle + (1 << shift) / 2) >> shift << shift);
}

static inline myr_recorded_pose round_pose(const myr_block *block, myr_recorded_pose pose) {
    int shift = block->quantisation.angle_shift;
    return (myr_recorded_pose){myr_block_round_point(block, pose.at), round_angle(pose.heading, shift),
                               round_angle(pose.gun, shift)};
}

static inline myr_observation observation_in(const myr_block *block, const myr_unit_sample *sample,
                                             uint32_t row) {
    uint32_t flags = sample->flags[row];
    float full = block->defs->kinds[myr_flags_kind(flags)].health * MYR_HEALTH_POINT;
    float share = (float)sample->health[row] * MYR_FULL_HEALTH_SHARE / full + 0.5F;
    int unit_flags = (flags & MYR_BUSY ? MYR_RECORDED_UNIT_BUSY : 0) |
                     (flags & MYR_UNFINISHED ? MYR_RECORDED_UNIT_UNFINISHED : 0) |
                     (flags & MYR_HOLDING_FIRE ? MYR_RECORDED_UNIT_HOLDING_FIRE : 0) |
                     (flags & MYR_MANOEUVRES ? MYR_RECORDED_UNIT_MANOEUVRES : 0);
    return (myr_observation){
        .pose = {{sample->x[row], sample->y[row]},
                 myr_motion_heading(sample->motion[row]),
                 (myr_angle)sample->gun[row]},
        .condition = {(uint8_t)MYR_CLAMP(share, 1, MYR_FULL_HEALTH_SHARE), (uint8_t)unit_flags}};
}

static void add_sampled_unit(myr_block *block, const myr_unit_sample *sample, uint32_t row) {
    myr_observation observation = observation_in(block, sample, row);
    myr_keyframe birth = {(uint8_t)(sample->tick - block->from_tick), round_pose(block, observation.pose)};
    myr_block_add_unit(block, sample->id[row], (uint8_t)myr_flags_kind(sample->flags[row]),
                       (uint8_t)myr_flags_player(sample->flags[row]), birth, observation.condition);
}

static void take_more_guns(myr_block *block, uint32_t unit, uint32_t flags, myr_reader *angles) {
    for (uint32_t gun = 0; gun < myr_block_more_guns(block, (uint8_t)myr_flags_kind(flags)); gun++)
        block->more_guns_to[(size_t)unit * block->more_guns_each + gun] =
            round_angle(myr_read_u16(angles), block->quantisation.angle_shift);
}

void myr_tracker_restart(myr_tracker *tracker, const myr_capture *capture, myr_quantisation quantisation) {
    myr_block *block = &tracker->block;
    const myr_unit_sample *sample = &capture->samples[capture->sample_count - 1];
    block->unit_count = 0;
    myr_block_begin(block, 0);
    if (block->from_tick != sample->tick) block->shell_count = 0;
    block->from_tick = sample->tick;
    block->quantisation = quantisation;
    tracker->first_new_unit = 0;
    myr_reader angles = myr_reader_over(capture->more_guns.data, capture->more_guns.size);
    for (uint32_t row = 0; row < sample->count; row++) {
        add_sampled_unit(block, sample, row);
        take_more_guns(block, row, sample->flags[row], &angles);
    }
}

// The slot tables are never cleared. Their chains only lead to lower indices, and each link is checked.
static uint32_t link_slot(uint32_t *of_slot, myr_id id, uint32_t index) {
    uint32_t older = of_slot[myr_id_slot(id)];
    of_slot[myr_id_slot(id)] = index;
    return older < index ? older : MYR_END_OF_CHAIN;
}

static inline uint32_t find_unit(const myr_tracker *tracker, myr_id id) {
    const myr_block *block = &tracker->block;
    for (uint32_t unit = tracker->unit_of_slot[myr_id_slot(id)]; unit < block->unit_count;
         unit = tracker->tracks[unit].older)
        if (tracker->tracks[unit].id == id) return unit;
    return MYR_END_OF_CHAIN;
}

// Capture comes in no order that the tables share, so each look-up would wait twice for memory. Loops call
// this with the ids that they will come to: a far one for the slot table, and a near one for its track.
static inline uint32_t prefetch_unit(const myr_tracker *tracker, myr_id near, myr_id far) {
    __builtin_prefetch(&tracker->unit_of_slot[myr_id_slot(far)]);
    uint32_t unit = tracker->unit_of_slot[myr_id_slot(near)];
    if (unit >= tracker->block.unit_count) return 0;
    __builtin_prefetch(&tracker->tracks[unit]);
    return unit;
}

// For the units from `first` on.
static void begin_tracks(myr_tracker *tracker, uint32_t first) {
    const myr_recorded_unit *units = tracker->block.units;
    uint32_t count = tracker->block.unit_count, samples = tracker->capture->sample_count;
    tracker->tracks = myr_block_make_room(tracker->tracks, sizeof(myr_track), count, &tracker->track_room);
    tracker->observations = myr_block_make_room(tracker->observations, sizeof(myr_observation),
                                                count * samples, &tracker->observation_room);
    for (uint32_t unit = first; unit < count; unit++) {
        if (unit + PREFETCH_FAR < count)
            __builtin_prefetch(&tracker->unit_of_slot[myr_id_slot(units[unit + PREFETCH_FAR].id)]);
        uint32_t older = link_slot(tracker->unit_of_slot, units[unit].id, unit);
        tracker->tracks[unit] = (myr_track){
            .id = units[unit].id, .older = first ? older : MYR_END_OF_CHAIN, .first_shot = MYR_END_OF_CHAIN};
    }
}

static void note_births(myr_tracker *tracker) {
    myr_block *block = &tracker->block;
    const myr_birth *births = MYR_CAPTURE_ITEMS(myr_birth, tracker->capture->births);
    for (uint32_t index = 0; index < MYR_CAPTURE_COUNT(myr_birth, tracker->capture->births); index++) {
        const myr_birth *birth = &births[index];
        // One that a sample shows at once is better taken from there, with its health and its turret.
        if (birth->tick % block->quantisation.stride == 0 ||
            find_unit(tracker, birth->id) != MYR_END_OF_CHAIN)
            continue;
        myr_keyframe keyframe = {
            (uint8_t)(birth->tick - block->from_tick),
            round_pose(block, (myr_recorded_pose){birth->at, birth->heading, birth->heading})};
        bool is_site = block->defs->kinds[birth->kind].components & MYR_BUILDING;
        myr_condition condition = {is_site ? 1 : MYR_FULL_HEALTH_SHARE,
                                   is_site ? MYR_RECORDED_UNIT_UNFINISHED : 0};
        myr_block_add_unit(block, birth->id, birth->kind, birth->player, keyframe, condition);
        begin_tracks(tracker, block->unit_count - 1);
    }
}

static void note_sample(myr_tracker *tracker, uint32_t index) {
    myr_block *block = &tracker->block;
    const myr_capture *capture = tracker->capture;
    const myr_unit_sample *sample = &capture->samples[index];
    myr_reader angles = myr_reader_over(capture->more_guns.data, capture->more_guns.size);
    for (uint32_t row = 0; row < sample->count; row++) {
        if (row + PREFETCH_FAR < sample->count) {
            size_t soon =
                prefetch_unit(tracker, sample->id[row + PREFETCH_NEAR], sample->id[row + PREFETCH_FAR]);
            __builtin_prefetch(&tracker->observations[soon * capture->sample_count + index], 1);
        }
        uint32_t unit = find_unit(tracker, sample->id[row]);
        if (unit == MYR_END_OF_CHAIN) {
            unit = block->unit_count;
            add_sampled_unit(block, sample, row);
            begin_tracks(tracker, unit);
        }
        tracker->observations[(size_t)unit * capture->sample_count + index] =
            observation_in(block, sample, row);
        tracker->tracks[unit].seen_in |= (uint16_t)(1U << index);
        if (index == capture->sample_count - 1) take_more_guns(block, unit, sample->flags[row], &angles);
    }
}

static void note_deaths(myr_tracker *tracker) {
    myr_block *block = &tracker->block;
    const myr_death *deaths = MYR_CAPTURE_ITEMS(myr_death, tracker->capture->deaths);
    for (uint32_t index = 0; index < MYR_CAPTURE_COUNT(myr_death, tracker->capture->deaths); index++) {
        uint32_t found = find_unit(tracker, deaths[index].id);
        if (found == MYR_END_OF_CHAIN) continue;
        myr_recorded_unit *unit = &block->units[found];
        unit->fate = MYR_DIES;
        unit->end = (uint8_t)(deaths[index].tick - block->from_tick);
        unit->to.at = deaths[index].at;
        unit->to.heading = deaths[index].heading;
    }
}

static void note_shots(myr_tracker *tracker) {
    const myr_shot *shots = MYR_CAPTURE_ITEMS(myr_shot, tracker->capture->shots);
    uint32_t count = MYR_CAPTURE_COUNT(myr_shot, tracker->capture->shots);
    tracker->next_shot =
        myr_block_make_room(tracker->next_shot, sizeof(uint32_t), count, &tracker->next_shot_room);
    for (uint32_t index = count; index-- > 0;) {
        if (index >= PREFETCH_FAR)
            prefetch_unit(tracker, shots[index - PREFETCH_NEAR].source, shots[index - PREFETCH_FAR].source);
        uint32_t unit = find_unit(tracker, shots[index].source);
        if (unit == MYR_END_OF_CHAIN) continue;
        tracker->next_shot[index] = tracker->tracks[unit].first_shot;
        tracker->tracks[unit].first_shot = index;
    }
}

void myr_tracker_advance(myr_tracker *tracker, const myr_capture *capture) {
    myr_block *block = &tracker->block;
    uint32_t last_tick = capture->samples[capture->sample_count - 1].tick;
    myr_block_begin(block, last_tick - block->from_tick - block->length);
    tracker->capture = capture;
    tracker->first_new_unit = block->unit_count;
    begin_tracks(tracker, 0);
    note_births(tracker);
    for (uint32_t sample = 0; sample < capture->sample_count; sample++) note_sample(tracker, sample);
    note_deaths(tracker);
    note_shots(tracker);
}

// Over 1 if the line between two keyframes misses the true pose by more than the quantisation allows.
static float miss(const myr_block *block, const myr_keyframe *before, const myr_keyframe *after,
                  const myr_keyframe *truth) {
    myr_recorded_pose shown = myr_pose_between(before, after, truth->offset);
    float reach = (float)block->quantisation.tolerance_px * MYR_PX;
    float turn = (float)MYR_MAX(abs(myr_turn_between(shown.heading, truth->pose.heading)),
                                abs(myr_turn_between(shown.gun, truth->pose.gun))) /
                 (float)(ANGLE_TOLERANCE_STEPS << block->quantisation.angle_shift);
    return MYR_MAX((float)myr_distance_squared(shown.at, truth->pose.at) / (reach * reach), turn * turn);
}

// Douglas and Peucker's simplification, in time: a keyframe goes where the line misses most, until none
// misses.
static void place_keyframes(const myr_block *block, const myr_recorded_unit *unit, const myr_keyframe *path,
                            uint32_t count, myr_unit_path *unit_path) {
    myr_keyframe before = {unit->begin, unit->from}, goals[MYR_BLOCK_TICKS + 1] = {{unit->end, unit->to}};
    for (uint32_t next = 0, goal = 0;;) {
        float worst_miss = 1;
        const myr_keyframe *worst = NULL;
        uint32_t index = next;
        for (; index < count && path[index].offset < goals[goal].offset; index++) {
            float missed = miss(block, &before, &goals[goal], &path[index]);
            if (missed <= worst_miss) continue;
            worst_miss = missed;
            worst = &path[index];
        }
        if (worst) {
            goals[++goal] = (myr_keyframe){worst->offset, round_pose(block, worst->pose)};
            continue;
        }
        if (goal == 0) return;
        before = unit_path->keyframes[unit_path->keyframe_count++] = goals[goal--];
        next = index + 1;
    }
}

void myr_tracker_fit_path(myr_tracker *tracker, uint32_t index, myr_unit_path *unit_path) {
    const myr_block *block = &tracker->block;
    const myr_capture *capture = tracker->capture;
    myr_recorded_unit *unit = &block->units[index];
    myr_keyframe path[MYR_BLOCK_TICKS];
    uint32_t count = 0;
    myr_recorded_pose last = unit->from;
    unit_path->keyframe_count = unit_path->change_count = 0;
    for (uint32_t sample = 0; sample < capture->sample_count; sample++) {
        const myr_observation *observation =
            &tracker->observations[(size_t)index * capture->sample_count + sample];
        uint8_t offset = (uint8_t)(capture->samples[sample].tick - block->from_tick);
        if (offset < unit->begin) continue;
        if (!(tracker->tracks[index].seen_in >> sample & 1)) {
            if (unit->fate == MYR_DIES) break;
            unit->fate = MYR_VANISHES;
            unit->end = offset;
            break;
        }
        last = observation->pose;
        if (offset > unit->begin && offset < unit->end) path[count++] = (myr_keyframe){offset, last};
        if (memcmp(&observation->condition, &unit->last_condition, sizeof(myr_condition)) == 0) continue;
        unit->last_condition = observation->condition;
        unit_path->changes[unit_path->change_count++] = (myr_change){offset, observation->condition};
    }
    if (unit->fate == MYR_DIES) last = (myr_recorded_pose){unit->to.at, unit->to.heading, last.gun};
    unit->to = round_pose(block, last);
    if (count) place_keyframes(block, unit, path, count, unit_path);
}

static void note_impact(myr_tracker *tracker, const myr_impact *impact) {
    myr_block *block = &tracker->block;
    for (uint32_t index = tracker->shell_of_slot[myr_id_slot(impact->source)]; index < block->shell_count;
         index = tracker->next_shell[index]) {
        myr_recorded_shell *shell = &block->shells[index];
        if (myr_id_slot(shell->shot.source) != myr_id_slot(impact->source)) return;
        if (shell->shot.source != impact->source || shell->shot.tick != impact->shot_tick ||
            shell->shot.mount != impact->mount)
            continue;
        shell->fate = impact->victim ? MYR_HITS_A_HULL : MYR_BURSTS;
        shell->end = (uint8_t)(impact->tick - block->from_tick);
        shell->end_px = (uint16_t)(myr_distance(shell->shot.from, impact->at) / MYR_PX);
        return;
    }
}

// As prefetch_unit.
static void prefetch_shell(const myr_tracker *tracker, myr_id near, myr_id far) {
    myr_prefetch_soon(&tracker->shell_of_slot[myr_id_slot(far)]);
    uint32_t shell = tracker->shell_of_slot[myr_id_slot(near)];
    if (shell >= tracker->block.shell_count) return;
    myr_prefetch_soon(&tracker->block.shells[shell]);
    myr_prefetch_soon(&tracker->next_shell[shell]);
}

void myr_tracker_land_shells(myr_tracker *tracker) {
    myr_block *block = &tracker->block;
    uint32_t last_tick = block->from_tick + block->length;
    tracker->next_shell = myr_block_make_room(tracker->next_shell, sizeof(uint32_t), block->shell_count,
                                              &tracker->next_shell_room);
    for (uint32_t index = 0; index < block->shell_count; index++) {
        const myr_shot *shot = &block->shells[index].shot;
        if (index + PREFETCH_FAR < block->shell_count)
            __builtin_prefetch(
                &tracker->shell_of_slot[myr_id_slot(block->shells[index + PREFETCH_FAR].shot.source)], 1);
        tracker->next_shell[index] = link_slot(tracker->shell_of_slot, shot->source, index);
        uint32_t age = last_tick - shot->tick;
        if (age > MYR_MAX_FLIGHT_TICKS + IMPACT_GRACE_TICKS ||
            (age >= IMPACT_GRACE_TICKS &&
             myr_recorded_shell_expected_px(block, shot, last_tick - IMPACT_GRACE_TICKS) ==
                 shot->distance_px))
            block->shells[index].fate = MYR_IS_SPENT;
    }
    const myr_impact *impacts = MYR_CAPTURE_ITEMS(myr_impact, tracker->capture->impacts);
    for (uint32_t index = 0, count = MYR_CAPTURE_COUNT(myr_impact, tracker->capture->impacts); index < count;
         index++) {
        if (index + PREFETCH_FAR < count)
            prefetch_shell(tracker, impacts[index + PREFETCH_NEAR].source,
                           impacts[index + PREFETCH_FAR].source);
        note_impact(tracker, &impacts[index]);
    }
}
