#include "shared/matchfile/tracker.h"

#include "shared/base/sort.h"
#include "shared/matchfile/keyframes.h"
#include "shared/matchfile/quantisation.h"

#include <stddef.h>
#include <stdlib.h>

// The lists are in no order that the capture shares, so each look-up would wait twice for memory. Loops fetch
// the slot of an id that is far ahead, and what the slot of a nearer one points to.
enum { FETCH_NEAR = 12, FETCH_FAR = 24 };
enum { YIELD_EVERY = 2048 };
enum { IMPACT_GRACE_TICKS = 2 }; // a shell may burst this long after it has flown its whole distance

#define FILL_INDEX(index, type, member, writer)                                                              \
    myr_slot_index_fill(index, (writer).data, sizeof(type), offsetof(type, member),                          \
                        MYR_CAPTURE_COUNT(type, writer))

// One pass over the units.
typedef struct {
    myr_tracker *tracker;
    myr_path_handler *handle;
    void *context;
    myr_unit_path path;
} tracking;

void myr_tracker_init(myr_tracker *tracker, const myr_defs *defs, myr_point map_size) {
    *tracker = (myr_tracker){0};
    myr_block_init(&tracker->block, defs, map_size);
    myr_slot_index_init(&tracker->shots);
    myr_slot_index_init(&tracker->impacts);
    myr_slot_index_init(&tracker->deaths);
}

void myr_tracker_free(myr_tracker *tracker) {
    myr_block_free(&tracker->block);
    free(tracker->tracks);
    free(tracker->more_guns);
    free(tracker->birth_keys);
    for (int sample = 0; sample < MYR_BLOCK_TICKS; sample++) myr_release(tracker->row_of_slot[sample]);
    myr_slot_index_free(&tracker->shots);
    myr_slot_index_free(&tracker->impacts);
    myr_slot_index_free(&tracker->deaths);
}

static inline void yield_now_and_then(const myr_tracker *tracker, size_t item) {
    if (item % YIELD_EVERY == YIELD_EVERY - 1 && tracker->yield) tracker->yield(tracker->yield_context);
}

// Adds the unit to the end of the next block's list, which lies over the part of this one that has been read.
static inline void keep_track(myr_tracker *tracker, const myr_unit_path *path) {
    const myr_block *block = &tracker->block;
    const myr_recorded_unit *unit = &path->unit;
    size_t index = tracker->track_count++, each = block->more_guns_each;
    if (index == tracker->track_room) {
        tracker->tracks =
            myr_block_make_room(tracker->tracks, sizeof(myr_track), (uint32_t)index, &tracker->track_room);
        tracker->more_guns = myr_resize(tracker->more_guns, tracker->track_room * each, sizeof(myr_angle));
    }
    tracker->tracks[index] =
        (myr_track){{unit->id, unit->to, unit->last_condition, unit->kind, unit->player},
                    myr_travel_between(unit->from.at.x, unit->to.at.x, block->quantisation),
                    myr_travel_between(unit->from.at.y, unit->to.at.y, block->quantisation)};
    for (size_t gun = 0; gun < myr_block_more_guns(block, unit->kind); gun++)
        tracker->more_guns[index * each + gun] = path->more_guns_to[gun];
}

static inline void begin_path(myr_unit_path *path, const myr_block *block, const myr_observation *first,
                              uint32_t offset) {
    path->unit = (myr_recorded_unit){.id = first->id,
                                     .from = first->pose,
                                     .to = first->pose,
                                     .first_condition = first->condition,
                                     .last_condition = first->condition,
                                     .kind = first->kind,
                                     .player = first->player,
                                     .begin = (uint8_t)offset,
                                     .end = (uint8_t)block->length};
}

static void begin_new_path(myr_unit_path *path, const myr_block *block, myr_observation first,
                           uint32_t tick) {
    first.pose = myr_block_round_pose(block, first.pose);
    begin_path(path, block, &first, tick - block->from_tick);
    for (size_t gun = 0; gun < myr_block_more_guns(block, first.kind); gun++)
        path->more_guns_from[gun] = path->more_guns_to[gun] = first.pose.gun;
}

