#include "client/ui/dropdown.h"

#include <stdarg.h>
#include <stdio.h>

#define ITEM_HEIGHT 26.0F
#define FRAME 3.0F

void myr_dropdown_add(myr_dropdown_items *items, const char *format, ...) {
    if (items->count == MYR_DROPDOWN_ITEMS) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(items->texts[items->count++], sizeof items->texts[0], format, arguments);
    va_end(arguments);
}

static myr_rect list_rect(const myr_dropdown *dropdown, const myr_ui *ui) {
    myr_rect box = dropdown->box;
    float height = ITEM_HEIGHT * (float)dropdown->items.count + 2 * FRAME;
    return (myr_rect){box.x, fminf(box.y + box.height + 2, ui->screen.height - height - MYR_GAP), box.width,
                      height};
}

static myr_rect item_rect(myr_rect list, uint32_t index) {
    return (myr_rect){list.x + FRAME, list.y + FRAME + ITEM_HEIGHT * (float)index, list.width - 2 * FRAME,
                      ITEM_HEIGHT};
}

void myr_dropdown_begin(myr_dropdown *dropdown, myr_ui *ui) {
    dropdown->has_choice = dropdown->is_in_use = false;
    if (!dropdown->is_open) return;
    for (uint32_t i = 0; i < dropdown->items.count; i++) {
        if (!myr_ui_click(ui, item_rect(list_rect(dropdown, ui), i))) continue;
        dropdown->has_choice = true;
        dropdown->chosen = i;
    }
    if (dropdown->has_choice || myr_ui_click(ui, ui->screen) || myr_ui_back(ui)) dropdown->is_open = false;
}

void myr_dropdown_end(myr_dropdown *dropdown, myr_ui *ui) {
    dropdown->is_open &= dropdown->is_in_use;
    if (!dropdown->is_open) return;
    ui->tooltip.title[0] = '\0';
    myr_rect list = list_rect(dropdown, ui);
    myr_ui_box(ui, list, MYR_WELL_FILL, MYR_ACCENT);
    for (uint32_t i = 0; i < dropdown->items.count; i++) {
        myr_rect item = item_rect(list, i);
        if (myr_ui_hovers(ui, item) || i == dropdown->chosen)
            myr_ui_fill(ui, item, myr_ui_hovers(ui, item) ? MYR_HOVER_FILL : MYR_CHOSEN_FILL);
        myr_ui_label(ui, myr_inset(item, 7, 0), MYR_PLAIN, "%s", dropdown->items.texts[i]);
    }
}

bool myr_ui_dropdown_box(myr_ui *ui, myr_rect rect, const char *value, bool enabled) {
    bool clicked = enabled && myr_ui_button(ui, rect, "", 0);
    if (!enabled) myr_ui_box(ui, rect, MYR_ROW_FILL, 0);
    myr_rect face = myr_inset(rect, 10, 0), arrow = myr_centred(myr_cut_right(&face, 8, 4), 8, 4);
    for (int side = 0; enabled && ui->canvas && side < 2; side++)
        myr_canvas_line(ui->canvas, (myr_vec){arrow.x + arrow.width * (float)side, arrow.y},
                        (myr_vec){arrow.x + arrow.width / 2, arrow.y + arrow.height}, 1.5F, MYR_INK);
    myr_ui_label(ui, face, MYR_STYLE(MYR_BODY_TEXT, .colour = enabled ? MYR_INK : MYR_FAINT_INK), "%s",
                 value);
    return clicked;
}

bool myr_ui_dropdown(myr_ui *ui, myr_dropdown *dropdown, myr_rect rect, const char *value,
                     const myr_dropdown_items *items, bool enabled, uint32_t *chosen) {
    if (myr_ui_dropdown_box(ui, rect, value, enabled))
        *dropdown = (myr_dropdown){.is_open = true, .box = rect, .items = *items, .chosen = *chosen};
    if (!enabled || dropdown->box.x != rect.x || dropdown->box.y != rect.y) return false;
    dropdown->is_in_use = true;
    if (!dropdown->has_choice || dropdown->chosen >= items->count) return false;
    *chosen = dropdown->chosen;
    return true;
}
