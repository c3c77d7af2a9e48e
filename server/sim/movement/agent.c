#include "server/sim/movement/agent.h"

#include "server/sim/world/drive.h"

// Ticks between looks at a unit, and between its questions about its route.
enum {
    OPEN_PERIOD = 120,
    FAR_PERIOD = 64,
    MIDDLE_PERIOD = 32,
    NEAR_PERIOD = MYR_CROWD_PERIOD,
    TURNS_PERIOD = 8
};
// Ticks without progress.
enum {
    SHORTEST_JUDGED = 12,
    SLIP_AFTER = 32,
    GO_ON_AFTER = 64,
    SETTLE_BESIDE_AFTER = 80, // longer than a tank takes to turn about
};
enum { MOST_TURNS_BACK = 8 };
enum { SLIP_FOR = 192 }; // ticks after that
// Divisors of its speed. Below the first a unit is stalled, but it gives up only below the second.
enum { SLOWEST_PROGRESS = 6, SLOWEST_CREEP = 64 };
#define COURSE_FLAGS (MYR_DRIVING | MYR_TO_GOAL | MYR_STOPS_THERE | MYR_OFF_ROUTE | MYR_AWAITS_ROUTE)
#define FAR (6 * MYR_TILE)
#define FARTHEST_KEPT (64 * MYR_TILE)

static void note_progress(myr_agent *unit, uint32_t ticks) {
    const myr_sim *sim = unit->sim;
    myr_nav_state *nav = unit->nav;
    int64_t speed = (int64_t)sim->tables.speed[myr_flags_kind(sim->frame.units.flags[unit->row])];
    int64_t possible = speed * nav->order.pace / MYR_FULL_PACE * ticks;
    int64_t distance = myr_distance_to_waypoint(unit), gained = nav->distance - distance;
    if (!(unit->drive & MYR_DRIVING) || gained * SLOWEST_PROGRESS >= possible) {
        nav->stalled = 0;
    } else {
        uint32_t longest = gained * SLOWEST_CREEP >= possible ? MYR_GIVE_UP_AFTER / 2 : UINT16_MAX;
        nav->stalled = (uint16_t)MYR_MIN((uint64_t)nav->stalled + ticks, longest);
        // Lost ground is forgotten only slowly, or rocking to and fro would count as progress.
        distance = MYR_MIN(distance, nav->distance + possible / (2 * SLOWEST_CREEP));
    }
    nav->slipping =
        nav->stalled >= SLIP_AFTER ? SLIP_FOR : (uint8_t)(nav->slipping - MYR_MIN(nav->slipping, ticks));
    nav->judged_at = sim->frame.tick;
    nav->distance = (int32_t)distance;
}

void myr_measure_progress(myr_agent *unit) {
    const myr_nav_state *nav = unit->nav;
    uint32_t ticks = unit->sim->frame.tick - nav->judged_at;
    if (ticks >= SHORTEST_JUDGED || !(unit->drive & MYR_DRIVING)) note_progress(unit, ticks);
    unit->drive &= ~(uint32_t)(MYR_STALLED | MYR_SLIPPING);
    unit->drive |= (nav->stalled ? MYR_STALLED : 0) | (nav->slipping ? MYR_SLIPPING : 0);
    if (nav->stalled) unit->period = MYR_MIN(unit->period, (uint32_t)NEAR_PERIOD);
}

void myr_forget_stall(myr_agent *unit) {
    unit->nav->stalled = 0;
    unit->nav->judged_at = unit->sim->frame.tick;
    unit->nav->distance = myr_distance_to_waypoint(unit);
}

static void set_course(myr_agent *unit, myr_point waypoint, uint32_t flags) {
    myr_units *units = &unit->sim->frame.units;
    waypoint = myr_point_within(waypoint, unit->sim->frame.map->size);
    if (myr_distance_squared(waypoint, myr_waypoint_of(unit))) {
        // Progress so far carries over to the new waypoint.
        int64_t distance =
            (int64_t)unit->nav->distance - myr_distance_to_waypoint(unit) + myr_distance(unit->at, waypoint);
        unit->nav->distance = (int32_t)MYR_CLAMP(distance, 0, INT32_MAX);
        units->waypoint_x[unit->row] = waypoint.x;
        units->waypoint_y[unit->row] = waypoint.y;
        myr_angle bearing = myr_angle_of((float)(waypoint.x - unit->at.x), (float)(waypoint.y - unit->at.y));
        unit->drive =
            (unit->drive & -(1U << MYR_DRIVE_BEARING_BITS)) | bearing >> (16 - MYR_DRIVE_BEARING_BITS);
    }
    unit->drive = (unit->drive & ~COURSE_FLAGS) | MYR_DRIVING | flags;
}

