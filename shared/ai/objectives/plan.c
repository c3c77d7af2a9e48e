// Which force goes where. The plan is made afresh in each turn, and yet holds steady: an army that gathers at
// a place makes that the best one to push from.
#include "shared/ai/objectives/fronts.h"

enum {
    GARRISON_PERCENT = 60, // of the threat, since the squads that a place gets help to hold it
    RELIEF_PERCENT = 150,  // of an enemy who has broken in
    SUPPORT_PERCENT = 25,  // of the enemy next door, who may come to help
    OVERWHELMING_PERCENT = 300,
    LEAST_FORCE_SHARE = 100, // less than one part in so many of the army is no force
};

static const double LONGEST_DETOUR = 1.9; // times the way to the nearest front

typedef struct {
    const myr_ai *ai;
    myr_fronts *fronts;
    int64_t least;
} planner;

static uint8_t index_of(const myr_fronts *fronts, const myr_place *place) {
    return (uint8_t)(place - fronts->places);
}

static double way_between(const myr_place *from, const myr_place *to) {
    return (double)myr_distance(from->objective->at, to->objective->at) + to->objective->radius;
}

static bool is_free(const myr_place *place) {
    return place->is_ours && place->goal == MYR_NO_PLACE && place->own > 2 * place->enemy;
}

static int64_t free_beside(const myr_fronts *fronts, const myr_place *place) {
    int64_t worth = 0;
    for (uint32_t i = 0; i < place->neighbour_count; i++)
        if (is_free(&fronts->places[place->neighbours[i]])) worth += fronts->places[place->neighbours[i]].own;
    return worth;
}

// The strongest first, until that much is there or on its way.
static void call_neighbours(myr_fronts *fronts, myr_place *place, int64_t wanted) {
    while (place->own + place->coming < wanted) {
        myr_place *strongest = NULL;
        for (uint32_t i = 0; i < place->neighbour_count; i++) {
            myr_place *beside = &fronts->places[place->neighbours[i]];
            if (is_free(beside) && (!strongest || beside->own > strongest->own)) strongest = beside;
        }
        if (!strongest) return;
        int64_t sent = MYR_MIN(strongest->own, wanted - place->own - place->coming);
        strongest->goal = index_of(fronts, place);
        // It does not leave its place open to those who stand on another side.
        int64_t garrison = MYR_MAX(strongest->threat - place->enemy / 2, 0) * GARRISON_PERCENT / 100;
        strongest->kept = MYR_MIN(MYR_MAX(strongest->own - sent, garrison), strongest->own);
        place->coming += strongest->own - strongest->kept;
    }
}

static void answer_breakthroughs(const planner *it) {
    MYR_FOR_PLACES(place, it->fronts) {
        bool is_falling = place->enemy > it->least || place->objective->claimant != MYR_NOBODY;
        if (place->is_ours && is_falling)
            call_neighbours(it->fronts, place,
                            MYR_MIN(place->enemy, place->threat) * RELIEF_PERCENT / 100 + it->least);
    }
}

static int64_t defence_of(const planner *it, const myr_place *place) {
    int64_t worth = place->enemy + it->least;
    for (uint32_t i = 0; i < place->neighbour_count; i++)
        worth += it->fronts->places[place->neighbours[i]].enemy * SUPPORT_PERCENT / 100;
    return worth;
}

// The odds, in percent, of taking it with all that is free beside it.
static int64_t odds_at(const planner *it, const myr_place *place) {
    return (place->own + free_beside(it->fronts, place)) * 100 / defence_of(it, place);
}

// A side that is not ahead gains nothing by waiting, and so takes worse odds.
static int64_t odds_wanted(const planner *it) {
    int64_t lead = 0;
    MYR_FOR_PLACES(place, it->fronts) lead += place->is_ours ? 1 : -(place->objective->holder != MYR_NOBODY);
    return it->ai->view.level == MYR_EASY_BOT ? 220 : lead > 0 ? 150 : 125;
}

