#include "client/scenes/match/commander.h"

#include <stdio.h>
#include <string.h>

#include "client/scenes/match/marks.h"

#define BOX_DRAG_UNITS 5.0F // of the interface; a shorter drag is a click
#define LINE_DRAG_UNITS 24.0F
#define STROKE_STEP_UNITS 4.0F
#define STRAIGHT_UNITS 12.0F // a line that wavers less is meant to be straight

static myr_vec pointer_of(const myr_commander *commander) {
    return (myr_vec){commander->app->input.x, commander->app->input.y};
}

static myr_point point_under_pointer(const myr_commander *commander) {
    myr_point at = myr_camera_to_world(&commander->battle_view->rig.camera, pointer_of(commander));
    myr_point size = commander->battle_view->map->size;
    return (myr_point){MYR_CLAMP(at.x, 0, size.x - 1), MYR_CLAMP(at.y, 0, size.y - 1)};
}

static uint32_t row_under_pointer(const myr_commander *commander) {
    return myr_battle_pick(&commander->battle_view->picture, &commander->battle_view->rig.camera,
                           pointer_of(commander));
}

static myr_order intent_under_pointer(const myr_commander *commander) {
    return myr_commander_intent(commander, point_under_pointer(commander), row_under_pointer(commander));
}

static bool has_dragged(const myr_commander *commander, float units) {
    myr_vec from = myr_camera_to_screen(&commander->battle_view->rig.camera, commander->drag.from);
    myr_vec to = pointer_of(commander);
    return hypotf(to.x - from.x, to.y - from.y) > units * commander->app->ui.scale;
}

static myr_fixed in_world(const myr_commander *commander, float units) {
    return myr_from_px(units * commander->app->ui.scale / commander->battle_view->rig.camera.zoom);
}

// A curve may end near where it began.
static uint32_t simplify_stroke(const myr_commander *commander, float tolerance_units, myr_point *points,
                                uint32_t most) {
    uint32_t count =
        myr_stroke_simplify(&commander->drag.stroke, in_world(commander, tolerance_units), points, most);
    return count == 2 && !has_dragged(commander, LINE_DRAG_UNITS) ? 1 : count;
}

static myr_mark drawn_mark(const myr_commander *commander) {
    myr_mark mark = {.seat = (int8_t)commander->player};
    mark.count = simplify_stroke(commander, STROKE_STEP_UNITS, mark.points, MYR_MAX_MARK_POINTS);
    return mark;
}

// The order of a line that is being drawn; not `in_line` if the drag is still a click.
static myr_order line_order(const myr_commander *commander) {
    myr_order order = myr_commander_intent(commander, point_under_pointer(commander), MYR_NO_ROW);
    if (commander->drag.kind != MYR_DRAG_LINE || !(myr_verb_info_of(order.verb)->takes & MYR_ARG_FORMATION))
        return order;
    myr_point points[MYR_MAX_LINE_BENDS + 2];
    uint32_t count = simplify_stroke(commander, STRAIGHT_UNITS, points, MYR_COUNT_OF(points));
    if (count < 2) return order;
    order.in_line = true;
    order.point = points[0];
    order.line_end = points[count - 1];
    order.bend_count = (uint8_t)(count - 2);
    memcpy(order.bends, points + 1, order.bend_count * sizeof *points);
    return order;
}

static void begin_drag(myr_commander *commander, myr_drag_kind kind) {
    const myr_input_event *event = &commander->app->input.event;
    commander->drag.kind = kind;
    commander->drag.button = event->action;
    commander->drag.doubled = event->doubled;
    commander->drag.stroke = (myr_stroke){1, {point_under_pointer(commander)}};
    commander->drag.from = myr_camera_to_world(&commander->battle_view->rig.camera, pointer_of(commander));
}

