// When each tick is due. Times are by myr_now_ns.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t due_ns; // of the next tick; set it to the present to start or to go on after a pause
    // Since the log last spoke of them.
    uint32_t overruns;
    uint64_t lost_ns, logged_ns;
} myr_pacer;

// Call when a tick has ended. A short delay is made up for; a longer one moves every later tick, so that
// the match slows evenly and never races to catch up. True if the tick overran: it took over its period.
bool myr_pacer_advance(myr_pacer *pacer, uint32_t speed_percent, uint64_t began_ns, uint64_t now_ns);
