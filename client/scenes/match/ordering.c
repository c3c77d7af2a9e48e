#include "client/scenes/match/commander.h"
#include "shared/world/site.h"

uint32_t myr_selected_components(const myr_picture *picture) {
    uint32_t components = 0;
    for (uint32_t kind = 0; kind < picture->defs->count; kind++)
        if (picture->player_state.selection.count_of_kind[kind])
            components |= picture->defs->kinds[kind].components;
    return components;
}

void myr_commander_aim(myr_commander *commander, myr_verb verb, uint8_t building_kind) {
    commander->aiming = true;
    commander->aimed_with_queue = false;
    commander->verb = verb;
    commander->building_kind = building_kind;
}

static void acknowledge(myr_commander *commander, const myr_order *order) {
    myr_verb verb = order->verb;
    myr_point goal = order->point;
    if (order->in_line)
        goal = (myr_point){goal.x / 2 + order->line_end.x / 2, goal.y / 2 + order->line_end.y / 2};
    if (order->bend_count) goal = order->bends[order->bend_count / 2];
    myr_plans_note_order(commander, order);
    myr_order_lines_note_order(commander, order, goal);
    if (myr_verb_info_of(verb)->queues || verb == MYR_SET_RALLY)
        myr_battle_mark_order(commander->battle_view->battle, verb, goal);
    bool warlike = verb == MYR_ATTACK || verb == MYR_ATTACK_MOVE;
    myr_audio_play(commander->app->audio, warlike ? MYR_SOUND_ATTACK_ORDER : MYR_SOUND_ORDER);
}

void myr_commander_refuse(myr_commander *commander, const char *why) {
    myr_app_toast(commander->app, MYR_BAD, why);
    myr_audio_play(commander->app->audio, MYR_SOUND_REFUSED);
}

// It is sent even if nothing seems to be selected: the news of a selection may still be on its way.
void myr_commander_order(myr_commander *commander, myr_order order) {
    order.selector = MYR_BY_SELECTION;
    if (!myr_session_order(commander->app->online_game.session, &order))
        myr_commander_refuse(commander, "The order was not sent: the server is out of reach");
    else if (commander->battle_view->picture.player_state.selection.count)
        acknowledge(commander, &order);
}

static bool is_hostile(const myr_commander *commander, uint32_t player) {
    const myr_player *players = commander->battle_view->picture.player_state.players;
    return players[player % MYR_MAX_PLAYERS].team != players[commander->player].team;
}

static const myr_building *building_at(const myr_picture *picture, myr_point at) {
    for (uint32_t i = 0; i < picture->player_state.building_count; i++) {
        const myr_building *building = &picture->player_state.buildings[i];
        if (myr_box_holds(myr_site_box(myr_site_at(&picture->defs->kinds[building->kind], building->at)), at))
            return building;
    }
    return NULL;
}

static myr_order order_at_unit(const myr_picture *picture, myr_verb verb, uint32_t row) {
    return (myr_order){
        .verb = verb, .target = picture->units.id[row], .point = myr_unit_at(&picture->units, row)};
}

static const myr_kind *kind_in(const myr_picture *picture, uint32_t row) {
    return &picture->defs->kinds[myr_flags_kind(picture->units.flags[row])];
}

static bool selection_can_hit(const myr_picture *picture, uint32_t row) {
    for (uint32_t kind = 0; kind < picture->defs->count; kind++)
        if (picture->player_state.selection.count_of_kind[kind] &&
            myr_kind_can_hit(&picture->defs->kinds[kind], kind_in(picture, row)))
            return true;
    return false;
}

// Health comes rounded to whole points.
static bool needs_repair(const myr_picture *picture, uint32_t row) {
    return !(picture->units.flags[row] & MYR_UNFINISHED) &&
           (float)picture->units.health[row] / MYR_HEALTH_POINT + 0.5F < kind_in(picture, row)->health;
}

