#include "shared/world/frame.h"

#include "shared/base/memory.h"

#include <string.h>

const char *const myr_seat_role_names[] = {"player", "script", "neutral", NULL};

void myr_frame_init(myr_frame *frame, const myr_map *map, const myr_defs *defs, myr_units_config units) {
    *frame = (myr_frame){.map = map, .defs = defs, .buildings = MYR_RESERVE(myr_building, MYR_MAX_BUILDINGS)};
    units.map_size = map->size;
    units.max_turrets = 1;
    for (uint32_t kind = 0; kind < defs->count; kind++)
        units.max_turrets = MYR_MAX(units.max_turrets, defs->kinds[kind].turret_count);
    myr_units_init(&frame->units, &units);
    frame->verb_of_slot = MYR_RESERVE(uint8_t, frame->units.slot_count);
    myr_events_init(&frame->events, units.capacity * units.max_turrets + 1024);
}

void myr_frame_init_like(myr_frame *frame, const myr_frame *model) {
    myr_frame_init(
        frame, model->map, model->defs,
        (myr_units_config){.capacity = model->units.capacity, .slot_count = model->units.slot_count});
    frame->fog = model->fog;
}

void myr_frame_free(myr_frame *frame) {
    myr_units_free(&frame->units);
    myr_events_free(&frame->events);
    myr_release(frame->buildings);
    myr_release(frame->verb_of_slot);
    *frame = (myr_frame){0};
}

void myr_frame_copy(myr_frame *to, const myr_frame *from, myr_workers *workers) {
    to->fog = from->fog;
    to->tick = from->tick;
    to->player_count = from->player_count;
    to->building_count = from->building_count;
    to->outcome = from->outcome;
    to->script_failed = from->script_failed;
    to->objectives = from->objectives;
    memcpy(to->order_reports, from->order_reports, from->player_count * sizeof *to->order_reports);
    memcpy(to->players, from->players, sizeof to->players);
    memcpy(to->buildings, from->buildings, from->building_count * sizeof *to->buildings);
    myr_units_copy(&to->units, &from->units, workers);
    memcpy(to->verb_of_slot, from->verb_of_slot, from->units.slot_count);
}

void myr_events_init(myr_events *events, uint32_t capacity) {
    *events = (myr_events){.shots = MYR_RESERVE(myr_shot, capacity),
                           .impacts = MYR_RESERVE(myr_impact, capacity),
                           .deaths = MYR_RESERVE(myr_death, capacity),
                           .births = MYR_RESERVE(myr_birth, capacity),
                           .capacity = capacity};
}

void myr_events_free(myr_events *events) {
    myr_release(events->shots);
    myr_release(events->impacts);
    myr_release(events->deaths);
    myr_release(events->births);
    *events = (myr_events){0};
}

static void append(void *to, uint32_t *held, uint32_t capacity, const void *from, uint32_t count,
                   size_t size) {
    count = MYR_MIN(count, capacity - *held);
    if (count) memcpy((char *)to + *held * size, from, count * size);
    *held += count;
}

void myr_events_append(myr_events *to, const myr_events *from) {
    append(to->shots, &to->shot_count, to->capacity, from->shots, from->shot_count, sizeof(myr_shot));
    append(to->impacts, &to->impact_count, to->capacity, from->impacts, from->impact_count,
           sizeof(myr_impact));
    append(to->deaths, &to->death_count, to->capacity, from->deaths, from->death_count, sizeof(myr_death));
    append(to->births, &to->birth_count, to->capacity, from->births, from->birth_count, sizeof(myr_birth));
}

void myr_events_clear(myr_events *events) {
    events->shot_count = events->impact_count = events->death_count = events->birth_count = 0;
}
