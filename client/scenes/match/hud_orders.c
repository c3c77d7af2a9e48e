// The panel of what the selection can do: orders, buildings to place, and squads to produce.
#include <stdio.h>
#include <string.h>

#include "client/scenes/match/hud.h"
#include "client/scenes/match/kind_text.h"

#define ORDER_SIDE 44.0F
#define SLOT_HEIGHT 84.0F
#define SLOTS_IN_A_ROW 4
#define ORDERS_IN_A_ROW 7
#define FACTORY_ROW_HEIGHT (MYR_ROW + 4)
#define CONFIRM_SECONDS 3
#define SQUADS_AT_ONCE 5 // with the queue key held

typedef struct {
    myr_verb verb;
    myr_action action;
    uint32_t needs; // one of these components
    bool aimed;
    const char *explanation;
} order_button;

static const order_button order_buttons[] = {
    {MYR_MOVE, MYR_DO_MOVE, MYR_MOBILE, true, "Drive there without stopping to fight. Drag to form a line."},
    {MYR_ATTACK_MOVE, MYR_DO_ATTACK_MOVE, MYR_MOBILE, true,
     "Drive there, and fight whatever is on the way. Drag to form a line."},
    {MYR_PATROL, MYR_DO_PATROL, MYR_MOBILE, true, "Attack-move there and back, again and again."},
    {MYR_GUARD, MYR_DO_GUARD, MYR_MOBILE, true, "Follow a friendly unit, and fight what attacks it."},
    {MYR_STOP, MYR_DO_STOP, MYR_MOBILE | MYR_ARMED | MYR_FACTORY, false,
     "Forget all orders. A factory empties its queue."},
    {MYR_HOLD_FIRE, MYR_DO_HOLD_FIRE, MYR_ARMED, false, "Do not shoot until told to fire at will."},
    {MYR_FIRE_AT_WILL, MYR_DO_FIRE_AT_WILL, MYR_ARMED, false, "Shoot at any enemy in range."},
    {MYR_SET_STANCE, MYR_DO_MANOEUVRE, MYR_ARMED | MYR_FACTORY, false,
     "When on, idle units go for whoever fires on them or their neighbours, and then return. A factory's "
     "squads take its stance."},
    {MYR_REPAIR, MYR_DO_REPAIR, MYR_REPAIRER, true,
     "Mend a unit or a building. Idle repairers mend those near them."},
    {MYR_SET_PRIORITY, MYR_DO_PRIORITY, MYR_BUILDING, false,
     "When on, this site or factory is paid first if resources are short."},
    {MYR_DEMOLISH, MYR_DO_DEMOLISH, MYR_BUILDING, false,
     "Press twice to pull the building down, for up to half its cost."},
};

typedef struct {
    uint8_t kinds[MYR_MAX_KINDS];
    uint32_t count;
} catalogue;

// What the selected kinds make, in the order of the definitions.
static catalogue list_products(const myr_picture *picture) {
    catalogue products = {0};
    for (uint32_t product = 0; product < picture->defs->count; product++)
        if (myr_selection_makes(picture, product)) products.kinds[products.count++] = (uint8_t)product;
    return products;
}

static uint32_t first_on_page(const catalogue *products, uint32_t page) {
    uint32_t pages = (products->count + MYR_PANEL_SLOTS - 1) / MYR_PANEL_SLOTS;
    return pages ? page % pages * MYR_PANEL_SLOTS : 0;
}

static bool selection_has_flag(const myr_picture *picture, uint32_t flag) {
    for (uint32_t row = 0; row < picture->units.count; row++)
        if (picture->units.flags[row] & MYR_SELECTED && picture->units.flags[row] & flag) return true;
    return false;
}

static bool has_priority(const myr_picture *picture) {
    const myr_building *building;
    for (uint32_t i = 0; (building = myr_selected_building(picture, i)); i++)
        if (building->has_priority) return true;
    return false;
}

static bool is_on(const myr_commander *commander, myr_verb verb) {
    const myr_picture *picture = &commander->battle_view->picture;
    switch (verb) {
    case MYR_HOLD_FIRE: return selection_has_flag(picture, MYR_HOLDING_FIRE);
    case MYR_SET_STANCE: return selection_has_flag(picture, MYR_MANOEUVRES);
    case MYR_SET_PRIORITY: return has_priority(picture);
    case MYR_DEMOLISH: return commander->app->now < commander->demolition_armed_until;
    default: return commander->aiming && commander->verb == verb;
    }
}