// From a row of the last sample.
static inline void take_more_guns(const myr_tracker *tracker, myr_unit_path *path, size_t row) {
    const myr_block *block = &tracker->block;
    const myr_writer *angles = &tracker->capture->more_guns;
    for (size_t gun = 0; gun < myr_block_more_guns(block, path->unit.kind); gun++)
        path->more_guns_to[gun] = myr_block_round_angle(
            block,
            angles->size ? MYR_CAPTURE_ITEMS(myr_angle, *angles)[row * block->more_guns_each + gun] : 0);
}

void myr_tracker_restart(myr_tracker *tracker, const myr_capture *capture, myr_quantisation quantisation,
                         myr_path_handler *handle, void *context) {
    myr_block *block = &tracker->block;
    const myr_unit_sample *sample = myr_capture_last_sample(capture);
    myr_block_begin(block, 0);
    if (block->from_tick != sample->tick) block->shell_count = 0;
    block->from_tick = sample->tick;
    block->quantisation = quantisation;
    tracker->capture = capture;
    tracker->track_count = 0;
    myr_unit_path path;
    for (uint32_t row = 0; row < sample->count; row++) {
        begin_new_path(&path, block, sample->units[row], sample->tick);
        take_more_guns(tracker, &path, row);
        handle(context, &path, true);
        keep_track(tracker, &path);
    }
}

static void index_sample(myr_tracker *tracker, uint32_t index) {
    const myr_unit_sample *sample = &tracker->capture->samples[index];
    if (!tracker->row_of_slot[index])
        tracker->row_of_slot[index] = MYR_RESERVE(uint32_t, 1U << MYR_SLOT_BITS);
    uint32_t *row_of_slot = tracker->row_of_slot[index];
    for (uint32_t row = 0, count = sample->count; row < count; row++) {
        myr_prefetch_soon(&row_of_slot[myr_id_slot(sample->units[MYR_MIN(row + FETCH_FAR, count - 1)].id)]);
        row_of_slot[myr_id_slot(sample->units[row].id)] = row + 1;
        yield_now_and_then(tracker, row);
    }
    tracker->unclaimed[index] = sample->count;
}

// NULL if the sample lacks the unit, or its row there has been claimed.
static inline const myr_observation *find_in_sample(const myr_tracker *tracker, uint32_t sample, myr_id id) {
    uint32_t row = tracker->row_of_slot[sample][myr_id_slot(id)];
    const myr_observation *units = tracker->capture->samples[sample].units;
    return row && units[row - 1].id == id ? &units[row - 1] : NULL;
}

static void note_death(const myr_tracker *tracker, myr_recorded_unit *unit) {
    const myr_death *deaths = MYR_CAPTURE_ITEMS(myr_death, tracker->capture->deaths);
    MYR_FOR_EVENTS_OF_SLOT(index, &tracker->deaths, unit->id) {
        if (deaths[index].id != unit->id) continue;
        unit->fate = MYR_DIES;
        unit->end = (uint8_t)(deaths[index].tick - tracker->block.from_tick);
        unit->to.at = deaths[index].at;
        unit->to.heading = deaths[index].heading;
    }
}

// Settles the unit's fate, its last pose and condition, and the way there.
__attribute__((always_inline)) static inline void finish_path(myr_tracker *tracker, myr_unit_path *path) {
    const myr_block *block = &tracker->block;
    const myr_capture *capture = tracker->capture;
    myr_recorded_unit *unit = &path->unit;
    myr_keyframe poses[MYR_BLOCK_TICKS];
    myr_recorded_pose last = unit->from;
    uint32_t pose_count = 0;
    if (!find_in_sample(tracker, capture->sample_count - 1, unit->id)) note_death(tracker, unit);
    for (uint32_t sample = 0; sample < capture->sample_count; sample++) {
        uint8_t offset = (uint8_t)(capture->samples[sample].tick - block->from_tick);
        if (offset < unit->begin) continue;
        const myr_observation *seen = find_in_sample(tracker, sample, unit->id);
        if (!seen) {
            if (unit->fate == MYR_DIES) break;
            unit->fate = MYR_VANISHES;
            unit->end = offset;
            break;
        }
        tracker->row_of_slot[sample][myr_id_slot(unit->id)] = 0;
        tracker->unclaimed[sample]--;
        if (offset == block->length)
            take_more_guns(tracker, path, (size_t)(seen - capture->samples[sample].units));
        last = seen->pose;
        if (offset > unit->begin && offset < unit->end) poses[pose_count++] = (myr_keyframe){offset, last};
        path->changes[unit->change_count] = (myr_change){offset, seen->condition};
        unit->change_count += memcmp(&seen->condition, &unit->last_condition, sizeof(myr_condition)) != 0;
        unit->last_condition = seen->condition;
    }
    if (unit->fate == MYR_DIES) last = (myr_recorded_pose){unit->to.at, unit->to.heading, last.gun};
    unit->to = myr_block_round_pose(block, last);
    if (pose_count)
        unit->keyframe_count = (uint8_t)myr_place_keyframes(block, unit, poses, pose_count, path->keyframes);
}