static uint32_t sites_under_pointer(const myr_commander *commander, myr_ghost *ghosts) {
    myr_point to = point_under_pointer(commander);
    bool dragging = commander->drag.kind == MYR_DRAG_SITES && has_dragged(commander, LINE_DRAG_UNITS);
    return myr_list_sites(commander, dragging ? commander->drag.from : to, to, ghosts);
}

static bool is_placing(const myr_commander *commander) {
    return commander->aiming && commander->verb == MYR_BUILD;
}

// A click on the marker selects those who stand round it.
static void end_rally_drag(myr_commander *commander) {
    const myr_objective *objective =
        &commander->battle_view->picture.player_state.objectives.list[commander->drag.objective];
    if (has_dragged(commander, BOX_DRAG_UNITS))
        myr_direct_reinforcements(commander, commander->drag.objective, point_under_pointer(commander));
    else
        myr_select_in_box(commander,
                          myr_box_around(objective->at, MYR_MIN(objective->radius / 10 * 9, 1 << 29)));
}

static void begin_selecting(myr_commander *commander) {
    int objective = myr_reinforcements_under_pointer(commander);
    commander->drag.objective = (uint32_t)MYR_MAX(objective, 0);
    begin_drag(commander, is_placing(commander) ? MYR_DRAG_SITES
                          : commander->aiming ? (commander->verb == MYR_PING ? MYR_DRAG_MARK : MYR_DRAG_LINE)
                          : objective >= 0    ? MYR_DRAG_RALLY
                                              : MYR_DRAG_BOX);
}

static void end_drag(myr_commander *commander) {
    if (commander->drag.kind == MYR_DRAG_RALLY) {
        end_rally_drag(commander);
    } else if (commander->drag.kind == MYR_DRAG_MARK) {
        myr_commander_mark(commander, drawn_mark(commander));
    } else if (commander->drag.kind == MYR_DRAG_SITES) {
        myr_ghost sites[MYR_SITES_AT_ONCE];
        if (is_placing(commander)) myr_place_sites(commander, sites, sites_under_pointer(commander, sites));
    } else if (commander->drag.kind == MYR_DRAG_LINE) {
        myr_order line = line_order(commander);
        myr_commander_click(commander, line.in_line ? line : intent_under_pointer(commander));
    } else if (has_dragged(commander, BOX_DRAG_UNITS)) {
        myr_point to = myr_camera_to_world(&commander->battle_view->rig.camera, pointer_of(commander));
        myr_select_in_box(commander, myr_box_between(commander->drag.from, to));
    } else {
        myr_select_at(commander, pointer_of(commander), commander->drag.doubled);
    }
    commander->drag.kind = MYR_NO_DRAG;
}

static void handle_pointer(myr_commander *commander, const myr_ui *ui) {
    myr_input *input = ui->input;
    if (commander->drag.kind)
        myr_stroke_extend(&commander->drag.stroke, point_under_pointer(commander),
                          in_world(commander, STROKE_STEP_UNITS));
    if (commander->drag.kind && myr_input_released(input, commander->drag.button)) end_drag(commander);
    if (ui->over_panel) return;
    if (myr_input_take(input, MYR_DO_SELECT)) begin_selecting(commander);
    if (!myr_input_take(input, MYR_DO_COMMAND)) return;
    if (commander->aiming)
        commander->aiming = false;
    else
        begin_drag(commander, MYR_DRAG_LINE);
}

// One step at a time: the drag, the aimed order, the selection. With none of them the key is the menu's.
static void handle_cancel(myr_commander *commander, myr_input *input) {
    bool busy = commander->drag.kind || commander->aiming;
    if (!(busy || commander->battle_view->picture.player_state.selection.count) ||
        !myr_input_take(input, MYR_DO_CANCEL))
        return;
    if (!busy) myr_select_none(commander);
    commander->drag.kind = MYR_NO_DRAG;
    commander->aiming = false;
}

