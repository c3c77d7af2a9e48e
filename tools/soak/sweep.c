#include "tools/soak/sweep.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "tools/soak/page/page.h"
#include "tools/soak/report.h"
#include "tools/soak/seed_process.h"
#include "tools/soak/signals.h"
#include "tools/soak/summary.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    POLL_MS = 2,
    MOST_AHEAD = 256,   // seeds that may start before the report of an earlier one is printed
    MOST_SECTIONS = 10, // runs that the page shows in full: this many that failed, and as many that passed
};

typedef struct {
    const myr_soak_options *options;
    myr_seed_process processes[MYR_MAX_THREADS];
    uint32_t running, started, printed;
    bool stopping;
    int status; // of the sweep itself, apart from its runs
    myr_error error;

    // Runs end in any order, and are printed in that of their seeds.
    struct {
        bool ended;
        myr_soak_outcome outcome;
    } waiting[MOST_AHEAD];

    json_t *rows;
    myr_writer sections[2]; // of failed runs, and of passed ones
    uint32_t section_counts[2];
} sweep;

static void stop(sweep *self) {
    for (uint32_t job = 0; !self->stopping && job < self->options->jobs; job++)
        if (self->processes[job].id) kill(self->processes[job].id, SIGTERM);
    self->stopping = true;
}

static void give_up(sweep *self, int status, const myr_error *error) {
    if (self->status == MYR_EXIT_DONE) {
        self->status = status;
        self->error = *error;
    }
    stop(self);
}

static bool has_seeds_left(const sweep *self) {
    return !self->stopping && self->started < self->options->seeds.count;
}

static void start_runs(sweep *self) {
    for (uint32_t job = 0; job < self->options->jobs; job++) {
        if (self->processes[job].id || !has_seeds_left(self) || self->started - self->printed == MOST_AHEAD)
            continue;
        myr_error error;
        if (!myr_seed_process_start(&self->processes[job], self->options,
                                    self->options->seeds.first + self->started, &error)) {
            give_up(self, MYR_EXIT_FAILED, &error);
            return;
        }
        self->started++;
        self->running++;
    }
}

// False if none has ended.
static bool collect_run(sweep *self) {
    for (myr_seed_process *process = self->processes; process < self->processes + self->options->jobs;
         process++) {
        int wait_status;
        if (!process->id || waitpid(process->id, &wait_status, WNOHANG) != process->id) continue;
        uint64_t place = (process->seed - self->options->seeds.first) % MOST_AHEAD;
        self->waiting[place].outcome = myr_seed_process_finish(process, self->options, wait_status);
        self->waiting[place].ended = true;
        self->running--;
        return true;
    }
    return false;
}

static void take_outcome(sweep *self, const myr_soak_outcome *outcome) {
    myr_error error;
    if (!outcome->report) give_up(self, outcome->status, &outcome->error);
    if (self->status != MYR_EXIT_DONE) return;
    if (self->printed && !self->options->json) putchar('\n');
    if (!myr_soak_report_print(outcome->report, self->options->json, &error))
        give_up(self, MYR_EXIT_FAILED, &error);
    json_array_append_new(self->rows, myr_summary_row(outcome->report));
    bool passed = outcome->status == MYR_EXIT_DONE;
    if (outcome->section && self->section_counts[passed]++ < MOST_SECTIONS)
        myr_page_fold_section(outcome->report, outcome->section, &self->sections[passed]);
}

static void print_in_order(sweep *self) {
    for (; self->waiting[self->printed % MOST_AHEAD].ended; self->printed++) {
        myr_soak_outcome *outcome = &self->waiting[self->printed % MOST_AHEAD].outcome;
        self->waiting[self->printed % MOST_AHEAD].ended = false;
        take_outcome(self, outcome);
        myr_soak_outcome_free(outcome);
    }
}

static int sum_up(sweep *self, double seconds, myr_error *error) {
    json_t *summary = myr_summary_create(self->options, self->rows, seconds);
    myr_summary_print(summary, self->options->json);
    bool saved = true;
    if (self->options->html_path) {
        if (self->sections[1].size)
            myr_write_bytes(&self->sections[0], self->sections[1].data, self->sections[1].size);
        myr_write_u8(&self->sections[0], 0);
        char *body = myr_page_sweep_section(summary, self->rows, (const char *)self->sections[0].data);
        saved = myr_page_save(self->options->html_path, summary, body, error);
        free(body);
    }
    const char *failure = json_string_value(json_array_get(json_object_get(summary, "failures"), 0));
    if (saved && failure) myr_error_set(error, "%s", failure);
    int status = saved && !failure ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
    json_decref(summary);
    return status;
}

int myr_soak_sweep(myr_soak_options *options, myr_error *error) {
    signal(SIGCHLD, SIG_DFL); // if whoever started us ignored it, no run could be waited for
    sweep *self = MYR_NEW(sweep);
    self->options = options;
    self->rows = json_array();
    uint64_t began_ns = myr_now_ns();
    while (self->running || has_seeds_left(self)) {
        if (myr_soak_was_signalled()) stop(self);
        start_runs(self);
        if (!collect_run(self)) myr_sleep_ms(POLL_MS);
        print_in_order(self);
    }
    *error = self->error;
    int status = self->status != MYR_EXIT_DONE
                     ? self->status
                     : sum_up(self, (double)(myr_now_ns() - began_ns) / MYR_NS_PER_SECOND, error);
    json_decref(self->rows);
    myr_writer_free(&self->sections[0]);
    myr_writer_free(&self->sections[1]);
    free(self);
    return status;
}
