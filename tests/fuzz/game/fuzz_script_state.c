// What a match file holds of a script's progress: its objectives and its `state`. The input stands in for all
// of the script's record that follows its text.
#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "shared/base/log.h"
#include "tests/fuzz/game/scripted.h"

static myr_writer saved;
static size_t record_at, input_at, record_end;

void myr_fuzz_make_seeds(void) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    myr_scenario scenario = scripted_scenario(EXAMPLE_SCRIPT);
    myr_sim *sim = myr_sim_create(&scenario, &(myr_sim_config){0});
    for (int tick = 0; tick < 3; tick++) myr_sim_tick(sim, NULL, 0, NULL);
    MYR_ASSERT(!myr_sim_frame(sim)->script_failed);
    myr_sim_save(sim, &saved);
    myr_sim_destroy(sim);
    myr_reader record = myr_reader_over(saved.data, saved.size);
    record.at = (size_t)((uint8_t *)memmem(saved.data, saved.size, "scpt", 4) + 4 - saved.data);
    record_end = myr_read_u32(&record);
    record_at = record.at;
    record_end += record_at;
    input_at = (size_t)((uint8_t *)memmem(saved.data, saved.size, EXAMPLE_SCRIPT, strlen(EXAMPLE_SCRIPT)) -
                        saved.data) +
               strlen(EXAMPLE_SCRIPT);
    myr_fuzz_seed(saved.data + input_at, record_end - input_at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_writer changed = {0};
    myr_write_bytes(&changed, saved.data, record_at - sizeof(uint32_t));
    myr_write_u32(&changed, (uint32_t)(input_at - record_at + size));
    myr_write_bytes(&changed, saved.data + record_at, input_at - record_at);
    myr_write_bytes(&changed, data, size);
    myr_write_bytes(&changed, saved.data + record_end, saved.size - record_end);

    myr_scenario scenario = scripted_scenario("");
    myr_reader reader = myr_reader_over(changed.data, changed.size);
    myr_sim *sim = myr_sim_load(&reader, scenario.map, scenario.defs, &(myr_sim_config){0}, &(myr_error){0});
    if (sim) play_and_compare(sim);
    myr_sim_destroy(sim);
    myr_writer_free(&changed);
    return 0;
}
