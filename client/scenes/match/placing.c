// Where buildings go: the sites that a click or a drag means, and those that builders are on their way to.
#include <stdlib.h>

#include "client/scenes/match/commander.h"
#include "shared/world/site.h"

#define ROW_GAP_TILES 1 // so that a row of towers is no wall

static const myr_kind *kind_of(const myr_commander *commander, uint32_t kind) {
    return &commander->battle_view->picture.defs->kinds[kind];
}

bool myr_selection_makes(const myr_picture *picture, uint32_t product) {
    for (uint32_t maker = 0; maker < picture->defs->count; maker++)
        if (picture->player_state.selection.count_of_kind[maker] &&
            picture->defs->kinds[maker].makes[product])
            return true;
    return false;
}

const char *myr_site_refusal(const myr_commander *commander, uint8_t kind, myr_point at) {
    const myr_picture *picture = &commander->battle_view->picture;
    const myr_kind *building = kind_of(commander, kind);
    const myr_player_state *known = &picture->player_state;
    myr_site site = myr_site_at(building, at);
    if (myr_site_upgrade(site, building, commander->player, picture->defs, known->buildings,
                         known->building_count))
        return NULL;
    myr_site_status verdict = myr_site_check(site, building, commander->battle_view->map, picture->defs,
                                             known->buildings, known->building_count);
    return verdict == MYR_SITE_FREE ? NULL : myr_site_status_text(verdict);
}

// A window is not told of every unit, so it takes a prerequisite that is no building as met.
const myr_kind *myr_missing_prerequisite(const myr_commander *commander, uint32_t product) {
    const myr_picture *picture = &commander->battle_view->picture;
    bool owned[MYR_MAX_KINDS] = {0};
    for (uint32_t i = 0; i < picture->player_state.building_count; i++) {
        const myr_building *building = &picture->player_state.buildings[i];
        owned[building->kind] |= building->player == commander->player;
    }
    for (uint32_t i = 0; i < commander->plan_count; i++) owned[commander->ghosts[i].kind] = true;
    for (uint32_t i = 0; i < commander->sent_site_count; i++)
        owned[commander->sent_sites[i].site.kind] = true;
    for (uint32_t kind = 0; kind < picture->defs->count; kind++)
        if (kind_of(commander, product)->needs[kind] && !owned[kind] &&
            kind_of(commander, kind)->components & MYR_BUILDING)
            return kind_of(commander, kind);
    return NULL;
}

static myr_ghost ghost_at(const myr_commander *commander, myr_site site) {
    myr_ghost ghost = {.kind = commander->building_kind, .at = myr_site_centre(site)};
    if (myr_site_refusal(commander, ghost.kind, ghost.at)) ghost.state = MYR_GHOST_REFUSED;
    return ghost;
}

static uint32_t list_row(const myr_commander *commander, myr_point from, myr_point to, myr_ghost *ghosts) {
    const myr_kind *kind = kind_of(commander, commander->building_kind);
    myr_site first = myr_site_at(kind, from), last = myr_site_at(kind, to);
    int32_t across = last.column - first.column, down = last.row - first.row;
    int32_t length = MYR_MAX(MYR_MAX(abs(across), abs(down)), 1);
    uint32_t count = 0;
    for (int32_t along = 0; along <= length && count < MYR_SITES_AT_ONCE; along += first.side + ROW_GAP_TILES)
        ghosts[count++] = ghost_at(commander, (myr_site){first.column + across * along / length,
                                                         first.row + down * along / length, first.side});
    return count;
}

// Each is the nearest to the one before, so that builders do not zigzag.
static void arrange_as_tour(myr_point from, myr_ghost *ghosts, uint32_t count) {
    for (uint32_t next = 0; next < count; from = ghosts[next++].at)
        for (uint32_t other = next + 1; other < count; other++) {
            myr_ghost rival = ghosts[other];
            if (myr_distance(from, rival.at) >= myr_distance(from, ghosts[next].at)) continue;
            ghosts[other] = ghosts[next];
            ghosts[next] = rival;
        }
}