void myr_commander_handle(myr_commander *commander, const myr_ui *ui) {
    handle_pointer(commander, ui);
    handle_cancel(commander, ui->input);
    myr_handle_selection_keys(commander);
    if (myr_input_take(ui->input, MYR_DO_MARK)) myr_commander_aim(commander, MYR_PING, 0);
    if (commander->aimed_with_queue && myr_input_released(ui->input, MYR_DO_QUEUE)) commander->aiming = false;
}

static void show_ghosts(myr_commander *commander) {
    myr_battle_params *view = &commander->battle_view->view;
    view->ghosts = commander->ghosts;
    myr_plans_update(commander);
    view->ghost_count = commander->plan_count;
    if (is_placing(commander) && (commander->battle_view->pointer_on_world || commander->drag.kind))
        view->ghost_count += sites_under_pointer(commander, commander->ghosts + view->ghost_count);
}

void myr_commander_update(myr_commander *commander) {
    if (!myr_input_held(&commander->app->input, commander->drag.button)) commander->drag.kind = MYR_NO_DRAG;
    myr_predict_selection(commander);
    myr_order drawn = line_order(commander);
    myr_order_lines_show(commander, &drawn);
    show_ghosts(commander);
}

static void draw_box(const myr_commander *commander, myr_ui *ui) {
    myr_vec from = myr_camera_to_screen(&commander->battle_view->rig.camera, commander->drag.from);
    from = (myr_vec){from.x / ui->scale, from.y / ui->scale};
    myr_rect box = {fminf(from.x, ui->pointer.x), fminf(from.y, ui->pointer.y), fabsf(from.x - ui->pointer.x),
                    fabsf(from.y - ui->pointer.y)};
    myr_canvas_fill(ui->canvas, box, myr_colour_fade(MYR_GOOD, 0.12F));
    myr_canvas_outline(ui->canvas, box, 1.5F, MYR_GOOD);
}

static void draw_intent(const myr_commander *commander, myr_ui *ui) {
    myr_order order = intent_under_pointer(commander);
    if (!commander->aiming && (order.verb == MYR_MOVE || order.verb == MYR_SET_RALLY)) return;
    myr_rect beside = {floorf(ui->pointer.x) + 16, floorf(ui->pointer.y) + 16, 400, 24};
    myr_draw_verb_icon(ui, myr_cut_left(&beside, 24, 6), order.verb);
    const char *refusal = myr_commander_refusal(commander, &order);
    if (refusal && commander->drag.kind != MYR_DRAG_SITES)
        myr_ui_note(ui, myr_inset(beside, 6, 2), MYR_INK, refusal);
}

void myr_commander_draw(const myr_commander *commander, myr_ui *ui) {
    myr_drag_kind drag = commander->drag.kind;
    if (drag == MYR_DRAG_BOX || (drag == MYR_DRAG_SITES && myr_is_placing_extractors(commander)))
        draw_box(commander, ui);
    else if (drag == MYR_DRAG_MARK)
        myr_mark_draw((myr_mark[]){drawn_mark(commander)}, ui->canvas, &commander->battle_view->rig.camera,
                      ui->scale, 0);
    else if (drag == MYR_DRAG_RALLY)
        myr_draw_rally_drag(commander, ui, point_under_pointer(commander));
    else if (commander->battle_view->pointer_on_world && !commander->aiming &&
             myr_reinforcements_under_pointer(commander) >= 0)
        myr_ui_tooltip(ui, ui->screen, "Reinforcements", MYR_DO_QUEUE,
                       "Drag to say where its squads go, or a short way to keep them here. Hold the key to "
                       "point all your regions at once. Click to select the units here.");
    else if (commander->battle_view->pointer_on_world)
        draw_intent(commander, ui);
}

void myr_draw_verb_icon(myr_ui *ui, myr_rect rect, myr_verb verb) {
    char name[MYR_MAX_NAME_BYTES];
    snprintf(name, sizeof name, "order_%s", myr_verb_name(verb));
    myr_ui_sprite(ui, name, rect, MYR_INK);
}