static uint32_t period_on_course(const myr_agent *unit) {
    if (!unit->graph->grid.obstacle_count) return OPEN_PERIOD;
    myr_fixed distance = myr_distance_to_waypoint(unit);
    if (distance > 2 * FAR) return FAR_PERIOD;
    return distance > FAR / 2 || unit->drive & MYR_TO_GOAL ? MIDDLE_PERIOD : NEAR_PERIOD;
}

static bool has_subject(const myr_unit_order *order) {
    return order->subject && !myr_fights_on_the_way(order->verb);
}

// A question costs far more than the rest of a look, and a unit that watches for enemies or stands in a queue
// is looked at often. So most looks leave its course alone.
static bool keeps_course(myr_agent *unit) {
    if ((unit->drive & (MYR_DRIVING | MYR_OFF_ROUTE | MYR_AWAITS_ROUTE)) != MYR_DRIVING ||
        !unit->graph->grid.obstacle_count)
        return false;
    myr_fixed distance = myr_distance_to_waypoint(unit);
    if (distance <= (unit->drive & MYR_TO_GOAL ? FAR : MYR_TILE)) return false;
    // A crowd's waypoints are near and in sight, and its route is kept alive by others.
    if (unit->nav->order.group >= MYR_CROWD_TILES && distance > FAR / 2 && distance <= FARTHEST_KEPT &&
        !unit->nav->stalled && !has_subject(&unit->nav->order)) {
        unit->period = MYR_MIN(unit->period, (uint32_t)FAR_PERIOD);
        return true;
    }
    uint32_t period = period_on_course(unit), patience = distance > 4 * FAR || unit->nav->stalled ? 2 : 1;
    if ((unit->sim->frame.tick + unit->phase) % (period * patience) < TURNS_PERIOD) return false;
    unit->period = MYR_MIN(unit->period, period);
    return true;
}

// Whether a waypoint sends the unit back from one on its route that it has not reached.
static bool turns_back(const myr_agent *unit, myr_point waypoint) {
    if ((unit->drive & COURSE_FLAGS) != MYR_DRIVING ||
        myr_distance_to_waypoint(unit) <= MYR_AT_WAYPOINT + MYR_PX)
        return false;
    myr_point last = myr_waypoint_of(unit), at = unit->at;
    return (int64_t)(last.x - at.x) * (waypoint.x - at.x) + (int64_t)(last.y - at.y) * (waypoint.y - at.y) <
           0;
}

static myr_route_status follow_route(myr_agent *unit, myr_route_query *trip, uint32_t goal_flags) {
    trip->from = unit->at;
    trip->waypoint = unit->drive & MYR_OFF_ROUTE ? unit->at : myr_waypoint_of(unit);
    trip->lane = unit->nav->lane;
    trip->layer = unit->layer;
    trip->worker = unit->worker;
    trip->in_crowd = unit->nav->order.group >= MYR_CROWD_TILES;
    // A lane may lead to where the route points back again. A unit that is sent to and fro goes as if alone.
    if (unit->nav->setbacks >= MOST_TURNS_BACK) trip->spread = trip->lane.turn = trip->in_crowd = 0;
    myr_route_step step = myr_routes_query(unit->sim->routes, trip);
    if (trip->spread && step.status == MYR_ROUTE_VIA && turns_back(unit, step.waypoint))
        unit->nav->setbacks++;
    unit->nav->lane = step.lane;
    uint32_t flags = step.status == MYR_ROUTE_DIRECT ? goal_flags : 0;
    set_course(unit, step.waypoint, step.status == MYR_ROUTE_PENDING ? MYR_AWAITS_ROUTE : flags);
    uint32_t waiting = trip->in_crowd ? TURNS_PERIOD : 1;
    unit->period = MYR_MIN(unit->period, step.status == MYR_ROUTE_PENDING ? waiting : period_on_course(unit));
    return step.status;
}

