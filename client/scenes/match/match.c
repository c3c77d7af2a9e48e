#include "client/scenes/match/match.h"

#define AFTERMATH_SECONDS 6
#define NARROWEST_START_PX 12500.0
#define WIDEST_START_PX 26000.0
#define START_PX_PER_ROOT_UNIT 800.0
#define RESULT_DELAY_SECONDS 1.5 // to see the last explosion
#define DEFEAT_SECONDS 6         // after which the colours come back, to watch the others
#define RESULT_PATIENCE_SECONDS 5

static void match_enter(myr_app *app, void *state) {
    myr_match_view *view = state;
    view->match = myr_session_take_match(app->online_game.session);
    view->commander =
        (myr_commander){.app = app, .battle_view = &view->battle_view, .player = (uint32_t)view->match->seat};
    myr_view_choice choice = app->options.view.choice;
    view->camera_placed =
        view->match->seat == MYR_SPECTATOR || choice == MYR_VIEW_OVERVIEW || choice == MYR_VIEW_RECTANGLE;
    myr_ui_focus(&app->ui, NULL);

    myr_error error;
    myr_replica *replica = myr_session_lock_replica(app->online_game.session, view->match);
    bool opened =
        replica && myr_battle_view_open(&view->battle_view, app, view->match->map, view->match->defs, &error);
    if (opened) myr_replica_init_picture(replica, &view->battle_view.picture);
    myr_session_unlock_replica(app->online_game.session);
    if (!replica)
        myr_scenes_replace_all(&app->scenes, &myr_loading_scene);
    else if (!opened)
        myr_online_game_fail(app, MYR_NOT_ENDED, error.text);
}

static void match_exit(myr_app *app, void *state) {
    (void)app;
    myr_match_view *view = state;
    myr_battle_view_close(&view->battle_view);
    myr_session_release_match(view->match);
}

static void take_picture(myr_app *app, myr_match_view *view, myr_view wanted) {
    myr_picture *picture = &view->battle_view.picture;
    picture->effect_count = 0;
    myr_replica *replica = myr_session_lock_replica(app->online_game.session, view->match);
    if (replica) myr_replica_set_view(replica, wanted);
    if (replica && myr_replica_has_started(replica)) {
        myr_replica_picture(replica, myr_replica_clock(replica, myr_session_now()), picture);
        view->has_picture = true;
    }
    myr_session_unlock_replica(app->online_game.session);
}

static bool has_reinforcements(const myr_objectives *objectives) {
    for (uint32_t i = 0; i < MYR_MAX_OBJECTIVES; i++)
        if (objectives->list[i].reinforces) return true;
    return false;
}

// A larger army gets a wider view, and a game of regions is played from the overview.
static void look_at_own_army(myr_match_view *view) {
    const myr_player_state *player_state = &view->battle_view.picture.player_state;
    myr_camera_rig *rig = &view->battle_view.rig;
    view->camera_placed = player_state->army.count || player_state->players[view->match->seat].defeated;
    if (!player_state->army.count || has_reinforcements(&player_state->objectives)) return;
    double width = MYR_CLAMP(START_PX_PER_ROOT_UNIT * sqrt(player_state->army.count), NARROWEST_START_PX,
                             WIDEST_START_PX);
    rig->camera.zoom = MYR_CLAMP(rig->camera.screen.x / width, rig->camera.zoom, MYR_CLOSEST_ZOOM);
    myr_rig_put(rig, player_state->army.centre);
    myr_camera_fill_with_map(&rig->camera, rig->map_size);
}

static bool is_defeated(const myr_match_view *view) {
    int seat = view->match->seat;
    return seat != MYR_SPECTATOR && view->battle_view.picture.player_state.players[seat].defeated;
}

static myr_mood mood_of(const myr_app *app, const myr_match_view *view) {
    if (is_defeated(view) && app->now < view->playing_at + DEFEAT_SECONDS) return MYR_MOOD_DEFEAT;
    bool halted = app->online_game.lobby.paused || app->online_game.lobby.phase == MYR_PHASE_WAITING ||
                  app->online_game.status.state == MYR_SESSION_RECONNECTING;
    return halted && !view->over ? MYR_MOOD_PAUSED : MYR_MOOD_NORMAL;
}

static void watch_for_the_end(myr_app *app, myr_match_view *view) {
    const myr_session_status *status = &app->online_game.status;
    if (!view->over && status->match_number == view->match->number &&
        myr_session_get_result(app->online_game.session, &view->result)) {
        view->over = true;
        view->ended_at = app->now;
    }
    if (view->over) {
        if (view->result_shown || app->now < view->ended_at + RESULT_DELAY_SECONDS) return;
        view->result_shown = true;
        myr_show_result(app, &view->result, view->match->seat);
        if (app->options.unattended && !app->options.screenshot) app->quitting = true;
    } else if (status->state == MYR_SESSION_ENDED) {
        myr_online_game_fail(app, status->ending, status->reason.text);
    } else if (status->state != MYR_SESSION_LOBBY) {
        view->ended_at = app->now;
    } else if (app->now > view->ended_at + RESULT_PATIENCE_SECONDS) {
        myr_scenes_replace_all(&app->scenes, &myr_lobby_scene);
    }
}

static void match_update(myr_app *app, void *state, float seconds) {
    myr_match_view *view = state;
    myr_battle_view *battle_view = &view->battle_view;
    bool steerable = myr_scenes_is_top(&app->scenes, view) && !view->chatting;
    take_picture(app, view, myr_battle_view_aim(battle_view, app, steerable, seconds));
    if (view->has_picture) {
        if (!view->camera_placed) look_at_own_army(view);
        myr_app_note_first_frame(app);
        myr_notifications_update(&view->notifications, app, battle_view);
    }
    bool commanded = myr_match_is_commanded(view);
    if (commanded)
        myr_commander_update(&view->commander);
    else
        battle_view->view.line_count = battle_view->view.ghost_count = 0;
    if (!is_defeated(view)) view->playing_at = app->now;
    battle_view->view.mood = mood_of(app, view);
    // The last explosions would otherwise stand still for good.
    if (view->over && battle_view->view.aftermath < AFTERMATH_SECONDS)
        battle_view->view.aftermath += fminf(seconds, 0.1F);

    bool has_selection = commanded && battle_view->picture.player_state.selection.count;
    myr_battle_view_update(
        battle_view, app, has_selection ? 0 : 1U << MYR_DOCK_BOTTOM | 1U << MYR_DOCK_BOTTOM_RIGHT,
        app->online_game.status.state == MYR_SESSION_RECONNECTING ? MYR_MATRIX_GREY : MYR_MATRIX_PLAIN);
    watch_for_the_end(app, view);
}

static void match_render(myr_app *app, void *state, myr_canvas *canvas) {
    myr_match_view *view = state;
    if (view->has_picture) myr_battle_view_render(&view->battle_view, app, canvas);
}

const myr_scene_kind myr_match_scene = {.state_size = sizeof(myr_match_view),
                                        .animated = true,
                                        .enter = match_enter,
                                        .exit = match_exit,
                                        .update = match_update,
                                        .render = match_render,
                                        .interface = myr_match_interface};
