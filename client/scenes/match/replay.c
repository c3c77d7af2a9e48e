// Watching a match file: a timeline, speeds, and any player's fog.
#include <stdio.h>
#include <string.h>

#include "client/scenes/match/objective_panel.h"

#define FIGHT_BAR_HEIGHT 14.0F
#define SKIP_TICKS (10 * MYR_TICK_HZ)

typedef struct {
    myr_replay *replay;
    myr_battle_view battle_view;
    bool has_picture;
    double sought; // where the timeline's knob was last dragged to
    myr_error last_notice;
} replay_state;

static void replay_enter(myr_app *app, void *state) {
    replay_state *view = state;
    const myr_replay_status *status = myr_replay_read_status(view->replay);
    myr_error error;
    view->battle_view.has_bottom_bar = true;
    if (myr_battle_view_open(&view->battle_view, app, status->map, status->defs, &error))
        myr_replay_init_picture(view->replay, &view->battle_view.picture);
    else
        myr_online_game_fail(app, MYR_NOT_ENDED, error.text);
}

static void replay_exit(myr_app *app, void *state) {
    (void)app;
    replay_state *view = state;
    myr_battle_view_close(&view->battle_view);
    myr_replay_close(view->replay);
}

static bool is_at_end(const myr_replay_status *status) {
    return status->tick >= status->last_tick;
}

static void replay_update(myr_app *app, void *state, float seconds) {
    replay_state *view = state;
    myr_battle_view *battle_view = &view->battle_view;
    bool on_top = myr_scenes_is_top(&app->scenes, view);
    myr_view wanted = myr_battle_view_aim(battle_view, app, on_top, seconds);
    myr_replay_advance(view->replay, on_top && app->ui.dragged != view ? seconds : 0);
    myr_replay_fill_picture(view->replay, &wanted, &battle_view->picture);
    view->has_picture = true;
    myr_app_note_first_frame(app);
    myr_battle_view_update(battle_view, app, 0, MYR_MATRIX_PLAIN);

    const myr_replay_status *status = myr_replay_read_status(view->replay);
    if (status->notice.text[0] && strcmp(status->notice.text, view->last_notice.text) != 0)
        myr_app_toast(app, MYR_BAD, status->notice.text);
    view->last_notice = status->notice;
    if (is_at_end(status) && app->options.unattended && !app->options.screenshot) app->quitting = true;
}

static void replay_render(myr_app *app, void *state, myr_canvas *canvas) {
    replay_state *view = state;
    if (view->has_picture) myr_battle_view_render(&view->battle_view, app, canvas);
}

static void toggle_playing(myr_replay *replay) {
    const myr_replay_status *status = myr_replay_read_status(replay);
    bool restart = is_at_end(status), pause = !restart && !status->paused;
    if (restart) myr_replay_seek(replay, status->first_tick);
    myr_replay_set_paused(replay, pause);
}

static void step_speed(myr_replay *replay, int step) {
    double speed = ldexp(myr_replay_read_status(replay)->speed, step);
    myr_replay_set_speed(replay, MYR_CLAMP(speed, MYR_REPLAY_SLOWEST, MYR_REPLAY_FASTEST));
}

static void skip(myr_replay *replay, double ticks) {
    const myr_replay_status *status = myr_replay_read_status(replay);
    myr_replay_seek(replay, MYR_CLAMP(status->tick + ticks, status->first_tick, status->last_tick));
}

// A bar for the losses in each stretch of the match, so that the big fights stand out.
static void show_fights(myr_ui *ui, myr_rect track, const uint32_t *losses) {
    uint32_t most = 1;
    for (uint32_t i = 0; i < MYR_TIMELINE_STRETCHES; i++) most = MYR_MAX(most, losses[i]);
    float width = track.width / MYR_TIMELINE_STRETCHES;
    for (uint32_t i = 0; i < MYR_TIMELINE_STRETCHES; i++) {
        float share = (float)losses[i] / (float)most, height = ceilf(FIGHT_BAR_HEIGHT * share);
        if (losses[i])
            myr_ui_fill(ui, (myr_rect){track.x + width * (float)i, track.y - 1 - height, width - 1, height},
                        share > 0.4F ? MYR_BAD : MYR_DISABLED_INK);
    }
}

static void show_timeline(replay_state *view, myr_ui *ui, myr_rect rect) {
    const myr_replay_status *status = myr_replay_read_status(view->replay);
    myr_rect track = myr_centred(rect, rect.width - 16, 6);
    double length = fmax(status->last_tick - status->first_tick, 1);
    double pointed =
        floor(status->first_tick + length * myr_ramp(ui->pointer.x, track.x, track.x + track.width));
    if (!myr_ui_drag(ui, rect, view)) {
        view->sought = -1;
    } else if (pointed != view->sought) {
        view->sought = pointed;
        myr_replay_seek(view->replay, pointed);
    }
    float share = (float)((status->tick - status->first_tick) / length);
    show_fights(ui, track, status->losses);
    myr_ui_bar(ui, track, share, MYR_ACCENT);
    myr_ui_sprite(ui, "disc", (myr_rect){track.x + track.width * share - 8, track.y - 5, 16, 16}, MYR_INK);
    if (myr_ui_hovers(ui, rect))
        myr_ui_note(ui, (myr_rect){ui->pointer.x - 16, rect.y - 30, 80, 20}, MYR_INK,
                    myr_format_clock(pointed).text);
}

