#include "tools/bot/autoplay.h"

void myr_autoplay_free(myr_autoplay *autoplay) {
    myr_ai_destroy(autoplay->ai);
    myr_area_graph_destroy(autoplay->graph);
    autoplay->graph = NULL;
    autoplay->ai = NULL;
    autoplay->next_turn_tick = 0;
}

void myr_autoplay_begin(myr_autoplay *autoplay, const myr_session_match *match) {
    if (match->seat == MYR_SPECTATOR) return;
    autoplay->graph = myr_area_graph_create(match->map);
    autoplay->ai = myr_ai_create(autoplay->graph, match->defs, (uint32_t)match->seat, autoplay->seed);
}

static void show_crowds(myr_ai *ai, const myr_crowd *crowds, uint32_t count) {
    for (const myr_crowd *crowd = crowds; crowd < crowds + count; crowd++) {
        myr_point centre = {crowd->corner.x + crowd->side / 2, crowd->corner.y + crowd->side / 2};
        // While two cell sizes fade into each other, each holds its share of the same units.
        uint32_t units = (uint32_t)((float)crowd->count * crowd->opacity + 0.5F);
        if (units)
            myr_ai_see_units(ai, (myr_ai_seen_units){.at = centre,
                                                     .count = units,
                                                     .kind = crowd->kind,
                                                     .player = crowd->player,
                                                     .busy = crowd->drift_x != 0 || crowd->drift_y != 0});
    }
}

void myr_autoplay_advance(myr_autoplay *autoplay, myr_observer *observer) {
    if (!autoplay->ai || observer->over || observer->tick < autoplay->next_turn_tick) return;
    const myr_picture *picture = myr_observer_picture(observer);
    if (!picture || !picture->player_state.player_count) return;
    autoplay->next_turn_tick = observer->tick + MYR_AI_TURN_TICKS;

    const myr_player_state *player_state = &picture->player_state;
    myr_ai_begin_turn(autoplay->ai, &(myr_ai_turn){.level = autoplay->level,
                                                   .player_count = player_state->player_count,
                                                   .players = player_state->players,
                                                   .objectives = &player_state->objectives});
    myr_ai_see_rows(autoplay->ai, &picture->units, (myr_span){0, picture->units.count});
    myr_ai_see_radar(autoplay->ai, &player_state->radar);
    show_crowds(autoplay->ai, picture->crowds, picture->crowd_count);
    for (uint32_t i = 0; i < player_state->building_count; i++)
        myr_ai_see_building(autoplay->ai, &player_state->buildings[i]);

    const myr_order *orders;
    uint32_t count = myr_ai_decide(autoplay->ai, &orders);
    for (uint32_t i = 0; i < count; i++) myr_session_order(observer->session, &orders[i]);
}