// Members of a group do not queue to touch their places at a point that they only pass.
static bool has_passed(const myr_agent *unit) {
    const myr_nav_state *nav = unit->nav;
    int64_t distance = myr_distance(unit->at, nav->order.destination), radius = nav->order.group * MYR_TILE;
    if (distance > radius || (!nav->lane.file && nav->stalled < GO_ON_AFTER)) return false;
    return myr_line_is_clear(&unit->graph->grid, unit->at, nav->order.destination) ||
           nav->stalled >= GO_ON_AFTER;
}

// Whether the unit has somewhere to go next, with no stop before that.
static bool has_further_goal(const myr_agent *unit) {
    const myr_order_queues *queues = &unit->sim->queues;
    if (unit->nav->order.verb == MYR_ROAM) return true;
    uint32_t entry = queues->queue_of_slot[unit->slot];
    while (entry && queues->queued[entry].order.verb != MYR_STOP &&
           myr_is_instant(queues->queued[entry].order.verb))
        entry = queues->queued[entry].next;
    return entry && queues->queued[entry].order.verb != MYR_STOP;
}

static bool can_stop_from(const myr_agent *unit, float speed) {
    float braking = unit->sim->tables.braking[myr_flags_kind(unit->sim->frame.units.flags[unit->row])];
    return speed * speed <= 2 * braking * MYR_TILE;
}

bool myr_travel(myr_agent *unit) {
    const myr_unit_order *order = &unit->nav->order;
    // An order with another behind it is passed at speed, unless it is where a patrol turns, or the unit's
    // brakes are too weak for whatever comes next.
    bool goes_on = has_further_goal(unit);
    const myr_units *units = &unit->sim->frame.units;
    bool stops = !goes_on || order->verb == MYR_PATROL ||
                 !can_stop_from(unit, unit->sim->tables.speed[myr_flags_kind(units->flags[unit->row])]);
    if (goes_on && order->group && has_passed(unit)) return true;
    if (keeps_course(unit)) return false;
    myr_route_query trip = {
        .destination = order->destination, .goal = order->goal, .spread = order->group * MYR_TILE};
    if (follow_route(unit, &trip, MYR_TO_GOAL | (stops ? MYR_STOPS_THERE : 0)) != MYR_ROUTE_DIRECT)
        return false;

    myr_fixed distance = myr_distance_to_waypoint(unit);
    // Somebody may be standing on the spot, or it may lie too near a wall.
    myr_fixed held_off = 2 * myr_radius_of(unit->sim, unit->row) + MYR_CONTACT_MARGIN;
    if (stops && distance < 3 * held_off) unit->period = MYR_MIN(unit->period, (uint32_t)NEAR_PERIOD);
    if (stops && !can_stop_from(unit, (float)myr_motion_speed(units->motion[unit->row]))) return false;
    if (distance < held_off && unit->nav->stalled >= SETTLE_BESIDE_AFTER) return true;
    return distance <= (stops ? MYR_AT_GOAL : MYR_AT_WAYPOINT) + MYR_PX;
}

void myr_chase(myr_agent *unit, myr_point goal) {
    if (keeps_course(unit)) return;
    myr_route_query trip = {.destination = myr_routes_landmark(unit->graph, unit->at, goal), .goal = goal};
    if (unit->drive & MYR_TO_GOAL)
        unit->drive |= MYR_OFF_ROUTE; // the last waypoint is where the goal stood then
    follow_route(unit, &trip, MYR_TO_GOAL | MYR_STOPS_THERE);
}

void myr_end_detour(myr_agent *unit) {
    unit->nav->setbacks += unit->nav->detouring;
    unit->nav->detouring = false;
}

void myr_head_for(myr_agent *unit, myr_point point) {
    myr_end_detour(unit);
    set_course(unit, point, MYR_OFF_ROUTE);
}

void myr_halt(myr_agent *unit) {
    myr_end_detour(unit);
    unit->drive = (unit->drive & ~(COURSE_FLAGS | MYR_STALLED | MYR_SLIPPING)) | MYR_OFF_ROUTE;
}

void myr_halt_to_fire(myr_agent *unit) {
    myr_halt(unit);
    unit->drive |= MYR_SLIPPING;
}
