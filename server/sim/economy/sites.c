// Builders at work.
#include "server/sim/economy/jobs.h"

#include "server/sim/world/drive.h"
#include "server/sim/world/population.h"
#include "server/sim/world/site_access.h"
#include "server/sim/world/unit_orders.h"
#include "shared/base/random.h"
#include "shared/world/site.h"

static int32_t health_after(const myr_kind *kind, uint32_t work_done, uint32_t work_needed) {
    int64_t full = (int64_t)(kind->health * MYR_HEALTH_POINT), first = full / MYR_FIRST_SHARE;
    return (int32_t)(first + (full - first) * work_done / work_needed);
}

// What the builder in this row has been told to put up.
static myr_placement placement_of(const myr_sim *sim, uint32_t row) {
    const myr_unit_order *order = &myr_nav_of(sim, row)->order;
    myr_site site = myr_site_snap(sim->frame.map, &sim->frame.defs->kinds[order->subject], order->goal);
    return (myr_placement){.at = myr_site_centre(site),
                           .kind = (uint8_t)order->subject,
                           .player = (uint8_t)myr_flags_player(sim->frame.units.flags[row])};
}

// The entry of the table of sites that holds the one at this point, or else the empty one where it belongs.
// No two stand on one point.
static uint16_t *entry_for(const myr_sim *sim, myr_point at) {
    for (uint32_t place = (uint32_t)myr_mix((uint64_t)at.x << 32 | (uint32_t)at.y);; place++) {
        uint16_t *entry = &sim->economy->sites[place & (sim->economy->site_room - 1)];
        if (!*entry || !myr_distance_squared(sim->frame.buildings[*entry - 1].at, at)) return entry;
    }
}

static void list_sites(myr_sim *sim) {
    const myr_frame *frame = &sim->frame;
    uint32_t most =
        MYR_MIN(frame->building_count + sim->economy->builders.count, (uint32_t)MYR_MAX_BUILDINGS);
    for (sim->economy->site_room = 1; sim->economy->site_room < 2 * most;) sim->economy->site_room *= 2;
    memset(sim->economy->sites, 0, sim->economy->site_room * sizeof *sim->economy->sites);
    for (uint32_t i = 0; i < frame->building_count; i++)
        if (frame->buildings[i].standing && !frame->buildings[i].finished)
            *entry_for(sim, frame->buildings[i].at) = (uint16_t)(i + 1);
}

// A new record is mostly the last. If it is not, those after it have moved.
static void list_new_site(myr_sim *sim, myr_id id, uint32_t count_before) {
    const myr_frame *frame = &sim->frame;
    if (frame->building_count > count_before && frame->buildings[count_before].id == id)
        *entry_for(sim, frame->buildings[count_before].at) = (uint16_t)frame->building_count;
    else
        list_sites(sim);
}

static const myr_building *find_site(const myr_sim *sim, const myr_placement *wanted) {
    uint32_t entry = *entry_for(sim, wanted->at);
    const myr_building *site = entry ? &sim->frame.buildings[entry - 1] : NULL;
    return site && site->kind == wanted->kind && site->player == wanted->player ? site : NULL;
}

// False if the builder has nothing to do there. At the unit cap, or without a prerequisite or the down
// payment, it waits.
static bool place_site(myr_sim *sim, const myr_placement *wanted) {
    myr_frame *frame = &sim->frame;
    const myr_kind *kind = &frame->defs->kinds[wanted->kind];
    if (find_site(sim, wanted)) return true;
    myr_site site = myr_site_at(kind, wanted->at);
    const myr_building *replaced =
        myr_site_upgrade(site, kind, wanted->player, frame->defs, frame->buildings, frame->building_count);
    // Whoever stands on the site must have somewhere to go.
    myr_tile beside[MYR_MOST_TILES_BESIDE];
    if (frame->building_count == MYR_MAX_BUILDINGS ||
        !(replaced || myr_building_has_room(sim, kind, wanted->at)) ||
        !myr_tiles_beside_site(myr_true_grid(sim), site, beside))
        return false;
    myr_player *owner = &frame->players[wanted->player];
    if (owner->units >= owner->unit_cap || !myr_has_prerequisites(sim, wanted->player, kind)) return true;
    if (owner->resources < myr_down_payment(kind)) {
        if (owner->income_per_second) sim->economy->set_aside[wanted->player] = myr_down_payment(kind);
        return true;
    }
    if (replaced) myr_destroy_units(sim, &(uint32_t){myr_sim_row(sim, replaced->id)}, 1);
    uint32_t count_before = frame->building_count, row = myr_spawn(sim, wanted, true);
    if (row == MYR_NO_ROW) return true;
    owner->resources -= myr_down_payment(kind);
    frame->units.health[row] = health_after(kind, 0, 1);
    list_new_site(sim, frame->units.id[row], count_before);
    return true;
}

