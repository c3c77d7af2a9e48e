#include "server/sim/pathfinding/string_pulling.h"

enum {
    MOST_SEGMENTS = 64, // how many sectors ahead a unit looks
    // A unit looks for the path from its place at the start of each segment this near, and along those much
    // nearer.
    FAR_MEETING = 48 * MYR_TILE,
    NEAR_MEETING = 10 * MYR_TILE,
    MEETING_STRIDE = 3, // in tiles of that path
    FIRST_SEGMENTS = 2, // near the place, which are tried from any distance
    LEAST_WAYPOINT = 2 * MYR_TILE,
};

// The path crosses one sector in each segment.
typedef struct {
    myr_tile start;
    myr_sector_exit way;
} segment;

// A tile of the path, with the cost from there to the root.
typedef struct {
    myr_tile tile;
    int32_t cost;
} path_tile;

static segment segment_from(const myr_path_context *path, myr_tile start) {
    return (segment){start, myr_path_search_exit(path->search, path->pool, start)};
}

static bool is_last(const myr_path_context *path, segment l) {
    return myr_same_tile(l.start, path->search->root) || l.way.cost == MYR_UNREACHED;
}

static segment segment_after(const myr_path_context *path, segment l) {
    if (l.way.portal == MYR_TO_ROOT) return (segment){path->search->root, {0, MYR_TO_ROOT}};
    const myr_sector *sector = myr_graph_sector(path->search->graph, myr_sector_of(path->grid, l.start));
    myr_tile corner = {l.start.x & -MYR_SECTOR_SIDE, l.start.y & -MYR_SECTOR_SIDE};
    myr_tile portal = myr_tile_in_sector(corner, sector->portals[l.way.portal].index);
    return segment_from(path, myr_step_through(portal, sector->portals[l.way.portal].side));
}

// The costs to the end of one segment, from each local index of its sector.
typedef struct {
    const myr_integration_field *field;
    uint32_t source;
    const int16_t *root_costs;
} slope;

static inline int32_t height_at(const slope *s, int32_t x, int32_t y) {
    if ((uint32_t)(x | y) >= MYR_SECTOR_SIDE) return MYR_FIELD_UNREACHED;
    int32_t index = y * MYR_SECTOR_SIDE + x;
    return s->field ? s->field->from[index].to[s->source] : s->root_costs[index];
}

static myr_tile step_down(const myr_cost_grid *grid, const slope *s, myr_tile tile) {
    static const myr_tile steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    int32_t x = tile.x % MYR_SECTOR_SIDE, y = tile.y % MYR_SECTOR_SIDE, height = height_at(s, x, y);
    int32_t weight = myr_cost_grid_weight(grid, tile);
    for (size_t i = 0;; i++) {
        MYR_ASSERT(i < MYR_COUNT_OF(steps));
        int32_t drop = height - height_at(s, x + steps[i].x, y + steps[i].y);
        if (drop <= 0) continue;
        myr_tile next = {tile.x + steps[i].x, tile.y + steps[i].y};
        if (drop == myr_step_cost(weight, myr_cost_grid_weight(grid, next), i >= 4) &&
            height_at(s, x + steps[i].x, y) < MYR_FIELD_UNREACHED &&
            height_at(s, x, y + steps[i].y) < MYR_FIELD_UNREACHED)
            return next;
    }
}

// Writes the tiles of a segment, from its start to the start of the next, and returns how many.
static uint32_t walk(const myr_path_context *path, segment l, segment next,
                     path_tile tiles[MYR_SECTOR_TILES + 1]) {
    const myr_sector *sector = myr_graph_sector(path->search->graph, myr_sector_of(path->grid, l.start));
    slope s = {.root_costs = path->search->root_costs};
    if (l.way.portal != MYR_TO_ROOT)
        s = (slope){sector->fields[l.way.portal / MYR_FIELD_SOURCES], l.way.portal % MYR_FIELD_SOURCES,
                    s.root_costs};
    int32_t top = height_at(&s, l.start.x % MYR_SECTOR_SIDE, l.start.y % MYR_SECTOR_SIDE);
    uint32_t count = 0;
    for (myr_tile tile = l.start;; tile = step_down(path->grid, &s, tile)) {
        int32_t height = height_at(&s, tile.x % MYR_SECTOR_SIDE, tile.y % MYR_SECTOR_SIDE);
        tiles[count++] = (path_tile){tile, l.way.cost - top + height};
        if (height == 0) break;
    }
    if (l.way.portal != MYR_TO_ROOT) tiles[count++] = (path_tile){next.start, next.way.cost};
    return count;
}

static myr_point point_of(const myr_path_context *path, myr_tile tile) {
    return myr_cost_grid_clamp(path->grid, myr_centre_of(tile));
}

// A unit looking along its path.
typedef struct {
    const myr_path_context *path;
    myr_point from;
    segment segments[MOST_SEGMENTS];
    uint32_t segment_count;
    myr_line refused; // the last line that was no short cut
} path_scan;

// The segment of that index, or the last one if there are fewer.
static uint32_t reach_segment(path_scan *scan, uint32_t index) {
    while (scan->segment_count <= MYR_MIN(index, MOST_SEGMENTS - 1) &&
           !is_last(scan->path, scan->segments[scan->segment_count - 1])) {
        scan->segments[scan->segment_count] =
            segment_after(scan->path, scan->segments[scan->segment_count - 1]);
        scan->segment_count++;
    }
    return MYR_MIN(index, scan->segment_count - 1);
}

