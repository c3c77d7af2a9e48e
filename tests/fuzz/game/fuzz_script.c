// A script's text.
#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "server/sim/scripts/scripts.h"
#include "shared/base/log.h"
#include "tests/fuzz/game/scripted.h"

void myr_fuzz_make_seeds(void) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    myr_fuzz_seed_text(EXAMPLE_SCRIPT);
    myr_fuzz_seed_text(
        "local t = {3, 1, 2} --[==[ ^ ]==]\nfunction on_second() local u = table.move(t, 1, 3, 1, {})\n"
        "table.sort(u) state.text = ('%5s^'):format(table.concat(u)):rep(2) match.destroy{} end");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, MYR_MIN(size, (size_t)MYR_MAX_SCRIPT_BYTES));
    myr_scenario scenario = scripted_scenario(text);
    if (myr_script_check(&scenario.script, &(myr_error){0})) {
        myr_sim *sim = myr_sim_create(&scenario, &(myr_sim_config){0});
        play_and_compare(sim);
        myr_sim_destroy(sim);
    }
    free(text);
    return 0;
}
