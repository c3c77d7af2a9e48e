// A bot's turn: taking in what it sees, and handing out its orders.
#include "shared/ai/specialists.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    LEAST_SECTOR_SHIFT = 12 + MYR_FIXED_SHIFT, // 4,096 px
    FAST_SPEED = 400,
    ARMOUR_HEALTH = 300,
    LEAST_PATIENT_COST = 100, // anything cheaper is left to repairers who happen to be near
    SHUN_TURNS = 20,
    FADE_SHIFT = 7, // each turn forgets 1/128 of the enemy's army
};

#define PATIENT_HEALTH 0.9F // of the whole

static myr_role judge_role(const myr_kind *kind) {
    if (!(kind->components & MYR_MOBILE) || !(kind->components & MYR_ARMED)) return MYR_ROLE_COUNT;
    if (kind->moves != MYR_OVER_LAND) return MYR_ROLE_COUNT;
    if (kind->turrets[0].arcs) return MYR_SIEGE_ROLE;
    if (kind->speed >= FAST_SPEED) return MYR_FAST_ROLE;
    return kind->health >= ARMOUR_HEALTH ? MYR_ARMOUR_ROLE : MYR_LINE_ROLE;
}

myr_ai *myr_ai_create(const myr_area_graph *graph, const myr_defs *defs, uint32_t player, uint64_t seed) {
    const myr_map *map = graph->map;
    myr_ai *ai = MYR_NEW(myr_ai);
    ai->graph = graph;
    ai->map = map;
    ai->defs = defs;
    ai->player = player;
    ai->seed = seed;
    ai->sector_shift = LEAST_SECTOR_SHIFT;
    while ((MYR_MAX(map->size.x, map->size.y) - 1) >> ai->sector_shift >= MYR_AI_SECTORS_A_SIDE)
        ai->sector_shift++;
    ai->sector_columns = (uint32_t)((map->size.x - 1) >> ai->sector_shift) + 1;
    ai->sector_count = ai->sector_columns * ((uint32_t)((map->size.y - 1) >> ai->sector_shift) + 1);
    for (uint32_t i = 0; i < defs->count; i++) {
        ai->role_of_kind[i] = judge_role(&defs->kinds[i]);
        ai->hits_air[i] = myr_kind_hits(&defs->kinds[i]) & MYR_HITS_AIR;
        ai->duty_of_kind[i] = myr_judge_duty(&defs->kinds[i]);
    }
    myr_distance_field_init(&ai->to_home, graph);
    myr_distance_field_init(&ai->to_rivals, graph);
    myr_distance_field_init(&ai->to_place, graph);
    return ai;
}

void myr_ai_destroy(myr_ai *ai) {
    if (!ai) return;
    myr_distance_field_free(&ai->to_home);
    myr_distance_field_free(&ai->to_rivals);
    myr_distance_field_free(&ai->to_place);
    free(ai);
}

void myr_ai_begin_turn(myr_ai *ai, const myr_ai_turn *turn) {
    ai->difficulty = myr_difficulty_of(turn->level);
    ai->view = (myr_ai_view){
        .self = turn->players[ai->player], .level = turn->level, .objectives = turn->objectives};
    for (uint32_t i = 0; i < turn->player_count; i++) {
        if (i == ai->player || turn->players[i].defeated || turn->players[i].role == MYR_NEUTRAL_SEAT)
            continue;
        *(turn->players[i].team == ai->view.self.team ? &ai->view.allies : &ai->view.enemies) |= 1U << i;
    }
    memset(ai->sectors, 0, ai->sector_count * sizeof *ai->sectors);
    ai->order_count = ai->draws = 0;
    ai->memory.turn++;
}

static void add_to_list(myr_id_list *list, uint32_t most, myr_ai_seen_units unit) {
    if (!unit.id) return;
    uint32_t place = list->count;
    for (; place > 0 && list->units[place - 1].id > unit.id; place--)
        if (place < most) list->units[place] = list->units[place - 1];
    if (place < most) list->units[place] = unit;
    if (list->count < most) list->count++;
}

static void note_seen(myr_ai *ai, uint32_t sector) {
    ai->memory.seen_turn[sector] = (uint16_t)ai->memory.turn | 1;
}

// Of equals, the one with the lowest id.
static void note_patient(myr_ai *ai, myr_ai_seen_units unit) {
    const myr_kind *kind = &ai->defs->kinds[unit.kind];
    const myr_ai_seen_units *patient = &ai->view.patient;
    uint32_t most = patient->id ? ai->defs->kinds[patient->kind].cost : LEAST_PATIENT_COST;
    if (kind->moves == MYR_OVER_LAND && !ai->memory.shunned_for[myr_ai_sector_at(ai, unit.at)] &&
        (kind->cost > most || (kind->cost == most && unit.id - 1 < patient->id - 1)))
        ai->view.patient = unit;
}

