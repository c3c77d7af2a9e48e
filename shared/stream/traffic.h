// Bytes of the state stream by the kind of data, for tuning.
#pragma once

typedef enum {
    MYR_TRAFFIC_HEADERS,
    MYR_TRAFFIC_IDS,
    MYR_TRAFFIC_ARRIVALS,
    MYR_TRAFFIC_MOTION,
    MYR_TRAFFIC_TURRETS,
    MYR_TRAFFIC_STATUS, // health and flags
    MYR_TRAFFIC_SHELLS,
    MYR_TRAFFIC_CROWDS,
    MYR_TRAFFIC_PLAYER_STATE,
    MYR_TRAFFIC_KINDS
} myr_traffic_kind;

typedef struct {
    double bytes[MYR_TRAFFIC_KINDS];
} myr_traffic;

const char *myr_traffic_name(myr_traffic_kind kind);
