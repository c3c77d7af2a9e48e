// An immediate-mode interface. A scene describes its widgets in one function, which runs in two kinds of
// pass: once for each input event, without a canvas, and once a frame to draw. So the calls below either
// answer the event or draw, and what is drawn cannot disagree with what is clicked.
//
// Lengths are interface units: pixels at 1280x720, and scaled from there.
#pragma once

#include "client/input/input.h"
#include "client/render/canvas.h"
#include "client/ui/layout.h"
#include "client/ui/theme.h"
#include "shared/base/error.h"

typedef struct {
    char title[96], body[640];
    myr_chord_text key;
} myr_tooltip;

typedef struct {
    myr_input *input;
    myr_canvas *canvas; // NULL while answering an event
    double now;
    float scale;
    myr_rect screen; // at least 1120 x 660
    myr_vec pointer; // as seen from the current placement
    bool covered;    // another scene lies on top, so nothing here reacts
    bool over_panel; // the pointer is on a panel of this pass, not on the world
    bool editing;    // a field of this pass has the focus
    bool clicked;    // a widget took this event

    const void *dragged; // what a slider, a scroll bar or the minimap is changing
    char *focus;         // the text being edited
    size_t caret;
    bool all_selected; // of that text, so that the next edit replaces it
    myr_tooltip tooltip;
} myr_ui;

// Fits the scale to the input's window.
void myr_ui_resize(myr_ui *ui, uint32_t size_percent);
void myr_ui_begin(myr_ui *ui, myr_canvas *canvas, double now);
// Draws the tooltip, and a gamepad's pointer.
void myr_ui_end(myr_ui *ui);
// From interface units to pixels, for what follows.
void myr_ui_place(myr_ui *ui, myr_transform transform);
void myr_ui_place_on_screen(myr_ui *ui);

// Menus answer to the left and right mouse buttons and a gamepad's A and X whatever the binds say, so that no
// settings file can lock a player out of the settings.
bool myr_ui_hovers(const myr_ui *ui, myr_rect rect);
bool myr_ui_click(myr_ui *ui, myr_rect rect);
bool myr_ui_other_click(myr_ui *ui, myr_rect rect);
// True from a press inside `rect` until its release, wherever the pointer goes.
bool myr_ui_drag(myr_ui *ui, myr_rect rect, const void *subject);
bool myr_ui_take(myr_ui *ui, myr_action action);
bool myr_ui_back(myr_ui *ui);    // Esc, or whatever else cancels
bool myr_ui_confirm(myr_ui *ui); // Enter, or a gamepad's Start
// The action's chord on the device in use.
myr_chord_text myr_ui_key(const myr_ui *ui, myr_action action);
// While the pointer is on `rect`. The action, if any, adds its key.
void myr_ui_tooltip(myr_ui *ui, myr_rect rect, const char *title, myr_action action, const char *body);

void myr_ui_fill(myr_ui *ui, myr_rect rect, myr_colour colour);
void myr_ui_box(myr_ui *ui, myr_rect rect, myr_colour fill, myr_colour border);
// A box that keeps the pointer from the world beneath.
void myr_ui_panel(myr_ui *ui, myr_rect rect);
void myr_ui_sprite(myr_ui *ui, const char *name, myr_rect rect, myr_colour tint);
void myr_ui_bar(myr_ui *ui, myr_rect rect, float share, myr_colour colour);
// One line, centred from top to bottom, and cut short with dots where it is too wide. Returns its width.
float myr_ui_label(myr_ui *ui, myr_rect rect, myr_text_style style, const char *format, ...) MYR_PRINTF(4, 5);
// Wraps at spaces and line ends. Both return the height, or 0 without a canvas.
float myr_ui_paragraph(myr_ui *ui, myr_rect rect, myr_text_style style, const char *text);
float myr_ui_paragraph_height(const myr_ui *ui, float width, float size, const char *text);

// A paragraph straight over the world, on a dark strip that fades as the colour does.
void myr_ui_note(myr_ui *ui, myr_rect rect, myr_colour colour, const char *text);

#define MYR_STYLE(...) ((myr_text_style){__VA_ARGS__})
#define MYR_PLAIN MYR_STYLE(MYR_BODY_TEXT, .colour = MYR_INK)
#define MYR_FAINT MYR_STYLE(MYR_BODY_TEXT, .colour = MYR_FAINT_INK)
#define MYR_CAPTION MYR_STYLE(MYR_SMALL_TEXT, .colour = MYR_FAINT_INK)
#define MYR_HEADING MYR_STYLE(MYR_LARGE_TEXT, .colour = MYR_INK)
#define MYR_CENTRED(size, ink) MYR_STYLE(size, .colour = (ink), .align = MYR_ALIGN_CENTRE)
#define MYR_FLUSH_RIGHT(size, ink) MYR_STYLE(size, .colour = (ink), .align = MYR_ALIGN_RIGHT)

typedef struct {
    char text[32];
} myr_figure_text;

// For a message from the server or a library, which begins in lower case. Returns the text.
char *myr_capitalise(char *text);
myr_figure_text myr_format_count(uint64_t count); // "12,345"
myr_figure_text myr_format_clock(double ticks);   // "4:05" or "1:04:05"
