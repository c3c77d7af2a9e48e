#include "tools/replay/diff.h"

#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/sort.h"
#include "tools/lines/json_values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ANGLE_TOLERANCE_STEPS = 4 }; // as the recorder allows itself between keyframes

typedef struct {
    uint32_t tick;
    myr_id id;
    const char *aspect; // NULL: no difference has been found
    const myr_recorded_unit *units[2];
} difference;

typedef struct {
    myr_playback *sides[2];
    uint32_t from, to; // the ticks that both present blocks hold
    difference first;
} comparison;

static float offset_in(const myr_block *block, uint32_t tick) {
    return (float)(tick - block->from_tick);
}

static bool is_alive(const myr_block *block, const myr_recorded_unit *unit, uint32_t tick) {
    return unit && myr_recorded_unit_is_alive(unit, offset_in(block, tick));
}

static bool ends_at(const myr_block *block, uint32_t tick) {
    return tick == block->from_tick + block->length;
}

static bool is_sampled(const myr_block *block, uint32_t tick) {
    return ends_at(block, tick) || tick % block->quantisation.stride == 0;
}

static double health_of(const myr_block *block, const myr_recorded_unit *unit, myr_condition condition) {
    return (double)block->defs->kinds[unit->kind].health * condition.health / MYR_FULL_HEALTH_SHARE;
}

// At a block's end a pose is the true one, rounded. Before that it lies on a line toward later poses, which
// would show a difference too early, so only one beyond the error of both files counts.
static const char *pose_difference(const myr_block *a, const myr_block *b,
                                   const myr_recorded_unit *const *units, uint32_t tick) {
    myr_quantisation in_a = a->quantisation, in_b = b->quantisation;
    bool exact = ends_at(a, tick) && ends_at(b, tick) && in_a.position_shift == in_b.position_shift &&
                 in_a.angle_shift == in_b.angle_shift;
    int64_t reach = exact ? 0 : (in_a.tolerance_px + in_b.tolerance_px + 1) * MYR_PX;
    int32_t turn = exact ? 0 : ANGLE_TOLERANCE_STEPS * ((1 << in_a.angle_shift) + (1 << in_b.angle_shift));
    myr_recorded_pose one = myr_recorded_unit_pose(a, units[0], offset_in(a, tick));
    myr_recorded_pose other = myr_recorded_unit_pose(b, units[1], offset_in(b, tick));
    if (myr_distance_squared(one.at, other.at) > reach * reach) return "position";
    if (abs(myr_turn_between(one.heading, other.heading)) > turn) return "angle";
    return abs(myr_turn_between(one.gun, other.gun)) > turn ? "turret" : NULL;
}

// NULL if the unit is the same in both at that tick.
static const char *unit_difference(const comparison *it, const myr_recorded_unit *const *units,
                                   uint32_t tick) {
    const myr_block *a = &it->sides[0]->block, *b = &it->sides[1]->block;
    bool in_a = is_alive(a, units[0], tick), in_b = is_alive(b, units[1], tick);
    if (!in_a || !in_b) return in_a == in_b ? NULL : "existence";
    if (units[0]->player != units[1]->player) return "player";
    if (!is_sampled(a, tick) || !is_sampled(b, tick)) return NULL;
    if (strcmp(a->defs->kinds[units[0]->kind].name, b->defs->kinds[units[1]->kind].name) != 0) return "type";
    myr_condition one = myr_recorded_unit_condition(a, units[0], offset_in(a, tick));
    myr_condition other = myr_recorded_unit_condition(b, units[1], offset_in(b, tick));
    if (health_of(a, units[0], one) != health_of(b, units[1], other)) return "health";
    const char *pose = pose_difference(a, b, units, tick);
    return pose || one.flags == other.flags ? pose : "status";
}

static void compare_unit(comparison *it, myr_id id, const myr_recorded_unit *const *units) {
    uint64_t end = it->first.aspect ? it->first.tick : it->to + 1ULL;
    for (uint64_t tick = it->from; tick < end; tick++) {
        const char *aspect = unit_difference(it, units, (uint32_t)tick);
        if (!aspect) continue;
        it->first = (difference){(uint32_t)tick, id, aspect, {units[0], units[1]}};
        return;
    }
}

// For each unit its id, and below that its index; then UINT64_MAX.
static uint64_t *list_by_id(const myr_block *block) {
    uint64_t *keys = MYR_NEW_ARRAY(uint64_t, 2 * (size_t)block->unit_count + 1);
    for (uint32_t index = 0; index < block->unit_count; index++)
        keys[index] = (uint64_t)block->units[index].id << 32 | index;
    myr_sort_keys_by_high_half(keys, keys + block->unit_count, block->unit_count);
    keys[block->unit_count] = UINT64_MAX;
    return keys;
}

// Of the units that differ at the same tick, it finds the lowest id.
static void compare_blocks(comparison *it) {
    uint64_t *lists[2] = {list_by_id(&it->sides[0]->block), list_by_id(&it->sides[1]->block)};
    const uint64_t *next[2] = {lists[0], lists[1]};
    for (uint64_t lowest; (lowest = MYR_MIN(*next[0], *next[1])) != UINT64_MAX;) {
        const myr_recorded_unit *units[2] = {NULL, NULL};
        for (int side = 0; side < 2; side++)
            if (*next[side] != UINT64_MAX && *next[side] >> 32 == lowest >> 32)
                units[side] = &it->sides[side]->block.units[(uint32_t)*next[side]++];
        compare_unit(it, (myr_id)(lowest >> 32), units);
    }
    free(lists[0]);
    free(lists[1]);
}

