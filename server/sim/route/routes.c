#include "server/sim/route/routes.h"

#include <stdlib.h>

#include "shared/base/memory.h"

struct myr_routes {
    const myr_map *map;
};

myr_routes *myr_routes_create(const myr_map *map) {
    myr_routes *routes = MYR_NEW(myr_routes);
    routes->map = map;
    return routes;
}
void myr_routes_destroy(myr_routes *routes) {
    free(routes);
}
const uint8_t *myr_routes_ground(const myr_routes *routes) {
    (void)routes;
    return NULL;
}
void myr_routes_set_building(myr_routes *routes, uint32_t column, uint32_t row, uint32_t side,
                             bool standing) {
    (void)routes, (void)column, (void)row, (void)side, (void)standing;
}
myr_route_step myr_routes_ask(myr_routes *routes, const myr_trip *trip) {
    (void)routes;
    return (myr_route_step){MYR_ROUTE_DIRECT, trip->goal};
}
myr_point myr_routes_landmark(const myr_routes *routes, myr_point goal) {
    (void)routes;
    return goal;
}
void myr_routes_work(myr_routes *routes) {
    (void)routes;
}
bool myr_routes_line_is_clear(const myr_routes *routes, myr_point from, myr_point to) {
    (void)routes, (void)from, (void)to;
    return true;
}
myr_point myr_routes_nearest_free(const myr_routes *routes, myr_point point) {
    (void)routes;
    return point;
}
uint64_t myr_routes_hash(const myr_routes *routes) {
    (void)routes;
    return 0;
}
void myr_routes_save(const myr_routes *routes, myr_writer *writer) {
    (void)routes, (void)writer;
}
bool myr_routes_load(myr_routes *routes, myr_reader *reader, myr_error *error) {
    (void)routes, (void)reader, (void)error;
    return true;
}
