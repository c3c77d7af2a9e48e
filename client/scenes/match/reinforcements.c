// Dragging from an objective's marker says where its reinforcements go.
#include "client/scenes/match/commander.h"

static const myr_objectives *objectives_of(const myr_commander *commander) {
    return &commander->battle_view->picture.player_state.objectives;
}

static const myr_objective *marker_under_pointer(const myr_commander *commander) {
    const myr_app *app = commander->app;
    return myr_objective_at(objectives_of(commander), &commander->battle_view->rig.camera,
                            (myr_vec){app->input.x, app->input.y}, app->ui.scale);
}

static bool reinforces_player(const myr_commander *commander, const myr_objective *objective) {
    return objective && objective->reinforces && objective->holder == (int)commander->player;
}

int myr_reinforcements_under_pointer(const myr_commander *commander) {
    const myr_objective *objective = marker_under_pointer(commander);
    return reinforces_player(commander, objective) && !commander->battle_view->hud_hidden
               ? (int)(objective - objectives_of(commander)->list)
               : -1;
}

static bool is_dragged(const myr_commander *commander, const myr_objective *objective, uint32_t dragged) {
    return reinforces_player(commander, objective) &&
           (objective == &objectives_of(commander)->list[dragged] ||
            myr_input_held(&commander->app->input, MYR_DO_QUEUE));
}

static myr_point snapped(const myr_commander *commander, myr_point to) {
    const myr_objective *target = marker_under_pointer(commander);
    return target ? target->at : to;
}

void myr_direct_reinforcements(myr_commander *commander, uint32_t objective, myr_point to) {
    myr_order order = {.verb = MYR_SET_OBJECTIVE_RALLY, .point = snapped(commander, to)};
    MYR_FOR_OBJECTIVES(it, objectives_of(commander)) {
        order.number = (uint32_t)(it - objectives_of(commander)->list);
        if (is_dragged(commander, it, objective))
            myr_session_order(commander->app->online_game.session, &order);
    }
    myr_battle_mark_order(commander->battle_view->battle, MYR_SET_RALLY, order.point);
    myr_audio_play(commander->app->audio, MYR_SOUND_ORDER);
}

void myr_draw_rally_drag(const myr_commander *commander, myr_ui *ui, myr_point to) {
    myr_objective_view view = myr_battle_view_of_objectives(commander->battle_view, ui, ui->canvas);
    myr_canvas_place(ui->canvas, MYR_NO_TRANSFORM);
    MYR_FOR_OBJECTIVES(it, objectives_of(commander)) {
        if (is_dragged(commander, it, commander->drag.objective))
            myr_draw_rally_arrow(&view, it->at, snapped(commander, to), MYR_ACCENT);
    }
    myr_ui_place_on_screen(ui);
}
