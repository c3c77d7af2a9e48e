#include "shared/matchfile/capture.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { JOB_ROWS = 8192 };

void myr_capture_add_events(myr_capture *capture, const myr_events *events) {
    myr_write_bytes(&capture->shots, events->shots, events->shot_count * sizeof(myr_shot));
    myr_write_bytes(&capture->impacts, events->impacts, events->impact_count * sizeof(myr_impact));
    myr_write_bytes(&capture->deaths, events->deaths, events->death_count * sizeof(myr_death));
    myr_write_bytes(&capture->births, events->births, events->birth_count * sizeof(myr_birth));
}

typedef struct {
    const myr_frame *frame;
    myr_observation *units;
    myr_angle *more_guns;
} sampling;

static myr_span rows_of(const myr_frame *frame, uint32_t job) {
    return (myr_span){job * JOB_ROWS, MYR_MIN((job + 1) * JOB_ROWS, frame->units.count)};
}

static void run_over_rows(sampling work, myr_workers *workers, myr_job *run) {
    myr_workers_run(workers, (work.frame->units.count + JOB_ROWS - 1) / JOB_ROWS, run, &work);
}

static inline myr_condition condition_of(const myr_kind *kinds, uint32_t flags, int32_t health) {
    float full = kinds[myr_flags_kind(flags)].health * MYR_HEALTH_POINT;
    int32_t share = (int32_t)((float)health * MYR_FULL_HEALTH_SHARE / full + 0.5F);
    int unit_flags = (flags & MYR_BUSY ? MYR_RECORDED_UNIT_BUSY : 0) |
                     (flags & MYR_UNFINISHED ? MYR_RECORDED_UNIT_UNFINISHED : 0) |
                     (flags & MYR_HOLDING_FIRE ? MYR_RECORDED_UNIT_HOLDING_FIRE : 0) |
                     (flags & MYR_MANOEUVRES ? MYR_RECORDED_UNIT_MANOEUVRES : 0);
    return (myr_condition){(uint8_t)MYR_CLAMP(share, 1, MYR_FULL_HEALTH_SHARE), (uint8_t)unit_flags};
}

static void observe_units(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    const sampling work = *(const sampling *)context;
    const myr_units units = work.frame->units; // a copy, whose pointers no store can change
    const myr_kind *kinds = work.frame->defs->kinds;
    myr_span rows = rows_of(work.frame, job);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint32_t flags = units.flags[row];
        work.units[row] = (myr_observation){
            units.id[row],
            {myr_unit_at(&units, row), myr_motion_heading(units.motion[row]), (myr_angle)units.gun[row]},
            condition_of(kinds, flags, units.health[row]),
            (uint8_t)myr_flags_kind(flags),
            (uint8_t)myr_flags_player(flags)};
    }
}

void myr_capture_add_sample(myr_capture *capture, const myr_frame *frame, myr_workers *workers) {
    MYR_ASSERT(capture->sample_count < MYR_BLOCK_TICKS);
    myr_unit_sample *sample = &capture->samples[capture->sample_count++];
    sample->tick = frame->tick;
    sample->count = frame->units.count;
    sample->units = myr_block_make_room(sample->units, sizeof *sample->units, sample->count, &sample->room);
    run_over_rows((sampling){frame, .units = sample->units}, workers, observe_units);
}

static void observe_more_guns(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    const sampling *work = context;
    const myr_units *units = &work->frame->units;
    myr_span rows = rows_of(work->frame, job);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint32_t turrets = work->frame->defs->kinds[myr_flags_kind(units->flags[row])].turret_count;
        for (uint32_t mount = 1; mount < turrets; mount++)
            work->more_guns[(size_t)row * units->more_per_unit + mount - 1] =
                (myr_angle)myr_unit_turret(units, row, mount).gun;
    }
}

void myr_capture_close(myr_capture *capture, const myr_frame *frame, myr_workers *workers) {
    if (!capture->sample_count || myr_capture_last_sample(capture)->tick != frame->tick)
        myr_capture_add_sample(capture, frame, workers);
    if (!frame->units.more_slots_used) return;
    size_t angles = (size_t)frame->units.count * frame->units.more_per_unit;
    void *more_guns = myr_write_space(&capture->more_guns, angles * sizeof(myr_angle));
    run_over_rows((sampling){frame, .more_guns = more_guns}, workers, observe_more_guns);
}

void myr_capture_clear(myr_capture *capture) {
    capture->sample_count = 0;
    capture->more_guns.size = capture->shots.size = capture->impacts.size = 0;
    capture->deaths.size = capture->births.size = 0;
}

void myr_capture_free(myr_capture *capture) {
    for (int index = 0; index < MYR_BLOCK_TICKS; index++) free(capture->samples[index].units);
    myr_writer_free(&capture->more_guns);
    myr_writer_free(&capture->shots);
    myr_writer_free(&capture->impacts);
    myr_writer_free(&capture->deaths);
    myr_writer_free(&capture->births);
}
