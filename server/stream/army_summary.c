#include "server/stream/army_summary.h"

#include "shared/stream/view.h"

#include <string.h>

enum { GROUP_BITS = ((1 << MYR_CONTROL_GROUPS) - 1) << MYR_FLAGS_GROUP_SHIFT };

static void add_position(myr_position_sum *sum, myr_point at) {
    sum->count++;
    sum->x += at.x;
    sum->y += at.y;
}

static void list_building(myr_selection_summary *selected, myr_id id) {
    uint32_t place = selected->building_count;
    if (place < MYR_LISTED_BUILDINGS) selected->building_count++;
    for (; place && selected->buildings[place - 1] > id; place--)
        if (place < MYR_LISTED_BUILDINGS) selected->buildings[place] = selected->buildings[place - 1];
    if (place < MYR_LISTED_BUILDINGS) selected->buildings[place] = id;
}

static void add_marked(myr_player_summary *player, const myr_frame *frame, uint32_t row) {
    const myr_units *units = &frame->units;
    uint32_t flags = units->flags[row], components = frame->defs->kinds[myr_flags_kind(flags)].components;
    myr_point at = myr_unit_at(units, row);
    for (uint32_t groups = (flags & GROUP_BITS) >> MYR_FLAGS_GROUP_SHIFT; groups; groups &= groups - 1)
        add_position(&player->groups[__builtin_ctz(groups)], at);
    if (flags & MYR_SELECTED) {
        add_position(&player->selection, at);
        player->selected_health += units->health[row];
        player->selected.count_of_kind[myr_flags_kind(flags)]++;
        if (components & MYR_BUILDING) list_building(&player->selected, units->id[row]);
    }
    if (!(components & MYR_BUILDER) || flags & (MYR_BUSY | MYR_UNFINISHED)) return;
    if (player->idle_builders.count++ && units->id[row] > player->first_idle_builder) return;
    player->first_idle_builder = units->id[row];
    player->idle_builders.centre = at;
}

static void add_units(myr_army_summary *army_summary, const myr_frame *frame) {
    bool builds[256] = {0};
    for (uint32_t kind = 0; kind < frame->defs->count; kind++)
        builds[kind] = frame->defs->kinds[kind].components & MYR_BUILDER;
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        army_summary->players[player] = (myr_player_summary){0};

    const myr_fixed *xs = frame->units.x, *ys = frame->units.y;
    const uint32_t *unit_flags = frame->units.flags;
    // A stretch of rows is short enough for a count and a sum of x to share one word.
    enum { STRETCH = 4096, COUNT_SHIFT = 48 };
    for (uint32_t first = 0, count = frame->units.count; first < count; first += STRETCH) {
        uint64_t counted_x[MYR_MAX_PLAYERS] = {0}, sum_y[MYR_MAX_PLAYERS] = {0};
        for (uint32_t row = first, end = MYR_MIN(first + STRETCH, count); row < end; row++) {
            uint32_t flags = unit_flags[row], player = myr_flags_player(flags);
            counted_x[player] += UINT64_C(1) << COUNT_SHIFT | (uint32_t)xs[row];
            sum_y[player] += (uint32_t)ys[row];
            if (flags & (GROUP_BITS | MYR_SELECTED) || builds[myr_flags_kind(flags)])
                add_marked(&army_summary->players[player], frame, row);
        }
        for (uint32_t player = 0; player < frame->player_count; player++) {
            myr_position_sum *army = &army_summary->players[player].army;
            army->count += (uint32_t)(counted_x[player] >> COUNT_SHIFT);
            army->x += (int64_t)(counted_x[player] & ((UINT64_C(1) << COUNT_SHIFT) - 1));
            army->y += (int64_t)sum_y[player];
        }
    }
}

