#include "tests/server/arena/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/scratch.h"

arena_state arena = {.file_seed = 1};
static const char *defs_path;

static void adopt(myr_sim *sim) {
    if (arena.sim) myr_sim_destroy(arena.sim);
    arena.sim = sim;
    arena.frame = sim ? myr_sim_frame(sim) : NULL;
}

void arena_close(void) {
    adopt(NULL);
    myr_setup_free(arena.scenario);
    arena.scenario = NULL;
}

void arena_open(myr_setup_options options, const myr_sim_config *config) {
    arena_close();
    myr_error error;
    arena.scenario = myr_setup_load(&options, &error);
    cr_assert(arena.scenario, "%s", error.text);
    adopt(myr_sim_create(arena.scenario, config ? config : &(myr_sim_config){0}));
}

static const char *write_json(const char *name, myr_path json) {
    for (char *quote = strchr(json.text, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    myr_scratch_write(name, json.text);
    return name;
}

void arena_define(const char *units) {
    defs_path = write_json("defs.json", myr_path_format("{'units': {%s}}", units));
}

void arena_open_file(const char *format, ...) {
    char body[4000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(body, sizeof body, format, arguments);
    va_end(arguments);
    const char *path = write_json(ARENA_FILE, myr_path_format("{%s}", body));
    arena_open((myr_setup_options){.scenario = path, .defs = defs_path, .seed = arena.file_seed}, NULL);
}

static void check_invariants(void) {
    myr_error error;
    cr_assert_eq(myr_sim_check(arena.sim, &error), 0, "%s", error.text);
}

void arena_run(uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) myr_sim_tick(arena.sim, NULL, 0, NULL);
    check_invariants();
}

void arena_run_until_decided(uint32_t most_ticks) {
    while (!arena.frame->outcome.decided && arena.frame->tick < most_ticks)
        myr_sim_tick(arena.sim, NULL, 0, NULL);
    check_invariants();
}

void arena_order(myr_order order) {
    if (order.selector == MYR_BY_IDS) order.selector = MYR_BY_ALL;
    myr_sim_tick(arena.sim, &order, 1, NULL);
}

void arena_reload(void) {
    myr_writer writer = {0};
    myr_sim_save(arena.sim, &writer);
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    myr_error error;
    myr_sim *copy =
        myr_sim_load(&reader, arena.scenario->map, arena.scenario->defs, &(myr_sim_config){0}, &error);
    cr_assert(copy, "%s", error.text);
    myr_writer_free(&writer);
    adopt(copy);
}

uint8_t arena_kind(const char *name) {
    int kind = myr_defs_find(arena.frame->defs, name);
    cr_assert(kind >= 0, "no %s", name);
    return (uint8_t)kind;
}

myr_point arena_px(double x, double y) {
    return (myr_point){myr_from_px(x), myr_from_px(y)};
}

uint32_t arena_count(uint32_t player, const char *kind) {
    const myr_units *units = &arena.frame->units;
    uint32_t count = 0, wanted = kind ? arena_kind(kind) : 0;
    for (uint32_t row = 0; row < units->count; row++)
        count += myr_flags_player(units->flags[row]) == player &&
                 (!kind || myr_flags_kind(units->flags[row]) == wanted);
    return count;
}

uint32_t arena_row(const char *tag) {
    const myr_units *units = &arena.frame->units;
    for (uint32_t row = 0; row < units->count; row++)
        if (strcmp(myr_sim_tag(arena.sim, units->id[row]), tag) == 0) return row;
    return MYR_NO_ROW;
}

double arena_health(const char *tag) {
    const myr_units *units = &arena.frame->units;
    double health = 0;
    for (uint32_t row = 0; row < units->count; row++)
        if (strcmp(myr_sim_tag(arena.sim, units->id[row]), tag) == 0)
            health += (double)units->health[row] / MYR_HEALTH_POINT;
    return health;
}

const myr_building *arena_building(const char *kind) {
    for (uint32_t i = 0; i < arena.frame->building_count; i++)
        if (arena.frame->buildings[i].kind == arena_kind(kind)) return &arena.frame->buildings[i];
    return NULL;
}