__attribute__((always_inline)) static inline void follow_unit(tracking *pass, bool is_new) {
    finish_path(pass->tracker, &pass->path);
    pass->handle(pass->context, &pass->path, is_new);
    if (pass->path.unit.fate == MYR_LIVES_ON) keep_track(pass->tracker, &pass->path);
}

static inline void prefetch_unit(const myr_tracker *tracker, myr_id near, myr_id far) {
    uint32_t sample = tracker->capture->sample_count - 1, *row_of_slot = tracker->row_of_slot[sample];
    myr_prefetch_soon(&row_of_slot[myr_id_slot(far)]);
    uint32_t row = row_of_slot[myr_id_slot(near)];
    const myr_observation *seen = &tracker->capture->samples[sample].units[row - (row > 0)];
    myr_prefetch_soon(seen);
    myr_prefetch_soon(&seen->player);
    myr_slot_index_prefetch(&tracker->shots, near, far);
    myr_slot_index_prefetch(&tracker->deaths, near, far);
}

static void follow_known_units(tracking *pass) {
    myr_tracker *tracker = pass->tracker;
    const myr_block *block = &tracker->block;
    myr_unit_path *path = &pass->path;
    size_t count = tracker->track_count;
    tracker->track_count = 0;
    for (size_t index = 0; index < count; index++) {
        const myr_track *track = &tracker->tracks[index];
        if (index + FETCH_FAR < count)
            prefetch_unit(tracker, track[FETCH_NEAR].last.id, track[FETCH_FAR].last.id);
        begin_path(path, block, &track->last, 0);
        path->unit.last_travel_x = track->travel_x;
        path->unit.last_travel_y = track->travel_y;
        for (size_t gun = 0; gun < myr_block_more_guns(block, track->last.kind); gun++)
            path->more_guns_from[gun] = path->more_guns_to[gun] =
                tracker->more_guns[index * block->more_guns_each + gun];
        follow_unit(pass, false);
        yield_now_and_then(tracker, index);
    }
}

static myr_observation observation_of_birth(const myr_tracker *tracker, const myr_birth *birth) {
    // One that a sample shows at once is better taken from there, with its health and its turret.
    for (uint32_t sample = 0; sample < tracker->capture->sample_count; sample++) {
        const myr_observation *seen = find_in_sample(tracker, sample, birth->id);
        if (seen && tracker->capture->samples[sample].tick == birth->tick) return *seen;
    }
    bool is_site = tracker->block.defs->kinds[birth->kind].components & MYR_BUILDING;
    return (myr_observation){
        birth->id,
        {birth->at, birth->heading, birth->heading},
        {is_site ? 1 : MYR_FULL_HEALTH_SHARE, is_site ? MYR_RECORDED_UNIT_UNFINISHED : 0},
        birth->kind,
        birth->player};
}

// A birth's place is written as the way from the one before. To keep those ways short, births are sorted by
// tick, then by band of the map, then from left to right. The low half of a key is the birth's index.
static const uint64_t *sort_births(myr_tracker *tracker, const myr_birth *births, uint32_t count) {
    enum { BAND_SHIFT = 10 + MYR_FIXED_SHIFT, COLUMN_SHIFT = 4 + MYR_FIXED_SHIFT };
    enum { BAND_BITS = 10, COLUMN_BITS = 16 }; // enough for the largest map
    uint64_t *keys = tracker->birth_keys =
        myr_grow_to_hold(tracker->birth_keys, &tracker->birth_key_room, 2 * count, sizeof *keys);
    for (uint32_t index = 0; index < count; index++) {
        myr_point at = births[index].at;
        uint64_t offset = births[index].tick - tracker->block.from_tick;
        keys[index] = (offset << (BAND_BITS + COLUMN_BITS) |
                       (uint64_t)(at.y >> BAND_SHIFT << COLUMN_BITS | at.x >> COLUMN_SHIFT))
                          << 32 |
                      index;
    }
    myr_sort_keys_by_high_half(keys, keys + count, count);
    return keys;
}

