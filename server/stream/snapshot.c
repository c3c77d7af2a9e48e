#include "server/stream/snapshot.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/stream/view.h"

#include <stdlib.h>

void myr_snapshot_init(myr_snapshot *snapshot, const myr_frame *model) {
    *snapshot = (myr_snapshot){.sight = myr_sight_create(model->map->size),
                               .radar = myr_radar_create(model->map->size),
                               .shell_ends = MYR_NEW(myr_shell_ends),
                               .buildings = MYR_RESERVE(const myr_building *, MYR_MAX_BUILDINGS)};
    myr_physics_init(&snapshot->physics, model->defs, model->map->size);
    myr_events_init(&snapshot->events, model->events.capacity);
}

void myr_snapshot_free(myr_snapshot *snapshot) {
    myr_events_free(&snapshot->events);
    myr_sight_destroy(snapshot->sight);
    myr_radar_destroy(snapshot->radar);
    myr_release((void *)snapshot->buildings);
    free(snapshot->shell_ends->entries);
    free(snapshot->shell_ends);
}

static uint64_t name_shell(myr_id source, uint32_t mount, uint32_t tick) {
    return (uint64_t)source << 32 | (tick * MYR_MAX_TURRETS + mount);
}

// The shell's entry, or the free one where it belongs. Entries of earlier snapshots count as free.
static myr_shell_end *find_end(const myr_snapshot *snapshot, uint64_t shell) {
    const myr_shell_ends *ends = snapshot->shell_ends;
    for (uint64_t place = myr_mix(shell);; place++) {
        myr_shell_end *end = &ends->entries[place & (ends->capacity - 1)];
        if (end->snapshot != snapshot->number || end->shell == shell) return end;
    }
}

static void index_impacts(const myr_snapshot *snapshot) {
    const myr_events *events = &snapshot->events;
    myr_shell_ends *ends = snapshot->shell_ends;
    if (ends->capacity <= 2 * events->impact_count) {
        ends->capacity = 64;
        while (ends->capacity <= 3 * events->impact_count) ends->capacity *= 2;
        free(ends->entries);
        ends->entries = MYR_NEW_ARRAY(myr_shell_end, ends->capacity);
    }
    for (const myr_impact *impact = events->impacts; impact < events->impacts + events->impact_count;
         impact++) {
        uint64_t shell = name_shell(impact->source, impact->mount, impact->shot_tick);
        *find_end(snapshot, shell) = (myr_shell_end){shell, snapshot->number, impact->tick};
    }
    ends->is_stale = false;
}

uint32_t myr_snapshot_shell_end(const myr_snapshot *snapshot, const myr_shot *shot) {
    if (snapshot->shell_ends->is_stale) index_impacts(snapshot);
    const myr_shell_end *end = find_end(snapshot, name_shell(shot->source, shot->mount, shot->tick));
    return end->snapshot == snapshot->number ? end->tick : UINT32_MAX;
}

static int by_id(const void *first, const void *second) {
    myr_id a = (*(const myr_building *const *)first)->id, b = (*(const myr_building *const *)second)->id;
    return (a > b) - (a < b);
}

void myr_snapshot_prepare(myr_snapshot *snapshot, bool fogged) {
    const myr_frame *frame = snapshot->frame;
    if (fogged) myr_sight_update(snapshot->sight, frame, NULL);
    snapshot->shell_ends->is_stale = true;
    for (uint32_t i = 0; i < frame->building_count; i++) snapshot->buildings[i] = &frame->buildings[i];
    qsort((void *)snapshot->buildings, frame->building_count, sizeof(const myr_building *), by_id);
}

const myr_radar_contacts *myr_snapshot_radar(myr_snapshot *snapshot, uint32_t team) {
    uint32_t second = snapshot->frame->tick / MYR_TICK_HZ + 1;
    if (snapshot->swept_in[team] != second)
        myr_radar_sweep(snapshot->radar, snapshot->frame, team, &snapshot->radar_contacts[team]);
    snapshot->swept_in[team] = second;
    return &snapshot->radar_contacts[team];
}

bool myr_snapshot_sees(const myr_snapshot *snapshot, int team, myr_point at) {
    return team == MYR_ALL_SEEING || myr_sight_teams_at(snapshot->sight, at, (myr_team_mask)(1U << team));
}

myr_box myr_snapshot_within_sight_bounds(const myr_snapshot *snapshot, int team, myr_box box) {
    return team == MYR_ALL_SEEING ? box : myr_box_overlap(box, snapshot->sight_bounds[team]);
}

uint32_t myr_snapshot_gather(const myr_snapshot *snapshot, int team, myr_box box, uint32_t *rows,
                             uint32_t most) {
    const myr_units *units = &snapshot->frame->units;
    uint32_t count = 0;
    box = myr_snapshot_within_sight_bounds(snapshot, team, box);
    if (myr_box_is_empty(box)) return 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            if (!myr_box_holds(box, myr_unit_at(units, row)) || !myr_snapshot_sees_unit(snapshot, team, row))
                continue;
            rows[count++] = row;
            if (count > most) return count;
        }
    }
    return count;
}
