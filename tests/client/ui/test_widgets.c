#include "client/ui/widgets.h"

#include <criterion/criterion.h>

#include "client/ui/dock.h"
#include "tests/client/input/events.h"

static myr_binds binds;
static myr_input input;
static myr_ui ui = {.input = &input};
static const myr_rect place = {100, 100, 276, 30};

static void resize(float width, float height, uint32_t size_percent) {
    myr_input_resize(&input, width, height, 1);
    myr_ui_resize(&ui, size_percent);
}

static void set_up(void) {
    myr_binds_reset(&binds);
    myr_input_init(&input, &binds);
    resize(1280, 720, 100);
}

TestSuite(widgets, .init = set_up);

static myr_ui *given(SDL_Event event) {
    myr_input_feed(&input, &event);
    myr_ui_begin(&ui, NULL, 1);
    return &ui;
}

static myr_ui *clicked_at(float x, float y) {
    given(mouse_event(SDL_BUTTON_LEFT, 0, 0, false));
    return given(mouse_event(SDL_BUTTON_LEFT, (int)x, (int)y, true));
}

Test(widgets, a_click_lands_under_the_pointer_at_any_size) {
    static const myr_vec screens[] = {{640, 480}, {1280, 720}, {1920, 1080}, {3840, 2160}, {900, 1600}};
    for (size_t i = 0; i < MYR_COUNT_OF(screens); i++) {
        for (uint32_t percent = 75; percent <= 200; percent += 25) {
            resize(screens[i].x, screens[i].y, percent);
            cr_assert(ui.screen.width >= 1120 && ui.screen.height >= 660);
            cr_assert(myr_ui_button(clicked_at(104 * ui.scale, 126 * ui.scale), place, "", 0));
            cr_assert_not(myr_ui_button(&ui, place, "", 0), "one click presses one button");
            cr_assert_not(myr_ui_button(clicked_at(96 * ui.scale, 126 * ui.scale), place, "", 0));
        }
    }
}

Test(widgets, enter_presses_only_an_enabled_primary_button) {
    given(KEY(RETURN, true));
    cr_assert_not(myr_ui_button(&ui, place, "", 0));
    cr_assert_not(myr_ui_button(&ui, place, "", MYR_PRIMARY | MYR_DISABLED));
    cr_assert(myr_ui_button(&ui, place, "", MYR_PRIMARY));
}

Test(widgets, a_slider_follows_the_pointer_until_the_button_is_let_go) {
    uint32_t percent = 0;
    cr_assert(myr_ui_percent_slider(clicked_at(208, 115), place, &percent, 0, 100));
    cr_assert_eq(percent, 50);
    myr_ui_percent_slider(given(motion_event(900, 600)), place, &percent, 0, 100);
    cr_assert_eq(percent, 100);
    myr_ui_percent_slider(given(mouse_event(SDL_BUTTON_LEFT, 110, 115, false)), place, &percent, 0, 100);
    cr_assert_eq(percent, 100);
}

static void edit(char text[8], SDL_Event event) {
    myr_ui_field(given(event), place, text, 8, (myr_field_style){0});
}

Test(widgets, a_field_edits_whole_characters_within_its_room) {
    char text[8] = "";
    myr_ui_focus(&ui, text);
    edit(text, text_event("aЖΩéü"));
    cr_assert_str_eq(text, "aЖΩé");
    edit(text, KEY(LEFT, true));
    edit(text, KEY(BACKSPACE, true));
    edit(text, text_event("x\n"));
    cr_assert_str_eq(text, "aЖx?é");
    edit(text, KEY(HOME, true));
    edit(text, KEY(DELETE, true));
    cr_assert_str_eq(text, "Жx?é");
}

Test(widgets, ctrl_a_selects_a_field_for_the_next_edit) {
    char text[8] = "old one";
    myr_ui_focus(&ui, text);
    edit(text, KEY(LCTRL, true));
    edit(text, key_event(SDLK_a, SDL_SCANCODE_A, true));
    edit(text, KEY(LCTRL, false));
    edit(text, text_event("n"));
    edit(text, text_event("ew"));
    cr_assert_str_eq(text, "new");
}

Test(widgets, a_list_scrolls_no_further_than_its_ends) {
    uint32_t first = 0;
    given(motion_event(110, 110));
    myr_visible_rows rows = {0};
    for (int i = 0; i < 20; i++)
        rows = myr_ui_scroll(given(wheel_event(-1)), &(myr_rect){100, 100, 200, 100}, 20, 12, &first);
    cr_assert(rows.first == 7 && rows.end == 12);
}

Test(widgets, a_docked_panel_keeps_to_its_corner_and_hides) {
    myr_dock dock;
    myr_dock_init(&dock);
    resize(1920, 1080, 100);
    myr_dock_show(&dock, MYR_DOCK_BOTTOM_RIGHT, true, 0);
    myr_dock_update(&dock, clicked_at(1900, 1060), MYR_MATRIX_PLAIN);
    cr_assert_not(myr_dock_enter(&dock, &ui, MYR_DOCK_TOP));
    cr_assert(myr_dock_enter(&dock, &ui, MYR_DOCK_BOTTOM_RIGHT));
    cr_assert(myr_ui_button(&ui, myr_dock_rect(MYR_DOCK_BOTTOM_RIGHT, 20, 20), "", 0));
    myr_dock_free(&dock);
}

static void assert_reads(myr_figure_text figure, const char *expected) {
    cr_assert_str_eq(figure.text, expected);
}

Test(widgets, figures_are_easy_to_read) {
    assert_reads(myr_format_count(999), "999");
    assert_reads(myr_format_count(UINT64_MAX), "18,446,744,073,709,551,615");
    assert_reads(myr_format_clock(245 * 30), "4:05");
    assert_reads(myr_format_clock(3845 * 30), "1:04:05");
}
