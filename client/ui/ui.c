#include "client/ui/ui.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/fixed.h"
#include "shared/base/text.h"

#define SMALLEST_SCREEN ((myr_vec){1120, 660})
#define COMFORTABLE_HEIGHT 864.0F
#define TOOLTIP_WIDTH 270.0F
#define LINE_BYTES 640

void myr_ui_resize(myr_ui *ui, uint32_t size_percent) {
    float width = fmaxf(ui->input->width, 1), height = fmaxf(ui->input->height, 1);
    float natural = fmaxf(1, roundf(4 * height / COMFORTABLE_HEIGHT) / 4);
    float largest = fminf(width / SMALLEST_SCREEN.x, height / SMALLEST_SCREEN.y);
    ui->scale = fminf(natural * (float)size_percent / 100, largest);
    ui->screen = (myr_rect){0, 0, ceilf(width / ui->scale), ceilf(height / ui->scale)};
}

void myr_ui_place(myr_ui *ui, myr_transform transform) {
    ui->pointer = (myr_vec){(ui->input->x - transform.x) / transform.scale,
                            (ui->input->y - transform.y) / transform.scale};
    if (ui->canvas) myr_canvas_place(ui->canvas, transform);
}

void myr_ui_place_on_screen(myr_ui *ui) {
    myr_ui_place(ui, (myr_transform){.scale = ui->scale});
    if (ui->canvas) myr_canvas_shade(ui->canvas, MYR_MATRIX_PLAIN, 1);
}

static bool is_button(myr_control control, int32_t on_mouse, int32_t on_pad) {
    return myr_control_is(control, (myr_control){MYR_MOUSE, on_mouse}) ||
           myr_control_is(control, (myr_control){MYR_PAD, on_pad});
}

void myr_ui_begin(myr_ui *ui, myr_canvas *canvas, double now) {
    ui->canvas = canvas;
    ui->now = now;
    ui->covered = ui->over_panel = ui->editing = ui->clicked = false;
    ui->tooltip.title[0] = '\0';
    const myr_input_event *event = &ui->input->event;
    bool let_go =
        event->type == MYR_RELEASE && is_button(event->control, SDL_BUTTON_LEFT, SDL_CONTROLLER_BUTTON_A);
    if (let_go || ui->input->unfocused) ui->dragged = NULL;
    myr_ui_place_on_screen(ui);
}

static void draw_tooltip(myr_ui *ui) {
    const myr_tooltip *tip = &ui->tooltip;
    float body = myr_ui_paragraph_height(ui, TOOLTIP_WIDTH - 20, MYR_SMALL_TEXT, tip->body);
    myr_rect box = {ui->pointer.x + 14, ui->pointer.y + 20, TOOLTIP_WIDTH, 34 + (body > 0 ? body + 2 : 0)};
    if (box.y + box.height > ui->screen.height - 120) box.y = ui->pointer.y - box.height - 24;
    box.x = floorf(fminf(box.x, ui->screen.width - box.width - MYR_GAP));
    box.y = floorf(box.y);
    myr_ui_box(ui, box, MYR_WELL_FILL, MYR_FAINT_INK);
    myr_rect inside = myr_inset(box, 10, 7), head = myr_cut_top(&inside, 20, 2);
    head.width -= myr_ui_label(ui, head, MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_ACCENT), "%s", tip->key.text);
    myr_ui_label(ui, head, MYR_PLAIN, "%s", tip->title);
    myr_ui_paragraph(ui, inside, MYR_CAPTION, tip->body);
}

void myr_ui_end(myr_ui *ui) {
    if (!ui->canvas) return;
    myr_ui_place_on_screen(ui);
    if (ui->tooltip.title[0]) draw_tooltip(ui);
    if (ui->input->on_pad)
        myr_ui_sprite(ui, "cursor", (myr_rect){ui->pointer.x, ui->pointer.y, 26, 26}, MYR_WHITE);
    ui->canvas = NULL;
}

