// From a host's choices to the scenario that a match starts from.
#pragma once

#include "server/sim/scenario.h"
#include "shared/base/cli.h"
#include "shared/base/limits.h"
#include "shared/base/paths.h"
#include "shared/world/thumbnail.h"

#define MYR_RANDOM_MAP "random" // in place of a map's name: one generated from the seed

typedef enum { MYR_FOG_DEFAULT, MYR_FOG_ON, MYR_FOG_OFF } myr_fog_choice;

// Zero selects the default, but for the seed. Texts are borrowed.
typedef struct {
    const char *scenario; // a workload, a shipped scenario or a file; by default "skirmish"
    const char *map;      // a shipped map or a file, in place of the scenario's
    const char *defs;     // a file of definitions on top of the shipped ones
    uint32_t units;       // the size of a workload, or of a mode that has sizes
    myr_option_choices choices;
    uint64_t seed;
    uint32_t fog;                      // myr_fog_choice
    uint32_t income_percent, unit_cap; // the cap is for each player
    uint32_t players;         // seats in a skirmish, or open ones; by default two, or as many as the bots
    uint32_t teams;           // shares the seats, in order, among this many teams
    uint32_t bots;            // take the last seats
    bool keeps_seat;          // the bots leave the first one, if they would take all
    uint32_t bot_level_count; // the last level holds for the remaining bots
    uint8_t bot_levels[MYR_MAX_PLAYERS]; // myr_bot_level

    // A lobby's seats, in place of `players`, `teams` and `bots`. In a skirmish, seat K starts at the map's
    // start K if it is taken. Any other scenario says itself which seats there are, and takes from here
    // only their teams and bots.
    uint32_t seat_count;
    myr_seat seats[MYR_MAX_PLAYERS];
} myr_setup_options;

// Sets `options` to the defaults, and adds the flags that fill it, such as --scenario and --bots.
void myr_setup_add_flags(myr_cli *flags, myr_setup_options *options);

// The scenario owns its map and definitions. NULL on bad input, which the error names.
myr_scenario *myr_setup_load(const myr_setup_options *options, myr_error *error);
void myr_setup_free(myr_scenario *scenario);

// The path itself, or for a mode's folder NAME the file NAME.json in it.
myr_path myr_scenario_file_of(const char *path);

// Whether the scenario is one of the workloads, which a soak runs for a fixed number of ticks.
bool myr_setup_is_workload(const myr_setup_options *options);
// If `units` is given to a scenario that does not take it.
void myr_setup_warn_of_idle_size(const myr_setup_options *options);

// Something that a lobby can offer.
typedef struct {
    char name[MYR_MAX_NAME_BYTES], description[MYR_MAX_DESCRIPTION_BYTES];
    uint32_t seats; // the most that it has; 0 for the skirmish, where the map decides
    bool sized;     // takes `units`
    bool is_workload, is_scripted;
    bool has_own_map;       // a scenario whose units are placed for one map
    myr_thumbnail *picture; // may be NULL
    char *source;           // what myr_setup_options calls it, which may be a path
} myr_catalog_entry;

// The shipped ones of catalog.h, without their sources and pictures. Both return how many they wrote.
uint32_t myr_setup_list_scenarios(myr_catalog_entry *entries, uint32_t capacity);
uint32_t myr_setup_list_maps(myr_catalog_entry *entries, uint32_t capacity);
