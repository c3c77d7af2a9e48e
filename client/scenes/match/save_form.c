// Asks for a save's name. The server writes it, and its answer shows in the chat.
#include "client/scenes/scenes.h"
#include "shared/base/file.h"
#include "shared/base/text.h"
#include "shared/matchfile/match_folder.h"

#include <string.h>

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
} save_form;

static void save_enter(myr_app *app, void *state) {
    myr_ui_focus(&app->ui, ((save_form *)state)->name);
}

static void save_interface(myr_app *app, void *state, myr_ui *ui) {
    save_form *form = state;
    myr_rect sheet = myr_ui_sheet(ui, 520, 250, "Save the match");
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, 16);
    myr_ui_field(ui, myr_cut_top(&sheet, MYR_ROW, MYR_GAP), form->name, sizeof form->name,
                 (myr_field_style){.hint = "A name for the save"});
    char copy[sizeof form->name];
    const char *name = myr_text_trim(memcpy(copy, form->name, sizeof copy));
    myr_path path;
    myr_error problem = {0};
    bool is_usable = *name && myr_match_file_save_path(myr_user_path(MYR_USER_DATA, "matches/any").text, name,
                                                       &path, &problem);
    bool replaces = is_usable && myr_file_exists(path.text);
    myr_ui_paragraph(ui, sheet, MYR_STYLE(MYR_BODY_TEXT, .colour = *problem.text ? MYR_BAD : MYR_FAINT_INK),
                     *problem.text ? myr_capitalise(problem.text)
                     : replaces    ? "This replaces the save of that name."
                                   : "Load starts from here as often as you like.");
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    if (myr_ui_row_button(ui, &buttons, replaces ? "Replace" : "Save",
                          MYR_PRIMARY | myr_enabled_if(is_usable))) {
        myr_online_game_say(&app->online_game, MYR_REQUEST_COMMAND, myr_path_format("save %s", name).text);
        myr_scenes_close(&app->scenes, state);
        myr_scenes_close(&app->scenes, myr_scenes_find(&app->scenes, &myr_match_menu_scene));
    }
}

const myr_scene_kind myr_save_scene = {
    .state_size = sizeof(save_form), .enter = save_enter, .interface = save_interface};