static void empty_queues(myr_commander *commander) {
    const myr_picture *picture = &commander->battle_view->picture;
    if (!(myr_selected_components(picture) & MYR_FACTORY)) return;
    catalogue products = list_products(picture);
    for (uint32_t i = 0; i < products.count; i++)
        if (!(picture->defs->kinds[products.kinds[i]].components & MYR_BUILDING))
            myr_session_order(commander->app->online_game.session,
                              &(myr_order){.verb = MYR_CANCEL_PRODUCTION,
                                           .selector = MYR_BY_SELECTION,
                                           .kind = products.kinds[i],
                                           .number = MYR_MAX_PRODUCTION_QUEUE});
}

static void use_order(myr_commander *commander, const order_button *button) {
    bool was_on = is_on(commander, button->verb);
    bool toggles = myr_verb_info_of(button->verb)->takes & (MYR_ARG_NUMBER | MYR_ARG_SWITCH);
    commander->aiming = false;
    commander->demolition_armed_until = 0;
    if (button->aimed) {
        myr_commander_aim(commander, button->verb, 0);
    } else if (button->verb == MYR_DEMOLISH && !was_on) {
        commander->demolition_armed_until = commander->app->now + CONFIRM_SECONDS;
        myr_app_toast(commander->app, MYR_ACCENT, "Press again to demolish the selected buildings");
    } else {
        myr_commander_order(commander, (myr_order){.verb = button->verb, .number = toggles && !was_on});
        if (button->verb == MYR_STOP) empty_queues(commander);
    }
}

static void use_slot(myr_commander *commander, uint8_t kind, bool cancel) {
    uint32_t squads = myr_input_held(&commander->app->input, MYR_DO_QUEUE) ? SQUADS_AT_ONCE : 1;
    const myr_kind *missing = cancel ? NULL : myr_missing_prerequisite(commander, kind);
    if (missing) {
        char why[2 * MYR_MAX_NAME_BYTES];
        snprintf(why, sizeof why, "First build this: %s", missing->title);
        myr_commander_refuse(commander, why);
        return;
    }
    if (!(commander->battle_view->picture.defs->kinds[kind].components & MYR_BUILDING))
        myr_commander_order(commander, (myr_order){.verb = cancel ? MYR_CANCEL_PRODUCTION : MYR_PRODUCE,
                                                   .kind = kind,
                                                   .number = squads});
    else if (!cancel)
        myr_commander_aim(commander, MYR_BUILD, kind);
}

typedef struct {
    uint32_t count, repeating;
    uint8_t output_group; // of the last of them
} selected_factories;

static selected_factories review_factories(const myr_picture *picture) {
    selected_factories factories = {0};
    const myr_building *building;
    for (uint32_t i = 0; (building = myr_selected_building(picture, i)); i++) {
        if (!(picture->defs->kinds[building->kind].components & MYR_FACTORY)) continue;
        factories.count++;
        factories.repeating += building->repeats;
        factories.output_group = building->output_group;
    }
    return factories;
}

static void toggle_repeat(myr_commander *commander) {
    selected_factories factories = review_factories(&commander->battle_view->picture);
    myr_commander_order(commander, (myr_order){.verb = MYR_SET_REPEAT,
                                               .number = factories.repeating < MYR_MAX(factories.count, 1U)});
}

void myr_handle_order_keys(myr_commander *commander, uint32_t page) {
    myr_input *input = &commander->app->input;
    if (input->event.type != MYR_PRESS) return;
    // On some layouts a slot shares its key with an order, and has it while the panel shows that slot.
    catalogue products = list_products(&commander->battle_view->picture);
    uint32_t first = first_on_page(&products, page);
    for (uint32_t slot = 0; slot < MYR_PANEL_SLOTS && first + slot < products.count; slot++)
        if (myr_input_take(input, MYR_DO_SLOT + slot))
            use_slot(commander, products.kinds[first + slot], false);
    for (size_t i = 0; i < MYR_COUNT_OF(order_buttons); i++)
        if (myr_input_take(input, order_buttons[i].action)) use_order(commander, &order_buttons[i]);
    if (myr_input_take(input, MYR_DO_REPEAT)) toggle_repeat(commander);
}

