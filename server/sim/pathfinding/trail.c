#include "server/sim/pathfinding/trail.h"

enum {
    MOST_LEGS = 64, // how many sectors ahead a unit looks
    MOST_MEETING_LEGS = 16,
    LEAST_WAYPOINT = 2 * MYR_TILE,
};

// The trail crosses one sector in each leg.
typedef struct {
    myr_tile start;
    myr_way way;
} leg;

// A tile of the trail, with the cost from there to the root.
typedef struct {
    myr_tile tile;
    int32_t cost;
} mark;

static leg leg_from(const myr_course *course, myr_tile start) {
    return (leg){start, myr_field_way(course->field, course->search, start)};
}

static bool is_last(const myr_course *course, leg l) {
    return myr_same_tile(l.start, course->field->root) || l.way.cost == MYR_UNREACHED;
}

static leg leg_after(const myr_course *course, leg l) {
    if (l.way.door == MYR_TO_ROOT) return (leg){course->field->root, {0, MYR_TO_ROOT}};
    const myr_sector *sector =
        myr_chart_sector(course->search->chart, myr_sector_of(course->ground, l.start));
    myr_tile corner = {l.start.x & -MYR_SECTOR_SIDE, l.start.y & -MYR_SECTOR_SIDE};
    myr_tile door = myr_tile_of_spot(corner, sector->doors[l.way.door].spot);
    return leg_from(course, myr_step_through(door, sector->doors[l.way.door].side));
}

// The costs to the end of one leg, from each spot of its sector.
typedef struct {
    const myr_flood *flood;
    uint32_t source;
    const int16_t *home;
} slope;

static inline int32_t height_at(const slope *s, int32_t x, int32_t y) {
    if ((uint32_t)(x | y) >= MYR_SECTOR_SIDE) return MYR_FLOOD_UNREACHED;
    int32_t spot = y * MYR_SECTOR_SIDE + x;
    return s->flood ? s->flood->from[spot].to[s->source] : s->home[spot];
}

static myr_tile step_down(const myr_ground *ground, const slope *s, myr_tile tile) {
    static const myr_tile steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    int32_t x = tile.x % MYR_SECTOR_SIDE, y = tile.y % MYR_SECTOR_SIDE, height = height_at(s, x, y);
    int32_t weight = myr_ground_weight(ground, tile);
    for (size_t i = 0;; i++) {
        MYR_ASSERT(i < MYR_COUNT_OF(steps));
        int32_t drop = height - height_at(s, x + steps[i].x, y + steps[i].y);
        if (drop <= 0) continue;
        myr_tile next = {tile.x + steps[i].x, tile.y + steps[i].y};
        if (drop == myr_step_cost(weight, myr_ground_weight(ground, next), i >= 4) &&
            height_at(s, x + steps[i].x, y) < MYR_FLOOD_UNREACHED &&
            height_at(s, x, y + steps[i].y) < MYR_FLOOD_UNREACHED)
            return next;
    }
}

// Writes the tiles of a leg, from its start to the start of the next, and returns how many.
static uint32_t walk(const myr_course *course, leg l, leg next, mark marks[MYR_SECTOR_TILES + 1]) {
    const myr_sector *sector =
        myr_chart_sector(course->search->chart, myr_sector_of(course->ground, l.start));
    slope s = {.home = course->field->home};
    if (l.way.door != MYR_TO_ROOT)
        s = (slope){sector->floods[l.way.door / MYR_FLOOD_SOURCES], l.way.door % MYR_FLOOD_SOURCES, s.home};
    int32_t top = height_at(&s, l.start.x % MYR_SECTOR_SIDE, l.start.y % MYR_SECTOR_SIDE);
    uint32_t count = 0;
    for (myr_tile tile = l.start;; tile = step_down(course->ground, &s, tile)) {
        int32_t height = height_at(&s, tile.x % MYR_SECTOR_SIDE, tile.y % MYR_SECTOR_SIDE);
        marks[count++] = (mark){tile, l.way.cost - top + height};
        if (height == 0) break;
    }
    if (l.way.door != MYR_TO_ROOT) marks[count++] = (mark){next.start, next.way.cost};
    return count;
}

static myr_point point_of(const myr_course *course, myr_tile tile) {
    if (myr_same_tile(tile, course->field->root)) return course->end;
    return myr_ground_clamp(course->ground, myr_centre_of(tile));
}

// A unit looking along its trail.
typedef struct {
    const myr_course *course;
    myr_point from;
    leg legs[MOST_LEGS];
    uint32_t leg_count;
    myr_line refused; // the last line that was no short cut
} lookout;

