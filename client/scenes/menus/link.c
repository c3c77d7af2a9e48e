// The first screen of a window that was opened by a link, and so knows one server and no menu.
#include "client/scenes/scenes.h"

#define SHEET_WIDTH 520.0F

static void link_enter(myr_app *app, void *state) {
    (void)state;
    myr_ui_focus(&app->ui, app->settings.name);
}

static void join(myr_app *app, bool spectate) {
    myr_join_options join_options = *app->options.link;
    join_options.spectate = spectate;
    join_options.wants_seat &= !spectate;
    myr_app_save_settings(app);
    myr_online_game_join(app, &join_options);
}

static void link_interface(myr_app *app, void *state, myr_ui *ui) {
    (void)state;
    myr_rect form = myr_ui_sheet(ui, SHEET_WIDTH, 264, "Myriad");
    myr_rect buttons = myr_cut_bottom(&form, MYR_ROW, 16);
    myr_ui_label(ui, myr_cut_top(&form, 24, 0), MYR_PLAIN, "You are invited to a battle.");
    myr_ui_label(ui, myr_cut_top(&form, 24, 16), MYR_FAINT, "%s shows the controls.",
                 myr_ui_key(ui, MYR_DO_HELP).text);
    if (myr_ui_field(ui, myr_ui_form_row(ui, &form, "Your name"), app->settings.name,
                     sizeof app->settings.name, (myr_field_style){.hint = myr_app_player_name(app)}))
        app->options.name = NULL;
    if (myr_ui_button(ui, myr_cut_left(&buttons, 100, MYR_GAP), "Settings", 0))
        myr_scenes_push(&app->scenes, &myr_settings_scene);
    if (myr_ui_row_button(ui, &buttons, "Join", MYR_PRIMARY)) join(app, false);
    if (myr_ui_row_button(ui, &buttons, "Only watch", 0)) join(app, true);
}

const myr_scene_kind myr_link_scene = {
    .enter = link_enter, .render = myr_menu_background_render, .interface = link_interface};