static void follow_births(tracking *pass) {
    myr_tracker *tracker = pass->tracker;
    const myr_birth *births = MYR_CAPTURE_ITEMS(myr_birth, tracker->capture->births);
    uint32_t count = MYR_CAPTURE_COUNT(myr_birth, tracker->capture->births);
    const uint64_t *keys = sort_births(tracker, births, count);
    for (uint32_t index = 0; index < count; index++) {
        const myr_birth *birth = &births[(uint32_t)keys[index]];
        if (index + FETCH_FAR < count)
            prefetch_unit(tracker, births[(uint32_t)keys[index + FETCH_NEAR]].id,
                          births[(uint32_t)keys[index + FETCH_FAR]].id);
        begin_new_path(&pass->path, &tracker->block, observation_of_birth(tracker, birth), birth->tick);
        follow_unit(pass, true);
        yield_now_and_then(tracker, index);
    }
}

// Those that came without a birth, as a gift does.
static void follow_unclaimed(tracking *pass, uint32_t index) {
    const myr_tracker *tracker = pass->tracker;
    const myr_unit_sample *sample = &tracker->capture->samples[index];
    for (uint32_t row = 0; row < sample->count && tracker->unclaimed[index]; row++) {
        if (!find_in_sample(tracker, index, sample->units[row].id)) continue;
        begin_new_path(&pass->path, &tracker->block, sample->units[row], sample->tick);
        follow_unit(pass, true);
    }
}

static inline void settle_shell(const myr_tracker *tracker, myr_recorded_shell *shell) {
    const myr_block *block = &tracker->block;
    const myr_impact *impacts = MYR_CAPTURE_ITEMS(myr_impact, tracker->capture->impacts);
    const myr_shot *shot = &shell->shot;
    MYR_FOR_EVENTS_OF_SLOT(index, &tracker->impacts, shot->source) {
        const myr_impact *impact = &impacts[index];
        if (impact->shot_tick != shot->tick || impact->source != shot->source || impact->mount != shot->mount)
            continue;
        shell->fate = impact->victim ? MYR_HITS_A_HULL : MYR_BURSTS;
        shell->end = (uint8_t)(impact->tick - block->from_tick);
        shell->end_px = (uint16_t)(myr_distance(shot->from, impact->at) / MYR_PX);
        return;
    }
    uint32_t last_tick = block->from_tick + block->length, age = last_tick - shot->tick;
    if (age > MYR_MAX_FLIGHT_TICKS + IMPACT_GRACE_TICKS ||
        (age >= IMPACT_GRACE_TICKS &&
         myr_recorded_shell_expected_px(block, shot, last_tick - IMPACT_GRACE_TICKS) == shot->distance_px))
        shell->fate = MYR_IS_SPENT;
}

static void settle_shells(myr_tracker *tracker) {
    FILL_INDEX(&tracker->impacts, myr_impact, source, tracker->capture->impacts);
    for (size_t index = 0, count = tracker->block.shell_count; index < count; index++) {
        myr_recorded_shell *shell = &tracker->block.shells[index];
        if (index + FETCH_FAR < count)
            myr_slot_index_prefetch(&tracker->impacts, shell[FETCH_NEAR].shot.source,
                                    shell[FETCH_FAR].shot.source);
        settle_shell(tracker, shell);
        yield_now_and_then(tracker, index);
    }
}

void myr_tracker_advance(myr_tracker *tracker, const myr_capture *capture, myr_path_handler *handle,
                         void *context) {
    myr_block *block = &tracker->block;
    myr_block_begin(block, myr_capture_last_sample(capture)->tick - block->from_tick - block->length);
    tracker->capture = capture;
    for (uint32_t sample = 0; sample < capture->sample_count; sample++) index_sample(tracker, sample);
    FILL_INDEX(&tracker->deaths, myr_death, id, capture->deaths);
    FILL_INDEX(&tracker->shots, myr_shot, source, capture->shots);
    tracking pass = {tracker, handle, .context = context};
    follow_known_units(&pass);
    follow_births(&pass);
    for (uint32_t sample = 0; sample < capture->sample_count; sample++) follow_unclaimed(&pass, sample);
    settle_shells(tracker);
}
