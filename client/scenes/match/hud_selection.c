// The panel that says what is selected, and what a selected building is doing.
#include <stdio.h>

#include "client/scenes/match/hud.h"
#include "client/scenes/match/kind_text.h"

#define TILE_SIDE 58.0F
#define QUEUE_SIDE 30.0F

const myr_building *myr_selected_building(const myr_picture *picture, uint32_t index) {
    const myr_player_state *player_state = &picture->player_state;
    for (uint32_t i = 0; index < player_state->selection.building_count && i < player_state->building_count;
         i++)
        if (player_state->buildings[i].id == player_state->selection.buildings[index])
            return &player_state->buildings[i];
    return NULL;
}

void myr_show_portrait(myr_ui *ui, const myr_kind *kind, uint32_t player, myr_rect rect) {
    if (ui->canvas) myr_battle_portrait(ui->canvas, kind, player, rect);
}

static void show_kind_tile(myr_commander *commander, myr_ui *ui, myr_rect tile, uint8_t kind) {
    const myr_picture *picture = &commander->battle_view->picture;
    myr_order choice = {
        .verb = MYR_SELECT, .selector = MYR_BY_SELECTION, .filter = MYR_ONLY_KIND, .kind = kind};
    bool clicked = myr_ui_button(ui, tile, "", 0);
    if (myr_ui_other_click(ui, tile) || (clicked && myr_input_held(ui->input, MYR_DO_QUEUE)))
        choice.verb = MYR_DESELECT;
    if (clicked || choice.verb == MYR_DESELECT) myr_select_units(commander, choice);
    myr_ui_tooltip(ui, tile, picture->defs->kinds[kind].title, MYR_NO_ACTION,
                   "Click to keep only these. Right-click to leave them out.");
    myr_rect face = myr_rect_grow(tile, -3);
    myr_ui_label(ui, myr_cut_bottom(&face, 14, 0), MYR_CENTRED(MYR_SMALL_TEXT, MYR_INK), "%s",
                 myr_format_count(picture->player_state.selection.count_of_kind[kind]).text);
    myr_show_portrait(ui, &picture->defs->kinds[kind], commander->player, face);
}

static void show_mixture(myr_commander *commander, myr_ui *ui, myr_rect inside, uint32_t kind_count) {
    const myr_picture *picture = &commander->battle_view->picture;
    const myr_selection_summary *selection = &picture->player_state.selection;
    myr_ui_label(ui, myr_cut_top(&inside, 20, 4), MYR_PLAIN, "%s selected",
                 myr_format_count(selection->count).text);
    float width = fminf(TILE_SIDE, floorf(inside.width / (float)kind_count) - 2);
    for (uint32_t kind = 0; kind < picture->defs->count; kind++)
        if (selection->count_of_kind[kind])
            show_kind_tile(commander, ui, myr_cut_left(&inside, width, 2), (uint8_t)kind);
}

static void show_queue(myr_commander *commander, myr_ui *ui, myr_rect row, const myr_building *factory) {
    const myr_defs *defs = commander->battle_view->picture.defs;
    for (uint32_t i = 0; i < factory->queue_length; i++) {
        if (row.width < 2 * QUEUE_SIDE) {
            myr_ui_label(ui, row, MYR_CAPTION, "+%u", factory->queue_length - i);
            return;
        }
        myr_rect tile = myr_cut_left(&row, QUEUE_SIDE, 2);
        if (myr_ui_button(ui, tile, "", myr_chosen_if(i == 0)) || myr_ui_other_click(ui, tile))
            myr_commander_order(
                commander,
                (myr_order){.verb = MYR_CANCEL_PRODUCTION, .kind = factory->queue[i], .number = 1});
        myr_show_portrait(ui, &defs->kinds[factory->queue[i]], commander->player, myr_rect_grow(tile, -3));
        myr_ui_tooltip(ui, tile, defs->kinds[factory->queue[i]].title, MYR_NO_ACTION,
                       "Click to cancel a squad of these.");
    }
}

