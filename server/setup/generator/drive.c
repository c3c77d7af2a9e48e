#include "server/setup/generator/drive.h"

enum {
    STRIDE = MYR_TILE / 2, // what a tank drives between two questions
    MOST_STRIDES = 1 << 24,
};

myr_drive myr_drive_trip(myr_routes *routes, myr_route_query trip) {
    myr_drive drive = {0};
    trip.waypoint = trip.from;
    for (uint32_t stride = 0; stride < MOST_STRIDES && !drive.arrived; stride++) {
        myr_routes_work(routes);
        myr_route_step step = myr_routes_query(routes, &trip);
        trip.waypoint = step.waypoint;
        trip.lane = step.lane;
        if (step.status == MYR_ROUTE_PENDING) {
            drive.waited_ticks++;
            continue;
        }
        myr_fixed distance = myr_distance(trip.from, step.waypoint);
        drive.arrived = step.status == MYR_ROUTE_DIRECT;
        double share = drive.arrived || distance <= STRIDE ? 1 : (double)STRIDE / distance;
        trip.from.x += (myr_fixed)((step.waypoint.x - trip.from.x) * share);
        trip.from.y += (myr_fixed)((step.waypoint.y - trip.from.y) * share);
        drive.length_tiles += share * distance / MYR_TILE;
    }
    drive.end = trip.from;
    return drive;
}
