#pragma once

#define MYR_MAX_DEFS_BYTES 4194304 // a definitions file, in bytes
#define MYR_MAX_SHELL_SPEED 100000 // a shell's speed, in px/s
#define MYR_MAX_FOOTPRINT 11       // a building's side, in tiles
#define MYR_MAX_SQUAD 100          // units that a factory turns out at a time
#define MYR_MAX_COST 1000000       // resources that one unit costs, or earns in a second
#define MYR_MAX_BUILD_SECONDS 3600 // the time to make a building or a squad, in seconds
