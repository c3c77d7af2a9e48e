#include "shared/matchfile/footage.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLE_COLUMNS 7

void myr_footage_add_events(myr_footage *footage, const myr_events *events) {
    myr_write_bytes(&footage->shots, events->shots, events->shot_count * sizeof(myr_shot));
    myr_write_bytes(&footage->impacts, events->impacts, events->impact_count * sizeof(myr_impact));
    myr_write_bytes(&footage->deaths, events->deaths, events->death_count * sizeof(myr_death));
    myr_write_bytes(&footage->births, events->births, events->birth_count * sizeof(myr_birth));
}

// The columns share one allocation, which begins with the ids.
static void make_room(myr_sample *sample, uint32_t count) {
    if (count < sample->room) return;
    size_t room = sample->room = count + count / 8 + 64;
    free(sample->id);
    uint32_t *words = MYR_NEW_ARRAY(uint32_t, SAMPLE_COLUMNS * room);
    sample->id = words;
    sample->x = (myr_fixed *)(words + room);
    sample->y = (myr_fixed *)(words + 2 * room);
    sample->flags = words + 3 * room;
    sample->motion = words + 4 * room;
    sample->gun = words + 5 * room;
    sample->health = (int32_t *)(words + 6 * room);
}

void myr_footage_add_sample(myr_footage *footage, const myr_frame *frame) {
    MYR_ASSERT(footage->sample_count < MYR_BLOCK_TICKS);
    const myr_units *units = &frame->units;
    myr_sample *sample = &footage->samples[footage->sample_count++];
    make_room(sample, units->count);
    sample->tick = frame->tick;
    sample->count = units->count;
    size_t size = units->count * sizeof(uint32_t);
    memcpy(sample->id, units->id, size);
    memcpy(sample->x, units->x, size);
    memcpy(sample->y, units->y, size);
    memcpy(sample->flags, units->flags, size);
    memcpy(sample->motion, units->motion, size);
    memcpy(sample->gun, units->gun, size);
    memcpy(sample->health, units->health, size);
}

void myr_footage_close(myr_footage *footage, const myr_frame *frame) {
    if (!footage->sample_count || footage->samples[footage->sample_count - 1].tick != frame->tick)
        myr_footage_add_sample(footage, frame);
    const myr_units *units = &frame->units;
    for (uint32_t row = 0; row < units->count; row++) {
        uint32_t turrets = frame->defs->kinds[myr_flags_kind(units->flags[row])].turret_count;
        for (uint32_t mount = 1; mount < turrets; mount++)
            myr_write_u16(&footage->more_guns, (myr_angle)myr_unit_turret(units, row, mount).gun);
    }
}

void myr_footage_clear(myr_footage *footage) {
    footage->sample_count = 0;
    footage->more_guns.size = footage->shots.size = footage->impacts.size = 0;
    footage->deaths.size = footage->births.size = 0;
}

void myr_footage_free(myr_footage *footage) {
    for (int index = 0; index < MYR_BLOCK_TICKS; index++) free(footage->samples[index].id);
    myr_writer_free(&footage->more_guns);
    myr_writer_free(&footage->shots);
    myr_writer_free(&footage->impacts);
    myr_writer_free(&footage->deaths);
    myr_writer_free(&footage->births);
}
