#include "shared/matchfile/capture.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLE_COLUMNS 7

void myr_capture_add_events(myr_capture *capture, const myr_events *events) {
    myr_write_bytes(&capture->shots, events->shots, events->shot_count * sizeof(myr_shot));
    myr_write_bytes(&capture->impacts, events->impacts, events->impact_count * sizeof(myr_impact));
    myr_write_bytes(&capture->deaths, events->deaths, events->death_count * sizeof(myr_death));
    myr_write_bytes(&capture->births, events->births, events->birth_count * sizeof(myr_birth));
}

// The columns share one allocation, which begins with the ids.
static void make_room(myr_unit_sample *sample, uint32_t count) {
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

void myr_capture_add_sample(myr_capture *capture, const myr_frame *frame, myr_workers *workers) {
    MYR_ASSERT(capture->sample_count < MYR_BLOCK_TICKS);
    const myr_units *units = &frame->units;
    myr_unit_sample *sample = &capture->samples[capture->sample_count++];
    make_room(sample, units->count);
    sample->tick = frame->tick;
    sample->count = units->count;
    size_t size = units->count * sizeof(uint32_t);
    const myr_copy copies[SAMPLE_COLUMNS] = {
        {sample->id, units->id, size},         {sample->x, units->x, size},
        {sample->y, units->y, size},           {sample->flags, units->flags, size},
        {sample->motion, units->motion, size}, {sample->gun, units->gun, size},
        {sample->health, units->health, size}};
    myr_workers_copy(workers, copies, SAMPLE_COLUMNS);
}

void myr_capture_close(myr_capture *capture, const myr_frame *frame, myr_workers *workers) {
    if (!capture->sample_count || capture->samples[capture->sample_count - 1].tick != frame->tick)
        myr_capture_add_sample(capture, frame, workers);
    const myr_units *units = &frame->units;
    for (uint32_t row = 0; units->more_slots_used && row < units->count; row++) {
        uint32_t turrets = frame->defs->kinds[myr_flags_kind(units->flags[row])].turret_count;
        for (uint32_t mount = 1; mount < turrets; mount++)
            myr_write_u16(&capture->more_guns, (myr_angle)myr_unit_turret(units, row, mount).gun);
    }
}

void myr_capture_clear(myr_capture *capture) {
    capture->sample_count = 0;
    capture->more_guns.size = capture->shots.size = capture->impacts.size = 0;
    capture->deaths.size = capture->births.size = 0;
}

void myr_capture_free(myr_capture *capture) {
    for (int index = 0; index < MYR_BLOCK_TICKS; index++) free(capture->samples[index].id);
    myr_writer_free(&capture->more_guns);
    myr_writer_free(&capture->shots);
    myr_writer_free(&capture->impacts);
    myr_writer_free(&capture->deaths);
    myr_writer_free(&capture->births);
}
