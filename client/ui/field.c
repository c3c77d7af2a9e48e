#include "client/ui/widgets.h"

#include <string.h>

#include "shared/base/text.h"

#define SHOWN_BYTES 512

void myr_ui_focus(myr_ui *ui, char *text) {
    ui->focus = text;
    ui->caret = text ? strlen(text) : 0;
    ui->all_selected = false;
}

static size_t character_before(const char *text, size_t at) {
    while (at > 0 && ((unsigned char)text[--at] & 0xc0) == 0x80) continue;
    return at;
}

static size_t character_after(const char *text, size_t at) {
    const char *cursor = text + at;
    return *cursor && myr_utf8_next(&cursor) ? (size_t)(cursor - text) : at;
}

// A selection goes in place of the range.
static bool erase(myr_ui *ui, char *text, size_t from, size_t to) {
    if (ui->all_selected) {
        from = 0;
        to = strlen(text);
        ui->all_selected = false;
    }
    memmove(text + from, text + to, strlen(text + to) + 1);
    ui->caret = from;
    return from != to;
}

// Takes as much as there is room for.
static bool insert(myr_ui *ui, char *text, size_t capacity, const char *typed) {
    bool has_erased = erase(ui, text, ui->caret, ui->caret);
    char clean[SHOWN_BYTES];
    size_t room = capacity - strlen(text);
    myr_text_clean(clean, room < sizeof clean ? room : sizeof clean, typed);
    size_t length = strlen(clean);
    memmove(text + ui->caret + length, text + ui->caret, strlen(text + ui->caret) + 1);
    memcpy(text + ui->caret, clean, length); // NOLINT(bugprone-not-null-terminated-result): the rest follows
    ui->caret += length;
    return has_erased || length > 0;
}

static bool paste(myr_ui *ui, char *text, size_t capacity) {
    char *clipboard = SDL_GetClipboardText();
    bool changed = insert(ui, text, capacity, myr_text_trim(clipboard));
    SDL_free(clipboard);
    return changed;
}

static void move_caret(myr_ui *ui, size_t to) {
    ui->caret = to;
    ui->all_selected = false;
}

static bool edit(myr_ui *ui, char *text, size_t capacity, bool is_secret) {
    myr_input *input = ui->input;
    bool with_ctrl = myr_input_modifiers(input) & MYR_CTRL;
    if (input->event.type == MYR_TEXT) {
        myr_input_consume(input);
        return myr_input_modifiers(input) != MYR_CTRL && insert(ui, text, capacity, input->event.text);
    }
    if ((with_ctrl && myr_input_take_key(input, SDLK_v)) || myr_input_take_key(input, SDLK_PASTE))
        return paste(ui, text, capacity);
    if (myr_input_take_key(input, SDLK_BACKSPACE))
        return erase(ui, text, with_ctrl ? 0 : character_before(text, ui->caret), ui->caret);
    if (myr_input_take_key(input, SDLK_DELETE))
        return erase(ui, text, ui->caret, character_after(text, ui->caret));
    if (with_ctrl && myr_input_take_key(input, SDLK_a)) {
        ui->caret = strlen(text);
        ui->all_selected = true;
    }
    if (with_ctrl && myr_input_take_key(input, SDLK_c) && ui->all_selected && !is_secret)
        SDL_SetClipboardText(text);
    if (myr_input_take_key(input, SDLK_LEFT))
        move_caret(ui, ui->all_selected ? 0 : character_before(text, ui->caret));
    if (myr_input_take_key(input, SDLK_RIGHT)) move_caret(ui, character_after(text, ui->caret));
    if (myr_input_take_key(input, SDLK_HOME)) move_caret(ui, 0);
    if (myr_input_take_key(input, SDLK_END)) move_caret(ui, strlen(text));
    return false;
}

// The first `length` bytes as they are shown.
static void disguise(char shown[SHOWN_BYTES], const char *text, size_t length, bool secret) {
    myr_text_copy(shown, length < SHOWN_BYTES ? length + 1 : SHOWN_BYTES, text);
    if (!secret) return;
    size_t characters = 0;
    for (const char *cursor = shown; myr_utf8_next(&cursor);) characters++;
    memset(shown, '*', characters);
    shown[characters] = '\0';
}

// Text that is too long slides left, so that the caret stays in view.
static void draw_text(myr_ui *ui, myr_rect rect, const char *text, myr_field_style style, bool focused) {
    char shown[SHOWN_BYTES];
    disguise(shown, text, focused ? ui->caret : 0, style.secret);
    float caret = myr_canvas_text_width(ui->canvas, shown, MYR_BODY_TEXT);
    float height = myr_line_height(MYR_BODY_TEXT);
    myr_vec at = {rect.x - fmaxf(0, caret - rect.width + 2), floorf(rect.y + (rect.height - height) / 2)};
    disguise(shown, text, strlen(text), style.secret);
    myr_canvas_push_clip(ui->canvas, rect);
    if (focused && ui->all_selected)
        myr_canvas_fill(ui->canvas, (myr_rect){at.x, at.y, caret, height}, MYR_HOVER_FILL);
    if (*text)
        myr_canvas_text(ui->canvas, at, shown, MYR_PLAIN);
    else if (style.hint)
        myr_canvas_text(ui->canvas, at, style.hint, MYR_STYLE(MYR_BODY_TEXT, .colour = MYR_DISABLED_INK));
    if (focused) myr_canvas_fill(ui->canvas, (myr_rect){at.x + caret, at.y, 1.5F, height}, MYR_ACCENT);
    myr_canvas_pop_clip(ui->canvas);
}

bool myr_ui_field(myr_ui *ui, myr_rect rect, char *text, size_t capacity, myr_field_style style) {
    if (myr_ui_click(ui, rect)) myr_ui_focus(ui, text);
    bool focused = ui->focus == text && !ui->covered;
    if (focused) ui->editing = true;
    if (focused && ui->caret > strlen(text)) ui->caret = strlen(text);
    myr_ui_box(ui, rect, MYR_WELL_FILL, focused ? MYR_ACCENT : MYR_BORDER);
    if (ui->canvas) draw_text(ui, myr_inset(rect, 10, 0), text, style, focused);
    return focused && edit(ui, text, capacity, style.secret);
}