static json_t *describe_unit(const myr_block *block, const myr_recorded_unit *unit, uint32_t tick) {
    if (!unit || !is_alive(block, unit, tick)) return json_null();
    myr_recorded_pose pose = myr_recorded_unit_pose(block, unit, offset_in(block, tick));
    myr_condition condition = myr_recorded_unit_condition(block, unit, offset_in(block, tick));
    json_t *described = myr_json_placed(
        json_pack("{s:i, s:o}", "player", unit->player, "type", myr_json_from_kind(block->defs, unit->kind)),
        pose.at);
    json_object_update_new(described,
                           json_pack("{s:o, s:o, s:o, s:b, s:b, s:b, s:b}", "angle",
                                     myr_json_from_figure(myr_to_degrees(pose.heading)), "turret",
                                     myr_json_from_figure(myr_to_degrees(pose.gun)), "health",
                                     myr_json_from_figure(health_of(block, unit, condition)), "idle",
                                     !(condition.flags & MYR_RECORDED_UNIT_BUSY), "finished",
                                     !(condition.flags & MYR_RECORDED_UNIT_UNFINISHED), "holding_fire",
                                     condition.flags & MYR_RECORDED_UNIT_HOLDING_FIRE, "manoeuvres",
                                     condition.flags & MYR_RECORDED_UNIT_MANOEUVRES));
    return described;
}

static json_t *describe_difference(const comparison *it) {
    const difference *first = &it->first;
    return json_pack("{s:b, s:I, s:s, s:o, s:o, s:o}", "same", false, "tick", (json_int_t)first->tick, "in",
                     first->aspect, "unit", first->id ? json_integer(first->id) : json_null(), "a",
                     describe_unit(&it->sides[0]->block, first->units[0], first->tick), "b",
                     describe_unit(&it->sides[1]->block, first->units[1], first->tick));
}

// One file has ended before this tick. Any unit of the other's shows it.
static void note_end(comparison *it, uint32_t tick) {
    int longer = it->sides[1]->file->last_tick >= tick;
    const myr_block *block = &it->sides[longer]->block;
    it->first = (difference){.tick = tick, .aspect = "length"};
    if (!myr_playback_seek(it->sides[longer], tick, &(myr_error){0})) return;
    for (const myr_recorded_unit *unit = block->units; unit < block->units + block->unit_count; unit++)
        if (is_alive(block, unit, tick) && (!it->first.id || unit->id < it->first.id)) {
            it->first.id = unit->id;
            it->first.units[longer] = unit;
        }
}

// The next tick at which a file that cannot be read at this one begins afresh.
static uint64_t next_checkpoint(const myr_matchfile *file, uint32_t tick) {
    for (uint32_t index = 0; index < file->checkpoint_count; index++)
        if (file->checkpoints[index].tick > tick) return file->checkpoints[index].tick;
    return file->last_tick + 1ULL;
}

json_t *myr_diff_matches(myr_playback *a, myr_playback *b, myr_error *error) {
    comparison it = {.sides = {a, b}};
    uint32_t starts[] = {a->file->checkpoints[0].tick, b->file->checkpoints[0].tick};
    uint32_t start = MYR_MAX(starts[0], starts[1]), last = MYR_MIN(a->file->last_tick, b->file->last_tick);
    if (starts[0] != starts[1])
        MYR_WARNING("%s begins at tick %" PRIu32 ", so earlier ticks are not compared",
                    it.sides[starts[1] > starts[0]]->file->path, start);
    bool whole = true;
    for (uint64_t tick = start; tick <= last && !it.first.aspect;) {
        it.from = (uint32_t)tick;
        myr_playback *unread = !myr_playback_seek(a, it.from, error)   ? a
                               : !myr_playback_seek(b, it.from, error) ? b
                                                                       : NULL;
        if (unread) {
            MYR_WARNING("%s", error->text);
            whole = false;
            tick = next_checkpoint(unread->file, it.from);
            continue;
        }
        it.to = MYR_MIN(a->block.from_tick + a->block.length, b->block.from_tick + b->block.length);
        compare_blocks(&it);
        tick = it.to + 1ULL;
    }
    if (!it.first.aspect && a->file->last_tick != b->file->last_tick) note_end(&it, MYR_MAX(last + 1, start));
    if (it.first.aspect) return describe_difference(&it);
    if (whole)
        return json_pack("{s:b, s:I, s:I}", "same", true, "first_tick", (json_int_t)start, "ticks",
                         (json_int_t)last);
    myr_error_set(error, "the files are the same as far as both can be read, but some ticks cannot");
    return NULL;
}

void myr_match_difference_print(const json_t *found) {
    if (json_is_true(json_object_get(found, "same"))) {
        printf("the same from tick %lld to %lld\n", json_integer_value(json_object_get(found, "first_tick")),
               json_integer_value(json_object_get(found, "ticks")));
        return;
    }
    printf("tick   %lld\nin     %s\n", json_integer_value(json_object_get(found, "tick")),
           json_string_value(json_object_get(found, "in")));
    for (const char *const *key = MYR_NAMES("unit", "a", "b"); *key; key++) {
        printf("%-7s", *key);
        myr_json_print(json_incref(json_object_get(found, *key)));
    }
}
