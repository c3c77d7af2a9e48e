// The way out of a stalemate. Two armies that meet in a pass cancel each other out for as long as both are
// paid for. So a bot sends parties of fast units round, however far that is, to destroy the rival's
// extractors.
#include "shared/ai/army.h"

#include "shared/base/random.h"

enum {
    CAMPAIGN_TURNS = 2400,
    PARTY_PX = 4000, // how far from its gathering point the party may stand
    WAYPOINTS = 6,
    MOST_STOPS = 16,
    STOP_TILES = 16, // one stop serves the resource points this near
    BASE_TILES = 50,
    BASE_SHARE = 4, // one part in so many of the way between two bases, at either end, belongs to the base
    FLANK_PERCENT = 25,    // a road that is this much longer than the shortest leads past the front already
    LONGEST_WAY_ROUND = 6, // times the shortest
};

// The ground between two bases that is on a way at most `slack` longer than the shortest.
typedef struct {
    const myr_ai *ai;
    int64_t length, slack;
} main_road;

static main_road main_road_of(const myr_ai *ai, int64_t slack_percent) {
    int64_t length = myr_driving_distance(&ai->to_rivals, ai->view.home);
    return (main_road){ai, length, length * slack_percent / 100};
}

static bool is_on_main_road(const void *context, myr_point place) {
    const main_road *road = context;
    int64_t behind = myr_driving_distance(&road->ai->to_home, place),
            ahead = myr_driving_distance(&road->ai->to_rivals, place);
    return MYR_MIN(behind, ahead) > road->length / BASE_SHARE && behind + ahead <= road->length + road->slack;
}

static bool has_flank(myr_ai *ai) {
    main_road shortest = main_road_of(ai, FLANK_PERCENT);
    myr_point road = myr_ai_choose_road(ai);
    return myr_driving_distance(&ai->to_home, road) + myr_driving_distance(&ai->to_rivals, road) >
           shortest.length + shortest.slack;
}

// Leaves the way in `to_place`, and returns its length, or zero if there is none. It keeps well clear of the
// main road if it can.
static int64_t find_way_round(myr_ai *ai) {
    static const int64_t slack_percents[] = {35, 12};
    if (myr_driving_distance(&ai->to_rivals, ai->view.home) == MYR_OUT_OF_REACH) return 0;
    for (size_t i = 0; i < MYR_COUNT_OF(slack_percents); i++) {
        main_road avoided = main_road_of(ai, slack_percents[i]);
        myr_distance_field_set_detour(&ai->to_place, myr_ai_nearest_rival(ai, ai->view.home), is_on_main_road,
                                      &avoided);
        int64_t length = myr_driving_distance(&ai->to_place, ai->view.home);
        if (length < avoided.length * LONGEST_WAY_ROUND) return length;
    }
    return 0;
}

// Parties that met on the way round would cancel each other out too. So of two rivals with one seed, each has
// a campaign in turn, and the seed says who begins.
static bool is_on_campaign(const myr_ai *ai) {
    myr_point home = ai->view.home, rival = myr_ai_nearest_rival(ai, home);
    bool is_west = home.x != rival.x ? home.x < rival.x : home.y < rival.y;
    return myr_ai_is_impatient(ai) &&
           (ai->memory.turn / CAMPAIGN_TURNS + is_west + (myr_mix(ai->seed) >> 1)) % 2;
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

// Each stop is near the last and near the rival, with chance enough that no two parties take the same tour.
static uint32_t plan_tour(myr_ai *ai, myr_point from, myr_point stops[MOST_STOPS]) {
    for (uint32_t count = 0; count < MOST_STOPS; from = stops[count++]) {
        int64_t least = INT64_MAX;
        uint32_t draw = myr_ai_random_below(ai, UINT32_MAX);
        for (uint32_t i = 0; i < ai->map->resource_count; i++) {
            myr_point place = ai->map->resources[i];
            if (is_served(stops, count, place) || !is_in_hinterland(ai, place)) continue;
            uint32_t percent =
                100 + myr_random_below(myr_random(draw, myr_ai_sector_at(ai, place), 0, 0), 60);
            int64_t cost =
                (myr_distance(from, place) + myr_driving_distance(&ai->to_rivals, place) / 4) * percent;
            if (cost >= least) continue;
            least = cost;
            stops[count] = place;
        }
        if (least == INT64_MAX) return count;
    }
    return MOST_STOPS;
}

static myr_point waypoint(const myr_ai *ai, int64_t length, int64_t leg) {
    return myr_drive_for(&ai->to_place, ai->view.home, length * 2 / 3 * leg / WAYPOINTS);
}

static myr_box party_ground(const myr_ai *ai) {
    return myr_box_around(ai->memory.party_point, PARTY_PX * MYR_PX);
}

// Those who live to the end of the tour join the field army.
static void set_out(myr_ai *ai) {
    int64_t length = find_way_round(ai);
    if (!length) return;
    myr_point stops[MOST_STOPS];
    for (int64_t leg = 2; leg <= WAYPOINTS; leg++)
        myr_ai_order_fast_units(
            ai, party_ground(ai),
            (myr_order){.verb = MYR_MOVE, .point = waypoint(ai, length, leg), .queue = leg > 2});
    for (uint32_t i = 0, count = plan_tour(ai, waypoint(ai, length, WAYPOINTS), stops); i < count; i++)
        myr_ai_order_fast_units(ai, party_ground(ai),
                                (myr_order){.verb = MYR_ATTACK_MOVE, .point = stops[i], .queue = true});
}

static void begin_party(myr_ai *ai) {
    int64_t length = find_way_round(ai);
    myr_point stops[MOST_STOPS];
    if (!length || has_flank(ai) || !plan_tour(ai, ai->view.home, stops)) return;
    ai->memory.party_point = waypoint(ai, length, 1);
    ai->memory.party_turns = MYR_AI_PARTY_TURNS;
}

void myr_ai_outflank(myr_ai *ai) {
    if (ai->memory.party_turns && !--ai->memory.party_turns) set_out(ai);
    if (ai->memory.turn % MYR_AI_PARTY_TURNS == 0 && is_on_campaign(ai)) begin_party(ai);
}

bool myr_ai_is_on_errand(const myr_ai *ai, const myr_ai_sector *sector) {
    if (!ai->view.has_slow_units || sector->own_fast.count * 4 <= sector->own.count * 3) return false;
    return !myr_force_is_mostly_idle(&sector->own) ||
           (ai->memory.party_turns && myr_box_holds(party_ground(ai), myr_force_centre(&sector->own_fast)));
}