// A line over rough ground is a short cut only if it costs no more than the path.
static bool is_short_cut(path_scan *scan, path_tile m) {
    myr_point to = point_of(scan->path, m.tile);
    myr_line line = myr_cost_grid_line(scan->path->grid, scan->from, to);
    int32_t by_path = scan->segments[0].way.cost - m.cost + MYR_DIAGONAL_COST + scan->path->slack;
    if (!line.blocked &&
        (line.rough_share == 0 || myr_line_cost(scan->from, to, line.rough_share) <= by_path))
        return true;
    scan->refused = line;
    return false;
}

static bool sees_segment(path_scan *scan, uint32_t index) {
    return is_short_cut(scan, (path_tile){scan->segments[index].start, scan->segments[index].way.cost});
}

// Gallops ahead, then bisects, to a segment whose start is seen while the next one's is not.
static uint32_t last_segment_seen(path_scan *scan) {
    uint32_t seen = 0, hidden = reach_segment(scan, 2);
    while (hidden > seen && sees_segment(scan, hidden)) {
        seen = hidden;
        hidden = reach_segment(scan, 2 * seen);
    }
    while (hidden - seen > 1) {
        uint32_t middle = (seen + hidden) / 2;
        *(sees_segment(scan, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

static int turn_between(myr_point from, myr_point seen, myr_point hidden) {
    int64_t cross =
        (int64_t)(seen.x - from.x) * (hidden.y - from.y) - (int64_t)(seen.y - from.y) * (hidden.x - from.x);
    return (cross > 0) - (cross < 0);
}

// The last point seen may lie far past the corner that hides the next one, and the bend is at that corner.
static myr_point pull_to_corner(const path_scan *scan, myr_point seen, myr_point hidden) {
    double to_corner = scan->refused.clear_share * myr_distance(scan->from, hidden) + 1.5 * MYR_TILE;
    double share = MYR_MAX(to_corner, LEAST_WAYPOINT) / (myr_distance(scan->from, seen) + 1);
    return share < 1 ? myr_point_between(scan->from, seen, share) : seen;
}

myr_bend myr_path_first_bend(const myr_path_context *path, myr_point from) {
    path_scan scan;
    scan.path = path;
    scan.from = from;
    scan.refused = (myr_line){0};
    scan.segments[0] = segment_from(path, myr_tile_at(from));
    scan.segment_count = 1;
    uint32_t index = last_segment_seen(&scan);
    if (index == scan.segment_count - 1)
        return (myr_bend){point_of(path, scan.segments[index].start),
                          .is_end = is_last(path, scan.segments[index])};

    path_tile tiles[MYR_SECTOR_TILES + 1];
    uint32_t seen = 0, hidden = walk(path, scan.segments[index], scan.segments[index + 1], tiles) - 1;
    while (hidden - seen > 1) {
        uint32_t middle = (seen + hidden) / 2;
        *(is_short_cut(&scan, tiles[middle]) ? &seen : &hidden) = middle;
    }
    myr_bend bend = {.at = point_of(path, tiles[seen].tile)};
    myr_point first_hidden = point_of(path, tiles[hidden].tile);
    // Only a corner's margin can hide the very next tile, and a unit slides along that.
    if (index == 0 && seen == 0) return (myr_bend){.at = first_hidden};
    bend.turn = turn_between(from, bend.at, first_hidden);
    bend.beyond = point_of(path, scan.segments[reach_segment(&scan, index + 2)].start);
    if (scan.refused.blocked) bend.at = pull_to_corner(&scan, bend.at, first_hidden);
    return bend;
}

static bool is_within(myr_point a, myr_point b, myr_fixed distance) {
    return myr_distance_squared(a, b) <= (int64_t)distance * distance;
}

static bool passes_near(segment l, myr_point point) {
    myr_point low = {(l.start.x & -MYR_SECTOR_SIDE) * MYR_TILE, (l.start.y & -MYR_SECTOR_SIDE) * MYR_TILE};
    myr_fixed side = MYR_SECTOR_SIDE * MYR_TILE;
    return is_within(
        (myr_point){MYR_CLAMP(point.x, low.x, low.x + side), MYR_CLAMP(point.y, low.y, low.y + side)}, point,
        NEAR_MEETING);
}

static bool meet_along(const myr_path_context *path, segment l, segment next, myr_point from,
                       myr_point *meeting) {
    path_tile tiles[MYR_SECTOR_TILES + 1];
    uint32_t count = walk(path, l, next, tiles);
    for (uint32_t i = 0; i + 1 < count; i++) {
        *meeting = point_of(path, tiles[i].tile);
        if (myr_same_tile(tiles[i + 1].tile, myr_tile_at(from))) return true;
        if (is_within(from, *meeting, i % MEETING_STRIDE ? LEAST_WAYPOINT : NEAR_MEETING) &&
            !myr_cost_grid_line(path->grid, from, *meeting).blocked)
            return true;
    }
    return false;
}

bool myr_path_meet(const myr_path_context *path, myr_point from, int32_t own_cost, myr_point goal,
                   myr_point *meeting) {
    // What is cheaper still than this is out of sight, or lies on the unit's own way.
    int32_t least_cost = own_cost - 2 * FAR_MEETING / MYR_TILE * MYR_STRAIGHT_COST;
    segment l = segment_from(path, myr_tile_at(goal));
    for (uint32_t segments = 0; segments < MOST_SEGMENTS && !is_last(path, l); segments++) {
        if (segments > FIRST_SEGMENTS && l.way.cost < least_cost) break;
        *meeting = point_of(path, l.start);
        bool is_tried = (segments && segments <= FIRST_SEGMENTS) || is_within(from, *meeting, FAR_MEETING);
        if (is_tried && !myr_same_tile(l.start, myr_tile_at(from)) &&
            !myr_cost_grid_line(path->grid, from, *meeting).blocked)
            return true;
        segment next = segment_after(path, l);
        if (passes_near(l, from) && meet_along(path, l, next, from, meeting)) return true;
        l = next;
    }
    return false;
}
