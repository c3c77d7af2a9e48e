// The way out of a stalemate. Two armies that meet in a pass cancel each other out for as long as both are
// paid for, and a slow wave finds a new army waiting at the end of its march. A party of fast units gets to
// the rival's vital building before that, and stops for nobody on the way. Each party is larger than the last
// and leaves less for the front, so in the end the bot stakes everything on one.
#include "shared/ai/army.h"

#include "shared/base/random.h"

enum {
    TURNS_BETWEEN_PARTIES = 360,
    LEAST_PARTY_TURNS = 150,
    TURNS_PER_FURTHER_PARTY_TURN = 3,
    GATHERING_TILES = 45, // from home
    PARTY_PX = 7000,      // how far from its gathering point the party may stand
    WAYPOINTS = 6,
    CHARGE_TILES = 14, // from the last of those to the rival's base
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

// Leaves the way in `to_place`, and returns its length. It keeps as far from the main road as the map allows.
static int64_t find_way_round(myr_ai *ai) {
    static const int64_t slack_percents[] = {35, 12};
    myr_point rival = myr_ai_nearest_rival(ai, ai->view.home);
    main_road road = {.ai = ai, .length = myr_driving_distance(&ai->to_rivals, ai->view.home)};
    if (road.length == MYR_OUT_OF_REACH) return road.length;
    for (size_t i = 0; i < MYR_COUNT_OF(slack_percents); i++) {
        road.slack = road.length * slack_percents[i] / 100;
        myr_distance_field_set_detour(&ai->to_place, rival, is_on_main_road, &road);
        int64_t length = myr_driving_distance(&ai->to_place, ai->view.home);
        if (length < road.length * 3) return length;
    }
    myr_distance_field_set(&ai->to_place, &rival, 1);
    return road.length;
}

static bool can_make_fast_units(const myr_ai *ai) {
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (it->player != ai->player || myr_ai_kind_has(ai, it->kind, MYR_VITAL)) continue;
        for (uint32_t kind = 0; kind < ai->defs->count; kind++)
            if (ai->defs->kinds[it->kind].makes[kind] && ai->role_of_kind[kind] == MYR_FAST_ROLE) return true;
    }
    return false;
}

// Parties that met on the way round would cancel each other out too. So two rivals with one seed have
// different times for them, and the seed says whose is first.
static bool is_party_due(const myr_ai *ai) {
    uint32_t first = ai->difficulty->first_party_turn;
    if (!first || ai->memory.turn < first || (ai->memory.turn - first) % TURNS_BETWEEN_PARTIES) return false;
    myr_point home = ai->view.home, rival = myr_ai_nearest_rival(ai, home);
    bool is_west = home.x != rival.x ? home.x < rival.x : home.y < rival.y;
    return ((ai->memory.turn - first) / TURNS_BETWEEN_PARTIES + is_west + (myr_mix(ai->seed) >> 1)) % 2;
}

static myr_box party_ground(const myr_ai *ai) {
    return myr_box_around(ai->memory.party_point, PARTY_PX * MYR_PX);
}

static void begin_party(myr_ai *ai) {
    int64_t length = find_way_round(ai);
    if (length == MYR_OUT_OF_REACH) return;
    ai->memory.party_point =
        myr_drive_for(&ai->to_place, ai->view.home, MYR_MIN((int64_t)GATHERING_TILES * MYR_TILE, length / 8));
    ai->memory.party_turns =
        MYR_MIN(LEAST_PARTY_TURNS +
                    (ai->memory.turn - ai->difficulty->first_party_turn) / TURNS_PER_FURTHER_PARTY_TURN,
                (uint32_t)MYR_AI_PARTY_TURNS);
}

// If it has not seen the rival's vital building yet, the party goes to look for it.
static myr_order final_order(const myr_ai *ai) {
    myr_point rival = myr_ai_nearest_rival(ai, ai->view.home);
    const myr_building *vital = myr_ai_vital_building_at(ai, rival);
    if (vital) return (myr_order){.verb = MYR_ATTACK, .target = vital->id, .queue = true};
    return (myr_order){.verb = MYR_MOVE, .point = rival, .queue = true};
}

static void set_out(myr_ai *ai) {
    if (find_way_round(ai) == MYR_OUT_OF_REACH) return;
    myr_point start = ai->memory.party_point;
    int64_t length = myr_driving_distance(&ai->to_place, start), charge = (int64_t)CHARGE_TILES * MYR_TILE;
    for (int64_t leg = 1; leg <= WAYPOINTS; leg++) {
        myr_point at = myr_drive_for(&ai->to_place, start, MYR_MAX(length - charge, 0) * leg / WAYPOINTS);
        myr_ai_order_fast_units(ai, party_ground(ai),
                                (myr_order){.verb = MYR_MOVE, .point = at, .queue = leg > 1});
    }
    myr_ai_order_fast_units(ai, party_ground(ai), final_order(ai));
    // The next wave leaves it time to get clear.
    ai->memory.wave_turn = ai->memory.turn - MYR_AI_REORDER_TURNS;
}

void myr_ai_outflank(myr_ai *ai) {
    if (ai->memory.party_turns) {
        if (!--ai->memory.party_turns) set_out(ai);
    } else if (is_party_due(ai) && can_make_fast_units(ai)) {
        begin_party(ai);
    }
}

bool myr_ai_is_on_errand(const myr_ai *ai, const myr_ai_sector *sector) {
    if (!ai->view.has_slow_units || sector->own_fast.count * 4 <= sector->own.count * 3) return false;
    return !myr_force_is_mostly_idle(&sector->own) ||
           (ai->memory.party_turns && myr_box_holds(party_ground(ai), myr_force_centre(&sector->own_fast)));
}
