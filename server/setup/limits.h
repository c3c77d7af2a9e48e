#pragma once

#define MYR_MAX_SCENARIO_BYTES 67108864   // a scenario file, in bytes
#define MYR_MAX_SCENARIO_ENTRIES 200000   // unit entries, and likewise orders, in a scenario file
#define MYR_MAX_WORKLOAD_UNITS 2000000    // units that a workload or a scenario file places
#define MYR_MAX_UNIT_CAP 100000           // units that one player may produce up to
#define MYR_MAX_INCOME_PERCENT 100000     // the host's scale for income, in percent
#define MYR_MAX_START_RESOURCES 100000000 // resources that a player starts with
