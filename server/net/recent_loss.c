#include "server/net/recent_loss.h"

#include "shared/base/clock.h"

#include <math.h>

#define FADING_SECONDS 5.0

void myr_recent_loss_update(myr_recent_loss *loss, uint64_t total_packets, uint64_t total_lost,
                            uint64_t now_ns) {
    double kept = exp(-(double)(now_ns - loss->updated_ns) / MYR_NS_PER_SECOND / FADING_SECONDS);
    *loss = (myr_recent_loss){.packets = loss->packets * kept + (double)(total_packets - loss->total_packets),
                              .lost = loss->lost * kept + (double)(total_lost - loss->total_lost),
                              .total_packets = total_packets,
                              .total_lost = total_lost,
                              .updated_ns = now_ns};
}
