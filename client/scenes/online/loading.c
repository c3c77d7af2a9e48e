// From starting or finding a server until its lobby or its match is here.
#include <stdio.h>

#include "client/scenes/scenes.h"

static const char *stage_of(const myr_visit *visit) {
    if (!visit->session) return "Starting the server";
    if (visit->status.state == MYR_SESSION_LOADING) return "Receiving the map";
    return visit->status.state == MYR_SESSION_RECONNECTING ? "Reconnecting" : "Connecting";
}

static void loading_interface(myr_app *app, void *state, myr_ui *ui) {
    (void)state;
    const myr_visit *visit = &app->visit;
    const myr_session_status *status = &visit->status;
    myr_rect sheet = myr_ui_sheet(ui, 460, 220, stage_of(visit));
    myr_rect line = myr_cut_top(&sheet, 22, MYR_GAP), bar = myr_cut_top(&sheet, 8, 0);
    if (status->state == MYR_SESSION_LOADING && status->bytes_to_load) {
        myr_ui_label(ui, line, MYR_FAINT, "%s of %s kB", myr_format_count(status->loaded_bytes / 1000).text,
                     myr_format_count((status->bytes_to_load + 999) / 1000).text);
        myr_ui_bar(ui, bar, (float)status->loaded_bytes / (float)status->bytes_to_load, MYR_ACCENT);
    } else {
        myr_ui_label(ui, line, MYR_FAINT, "%s",
                     visit->server.process ? "On this computer" : visit->ticket.address);
        myr_ui_bar(ui, bar, 0, MYR_ACCENT);
        bar.width /= 5;
        bar.x += bar.width * (float)((uint64_t)(ui->now * 2) % 5);
        myr_ui_fill(ui, bar, MYR_ACCENT);
    }
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, 0);
    if (myr_ui_back_button(ui, &buttons, "Cancel")) myr_app_leave(app);
}

const myr_scene_kind myr_loading_scene = {.render = myr_diorama_render, .interface = loading_interface};
