// myriad-soak: one run, a sweep over seeds, or a match that a program steps.
#include "shared/base/log.h"
#include "tools/soak/page/page.h"
#include "tools/soak/report.h"
#include "tools/soak/run.h"
#include "tools/soak/signals.h"
#include "tools/soak/stepping/stepping.h"
#include "tools/soak/sweep.h"

static int run_once(myr_soak_options *options, myr_error *error) {
    myr_soak_outcome outcome = myr_soak_run(options);
    *error = outcome.error;
    if (outcome.report && !myr_soak_report_print(outcome.report, options->json, error))
        outcome.status = MYR_EXIT_FAILED;
    if (outcome.section && !myr_page_save(options->html_path, outcome.report, outcome.section, error))
        outcome.status = MYR_EXIT_FAILED;
    myr_soak_outcome_free(&outcome);
    return outcome.status;
}

static int run_in_this_process(myr_soak_options *options, myr_error *error) {
    myr_sim_config *sim = &options->server.match.sim;
    sim->workers = myr_workers_create(options->server.threads);
    int status = options->stdio ? myr_soak_step(options, error) : run_once(options, error);
    myr_workers_destroy(sim->workers);
    return status;
}

int main(int argc, char **argv) {
    myr_soak_options options;
    myr_soak_options_parse(&options, argc, argv);
    myr_soak_catch_signals();
    myr_error error;
    int status =
        options.seeds.count ? myr_soak_sweep(&options, &error) : run_in_this_process(&options, &error);
    return status == MYR_EXIT_DONE ? status : myr_give_up(status, &error);
}
