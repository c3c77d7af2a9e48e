#include "tests/server/stream/expect.h"

#include "shared/base/memory.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

stream_rig *open_workload(const char *name, uint32_t units) {
    return rig_open((myr_setup_options){.scenario = name, .units = units, .seed = 1});
}

stream_rig *open_scenario(const char *text) {
    char *json = myr_copy_text(text);
    for (char *quote; (quote = strchr(json, '\''));) *quote = '"';
    myr_path path = myr_scratch_write("scenario.json", json);
    free(json);
    return rig_open((myr_setup_options){.scenario = path.text, .seed = 1});
}

void expect_convergence(stream_rig *rig) {
    rig_settle(rig, 90);
    for (uint32_t i = 0; i < rig->client_count; i++) {
        myr_error error;
        cr_assert(myr_viewer_is_up_to_date(rig->clients[i]->viewer), "client %u never settled", i);
        cr_assert(rig_has_converged(rig->clients[i], &error), "seed %d, client %u: %s",
                  (int)rig->scenario->seed, i, error.text);
    }
}

uint32_t count_units_of(const myr_picture *picture, uint32_t player) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < picture->units.count; row++)
        count += myr_flags_player(picture->units.flags[row]) == player;
    return count;
}

myr_point px(double x, double y) {
    return (myr_point){myr_from_px(x), myr_from_px(y)};
}
