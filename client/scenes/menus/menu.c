// The first screen.
#include <stdio.h>

#include "client/scenes/scenes.h"
#include "shared/base/file.h"
#include "shared/base/version.h"

#define COLUMN_WIDTH 400.0F

typedef struct {
    myr_join_options rejoin; // has no address unless a match was left unfinished
    bool is_first_start;     // no match has been played here yet
} menu_state;

static void menu_enter(myr_app *app, void *state) {
    (void)app;
    menu_state *menu = state;
    menu->is_first_start = !myr_file_exists(myr_user_path(MYR_USER_DATA, "matches").text);
    if (!myr_session_find_rejoin(menu->rejoin.address, sizeof menu->rejoin.address))
        menu->rejoin.address[0] = '\0';
}

static bool entry(myr_ui *ui, myr_rect *column, const char *title, const char *explanation, uint32_t look) {
    myr_rect rect = myr_cut_top(column, 54, MYR_GAP);
    bool pressed = myr_ui_button(ui, rect, "", look);
    myr_rect face = myr_inset(rect, 16, 7);
    bool bright = look & MYR_PRIMARY;
    myr_ui_label(ui, myr_cut_top(&face, 23, 0),
                 MYR_STYLE(MYR_LARGE_TEXT, .colour = bright ? MYR_DARK_INK : MYR_INK), "%s", title);
    myr_ui_label(ui, face, MYR_STYLE(MYR_SMALL_TEXT, .colour = bright ? MYR_DARK_INK : MYR_FAINT_INK), "%s",
                 explanation);
    return pressed;
}

static void show_title(myr_ui *ui, myr_rect *column) {
    myr_ui_sprite(ui, "logo", myr_cut_top(column, 72, 6), MYR_WHITE);
    myr_ui_label(ui, myr_cut_top(column, 38, 0), MYR_CENTRED(MYR_TITLE_TEXT, MYR_INK), "M  Y  R  I  A  D");
    myr_ui_label(ui, myr_cut_top(column, 24, 24), MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK),
                 "Battles of a hundred thousand tanks");
}

static void show_ways_to_play(myr_app *app, const menu_state *menu, myr_ui *ui, myr_rect *column) {
    bool can_rejoin = menu->rejoin.address[0];
    if (can_rejoin && entry(ui, column, "Rejoin", menu->rejoin.address, MYR_PRIMARY))
        myr_online_game_join(app, &menu->rejoin);
    if (entry(ui, column, "Skirmish", "Build a base and an army, and beat the bots",
              can_rejoin ? 0 : MYR_PRIMARY))
        myr_online_game_host(app, &(myr_join_options){0},
                             &(myr_hosting){.flags = {"--map", "duel", "--bots", "1"}});
    if (entry(ui, column, "Battle", "Conquest, with 100,000 units, and other games", 0))
        myr_online_game_host(app, &(myr_join_options){0},
                             &(myr_hosting){.flags = {"--scenario", "conquest", "--bots", "1"}});
    if (entry(ui, column, "Host", "Start a server for your friends", 0))
        myr_scenes_push(&app->scenes, &myr_host_scene);
    if (entry(ui, column, "Join", "Play or watch on another server", 0))
        myr_scenes_push(&app->scenes, &myr_join_scene);
}

static void show_pair(myr_app *app, myr_ui *ui, myr_rect *column, const char *const titles[2],
                      const myr_scene_kind *const scenes[2]) {
    myr_rect row = myr_cut_top(column, 36, MYR_GAP);
    float width = (row.width - MYR_GAP) / 2;
    for (int i = 0; i < 2; i++) {
        if (!myr_ui_button(ui, myr_cut_left(&row, width, MYR_GAP), titles[i], 0)) continue;
        if (scenes[i])
            myr_scenes_push(&app->scenes, scenes[i]);
        else
            myr_app_quit(app);
    }
}

// In the corner, and on a first start with a word of invitation.
static void offer_tutorial(myr_app *app, const menu_state *menu, myr_ui *ui) {
    myr_rect corner = myr_inset(ui->screen, MYR_PADDING, MYR_PADDING);
    corner = myr_cut_bottom(&corner, menu->is_first_start ? 150 : 36, 0);
    corner = myr_cut_right(&corner, menu->is_first_start ? 340 : 156, 0);
    if (menu->is_first_start) {
        myr_ui_box(ui, corner, MYR_PANEL_FILL, MYR_ACCENT);
        corner = myr_inset(corner, 16, 14);
        myr_ui_label(ui, myr_cut_top(&corner, 24, 4), MYR_HEADING, "New to Myriad?");
        myr_ui_paragraph(ui, corner, MYR_FAINT,
                         "Learn to select, build, produce and attack, in five minutes.");
    }
    if (myr_ui_button(ui, myr_cut_bottom(&corner, 36, 0),
                      menu->is_first_start ? "Play the tutorial" : "Tutorial",
                      myr_chosen_if(menu->is_first_start)))
        myr_online_game_host(app, &(myr_join_options){0},
                             &(myr_hosting){.flags = {"--scenario", "tutorial"}, .start_at_once = true});
}

static void menu_interface(myr_app *app, void *state, myr_ui *ui) {
    const menu_state *menu = state;
    myr_app_note_first_frame(app);
    myr_rect side = {0, 0, COLUMN_WIDTH, ui->screen.height};
    myr_ui_fill(ui, side, MYR_PANEL_FILL);
    myr_ui_fill(ui, (myr_rect){COLUMN_WIDTH, 0, 1, side.height}, MYR_BORDER);
    myr_rect column = myr_centred(side, COLUMN_WIDTH - 80, menu->rejoin.address[0] ? 570 : 510);
    show_title(ui, &column);
    show_ways_to_play(app, menu, ui, &column);
    myr_cut_top(&column, MYR_GAP, 0);
    show_pair(app, ui, &column, (const char *[]){"Load", "Replays"},
              (const myr_scene_kind *[]){&myr_load_scene, &myr_replays_scene});
    show_pair(app, ui, &column, (const char *[]){"Settings", "Quit"},
              (const myr_scene_kind *[]){&myr_settings_scene, NULL});
    offer_tutorial(app, menu, ui);

    myr_rect foot = {column.x, side.height - 52, column.width, 40};
    myr_text_style faint = MYR_CENTRED(MYR_SMALL_TEXT, MYR_FAINT_INK);
    myr_ui_label(ui, myr_cut_top(&foot, 20, 0), faint, "%s shows the controls",
                 myr_ui_key(ui, MYR_DO_HELP).text);
    myr_ui_label(ui, foot, faint, "Version %s", myr_version());
}

const myr_scene_kind myr_menu_scene = {.state_size = sizeof(menu_state),
                                       .enter = menu_enter,
                                       .render = myr_menu_background_render,
                                       .interface = menu_interface};