bool myr_ui_hovers(const myr_ui *ui, myr_rect rect) {
    return !ui->covered && !ui->dragged && ui->input->pointer_inside && myr_rect_holds(rect, ui->pointer);
}

static bool take_press(myr_ui *ui, myr_rect rect, int32_t on_mouse, int32_t on_pad) {
    const myr_input_event *event = &ui->input->event;
    if (event->type != MYR_PRESS || !is_button(event->control, on_mouse, on_pad) || !myr_ui_hovers(ui, rect))
        return false;
    myr_input_consume(ui->input);
    ui->clicked = true;
    return true;
}

bool myr_ui_click(myr_ui *ui, myr_rect rect) {
    return take_press(ui, rect, SDL_BUTTON_LEFT, SDL_CONTROLLER_BUTTON_A);
}

bool myr_ui_other_click(myr_ui *ui, myr_rect rect) {
    return take_press(ui, rect, SDL_BUTTON_RIGHT, SDL_CONTROLLER_BUTTON_X);
}

bool myr_ui_drag(myr_ui *ui, myr_rect rect, const void *subject) {
    if (myr_ui_click(ui, rect)) ui->dragged = subject;
    return ui->dragged == subject;
}

bool myr_ui_take(myr_ui *ui, myr_action action) {
    return myr_input_take(ui->input, action);
}

bool myr_ui_back(myr_ui *ui) {
    return myr_input_take(ui->input, MYR_DO_CANCEL) ||
           (ui->input->event.type == MYR_PRESS && myr_input_take_key(ui->input, SDLK_ESCAPE));
}

bool myr_ui_confirm(myr_ui *ui) {
    myr_input *input = ui->input;
    if (input->event.type != MYR_PRESS) return false;
    if (!myr_control_is(input->event.control, (myr_control){MYR_PAD, SDL_CONTROLLER_BUTTON_START}))
        return myr_input_take_key(input, SDLK_RETURN) || myr_input_take_key(input, SDLK_KP_ENTER);
    myr_input_consume(input);
    return true;
}

myr_chord_text myr_ui_key(const myr_ui *ui, myr_action action) {
    return myr_binds_label(ui->input->binds, action, ui->input->on_pad);
}

void myr_ui_tooltip(myr_ui *ui, myr_rect rect, const char *title, myr_action action, const char *body) {
    if (!ui->canvas || !myr_ui_hovers(ui, rect)) return;
    myr_text_copy(ui->tooltip.title, sizeof ui->tooltip.title, title);
    myr_text_copy(ui->tooltip.body, sizeof ui->tooltip.body, body);
    ui->tooltip.key = myr_ui_key(ui, action);
}

void myr_ui_fill(myr_ui *ui, myr_rect rect, myr_colour colour) {
    if (ui->canvas) myr_canvas_fill(ui->canvas, rect, colour);
}

void myr_ui_box(myr_ui *ui, myr_rect rect, myr_colour fill, myr_colour border) {
    if (ui->canvas) myr_canvas_panel(ui->canvas, rect, fill, border);
}

void myr_ui_panel(myr_ui *ui, myr_rect rect) {
    myr_ui_box(ui, rect, MYR_PANEL_FILL, MYR_BORDER);
    if (myr_rect_holds(rect, ui->pointer)) ui->over_panel = true;
}

void myr_ui_sprite(myr_ui *ui, const char *name, myr_rect rect, myr_colour tint) {
    if (ui->canvas) myr_canvas_sprite(ui->canvas, name, rect, tint, MYR_MATRIX_PLAIN);
}

void myr_ui_bar(myr_ui *ui, myr_rect rect, float share, myr_colour colour) {
    myr_ui_fill(ui, rect, MYR_WELL_FILL);
    rect.width *= myr_ramp(share, 0, 1);
    myr_ui_fill(ui, rect, colour);
}