static uint32_t list_resource_points(const myr_commander *commander, myr_box box, myr_ghost *ghosts) {
    const myr_map *map = commander->battle_view->map;
    const myr_kind *kind = kind_of(commander, commander->building_kind);
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->resource_count && count < MYR_SITES_AT_ONCE; i++) {
        if (!myr_box_holds(box, map->resources[i])) continue;
        ghosts[count] = ghost_at(commander, myr_site_snap(map, kind, map->resources[i]));
        if (ghosts[count].state == MYR_GHOST_ALLOWED) count++;
    }
    arrange_as_tour(commander->battle_view->picture.player_state.selection.centre, ghosts, count);
    return count;
}

bool myr_is_placing_extractors(const myr_commander *commander) {
    return commander->aiming && commander->verb == MYR_BUILD &&
           kind_of(commander, commander->building_kind)->components & MYR_EXTRACTOR;
}

uint32_t myr_list_sites(const myr_commander *commander, myr_point from, myr_point to, myr_ghost *ghosts) {
    bool extractors = myr_is_placing_extractors(commander);
    uint32_t count = extractors ? list_resource_points(commander, myr_box_between(from, to), ghosts)
                                : list_row(commander, from, to, ghosts);
    if (count) return count;
    ghosts[0] = ghost_at(commander, myr_site_snap(commander->battle_view->map,
                                                  kind_of(commander, commander->building_kind), to));
    return 1;
}

bool myr_find_extractor_order(const myr_commander *commander, myr_point at, myr_order *order) {
    const myr_picture *picture = &commander->battle_view->picture;
    for (uint32_t kind = 0; kind < picture->defs->count; kind++) {
        if (!(kind_of(commander, kind)->components & MYR_EXTRACTOR) || !myr_selection_makes(picture, kind) ||
            myr_missing_prerequisite(commander, kind))
            continue;
        myr_site site = myr_site_snap(commander->battle_view->map, kind_of(commander, kind), at);
        *order = (myr_order){.verb = MYR_BUILD, .kind = (uint8_t)kind, .point = myr_site_centre(site)};
        if (myr_box_holds(myr_site_box(site), at) && !myr_site_refusal(commander, order->kind, order->point))
            return true;
    }
    return false;
}

void myr_plans_note_order(myr_commander *commander, const myr_order *order) {
    if (!order->queue && (myr_verb_info_of(order->verb)->queues || order->verb == MYR_STOP))
        commander->sent_site_count = commander->sent_site_count_before_selection;
    if (order->verb == MYR_BUILD && commander->sent_site_count < MYR_COUNT_OF(commander->sent_sites))
        commander->sent_sites[commander->sent_site_count++] =
            (myr_sent_site){{order->kind, order->point}, myr_tick_of_next_report(commander)};
}

// A site that has been begun needs no ghost.
static void add_plan(myr_commander *commander, myr_planned_site site) {
    for (uint32_t i = 0; i < commander->plan_count; i++)
        if (myr_distance(commander->ghosts[i].at, site.at) < MYR_TILE / 2) return;
    if (kind_of(commander, site.kind)->components & MYR_BUILDING &&
        !myr_site_refusal(commander, site.kind, site.at))
        commander->ghosts[commander->plan_count++] = (myr_ghost){site.kind, MYR_GHOST_PLANNED, site.at};
}

void myr_plans_update(myr_commander *commander) {
    const myr_picture *picture = &commander->battle_view->picture;
    uint32_t sent = commander->sent_site_count;
    if (sent && picture->tick >= commander->sent_sites[sent - 1].until_tick)
        commander->sent_site_count = commander->sent_site_count_before_selection = 0;
    commander->plan_count = 0;
    for (uint32_t i = 0; i < commander->sent_site_count; i++)
        add_plan(commander, commander->sent_sites[i].site);
    const myr_order_report *report = &picture->player_state.orders;
    for (uint32_t i = 0; i < report->site_count; i++) add_plan(commander, report->sites[i]);
}