void myr_ai_see_units(myr_ai *ai, myr_ai_seen_units sighting) {
    if (sighting.is_damaged && sighting.player == ai->player) note_patient(ai, sighting);
    if (myr_ai_kind_has(ai, sighting.kind, MYR_BUILDING)) return;
    sighting.at = myr_ai_onto_map(ai, sighting.at);
    uint32_t sector = myr_ai_sector_at(ai, sighting.at), role = ai->role_of_kind[sighting.kind];
    uint64_t worth = myr_ai_worth_of(ai, sighting.kind) * sighting.count;
    uint32_t moves = ai->defs->kinds[sighting.kind].moves, duty = ai->duty_of_kind[sighting.kind];
    if (role == MYR_ROLE_COUNT || duty != MYR_NO_DUTY || ai->hits_air[sighting.kind])
        myr_ai_count_specialists(ai, sighting, sector);
    if (myr_ai_is_enemy(ai, sighting.player) &&
        (moves == MYR_OVER_LAND || moves == MYR_OVER_LAND_AND_WATER)) {
        if (duty == MYR_HOVER_RAID_DUTY) role = MYR_FAST_ROLE;
        myr_force_add(&ai->sectors[sector].enemy, sighting, role < MYR_ROLE_COUNT ? worth : 0);
        if (role < MYR_ROLE_COUNT) ai->view.enemy_worth[role] += worth;
    }
    if (ai->view.allies >> sighting.player & 1 && role < MYR_ROLE_COUNT)
        ai->sectors[sector].allied_worth += worth;
    if (sighting.player != ai->player) return;
    note_seen(ai, sector);
    ai->view.has_kind[sighting.kind] = true;
    if (role < MYR_ROLE_COUNT) myr_force_add(&ai->sectors[sector].own, sighting, worth);
    ai->view.has_slow_units |= role != MYR_FAST_ROLE && role < MYR_ROLE_COUNT;
    if (role == MYR_FAST_ROLE) {
        myr_force_add(&ai->sectors[sector].own_fast, sighting, worth);
        add_to_list(&ai->view.scouts, ai->difficulty->scouts, sighting);
    }
    if (!myr_ai_kind_has(ai, sighting.kind, MYR_BUILDER)) return;
    ai->view.builder_count += sighting.count;
    add_to_list(&ai->view.builders, MYR_AI_BUILDERS, sighting);
}

void myr_ai_see_rows(myr_ai *ai, const myr_units *units, myr_span rows) {
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint32_t flags = units->flags[row], kind = myr_flags_kind(flags);
        bool is_damaged =
            ai->defs->kinds[kind].cost >= LEAST_PATIENT_COST && !(flags & MYR_UNFINISHED) &&
            (float)units->health[row] < ai->defs->kinds[kind].health * MYR_HEALTH_POINT * PATIENT_HEALTH;
        myr_ai_see_units(ai, (myr_ai_seen_units){.id = units->id[row],
                                                 .at = myr_unit_at(units, row),
                                                 .count = 1,
                                                 .kind = (uint8_t)kind,
                                                 .player = (uint8_t)myr_flags_player(flags),
                                                 .busy = flags & MYR_BUSY,
                                                 .is_damaged = is_damaged});
    }
}

void myr_ai_see_radar(myr_ai *ai, const myr_radar_contacts *contacts) {
    ai->view.radar = *contacts;
}

void myr_ai_see_building(myr_ai *ai, const myr_building *building) {
    if (ai->view.building_count == MYR_AI_BUILDINGS) return;
    myr_building *copy = &ai->buildings[ai->view.building_count++];
    if (building->player != ai->player) {
        *copy = (myr_building){
            .id = building->id, .at = building->at, .kind = building->kind, .player = building->player};
        return;
    }
    *copy = *building;
    ai->view.has_kind[building->kind] |= building->finished;
    uint32_t sector = myr_ai_sector_at(ai, building->at);
    ai->sectors[sector].own_buildings_worth += myr_ai_worth_of(ai, building->kind);
    note_seen(ai, sector);
}

static void find_home(myr_ai *ai) {
    uint32_t best_rank = 0;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        uint32_t rank =
            myr_ai_kind_has(ai, it->kind, MYR_VITAL) ? 2 : myr_ai_kind_has(ai, it->kind, MYR_FACTORY);
        if (it->player != ai->player || rank <= best_rank) continue;
        best_rank = rank;
        ai->view.home = it->at;
    }
    ai->view.has_home = best_rank > 0;
    if (!ai->view.has_home && ai->view.builders.count) ai->view.home = ai->view.builders.units[0].at;
    myr_distance_field_set(&ai->to_home, &ai->view.home, ai->view.has_home || ai->view.builders.count);
}

static uint32_t fade(uint32_t remembered, uint64_t seen) {
    return (uint32_t)MYR_CLAMP(seen, remembered - (remembered >> FADE_SHIFT), UINT32_MAX);
}

static void remember_enemy(myr_ai *ai) {
    myr_ai_memory *memory = &ai->memory;
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++)
        memory->enemy_worth[role] = fade(memory->enemy_worth[role], ai->view.enemy_worth[role]);
    memory->enemy_air_worth = fade(memory->enemy_air_worth, ai->view.enemy_air_worth);
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        if (memory->shunned_for[i]) memory->shunned_for[i]--;
        if (ai->sectors[i].enemy.worth > ai->sectors[i].own.worth + ai->sectors[i].own_buildings_worth / 4)
            memory->shunned_for[i] = MYR_MAX(memory->shunned_for[i], SHUN_TURNS);
    }
}

uint32_t myr_ai_decide(myr_ai *ai, const myr_order **orders) {
    find_home(ai);
    myr_ai_locate_rivals(ai);
    ai->view.rally = ai->view.has_home ? myr_ai_choose_rally(ai) : ai->view.home;
    remember_enemy(ai);
    myr_ai_weigh_demand(ai);
    myr_ai_direct_builders(ai);
    myr_ai_direct_factories(ai);
    myr_ai_direct_specialists(ai);
    if (!myr_ai_help_allies(ai) && !myr_ai_play_for_objectives(ai))
        (ai->view.has_home ? myr_ai_direct_army : myr_ai_fight_battle)(ai);
    *orders = ai->orders;
    return ai->order_count;
}