static float draw_line(myr_ui *ui, myr_rect rect, float top, myr_text_style style, const char *text) {
    float along = style.align == MYR_ALIGN_LEFT ? 0 : style.align == MYR_ALIGN_CENTRE ? 0.5F : 1;
    return myr_canvas_text(ui->canvas, (myr_vec){floorf(rect.x + rect.width * along), floorf(top)}, text,
                           style);
}

float myr_ui_label(myr_ui *ui, myr_rect rect, myr_text_style style, const char *format, ...) {
    static const char dots[] = "...";
    if (!ui->canvas) return 0;
    char text[LINE_BYTES + sizeof dots];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, LINE_BYTES, format, arguments);
    va_end(arguments);
    if (myr_canvas_text_width(ui->canvas, text, style.size) > rect.width) {
        float room = rect.width - myr_canvas_text_width(ui->canvas, dots, style.size);
        memcpy(text + myr_canvas_text_fit(ui->canvas, text, style.size, room), dots, sizeof dots);
    }
    return draw_line(ui, rect, rect.y + (rect.height - myr_line_height(style.size)) / 2, style, text);
}

// Copies the next line and steps over it. A word that is wider than a line is split.
static void wrap_line(const myr_ui *ui, const char **text, float width, float size, char line[LINE_BYTES]) {
    myr_text_copy(line, LINE_BYTES, *text);
    line[strcspn(line, "\n")] = '\0';
    size_t length = myr_canvas_text_fit(ui->canvas, line, size, width);
    if (line[length] && length) {
        const char *space = memrchr(line, ' ', length + 1);
        if (space && space > line) length = (size_t)(space - line);
    } else {
        length = strlen(line);
    }
    line[length] = '\0';
    *text += length;
    if (**text == ' ' || **text == '\n') ++*text;
}

static float wrap(const myr_ui *ui, myr_ui *drawing, myr_rect rect, myr_text_style style, const char *text) {
    float height = 0;
    while (ui->canvas && *text) {
        char line[LINE_BYTES];
        wrap_line(ui, &text, rect.width, style.size, line);
        if (drawing) draw_line(drawing, rect, rect.y + height, style, line);
        height += myr_line_height(style.size) + 2;
    }
    return height;
}

float myr_ui_paragraph(myr_ui *ui, myr_rect rect, myr_text_style style, const char *text) {
    return wrap(ui, ui, rect, style, text);
}

float myr_ui_paragraph_height(const myr_ui *ui, float width, float size, const char *text) {
    return wrap(ui, NULL, (myr_rect){.width = width}, MYR_STYLE(.size = size), text);
}

void myr_ui_note(myr_ui *ui, myr_rect rect, myr_colour colour, const char *text) {
    if (!ui->canvas) return;
    myr_rect strip = {rect.x, rect.y - 1,
                      fminf(rect.width, myr_canvas_text_width(ui->canvas, text, MYR_BODY_TEXT)),
                      myr_ui_paragraph_height(ui, rect.width, MYR_BODY_TEXT, text)};
    myr_ui_box(ui, myr_inset(strip, -6, 0), myr_colour_fade(MYR_VEIL, (float)(colour & 0xff) / 255), 0);
    myr_ui_paragraph(ui, rect, MYR_STYLE(MYR_BODY_TEXT, .colour = colour), text);
}

char *myr_capitalise(char *text) {
    *text = (char)toupper((unsigned char)*text);
    return text;
}

myr_figure_text myr_format_count(uint64_t count) {
    char digits[21];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    myr_figure_text grouped = {""};
    for (int from = 0, to = 0; from < length; from++) {
        if (from && (length - from) % 3 == 0) grouped.text[to++] = ',';
        grouped.text[to++] = digits[from];
    }
    return grouped;
}

myr_figure_text myr_format_clock(double ticks) {
    uint32_t seconds = (uint32_t)(fmax(ticks, 0) / MYR_TICK_HZ);
    myr_figure_text clock;
    if (seconds < 3600)
        snprintf(clock.text, sizeof clock.text, "%u:%02u", seconds / 60, seconds % 60);
    else
        snprintf(clock.text, sizeof clock.text, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    return clock;
}