// Round the blocks of a strip that hold a team's units, of which there are some.
static myr_box box_of_team(const myr_grid *grid, uint32_t strip, uint32_t team_bit) {
    const myr_team_mask *masks = myr_grid_blocks(grid, strip);
    myr_span blocks = grid->marked_blocks[strip];
    while (!(masks[blocks.begin] & team_bit)) blocks.begin++;
    while (!(masks[blocks.end - 1] & team_bit)) blocks.end--;
    return (myr_box){
        {(myr_fixed)(blocks.begin << MYR_BLOCK_SHIFT), (myr_fixed)(strip << MYR_STRIP_SHIFT)},
        {(myr_fixed)(blocks.end << MYR_BLOCK_SHIFT) - 1, (myr_fixed)((strip + 1) << MYR_STRIP_SHIFT) - 1}};
}

static void set_sight_bounds(myr_snapshot *snapshot) {
    const myr_frame *frame = snapshot->frame;
    float longest_sight = 0;
    for (uint32_t kind = 0; kind < frame->defs->count; kind++)
        longest_sight = MYR_MAX(longest_sight, frame->defs->kinds[kind].sight);
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++) snapshot->sight_bounds[team] = MYR_NO_BOX;
    const myr_grid *grid = &frame->units.grid;
    MYR_FOR_FILLED_STRIPS(strip, grid, 0, grid->strip_count) {
        for (uint32_t teams = grid->strip_teams[strip]; teams; teams &= teams - 1) {
            myr_box *bounds = &snapshot->sight_bounds[__builtin_ctz(teams)];
            myr_box seen = myr_box_on_map(box_of_team(grid, strip, teams & -teams),
                                          myr_from_px(longest_sight), frame->map->size);
            *bounds = myr_box_joined(*bounds, seen);
        }
    }
}

void myr_army_summary_update(myr_army_summary *army_summary, myr_snapshot *snapshot) {
    add_units(army_summary, snapshot->frame);
    set_sight_bounds(snapshot);
    myr_raise_alerts(army_summary->alerts, snapshot);
}

static myr_group_summary group_of(myr_position_sum sum) {
    if (!sum.count) return (myr_group_summary){0};
    return (myr_group_summary){sum.count, {(myr_fixed)(sum.x / sum.count), (myr_fixed)(sum.y / sum.count)}};
}

static myr_selection_summary selection_of(const myr_player_summary *player, const myr_defs *defs) {
    myr_selection_summary selection = player->selected;
    double full_health = 0;
    for (uint32_t kind = 0; kind < defs->count; kind++)
        full_health += (double)selection.count_of_kind[kind] * defs->kinds[kind].health * MYR_HEALTH_POINT;
    selection.count = player->selection.count;
    selection.centre = group_of(player->selection).centre;
    selection.health = selection.count ? (float)((double)player->selected_health / full_health) : 0;
    return selection;
}

void myr_army_summary_fill_state(const myr_army_summary *army_summary, const myr_frame *frame, int player,
                                 myr_player_state *player_state) {
    bool spectates = player == MYR_SPECTATOR;
    *player_state = (myr_player_state){
        .player = player, .fog = frame->fog && !spectates, .player_count = frame->player_count};
    for (uint32_t seat = 0; seat < frame->player_count; seat++) {
        const myr_player *all = &frame->players[seat];
        myr_player known = {.team = all->team, .role = all->role, .defeated = all->defeated, .bot = all->bot};
        if (!frame->fog) {
            known.units = all->units;
            known.kills = all->kills;
            known.lost = all->lost;
        }
        player_state->players[seat] = spectates || all->team == frame->players[player].team ? *all : known;
    }
    player_state->objectives = frame->objectives;
    if (spectates) return;
    myr_objectives_hide(&player_state->objectives, player, frame->players);

    const myr_player_summary *own = &army_summary->players[player];
    player_state->selection = selection_of(own, frame->defs);
    for (uint32_t group = 0; group < MYR_CONTROL_GROUPS; group++)
        player_state->groups[group] = group_of(own->groups[group]);
    player_state->orders = frame->order_reports[player];
    player_state->army = group_of(own->army);
    player_state->idle_builders = own->idle_builders;
    const myr_alerts *alerts = &army_summary->alerts[frame->players[player].team];
    memcpy(player_state->alerts, alerts->recent, sizeof player_state->alerts);
    player_state->alert_count = alerts->count;
}
