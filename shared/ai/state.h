// The inside of a bot: what it remembers, what it sees this turn, and the parts that decide.
#pragma once

#include "shared/ai/ai.h"
#include "shared/ai/distances.h"

enum {
    MYR_AI_SECTORS_A_SIDE = 32,
    MYR_AI_SECTORS = MYR_AI_SECTORS_A_SIDE * MYR_AI_SECTORS_A_SIDE,
    MYR_AI_BUILDERS = 24, // it looks after this many of its builders, and likewise below
    MYR_AI_SCOUTS = 3,
    MYR_AI_BUILDINGS = 2048,
    MYR_AI_PARTY_TURNS = 70, // for which a party of fast units gathers
};

// What a fighting kind is good for, judged from its figures. Each role beats the one before it.
typedef enum { MYR_FAST_ROLE, MYR_LINE_ROLE, MYR_ARMOUR_ROLE, MYR_SIEGE_ROLE, MYR_ROLE_COUNT } myr_role;

// What a kind is for, if not for the army. The first three make up wings.
typedef enum {
    MYR_AIR_RAID_DUTY,
    MYR_SEA_RAID_DUTY,
    MYR_HOVER_RAID_DUTY,
    MYR_WING_COUNT,
    MYR_INTERCEPTION_DUTY = MYR_WING_COUNT,
    MYR_AIR_DEFENCE_DUTY, // a building, or a unit that goes with the army
    MYR_REPAIR_DUTY,
    MYR_NO_DUTY
} myr_duty;

// All that sets one level of bot apart from another.
typedef struct {
    uint32_t builders, most_factories, scouts;
    uint32_t territory_percent;    // it expands to where home is at most this far, against the nearest rival
    uint32_t extractors_per_tower; // zero: no towers
    uint32_t wave_seconds;         // it attacks with this much income's worth of army
    uint32_t odds_percent;         // or sooner, with this much of what it expects to meet; zero: never
    uint32_t mix[MYR_ROLE_COUNT];  // shares of its spending
    uint32_t capped_mix[MYR_ROLE_COUNT]; // likewise near the unit cap
    uint32_t raid_turns;                 // between raids; zero: none
    uint32_t patient_turns;              // zero: it never grows impatient
    // From which on it has specialists, climbs a tier, and saves up aircraft for assaults. Zero: never.
    uint32_t branching_turn, tier_turn, assault_turn;
    bool counters, keeps_pace;
    bool flanks; // its waves take a road of their own, and close up before they strike
} myr_difficulty;

// An order to build that a builder is still carrying out.
typedef struct {
    myr_id builder;
    uint32_t kind, turn;
    myr_point at;
} myr_build_task;

typedef struct {
    bool is_out;
    uint32_t worth; // of the wing when it set out; zero: it only defends
    uint32_t turn;  // when it was last given a new target, or came back
    myr_point target;
} myr_raid;

typedef struct {
    uint32_t turn; // turns taken; the stamps below count in these
    uint32_t build_task_count;
    myr_build_task build_tasks[MYR_AI_BUILDERS];
    uint32_t stock;                                // resources at the last turn
    uint32_t enemy_worth[MYR_ROLE_COUNT];          // the most seen at once, fading
    uint32_t wave_worth;                           // of the attack under way, or zero
    uint32_t objective_turn, wave_turn, raid_turn; // when each was last set or sent
    uint32_t stage_turns;                          // that the wave may take to close up; zero once it has
    myr_point road, objective;                     // the wave goes by the one to the other
    uint32_t party_turns; // until the fast units set out to outflank the enemy; zero: none gather
    myr_point party_point;
    uint32_t enemy_air_worth; // of air raiders, as `enemy_worth`
    myr_raid raids[MYR_WING_COUNT];
    uint32_t assault_turn; // when the last assault set out, or zero
    bool is_intercepting;
    uint32_t help_turns; // for which the army still helps an ally at `help_point`
    bool is_newly_called;
    myr_point help_point;
    uint16_t seen_turn[MYR_AI_SECTORS];  // zero: never
    uint8_t shunned_for[MYR_AI_SECTORS]; // turns until builders may go there again
} myr_ai_memory;