// Gives the best of the places that it cannot attack yet.
static myr_place *attack(const planner *it) {
    bool is_taken_on[MYR_MAX_OBJECTIVES] = {0};
    for (int64_t wanted = odds_wanted(it);;) {
        myr_place *best = NULL;
        int64_t best_odds = 0;
        MYR_FOR_PLACES(place, it->fronts) {
            int64_t odds =
                place->is_ours || is_taken_on[index_of(it->fronts, place)] ? 0 : odds_at(it, place);
            if (odds <= best_odds) continue;
            best = place;
            best_odds = odds;
        }
        if (best_odds < wanted) return best;
        is_taken_on[index_of(it->fronts, best)] = true;
        call_neighbours(it->fronts, best, defence_of(it, best) * OVERWHELMING_PERCENT / 100);
    }
}

static myr_place *nearest_to_take(myr_fronts *fronts, myr_point from) {
    myr_place *nearest = NULL;
    MYR_FOR_PLACES(place, fronts) {
        if (!place->is_ours && (!nearest || myr_distance_squared(from, place->objective->at) <
                                                myr_distance_squared(from, nearest->objective->at)))
            nearest = place;
    }
    return nearest;
}

// Beside the target where it has most; or without a target, where the fight is hardest.
static myr_place *choose_staging(myr_fronts *fronts, const myr_place *target) {
    myr_place *best = NULL;
    for (uint32_t i = 0; target && i < target->neighbour_count; i++) {
        myr_place *beside = &fronts->places[target->neighbours[i]];
        if (beside->is_ours && (!best || beside->own > best->own)) best = beside;
    }
    if (best) return best;
    best = fronts->places;
    MYR_FOR_PLACES(place, fronts) {
        if (place->is_front != best->is_front ? place->is_front : place->threat > best->threat) best = place;
    }
    return best;
}

// What no front lacks joins the push, unless that is much farther off than the nearest front.
uint8_t myr_fronts_assign(myr_fronts *fronts, const myr_place *from, int64_t worth,
                          const myr_place *staging) {
    const myr_place *best = staging, *nearest = staging;
    double best_merit = 0;
    MYR_FOR_PLACES(place, fronts) {
        if (!place->is_front) continue;
        if (way_between(from, place) < way_between(from, nearest)) nearest = place;
        int64_t staying = place->goal == MYR_NO_PLACE ? place->own : place->kept;
        int64_t lack = place->threat * GARRISON_PERCENT / 100 + fronts->own / LEAST_FORCE_SHARE - staying -
                       place->coming;
        double way = way_between(from, place), merit = (double)MYR_MIN(lack, 2 * worth) / (way * way * way);
        if (lack < worth / 4 || merit <= best_merit) continue;
        best = place;
        best_merit = merit;
    }
    if (way_between(from, best) > LONGEST_DETOUR * way_between(from, nearest)) best = nearest;
    fronts->places[index_of(fronts, best)].coming += worth;
    return index_of(fronts, best);
}

// The rear empties toward the front, and what a front can spare joins the push.
static void bring_up_reserves(const planner *it, myr_place *staging) {
    MYR_FOR_PLACES(place, it->fronts) {
        if (!is_free(place) || place == staging) continue;
        bool can_spare = it->ai->view.level != MYR_EASY_BOT && place->own > place->threat + 2 * it->least;
        if (place->is_front && !can_spare) continue;
        place->is_reserve = true;
        place->kept = place->is_front ? place->threat * GARRISON_PERCENT / 100 + it->least : 0;
        place->goal = place->is_front ? index_of(it->fronts, staging)
                                      : myr_fronts_assign(it->fronts, place, place->own, staging);
    }
}

// Everything goes to the place that the bulk of the army is nearest to.
static myr_place *rush(myr_fronts *fronts) {
    myr_place *bulk = fronts->places;
    MYR_FOR_PLACES(place, fronts) {
        if (place->own > bulk->own) bulk = place;
        place->is_front = false;
    }
    myr_place *target = nearest_to_take(fronts, bulk->objective->at);
    if (!target) target = bulk;
    MYR_FOR_PLACES(place, fronts) place->goal = place == target ? MYR_NO_PLACE : index_of(fronts, target);
    return target;
}

myr_place *myr_fronts_plan(const myr_ai *ai, myr_fronts *fronts) {
    if (ai->view.level == MYR_RUSH_BOT) return rush(fronts);
    planner it = {ai, fronts, fronts->own / LEAST_FORCE_SHARE + 1};
    answer_breakthroughs(&it);
    myr_place *staging = choose_staging(fronts, attack(&it));
    bring_up_reserves(&it, staging);
    return staging;
}
