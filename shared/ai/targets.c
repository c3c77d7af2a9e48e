// What an army goes for.
#include "shared/ai/state.h"

enum { VITAL_NEARNESS = 3 }; // a vital building, or a start where one may be, seems so many times nearer

typedef struct {
    myr_point from, at;
    int64_t distance;
} choice;

// What cannot be reached comes after all that can: an army may still shell it from the shore.
static void consider(const myr_ai *ai, choice *best, myr_point place, int64_t nearness) {
    int64_t distance = myr_distance(best->from, place);
    if (distance / nearness >= best->distance) return;
    // In a battle every part of the army chooses for itself, too often for a search each.
    int64_t drive = ai->view.has_home ? myr_driving_distance(&ai->to_place, place)
                    : myr_are_cut_off(ai->graph, best->from, place) ? MYR_OUT_OF_REACH
                                                                    : distance;
    distance = drive < MYR_OUT_OF_REACH ? drive / nearness : MYR_OUT_OF_REACH + distance / nearness;
    if (distance < best->distance) *best = (choice){best->from, place, distance};
}

myr_point myr_ai_choose_target(myr_ai *ai, myr_point from) {
    if (ai->view.has_home) myr_distance_field_set(&ai->to_place, &from, 1);
    choice best = {from, from, INT64_MAX};
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player))
            consider(ai, &best, it->at, myr_ai_kind_has(ai, it->kind, MYR_VITAL) ? VITAL_NEARNESS : 1);
    myr_point start;
    if (ai->view.has_home && myr_ai_find_unseen_start(ai, from, &start))
        consider(ai, &best, start, VITAL_NEARNESS);
    if (!ai->view.has_home || best.distance >= MYR_OUT_OF_REACH)
        for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++)
            if (it->enemy.count) consider(ai, &best, myr_force_centre(&it->enemy), 1);
    return best.distance < INT64_MAX ? best.at : myr_ai_place_to_explore(ai, from, 0);
}