// Mobile, armed units. Worth is what they cost.
typedef struct {
    uint64_t worth;
    int64_t sum_x, sum_y;
    uint32_t count, idle;
} myr_force;

typedef struct {
    myr_force own, enemy;
    myr_force own_fast; // part of `own`
    uint64_t own_buildings_worth;
    uint64_t allied_worth;                 // of the allies' armies
    myr_force enemy_aircraft, enemy_boats; // no part of `enemy`
    uint64_t enemy_air_defence;            // the worth of the units that can hit aircraft
} myr_ai_sector;

// All its units of one duty.
typedef struct {
    myr_force force;
    myr_ai_seen_units leader; // the one with the lowest id
} myr_corps;

// The units with the lowest ids, so that the order of seen units does not matter.
typedef struct {
    uint32_t count;
    myr_ai_seen_units units[MYR_AI_BUILDERS];
} myr_id_list;

typedef struct {
    myr_player self;
    myr_bot_level level;
    const myr_objectives *objectives;
    uint32_t allies, enemies; // a bit for each player
    uint32_t builder_count, building_count;
    uint64_t enemy_worth[MYR_ROLE_COUNT];
    myr_id_list builders, scouts;
    bool has_slow_units; // in its army
    bool has_home;       // a vital building or a factory; without one, the match is a plain battle
    myr_point home, rally;
    uint32_t rival_count;
    myr_point rivals[MYR_MAX_PLAYERS]; // each enemy's vital building, or else start place
    bool has_kind[MYR_MAX_KINDS];      // one that is finished
    myr_corps corps[MYR_NO_DUTY];
    int64_t demand[MYR_NO_DUTY + 1]; // the worth that it wants more of each duty
    uint64_t assault_worth; // the aircraft that it saves up for a rival's vital building; zero: none yet
    uint64_t enemy_air_worth;
    myr_ai_seen_units patient; // the costliest of its own that needs repair, where that is safe
    myr_radar_contacts radar;
} myr_ai_view;

struct myr_ai {
    const myr_map *map;
    const myr_area_graph *graph;
    const myr_defs *defs;
    uint32_t player;
    uint64_t seed;
    uint32_t sector_shift, sector_columns, sector_count;
    uint8_t role_of_kind[MYR_MAX_KINDS]; // MYR_ROLE_COUNT for a kind that is no part of an army
    uint8_t duty_of_kind[MYR_MAX_KINDS];
    bool hits_air[MYR_MAX_KINDS];

    myr_ai_memory memory;

    // Good for one turn.
    const myr_difficulty *difficulty;
    myr_ai_view view;
    myr_distance_field to_home, to_rivals;
    myr_distance_field to_place; // for whoever needs it, who sets it first
    myr_ai_sector sectors[MYR_AI_SECTORS];
    myr_building buildings[MYR_AI_BUILDINGS];
    uint32_t order_count, draws;
    myr_order orders[MYR_MAX_AI_ORDERS];
    myr_id order_ids[MYR_MAX_AI_ORDERS];
};

const myr_difficulty *myr_difficulty_of(myr_bot_level level);

static inline bool myr_force_is_mostly_idle(const myr_force *force) {
    return force->idle * 2 > force->count;
}

static inline void myr_force_add(myr_force *force, myr_ai_seen_units sighting, uint64_t worth) {
    force->worth += worth;
    force->sum_x += (int64_t)sighting.at.x * sighting.count;
    force->sum_y += (int64_t)sighting.at.y * sighting.count;
    force->count += sighting.count;
    force->idle += sighting.busy ? 0 : sighting.count;
}

static inline uint64_t myr_ai_worth_of(const myr_ai *ai, uint32_t kind) {
    return MYR_MAX(ai->defs->kinds[kind].cost, 1);
}

static inline bool myr_ai_is_enemy(const myr_ai *ai, uint32_t player) {
    return ai->view.enemies >> player & 1;
}

static inline bool myr_ai_kind_has(const myr_ai *ai, uint32_t kind, uint32_t component) {
    return ai->defs->kinds[kind].components & component;
}