static myr_order obvious_order(const myr_commander *commander, myr_point at, uint32_t row) {
    const myr_picture *picture = &commander->battle_view->picture;
    uint32_t selected = myr_selected_components(picture);
    const myr_building *building = building_at(picture, at);
    if (row != MYR_NO_ROW) {
        uint32_t flags = picture->units.flags[row];
        bool hostile = is_hostile(commander, myr_flags_player(flags));
        if (hostile && selection_can_hit(picture, row)) return order_at_unit(picture, MYR_ATTACK, row);
        if (!hostile && (selected & (MYR_REPAIRER | MYR_ARMED)) == MYR_REPAIRER && needs_repair(picture, row))
            return order_at_unit(picture, MYR_REPAIR, row);
        if (!hostile && selected & MYR_MOBILE && !(flags & MYR_SELECTED) && !building)
            return order_at_unit(picture, MYR_GUARD, row);
    }
    if (building && is_hostile(commander, building->player) && selected & MYR_MOBILE)
        return (myr_order){.verb = MYR_ATTACK_MOVE, .point = at};
    if (building && building->player == commander->player && !building->finished && selected & MYR_BUILDER)
        return (myr_order){.verb = MYR_BUILD, .kind = building->kind, .point = building->at};
    myr_order extractor;
    if (!(selected & MYR_ARMED) && myr_find_extractor_order(commander, at, &extractor)) return extractor;
    return (myr_order){.verb =
                           (selected & (MYR_MOBILE | MYR_FACTORY)) == MYR_FACTORY ? MYR_SET_RALLY : MYR_MOVE,
                       .point = at};
}

static myr_order aimed_order(const myr_commander *commander, myr_point at, uint32_t row) {
    const myr_picture *picture = &commander->battle_view->picture;
    myr_verb verb = commander->verb;
    if (verb == MYR_BUILD) {
        myr_site site =
            myr_site_snap(commander->battle_view->map, &picture->defs->kinds[commander->building_kind], at);
        return (myr_order){.verb = verb, .kind = commander->building_kind, .point = myr_site_centre(site)};
    }
    if (row != MYR_NO_ROW) {
        bool hostile = is_hostile(commander, myr_flags_player(picture->units.flags[row]));
        if (verb == MYR_ATTACK_MOVE && hostile && selection_can_hit(picture, row))
            return order_at_unit(picture, MYR_ATTACK, row);
        if ((verb == MYR_GUARD || verb == MYR_REPAIR) && !hostile) return order_at_unit(picture, verb, row);
    }
    return (myr_order){.verb = verb, .point = at};
}

myr_order myr_commander_intent(const myr_commander *commander, myr_point at, uint32_t row) {
    const myr_input *input = &commander->app->input;
    myr_order order = commander->aiming ? aimed_order(commander, at, row) : obvious_order(commander, at, row);
    order.queue = myr_input_held(input, MYR_DO_QUEUE);
    order.keep_pace = myr_input_held(input, MYR_DO_KEEP_PACE);
    return order;
}

const char *myr_commander_refusal(const myr_commander *commander, const myr_order *order) {
    if (order->verb == MYR_GUARD && !order->target) return "Choose a friendly unit to guard";
    if (order->verb == MYR_REPAIR && !order->target) return "Choose a friendly unit or building to repair";
    return order->verb == MYR_BUILD && commander->aiming
               ? myr_site_refusal(commander, order->kind, order->point)
               : NULL;
}

void myr_commander_mark(myr_commander *commander, myr_mark mark) {
    myr_session_request(commander->app->online_game.session,
                        &(myr_request){.type = MYR_REQUEST_MARK, .mark = mark});
    commander->aiming = commander->aimed_with_queue = myr_input_held(&commander->app->input, MYR_DO_QUEUE);
}

void myr_commander_click(myr_commander *commander, myr_order order) {
    if (order.verb == MYR_PING) {
        myr_commander_mark(commander, (myr_mark){.count = 1, .points = {order.point}});
        return;
    }
    const char *refusal = myr_commander_refusal(commander, &order);
    if (refusal) {
        myr_commander_refuse(commander, refusal);
        return;
    }
    myr_commander_order(commander, order);
    commander->aiming &= order.queue;
    commander->aimed_with_queue = order.queue;

    // The selection may hold both units and factories, or may have changed since the server last told us.
    // Each ignores the order that is meant for the other.
    bool has_factories = myr_selected_components(&commander->battle_view->picture) & MYR_FACTORY;
    if (!has_factories || (order.verb != MYR_MOVE && order.verb != MYR_SET_RALLY)) return;
    order.verb = order.verb == MYR_MOVE ? MYR_SET_RALLY : MYR_MOVE;
    order.selector = MYR_BY_SELECTION;
    myr_session_order(commander->app->online_game.session, &order);
}

void myr_place_sites(myr_commander *commander, const myr_ghost *ghosts, uint32_t count) {
    myr_order order = myr_commander_intent(commander, ghosts[0].at, MYR_NO_ROW);
    uint32_t first = 0;
    while (first + 1 < count && ghosts[first].state == MYR_GHOST_REFUSED) first++;
    order.point = ghosts[first].at;
    myr_commander_click(commander, order);
    order.queue = true;
    for (uint32_t i = first + 1; i < count; i++) {
        order.point = ghosts[i].at;
        if (ghosts[i].state == MYR_GHOST_ALLOWED) myr_commander_order(commander, order);
    }
}
