// myriad-soak: runs the server inside this process, and watches it.
#include "server/recording/verify.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "tools/soak/report.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static _Atomic(myr_server *) running_server;

static void interrupt(int signal_number) {
    (void)signal_number;
    myr_server *server = running_server;
    if (server) myr_server_stop(server);
}

// The first signal ends the match, with a report; a second ends the process.
static bool run_until_interrupted(myr_server *server, myr_error *error) {
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    running_server = server;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    bool ran = myr_server_run(server, error);
    running_server = NULL;
    return ran;
}

static bool start_clients(myr_soak_options *options, const myr_server *server, myr_monitor *monitor,
                          myr_error *error) {
    if (!options->clients.count) return true;
    options->clients.port = myr_server_port(server);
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

static int judge(const myr_soak_options *options, const myr_monitor *monitor, myr_error *error) {
    double p99_ms = myr_timings_percentile_ms(&monitor->ticks, 99);
    if (monitor->violations) {
        char *command = myr_soak_repeat_command(options, monitor->tick);
        MYR_ERROR("violation: %s", monitor->first_violation.text);
        fprintf(stderr, "To repeat it: %s\n", command);
        free(command);
        myr_error_set(error, "violations: %" PRIu32, monitor->violations);
        return MYR_EXIT_FAILED;
    }
    if (options->max_p99_ms > 0 && p99_ms > options->max_p99_ms) {
        myr_error_set(error, "the p99 tick took %.3f ms, which is over --max-p99 %g", p99_ms,
                      options->max_p99_ms);
        return MYR_EXIT_FAILED;
    }
    return MYR_EXIT_DONE;
}

static bool print_report(const myr_soak_options *options, json_t *report, myr_error *error) {
    if (!options->json) myr_soak_report_print(report);
    bool printed = options->json ? myr_json_print(json_incref(report)) : fflush(stdout) == 0;
    return printed || MYR_FAIL(error, "cannot write the report");
}

static int soak(myr_soak_options *options, myr_error *error) {
    myr_monitor *monitor = myr_monitor_create(options);
    int status = play_traced(options, monitor, error);
    if (monitor->began) {
        // Taken first, so that the memory which verifying needs is not counted.
        json_t *report = myr_soak_report(monitor);
        if (options->clients.chaos && status == MYR_EXIT_DONE) verify_recording(options, monitor);
        json_object_set_new(report, "violations", json_integer(monitor->violations));
        if (!print_report(options, report, error)) status = MYR_EXIT_FAILED;
        if (status == MYR_EXIT_DONE) status = judge(options, monitor, error);
        json_decref(report);
    }
    if (monitor->clients) myr_soak_clients_destroy(monitor->clients);
    myr_monitor_destroy(monitor);
    return status;
}

// Chaos needs a recording to verify. It is kept if the run fails, since it alone has the clients' exact
// orders.
static int soak_with_scratch_recording(myr_soak_options *options, myr_error *error) {
    const char *temporary = getenv("TMPDIR");
    myr_path folder = myr_path_format("%s/myriad-soak-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder.text)) {
        myr_error_set(error, "%s: cannot make a folder for the recording; name a file with --record",
                      folder.text);
        return MYR_EXIT_FAILED;
    }
    myr_path recording = myr_path_format("%s/chaos.myriad", folder.text);
    options->server.match.record_path = recording.text;
    int status = soak(options, error);
    options->server.match.record_path = NULL;
    if (status == MYR_EXIT_DONE) unlink(recording.text);
    if (rmdir(folder.text) != 0) MYR_WARNING("the recording is kept as %s", recording.text);
    return status;
}

int main(int argc, char **argv) {
    myr_soak_options options;
    myr_soak_options_parse(&options, argc, argv);
    signal(SIGPIPE, SIG_IGN);
    myr_server_config *server = &options.server;
    server->match.sim.workers = myr_workers_create(server->threads ? server->threads : myr_usable_cores());
    myr_error error;
    int status = options.clients.chaos && !server->match.record_path
                     ? soak_with_scratch_recording(&options, &error)
                     : soak(&options, &error);
    myr_workers_destroy(server->match.sim.workers);
    return status == MYR_EXIT_DONE ? status : myr_give_up(status, &error);
}