static void show_work(myr_commander *commander, myr_ui *ui, myr_rect rect, const myr_building *building) {
    static const char *const waits[] = {[MYR_WAITING_FOR_RESOURCES] = "Waiting for resources",
                                        [MYR_WAITING_FOR_ROOM] = "Waiting: you are at the unit cap",
                                        [MYR_WAITING_FOR_EXIT] = "Waiting: units block the way out",
                                        [MYR_WAITING_FOR_PREREQUISITE] = "Waiting for what it needs"};
    const char *wait = building->waiting < MYR_COUNT_OF(waits) ? waits[building->waiting] : NULL;
    myr_rect line = myr_cut_top(&rect, 18, 2);
    const char *doing = !building->finished ? "Being built"
                        : building->repeats ? "Producing, on repeat"
                                            : "Producing";
    myr_cut_left(&line,
                 myr_ui_label(ui, line, MYR_STYLE(MYR_SMALL_TEXT, .colour = wait ? MYR_BAD : MYR_FAINT_INK),
                              "%s", wait ? wait : doing),
                 MYR_GAP);
    myr_ui_bar(ui, myr_centred(line, line.width, 6),
               (float)building->work_done / (float)MYR_MAX(building->work_needed, 1), MYR_ACCENT);
    show_queue(commander, ui, myr_cut_top(&rect, QUEUE_SIDE, 0), building);
}

static void show_one_kind(myr_commander *commander, myr_ui *ui, myr_rect inside, const myr_kind *kind) {
    const myr_picture *picture = &commander->battle_view->picture;
    uint32_t count = picture->player_state.selection.count;
    myr_rect portrait = myr_cut_left(&inside, inside.height, 12);
    myr_ui_box(ui, portrait, MYR_ROW_FILL, 0);
    myr_ui_tooltip(ui, portrait, kind->title, MYR_NO_ACTION, myr_describe_kind(kind).text);
    myr_show_portrait(ui, kind, commander->player, myr_rect_grow(portrait, -5));
    myr_rect head = myr_cut_top(&inside, 24, 4);
    if (count > 1)
        myr_ui_label(ui, head, MYR_FLUSH_RIGHT(MYR_LARGE_TEXT, MYR_ACCENT), "%s",
                     myr_format_count(count).text);
    else
        head.width -= myr_ui_label(
            ui, head, MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK), "%s health",
            myr_format_count(
                (uint64_t)ceilf(fmaxf(picture->player_state.selection.health * kind->health - 0.01F, 0)))
                .text);
    myr_ui_label(ui, head, MYR_HEADING, "%s", kind->title);
    const myr_building *building = myr_selected_building(picture, 0);
    if (building && (!building->finished || building->queue_length))
        show_work(commander, ui, inside, building);
    else
        myr_ui_paragraph(ui, inside, MYR_CAPTION, kind->description);
}

void myr_show_selection(myr_commander *commander, myr_ui *ui, myr_rect panel) {
    const myr_picture *picture = &commander->battle_view->picture;
    const myr_selection_summary *selection = &picture->player_state.selection;
    myr_ui_panel(ui, panel);
    myr_rect inside = myr_inset(panel, 10, 7);
    myr_ui_bar(ui, myr_cut_bottom(&inside, 4, 4), selection->health,
               selection->health > 0.6F   ? MYR_GOOD
               : selection->health > 0.3F ? MYR_ACCENT
                                          : MYR_BAD);
    uint32_t kind_count = 0, last_kind = 0;
    for (uint32_t kind = 0; kind < picture->defs->count; kind++) {
        if (!selection->count_of_kind[kind]) continue;
        kind_count++;
        last_kind = kind;
    }
    if (kind_count == 1) show_one_kind(commander, ui, inside, &picture->defs->kinds[last_kind]);
    if (kind_count > 1) show_mixture(commander, ui, inside, kind_count);
}
