// A message, with at most one thing to do about it.
#include "client/scenes/scenes.h"
#include "shared/base/text.h"

typedef struct {
    myr_dialog dialog;
    myr_error message;
    float text_height; // known once it has been drawn
} dialog_state;

static void dialog_enter(myr_app *app, void *state) {
    const dialog_state *shown = state;
    if (!shown->dialog.asks_password) return;
    app->online_game.join_options.password[0] = '\0';
    myr_ui_focus(&app->ui, app->online_game.join_options.password);
}

static void dialog_interface(myr_app *app, void *state, myr_ui *ui) {
    const float width = 560, text_width = width - 2 * MYR_PADDING;
    dialog_state *shown = state;
    const myr_dialog *dialog = &shown->dialog;
    const char *advice = dialog->advice ? dialog->advice : "";
    if (ui->canvas)
        shown->text_height = myr_ui_paragraph_height(ui, text_width, MYR_BODY_TEXT, shown->message.text) +
                             myr_ui_paragraph_height(ui, text_width, MYR_BODY_TEXT, advice);
    myr_rect sheet =
        myr_ui_sheet(ui, width, shown->text_height + (dialog->asks_password ? 204 : 160), dialog->title);
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, 16);
    if (dialog->asks_password)
        myr_ui_field(ui, myr_cut_bottom(&sheet, MYR_ROW, 0), app->online_game.join_options.password,
                     MYR_MAX_PASSWORD_BYTES, (myr_field_style){.hint = "Password", .secret = true});
    myr_cut_top(&sheet, myr_ui_paragraph(ui, sheet, MYR_PLAIN, shown->message.text), MYR_GAP);
    myr_ui_paragraph(ui, sheet, MYR_FAINT, advice);

    if (myr_ui_back_button(ui, &buttons, dialog->risky ? "Cancel" : "Back") ||
        (!dialog->act && myr_ui_confirm(ui)))
        myr_scenes_close(&app->scenes, state);
    if (dialog->act && myr_ui_row_button(ui, &buttons, dialog->action, dialog->risky ? 0 : MYR_PRIMARY)) {
        myr_scenes_close(&app->scenes, state);
        dialog->act(app);
    }
}

static const myr_scene_kind dialog_scene = {
    .state_size = sizeof(dialog_state), .enter = dialog_enter, .interface = dialog_interface};

void myr_show_dialog(myr_app *app, myr_dialog dialog, const char *message) {
    myr_scenes_close(&app->scenes, myr_scenes_find(&app->scenes, &dialog_scene));
    dialog_state *shown = myr_scenes_push(&app->scenes, &dialog_scene);
    shown->dialog = dialog;
    myr_text_clean(shown->message.text, sizeof shown->message.text, message);
    myr_capitalise(shown->message.text);
}