static void show_controls(replay_state *view, myr_ui *ui) {
    myr_replay *replay = view->replay;
    const myr_replay_status *status = myr_replay_read_status(replay);
    myr_rect panel =
        myr_dock_rect(MYR_DOCK_BOTTOM_RIGHT, ui->screen.width - MYR_MINIMAP_SIDE - 3 * MYR_GAP, 80);
    myr_ui_panel(ui, panel);
    myr_rect row = myr_inset(panel, 10, MYR_GAP);
    show_timeline(view, ui, myr_cut_top(&row, 26, 6));
    if (myr_ui_button(ui, myr_cut_left(&row, 90, MYR_GAP),
                      is_at_end(status) ? "Again"
                      : status->paused  ? "Play"
                                        : "Pause",
                      MYR_PRIMARY))
        toggle_playing(replay);
    if (myr_ui_button(ui, myr_cut_left(&row, 64, 4), "-10 s", 0)) skip(replay, -SKIP_TICKS);
    if (myr_ui_button(ui, myr_cut_left(&row, 64, MYR_GAP), "+10 s", 0)) skip(replay, SKIP_TICKS);
    char speed[16];
    snprintf(speed, sizeof speed, "%gx", status->speed);
    int step = myr_ui_stepper(ui, myr_cut_left(&row, 110, 16), speed, true);
    if (step) step_speed(replay, step);
    myr_ui_label(ui, myr_cut_right(&row, 180, 0), MYR_FLUSH_RIGHT(MYR_LARGE_TEXT, MYR_INK), "%s / %s",
                 myr_format_clock(status->tick).text, myr_format_clock(status->last_tick).text);
    if (status->fog)
        myr_ui_label(ui, row, MYR_CAPTION,
                     status->viewpoint == MYR_REPLAY_SEES_ALL ? "Click a player to see what they saw"
                                                              : "Click the player again to see all");
}

static void list_players(const myr_replay_status *status, myr_player_list_line *lines) {
    for (uint32_t i = 0; i < status->player_count; i++) {
        const myr_player *player = &status->players[i];
        const char *title = myr_title_in_seat(i, status->seats.seats[i].name, player->bot);
        lines[i] =
            (myr_player_list_line){.name = title || !(player->units || player->lost) ? title : "Open seat",
                                   .figures = player,
                                   .counted = true,
                                   .shows_economy = true,
                                   .chosen = status->viewpoint == (int)i};
    }
}

static void show_players(myr_replay *replay, myr_ui *ui, const myr_player_list_line *lines) {
    const myr_replay_status *status = myr_replay_read_status(replay);
    int clicked = myr_show_player_list(ui, lines, status->player_count, status->fog);
    if (clicked >= 0)
        myr_replay_set_viewpoint(replay, clicked == status->viewpoint ? MYR_REPLAY_SEES_ALL : clicked);
}

static void replay_interface(myr_app *app, void *state, myr_ui *ui) {
    replay_state *view = state;
    myr_battle_view *battle_view = &view->battle_view;
    if (!view->has_picture) return;
    myr_player_list_line players[MYR_MAX_PLAYERS] = {0};
    list_players(myr_replay_read_status(view->replay), players);
    if (myr_dock_enter(&battle_view->dock, ui, MYR_DOCK_TOP_LEFT)) show_players(view->replay, ui, players);
    if (myr_dock_enter(&battle_view->dock, ui, MYR_DOCK_TOP_RIGHT)) {
        if (myr_ui_button(ui, myr_dock_rect(MYR_DOCK_TOP_RIGHT, 68, MYR_ROW), "Menu", 0))
            myr_scenes_push(&app->scenes, &myr_match_menu_scene);
        myr_show_objective_panel(ui, &battle_view->picture, players);
    }
    if (myr_dock_enter(&battle_view->dock, ui, MYR_DOCK_BOTTOM_LEFT))
        myr_battle_view_show_minimap(battle_view, app, ui);
    if (myr_dock_enter(&battle_view->dock, ui, MYR_DOCK_BOTTOM_RIGHT)) show_controls(view, ui);

    myr_ui_place_on_screen(ui);
    if (battle_view->shows_scoreboard)
        battle_view->shows_scoreboard =
            !myr_show_scoreboard(ui, players, myr_replay_read_status(view->replay)->player_count).closes;
    myr_battle_view_point(battle_view, ui, players);

    // A replay has no alerts, so their key, the space bar, does what it does in any player.
    if (myr_ui_take(ui, MYR_DO_PAUSE) || myr_ui_take(ui, MYR_DO_GO_TO_ALERT)) toggle_playing(view->replay);
    if (myr_ui_take(ui, MYR_DO_FASTER)) step_speed(view->replay, 1);
    if (myr_ui_take(ui, MYR_DO_SLOWER)) step_speed(view->replay, -1);
    if (myr_ui_take(ui, MYR_DO_SKIP_BACK)) skip(view->replay, -SKIP_TICKS);
    if (myr_ui_take(ui, MYR_DO_SKIP_AHEAD)) skip(view->replay, SKIP_TICKS);
    myr_battle_view_handle(battle_view, app);
}

static const myr_scene_kind replay_scene = {.state_size = sizeof(replay_state),
                                            .animated = true,
                                            .enter = replay_enter,
                                            .exit = replay_exit,
                                            .update = replay_update,
                                            .render = replay_render,
                                            .interface = replay_interface};

bool myr_watch_replay(myr_app *app, const char *path, myr_error *error) {
    myr_replay *replay = myr_replay_open(path, error);
    if (replay) ((replay_state *)myr_scenes_replace_all(&app->scenes, &replay_scene))->replay = replay;
    return replay;
}

void myr_watch_replay_or_explain(myr_app *app, const char *path) {
    myr_error error;
    if (!myr_watch_replay(app, path, &error))
        myr_show_dialog(app, (myr_dialog){.title = "This replay does not open"}, error.text);
}
