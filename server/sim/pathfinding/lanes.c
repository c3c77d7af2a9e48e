#include "server/sim/pathfinding/lanes.h"

#include <math.h>
#include <stdlib.h>

#define COLUMN_WIDTH 1.2 // in radii of the formation
#define WHEEL_COSINE 0.8 // of the angle by which a waypoint lies further round a corner
#define LEAST_LANE (MYR_TILE / 4.0)
#define DIAGONAL_TILE (MYR_TILE * 1.414)
enum { LANE_TRIES = 3, END_TRIES = 5, BYPASS_GAIN = 2 * MYR_STRAIGHT_COST, COMPASS_POINTS = 8 };

typedef struct {
    double x, y;
} vector;

static vector unit_vector(double x, double y) {
    double length = sqrt(x * x + y * y);
    return length > 0 ? (vector){x / length, y / length} : (vector){0, 0};
}

static myr_point moved(myr_point point, vector direction, double distance) {
    return (myr_point){point.x + (myr_fixed)(direction.x * distance),
                       point.y + (myr_fixed)(direction.y * distance)};
}

// The bisector on the outside of the bend. Normals give it for a slight turn, directions for a sharp one.
static vector outward_of(vector in, vector out, int turn) {
    return unit_vector(turn * (in.y + out.y) + in.x - out.x, -turn * (in.x + out.x) + in.y - out.y);
}

