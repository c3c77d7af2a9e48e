// A line to type commands into, under what they have answered.
#include <string.h>

#include "client/scenes/scenes.h"
#include "shared/base/text.h"

#define HISTORY_LINES 16

typedef struct {
    char line[MYR_MAX_CHAT_BYTES];
    char history[HISTORY_LINES][MYR_MAX_CHAT_BYTES]; // the newest first
    int history_count, recalled;                     // 0: nothing is recalled
    char *focus_before;
} console_state;

static void console_enter(myr_app *app, void *state) {
    console_state *console = state;
    console->focus_before = app->ui.focus;
    myr_ui_focus(&app->ui, console->line);
}

static void console_exit(myr_app *app, void *state) {
    // The field is only compared with, and its caret is mended there, so it need not exist any more.
    app->ui.focus = ((console_state *)state)->focus_before;
}

static void recall(console_state *console, myr_ui *ui, int step) {
    console->recalled = MYR_CLAMP(console->recalled + step, 0, console->history_count);
    myr_text_copy(console->line, sizeof console->line,
                  console->recalled ? console->history[console->recalled - 1] : "");
    myr_ui_focus(ui, console->line);
}

static void run_line(myr_app *app, console_state *console) {
    memmove(console->history[1], console->history[0], sizeof console->history - sizeof console->line);
    memcpy(console->history[0], console->line, sizeof console->line);
    console->history_count = MYR_MIN(console->history_count + 1, HISTORY_LINES);
    console->recalled = 0;
    myr_run_console_command(app, console->line);
    console->line[0] = '\0';
}

static void console_interface(myr_app *app, void *state, myr_ui *ui) {
    console_state *console = state;
    myr_rect panel = {0, 0, ui->screen.width, floorf(ui->screen.height * 0.55F)};
    myr_ui_fill(ui, panel, MYR_PANEL_FILL);
    myr_rect inside = myr_rect_grow(panel, -MYR_GAP);
    myr_ui_field(ui, myr_cut_bottom(&inside, MYR_ROW, MYR_GAP), console->line, sizeof console->line,
                 (myr_field_style){.hint = "Type help for the commands"});
    myr_ui_feed(ui, myr_inset(inside, 10, 0), &app->console, 0);
    if (myr_input_take_key(ui->input, SDLK_UP)) recall(console, ui, 1);
    if (myr_input_take_key(ui->input, SDLK_DOWN)) recall(console, ui, -1);
    if (myr_ui_confirm(ui) && console->line[0]) run_line(app, console);
    if (myr_ui_back(ui)) myr_scenes_close(&app->scenes, state);
}

const myr_scene_kind myr_console_scene = {.state_size = sizeof(console_state),
                                          .overlay = true,
                                          .enter = console_enter,
                                          .exit = console_exit,
                                          .interface = console_interface};
