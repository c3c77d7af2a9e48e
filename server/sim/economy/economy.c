#include "server/sim/economy/jobs.h"

#include <stdlib.h>

#include "server/sim/world/random_streams.h"
#include "shared/base/memory.h"

// Any faster, and squads would come out of a factory sooner than they can drive away.
enum { FASTEST_PACE_PERCENT = 500 };

myr_economy *myr_economy_create(const myr_sim *sim) {
    myr_economy *economy = MYR_NEW(myr_economy);
    economy->builders.rows = myr_reserve_rows(sim);
    economy->repairers.rows = myr_reserve_rows(sim);
    economy->gifts.rows = myr_reserve_rows(sim);
    economy->recipient_of_row = MYR_RESERVE(uint8_t, sim->frame.units.capacity);
    return economy;
}

void myr_economy_destroy(myr_economy *economy) {
    myr_release(economy->builders.rows);
    myr_release(economy->repairers.rows);
    myr_release(economy->gifts.rows);
    myr_release(economy->recipient_of_row);
    free(economy);
}

static int64_t cost_of_more(const myr_defs *defs, const myr_building *building, uint32_t work) {
    return myr_job_cost(defs, building, building->work_done + work) -
           myr_job_cost(defs, building, building->work_done);
}

static void collect_income(myr_sim *sim) {
    myr_frame *frame = &sim->frame;
    double incomes[MYR_MAX_PLAYERS] = {0};
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (it->standing && it->finished) incomes[it->player] += frame->defs->kinds[it->kind].income;
    int64_t phase = frame->tick % MYR_TICK_HZ;
    for (uint32_t i = 0; i < frame->player_count; i++) {
        myr_player *player = &frame->players[i];
        double scaled = player->defeated ? 0 : incomes[i] * MYR_RESOURCE * sim->match.income_percent / 100;
        int64_t per_second = (int64_t)MYR_MIN(scaled, (double)MYR_MOST_RESOURCES / 64);
        // The shares of one second's ticks add up to it exactly.
        int64_t share = per_second * (phase + 1) / MYR_TICK_HZ - per_second * phase / MYR_TICK_HZ;
        player->income_per_second = per_second;
        player->resources = MYR_MIN(player->resources + share, MYR_MOST_RESOURCES);
        player->earned = MYR_MIN(player->earned + share, MYR_MOST_RESOURCES);
    }
}

static void offer_work(myr_sim *sim) {
    const myr_frame *frame = &sim->frame;
    uint32_t pace = MYR_WORK_PER_TICK / 100 * MYR_CLAMP(sim->match.income_percent, 100, FASTEST_PACE_PERCENT);
    uint32_t *offered = sim->economy->offered;
    for (uint32_t i = 0; i < frame->building_count; i++) offered[i] = frame->buildings[i].finished ? pace : 0;
    myr_sites_offer_work(sim, pace);
    for (uint32_t i = 0; i < frame->building_count; i++) {
        myr_building *building = &frame->buildings[i];
        uint32_t left =
            frame->players[building->player].defeated ? 0 : building->work_needed - building->work_done;
        bool must_wait =
            left && !myr_has_prerequisites(sim, building->player, myr_job_of(frame->defs, building));
        building->waiting = must_wait ? MYR_WAITING_FOR_PREREQUISITE : MYR_WORKING;
        offered[i] = must_wait ? 0 : MYR_MIN(offered[i], left);
    }
}

// A player who cannot pay for all their jobs of one priority has them all slowed alike, so that none starves.
static void find_affordable_shares(const myr_sim *sim, bool priority, double shares[MYR_MAX_PLAYERS]) {
    const myr_frame *frame = &sim->frame;
    int64_t demands[MYR_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < frame->building_count; i++) {
        uint32_t offered = sim->economy->offered[i];
        if (offered && frame->buildings[i].has_priority == priority)
            demands[frame->buildings[i].player] += cost_of_more(frame->defs, &frame->buildings[i], offered);
    }
    for (uint32_t i = 0; i < frame->player_count; i++) {
        int64_t resources = myr_spendable(sim, i);
        sim->economy->demanded[i] += demands[i];
        shares[i] = demands[i] > resources ? (double)resources / (double)demands[i] : 1;
    }
}