static bool was_site(const myr_frame *frame, const myr_death *death) {
    if (!(frame->defs->kinds[death->kind].components & MYR_BUILDING)) return false;
    const myr_building *ruin = myr_building_record(frame, death->id);
    return ruin && !ruin->finished;
}

// Its builders would put it up again under the same guns, so they drop it, also those on their way.
static void abandon_site(myr_sim *sim, const myr_death *ruin) {
    const myr_units *units = &sim->frame.units;
    uint32_t busy = myr_unit_flags(0, ruin->player, 0) | MYR_BUSY;
    for (uint32_t row = 0; row < units->count; row++) {
        if ((units->flags[row] & (MYR_FLAGS_PLAYER | MYR_BUSY)) != busy || !units->id[row] ||
            !(myr_kind_of(sim, row)->components & MYR_BUILDER) ||
            myr_nav_of(sim, row)->order.verb != MYR_BUILD)
            continue;
        myr_placement wanted = placement_of(sim, row);
        if (wanted.kind != ruin->kind || myr_distance_squared(wanted.at, ruin->at)) continue;
        myr_report_build_ending(sim, wanted, MYR_SITE_DESTROYED);
        myr_finish_order(sim, row);
    }
}

void myr_sites_place(myr_sim *sim) {
    const myr_events *events = &sim->frame.events;
    for (const myr_death *it = events->deaths; it < events->deaths + events->death_count; it++)
        if (was_site(&sim->frame, it)) abandon_site(sim, it);
    memset(sim->economy->set_aside, 0, sizeof sim->economy->set_aside);
    if (!sim->economy->builders.count) return;
    list_sites(sim);
    uint32_t *rows = sim->economy->builders.rows, count = 0, working = 0;
    // Since navigation listed them, some have died, and some are no longer halted at their order's site.
    for (uint32_t i = 0; i < sim->economy->builders.count; i++)
        if (sim->frame.units.id[rows[i]] && sim->frame.units.drive[rows[i]] & MYR_OFF_ROUTE)
            rows[count++] = rows[i];
    myr_sort_rows_by_id(sim, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        myr_placement wanted = placement_of(sim, rows[i]);
        if (place_site(sim, &wanted)) {
            rows[working++] = rows[i];
        } else {
            myr_report_build_ending(sim, wanted, MYR_NO_ROOM_FOR_SITE);
            myr_finish_order(sim, rows[i]);
        }
    }
    sim->economy->builders.count = working;
}

void myr_sites_offer_work(myr_sim *sim, uint32_t pace) {
    for (uint32_t i = 0; i < sim->economy->builders.count; i++) {
        myr_placement wanted = placement_of(sim, sim->economy->builders.rows[i]);
        const myr_building *site = find_site(sim, &wanted);
        if (!site) continue;
        uint32_t *offered = &sim->economy->offered[site - sim->frame.buildings];
        *offered = MYR_MIN(*offered + pace, site->work_needed);
    }
}

void myr_site_grow(myr_sim *sim, myr_building *site, uint32_t work_before) {
    myr_frame *frame = &sim->frame;
    const myr_kind *kind = &frame->defs->kinds[site->kind];
    uint32_t row = myr_sim_row(sim, site->id);
    int32_t gain = health_after(kind, site->work_done, site->work_needed) -
                   health_after(kind, work_before, site->work_needed);
    frame->units.health[row] = MYR_MIN(frame->units.health[row] + gain, health_after(kind, 1, 1));
    if (site->work_done < site->work_needed) return;
    site->finished = true;
    sim->economy->finished[sim->economy->finished_count++] = site->id;
    if (frame->fog) site->seen_unfinished = site->known_to & ~(1U << myr_flags_team(frame->units.flags[row]));
    frame->units.flags[row] &= ~(uint32_t)MYR_UNFINISHED;
    sim->finished_of_kind[site->player][site->kind]++;
    frame->players[site->player].built++;
    sim->totals.built++;
    myr_job_begin(frame->defs, site);
}
