// Who won, with each player's figures and how they went over time.
#include <stdio.h>
#include <string.h>

#include "client/scenes/match/player_list.h"
#include "client/scenes/scenes.h"
#include "shared/matchfile/match_folder.h"

#define GRID_LINES 4

typedef struct {
    myr_result result;
    int seat;
    myr_stat figure;
    uint32_t first_player;
} result_state;

static const char *const figure_names[MYR_STAT_COUNT] = {"Units", "Built", "Lost", "Earned"};

static bool has_won(const myr_result *result, uint32_t player) {
    return result->outcome.decided && result->players[player].team == result->outcome.winning_team;
}

static const char *headline(const result_state *shown) {
    const myr_outcome *outcome = &shown->result.outcome;
    if (!outcome->decided) return "Match stopped";
    if (outcome->winning_team < 0) return "Draw";
    if (shown->seat == MYR_SPECTATOR) return "Match over";
    return has_won(&shown->result, (uint32_t)shown->seat) ? "Victory" : "Defeat";
}

static void result_enter(myr_app *app, void *state) {
    const result_state *shown = state;
    bool lost = shown->seat != MYR_SPECTATOR && !has_won(&shown->result, (uint32_t)shown->seat);
    if (shown->result.outcome.decided)
        myr_audio_play(app->audio, lost ? MYR_SOUND_DEFEAT : MYR_SOUND_VICTORY);
}

// 1, 2 or 5 times a power of ten, so that the grid's lines fall on round numbers.
static uint64_t grid_step(const result_state *shown) {
    const myr_result *result = &shown->result;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < result->sample_count; i++)
        for (uint32_t player = 0; player < result->player_count; player++)
            highest = MYR_MAX(highest, result->samples[i].stats[player][shown->figure]);
    uint64_t step = 1;
    for (int i = 0; step * GRID_LINES < highest; i++) step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    return step;
}

static myr_vec plot_point(const result_state *shown, myr_rect plot, float top, uint32_t sample,
                          uint32_t player) {
    const myr_result_sample *at = &shown->result.samples[sample];
    return (myr_vec){plot.x + plot.width *
                                  myr_ramp((float)at->tick, 0, (float)MYR_MAX(shown->result.last_tick, 1)),
                     plot.y + plot.height * (1 - (float)at->stats[player][shown->figure] / top)};
}

static void draw_graph(const result_state *shown, myr_ui *ui, myr_rect rect) {
    const myr_result *result = &shown->result;
    myr_ui_box(ui, rect, MYR_WELL_FILL, MYR_BORDER);
    myr_rect plot = {rect.x + 68, rect.y + 20, rect.width - 96, rect.height - 52};
    uint64_t step = grid_step(shown);
    for (uint32_t line = 0; line <= GRID_LINES; line++) {
        float share = (float)line / GRID_LINES, y = floorf(plot.y + plot.height * (1 - share));
        myr_ui_fill(ui, (myr_rect){plot.x, y, plot.width, 1}, MYR_BUTTON_FILL);
        myr_ui_label(ui, (myr_rect){rect.x, y - 8, 60, 16}, MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK),
                     "%s", myr_format_count(step * line).text);
        myr_ui_label(ui, (myr_rect){plot.x + plot.width * share - 30, plot.y + plot.height + 8, 60, 16},
                     MYR_CENTRED(MYR_SMALL_TEXT, MYR_FAINT_INK), "%s",
                     myr_format_clock((double)result->last_tick * share).text);
    }
    float top = (float)(step * GRID_LINES);
    for (uint32_t player = 0; player < result->player_count; player++)
        for (uint32_t i = 1; i < result->sample_count && result->players[player].name[0]; i++)
            myr_canvas_line(ui->canvas, plot_point(shown, plot, top, i - 1, player),
                            plot_point(shown, plot, top, i, player), (int)player == shown->seat ? 3 : 2,
                            myr_player_colour(player));
}

// A result names a bot by its level alone.
static const char *title_of(const myr_result *result, uint32_t player) {
    const char *name = result->players[player].name;
    for (uint32_t level = MYR_EASY_BOT; level <= MYR_RUSH_BOT; level++)
        if (strcmp(name, myr_seat_title("", (uint8_t)level)) == 0)
            return myr_title_in_seat(player, "", (uint8_t)level);
    return name;
}

