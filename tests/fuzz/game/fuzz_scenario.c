// A scenario file. Whatever is accepted must be safe to hand to the simulation.
#include "tests/fuzz/fuzz.h"

#include "server/setup/scenario_file.h"
#include "shared/base/paths.h"

void myr_fuzz_make_seeds(void) {
    myr_fuzz_seed_file(myr_data_path("scenarios/siege.json").text);
    myr_fuzz_seed_text(
        "{\"map\": {\"width\": 9e3, \"height\": 9000}, \"fog\": true, \"income\": 200, \"unit_cap\": 50,"
        " \"units\": [{\"tag\": \"a\", \"player\": 0, \"x\": 100, \"y\": 100, \"count\": 4},"
        "             {\"tag\": \"b\", \"player\": 3, \"type\": \"factory\", \"x\": 5000, \"y\": 5000}],"
        " \"seats\": [{\"player\": 3, \"team\": 1, \"bot\": \"hard\"}],"
        " \"orders\": [{\"tick\": 5, \"tag\": \"a\", \"do\": \"attack\", \"target\": \"b\", \"queue\": true},"
        "              {\"tag\": \"a\", \"do\": \"patrol\", \"x\": 1, \"y\": 2, \"line_to\": [3, 4]},"
        "              {\"tag\": \"b\", \"do\": \"produce\", \"type\": \"tank\", \"count\": 2}]}");
}

static void check_scenario(const myr_scenario *scenario) {
    myr_box ground = {.high = {scenario->map->size.x - 1, scenario->map->size.y - 1}};
    for (uint32_t i = 0; i < scenario->placement_count; i++) {
        const myr_placement *unit = &scenario->placements[i];
        MYR_ASSERT(myr_box_holds(ground, unit->at) &&
                   (scenario->seats[unit->player].taken || unit->player < scenario->open_seats));
        MYR_ASSERT(unit->kind < scenario->defs->count && unit->tag < scenario->tag_count);
    }
    for (uint32_t i = 0; i < scenario->order_count; i++) {
        const myr_scenario_order *script = &scenario->orders[i];
        MYR_ASSERT(!i || script[-1].tick <= script->tick);
        MYR_ASSERT(script->order.subject < scenario->tag_count && myr_box_holds(ground, script->order.point));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_error error;
    json_t *document = myr_json_parse((const char *)data, size, &error);
    // A named file would have the fuzzer open any on the machine; those have targets of their own.
    if (document && !json_is_string(myr_json_get(document, "map")) && !myr_json_get(document, "script") &&
        !myr_json_get(document, "defs")) {
        myr_setup_options options = {0};
        myr_draft draft;
        bool is_good = myr_draft_begin(&draft, &options, &error) &&
                       myr_populate_from_json(&draft, document, "fuzz.json", &error);
        myr_scenario *scenario = myr_draft_end(&draft, is_good, &error);
        if (scenario) check_scenario(scenario);
        myr_setup_free(scenario);
    }
    json_decref(document);
    return 0;
}
