// The overlay of frame and network figures.
#include "client/scenes/scenes.h"

static void show_figure(myr_ui *ui, myr_rect *rest, const char *label, double value, int decimals,
                        const char *unit) {
    myr_rect row = myr_cut_top(rest, 18, 0);
    myr_ui_label(ui, row, MYR_CAPTION, "%s", label);
    myr_ui_label(ui, row, MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_INK), "%.*f%s", decimals, value, unit);
}

void myr_draw_statistics(myr_app *app, myr_ui *ui) {
    myr_render_stats stats = myr_renderer_recent_stats(app->renderer);
    const myr_session_status *link = app->online_game.session ? &app->online_game.status : NULL;
    myr_rect panel = {ui->screen.width - 200 - MYR_GAP, 56, 200, link ? 214 : 160};
    myr_ui_box(ui, panel, MYR_PANEL_FILL, MYR_BORDER);
    myr_rect rest = myr_inset(panel, 12, MYR_GAP);
    show_figure(ui, &rest, "Frames", stats.fps, 0, " a second");
    show_figure(ui, &rest, "Frame time", stats.frame_ms, 1, " ms");
    show_figure(ui, &rest, "Preparation", stats.prepare_ms, 2, " ms");
    show_figure(ui, &rest, "Draw calls", stats.draw_calls, 0, "");
    show_figure(ui, &rest, "Sprites", stats.sprites, 0, "");
    show_figure(ui, &rest, "Culled", stats.culled, 0, "");
    show_figure(ui, &rest, "Detail", 100 * stats.detail, 0, "%");
    if (link) {
        show_figure(ui, &rest, "Server tick", link->server_tick_ms, 2, " ms");
        show_figure(ui, &rest, "Ping", link->ping_ms, 0, " ms");
        show_figure(ui, &rest, "Received", link->kilobytes_per_second, 1, " kB/s");
    }
    myr_ui_label(ui, rest, MYR_CAPTION, "%s", myr_renderer_driver(app->renderer));
}
