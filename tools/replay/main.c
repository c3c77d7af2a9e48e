// myriad-replay: looks into match files.
#include "server/recording/verify.h"
#include "shared/base/cli.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/matchfile/playback.h"
#include "tools/replay/diff.h"
#include "tools/replay/info.h"
#include "tools/replay/order_list.h"
#include "tools/replay/stats_csv.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *path, *other_path;
    bool json, has_tick, has_every;
    uint32_t tick, every, check_every, threads, simd_off;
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
    myr_verdict verdict = myr_verify_with_checks(asked->path, &config, asked->check_every, &found, error);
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

static int run_orders(const request *asked, myr_error *error) {
    myr_matchfile *file = myr_matchfile_open(asked->path, error);
    bool printed = file && myr_print_orders(file, error);
    myr_matchfile_close(file);
    return printed ? MYR_EXIT_DONE : MYR_EXIT_BAD_INPUT;
}

static int run_diff(const request *asked, myr_error *error) {
    myr_playback *a = myr_playback_open(asked->path, error);
    myr_playback *b = a ? myr_playback_open(asked->other_path, error) : NULL;
    json_t *found = b ? myr_diff_matches(a, b, error) : NULL;
    myr_playback_close(a);
    myr_playback_close(b);
    if (!found) return MYR_EXIT_BAD_INPUT;
    if (asked->json)
        myr_json_print(json_incref(found));
    else
        myr_match_difference_print(found);
    bool same = json_is_true(json_object_get(found, "same"));
    myr_error_set(error, "the files differ from tick %lld",
                  json_integer_value(json_object_get(found, "tick")));
    json_decref(found);
    return same ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
}

static const struct {
    const char *name;
    uint32_t files;
    int (*run)(const request *asked, myr_error *error);
} commands[] = {{"info", 1, run_info}, {"verify", 1, run_verify}, {"dump", 1, run_dump},
                {"csv", 1, run_csv},   {"orders", 1, run_orders}, {"diff", 2, run_diff}};

static int run(const myr_cli *flags, request *asked, myr_error *error) {
    const char *name = flags->operand_count ? flags->operands[0] : "";
    size_t index = 0;
    while (index < MYR_COUNT_OF(commands) && strcasecmp(name, commands[index].name) != 0) index++;
    if (index == MYR_COUNT_OF(commands))
        myr_error_set(error, "\"%s\" is no command: expected info, verify, dump, csv, orders or diff", name);
    else if (flags->operand_count < 1 + commands[index].files)
        myr_error_set(error, "%s needs %s", name,
                      commands[index].files == 1 ? "a match file" : "two match files");
    else if (flags->operand_count > 1 + commands[index].files)
        myr_error_set(error, "unexpected argument \"%.200s\": %s takes one file", flags->operands[2], name);
    else if (asked->has_tick && commands[index].run != run_dump)
        myr_error_set(error, "--tick goes with dump");
    else if (asked->has_every && commands[index].run != run_csv)
        myr_error_set(error, "--every goes with csv");
    else if (asked->check_every && commands[index].run != run_verify)
        myr_error_set(error, "--check-every goes with verify");
    else {
        asked->path = flags->operands[1];
        asked->other_path = flags->operands[2];
        return commands[index].run(asked, error);
    }
    return MYR_EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    request asked = {.every = MYR_TICK_HZ, .threads = myr_usable_cores()};
    myr_cli flags = {
        .program = "myriad-replay",
        .usage = "info|verify|dump|csv|orders FILE [flags], or diff FILE FILE [--json]",
        .about = "Looks into a match file. To watch one, run `myriad FILE`.",
        .epilogue = "Commands:\n"
                    "  info    length, players, outcome, gaps and damage\n"
                    "  verify  simulates the match again; exits 1 at the first tick that differs\n"
                    "  dump    the units that are alive at a tick, one JSON object a line\n"
                    "  csv     each player's figures over time\n"
                    "  orders  what the players ordered, one JSON object a line\n"
                    "  diff    exits 1 at the first tick at which two files' units differ, and names one",
        .max_operands = 3};
    myr_cli_flag table[] = {
        {"json", NULL, "info, verify, diff: print one JSON object", .on = &asked.json},
        {"tick", "T", "dump: which tick (default: the last)", .u32 = &asked.tick, .given = &asked.has_tick},
        {"every", "K", "csv: ticks between rows (default 30)", .u32 = &asked.every, .min = 1,
         .given = &asked.has_every},
        {"check-every", "K", "verify: check the invariants after every Kth tick, and the last",
         .u32 = &asked.check_every, .min = 1},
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