static void show_key(myr_ui *ui, myr_rect button, myr_action action) {
    if (ui->input->on_pad) return;
    myr_chord_text key = myr_ui_key(ui, action);
    myr_ui_label(ui, (myr_rect){button.x + 4, button.y + 1, button.width - 8, 15}, MYR_CAPTION, "%s",
                 strcmp(key.text, "Delete") == 0 ? "Del" : key.text);
}

static bool show_icon_button(myr_ui *ui, myr_rect rect, myr_verb verb, myr_action action, bool chosen,
                             const char *explanation) {
    bool clicked = myr_ui_button(ui, rect, "", myr_chosen_if(chosen));
    myr_draw_verb_icon(ui, (myr_rect){rect.x + 12, rect.y + 12, 26, 26}, verb);
    show_key(ui, rect, action);
    myr_ui_tooltip(ui, rect, myr_action_title(action), action, explanation);
    return clicked;
}

static uint32_t count_order_rows(uint32_t selected) {
    uint32_t places = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(order_buttons); i++)
        places += (selected & order_buttons[i].needs) != 0;
    return MYR_MAX((places + ORDERS_IN_A_ROW - 1) / ORDERS_IN_A_ROW, 1U);
}

// From the bottom up, so that the commonest orders keep their places.
static void show_order_rows(myr_commander *commander, myr_ui *ui, myr_rect *rest) {
    const myr_picture *picture = &commander->battle_view->picture;
    uint32_t selected = myr_selected_components(picture), shown = 0;
    myr_rect row = {0};
    for (const order_button *button = order_buttons; button < order_buttons + MYR_COUNT_OF(order_buttons);
         button++) {
        if (!(selected & button->needs)) continue;
        if (shown++ % ORDERS_IN_A_ROW == 0) row = myr_cut_bottom(rest, ORDER_SIDE, 4);
        if (show_icon_button(ui, myr_cut_left(&row, ORDER_SIDE, 4), button->verb, button->action,
                             is_on(commander, button->verb), button->explanation))
            use_order(commander, button);
    }
}

static void show_factory_row(myr_commander *commander, myr_ui *ui, myr_rect row) {
    selected_factories factories = review_factories(&commander->battle_view->picture);
    myr_rect repeat = myr_cut_left(&row, (row.width - 4) / 2, 4);
    char label[48];
    if (factories.repeating && factories.repeating < factories.count)
        snprintf(label, sizeof label, "Repeat: %u of %u", factories.repeating, factories.count);
    else
        snprintf(label, sizeof label, "Repeat: %s", factories.repeating ? "on" : "off");
    if (myr_ui_button(ui, repeat, label,
                      myr_chosen_if(factories.repeating && factories.repeating == factories.count)))
        toggle_repeat(commander);
    myr_ui_tooltip(ui, repeat, "Repeat production", MYR_DO_REPEAT,
                   "Each finished squad goes back to the end of the queue.");

    snprintf(label, sizeof label, "To group %u", factories.output_group % MYR_CONTROL_GROUPS);
    int step = myr_ui_stepper(ui, row, factories.output_group ? label : "To no group", true);
    if (step)
        myr_commander_order(commander, (myr_order){.verb = MYR_SET_OUTPUT_GROUP,
                                                   .number = myr_step_index(factories.output_group, step,
                                                                            MYR_CONTROL_GROUPS + 1)});
    myr_ui_tooltip(ui, row, "Output group", MYR_NO_ACTION, "New squads join this control group.");
}

static uint32_t count_queued(const myr_picture *picture, uint8_t kind) {
    uint32_t count = 0;
    const myr_building *building;
    for (uint32_t i = 0; (building = myr_selected_building(picture, i)); i++)
        for (uint32_t place = 0; place < building->queue_length; place++)
            count += building->queue[place] == kind;
    return count;
}

static void explain_product(myr_ui *ui, myr_rect rect, const myr_kind *kind, const myr_kind *missing,
                            uint32_t cost, myr_action action) {
    char body[sizeof ui->tooltip.body];
    myr_kind_text about = myr_describe_kind(kind);
    if (missing)
        snprintf(body, sizeof body, "%s\nCosts %u. First build this: %s.", about.text, cost, missing->title);
    else if (kind->components & MYR_BUILDING)
        snprintf(body, sizeof body, "%s\nCosts %u, and takes %.0f s.\nDrag %s, or hold %s, to place several.",
                 about.text, cost, kind->build_time, kind->components & MYR_EXTRACTOR ? "a box" : "a row",
                 myr_ui_key(ui, MYR_DO_QUEUE).text);
    else
        snprintf(body, sizeof body,
                 "%s\nMakes %u for %u, in %.0f s.\nHold %s for five times as many. Right-click to cancel.",
                 about.text, kind->squad, cost, kind->build_time, myr_ui_key(ui, MYR_DO_QUEUE).text);
    myr_ui_tooltip(ui, rect, kind->title, action, body);
}

