// A box that shows one of several values, and opens into a list of them all.
#pragma once

#include "client/ui/widgets.h"

#define MYR_DROPDOWN_ITEMS 16

typedef struct {
    uint32_t count;
    char texts[MYR_DROPDOWN_ITEMS][64];
} myr_dropdown_items;

// The one list that a scene has open. Zeroed, there is none.
typedef struct {
    bool is_open, has_choice, is_in_use;
    myr_rect box; // which tells whose it is
    myr_dropdown_items items;
    uint32_t chosen;
} myr_dropdown;

void myr_dropdown_add(myr_dropdown_items *items, const char *format, ...) MYR_PRINTF(2, 3);

// The list lies over the scene's other widgets. So a scene calls the first before them, and the second after.
void myr_dropdown_begin(myr_dropdown *dropdown, myr_ui *ui);
void myr_dropdown_end(myr_dropdown *dropdown, myr_ui *ui);

// The closed box alone. True when it is clicked.
bool myr_ui_dropdown_box(myr_ui *ui, myr_rect rect, const char *value, bool enabled);
// True if the player has chosen an item, whose index is then in `chosen`.
bool myr_ui_dropdown(myr_ui *ui, myr_dropdown *dropdown, myr_rect rect, const char *value,
                     const myr_dropdown_items *items, bool enabled, uint32_t *chosen);