// The free distance toward the three points of the compass that lie nearest to `outward`.
static double room_beside(const myr_cost_grid *grid, myr_point point, vector outward, double room) {
    static const myr_tile compass[COMPASS_POINTS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (size_t i = 0; i < COMPASS_POINTS; i++) {
        double stride = i % 2 ? DIAGONAL_TILE : MYR_TILE;
        if ((compass[i].x * outward.x + compass[i].y * outward.y) * MYR_TILE < 0.5 * stride) continue;
        myr_tile tile = myr_tile_at(point);
        if (!myr_cost_grid_is_free(grid, tile)) break;
        for (int32_t steps = 0; steps * stride < room;) {
            // No obstacle is nearer than this tile's nearness says.
            int32_t ahead =
                MYR_MAX(MYR_NEAREST - 1 - (myr_cost_grid_bits(grid, tile) >> MYR_NEARNESS_SHIFT), 1);
            myr_tile next = {tile.x + compass[i].x * ahead, tile.y + compass[i].y * ahead};
            if (!myr_cost_grid_holds(grid, next)) {
                ahead = 1;
                next = (myr_tile){tile.x + compass[i].x, tile.y + compass[i].y};
            }
            if (!myr_cost_grid_is_free(grid, next)) room = steps * stride;
            tile = next;
            steps += ahead;
        }
    }
    return room;
}

static vector direction_to(myr_point from, myr_point to) {
    return unit_vector((double)to.x - from.x, (double)to.y - from.y);
}

// How far the point lies to the right of a line through `origin`.
static double right_of(myr_point origin, vector direction, myr_point point) {
    return ((double)point.y - origin.y) * direction.x - ((double)point.x - origin.x) * direction.y;
}

// From afar, the point at which the unit's way touches a circle about the corner. From close by, a point
// further round, and no further out than the unit can get without turning back.
static myr_point on_circle(myr_point from, myr_point corner, int turn, double radius) {
    double distance = myr_distance(corner, from) + 1.0;
    radius = MYR_MIN(radius, distance / WHEEL_COSINE);
    double cosine = MYR_MIN(radius / distance, WHEEL_COSINE), sine = turn * sqrt(1 - cosine * cosine);
    vector back = direction_to(corner, from);
    return moved(corner, (vector){back.x * cosine - back.y * sine, back.x * sine + back.y * cosine}, radius);
}

// What lies beyond a point that is itself past the horizon can wait for a later look.
static bool sees_both(const myr_cost_grid *grid, const myr_route_query *trip, myr_point point,
                      myr_point corner) {
    myr_point ahead = myr_within_horizon(trip, trip->from, point);
    if (myr_cost_grid_line(grid, trip->from, ahead).blocked) return false;
    return myr_distance_squared(ahead, point) ||
           !myr_cost_grid_line(grid, point, myr_within_horizon(trip, point, corner)).blocked;
}

// Narrows the circle until the unit can drive to it, and from there to the corner.
static bool find_lane(const myr_cost_grid *grid, const myr_route_query *trip, myr_point corner,
                      myr_lane *lane, myr_point *point) {
    for (int tries = 0; tries < LANE_TRIES && lane->radius_px * MYR_PX > LEAST_LANE; tries++) {
        myr_point tried =
            myr_cost_grid_line_end(grid, on_circle(trip->from, corner, lane->turn, lane->radius_px * MYR_PX));
        if (sees_both(grid, trip, tried, corner)) {
            *point = tried;
            return true;
        }
        lane->radius_px /= 2;
    }
    lane->turn = 0;
    return false;
}

// With the route's end in sight, members make for the side of it where their places are.
static myr_point beside_end(const myr_cost_grid *grid, const myr_route_query *trip, myr_point end) {
    vector way = direction_to(trip->from, end);
    double right = right_of(trip->destination, way, trip->goal);
    for (int tries = 0; tries < END_TRIES; tries++, right *= 0.7) {
        myr_point tried = myr_cost_grid_line_end(grid, moved(end, (vector){-way.y, way.x}, right));
        if (sees_both(grid, trip, tried, end)) return tried;
    }
    return end;
}

// Where a pillar or a building narrows the bend, the outer files pass on its other side.
static bool is_bypass(const myr_path_context *path, const myr_route_query *trip, const myr_corner *corner,
                      myr_point point) {
    int64_t cost = myr_cost_from(path, point);
    return cost <= corner->cost + myr_line_cost(corner->at, point, 0) / 2 &&
           cost + BYPASS_GAIN < myr_cost_from(path, trip->from) &&
           !myr_cost_grid_line(path->grid, trip->from, point).blocked;
}

// A member keeps the file that it set out in, so that lanes do not cross however the column turns.
static uint8_t file_of(const myr_route_query *trip, vector way) {
    double right = right_of(trip->destination, way, trip->goal) / (COLUMN_WIDTH * trip->spread);
    return (uint8_t)(1 + (UINT8_MAX - 1) * MYR_CLAMP(0.5 + 0.7 * right, 0, 1));
}

static double column_width(myr_fixed spread) {
    return MYR_MIN(COLUMN_WIDTH * spread, UINT16_MAX * MYR_PX);
}

myr_corner myr_corner_at(const myr_path_context *path, myr_point from, const myr_bend *bend,
                         myr_fixed widest_spread) {
    const myr_cost_grid *grid = path->grid;
    myr_corner corner = {.at = bend->at,
                         .cost = myr_cost_from(path, bend->at),
                         .turn = (int8_t)bend->turn,
                         .is_end = bend->is_end};
    if (!bend->turn || !widest_spread) return corner;
    vector in = direction_to(from, bend->at);
    vector outward = outward_of(in, direction_to(bend->at, bend->beyond), bend->turn);
    double room = room_beside(grid, bend->at, outward, column_width(widest_spread));
    corner.room_px = (uint16_t)(room_beside(grid, moved(bend->at, in, -MYR_TILE), outward, room) / MYR_PX);
    corner.outward_x = (int16_t)(outward.x * INT16_MAX);
    corner.outward_y = (int16_t)(outward.y * INT16_MAX);
    return corner;
}

myr_point myr_lane_at_corner(const myr_path_context *path, const myr_route_query *trip, myr_corner corner,
                             myr_lane *lane) {
    const myr_cost_grid *grid = path->grid;
    myr_point point = corner.at;
    if (trip->spread <= 0) return point;
    if (corner.is_end) point = beside_end(grid, trip, point);
    if (myr_lane_round_pivot(grid, trip, &point, lane) || corner.turn == 0) return point;

    double width = column_width(trip->spread), room = MYR_MIN(width, corner.room_px * MYR_PX);
    *lane = (myr_lane){.file = trip->lane.file ? trip->lane.file
                                               : file_of(trip, direction_to(trip->from, corner.at))};
    double share = (double)(corner.turn > 0 ? UINT8_MAX - lane->file : lane->file - 1) / UINT8_MAX;
    if (room < width / 2 && share * width > room) {
        vector outward = {(double)corner.outward_x / INT16_MAX, (double)corner.outward_y / INT16_MAX};
        myr_point wide = myr_cost_grid_line_end(grid, moved(corner.at, outward, share * width));
        if (myr_cost_grid_is_free(grid, myr_tile_at(wide)) && is_bypass(path, trip, &corner, wide))
            return wide;
    }

    lane->pivot_column = (uint16_t)myr_tile_at(corner.at).x;
    lane->pivot_row = (uint16_t)myr_tile_at(corner.at).y;
    lane->radius_px = (uint16_t)(share * room / MYR_PX);
    lane->turn = corner.turn;
    find_lane(grid, trip, corner.at, lane, &point);
    return point;
}

bool myr_lane_round_pivot(const myr_cost_grid *grid, const myr_route_query *trip, myr_point *waypoint,
                          myr_lane *lane) {
    myr_tile tile = {lane->pivot_column, lane->pivot_row};
    if (abs(lane->turn) != 1 || !myr_cost_grid_is_free(grid, tile)) return false;
    myr_point pivot = myr_cost_grid_clamp(grid, myr_centre_of(tile));
    vector ahead = direction_to(trip->from, *waypoint);
    double radius = MYR_MIN(lane->radius_px * MYR_PX, myr_distance(trip->from, pivot));
    double along = -right_of(trip->from, (vector){-ahead.y, ahead.x}, pivot);
    double aside = lane->turn * right_of(trip->from, ahead, pivot);
    bool cuts_corner = along > 0 && along + radius < myr_distance(trip->from, *waypoint) &&
                       aside > -MYR_TILE && aside < WHEEL_COSINE * radius - MYR_TILE;
    return cuts_corner && find_lane(grid, trip, pivot, lane, waypoint);
}
