// What a bot has beside its army: aircraft, boats, hovercraft, air defence and repairers, and the buildings
// that go with them.
#pragma once

#include "shared/ai/state.h"

// duties.c
myr_duty myr_judge_duty(const myr_kind *kind);
// Notes a sighting of anyone's mobile units.
void myr_ai_count_specialists(myr_ai *ai, myr_ai_seen_units sighting, uint32_t sector);
// Whether that kind makes the other, and the bot has all that the other needs.
bool myr_ai_can_make(const myr_ai *ai, uint32_t maker, uint32_t kind);
bool myr_ai_makes_duty(const myr_ai *ai, uint32_t factory, myr_duty duty);
// To all its units that have the duty.
void myr_ai_order_duty(myr_ai *ai, myr_duty duty, myr_order order);
void myr_ai_order_duty_in(myr_ai *ai, myr_duty duty, myr_box box, myr_order order);
// Whether its army cannot drive to any rival.
bool myr_ai_is_marooned(const myr_ai *ai);
// Whether the time has come for more than an army.
bool myr_ai_branches_out(const myr_ai *ai);

// demand.c
// Works out how much more it wants of each duty, and plans its assault.
void myr_ai_weigh_demand(myr_ai *ai);
// Something of that which the factory makes, or -1.
int myr_ai_choose_specialist(myr_ai *ai, const myr_building *factory);

// development.c
typedef struct {
    uint32_t kind;
    myr_point at;
    float tiles; // about how far from `at` it should stand; zero: just there
    int32_t gap; // of open tiles round it
} myr_building_plan;

enum { MYR_AI_DEVELOPMENTS = 6 };
// What that builder could put up for one of those ends, which are numbered by urgency. False if nothing.
bool myr_ai_plan_development(myr_ai *ai, uint32_t development, uint32_t builder_kind,
                             myr_building_plan *plan);

// wings.c
// Where a boat with that range can shell the target from, on the sea that `from` lies in. False if nowhere.
bool myr_ai_find_station(const myr_ai *ai, myr_point from, myr_point target, float range, myr_point *station);
// Raids by air and over water, interception, and repair.
void myr_ai_direct_specialists(myr_ai *ai);
