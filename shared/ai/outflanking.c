// The way out of a stalemate. Two armies that meet in a pass cancel each other out for as long as both are
// paid for. But the extractors that pay for them lie open to fast units that take a long way round.
#include "shared/ai/army.h"

#include "shared/base/random.h"

enum {
    CAMPAIGN_TURNS = 2250,
    TURNS_BETWEEN_PARTIES = 125,
    MUSTER_TILES = 45, // from home
    PARTY_PX = 7000,   // how far from the muster point the party may stand
    WAYPOINTS = 3,     // on the first half of the way round
    MOST_STOPS = 16,   // after those
    STOP_TILES = 12,   // one stop serves the resource points this near
    BASE_TILES = 40,   // it keeps so far from the rival's base
    BASE_SHARE = 4,    // one part in so many of the way between two bases, at either end, belongs to the base
};

// The ground between two bases that is on a way at most `slack` longer than the shortest.
typedef struct {
    const myr_ai *ai;
    int64_t length, slack;
} main_road;

static bool is_on_main_road(const void *context, myr_point place) {
    const main_road *road = context;
    int64_t behind = myr_driving_distance(&road->ai->to_home, place),
            ahead = myr_driving_distance(&road->ai->to_rivals, place);
    return MYR_MIN(behind, ahead) > road->length / BASE_SHARE && behind + ahead <= road->length + road->slack;
}

// Leaves the way in `to_place`, and returns its length. It keeps well clear of the main road if it can.
static int64_t find_way_round(myr_ai *ai) {
    myr_point rival = myr_ai_nearest_rival(ai, ai->view.home);
    static const int64_t slack_percents[] = {35, 12};
    main_road road = {.ai = ai, .length = myr_driving_distance(&ai->to_rivals, ai->view.home)};
    int64_t length = MYR_OUT_OF_REACH;
    if (road.length == MYR_OUT_OF_REACH) return length;
    for (size_t i = 0; i < MYR_COUNT_OF(slack_percents) && length == MYR_OUT_OF_REACH; i++) {
        road.slack = road.length * slack_percents[i] / 100;
        myr_distance_field_set_detour(&ai->to_place, rival, is_on_main_road, &road);
        length = myr_driving_distance(&ai->to_place, ai->view.home);
    }
    return length;
}

static bool can_make_fast_units(const myr_ai *ai) {
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (it->player != ai->player || myr_ai_kind_has(ai, it->kind, MYR_VITAL)) continue;
        for (uint32_t kind = 0; kind < ai->defs->count; kind++)
            if (ai->defs->kinds[it->kind].makes[kind] && ai->role_of_kind[kind] == MYR_FAST_ROLE) return true;
    }
    return false;
}

// Parties that met on the way round would cancel each other out too. So of two rivals with one seed, each has
// a campaign in turn, and the seed says who begins.
static bool is_time_to_muster(const myr_ai *ai) {
    if (!myr_ai_is_impatient(ai)) return false;
    uint32_t turns = ai->memory.turn - ai->difficulty->patient_turns - 1;
    myr_point home = ai->view.home, rival = myr_ai_nearest_rival(ai, home);
    bool is_first = home.x != rival.x ? home.x < rival.x : home.y < rival.y;
    return turns % TURNS_BETWEEN_PARTIES == 0 &&
           (turns / CAMPAIGN_TURNS + is_first + (myr_mix(ai->seed) >> 1)) % 2;
}

// Whether the rival is likely to draw on that resource point, and unlikely to have an army there.
static bool is_in_hinterland(const myr_ai *ai, myr_point place) {
    int64_t to_rival = myr_driving_distance(&ai->to_rivals, place);
    return to_rival > (int64_t)BASE_TILES * MYR_TILE &&
           to_rival <= myr_driving_distance(&ai->to_home, place) &&
           myr_driving_distance(&ai->to_place, place) < MYR_OUT_OF_REACH;
}

static bool is_served(const myr_point *stops, uint32_t count, myr_point place) {
    for (uint32_t i = 0; i < count; i++)
        if (myr_box_holds(myr_box_around(stops[i], STOP_TILES * MYR_TILE), place)) return true;
    return false;
}

// Each stop is the nearest that is left, with chance enough that no two parties take the same tour.
static uint32_t plan_tour(myr_ai *ai, myr_point from, myr_point stops[MOST_STOPS]) {
    for (uint32_t count = 0; count < MOST_STOPS; from = stops[count++]) {
        int64_t least = INT64_MAX;
        uint32_t draw = myr_ai_random_below(ai, UINT32_MAX);
        for (uint32_t i = 0; i < ai->map->resource_count; i++) {
            myr_point place = ai->map->resources[i];
            uint32_t percent =
                100 + myr_random_below(myr_random(draw, myr_ai_sector_at(ai, place), 0, 0), 100);
            int64_t distance = (int64_t)myr_distance(from, place) * percent;
            if (distance >= least || is_served(stops, count, place) || !is_in_hinterland(ai, place)) continue;
            least = distance;
            stops[count] = place;
        }
        if (least == INT64_MAX) return count;
    }
    return MOST_STOPS;
}

static myr_box muster_ground(const myr_ai *ai) {
    return myr_box_around(ai->memory.muster_point, PARTY_PX * MYR_PX);
}

static void begin_muster(myr_ai *ai) {
    int64_t length = find_way_round(ai);
    myr_point stops[MOST_STOPS];
    if (length == MYR_OUT_OF_REACH || !plan_tour(ai, ai->view.home, stops)) return;
    ai->memory.muster_point =
        myr_drive_for(&ai->to_place, ai->view.home, MYR_MIN((int64_t)MUSTER_TILES * MYR_TILE, length / 8));
    ai->memory.muster_turns = MYR_AI_MUSTER_TURNS;
}

// Those who live to the end of the tour join the field army.
static void set_out(myr_ai *ai) {
    int64_t length = find_way_round(ai);
    if (length == MYR_OUT_OF_REACH) return;
    myr_point at = ai->view.home, stops[MOST_STOPS];
    for (int64_t leg = 1; leg <= WAYPOINTS; leg++) {
        at = myr_drive_for(&ai->to_place, ai->view.home, length / 2 * leg / WAYPOINTS);
        myr_ai_order_fast_units(ai, muster_ground(ai),
                                (myr_order){.verb = MYR_MOVE, .point = at, .queue = leg > 1});
    }
    for (uint32_t i = 0, count = plan_tour(ai, at, stops); i < count; i++)
        myr_ai_order_fast_units(ai, muster_ground(ai),
                                (myr_order){.verb = MYR_ATTACK_MOVE, .point = stops[i], .queue = true});
    ai->memory.wave_turn =
        ai->memory.turn - MYR_AI_MUSTER_TURNS / 2; // the next wave leaves it time to get clear
}

void myr_ai_outflank(myr_ai *ai) {
    if (ai->memory.muster_turns) {
        if (!--ai->memory.muster_turns) set_out(ai);
    } else if (is_time_to_muster(ai) && can_make_fast_units(ai)) {
        begin_muster(ai);
    }
}

bool myr_ai_is_on_errand(const myr_ai *ai, const myr_ai_sector *sector) {
    if (!ai->view.has_slow_units || sector->own_fast.count * 4 <= sector->own.count * 3) return false;
    return !myr_force_is_mostly_idle(&sector->own) ||
           (ai->memory.muster_turns && myr_box_holds(muster_ground(ai), myr_force_centre(&sector->own_fast)));
}
