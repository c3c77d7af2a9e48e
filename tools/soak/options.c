#include "tools/soak/options.h"

#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/matchfile/reader.h"
#include "tools/soak/command_line.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORKLOAD_TICKS 900
#define LONGEST_UNDECIDED_TICKS 108000
#define DEFAULT_CHAOS_CLIENTS 8

static bool parse_view(void *view, const char *text, myr_error *error) {
    return myr_view_parse(text, view, error);
}

// Steps over the digits.
static bool read_seed(const char **text, uint64_t *seed) {
    char *end;
    errno = 0;
    if (!strspn(*text, "0123456789")) return false;
    *seed = strtoull(*text, &end, 10);
    *text = end;
    return !errno;
}

static bool parse_seeds(void *target, const char *text, myr_error *error) {
    uint64_t first = 0;
    const char *rest = text;
    bool readable = read_seed(&rest, &first);
    uint64_t last = first;
    if (readable && *rest) readable = *rest++ == '-' && read_seed(&rest, &last) && !*rest;
    if (!readable) return MYR_FAIL(error, "expected a range of seeds such as 1-20, not \"%.64s\"", text);
    if (last < first) return MYR_FAIL(error, "%.64s ends before it begins", text);
    if (last - first >= MYR_MAX_SWEEP_SEEDS)
        return MYR_FAIL(error, "%.64s has more seeds than the limit of %d", text, MYR_MAX_SWEEP_SEEDS);
    *(myr_seed_range *)target = (myr_seed_range){first, (uint32_t)(last - first) + 1};
    return true;
}

