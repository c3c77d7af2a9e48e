#include "shared/ai/objectives/fronts.h"

enum { LARGEST_THREAT_SHARE = 4 }; // one part in so many of the bot's own army

static void list_places(const myr_ai *ai, myr_fronts *fronts) {
    uint32_t team = ai->view.allies | 1U << ai->player;
    fronts->count = 0;
    MYR_FOR_OBJECTIVES(it, ai->view.objectives) {
        if (!it->hold || !it->has_place || it->done ||
            (it->player != MYR_NOBODY && it->player != (int)ai->player))
            continue;
        fronts->places[fronts->count++] = (myr_place){
            it, .is_ours = it->holder != MYR_NOBODY && team >> it->holder & 1, .goal = MYR_NO_PLACE};
    }
}

// No third lies well within the circle between them: Gabriel's graph, with a little slack.
static bool are_neighbours(const myr_fronts *fronts, myr_point one, myr_point other) {
    int64_t bound = myr_distance_squared(one, other) / 20 * 19;
    for (const myr_place *third = fronts->places; third < fronts->places + fronts->count; third++)
        if (myr_distance_squared(one, third->objective->at) +
                myr_distance_squared(other, third->objective->at) <
            bound)
            return false;
    return true;
}

// Whether a wall or water lies across the middle of the way.
static bool is_barred(const myr_map *map, myr_point one, myr_point other) {
    for (int percent = 42; percent <= 58; percent += 2) {
        myr_point at = {one.x + (other.x - one.x) / 100 * percent, one.y + (other.y - one.y) / 100 * percent};
        if (!myr_terrain_is_passable(myr_map_terrain_at(map, at))) return true;
    }
    return false;
}

// A barred way counts only for a place that has no other.
static void link_places(const myr_map *map, myr_fronts *fronts, bool takes_barred) {
    MYR_FOR_PLACES(one, fronts) {
        for (myr_place *other = fronts->places; other < one; other++) {
            myr_point from = one->objective->at, to = other->objective->at;
            if (MYR_MAX(one->neighbour_count, other->neighbour_count) == MYR_MOST_NEIGHBOURS ||
                (takes_barred && one->neighbour_count && other->neighbour_count) ||
                !are_neighbours(fronts, from, to) || is_barred(map, from, to) != takes_barred)
                continue;
            one->neighbours[one->neighbour_count++] = (uint8_t)(other - fronts->places);
            other->neighbours[other->neighbour_count++] = (uint8_t)(one - fronts->places);
        }
    }
}

static void count_forces(const myr_ai *ai, myr_fronts *fronts) {
    fronts->own = 0;
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        const myr_ai_sector *sector = &ai->sectors[i];
        if (!sector->own.count && !sector->enemy.count) continue;
        myr_point at = myr_force_centre(sector->own.count ? &sector->own : &sector->enemy);
        myr_place *nearest = fronts->places;
        MYR_FOR_PLACES(place, fronts) {
            if (myr_distance_squared(at, place->objective->at) <
                myr_distance_squared(at, nearest->objective->at))
                nearest = place;
        }
        fronts->place_of_sector[i] = (uint8_t)(nearest - fronts->places);
        nearest->own += (int64_t)sector->own.worth;
        nearest->enemy += (int64_t)sector->enemy.worth;
        fronts->own += (int64_t)sector->own.worth;
    }
}

// An army on the enemy's side can strike only one of our places beside it.
static void share_threats(myr_fronts *fronts) {
    MYR_FOR_PLACES(place, fronts) {
        place->threat += place->enemy;
        place->is_front |= place->is_ours && place->enemy;
        int64_t exposed = 0;
        for (uint32_t i = 0; i < place->neighbour_count; i++)
            exposed += fronts->places[place->neighbours[i]].is_ours;
        for (uint32_t i = 0; i < place->neighbour_count && exposed && !place->is_ours; i++) {
            myr_place *beside = &fronts->places[place->neighbours[i]];
            beside->is_front |= beside->is_ours;
            if (beside->is_ours) beside->threat += place->enemy / exposed;
        }
    }
    // Only so many can fight at one place. The rest would queue there, and are of more use elsewhere.
    MYR_FOR_PLACES(place, fronts) place->threat = MYR_MIN(place->threat, fronts->own / LARGEST_THREAT_SHARE);
}

bool myr_fronts_survey(const myr_ai *ai, myr_fronts *fronts) {
    if (!ai->view.objectives) return false;
    list_places(ai, fronts);
    if (!fronts->count) return false;
    link_places(ai->map, fronts, false);
    link_places(ai->map, fronts, true);
    count_forces(ai, fronts);
    share_threats(fronts);
    return true;
}
