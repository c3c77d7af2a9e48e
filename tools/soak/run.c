#include "tools/soak/run.h"

#include "server/recording/verify.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "tools/soak/command_line.h"
#include "tools/soak/page/page.h"
#include "tools/soak/report.h"
#include "tools/soak/signals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static bool run_until_interrupted(myr_server *server, myr_error *error) {
    myr_soak_stop_on_signal(server);
    bool ran = myr_server_run(server, error);
    myr_soak_stop_on_signal(NULL);
    return ran;
}

static bool start_clients(myr_soak_options *options, const myr_server *server, myr_monitor *monitor,
                          myr_error *error) {
    if (!options->clients.count) return true;
    options->clients.seed = options->server.setup.seed;
    options->clients.port = (options->clients.websocket ? myr_server_web_port : myr_server_port)(server);
    options->clients.free_seats = myr_server_free_seats(server);
    monitor->clients = myr_soak_clients_start(&options->clients, error);
    return monitor->clients;
}

static int play(myr_soak_options *options, myr_monitor *monitor, myr_error *error) {
    int status = MYR_EXIT_FAILED;
    myr_server *server = myr_server_create(&options->server, &status, error);
    if (!server) return status;
    bool ran = start_clients(options, server, monitor, error) && run_until_interrupted(server, error);
    myr_server_destroy(server);
    if (ran && !monitor->began) ran = MYR_FAIL(error, "stopped before the match began");
    return ran ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
}

static int play_traced(myr_soak_options *options, myr_monitor *monitor, myr_error *error) {
    if (!options->trace_path) return play(options, monitor, error);
    monitor->trace = myr_trace_open(options->trace_path, options->server.match.sim.workers, error);
    if (!monitor->trace) return MYR_EXIT_BAD_INPUT;
    int status = play(options, monitor, error);
    return myr_trace_close(monitor->trace, error) ? status : MYR_EXIT_FAILED;
}

static void verify_recording(const myr_soak_options *options, myr_monitor *monitor) {
    const char *path = options->server.match.record_path;
    myr_sim_config config = {.workers = options->server.match.sim.workers};
    myr_verification found;
    myr_error error;
    if (myr_verify(path, &config, &found, &error) != MYR_VERIFIED) {
        myr_monitor_add_violations(monitor, 1, &error);
    } else if (found.hash != monitor->hash || !found.complete) {
        myr_error_set(&error, "%s: ends at tick %" PRIu32 " otherwise than the match did", path, found.ticks);
        myr_monitor_add_violations(monitor, 1, &error);
    }
}

// The first failure is also the error that the program leaves with.
static void add_failure(myr_soak_outcome *outcome, const myr_error *failure) {
    json_array_append_new(json_object_get(outcome->report, "failures"), myr_json_from_text(failure->text));
    json_object_set_new(outcome->report, "passed", json_false());
    if (outcome->status == MYR_EXIT_DONE) outcome->error = *failure;
    outcome->status = MYR_EXIT_FAILED;
}

// Clients' orders come at other ticks in each run, so only a recording repeats them.
static void add_violation(myr_soak_outcome *outcome, const myr_soak_options *options,
                          const myr_monitor *monitor) {
    myr_error failure = monitor->first_violation;
    myr_error_prefix(&failure, "violation");
    add_failure(outcome, &failure);
    const char *recording = options->clients.count ? options->server.match.record_path : NULL;
    char *command =
        recording ? myr_soak_verify_command(recording) : myr_soak_repeat_command(options, monitor->tick);
    json_object_set_new(outcome->report, "repeat", myr_json_from_text(command));
    json_object_set_new(outcome->report, "violations", json_integer(monitor->violations));
    fprintf(stderr, "To repeat it: %s\n", command);
    free(command);
}

static void judge(myr_soak_outcome *outcome, const myr_soak_options *options, const myr_monitor *monitor) {
    myr_error failure = outcome->error;
    if (outcome->status != MYR_EXIT_DONE) add_failure(outcome, &failure);
    if (monitor->violations) add_violation(outcome, options, monitor);
    if (monitor->interrupted) {
        myr_error_set(&failure, "interrupted at tick %" PRIu32, monitor->tick);
        add_failure(outcome, &failure);
    }
    double p99_ms = myr_timings_percentile_ms(&monitor->ticks, 99);
    if (options->max_p99_ms > 0 && p99_ms > options->max_p99_ms) {
        myr_error_set(&failure, "the p99 tick took %.3f ms, which is over --max-p99 %g", p99_ms,
                      options->max_p99_ms);
        add_failure(outcome, &failure);
    }
}

static myr_soak_outcome soak(myr_soak_options *options) {
    myr_monitor *monitor = myr_monitor_create(options);
    myr_soak_outcome outcome = {0};
    outcome.status = play_traced(options, monitor, &outcome.error);
    if (monitor->began) {
        // Taken first, so that the memory which verifying needs is not counted.
        outcome.report = myr_soak_report(monitor);
        if (options->clients.chaos && outcome.status == MYR_EXIT_DONE) verify_recording(options, monitor);
        judge(&outcome, options, monitor);
        if (options->html_path) outcome.section = myr_page_run_section(outcome.report, monitor);
    }
    if (monitor->clients) myr_soak_clients_destroy(monitor->clients);
    myr_monitor_destroy(monitor);
    return outcome;
}

// Chaos needs a recording to verify. It is kept if the run fails, since it alone has the clients' exact
// orders.
static myr_soak_outcome soak_with_scratch_recording(myr_soak_options *options) {
    const char *temporary = getenv("TMPDIR");
    myr_path folder = myr_path_format("%s/myriad-soak-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    myr_soak_outcome outcome = {.status = MYR_EXIT_FAILED};
    if (!mkdtemp(folder.text)) {
        myr_error_set(&outcome.error, "%s: cannot make a folder for the recording; name a file with --record",
                      folder.text);
        return outcome;
    }
    myr_path recording = myr_path_format("%s/chaos.myriad", folder.text);
    options->server.match.record_path = recording.text;
    outcome = soak(options);
    options->server.match.record_path = NULL;
    if (outcome.status == MYR_EXIT_DONE) unlink(recording.text);
    if (rmdir(folder.text) != 0) MYR_WARNING("the recording is kept as %s", recording.text);
    return outcome;
}

myr_soak_outcome myr_soak_run(myr_soak_options *options) {
    return options->clients.chaos && !options->server.match.record_path ? soak_with_scratch_recording(options)
                                                                        : soak(options);
}

void myr_soak_outcome_free(myr_soak_outcome *outcome) {
    json_decref(outcome->report);
    free(outcome->section);
    outcome->report = NULL;
    outcome->section = NULL;
}
