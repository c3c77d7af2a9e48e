// Turns a player's clicks and keys into selections and orders. Selections live on the server, so an order
// names none of its units; what is shown before the server has answered is a prediction.
#pragma once

#include "client/scenes/match/battle_view.h"
#include "client/scenes/match/stroke.h"

#define MYR_IDS_PER_SELECTION 1024 // more are selected by their box
#define MYR_SHOWN_ORDER_LINES 64
#define MYR_SHOWN_PLANS 128
#define MYR_SHOWN_FILES 48 // of a formation that is being drawn
#define MYR_SHOWN_RANKS 8
#define MYR_SITES_AT_ONCE 24 // by one drag

typedef enum {
    MYR_NO_DRAG,
    MYR_DRAG_BOX,
    MYR_DRAG_LINE,
    MYR_DRAG_SITES,
    MYR_DRAG_RALLY,
    MYR_DRAG_MARK
} myr_drag_kind;

// A building that has just been ordered, and that the server's report may still lack.
typedef struct {
    myr_planned_site site;
    double until_tick;
} myr_sent_site;

typedef struct {
    myr_app *app;
    myr_battle_view *battle_view;
    uint32_t player;

    // A key or a button has chosen a verb, and the next click gives its place.
    bool aiming, aimed_with_queue; // to aim MYR_PING is to be about to mark the map
    myr_verb verb;
    uint8_t building_kind;
    double demolition_armed_until; // it takes a second press before then

    struct {
        myr_drag_kind kind;
        myr_action button;
        myr_point from;
        uint32_t objective; // whose rally point is being dragged
        bool doubled;
        myr_stroke stroke;
    } drag;

    struct {
        double until;
        bool adds;
        uint32_t count;
        myr_id ids[MYR_IDS_PER_SELECTION];
    } predicted;

    // The selection's orders, and room for the line that is being drawn. They are as the server reports them,
    // except just after a new one. In a pause that lasts, since no tick passes.
    myr_order_line order_lines[MYR_SHOWN_ORDER_LINES + MYR_MAX_LINE_BENDS + 1];
    uint32_t order_line_count;
    double order_lines_guessed_until_tick, order_lines_shown_until;
    myr_point places[MYR_SHOWN_FILES * MYR_SHOWN_RANKS];

    myr_sent_site sent_sites[MYR_SHOWN_PLANS - MYR_MAX_REPORTED_SITES];
    uint32_t sent_site_count, sent_site_count_before_selection;
    uint32_t plan_count; // the first of `ghosts`
    myr_ghost ghosts[MYR_SHOWN_PLANS + MYR_SITES_AT_ONCE];
} myr_commander;

// After each refill of the picture.
void myr_commander_update(myr_commander *commander);
// After the panels have had the event.
void myr_commander_handle(myr_commander *commander, const myr_ui *ui);
// The selection box, and what a click would do.
void myr_commander_draw(const myr_commander *commander, myr_ui *ui);
void myr_draw_verb_icon(myr_ui *ui, myr_rect rect, myr_verb verb);

static inline myr_box myr_box_between(myr_point a, myr_point b) {
    return (myr_box){{MYR_MIN(a.x, b.x), MYR_MIN(a.y, b.y)}, {MYR_MAX(a.x, b.x), MYR_MAX(a.y, b.y)}};
}

// Orders

// What the selected kinds have among them, as myr_component bits.
uint32_t myr_selected_components(const myr_picture *picture);
bool myr_selection_makes(const myr_picture *picture, uint32_t product);
void myr_commander_aim(myr_commander *commander, myr_verb verb, uint8_t building_kind);
// Gives the selection an order, and acknowledges it.
void myr_commander_order(myr_commander *commander, myr_order order);
// The order that a click gives: the aimed one, or else the obvious one. `row` is the unit there, if any.
myr_order myr_commander_intent(const myr_commander *commander, myr_point at, uint32_t row);
// Why a click cannot give that order, or NULL.
const char *myr_commander_refusal(const myr_commander *commander, const myr_order *order);
void myr_commander_refuse(myr_commander *commander, const char *why);
void myr_commander_click(myr_commander *commander, myr_order order);
// Shows it to the team.
void myr_commander_mark(myr_commander *commander, myr_mark mark);

// Placing buildings

// Why that building cannot stand there, or NULL.
const char *myr_site_refusal(const myr_commander *commander, uint8_t kind, myr_point at);
// A building that the product needs, and that the player has neither begun nor ordered; or NULL.
const myr_kind *myr_missing_prerequisite(const myr_commander *commander, uint32_t product);
bool myr_is_placing_extractors(const myr_commander *commander);
// What a drag means: a row of the aimed building, or for extractors the free resource points in its box.
// Gives from one to MYR_SITES_AT_ONCE.
uint32_t myr_list_sites(const myr_commander *commander, myr_point from, myr_point to, myr_ghost *ghosts);
void myr_place_sites(myr_commander *commander, const myr_ghost *ghosts, uint32_t count);
// True if the point is on a free resource point, and the selection can build there.
bool myr_find_extractor_order(const myr_commander *commander, myr_point at, myr_order *order);
void myr_plans_note_order(myr_commander *commander, const myr_order *order);
void myr_plans_update(myr_commander *commander);

// Order lines

// The tick by which the server's report will hold an order that is sent now.
double myr_tick_of_next_report(const myr_commander *commander);
void myr_order_lines_note_order(myr_commander *commander, const myr_order *order, myr_point goal);
// `drawn` is the order of a drag that is under way; it is ignored unless it is `in_line`.
void myr_order_lines_show(myr_commander *commander, const myr_order *drawn);

// Reinforcements

// The index of the player's own objective with reinforcements whose marker is under the pointer, or -1.
int myr_reinforcements_under_pointer(const myr_commander *commander);
// With the key that queues held, all the player's objectives follow.
void myr_direct_reinforcements(myr_commander *commander, uint32_t objective, myr_point to);
void myr_draw_rally_drag(const myr_commander *commander, myr_ui *ui, myr_point to);

// Selections

void myr_select_units(myr_commander *commander, myr_order choice);
void myr_select_none(myr_commander *commander);
void myr_select_at(myr_commander *commander, myr_vec on_screen, bool whole_kind);
void myr_select_in_box(myr_commander *commander, myr_box box);
// With `go_there`, the camera jumps to them too.
void myr_select_group(myr_commander *commander, uint32_t group, bool go_there);
void myr_select_army(myr_commander *commander, bool go_there);
void myr_select_idle_builders(myr_commander *commander);
void myr_select_idle_army(myr_commander *commander);
// The headquarters aside. `ids` may be NULL.
uint32_t myr_list_idle_factories(const myr_commander *commander, myr_id *ids);
void myr_select_idle_factories(myr_commander *commander);
void myr_handle_selection_keys(myr_commander *commander);
void myr_predict_selection(myr_commander *commander);
