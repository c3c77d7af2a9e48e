#include "tools/soak/seed_process.h"

#include "shared/base/json.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "tools/soak/report.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void run_child(myr_soak_options options, uint64_t seed, int outcome_file) {
    prctl(PR_SET_PDEATHSIG, SIGTERM); // no run outlives a sweep that is killed
    myr_match_options *match = &options.server.match;
    const char **paths[] = {&match->record_path, &match->dump_path, &options.trace_path};
    myr_path numbered[MYR_COUNT_OF(paths)];
    for (size_t index = 0; index < MYR_COUNT_OF(paths); index++) {
        if (!*paths[index]) continue;
        numbered[index] = myr_path_numbered(*paths[index], seed);
        *paths[index] = numbered[index].text;
    }
    options.server.setup.seed = seed;
    match->sim.workers = myr_workers_create(options.server.threads);
    myr_soak_outcome outcome = myr_soak_run(&options);
    myr_workers_destroy(match->sim.workers);

    json_t *packed = json_pack("{s:o, s:O*, s:s*}", "error", myr_json_from_text(outcome.error.text), "report",
                               outcome.report, "section", outcome.section);
    json_dumpfd(packed, outcome_file, JSON_COMPACT);
    json_decref(packed);
    myr_soak_outcome_free(&outcome);
    exit(outcome.status);
}

bool myr_seed_process_start(myr_seed_process *process, const myr_soak_options *options, uint64_t seed,
                            myr_error *error) {
    fflush(NULL); // or the child would print what is buffered again
    int file = memfd_create("outcome", 0);
    pid_t id = file < 0 ? -1 : fork();
    if (id == 0) run_child(*options, seed, file);
    if (id < 0) {
        myr_error_set(error, "cannot start a run: %s", strerror(errno));
        if (file >= 0) close(file);
        return false;
    }
    *process = (myr_seed_process){id, seed, file};
    return true;
}

static json_t *read_and_close(int descriptor) {
    FILE *file = fdopen(descriptor, "r");
    MYR_REQUIRE(file && fseek(file, 0, SEEK_SET) == 0);
    json_t *value = json_loadf(file, 0, NULL);
    fclose(file);
    return value;
}

myr_soak_outcome myr_seed_process_finish(myr_seed_process *process, const myr_soak_options *options,
                                         int wait_status) {
    json_t *packed = read_and_close(process->outcome_file);
    myr_soak_outcome outcome = {.status = MYR_EXIT_FAILED};
    if (WIFSIGNALED(wait_status)) {
        myr_error_set(&outcome.error, "the run ended on a signal: %s", strsignal(WTERMSIG(wait_status)));
    } else if (!packed) {
        myr_error_set(&outcome.error, "the run left no report, and exited %d", WEXITSTATUS(wait_status));
    } else {
        outcome.status = WEXITSTATUS(wait_status);
        myr_error_set(&outcome.error, "%s", myr_report_text(packed, "error"));
        outcome.report = json_incref(json_object_get(packed, "report"));
        if (json_object_get(packed, "section"))
            outcome.section = myr_copy_text(myr_report_text(packed, "section"));
    }
    if (!outcome.report && outcome.status != MYR_EXIT_BAD_INPUT)
        outcome.report = myr_soak_report_of_lost_run(options, process->seed, &outcome.error);
    json_decref(packed);
    process->id = 0;
    return outcome;
}
