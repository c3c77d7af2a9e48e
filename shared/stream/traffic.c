#include "shared/stream/traffic.h"

const char *myr_traffic_name(myr_traffic_kind kind) {
    static const char *const names[MYR_TRAFFIC_KINDS] = {"headers", "ids",    "arrivals", "motion", "turrets",
                                                         "status",  "shells", "crowds",   "report"};
    return names[kind];
}
