// The table of state must leave nothing out, or the tests of determinism would not see it differ.
#include "tests/server/arena/arena.h"

#include "server/sim/bots/bots.h"
#include "server/sim/combat/combat.h"
#include "server/sim/scripts/scripts.h"
#include "server/sim/state/table.h"

#include <string.h>

static void open_skirmish(void) {
    arena_open((myr_setup_options){.scenario = "combined-arms", .bots = 2, .seed = 3}, NULL);
    while (!arena.sim->ids.free_count || !arena.sim->combat->shells.count) arena_run(10);
}

TestSuite(state, .init = open_skirmish, .fini = arena_close);

Test(state, every_column_has_one_entry) {
    const struct {
        myr_state_place place;
        size_t first, count, size;
    } tables[] = {{MYR_IN_SLOTS, 0, sizeof(myr_nav_state) / sizeof(uint32_t), sizeof(uint32_t)},
                  {MYR_IN_UNITS, offsetof(myr_units, columns), MYR_UNIT_COLUMNS, sizeof(uint32_t *)},
                  {MYR_IN_SHELLS, offsetof(myr_shells, columns), MYR_SHELL_COLUMNS, sizeof(uint32_t *)}};
    for (size_t table = 0; table < MYR_COUNT_OF(tables); table++) {
        for (size_t column = 0; column < tables[table].count; column++) {
            uint32_t entries = 0;
            MYR_FOR_STATE_ENTRIES(entry) {
                entries += entry->place == tables[table].place &&
                           entry->offset == tables[table].first + column * tables[table].size;
            }
            cr_expect_eq(entries, 1, "column %zu of table %zu has %u entries in state/table.c", column, table,
                         entries);
        }
    }
}

Test(state, tags_are_unique) {
    MYR_FOR_STATE_ENTRIES(entry) {
        cr_expect_eq(strlen(entry->tag), MYR_TAG_BYTES);
        for (const myr_state_entry *other = entry + 1; other->tag; other++)
            cr_expect_str_neq(entry->tag, other->tag);
    }
}

Test(state, changing_any_column_changes_the_hash) {
    uint64_t before = myr_sim_hash(arena.sim);
    MYR_FOR_STATE_ENTRIES(entry) {
        if (entry->write) continue;
        myr_state_column column = myr_column_of(arena.sim, entry);
        uint32_t *word =
            (uint32_t *)(column.first + (myr_rows_in(arena.sim, entry->place) - 1) * column.stride);
        uint32_t kept = *word;
        *word = !kept; // also a row that exists
        cr_expect_neq(myr_sim_hash(arena.sim), before, "%s", entry->tag);
        *word = kept;
        cr_assert_eq(myr_sim_hash(arena.sim), before);
    }
}

// Each changes one record, and no other entry.
static void change_rules(myr_sim *sim) {
    sim->match.income_percent++;
}
static void change_progress(myr_sim *sim) {
    sim->totals.hits++;
}
static void change_players(myr_sim *sim) {
    sim->frame.players[1].resources++;
}
static void change_ids(myr_sim *sim) {
    sim->ids.latest[0] += 1U << MYR_SLOT_BITS;
}
static void change_free_slots(myr_sim *sim) {
    sim->ids.free_slots[sim->ids.first_free]++;
}
static void change_queues(myr_sim *sim) {
    myr_queue_append(&sim->queues, 0, 0, (myr_unit_order){0});
}
static void change_attacks(myr_sim *sim) {
    sim->queues.last_attack[0]++;
}
static void change_targets(myr_sim *sim) {
    sim->queues.targets[0].id++;
}
static void change_turrets(myr_sim *sim) {
    sim->frame.units.more_turrets[0].gun++;
}
static void change_buildings(myr_sim *sim) {
    sim->frame.building_count++;
}
static void change_classes(myr_sim *sim) {
    sim->absent_classes ^= 1U << 31;
}
static void change_routes(myr_sim *sim) {
    myr_routes_work(sim->routes);
}

static void change_roles(myr_sim *sim) {
    sim->frame.players[1].role = MYR_SCRIPT_SEAT;
}

static void change_kills(myr_sim *sim) {
    sim->frame.players[1].kills++;
}

static void change_script(myr_sim *sim) {
    sim->script = myr_script_create(sim, &(myr_scenario_script){.text = ""});
}

static void change_bots(myr_sim *sim) {
    myr_bots_destroy(sim->bots);
    sim->bots = myr_bots_create(sim); // which remember nothing
}

Test(state, changing_any_record_changes_the_hash) {
    const struct {
        const char *tag;
        void (*change)(myr_sim *sim);
    } changes[] = {{"mtch", change_rules},   {"prog", change_progress},   {"plyr", change_players},
                   {"Pids", change_ids},     {"free", change_free_slots}, {"queu", change_queues},
                   {"atck", change_attacks}, {"turr", change_turrets},    {"econ", change_buildings},
                   {"bots", change_bots},    {"rout", change_routes},     {"trgt", change_targets},
                   {"role", change_roles},   {"scpt", change_script},     {"clss", change_classes},
                   {"kill", change_kills}};
    arena.sim->has_pursuits = true;
    MYR_FOR_STATE_ENTRIES(entry) {
        if (!entry->write) continue;
        uint64_t before = myr_sim_hash(arena.sim);
        for (size_t i = 0; i < MYR_COUNT_OF(changes); i++)
            if (!strcmp(changes[i].tag, entry->tag)) changes[i].change(arena.sim);
        cr_expect_neq(myr_sim_hash(arena.sim), before, "%s is not hashed, or this test does not change it",
                      entry->tag);
    }
}