static void show_slot(myr_commander *commander, myr_ui *ui, myr_rect rect, uint8_t product,
                      myr_action action) {
    const myr_picture *picture = &commander->battle_view->picture;
    const myr_kind *kind = &picture->defs->kinds[product];
    bool chosen = commander->aiming && commander->verb == MYR_BUILD && commander->building_kind == product;
    if (myr_ui_button(ui, rect, "", myr_chosen_if(chosen))) use_slot(commander, product, false);
    if (myr_ui_other_click(ui, rect)) use_slot(commander, product, true);

    uint32_t cost = kind->cost * (kind->components & MYR_BUILDING ? 1 : kind->squad),
             queued = count_queued(picture, product);
    const myr_kind *missing = myr_missing_prerequisite(commander, product);
    bool affordable =
        picture->player_state.players[commander->player].resources >= (int64_t)cost * MYR_RESOURCE;
    myr_rect face = myr_rect_grow(rect, -4);
    myr_rect price = myr_cut_bottom(&face, 14, 0);
    if (missing)
        myr_ui_label(ui, price, MYR_CENTRED(MYR_SMALL_TEXT, MYR_DISABLED_INK), "locked");
    else
        myr_ui_label(ui, price, MYR_CENTRED(MYR_SMALL_TEXT, affordable ? MYR_GOOD : MYR_BAD), "%u", cost);
    myr_ui_label(ui, myr_cut_bottom(&face, 14, 2), MYR_CENTRED(MYR_SMALL_TEXT, MYR_INK), "%s", kind->title);
    myr_show_portrait(ui, kind, commander->player, myr_inset(face, 10, 1));
    show_key(ui, rect, action);
    if (queued)
        myr_ui_label(ui, myr_cut_top(&face, 14, 0), MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_ACCENT), "%u", queued);
    if (myr_ui_hovers(ui, rect)) explain_product(ui, rect, kind, missing, cost, action);
}

float myr_show_orders(myr_commander *commander, myr_ui *ui, uint32_t *page) {
    catalogue products = list_products(&commander->battle_view->picture);
    uint32_t first = first_on_page(&products, *page),
             shown = MYR_MIN(products.count - first, MYR_PANEL_SLOTS);
    uint32_t rows = (MYR_MIN(products.count, MYR_PANEL_SLOTS) + SLOTS_IN_A_ROW - 1) / SLOTS_IN_A_ROW;
    uint32_t selected = myr_selected_components(&commander->battle_view->picture),
             order_rows = count_order_rows(selected);
    myr_rect panel = myr_dock_rect(MYR_DOCK_BOTTOM_RIGHT, MYR_ORDER_PANEL_WIDTH,
                                   (float)order_rows * (ORDER_SIDE + 4) - 4 + 2 * MYR_GAP +
                                       (float)rows * (SLOT_HEIGHT + 4) +
                                       (selected & MYR_FACTORY ? FACTORY_ROW_HEIGHT : 0));
    myr_ui_panel(ui, panel);
    if (products.count > MYR_PANEL_SLOTS &&
        myr_ui_button(ui, (myr_rect){-100, panel.y - MYR_ROW, 100, MYR_ROW - 4}, "More", 0))
        ++*page;
    myr_rect inside = myr_rect_grow(panel, -MYR_GAP), row = {0};
    show_order_rows(commander, ui, &inside);
    if (selected & MYR_FACTORY) show_factory_row(commander, ui, myr_cut_bottom(&inside, MYR_ROW, 4));
    for (uint32_t slot = 0; slot < shown; slot++) {
        if (slot % SLOTS_IN_A_ROW == 0) row = myr_cut_top(&inside, SLOT_HEIGHT, 4);
        show_slot(commander, ui, myr_cut_left(&row, 80, 4), products.kinds[first + slot], MYR_DO_SLOT + slot);
    }
    return panel.y - (products.count > MYR_PANEL_SLOTS ? MYR_ROW : 0);
}
