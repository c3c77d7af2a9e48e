#include "client/ui/widgets.h"

#include "shared/base/fixed.h"

#define SCROLL_BAR_WIDTH 10.0F
#define ROWS_PER_WHEEL_STEP 2

bool myr_ui_button(myr_ui *ui, myr_rect rect, const char *label, uint32_t look) {
    bool hovered = myr_ui_hovers(ui, rect);
    myr_colour fill = hovered ? MYR_HOVER_FILL : MYR_BUTTON_FILL, border = MYR_BORDER, ink = MYR_INK;
    if (look & MYR_DISABLED) {
        fill = MYR_ROW_FILL;
        ink = MYR_DISABLED_INK;
    } else if (look & MYR_PRIMARY) {
        fill = border = hovered ? MYR_BRIGHT_ACCENT : MYR_ACCENT;
        ink = MYR_DARK_INK;
    } else if (look & MYR_CHOSEN) {
        fill = MYR_CHOSEN_FILL;
        border = MYR_ACCENT;
    }
    myr_ui_box(ui, rect, fill, border);
    float size = rect.height > 40 ? MYR_LARGE_TEXT : MYR_BODY_TEXT;
    myr_ui_label(ui, myr_inset(rect, 4, 0), MYR_CENTRED(size, ink), "%s", label);
    if (myr_rect_holds(rect, ui->pointer)) ui->over_panel = true;
    if (look & MYR_DISABLED) return false;
    return myr_ui_click(ui, rect) || (look & MYR_PRIMARY && myr_ui_confirm(ui));
}

bool myr_ui_row_button(myr_ui *ui, myr_rect *row, const char *label, uint32_t look) {
    return myr_ui_button(ui, myr_cut_right(row, MYR_BUTTON_WIDTH, MYR_GAP), label, look);
}

bool myr_ui_back_button(myr_ui *ui, myr_rect *row, const char *label) {
    return myr_ui_button(ui, myr_cut_left(row, MYR_BUTTON_WIDTH, MYR_GAP), label, 0) || myr_ui_back(ui);
}

bool myr_ui_switch(myr_ui *ui, myr_rect rect, bool *on) {
    myr_rect track = myr_centred(myr_cut_left(&rect, 46, MYR_GAP), 46, 22);
    myr_ui_box(ui, track, *on ? MYR_CHOSEN_FILL : MYR_WELL_FILL, *on ? MYR_ACCENT : MYR_BORDER);
    myr_rect knob = {track.x + (*on ? 25.0F : 3.0F), track.y + 3, 18, 16};
    myr_ui_box(ui, knob, *on ? MYR_ACCENT : MYR_FAINT_INK, 0);
    myr_ui_label(ui, rect, MYR_FAINT, *on ? "On" : "Off");
    track.width += 40;
    if (!myr_ui_click(ui, myr_rect_grow(track, 4))) return false;
    *on = !*on;
    return true;
}

bool myr_ui_percent_slider(myr_ui *ui, myr_rect rect, uint32_t *percent, uint32_t least, uint32_t most) {
    myr_rect figure = myr_cut_right(&rect, 52, MYR_GAP), track = myr_centred(rect, rect.width - 16, 6);
    uint32_t before = *percent;
    if (myr_ui_drag(ui, rect, percent)) {
        float share = myr_ramp(ui->pointer.x, track.x, track.x + track.width);
        *percent = 5 * (uint32_t)roundf(myr_lerp((float)least, (float)most, share) / 5);
    }
    float share = myr_ramp((float)*percent, (float)least, (float)most);
    myr_ui_bar(ui, track, share, MYR_ACCENT);
    myr_ui_sprite(ui, "disc", (myr_rect){track.x + track.width * share - 9, track.y - 6, 18, 18}, MYR_INK);
    myr_ui_label(ui, figure, MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_INK), "%u%%", *percent);
    return *percent != before;
}

int myr_ui_stepper(myr_ui *ui, myr_rect rect, const char *value, bool enabled) {
    myr_ui_box(ui, rect, enabled ? MYR_WELL_FILL : MYR_ROW_FILL, enabled ? MYR_BORDER : 0);
    int step = 0;
    if (enabled) {
        if (myr_ui_button(ui, myr_cut_left(&rect, 24, 0), "<", 0)) step = -1;
        if (myr_ui_button(ui, myr_cut_right(&rect, 24, 0), ">", 0) || myr_ui_click(ui, rect)) step = 1;
    }
    myr_ui_label(ui, rect, MYR_CENTRED(MYR_BODY_TEXT, enabled ? MYR_INK : MYR_FAINT_INK), "%s", value);
    return step;
}

uint32_t myr_step_index(uint32_t index, int step, uint32_t count) {
    return (index + (step < 0 ? count - 1 : (uint32_t)step)) % count;
}

myr_rect myr_ui_sheet(myr_ui *ui, float width, float height, const char *title) {
    myr_rect sheet = myr_centred(ui->screen, width, height);
    myr_ui_box(ui, sheet, MYR_PANEL_FILL | 0xff, MYR_BORDER);
    myr_rect inside = myr_inset(sheet, MYR_PADDING, MYR_PADDING - 4);
    myr_ui_label(ui, myr_cut_top(&inside, 36, 4), MYR_STYLE(MYR_TITLE_TEXT, .colour = MYR_INK), "%s", title);
    myr_rect rule = myr_cut_top(&inside, 2, 16);
    rule.width = 56;
    myr_ui_fill(ui, rule, MYR_ACCENT);
    return inside;
}

myr_rect myr_ui_form_row(myr_ui *ui, myr_rect *form, const char *label) {
    myr_rect row = myr_cut_top(form, MYR_ROW, MYR_GAP);
    myr_ui_label(ui, myr_cut_left(&row, floorf(row.width * 0.36F), MYR_GAP), MYR_FAINT, "%s", label);
    return row;
}

static int wheel_turn(myr_ui *ui, myr_rect rect) {
    const myr_input_event *event = &ui->input->event;
    if (!myr_ui_hovers(ui, rect)) return 0;
    if (myr_ui_take(ui, MYR_DO_ZOOM_IN)) return -1;
    if (myr_ui_take(ui, MYR_DO_ZOOM_OUT)) return 1;
    if (event->type != MYR_PRESS || event->wheel_steps == 0) return 0;
    myr_input_consume(ui->input);
    return event->control.code == MYR_WHEEL_UP ? -1 : 1;
}

myr_visible_rows myr_ui_scroll(myr_ui *ui, myr_rect *rect, float row_height, uint32_t count,
                               uint32_t *first) {
    uint32_t fitting = (uint32_t)(rect->height / row_height);
    if (count <= fitting) return (myr_visible_rows){0, count};

    float wanted = (float)*first + (float)(ROWS_PER_WHEEL_STEP * wheel_turn(ui, *rect));
    myr_rect track = myr_cut_right(rect, SCROLL_BAR_WIDTH, MYR_GAP);
    if (myr_ui_drag(ui, myr_rect_grow(track, 4), first))
        wanted = roundf((ui->pointer.y - track.y) / track.height * (float)count - (float)fitting / 2);
    *first = (uint32_t)MYR_CLAMP(wanted, 0, (float)(count - fitting));

    float per_row = track.height / (float)count;
    myr_ui_fill(ui, track, MYR_WELL_FILL);
    myr_ui_fill(ui,
                (myr_rect){track.x, track.y + per_row * (float)*first, track.width, per_row * (float)fitting},
                MYR_DISABLED_INK);
    return (myr_visible_rows){*first, *first + fitting};
}