// Whether an army has to fear that kind of building.
static inline bool myr_ai_is_gun(const myr_ai *ai, uint32_t kind) {
    return myr_ai_kind_has(ai, kind, MYR_ARMED) && ai->duty_of_kind[kind] != MYR_AIR_DEFENCE_DUTY;
}

// Two players who meet each other's every attack can go on for ever. So after a while a bot seeks a race to
// the headquarters, and goes round the enemy's army.
static inline bool myr_ai_is_impatient(const myr_ai *ai) {
    return ai->difficulty->patient_turns && ai->memory.turn > ai->difficulty->patient_turns;
}

static inline bool myr_ai_has_filled_cap(const myr_ai *ai, uint32_t percent) {
    return (uint64_t)ai->view.self.units * 100 >= (uint64_t)ai->view.self.unit_cap * percent;
}

static inline bool myr_ai_is_at_cap(const myr_ai *ai) {
    return myr_ai_has_filled_cap(ai, 95);
}

// A random number below `bound`, which follows from the seed, the turn and the draws before it.
uint32_t myr_ai_random_below(myr_ai *ai, uint32_t bound);
// All are false once the turn has no orders left.
bool myr_ai_order_player(myr_ai *ai, myr_order order);
bool myr_ai_order_unit(myr_ai *ai, myr_id unit, myr_order order);
bool myr_ai_order_kind(myr_ai *ai, uint32_t kind, myr_box box, myr_order order);
bool myr_ai_order_army(myr_ai *ai, myr_box box, myr_order order);
bool myr_ai_order_fast_units(myr_ai *ai, myr_box box, myr_order order);

// places.c
uint32_t myr_ai_sector_at(const myr_ai *ai, myr_point point);
myr_box myr_ai_sector_box(const myr_ai *ai, uint32_t sector);
myr_point myr_ai_onto_map(const myr_ai *ai, myr_point point);
myr_point myr_force_centre(const myr_force *force);
// Rivals that it cannot drive to count only when there are no others.
void myr_ai_locate_rivals(myr_ai *ai);
// By the length of the drive. The map's middle if it knows of none.
myr_point myr_ai_nearest_rival(const myr_ai *ai, myr_point from);
// An enemy's, if it has seen one there.
const myr_building *myr_ai_vital_building_at(const myr_ai *ai, myr_point place);
// Turns since one of its units was near that place; UINT32_MAX if none ever was.
uint32_t myr_ai_turns_unseen(const myr_ai *ai, myr_point place);
// The nearest start place of an enemy that it has never seen, and can drive to. False if there is none.
bool myr_ai_find_unseen_start(const myr_ai *ai, myr_point from, myr_point *start);
// Somewhere that it has not seen for long. Explorer 0 looks at the enemies' start places first.
myr_point myr_ai_place_to_explore(const myr_ai *ai, myr_point from, uint32_t explorer);
// Open ground outside the base, on the side of the enemy, with room for the army.
myr_point myr_ai_choose_rally(const myr_ai *ai);
// A resource point about halfway to a rival, which may be well off the shortest way; the rally point if there
// is none.
myr_point myr_ai_choose_road(myr_ai *ai);
// Where an army that comes from `from` can close up, just outside the nearest rival's base.
myr_point myr_ai_choose_staging_point(const myr_ai *ai, myr_point from);

// targets.c
// What an army that stands at `from` should attack, or else where it should look.
myr_point myr_ai_choose_target(myr_ai *ai, myr_point from);

// odds.c
// Whether an army of that worth should clearly beat what it would meet at the nearest rival's base.
bool myr_ai_is_ahead(const myr_ai *ai, uint64_t worth);

// allies.c
bool myr_ai_is_base_attacked(const myr_ai *ai);
// False unless the army is answering a ping, or relieving an ally's base.
bool myr_ai_help_allies(myr_ai *ai);

// objectives/play.c. False if the mode has nothing to hold, or the army is needed at home.
bool myr_ai_play_for_objectives(myr_ai *ai);

void myr_ai_direct_builders(myr_ai *ai);
void myr_ai_direct_factories(myr_ai *ai);
void myr_ai_direct_army(myr_ai *ai);
// In place of that, for a bot without a home.
void myr_ai_fight_battle(myr_ai *ai);