static void show_player(const myr_result *result, myr_ui *ui, myr_rect row, uint32_t player) {
    myr_ui_box(ui, row, MYR_ROW_FILL, 0);
    row = myr_inset(row, MYR_GAP, 0);
    for (int figure = MYR_STAT_COUNT - 1; figure >= 0 && result->sample_count; figure--)
        myr_ui_label(ui, myr_cut_right(&row, 100, 0), MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_INK), "%s",
                     myr_format_count(result->samples[result->sample_count - 1].stats[player][figure]).text);
    myr_ui_fill(ui, myr_centred(myr_cut_left(&row, 14, 10), 14, 14), myr_player_colour(player));
    bool won = has_won(result, player);
    myr_ui_label(ui, myr_cut_right(&row, 90, 0),
                 MYR_STYLE(MYR_BODY_TEXT, .colour = won ? MYR_GOOD : MYR_FAINT_INK), "%s",
                 won                                ? "Won"
                 : result->players[player].defeated ? "Defeated"
                                                    : "");
    myr_ui_label(ui, myr_cut_right(&row, 90, 0), MYR_FAINT, "Team %u", result->players[player].team + 1U);
    myr_ui_label(ui, row, MYR_PLAIN, "%s", title_of(result, player));
}

static void show_table(result_state *shown, myr_ui *ui, myr_rect *sheet) {
    const float row_height = 28;
    uint32_t players[MYR_MAX_PLAYERS], count = 0;
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++)
        for (uint32_t player = 0; player < shown->result.player_count; player++)
            if (shown->result.players[player].name[0] && shown->result.players[player].team == team)
                players[count++] = player;
    myr_rect head = myr_cut_top(sheet, 28, 4),
             table = myr_cut_top(sheet, row_height * (float)MYR_MIN(count, 6), MYR_GAP);
    myr_visible_rows rows = myr_ui_scroll(ui, &table, row_height, count, &shown->first_player);
    head.width = table.width;
    for (int figure = MYR_STAT_COUNT - 1; figure >= 0; figure--)
        if (myr_ui_button(ui, myr_cut_right(&head, 96, 4), figure_names[figure],
                          myr_chosen_if((int)shown->figure == figure)))
            shown->figure = (myr_stat)figure;
    myr_ui_label(ui, head, MYR_FAINT, "After %s. Choose a figure for the graph.",
                 myr_format_clock(shown->result.last_tick).text);
    for (uint32_t i = rows.first; i < rows.end && i < count; i++)
        show_player(&shown->result, ui, myr_cut_top(&table, row_height - 2, 2), players[i]);
}

// Stopping our own server closes its match file, which is then the newest.
static void watch_again(myr_app *app) {
    myr_app_go_to_menu(app);
    myr_match_list list = myr_match_folder_list(NULL);
    if (list.count) myr_watch_replay_or_explain(app, list.matches[0].path);
    myr_match_list_free(&list);
}

static void result_interface(myr_app *app, void *state, myr_ui *ui) {
    result_state *shown = state;
    myr_rect sheet = myr_ui_sheet(ui, 920, 600, headline(shown));
    myr_rect buttons = myr_cut_bottom(&sheet, 36, 16);
    show_table(shown, ui, &sheet);
    if (ui->canvas) draw_graph(shown, ui, sheet);

    bool has_lobby = app->online_game.status.state != MYR_SESSION_ENDED;
    if (myr_ui_back_button(ui, &buttons, "Look at the field")) myr_scenes_close(&app->scenes, state);
    if (has_lobby && myr_ui_row_button(ui, &buttons, "To the lobby", MYR_PRIMARY))
        myr_scenes_replace_all(&app->scenes, &myr_lobby_scene);
    if (myr_ui_row_button(ui, &buttons, "Leave", has_lobby ? 0 : MYR_PRIMARY)) myr_app_leave(app);
    if (app->online_game.server.process && !myr_online_game_has_guests(&app->online_game) &&
        myr_ui_row_button(ui, &buttons, "Watch the replay", 0))
        watch_again(app);
}

static const myr_scene_kind result_scene = {
    .state_size = sizeof(result_state), .enter = result_enter, .interface = result_interface};

void myr_show_result(myr_app *app, const myr_result *result, int seat) {
    result_state *shown = myr_scenes_push(&app->scenes, &result_scene);
    shown->result = *result;
    shown->seat = seat;
}
