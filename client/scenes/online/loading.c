// From starting or finding a server until its lobby or its match is here.
#include <stdio.h>

#include "client/scenes/scenes.h"

static const char *status_of(const myr_online_game *online_game) {
    if (!online_game->session) return "Starting the server";
    if (online_game->status.state == MYR_SESSION_LOADING) return "Receiving the map";
    return online_game->status.state == MYR_SESSION_RECONNECTING ? "Reconnecting" : "Connecting";
}

static void loading_interface(myr_app *app, void *state, myr_ui *ui) {
    (void)state;
    const myr_online_game *online_game = &app->online_game;
    const myr_session_status *status = &online_game->status;
    myr_rect sheet = myr_ui_sheet(ui, 460, 220, status_of(online_game));
    myr_rect line = myr_cut_top(&sheet, 22, MYR_GAP), bar = myr_cut_top(&sheet, 8, 0);
    if (status->state == MYR_SESSION_LOADING && status->bytes_to_load) {
        myr_ui_label(ui, line, MYR_FAINT, "%s of %s kB", myr_format_count(status->loaded_bytes / 1000).text,
                     myr_format_count((status->bytes_to_load + 999) / 1000).text);
        myr_ui_bar(ui, bar, (float)status->loaded_bytes / (float)status->bytes_to_load, MYR_ACCENT);
    } else {
        myr_ui_label(ui, line, MYR_FAINT, "%s",
                     online_game->server.process ? "On this computer" : online_game->join_options.address);
        myr_ui_bar(ui, bar, 0, MYR_ACCENT);
        bar.width /= 5;
        bar.x += bar.width * (float)((uint64_t)(ui->now * 2) % 5);
        myr_ui_fill(ui, bar, MYR_ACCENT);
    }
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, 0);
    if (myr_ui_back_button(ui, &buttons, "Cancel")) myr_app_leave(app);
}

const myr_scene_kind myr_loading_scene = {.render = myr_menu_background_render,
                                          .interface = loading_interface};
