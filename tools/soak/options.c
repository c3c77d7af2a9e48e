#include "tools/soak/options.h"

#include "shared/base/log.h"
#include "shared/matchfile/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORKLOAD_TICKS 900
#define LONGEST_UNDECIDED_TICKS 108000
#define MOST_CLIENTS 80
#define DEFAULT_CHAOS_CLIENTS 8

static bool parse_view(void *view, const char *text, myr_error *error) {
    return myr_view_parse(text, view, error);
}

static void add_flags(myr_cli *flags, myr_soak_options *options) {
    myr_soak_clients_config *clients = &options->clients;
    myr_cli_flag own[] = {
        {"json", NULL, "print the report as one JSON object", .on = &options->json},
        {"realtime", NULL, "tick at 30 Hz, as a run with clients does anyway", .on = &options->realtime},
        {"unpaced", NULL, "tick as fast as possible even with clients", .on = &options->unpaced},
        {"report-every", "SECONDS", "print figures as it goes", .number = &options->report_every_seconds,
         .min = 0.001, .max = 1e9},
        {"max-p99", "MS", "exit 1 if more than one tick in a hundred is slower",
         .number = &options->max_p99_ms, .min = 1e-6, .max = 1e9},
        {"check-every", "K", "check invariants after every Kth tick (default: as often as time allows)",
         .u32 = &options->check_every, .min = 1},
        {"trace", "FILE", "write a timeline of systems and threads that Perfetto opens",
         .path = &options->trace_path},
        {"brute-force", NULL, "a baseline: search for targets without the grid",
         .on = &options->server.match.sim.brute_force_search},
        {"clients", "N", "attach real clients over loopback; they take free seats, then spectate",
         .u32 = &clients->count, .max = MOST_CLIENTS},
        {"view", "VIEW", "what the clients look at: whole, overview or X,Y,W,H", .parse = parse_view,
         .target = &clients->view},
        {"budget", "KBPS", "what each client may be sent (default 50)",
         .u32 = &options->server.lobby.budget_kbps, .min = 1, .max = 1e6},
        {"loss", "PERCENT", "of datagrams, each way", .number = &clients->loss_percent, .max = 100},
        {"latency", "MS", "added to each datagram, each way", .number = &clients->latency_ms, .max = 10000},
        {"jitter", "MS", "the most that is added at random on top", .number = &clients->jitter_ms,
         .max = 10000},
        {"chaos", NULL, "clients vanish, return, stall and flood; then pictures and recording are checked",
         .on = &clients->chaos},
    };
    myr_server_add_match_flags(flags, &options->server);
    myr_cli_add(flags, own, MYR_COUNT_OF(own));
}

static void settle_by_scenario(myr_soak_options *options, const char *scenario) {
    myr_server_config *server = &options->server;
    options->clients.roaming = scenario && strcasecmp(scenario, "war") == 0;
    if (server->match.has_last_tick) return;
    if (myr_setup_is_workload(&(myr_setup_options){.scenario = scenario})) {
        server->match.has_last_tick = true;
        server->match.last_tick = WORKLOAD_TICKS;
    } else {
        server->match.tick_limit = LONGEST_UNDECIDED_TICKS;
    }
}

static void settle(myr_soak_options *options) {
    myr_server_config *server = &options->server;
    myr_soak_clients_config *clients = &options->clients;
    // A file that does not open is the server's to complain of.
    myr_error ignored;
    myr_matchfile *resumed =
        server->match.resume_path ? myr_matchfile_open(server->match.resume_path, &ignored) : NULL;
    settle_by_scenario(options, resumed ? resumed->about.title : server->setup.scenario);
    myr_matchfile_close(resumed);

    if (clients->chaos && !clients->count) clients->count = DEFAULT_CHAOS_CLIENTS;
    clients->seed = server->setup.seed;
    server->lobby.skip_lobby = server->match.leave_resumed_file = server->lobby.allow_spectators = true;
    server->lobby.wait_for = clients->count;
    server->match.offline = !clients->count;
    server->bind = "127.0.0.1";
    server->match.unpaced = options->unpaced || !(options->realtime || clients->count);
}

static bool check_usage(const myr_soak_options *options, myr_error *error) {
    const myr_soak_clients_config *clients = &options->clients;
    if (options->realtime && options->unpaced)
        return MYR_FAIL(error, "--realtime and --unpaced exclude each other");
    bool shapes_clients = clients->loss_percent > 0 || clients->latency_ms > 0 || clients->jitter_ms > 0 ||
                          clients->view.choice != MYR_VIEW_UNSET;
    if (shapes_clients && !clients->count)
        return MYR_FAIL(error, "--view, --loss, --latency and --jitter need --clients");
    return true;
}

void myr_soak_options_parse(myr_soak_options *options, int argc, char **argv) {
    *options = (myr_soak_options){.argc = argc, .argv = argv};
    myr_cli flags = {.program = "myriad-soak",
                     .usage = "[flags]",
                     .about = "Runs a match without a window, checks its invariants, and reports on it.",
                     .epilogue = "Example: myriad-soak --scenario brawl --units 100000 --ticks 300",
                     .logs = true};
    add_flags(&flags, options);
    myr_cli_parse_or_exit(&flags, argc, argv);
    settle(options);
    myr_error error;
    if (!check_usage(options, &error)) exit(myr_give_up(MYR_EXIT_BAD_INPUT, &error));
}

static void write_word(myr_writer *command, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+.,/:";
    bool quoted = !*word || word[strspn(word, plain)];
    if (command->size) myr_write_u8(command, ' ');
    if (quoted) myr_write_u8(command, '\'');
    for (; *word; word++) myr_write_bytes(command, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    if (quoted) myr_write_u8(command, '\'');
}

// How many words the flag takes up, if a repeat must do without it; else zero.
static int words_to_drop(const char *word) {
    static const char *const dropped[] = {"--ticks", "--record", "--dump", "--dump-every", "--trace"};
    size_t length = strcspn(word, "=");
    for (size_t index = 0; index < MYR_COUNT_OF(dropped); index++)
        if (strlen(dropped[index]) == length && strncmp(word, dropped[index], length) == 0)
            return word[length] ? 1 : 2;
    return 0;
}

char *myr_soak_repeat_command(const myr_soak_options *options, uint32_t tick) {
    myr_writer command = {0};
    for (int index = 0; index < options->argc;) {
        int dropped = words_to_drop(options->argv[index]);
        if (!dropped) write_word(&command, options->argv[index]);
        index += MYR_MAX(dropped, 1);
    }
    char last_tick[32];
    snprintf(last_tick, sizeof last_tick, " --ticks %" PRIu32, tick);
    myr_write_bytes(&command, last_tick, strlen(last_tick) + 1);
    return (char *)command.data;
}
