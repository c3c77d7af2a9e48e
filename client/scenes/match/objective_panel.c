#include "client/scenes/match/objective_panel.h"

#include <string.h>

#include "shared/base/text.h"

#define WIDTH MYR_OBJECTIVE_PANEL_WIDTH
#define MARGIN 10.0F
#define LINE 20.0F
#define BULLET 16.0F
#define TALLEST_SHARE 0.62F // of the screen

// It is laid out twice, since the panel behind it is drawn first.
typedef struct {
    myr_ui *ui;
    bool draws;
    const myr_picture *picture;
    const myr_player_list_line *players;
    myr_rect rest;
} layout;

static void show_timer(layout *it, const myr_timer *timer) {
    myr_rect row = myr_cut_top(&it->rest, LINE, 2);
    double left = fmax(timer->end_tick - it->picture->tick, 0);
    if (!it->draws) return;
    row.width -= myr_ui_label(it->ui, row,
                              MYR_FLUSH_RIGHT(MYR_BODY_TEXT, left < 10 * MYR_TICK_HZ ? MYR_ACCENT : MYR_INK),
                              "%s", myr_format_clock(left + MYR_TICK_HZ - 1).text);
    myr_ui_label(it->ui, row, MYR_FAINT, "%s", timer->name);
}

static uint32_t count_held(const myr_player_state *player_state, uint32_t team) {
    uint32_t count = 0;
    MYR_FOR_OBJECTIVES(objective, &player_state->objectives) {
        count += objective->hold && objective->holder != MYR_NOBODY &&
                 player_state->players[objective->holder].team == team;
    }
    return count;
}

// A team has the colour of its first player, and their name if they are alone.
static void show_score(layout *it, uint32_t team, bool is_compact) {
    const myr_player_state *player_state = &it->picture->player_state;
    const myr_scores *scores = &player_state->objectives.scores;
    uint32_t first = 0, members = 0, held = count_held(player_state, team);
    for (uint32_t player = player_state->player_count; player-- > 0;) {
        if (!it->players[player].name || player_state->players[player].team != team) continue;
        first = player;
        members++;
    }
    myr_rect row = myr_cut_top(&it->rest, is_compact ? 16 : LINE + 2, 3);
    if (!it->draws) return;
    float share = scores->goal ? myr_ramp((float)scores->of_team[team], 0, (float)scores->goal) : 0;
    myr_ui_fill(it->ui, row, MYR_WELL_FILL);
    myr_ui_fill(it->ui, (myr_rect){row.x, row.y, 4 + (row.width - 4) * share, row.height},
                myr_colour_fade(myr_player_colour(first), 0.6F));
    row = myr_inset(row, 8, 0);
    myr_text_style style = MYR_STYLE(is_compact ? MYR_SMALL_TEXT : MYR_BODY_TEXT, .colour = MYR_INK);
    int64_t score = scores->of_team[team];
    myr_ui_label(it->ui, myr_cut_right(&row, 60, 4), MYR_FLUSH_RIGHT(style.size, MYR_INK), "%s%s",
                 score < 0 ? "-" : "", myr_format_count((uint64_t)(score < 0 ? -score : score)).text);
    if (held)
        row.width -=
            myr_ui_label(it->ui, row, MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_INK), "holds %u", held) + 4;
    const char *name = it->players[first].name;
    if (members == 1) // a bot's level would not fit
        myr_ui_label(it->ui, row, style, "%.*s",
                     (int)strcspn(name, player_state->players[first].bot ? "(" : ""), name);
    else
        myr_ui_label(it->ui, row, style, "Team %u", team + 1);
}

// An action in braces, such as {attack-move}, becomes the player's own key for it.
static void name_keys(const myr_ui *ui, const char *text, myr_writer *named) {
    for (; *text; text++) {
        char name[MYR_MAX_NAME_BYTES] = "";
        const char *end = *text == '{' ? strchr(text, '}') : NULL;
        if (end) myr_text_copy(name, MYR_MIN((size_t)(end - text), sizeof name), text + 1);
        myr_action action = *name ? myr_action_from_name(name) : MYR_NO_ACTION;
        if (action) {
            myr_write_plain(named, myr_ui_key(ui, action).text);
            text = end;
        } else {
            myr_write_u8(named, (uint8_t)*text);
        }
    }
}

static void show_task(layout *it, const myr_objective *task) {
    char text[4 * MYR_MAX_OBJECTIVE_TEXT_BYTES] = "";
    myr_writer named = myr_writer_over(text, sizeof text - 1);
    name_keys(it->ui, task->text, &named);
    float height = myr_ui_paragraph_height(it->ui, it->rest.width - BULLET, MYR_BODY_TEXT, text);
    if (height > it->rest.height) return;
    myr_rect row = myr_cut_top(&it->rest, height, 4);
    myr_rect bar = task->percent && !task->hold && !task->done ? myr_cut_top(&it->rest, 5, 4) : (myr_rect){0};
    if (!it->draws) return;
    myr_ui_sprite(it->ui, task->done ? "disc" : "ring", (myr_rect){row.x, row.y + 4, 10, 10},
                  task->done ? MYR_GOOD : MYR_ACCENT);
    myr_cut_left(&row, BULLET, 0);
    myr_ui_paragraph(it->ui, row, task->done ? MYR_FAINT : MYR_PLAIN, text);
    if (bar.width > 0) myr_ui_bar(it->ui, bar, (float)task->percent / 100, MYR_ACCENT);
}

static void show_all(layout *it) {
    const myr_objectives *objectives = &it->picture->player_state.objectives;
    const myr_scores *scores = &objectives->scores;
    for (const myr_timer *timer = objectives->timers; timer < objectives->timers + MYR_MAX_TIMERS; timer++)
        if (timer->name[0]) show_timer(it, timer);
    myr_rect goal = scores->goal ? myr_cut_top(&it->rest, LINE, 2) : (myr_rect){0};
    if (scores->goal && it->draws) {
        myr_ui_label(it->ui, goal, MYR_FAINT, "Points to win");
        myr_ui_label(it->ui, goal, MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_INK), "%s",
                     myr_format_count(scores->goal).text);
    }
    for (uint32_t team = 0; team < MYR_MAX_PLAYERS; team++)
        if (scores->scoring_teams >> team & 1)
            show_score(it, team, __builtin_popcount(scores->scoring_teams) > 6);
    // What is still to do comes first, since the rest may not fit.
    for (int done = 0; done <= 1; done++) {
        MYR_FOR_OBJECTIVES(task, objectives) {
            if (task->text[0] && task->done == done) show_task(it, task);
        }
    }
}

void myr_show_objective_panel(myr_ui *ui, const myr_picture *picture, const myr_player_list_line *players) {
    myr_rect room = {-WIDTH + MARGIN, MYR_ROW + MYR_GAP + MARGIN, WIDTH - 2 * MARGIN,
                     ui->screen.height * TALLEST_SHARE};
    if (!ui->canvas) return; // clicks go through it
    layout trial = {ui, false, picture, players, room};
    show_all(&trial);
    float height = trial.rest.y - room.y;
    if (height <= 0) return;
    myr_ui_box(ui, myr_rect_grow((myr_rect){room.x, room.y, room.width, height - 3}, MARGIN), MYR_PANEL_FILL,
               MYR_BORDER);
    show_all(&(layout){ui, true, picture, players, room});
}
