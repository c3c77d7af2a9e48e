// What each kind is for, judged from its components and figures, and how much there is of each duty.
#include "shared/ai/specialists.h"

static float damage_per_second(const myr_kind *kind, uint32_t hits) {
    float sum = 0;
    for (const myr_turret_def *it = kind->turrets; it < kind->turrets + kind->turret_count; it++)
        if (it->hits & hits) sum += it->damage / it->reload;
    return sum;
}

myr_duty myr_judge_duty(const myr_kind *kind) {
    if (!(kind->components & MYR_ARMED))
        return (kind->components & (MYR_MOBILE | MYR_REPAIRER | MYR_BUILDER)) == (MYR_MOBILE | MYR_REPAIRER)
                   ? MYR_REPAIR_DUTY
                   : MYR_NO_DUTY;
    if (damage_per_second(kind, MYR_HITS_AIR) > damage_per_second(kind, MYR_HITS_SURFACE)) {
        if (kind->moves == MYR_OVER_LAND) return MYR_AIR_DEFENCE_DUTY;
        return myr_kind_flies(kind) ? MYR_INTERCEPTION_DUTY : MYR_NO_DUTY;
    }
    static const myr_duty by_surface[MYR_SURFACE_COUNT] = {[MYR_OVER_LAND] = MYR_NO_DUTY,
                                                           [MYR_OVER_LAND_AND_WATER] = MYR_HOVER_RAID_DUTY,
                                                           [MYR_OVER_WATER] = MYR_SEA_RAID_DUTY,
                                                           [MYR_OVER_ANYTHING] = MYR_AIR_RAID_DUTY};
    return by_surface[kind->moves];
}

static void count_enemy(myr_ai *ai, myr_ai_seen_units sighting, myr_ai_sector *sector, uint64_t worth) {
    const myr_kind *kind = &ai->defs->kinds[sighting.kind];
    if (kind->moves == MYR_OVER_WATER) myr_force_add(&sector->enemy_boats, sighting, worth);
    if (myr_kind_flies(kind)) myr_force_add(&sector->enemy_aircraft, sighting, worth);
    if (myr_kind_hits(kind) & MYR_HITS_AIR) sector->enemy_air_defence += worth;
    if (ai->duty_of_kind[sighting.kind] == MYR_AIR_RAID_DUTY) ai->view.enemy_air_worth += worth;
}

void myr_ai_count_specialists(myr_ai *ai, myr_ai_seen_units sighting, uint32_t sector) {
    uint64_t worth = myr_ai_worth_of(ai, sighting.kind) * sighting.count;
    if (myr_ai_is_enemy(ai, sighting.player)) count_enemy(ai, sighting, &ai->sectors[sector], worth);
    if (sighting.player != ai->player || ai->duty_of_kind[sighting.kind] == MYR_NO_DUTY) return;
    myr_corps *corps = &ai->view.corps[ai->duty_of_kind[sighting.kind]];
    // A crowd has no id, and so leads only where nothing else is seen.
    if (!corps->force.count || sighting.id - 1 < corps->leader.id - 1) corps->leader = sighting;
    myr_force_add(&corps->force, sighting, worth);
}

bool myr_ai_can_make(const myr_ai *ai, uint32_t maker, uint32_t kind) {
    if (!ai->defs->kinds[maker].makes[kind]) return false;
    for (uint32_t needed = 0; needed < ai->defs->count; needed++)
        if (ai->defs->kinds[kind].needs[needed] && !ai->view.has_kind[needed]) return false;
    return true;
}

bool myr_ai_makes_duty(const myr_ai *ai, uint32_t factory, myr_duty duty) {
    for (uint32_t kind = 0; kind < ai->defs->count; kind++)
        if (ai->defs->kinds[factory].makes[kind] && ai->duty_of_kind[kind] == duty) return true;
    return false;
}

void myr_ai_order_duty_in(myr_ai *ai, myr_duty duty, myr_box box, myr_order order) {
    for (uint32_t kind = 0; kind < ai->defs->count; kind++)
        if (ai->duty_of_kind[kind] == duty && ai->view.has_kind[kind] &&
            myr_ai_kind_has(ai, kind, MYR_MOBILE))
            myr_ai_order_kind(ai, kind, box, order);
}

void myr_ai_order_duty(myr_ai *ai, myr_duty duty, myr_order order) {
    myr_ai_order_duty_in(ai, duty, (myr_box){.high = ai->map->size}, order);
}

bool myr_ai_is_marooned(const myr_ai *ai) {
    return ai->view.rival_count && myr_driving_distance(&ai->to_rivals, ai->view.home) == MYR_OUT_OF_REACH;
}

bool myr_ai_branches_out(const myr_ai *ai) {
    uint32_t first = ai->difficulty->branching_turn;
    return (first && ai->memory.turn >= first) || myr_ai_is_marooned(ai);
}
