// Buttons, sliders and the like. Each returns whether the player has just used it.
#pragma once

#include "client/ui/ui.h"

enum {
    MYR_PRIMARY = 1 << 0, // the way on; Enter presses it too
    MYR_CHOSEN = 1 << 1,
    MYR_DISABLED = 1 << 2,
};

static inline uint32_t myr_chosen_if(bool chosen) {
    return chosen ? MYR_CHOSEN : 0;
}

static inline uint32_t myr_enabled_if(bool enabled) {
    return enabled ? 0 : MYR_DISABLED;
}

// An empty label leaves the face for the caller to draw on.
bool myr_ui_button(myr_ui *ui, myr_rect rect, const char *label, uint32_t look);
// Takes its place from the right end of a row.
bool myr_ui_row_button(myr_ui *ui, myr_rect *row, const char *label, uint32_t look);
// At the left end of a row; Esc presses it too.
bool myr_ui_back_button(myr_ui *ui, myr_rect *row, const char *label);
bool myr_ui_switch(myr_ui *ui, myr_rect rect, bool *on);
// Moves in steps of five.
bool myr_ui_percent_slider(myr_ui *ui, myr_rect rect, uint32_t *percent, uint32_t least, uint32_t most);
// Shows one of several values between arrows. Returns -1, 0 or 1: the way that the player has stepped.
int myr_ui_stepper(myr_ui *ui, myr_rect rect, const char *value, bool enabled);
// The index beside `index` among `count`, round and round.
uint32_t myr_step_index(uint32_t index, int step, uint32_t count);

// A titled panel in the middle of the screen. Returns the room inside.
myr_rect myr_ui_sheet(myr_ui *ui, float width, float height, const char *title);
// Cuts a row off a form, and labels it. Returns the room for its widget.
myr_rect myr_ui_form_row(myr_ui *ui, myr_rect *form, const char *label);

typedef struct {
    uint32_t first, end;
} myr_visible_rows;

// Scrolls by whole rows, with the wheel or with a bar that it cuts off `rect`.
myr_visible_rows myr_ui_scroll(myr_ui *ui, myr_rect *rect, float row_height, uint32_t count, uint32_t *first);

typedef struct {
    const char *hint; // shown while it is empty
    bool secret;
} myr_field_style;

// A line of UTF-8 to edit. True if the text has changed.
bool myr_ui_field(myr_ui *ui, myr_rect rect, char *text, size_t capacity, myr_field_style style);
// NULL ends the editing.
void myr_ui_focus(myr_ui *ui, char *text);
