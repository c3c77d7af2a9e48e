// The built-in player: one player's view in, orders out. Deterministic, and it allocates only when created.
//
// A turn is myr_ai_begin_turn, then everything that the player can see in any order, then myr_ai_decide.
// What is seen is summed by sector, so deciding costs the same for any size of army.
#pragma once

#include "shared/ai/areas.h"
#include "shared/base/limits.h"
#include "shared/defs/defs.h"
#include "shared/map/map.h"
#include "shared/orders/order.h"
#include "shared/world/objectives.h"
#include "shared/world/radar.h"

#define MYR_AI_TURN_TICKS 32 // a bot takes one turn in this many

typedef struct myr_ai myr_ai;

typedef struct {
    myr_bot_level level;
    uint32_t player_count;
    const myr_player *players;        // of the others, only `team` and `defeated` are read
    const myr_objectives *objectives; // may be NULL; good until the turn ends
} myr_ai_turn;

// One mobile unit, or a crowd of one kind. Of buildings given this way, only the damage is noted.
typedef struct {
    myr_id id; // zero for a crowd
    myr_point at;
    uint32_t count;
    uint8_t kind, player;
    bool busy, is_damaged; // read only for the player's own units; busy: it has an order
} myr_ai_seen_units;

// The graph of the map and the definitions must outlive it.
myr_ai *myr_ai_create(const myr_area_graph *graph, const myr_defs *defs, uint32_t player, uint64_t seed);
void myr_ai_destroy(myr_ai *ai);

void myr_ai_begin_turn(myr_ai *ai, const myr_ai_turn *turn);
// The player's own units, and those of others that are in sight.
void myr_ai_see_units(myr_ai *ai, myr_ai_seen_units sighting);
// The same for each unit in these rows.
void myr_ai_see_rows(myr_ai *ai, const myr_units *units, myr_span rows);
void myr_ai_see_radar(myr_ai *ai, const myr_radar_contacts *contacts);
// The player's own buildings in full. Of the others, as last seen, only id, place, kind and player are read.
void myr_ai_see_building(myr_ai *ai, const myr_building *building);
// Returns how many orders there are. They, and the ids that they borrow, last until the next turn.
uint32_t myr_ai_decide(myr_ai *ai, const myr_order **orders);

// An ally has pinged the map. Between turns.
void myr_ai_hear_ping(myr_ai *ai, myr_point at);

// What the bot remembers from one turn to the next. Loading checks every value.
#define MYR_AI_MEMORY_LAYOUT 5 // raised with each change to what is saved
void myr_ai_save(const myr_ai *ai, myr_writer *writer);
bool myr_ai_load(myr_ai *ai, myr_reader *reader);

// "none", "easy", "normal", "hard" and "rush", then NULL.
extern const char *const myr_bot_level_names[];
const char *myr_bot_level_name(myr_bot_level level);
// In any letter case; -1 if there is none.
int myr_bot_level_from_name(const char *name);
