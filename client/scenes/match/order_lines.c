// The lines from the selection to where it has been sent, and the preview of a formation.
#include "client/scenes/match/commander.h"
#include "shared/orders/line_formation.h"

#define SHOWN_SECONDS 1.2
#define REPORT_DELAY_TICKS 24 // beside the round trip: until the next report, and until it is sent

double myr_tick_of_next_report(const myr_commander *commander) {
    const myr_online_game *game = &commander->app->online_game;
    double ticks_per_ms = MYR_TICK_HZ / 1000.0 * game->lobby.speed_percent / MYR_NORMAL_SPEED;
    return commander->battle_view->picture.tick + REPORT_DELAY_TICKS +
           2 * game->status.ping_ms * ticks_per_ms;
}

void myr_order_lines_note_order(myr_commander *commander, const myr_order *order, myr_point goal) {
    bool queues = myr_verb_info_of(order->verb)->queues;
    if (!queues && order->verb != MYR_STOP) return;
    commander->order_lines_guessed_until_tick = myr_tick_of_next_report(commander);
    commander->order_lines_shown_until = commander->app->now + SHOWN_SECONDS;
    if (!order->queue) commander->order_line_count = 0;
    if (!queues || commander->order_line_count == MYR_SHOWN_ORDER_LINES) return;
    myr_order_line *line = &commander->order_lines[commander->order_line_count++];
    myr_point from = commander->order_line_count > 1
                         ? line[-1].to
                         : commander->battle_view->picture.player_state.selection.centre;
    *line = (myr_order_line){from, goal, .verb = order->verb};
}

// A report gives the place of one of the units. If all have the same order, their middle is better.
static void take_report(myr_commander *commander) {
    const myr_player_state *player_state = &commander->battle_view->picture.player_state;
    const myr_order_report *report = &player_state->orders;
    uint32_t present = 0;
    for (uint32_t i = 0; i < report->leg_count; i++) present += report->legs[i].is_present;
    commander->order_line_count = 0;
    for (const myr_order_leg *leg = report->legs; leg < report->legs + report->leg_count; leg++)
        if (leg->to.x || leg->to.y)
            commander->order_lines[commander->order_line_count++] =
                (myr_order_line){leg->is_present && present == 1 ? player_state->selection.centre : leg->from,
                                 leg->to, .verb = leg->verb};
}

// Of those that can move: how many they are, and the width of a typical one.
static uint32_t measure_selection(const myr_picture *picture, myr_fixed *body) {
    uint32_t count = 0;
    double area = 0;
    for (uint32_t kind = 0; kind < picture->defs->count; kind++) {
        if (!(picture->defs->kinds[kind].components & MYR_MOBILE)) continue;
        uint32_t of_kind = picture->player_state.selection.count_of_kind[kind];
        count += of_kind;
        area += of_kind * pow(2.0 * picture->defs->kinds[kind].radius, 2);
    }
    *body = myr_from_px(sqrt(area / MYR_MAX(count, 1)));
    return count;
}

// The index of the nth of a few that are spread over all, the first and the last included.
static double spread(uint32_t nth, uint32_t few, uint32_t all) {
    return round((double)nth * (all - 1) / MYR_MAX(few - 1, 1U));
}

static void preview_formation(myr_commander *commander, const myr_order *order) {
    const myr_picture *picture = &commander->battle_view->picture;
    myr_battle_params *view = &commander->battle_view->view;
    myr_polyline line = myr_polyline_of_order(order, picture->map_size);
    myr_fixed body;
    uint32_t count = measure_selection(picture, &body);
    if (line.point_count < 2 || !count) return;
    for (uint32_t i = 1; i < line.point_count; i++)
        commander->order_lines[commander->order_line_count + i - 1] =
            (myr_order_line){line.points[i - 1], line.points[i], order->verb, .is_bare = true};
    view->line_count += line.point_count - 1;

    myr_line_formation formation =
        myr_line_formation_for(line, picture->player_state.selection.centre, body, count);
    uint32_t files = MYR_MIN(formation.files, MYR_SHOWN_FILES),
             ranks = MYR_MIN(formation.depth, MYR_SHOWN_RANKS);
    for (uint32_t i = 0; i < files * ranks; i++) {
        myr_vector at = myr_line_formation_place(&formation, spread(i / ranks, files, formation.files),
                                                 spread(i % ranks, ranks, formation.depth));
        commander->places[view->place_count++] =
            (myr_point){(myr_fixed)MYR_CLAMP(at.x, 0, picture->map_size.x),
                        (myr_fixed)MYR_CLAMP(at.y, 0, picture->map_size.y)};
    }
}

void myr_order_lines_show(myr_commander *commander, const myr_order *drawn) {
    const myr_app *app = commander->app;
    const myr_picture *picture = &commander->battle_view->picture;
    if (picture->tick >= commander->order_lines_guessed_until_tick) take_report(commander);
    bool has_queue = false;
    for (uint32_t i = 1; i < commander->order_line_count; i++)
        has_queue |= myr_distance(commander->order_lines[i].from, commander->order_lines[i - 1].to) == 0;
    bool shown = picture->player_state.selection.count &&
                 (has_queue || app->now < commander->order_lines_shown_until ||
                  app->online_game.lobby.paused || myr_input_held(&app->input, MYR_DO_QUEUE));
    myr_battle_params *view = &commander->battle_view->view;
    view->lines = commander->order_lines + (shown ? 0 : commander->order_line_count);
    view->line_count = shown ? commander->order_line_count : 0;
    view->places = commander->places;
    view->place_count = 0;
    if (drawn->in_line) preview_formation(commander, drawn);
}
