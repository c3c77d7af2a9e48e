// myriad-replay: looks into match files.
#include "server/recording/verify.h"
#include "shared/base/cli.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/matchfile/playback.h"
#include "tools/replay/info.h"
#include "tools/replay/stats_csv.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *path;
    bool json, has_tick, has_every;
    uint32_t tick, every, threads, simd_off;
} request;

static int run_info(const request *asked, myr_error *error) {
    myr_matchfile *file = myr_matchfile_open(asked->path, error);
    if (!file) return MYR_EXIT_BAD_INPUT;
    json_t *description = myr_describe_match(file);
    if (asked->json)
        myr_json_print(json_incref(description));
    else
        myr_match_description_print(description);
    json_decref(description);
    myr_matchfile_close(file);
    return MYR_EXIT_DONE;
}

static int run_verify(const request *asked, myr_error *error) {
    myr_sim_config config = {.workers = myr_workers_create(asked->threads), .disable_simd = asked->simd_off};
    myr_verification found;
    myr_verdict verdict = myr_verify(asked->path, &config, &found, error);
    myr_workers_destroy(config.workers);
    if (verdict != MYR_VERIFIED) return verdict == MYR_UNREADABLE ? MYR_EXIT_BAD_INPUT : MYR_EXIT_FAILED;

    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, found.hash);
    if (asked->json)
        myr_json_print(json_pack("{ss sI sb sI}", "hash", hash, "ticks", (json_int_t)found.ticks, "complete",
                                 found.complete, "gaps", (json_int_t)found.gaps));
    else
        printf("hash      %s\nticks     %" PRIu32 "\ncomplete  %s\ngaps      %" PRIu32 "\n", hash,
               found.ticks, found.complete ? "yes" : "no", found.gaps);
    return MYR_EXIT_DONE;
}

static int run_dump(const request *asked, myr_error *error) {
    myr_playback *playback = myr_playback_open(asked->path, error);
    if (!playback) return MYR_EXIT_BAD_INPUT;
    myr_dump *dump = myr_dump_open("-", 0, error);
    uint32_t tick = asked->has_tick ? asked->tick : playback->file->last_tick;
    int status = myr_playback_dump(playback, tick, dump, error) ? MYR_EXIT_DONE : MYR_EXIT_BAD_INPUT;
    if (status != MYR_EXIT_DONE && asked->has_tick) myr_error_prefix(error, "--tick %" PRIu32, tick);
    if (!myr_dump_close(dump, error)) status = MYR_EXIT_FAILED;
    myr_playback_close(playback);
    return status;
}

static int run_csv(const request *asked, myr_error *error) {
    myr_matchfile *file = myr_matchfile_open(asked->path, error);
    bool written = file && myr_write_stats_csv(file, asked->every, stdout, error);
    myr_matchfile_close(file);
    return written ? MYR_EXIT_DONE : MYR_EXIT_BAD_INPUT;
}

static const struct {
    const char *name;
    int (*run)(const request *asked, myr_error *error);
} commands[] = {{"info", run_info}, {"verify", run_verify}, {"dump", run_dump}, {"csv", run_csv}};

static int run(const myr_cli *flags, request *asked, myr_error *error) {
    const char *name = flags->operand_count ? flags->operands[0] : "";
    size_t index = 0;
    while (index < MYR_COUNT_OF(commands) && strcasecmp(name, commands[index].name) != 0) index++;
    if (index == MYR_COUNT_OF(commands))
        myr_error_set(error, "\"%s\" is no command: expected info, verify, dump or csv", name);
    else if (flags->operand_count < 2)
        myr_error_set(error, "%s needs a match file", name);
    else if (asked->has_tick && commands[index].run != run_dump)
        myr_error_set(error, "--tick goes with dump");
    else if (asked->has_every && commands[index].run != run_csv)
        myr_error_set(error, "--every goes with csv");
    else {
        asked->path = flags->operands[1];
        return commands[index].run(asked, error);
    }
    return MYR_EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    request asked = {.every = MYR_TICK_HZ, .threads = myr_usable_cores()};
    myr_cli flags = {.program = "myriad-replay",
                     .usage = "info|verify|dump|csv FILE [flags]",
                     .about = "Looks into a match file. To watch one, run `myriad FILE`.",
                     .epilogue =
                         "Commands:\n"
                         "  info    length, players, outcome, gaps and damage\n"
                         "  verify  simulates the match again; exits 1 at the first tick that differs\n"
                         "  dump    the units that are alive at a tick, one JSON object a line\n"
                         "  csv     each player's figures over time",
                     .max_operands = 2};
    myr_cli_flag table[] = {
        {"json", NULL, "info, verify: print one JSON object", .on = &asked.json},
        {"tick", "T", "dump: which tick (default: the last)", .u32 = &asked.tick, .given = &asked.has_tick},
        {"every", "K", "csv: ticks between rows (default 30)", .u32 = &asked.every, .min = 1,
         .given = &asked.has_every},
        {"threads", "T", "verify: simulation threads", .u32 = &asked.threads, .min = 1,
         .max = MYR_MAX_THREADS},
        {"simd", "auto|off", "verify: off takes the scalar path", .choice = &asked.simd_off},
    };
    myr_cli_add(&flags, table, MYR_COUNT_OF(table));
    myr_cli_parse_or_exit(&flags, argc, argv);

    myr_error error;
    int status = run(&flags, &asked, &error);
    if (status == MYR_EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        myr_error_set(&error, "cannot write to stdout");
        status = MYR_EXIT_FAILED;
    }
    return status == MYR_EXIT_DONE ? status : myr_give_up(status, &error);
}