// The leg of that index, or the last one if there are fewer.
static uint32_t reach_leg(lookout *look, uint32_t index) {
    while (look->leg_count <= MYR_MIN(index, MOST_LEGS - 1) &&
           !is_last(look->course, look->legs[look->leg_count - 1])) {
        look->legs[look->leg_count] = leg_after(look->course, look->legs[look->leg_count - 1]);
        look->leg_count++;
    }
    return MYR_MIN(index, look->leg_count - 1);
}

// A line over rough ground is a short cut only if it costs no more than the trail.
static bool is_short_cut(lookout *look, mark m) {
    myr_point to = point_of(look->course, m.tile);
    myr_line line = myr_ground_line(look->course->ground, look->from, to);
    int32_t by_trail = look->legs[0].way.cost - m.cost + MYR_DIAGONAL_COST + look->course->slack;
    if (!line.blocked &&
        (line.rough_share == 0 || myr_line_cost(look->from, to, line.rough_share) <= by_trail))
        return true;
    look->refused = line;
    return false;
}

static bool sees_leg(lookout *look, uint32_t index) {
    return is_short_cut(look, (mark){look->legs[index].start, look->legs[index].way.cost});
}

// Gallops ahead, then bisects, to a leg whose start is seen while the next one's is not.
static uint32_t last_leg_seen(lookout *look) {
    uint32_t seen = 0, hidden = reach_leg(look, 2);
    while (hidden > seen && sees_leg(look, hidden)) {
        seen = hidden;
        hidden = reach_leg(look, 2 * seen);
    }
    while (hidden - seen > 1) {
        uint32_t middle = (seen + hidden) / 2;
        *(sees_leg(look, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

static int turn_between(myr_point from, myr_point seen, myr_point hidden) {
    int64_t cross =
        (int64_t)(seen.x - from.x) * (hidden.y - from.y) - (int64_t)(seen.y - from.y) * (hidden.x - from.x);
    return (cross > 0) - (cross < 0);
}

// The last point seen may lie far past the corner that hides the next one, and the bend is at that corner.
static myr_point pull_to_corner(const lookout *look, myr_point seen, myr_point hidden) {
    double to_corner = look->refused.clear_share * myr_distance(look->from, hidden) + 1.5 * MYR_TILE;
    double share = MYR_MAX(to_corner, LEAST_WAYPOINT) / (myr_distance(look->from, seen) + 1);
    return share < 1 ? myr_point_between(look->from, seen, share) : seen;
}

myr_bend myr_trail_first_bend(const myr_course *course, myr_point from) {
    lookout look;
    look.course = course;
    look.from = from;
    look.refused = (myr_line){0};
    look.legs[0] = leg_from(course, myr_tile_at(from));
    look.leg_count = 1;
    uint32_t index = last_leg_seen(&look);
    if (index == look.leg_count - 1)
        return (myr_bend){point_of(course, look.legs[index].start),
                          .is_end = is_last(course, look.legs[index])};

    mark marks[MYR_SECTOR_TILES + 1];
    uint32_t seen = 0, hidden = walk(course, look.legs[index], look.legs[index + 1], marks) - 1;
    while (hidden - seen > 1) {
        uint32_t middle = (seen + hidden) / 2;
        *(is_short_cut(&look, marks[middle]) ? &seen : &hidden) = middle;
    }
    myr_bend bend = {.at = point_of(course, marks[seen].tile),
                     .hidden = point_of(course, marks[hidden].tile)};
    // Only a corner's margin can hide the very next tile, and a unit slides along that.
    if (index == 0 && seen == 0) return (myr_bend){.at = bend.hidden};
    bend.turn = turn_between(from, bend.at, bend.hidden);
    bend.beyond = point_of(course, look.legs[reach_leg(&look, index + 2)].start);
    if (look.refused.blocked) bend.at = pull_to_corner(&look, bend.at, bend.hidden);
    return bend;
}

bool myr_trail_meet(const myr_course *course, myr_point from, myr_point goal, myr_point *meeting) {
    leg l = leg_from(course, myr_tile_at(goal));
    for (uint32_t legs = 0; legs < MOST_MEETING_LEGS && !is_last(course, l); legs++) {
        mark marks[MYR_SECTOR_TILES + 1];
        leg next = leg_after(course, l);
        uint32_t count = walk(course, l, next, marks);
        for (uint32_t i = 0; i + 1 < count; i++) {
            *meeting = point_of(course, marks[i].tile);
            if (myr_same_tile(marks[i + 1].tile, myr_tile_at(from)) ||
                !myr_ground_line(course->ground, from, *meeting).blocked)
                return true;
        }
        l = next;
    }
    return false;
}
