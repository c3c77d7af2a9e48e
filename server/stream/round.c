#include "server/stream/round.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/stream/view.h"

#include <stdlib.h>

void myr_round_init(myr_round *round, const myr_frame *model) {
    *round = (myr_round){.sight = myr_sight_create(model->map->size),
                         .buildings = MYR_RESERVE(const myr_building *, MYR_MAX_BUILDINGS)};
    myr_physics_init(&round->physics, model->defs, model->map->size);
    myr_events_init(&round->events, model->events.capacity);
}

void myr_round_free(myr_round *round) {
    myr_events_free(&round->events);
    myr_sight_destroy(round->sight);
    myr_release((void *)round->buildings);
    free(round->shell_ends);
}

static uint64_t name_shell(myr_id source, uint32_t mount, uint32_t tick) {
    return (uint64_t)source << 32 | (tick * MYR_MAX_TURRETS + mount);
}

// The shell's entry, or the free one where it belongs. Entries of earlier rounds count as free.
static myr_shell_end *find_end(const myr_round *round, uint64_t shell) {
    for (uint64_t place = myr_mix(shell);; place++) {
        myr_shell_end *end = &round->shell_ends[place & (round->shell_end_capacity - 1)];
        if (end->round != round->number || end->shell == shell) return end;
    }
}

static void index_impacts(myr_round *round) {
    const myr_events *events = &round->events;
    if (round->shell_end_capacity <= 2 * events->impact_count) {
        round->shell_end_capacity = 64;
        while (round->shell_end_capacity <= 3 * events->impact_count) round->shell_end_capacity *= 2;
        free(round->shell_ends);
        round->shell_ends = MYR_NEW_ARRAY(myr_shell_end, round->shell_end_capacity);
    }
    for (const myr_impact *impact = events->impacts; impact < events->impacts + events->impact_count;
         impact++) {
        uint64_t shell = name_shell(impact->source, impact->mount, impact->shot_tick);
        *find_end(round, shell) = (myr_shell_end){shell, round->number, impact->tick};
    }
}

uint32_t myr_round_shell_end(const myr_round *round, const myr_shot *shot) {
    const myr_shell_end *end = find_end(round, name_shell(shot->source, shot->mount, shot->tick));
    return end->round == round->number ? end->tick : UINT32_MAX;
}

static int by_id(const void *first, const void *second) {
    myr_id a = (*(const myr_building *const *)first)->id, b = (*(const myr_building *const *)second)->id;
    return (a > b) - (a < b);
}

void myr_round_prepare(myr_round *round, bool fogged) {
    const myr_frame *frame = round->frame;
    if (fogged) myr_sight_update(round->sight, frame);
    index_impacts(round);
    for (uint32_t i = 0; i < frame->building_count; i++) round->buildings[i] = &frame->buildings[i];
    qsort((void *)round->buildings, frame->building_count, sizeof(const myr_building *), by_id);
}

bool myr_round_sees(const myr_round *round, int team, myr_point at) {
    return team == MYR_ALL_SEEING || myr_sight_teams_at(round->sight, at, (myr_team_mask)(1U << team));
}

myr_box myr_round_within_horizon(const myr_round *round, int team, myr_box box) {
    return team == MYR_ALL_SEEING ? box : myr_box_overlap(box, round->horizons[team]);
}

uint32_t myr_round_gather(const myr_round *round, int team, myr_box box, uint32_t *rows, uint32_t most) {
    const myr_units *units = &round->frame->units;
    uint32_t count = 0;
    box = myr_round_within_horizon(round, team, box);
    if (myr_box_is_empty(box)) return 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            if (!myr_box_holds(box, myr_unit_at(units, row)) || !myr_round_sees_unit(round, team, row))
                continue;
            rows[count++] = row;
            if (count > most) return count;
        }
    }
    return count;
}
