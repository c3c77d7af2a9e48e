// How a bot's army stands. New units gather at home and leave in waves; the rest are the field army.
// Orders go to boxes, so the bot needs no ids, and touches none of the seat's control groups.
#pragma once

#include "shared/ai/state.h"

enum { MYR_AI_REORDER_TURNS = 5 }; // the least time between two orders to the same end

typedef struct {
    myr_box gather;
    myr_fixed reach; // how far from a point its units may be, when all have gathered there
    uint64_t gathered_worth, field_worth;
    uint64_t leaving_worth; // gathered, but on the move
    uint64_t arrived_worth; // at the objective
    myr_point spearhead;    // the strongest part of the field army, or else the rally point
} myr_deployment;

// Meets enemies who come near its buildings. True while there is a serious fight at home.
bool myr_ai_defend(myr_ai *ai, const myr_deployment *army);
// Now and then sends a small party against an outlying enemy building.
void myr_ai_raid(myr_ai *ai, const myr_deployment *army);
// Where its waves have no flank to take, sends fast units the long way round, against the rival's extractors.
void myr_ai_outflank(myr_ai *ai);
// Whether the units there are scouting or outflanking, and so no part of the field army.
bool myr_ai_is_on_errand(const myr_ai *ai, const myr_ai_sector *sector);
