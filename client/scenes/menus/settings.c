// Preferences and binds. Changes take effect at once, and are saved on leaving.
#include <stdio.h>
#include <string.h>

#include "client/scenes/scenes.h"

#define BIND_ROW 30.0F

typedef struct {
    bool on_controls;
    uint32_t first_action;
    myr_action rebinding; // waits for a press, which replaces the chord in `slot`
    uint32_t slot;
    uint32_t interface_percent; // applied on letting go, since the slider would move under the pointer
    char name_before[MYR_MAX_NAME_BYTES];
} settings_state;

static void settings_enter(myr_app *app, void *state) {
    settings_state *page = state;
    page->interface_percent = app->settings.interface_percent;
    memcpy(page->name_before, app->settings.name, sizeof page->name_before);
    myr_ui_focus(&app->ui, NULL);
}

static void settings_exit(myr_app *app, void *state) {
    const settings_state *page = state;
    app->capturing_input = false;
    myr_app_save_settings(app);
    if (strcmp(page->name_before, app->settings.name) == 0) return;
    app->options.name = NULL;
    myr_online_game_say(&app->online_game, MYR_REQUEST_NAME, app->settings.name);
}

static void show_preferences(myr_app *app, settings_state *page, myr_ui *ui, myr_rect form) {
    myr_settings *settings = &app->settings;
    form.width = 600;
    myr_ui_field(ui, myr_ui_form_row(ui, &form, "Your name"), settings->name, sizeof settings->name,
                 (myr_field_style){0});
    bool changed =
        myr_ui_percent_slider(ui, myr_ui_form_row(ui, &form, "Volume"), &settings->volume_percent, 0, 100);
    changed |= myr_ui_switch(ui, myr_ui_form_row(ui, &form, "Full screen"), &settings->full_screen);
    myr_ui_percent_slider(ui, myr_ui_form_row(ui, &form, "Interface size"), &page->interface_percent,
                          MYR_SMALLEST_INTERFACE_PERCENT, MYR_LARGEST_INTERFACE_PERCENT);
    if (!ui->dragged) settings->interface_percent = page->interface_percent;
    myr_ui_percent_slider(ui, myr_ui_form_row(ui, &form, "Scroll speed"), &settings->scroll_percent,
                          MYR_SLOWEST_SCROLL_PERCENT, MYR_FASTEST_SCROLL_PERCENT);
    changed |=
        myr_ui_switch(ui, myr_ui_form_row(ui, &form, "Scroll at the screen's edge"), &settings->edge_scroll);
    myr_ui_switch(ui, myr_ui_form_row(ui, &form, "Health bars on all units"), &settings->all_health_bars);
    if (changed) myr_app_apply_settings(app);
}

static void rebind(myr_app *app, const settings_state *page, myr_chord chord) {
    myr_binds *binds = &app->settings.binds;
    if (page->slot < myr_binds_count(binds, page->rebinding))
        myr_binds_remove(binds, binds->chords[page->rebinding][page->slot]);
    myr_app_bind(app, page->rebinding, chord);
}

// Ctrl, Shift and Alt wait for the key that they go with, and count alone only if they are let go first.
static void capture_chord(myr_app *app, settings_state *page, myr_ui *ui) {
    myr_input_event event = ui->input->event;
    myr_input_consume(ui->input);
    if (event.type != (myr_control_modifier(event.control) ? MYR_RELEASE : MYR_PRESS)) return;
    myr_chord chord = {event.control, myr_input_modifiers(ui->input)};
    if (!myr_control_is(event.control, myr_key_control(SDLK_ESCAPE)) &&
        myr_chord_parse(&chord, myr_chord_name(chord).text))
        rebind(app, page, chord);
    page->rebinding = MYR_NO_ACTION;
}

static void show_action(myr_app *app, settings_state *page, myr_ui *ui, myr_rect row, myr_action action) {
    myr_binds *binds = &app->settings.binds;
    myr_ui_label(ui, myr_cut_left(&row, 236, 0), MYR_PLAIN, "%s", myr_action_title(action));
    float width = floorf(row.width / MYR_MAX_BINDS_PER_ACTION) - 4;
    uint32_t count = myr_binds_count(binds, action);
    for (uint32_t slot = 0; slot < MYR_MAX_BINDS_PER_ACTION && slot <= count; slot++) {
        myr_rect cell = myr_cut_left(&row, width, 4);
        bool waiting = page->rebinding == action && page->slot == slot;
        myr_chord_text label =
            slot < count ? myr_chord_label(binds->chords[action][slot]) : (myr_chord_text){"+"};
        if (slot == count && !waiting) cell.width = cell.height;
        if (myr_ui_button(ui, cell, waiting ? "Press a key" : label.text, myr_chosen_if(waiting))) {
            page->rebinding = action;
            page->slot = slot;
        }
        if (slot < count && myr_ui_other_click(ui, cell))
            myr_binds_remove(binds, binds->chords[action][slot]);
    }
}

static void show_controls(myr_app *app, settings_state *page, myr_ui *ui, myr_rect list, myr_rect buttons) {
    if (myr_ui_row_button(ui, &buttons, "Default controls", 0)) myr_binds_reset(&app->settings.binds);
    myr_ui_label(ui, buttons, MYR_CENTRED(MYR_SMALL_TEXT, MYR_FAINT_INK),
                 page->rebinding ? "Press a key, a mouse button or a gamepad's button. Esc cancels."
                                 : "Click a key to change it. Right-click to remove it.");
    myr_visible_rows rows = myr_ui_scroll(ui, &list, BIND_ROW, MYR_ACTION_COUNT - 1, &page->first_action);
    for (uint32_t i = rows.first; i < rows.end; i++)
        show_action(app, page, ui, myr_cut_top(&list, BIND_ROW - 4, 4), (myr_action)(i + 1));
}

static void settings_interface(myr_app *app, void *state, myr_ui *ui) {
    settings_state *page = state;
    if (page->rebinding) capture_chord(app, page, ui);
    myr_rect sheet = myr_ui_sheet(ui, 860, 580, "Settings");
    myr_rect tabs = {sheet.x, sheet.y - 56, sheet.width, MYR_ROW};
    if (myr_ui_row_button(ui, &tabs, "Controls", myr_chosen_if(page->on_controls))) page->on_controls = true;
    if (myr_ui_row_button(ui, &tabs, "General", myr_chosen_if(!page->on_controls))) page->on_controls = false;
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, MYR_GAP);
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    if (app->settings_problem.text[0])
        myr_ui_paragraph(ui, myr_cut_bottom(&sheet, 52, 0), MYR_STYLE(MYR_SMALL_TEXT, .colour = MYR_BAD),
                         myr_path_format("Changes are not saved: %s", app->settings_problem.text).text);
    if (page->on_controls)
        show_controls(app, page, ui, sheet, buttons);
    else
        show_preferences(app, page, ui, sheet);
    app->capturing_input = page->rebinding;
}

const myr_scene_kind myr_settings_scene = {.state_size = sizeof(settings_state),
                                           .enter = settings_enter,
                                           .exit = settings_exit,
                                           .interface = settings_interface};
