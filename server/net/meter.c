#include "server/net/meter.h"

#include "shared/base/clock.h"
#include "shared/base/error.h"

static uint32_t *newest(myr_meter *meter) {
    return &meter->slots[meter->newest_slot % MYR_COUNT_OF(meter->slots)];
}

uint32_t myr_meter_read(myr_meter *meter, uint64_t now_ns) {
    uint64_t slot = now_ns / (MYR_NS_PER_SECOND / MYR_METER_SLOTS_PER_SECOND);
    while (meter->newest_slot < slot) {
        meter->newest_slot = meter->total ? meter->newest_slot + 1 : slot;
        meter->total -= *newest(meter);
        *newest(meter) = 0;
    }
    return meter->total;
}

void myr_meter_add(myr_meter *meter, uint32_t bytes, uint64_t now_ns) {
    meter->total = myr_meter_read(meter, now_ns) + bytes;
    *newest(meter) += bytes;
}
