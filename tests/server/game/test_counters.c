// The shipped kinds against each other, at equal cost.
#include "tests/server/game/coast.h"

#include "shared/base/paths.h"

#include <stdlib.h>
#include <string.h>

TestSuite(counters, .init = coast_write, .fini = arena_close);

enum { BUDGET = 1200, MIDDLE_Y = 8000, SEEDS = 5 };

static const struct {
    const char *winner, *loser;
    int winner_x, loser_x;
} duels[] = {
    {"gunship", "tank", 11000, 17000},        {"gunship", "walker", 11000, 17000},
    {"gunship", "warship", 9000, 3000},       {"fighter", "gunship", 11000, 17000},
    {"flak", "gunship", 11000, 17000},        {"flak", "fighter", 11000, 17000},
    {"flak_tower", "gunship", 17000, 11000},  {"tank", "flak", 11000, 17000},
    {"tank", "flak_tower", 11000, 17000},     {"tank", "hovercraft", 11000, 17000},
    {"hovercraft", "artillery", 5000, 12000}, {"warship", "hovercraft", 2000, 8000},
    {"warship", "tower", 4000, 10600},        {"walker", "tower", 11000, 17000},
    {"walker", "heavy", 11000, 17000},        {"walker", "tank", 11000, 17000},
    {"scout", "artillery", 11000, 17000},     {"tank", "scout", 11000, 17000},
};

static myr_path army(const myr_defs *defs, int player, const char *name, int x, int enemy_x) {
    const myr_kind *kind = &defs->kinds[myr_defs_find(defs, name)];
    uint32_t count = BUDGET / kind->cost, files = count > 60 ? count / 30 : MYR_MIN(count, 2U);
    cr_assert_eq(count * kind->cost, BUDGET, "%s", name);
    double spacing = kind->footprint ? (kind->footprint + 1) * MYR_TILE_PX : 2 * kind->radius + 60;
    return myr_path_format("{'player': %d, 'type': '%s', 'x': %d, 'y': %f, 'count': %u, 'columns': %u, "
                           "'spacing': %f, 'angle': %d}",
                           player, name, x, MIDDLE_Y - spacing * count / files / 2, count, files, spacing,
                           x < enemy_x ? 0 : 180);
}

static double health_of(uint32_t player) {
    const myr_units *units = &arena.frame->units;
    double health = 0;
    for (uint32_t row = 0; row < units->count; row++)
        health += myr_flags_player(units->flags[row]) == player ? units->health[row] : 0;
    return health;
}

// Idle units attack-move at whatever is left of the enemy.
static void send_idle_units(uint8_t player) {
    const myr_units *units = &arena.frame->units;
    myr_id idle[BUDGET];
    myr_order order = {.player = player, .verb = MYR_ATTACK_MOVE, .ids = idle};
    for (uint32_t row = 0; row < units->count; row++) {
        if (myr_flags_player(units->flags[row]) != player)
            order.point = myr_unit_at(units, row);
        else if (!(units->flags[row] & MYR_BUSY))
            idle[order.id_count++] = units->id[row];
    }
    myr_sim_tick(arena.sim, &order, 1, NULL);
}

// Returns the share of its health that the first army keeps.
static double fight(void) {
    double before = health_of(0);
    while (!arena.frame->outcome.decided && arena.frame->tick < 9000) {
        send_idle_units(0);
        send_idle_units(1);
        arena_run(60);
    }
    return health_of(0) / before;
}

Test(counters, each_always_wins_and_on_average_with_a_fifth_of_its_health_to_spare) {
    myr_error error;
    myr_defs *defs = myr_defs_load(NULL, &error);
    for (size_t i = 0; i < MYR_COUNT_OF(duels); i++) {
        double kept = 0;
        for (arena.file_seed = 1; arena.file_seed <= SEEDS; arena.file_seed++) {
            arena_open_file(COAST "'units': [%s, %s]",
                            army(defs, 0, duels[i].winner, duels[i].winner_x, duels[i].loser_x).text,
                            army(defs, 1, duels[i].loser, duels[i].loser_x, duels[i].winner_x).text);
            kept += fight() / SEEDS;
            cr_expect(!health_of(1), "%s leaves %u of %s", duels[i].winner, arena_count(1, NULL),
                      duels[i].loser);
        }
        cr_expect_gt(kept, 0.2, "%s keeps %.2f against %s", duels[i].winner, kept, duels[i].loser);
    }
    free(defs);
}

Test(counters, no_kind_that_can_be_bought_wins_everything) {
    myr_error error;
    myr_defs *defs = myr_defs_load(NULL, &error);
    for (const myr_kind *kind = defs->kinds; kind < defs->kinds + defs->count; kind++) {
        bool loses = false;
        for (size_t i = 0; i < MYR_COUNT_OF(duels); i++) loses |= !strcmp(duels[i].loser, kind->name);
        cr_expect(loses || !kind->turret_count || kind->components & MYR_VITAL, "nothing is shown to beat %s",
                  kind->name);
    }
    free(defs);
}