static void add_flags(myr_cli *flags, myr_soak_options *options) {
    myr_soak_clients_config *clients = &options->clients;
    myr_cli_flag own[] = {
        {"json", NULL, "print the report as one JSON object", .on = &options->json},
        {"html", "FILE", "also write the report as one page, with plots", .path = &options->html_path},
        {"until-decided", NULL, "end at the deciding tick, if that comes before --ticks",
         .on = &options->until_decided},
        {"seeds", "A-B", "one run and one report for each of these seeds, then a summary",
         .parse = parse_seeds, .target = &options->seeds},
        {"jobs", "N", "runs of --seeds at once (default: as many as the cores allow)", .u32 = &options->jobs,
         .min = 1, .max = MYR_MAX_THREADS},
        {"stdio", NULL, "let a program step the match, with the lines of myriad-bot --stdio",
         .on = &options->stdio},
        {"seat", "K", "with --stdio: the seat of lines that name none (default 0)", .u32 = &options->seat,
         .max = MYR_MAX_PLAYERS - 1},
        {"name", "NAME", "with --stdio: that seat's name", .text = &options->name},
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
         .u32 = &clients->count, .max = MYR_MOST_SOAK_CLIENTS},
        {"websocket", NULL, "the clients connect over WebSocket rather than UDP", .on = &clients->websocket},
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

const char *myr_soak_scenario_name(const myr_setup_options *setup) {
    return setup->scenario ? setup->scenario : "skirmish";
}

bool myr_soak_is_over(const myr_soak_options *options, const myr_frame *frame) {
    const myr_match_options *match = &options->server.match;
    if (frame->script_failed) return true;
    if (match->has_last_tick) return frame->tick >= match->last_tick;
    return frame->outcome.decided || (match->tick_limit && frame->tick >= match->tick_limit);
}

// Without --ticks, a stepped match ends only when it is decided, as a server's does.
static void settle_length(myr_soak_options *options, const char *scenario) {
    myr_match_options *match = &options->server.match;
    if (!match->has_last_tick && !options->stdio) {
        match->has_last_tick = myr_setup_is_workload(&(myr_setup_options){.scenario = scenario});
        if (match->has_last_tick)
            match->last_tick = WORKLOAD_TICKS;
        else
            match->tick_limit = LONGEST_UNDECIDED_TICKS;
    }
    if (options->until_decided && match->has_last_tick && match->last_tick) {
        match->has_last_tick = false;
        match->tick_limit = match->last_tick;
    }
}

// A sweep spends the cores on runs before it spends them on threads, since runs never wait for each other.
static void share_cores(myr_soak_options *options) {
    uint32_t cores = myr_usable_cores(), *threads = &options->server.threads;
    if (!options->jobs) options->jobs = MYR_CLAMP(cores / MYR_MAX(*threads, 1), 1, MYR_MAX_THREADS);
    options->jobs = MYR_MIN(options->jobs, MYR_MAX(options->seeds.count, 1));
    if (!*threads) *threads = MYR_MAX(cores / options->jobs, 1);
}

static void settle(myr_soak_options *options) {
    myr_server_config *server = &options->server;
    myr_soak_clients_config *clients = &options->clients;
    // A file that does not open is the server's to complain of.
    myr_error ignored;
    myr_matchfile *resumed =
        server->match.resume_path ? myr_matchfile_open(server->match.resume_path, &ignored) : NULL;
    if (resumed) myr_text_copy(options->resumed_title, sizeof options->resumed_title, resumed->about.title);
    const char *scenario = resumed ? options->resumed_title : myr_soak_scenario_name(&server->setup);
    myr_matchfile_close(resumed);
    settle_length(options, scenario);
    share_cores(options);

    clients->roaming = strcasecmp(scenario, "war") == 0;
    if (clients->chaos && !clients->count) clients->count = DEFAULT_CHAOS_CLIENTS;
    server->lobby.skip_lobby = server->match.leave_resumed_file = server->lobby.allow_spectators = true;
    server->lobby.wait_for = clients->count;
    server->match.offline = !clients->count;
    server->match.sim.disable_simd = server->simd_off;
    server->bind = "127.0.0.1";
    server->has_web_port = clients->websocket;
    server->match.unpaced = options->unpaced || !(options->realtime || clients->count);
}

// `complaint` follows the name of the first of the flags that was given.
static bool refuse_any(const myr_soak_options *options, const char *const *flags, const char *complaint,
                       myr_error *error) {
    const char *given = myr_soak_first_given(options, flags);
    return !given || MYR_FAIL(error, "--%s %s", given, complaint);
}

static bool check_mode(const myr_soak_options *options, myr_error *error) {
    const char *dump_path = options->server.match.dump_path;
    if ((options->stdio || options->seeds.count) && dump_path && strcmp(dump_path, "-") == 0)
        return MYR_FAIL(error, "--dump: stdout is taken by %s", options->stdio ? "--stdio" : "--seeds");
    bool fits_stdio = options->stdio ? refuse_any(options,
                                                  MYR_NAMES("seeds", "html", "realtime", "report-every",
                                                            "max-p99", "trace", "clients", "chaos", "budget"),
                                                  "cannot go with --stdio", error)
                                     : refuse_any(options, MYR_NAMES("seat", "name"), "needs --stdio", error);
    return fits_stdio &&
           (options->seeds.count
                ? refuse_any(options, MYR_NAMES("seed", "resume"), "cannot go with --seeds", error)
                : refuse_any(options, MYR_NAMES("jobs"), "needs --seeds", error));
}

// The page is written last, when a long run would be lost with it.
static bool check_page_path(const char *path, myr_error *error) {
    struct stat found;
    if (stat(path, &found) == 0 && !S_ISREG(found.st_mode))
        return MYR_FAIL(error, "--html: %s is not a plain file", path);
    return access(myr_path_folder(path).text, W_OK) == 0 ||
           MYR_FAIL(error, "--html: %s: %s", path, strerror(errno));
}

static bool check_usage(const myr_soak_options *options, myr_error *error) {
    const myr_soak_clients_config *clients = &options->clients;
    if (options->realtime && options->unpaced)
        return MYR_FAIL(error, "--realtime and --unpaced exclude each other");
    bool shapes_links = clients->loss_percent > 0 || clients->latency_ms > 0 || clients->jitter_ms > 0;
    if ((shapes_links || clients->view.choice != MYR_VIEW_UNSET) && !clients->count)
        return MYR_FAIL(error, "--view, --loss, --latency and --jitter need --clients");
    if (clients->websocket && (!clients->count || shapes_links || clients->chaos))
        return MYR_FAIL(error,
                        "--websocket needs --clients, and cannot go with --loss, --latency, --jitter or "
                        "--chaos, which act on datagrams");
    if (options->server.match.dump_every && !options->server.match.dump_path)
        return MYR_FAIL(error, "--dump-every needs --dump");
    return check_mode(options, error) && (!options->html_path || check_page_path(options->html_path, error));
}

static void warn_of_idle_flags(const myr_soak_options *options) {
    const myr_server_config *server = &options->server;
    const char *const *setup_flags = MYR_NAMES("scenario", "map", "defs", "units", "seed", "players", "teams",
                                               "bots", "bot-level", "fog", "income", "unit-cap", "option");
    for (const char *const *flag = setup_flags; server->match.resume_path && *flag; flag++)
        if (myr_soak_first_given(options, MYR_NAMES(*flag)) &&
            !(strcmp(*flag, "seed") == 0 && options->clients.count))
            MYR_WARNING("--%s has no effect: --resume takes the match from its file", *flag);
    if (!server->match.resume_path) myr_setup_warn_of_idle_size(&server->setup);
    if (server->lobby.budget_kbps && !options->clients.count)
        MYR_WARNING("--budget has no effect without --clients");
}

void myr_soak_warn_if_over(const myr_soak_options *options, const myr_frame *frame) {
    const myr_match_options *match = &options->server.match;
    if (!match->resume_path || !myr_soak_is_over(options, frame)) return;
    uint32_t last_tick = match->has_last_tick ? match->last_tick : match->tick_limit;
    if (!match->has_last_tick && frame->outcome.decided)
        MYR_WARNING("no tick is run: the match in %s is already decided", match->resume_path);
    else
        MYR_WARNING("no tick is run: %s is at tick %" PRIu32 ", so --ticks %" PRIu32 " has already passed",
                    match->resume_path, frame->tick, last_tick);
}

void myr_soak_options_parse(myr_soak_options *options, int argc, char **argv) {
    *options = (myr_soak_options){.argc = argc, .argv = argv};
    myr_cli flags = {.program = "myriad-soak",
                     .usage = "[flags]",
                     .about = "Runs a match without a window, checks its invariants, and reports on it.",
                     .epilogue = "Examples:\n"
                                 "  myriad-soak --scenario brawl --units 100000 --ticks 300\n"
                                 "  myriad-soak --bots 2 --seeds 1-20 --html sweep.html\n"
                                 "  myriad-soak --stdio --bots 1",
                     .logs = true};
    add_flags(&flags, options);
    myr_cli_parse_or_exit(&flags, argc, argv);
    settle(options);
    myr_error error;
    if (!check_usage(options, &error)) exit(myr_give_up(MYR_EXIT_BAD_INPUT, &error));
    warn_of_idle_flags(options);
}