// As much of `work` as the resources pay for.
static uint32_t affordable(const myr_defs *defs, const myr_building *building, uint32_t work,
                           int64_t resources) {
    if (cost_of_more(defs, building, work) <= resources) return work;
    uint64_t paid = (uint64_t)(myr_job_cost(defs, building, building->work_done) + resources);
    uint32_t reached = (uint32_t)(paid * building->work_needed / myr_job_whole_cost(defs, building));
    return reached > building->work_done ? reached - building->work_done : 0;
}

static void work_on(myr_sim *sim, myr_building *building, uint32_t offered, double share) {
    myr_player *owner = &sim->frame.players[building->player];
    // The least share is one, so that the last crumb of a job gets done.
    uint32_t work = MYR_MAX((uint32_t)(offered * share), 1), work_before = building->work_done;
    work = affordable(sim->frame.defs, building, work, myr_spendable(sim, building->player));
    if (work < offered) building->waiting = MYR_WAITING_FOR_RESOURCES;
    int64_t cost = cost_of_more(sim->frame.defs, building, work);
    owner->resources -= cost;
    sim->economy->paid[building->player] += cost;
    building->work_done += work;
    if (!building->finished)
        myr_site_grow(sim, building, work_before);
    else if (building->work_done == building->work_needed)
        building->undelivered = (uint8_t)sim->frame.defs->kinds[building->queue[0]].squad;
}

// At the unit cap, room goes to whichever factory delivers first. So that one is drawn by lot in every tick.
static void deliver_squads(myr_sim *sim) {
    myr_frame *frame = &sim->frame;
    myr_building *first[MYR_MAX_PLAYERS] = {0}, *end = frame->buildings + frame->building_count;
    uint32_t highest[MYR_MAX_PLAYERS] = {0};
    for (myr_building *it = frame->buildings; it < end; it++) {
        if (!it->undelivered) continue;
        uint32_t lot = myr_random(sim->match.seed, frame->tick, it->id, MYR_FOR_DELIVERY);
        if (lot < highest[it->player]) continue;
        highest[it->player] = lot;
        first[it->player] = it;
    }
    for (uint32_t player = 0; player < frame->player_count; player++)
        if (first[player]) myr_factory_deliver(sim, first[player]);
    for (myr_building *it = frame->buildings; it < end; it++)
        if (it->undelivered && it != first[it->player]) myr_factory_deliver(sim, it);
}

static void work_on_jobs(myr_sim *sim, bool priority) {
    double shares[MYR_MAX_PLAYERS];
    find_affordable_shares(sim, priority, shares);
    for (uint32_t i = 0; i < sim->frame.building_count; i++) {
        myr_building *building = &sim->frame.buildings[i];
        if (sim->economy->offered[i] && building->has_priority == priority)
            work_on(sim, building, sim->economy->offered[i], shares[building->player]);
    }
}

void myr_set_priority(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        myr_building_find(&sim->frame, sim->frame.units.id[rows[i]])->has_priority = order->number;
}

static void do_all_work(myr_sim *sim) {
    myr_economy *economy = sim->economy;
    myr_player *players = sim->frame.players;
    int64_t before[MYR_MAX_PLAYERS];
    for (uint32_t i = 0; i < MYR_MAX_PLAYERS; i++) {
        before[i] = players[i].resources;
        economy->demanded[i] = economy->paid[i] = 0;
    }
    work_on_jobs(sim, true);
    myr_do_repairs(sim);
    work_on_jobs(sim, false);
    for (uint32_t i = 0; i < sim->frame.player_count; i++) {
        players[i].spending_per_second = (before[i] - players[i].resources) * MYR_TICK_HZ;
        players[i].slowed_percent =
            (uint8_t)((economy->demanded[i] - economy->paid[i]) * 100 / MYR_MAX(economy->demanded[i], 1));
    }
}

void myr_run_economy(myr_sim *sim) {
    sim->economy->finished_count = 0;
    // Sites come first, so that at the cap they get any room before the factories do.
    myr_sites_place(sim);
    collect_income(sim);
    offer_work(sim);
    do_all_work(sim);
    deliver_squads(sim);
}
