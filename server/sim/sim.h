// The simulation: deterministic, and unaware of sockets, clocks and files. One thread calls it.
#pragma once

#include "server/sim/scenario.h"

#define MYR_RULES_VERSION 2 // rises whenever the same orders would end in another hash

typedef struct myr_sim myr_sim;

// Called before each system with its index, and after the last with myr_system_count().
typedef void myr_system_probe(void *context, uint32_t system);

typedef enum {
    MYR_NOBODY_CAN_BUILD,
    MYR_SITE_NOT_REACHED,
    MYR_SITE_DESTROYED,
    MYR_NO_ROOM_FOR_SITE, // also when the builder has finished the building
} myr_build_ending;

// Called when an order to build is dropped: for MYR_SITE_NOT_REACHED by any worker, else by the tick's
// thread.
typedef void myr_build_observer(void *context, const myr_frame *frame, myr_placement wanted,
                                myr_build_ending why);

typedef enum {
    MYR_PLAYER_QUEUES_FULL, // no unit takes the order
    MYR_UNIT_QUEUE_FULL,    // the others take it
    MYR_FACTORY_QUEUE_FULL, // it takes as many squads as fit
    MYR_NOBODY_CAN_HIT,     // the target of an attack
    MYR_CANNOT_LAUNCH,      // a boat, from some of the factories
    MYR_TOO_VITAL,          // to be demolished or given; the others are
    MYR_TARGET_UNKNOWN,     // dead or hidden: to tell them apart would be a leak through the fog
    MYR_TARGET_IS_FRIEND,
    MYR_TARGET_IS_ENEMY,
    MYR_NO_SUCH_ALLY,
    MYR_NO_ROOM_FOR_GIFT, // as many units as fit change hands
    MYR_ORDER_REFUSAL_COUNT,
} myr_order_refusal;

// Called by the tick's thread.
typedef void myr_refusal_observer(void *context, const myr_frame *frame, const myr_order *order,
                                  myr_order_refusal why);

// None of this changes a result.
typedef struct {
    myr_workers *workers; // borrowed; NULL runs all on the calling thread
    bool disable_simd;
    bool brute_force_search; // a baseline for benchmarks: target search ignores the grid
    myr_system_probe *probe;
    void *probe_context;
    myr_build_observer *on_build_ended;
    myr_refusal_observer *on_order_refused;
    void *observer_context;
} myr_sim_config;

typedef struct {
    uint64_t shots, hits, kills, built, unit_ticks;
} myr_totals;

// Work done since this process made or loaded the simulation.
typedef struct {
    uint64_t searches, search_candidates, shell_steps, shell_candidates;
} myr_work_counts;

myr_sim *myr_sim_create(const myr_scenario *scenario, const myr_sim_config *config);
void myr_sim_destroy(myr_sim *sim);

// Applies the orders in turn, then runs one tick. Any order is safe; what makes no sense is ignored.
// `units_touched`, unless NULL, gets one count for each order.
void myr_sim_tick(myr_sim *sim, const myr_order *orders, uint32_t order_count, uint32_t *units_touched);

// Brings the frame's order reports up to date. Between ticks.
void myr_sim_report_orders(myr_sim *sim);

// In a pause, players should see what they have selected and what their factories will make. A preview lets
// such orders act on the frame, and its end puts all back. No tick may run in between.
typedef struct myr_preview myr_preview;
myr_preview *myr_preview_begin(myr_sim *sim);
// Any other order is ignored.
void myr_preview_order(myr_preview *preview, const myr_order *order);
void myr_preview_end(myr_preview *preview);

// The live state and the last tick's events, good until the next tick. Its id index may be stale.
const myr_frame *myr_sim_frame(const myr_sim *sim);
const char *myr_sim_tag(const myr_sim *sim, myr_id unit);
// Those of its config, which its own thread may use between ticks.
myr_workers *myr_sim_workers(const myr_sim *sim);
uint64_t myr_sim_seed(const myr_sim *sim);
myr_totals myr_sim_totals(const myr_sim *sim);
myr_work_counts myr_sim_work_counts(const myr_sim *sim);
const char *myr_sim_simd_name(const myr_sim *sim); // "avx512", "avx2", "neon" or "off"

bool myr_sim_is_scripted(const myr_sim *sim);

// What a script has said in the last tick. That of its on_start counts for the first.
typedef struct {
    int player; // the only one who is told, or MYR_NOBODY for all
    char text[MYR_MAX_CHAT_BYTES];
} myr_notice;

uint32_t myr_sim_notices(const myr_sim *sim, const myr_notice **notices);
// Why the frame has `script_failed`, with the file and the line.
const char *myr_sim_script_failure(const myr_sim *sim);

uint32_t myr_system_count(void);
const char *myr_system_name(uint32_t system);

// Of the whole state, whatever the order of its rows.
uint64_t myr_sim_hash(myr_sim *sim);
// The whole state but for the map and the definitions, as tagged columns.
void myr_sim_save(myr_sim *sim, myr_writer *writer);
// Checks every value. NULL on failure.
myr_sim *myr_sim_load(myr_reader *reader, const myr_map *map, const myr_defs *defs,
                      const myr_sim_config *config, myr_error *error);

// Counts broken invariants, and describes the first with its tick and unit. An allocation during a tick is
// one.
uint32_t myr_sim_check(myr_sim *sim, myr_error *first);
