#include "tools/soak/trace.h"

#include "shared/base/clock.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/queue.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SPANS_IN_A_TICK 16384
#define SYSTEMS_TRACK 1
#define FIRST_WORKER_TRACK 2

typedef struct {
    const char *name;
    uint64_t began_ns, ended_ns;
    uint32_t track, jobs;
} span;

struct myr_trace {
    FILE *file;
    const char *path;
    myr_workers *workers;
    uint64_t opened_ns;
    myr_queue *spans;
    _Atomic(const char *) work_name;
    span shares[MYR_MAX_THREADS]; // what each worker is in the middle of
};

static void watch_worker(void *context, uint32_t worker, uint32_t jobs_done, int ending) {
    myr_trace *trace = context;
    span *share = &trace->shares[worker];
    if (!ending) {
        *share =
            (span){.name = trace->work_name, .began_ns = myr_now_ns(), .track = FIRST_WORKER_TRACK + worker};
        return;
    }
    share->ended_ns = myr_now_ns();
    share->jobs = jobs_done;
    myr_queue_push(trace->spans, share);
}

static void name_track(myr_trace *trace, uint32_t track, const char *name) {
    fprintf(trace->file,
            ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%" PRIu32
            ",\"name\":\"thread_name\",\"args\":{\"name\":\"%s\"}}",
            track, name);
}

myr_trace *myr_trace_open(const char *path, myr_workers *workers, myr_error *error) {
    FILE *file = fopen(path, "we");
    if (!file) {
        myr_error_set(error, "%s: cannot write the trace: %s", path, strerror(errno));
        return NULL;
    }
    myr_trace *trace = MYR_NEW(myr_trace);
    trace->file = file;
    trace->path = path;
    trace->workers = workers;
    trace->opened_ns = myr_now_ns();
    trace->spans = myr_queue_create(MOST_SPANS_IN_A_TICK, sizeof(span));
    trace->work_name = "set-up";
    fputs("{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":"
          "\"myriad\"}}",
          file);
    name_track(trace, SYSTEMS_TRACK, "systems");
    for (uint32_t worker = 0; worker < myr_workers_count(workers); worker++) {
        char name[32];
        snprintf(name, sizeof name, "worker %" PRIu32, worker);
        name_track(trace, FIRST_WORKER_TRACK + worker, name);
    }
    myr_workers_watch(workers, watch_worker, trace);
    return trace;
}

bool myr_trace_close(myr_trace *trace, myr_error *error) {
    myr_workers_watch(trace->workers, NULL, NULL);
    fputs("\n]}\n", trace->file);
    bool written = !ferror(trace->file);
    written &= fclose(trace->file) == 0;
    if (!written) myr_error_set(error, "%s: cannot write the trace: %s", trace->path, strerror(errno));
    myr_queue_destroy(trace->spans);
    free(trace);
    return written;
}

void myr_trace_name_work(myr_trace *trace, const char *name) {
    trace->work_name = name;
}

void myr_trace_span(myr_trace *trace, const char *name, uint64_t began_ns, uint64_t ended_ns) {
    myr_queue_push(trace->spans, &(span){name, began_ns, ended_ns, SYSTEMS_TRACK, 0});
}

static double microseconds(uint64_t ns) {
    return (double)ns / 1000;
}

void myr_trace_flush(myr_trace *trace, uint32_t tick, uint32_t units) {
    for (span next; myr_queue_pop(trace->spans, &next);) {
        bool of_worker = next.track != SYSTEMS_TRACK;
        fprintf(trace->file,
                ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%" PRIu32 ",\"name\":\"%s\",\"ts\":%.3f,\"dur\":%.3f,"
                "\"args\":{\"%s\":%" PRIu32 "}}",
                next.track, next.name, microseconds(next.began_ns - trace->opened_ns),
                microseconds(next.ended_ns - next.began_ns), of_worker ? "jobs" : "tick",
                of_worker ? next.jobs : tick);
    }
    fprintf(trace->file,
            ",\n{\"ph\":\"C\",\"pid\":1,\"name\":\"units\",\"ts\":%.3f,\"args\":{\"alive\":%" PRIu32 "}}",
            microseconds(myr_now_ns() - trace->opened_ns), units);
}
