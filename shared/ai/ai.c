// A bot's turn: taking in what it sees, and handing out its orders.
#include "shared/ai/state.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    LEAST_SECTOR_SHIFT = 12 + MYR_FIXED_SHIFT, // 4,096 px
    FAST_SPEED = 400,
    ARMOUR_HEALTH = 300,
    SHUN_TURNS = 20,
    FADE_SHIFT = 7, // each turn forgets 1/128 of the enemy's army
};

static myr_role judge_role(const myr_kind *kind) {
    if (!(kind->components & MYR_MOBILE) || !(kind->components & MYR_ARMED)) return MYR_ROLE_COUNT;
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
    for (uint32_t i = 0; i < defs->count; i++) ai->role_of_kind[i] = judge_role(&defs->kinds[i]);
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

static void add_to_force(myr_force *force, myr_ai_seen_units sighting, uint64_t worth) {
    force->worth += worth;
    force->sum_x += (int64_t)sighting.at.x * sighting.count;
    force->sum_y += (int64_t)sighting.at.y * sighting.count;
    force->count += sighting.count;
    force->idle += sighting.busy ? 0 : sighting.count;
}

static uint64_t worth_of(const myr_ai *ai, uint32_t kind) {
    return MYR_MAX(ai->defs->kinds[kind].cost, 1);
}

static void note_seen(myr_ai *ai, uint32_t sector) {
    ai->memory.seen_turn[sector] = (uint16_t)ai->memory.turn | 1;
}

void myr_ai_see_units(myr_ai *ai, myr_ai_seen_units sighting) {
    if (myr_ai_kind_has(ai, sighting.kind, MYR_BUILDING)) return;
    sighting.at = myr_ai_onto_map(ai, sighting.at);
    uint32_t sector = myr_ai_sector_at(ai, sighting.at), role = ai->role_of_kind[sighting.kind];
    uint64_t worth = worth_of(ai, sighting.kind) * sighting.count;
    if (myr_ai_is_enemy(ai, sighting.player)) {
        add_to_force(&ai->sectors[sector].enemy, sighting, role < MYR_ROLE_COUNT ? worth : 0);
        if (role < MYR_ROLE_COUNT) ai->view.enemy_worth[role] += worth;
    }
    if (sighting.player != ai->player) return;
    note_seen(ai, sector);
    if (role < MYR_ROLE_COUNT) add_to_force(&ai->sectors[sector].own, sighting, worth);
    ai->view.has_slow_units |= role != MYR_FAST_ROLE && role < MYR_ROLE_COUNT;
    if (role == MYR_FAST_ROLE) {
        add_to_force(&ai->sectors[sector].own_fast, sighting, worth);
        add_to_list(&ai->view.scouts, ai->difficulty->scouts, sighting);
    }
    if (!myr_ai_kind_has(ai, sighting.kind, MYR_BUILDER)) return;
    ai->view.builder_count += sighting.count;
    add_to_list(&ai->view.builders, MYR_AI_BUILDERS, sighting);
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
    uint32_t sector = myr_ai_sector_at(ai, building->at);
    ai->sectors[sector].own_buildings_worth += worth_of(ai, building->kind);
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

static void remember_enemy(myr_ai *ai) {
    myr_ai_memory *memory = &ai->memory;
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) {
        uint32_t faded = memory->enemy_worth[role] - (memory->enemy_worth[role] >> FADE_SHIFT);
        memory->enemy_worth[role] = (uint32_t)MYR_CLAMP(ai->view.enemy_worth[role], faded, UINT32_MAX);
    }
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
    myr_ai_direct_builders(ai);
    myr_ai_direct_factories(ai);
    if (!myr_ai_play_for_objectives(ai)) (ai->view.has_home ? myr_ai_direct_army : myr_ai_fight_battle)(ai);
    *orders = ai->orders;
    return ai->order_count;
}
