#include "server/sim/route/lanes.h"

#include <math.h>

// A lane lies at most this share of the distance to the bend aside, which bounds the detour.
#define MOST_SWERVE 0.6
#define DIAGONAL_TILE (MYR_TILE * 1.414)
enum { LANE_TRIES = 3, COMPASS_POINTS = 8 };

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
static double room_beside(const myr_ground *ground, myr_point point, vector outward, double room) {
    static const myr_tile compass[COMPASS_POINTS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (size_t i = 0; i < COMPASS_POINTS; i++) {
        double stride = i % 2 ? DIAGONAL_TILE : MYR_TILE;
        if ((compass[i].x * outward.x + compass[i].y * outward.y) * MYR_TILE < 0.5 * stride) continue;
        myr_tile tile = myr_tile_at(point);
        if (!myr_ground_is_free(ground, tile)) break;
        for (int32_t steps = 0; steps * stride < room; steps++) {
            tile = (myr_tile){tile.x + compass[i].x, tile.y + compass[i].y};
            if (!myr_ground_is_free(ground, tile)) room = steps * stride;
        }
    }
    return room;
}

myr_point myr_lane_at_bend(const myr_ground *ground, const myr_trip *trip, const myr_bend *bend) {
    if (bend->turn == 0 || trip->spread <= 0) return bend->at;
    vector in = unit_vector(bend->at.x - trip->from.x, bend->at.y - trip->from.y);
    vector out = unit_vector(bend->beyond.x - bend->at.x, bend->beyond.y - bend->at.y);
    vector outward = outward_of(in, out, bend->turn);

    // A member keeps its side of the formation, so lanes do not cross.
    double aside =
        (trip->goal.x - trip->destination.x) * outward.x + (trip->goal.y - trip->destination.y) * outward.y;
    double rank = MYR_CLAMP((aside / trip->spread + 1) / 2, 0, 1);
    double room = room_beside(ground, bend->at, outward, 2.0 * trip->spread);
    room = room_beside(ground, moved(bend->at, in, -MYR_TILE), outward, room);
    double lane = MYR_MIN(rank * room, MOST_SWERVE * myr_distance(trip->from, bend->at));

    // A lane from which the trail's next point shows is sure to lead on.
    for (int tries = 0; tries < LANE_TRIES && lane > MYR_TILE / 4.0; tries++) {
        myr_point point = myr_ground_line_end(ground, moved(bend->at, outward, lane));
        if (!myr_ground_line(ground, point, bend->hidden).blocked &&
            !myr_ground_line(ground, trip->from, point).blocked)
            return point;
        lane /= 2;
    }
    return bend->at;
}
