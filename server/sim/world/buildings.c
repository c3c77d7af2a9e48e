#include "server/sim/world/buildings.h"

#include "server/sim/world/seen_deaths.h"
#include "server/sim/world/site_access.h"
#include "server/sim/world/visibility.h"
#include "shared/world/site.h"

#include <string.h>

enum { WATCH_TICKS = 4 };

static uint32_t first_at_or_after(const myr_frame *frame, myr_id id) {
    uint32_t low = 0, high = frame->building_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (frame->buildings[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

myr_building *myr_building_record(const myr_frame *frame, myr_id id) {
    uint32_t index = first_at_or_after(frame, id);
    return index < frame->building_count && frame->buildings[index].id == id ? &frame->buildings[index]
                                                                             : NULL;
}

myr_building *myr_building_find(const myr_frame *frame, myr_id id) {
    myr_building *building = myr_building_record(frame, id);
    return building && building->standing ? building : NULL;
}

static myr_site site_of(const myr_sim *sim, const myr_building *building) {
    return myr_site_at(&sim->frame.defs->kinds[building->kind], building->at);
}

static myr_route_obstacle obstacle_of(const myr_sim *sim, const myr_building *building, myr_team_mask teams,
                                      bool on_ground) {
    myr_site site = site_of(sim, building);
    return (myr_route_obstacle){
        {{site.column, site.row}, {site.column + site.side - 1, site.row + site.side - 1}},
        sim->frame.players[building->player].team,
        teams,
        on_ground,
        sim->frame.players[building->player].role == MYR_NEUTRAL_SEAT};
}

void myr_building_block_ground(myr_sim *sim, const myr_building *building) {
    myr_routes_add_obstacle(sim->routes, obstacle_of(sim, building, building->known_to, building->standing));
}

// Those teams no longer take it to be there. Another building may stand on its ruin, or so near that a wide
// unit could not pass.
static void forget(myr_sim *sim, myr_building *building, myr_team_mask teams, bool on_ground) {
    teams &= building->known_to;
    if (!teams && !on_ground) return;
    building->known_to &= (myr_team_mask)~teams;
    myr_routes_remove_obstacle(sim->routes, obstacle_of(sim, building, teams, on_ground));
    const myr_frame *frame = &sim->frame;
    myr_box near = myr_box_around(building->at, (MYR_MAX_FOOTPRINT + MYR_MAX_CLEARANCE) * MYR_TILE);
    int32_t gap = (int32_t)sim->tables.widest_clearance - 1;
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (myr_box_holds(near, it->at) && it->known_to & teams &&
            myr_sites_are_near(site_of(sim, it), site_of(sim, building), gap))
            myr_routes_add_obstacle(sim->routes, obstacle_of(sim, it, it->known_to & teams, false));
}

// Takes the place of a ruin whose id has come round again.
static myr_building *make_record(myr_sim *sim, myr_id id) {
    myr_frame *frame = &sim->frame;
    uint32_t index = first_at_or_after(frame, id);
    myr_building *record = &frame->buildings[index];
    if (index < frame->building_count && record->id == id) {
        forget(sim, record, UINT16_MAX, false);
        return record;
    }
    MYR_ASSERT(frame->building_count < MYR_MAX_BUILDINGS);
    memmove(record + 1, record, (frame->building_count++ - index) * sizeof *record);
    return record;
}

bool myr_building_has_room(const myr_sim *sim, const myr_kind *kind, myr_point at) {
    myr_site site = myr_site_at(kind, at);
    if (myr_site_check(site, kind, sim->frame.map, sim->frame.defs, NULL, 0) != MYR_SITE_FREE) return false;
    for (int32_t row = site.row; row < site.row + site.side; row++)
        for (int32_t column = site.column; column < site.column + site.side; column++)
            if (!myr_cost_grid_is_free(myr_true_grid(sim), (myr_tile){column, row})) return false;
    return true;
}

myr_point myr_way_out(const myr_sim *sim, const myr_portal_graph *ground, myr_point at) {
    const myr_frame *frame = &sim->frame;
    myr_box near = myr_box_around(at, MYR_MAX_FOOTPRINT * MYR_TILE);
    myr_point place;
    for (const myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++)
        if (it->standing && myr_box_holds(near, it->at) &&
            myr_box_holds(myr_site_box(site_of(sim, it)), at) &&
            myr_place_beside_site(&ground->grid, site_of(sim, it), at, &place))
            return place;
    return myr_point_within(myr_nearest_free(ground, at), frame->map->size);
}

bool myr_has_prerequisites(const myr_sim *sim, uint32_t player, const myr_kind *kind) {
    for (uint32_t needed = 0; needed < sim->frame.defs->count; needed++)
        if (kind->needs[needed] && !sim->finished_of_kind[player][needed]) return false;
    return true;
}

const myr_kind *myr_job_of(const myr_defs *defs, const myr_building *building) {
    if (!building->standing) return NULL;
    if (!building->finished) return &defs->kinds[building->kind];
    return building->queue_length ? &defs->kinds[building->queue[0]] : NULL;
}

void myr_job_begin(const myr_defs *defs, myr_building *building) {
    const myr_kind *job = myr_job_of(defs, building);
    building->work_done = 0;
    building->work_needed =
        job ? MYR_MAX((uint32_t)(job->build_time * MYR_TICK_HZ), 1) * MYR_WORK_PER_TICK : 0;
    building->waiting = MYR_WORKING;
}

static myr_team_mask teams_in_play(const myr_frame *frame) {
    myr_team_mask teams = 0;
    for (uint32_t i = 0; i < frame->player_count; i++)
        if (!frame->players[i].defeated) teams |= (myr_team_mask)(1U << frame->players[i].team);
    return teams;
}

void myr_building_add(myr_sim *sim, uint32_t row) {
    myr_frame *frame = &sim->frame;
    uint32_t flags = frame->units.flags[row];
    myr_building *building = make_record(sim, frame->units.id[row]);
    *building = (myr_building){.id = frame->units.id[row],
                               .at = myr_unit_at(&frame->units, row),
                               .kind = (uint8_t)myr_flags_kind(flags),
                               .player = (uint8_t)myr_flags_player(flags),
                               .standing = true,
                               .finished = !(flags & MYR_UNFINISHED),
                               .known_to = frame->fog ? 1U << myr_flags_team(flags) : UINT16_MAX};
    myr_job_begin(frame->defs, building);
    myr_building_block_ground(sim, building);
}

void myr_building_remove(myr_sim *sim, uint32_t row) {
    myr_frame *frame = &sim->frame;
    myr_building *building = myr_building_find(frame, frame->units.id[row]);
    forget(sim, building, frame->fog ? 1U << myr_flags_team(frame->units.flags[row]) : UINT16_MAX, true);
    *building = (myr_building){.id = building->id,
                               .at = building->at,
                               .kind = building->kind,
                               .player = building->player,
                               .finished = building->finished,
                               .known_to = building->known_to,
                               .seen_unfinished = building->seen_unfinished};
}

static void look_at_buildings(myr_sim *sim) {
    myr_frame *frame = &sim->frame;
    const myr_sight *sight = myr_sim_sight(sim);
    myr_team_mask in_play = teams_in_play(frame);
    for (myr_building *it = frame->buildings; it < frame->buildings + frame->building_count; it++) {
        if (it->standing && it->seen_unfinished)
            it->seen_unfinished ^= myr_sight_teams_at(sight, it->at, it->seen_unfinished);
        myr_team_mask mistaken = in_play & (it->standing ? ~it->known_to : it->known_to);
        myr_team_mask noticing = mistaken ? myr_sight_teams_at(sight, it->at, mistaken) : 0;
        if (!it->standing) {
            myr_note_seen_dead(sim, it->id, noticing);
            forget(sim, it, noticing | (myr_team_mask)~in_play, false);
        } else if (noticing) {
            it->known_to |= noticing;
            myr_routes_add_obstacle(sim->routes, obstacle_of(sim, it, noticing, false));
        }
    }
}

void myr_run_scouting(myr_sim *sim) {
    myr_frame *frame = &sim->frame;
    if (!frame->building_count) return;
    if (frame->fog && frame->tick % WATCH_TICKS == 0) look_at_buildings(sim);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->building_count; i++) {
        if (!frame->buildings[i].standing && !frame->buildings[i].known_to) continue;
        if (kept != i) frame->buildings[kept] = frame->buildings[i];
        kept++;
    }
    frame->building_count = kept;
}
