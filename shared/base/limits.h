// Every limit on the size, nesting and rate of outside input. docs/limits.md lists them.
#pragma once

// The world
#define MYR_MAX_PLAYERS 16
#define MYR_MAX_UNITS 4000000
#define MYR_MAX_MAP_TILES 4096 // a side
#define MYR_MAX_THREADS 64

// Unit definitions
#define MYR_MAX_KINDS 128
#define MYR_MAX_TURRETS 16   // on one kind
#define MYR_MAX_HIT_BOXES 16 // on one kind
#define MYR_MAX_SPEED 1800   // px/s
#define MYR_MAX_RADIUS 2048  // px, of a body or a hit box
#define MYR_MAX_RANGE 30000  // px, of a weapon or of sight
#define MYR_MAX_HEALTH 1000000
#define MYR_MAX_RELOAD_TICKS 32000
#define MYR_MAX_FLIGHT_TICKS 4000
#define MYR_MAX_SHELLS_PER_TURRET 64 // in flight at once

// Orders
#define MYR_MAX_ORDER_IDS 8192
#define MYR_MAX_QUEUED_ORDERS 64 // for one unit
#define MYR_MAX_PRODUCTION_QUEUE 32
#define MYR_MAX_BUILDINGS 16384

// Names and text
#define MYR_MAX_NAME_BYTES 64 // with the closing zero
#define MYR_MAX_JSON_DEPTH 64
