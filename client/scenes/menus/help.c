// The controls on one page, with the player's own binds for the device that they are using.
#include "client/scenes/scenes.h"

// A line without an action is a heading.
typedef struct {
    const char *text;
    myr_action action;
    const char *before_key, *after_key;
} help_line;

#define COLUMN_LINES 23

static const help_line columns[][COLUMN_LINES] = {
    {{.text = "Select"},
     {"A unit, or drag a box", .action = MYR_DO_SELECT},
     {"All of a kind in view", MYR_DO_SELECT, "", " twice"},
     {"Add or take away", MYR_DO_QUEUE, "Hold ", ""},
     {"The whole army", .action = MYR_DO_SELECT_ARMY},
     {"The idle army", .action = MYR_DO_SELECT_IDLE_ARMY},
     {"Idle builders", .action = MYR_DO_SELECT_IDLE_BUILDERS},
     {"All factories", .action = MYR_DO_SELECT_FACTORIES},
     {"The half near the pointer", .action = MYR_DO_SPLIT},
     {"Nothing", .action = MYR_DO_CANCEL},
     {.text = "Groups, 1 to 0"},
     {"Make a group", MYR_DO_SET_GROUP + 1, "", ""},
     {"Add to it", MYR_DO_QUEUE, "The same with ", ""},
     {"Select it", MYR_DO_GROUP + 1, "", ""},
     {"Go to it", MYR_DO_GROUP + 1, "", " twice"},
     {.text = "Build"},
     {"Place or produce", MYR_DO_SLOT, "", " and so on"},
     {"Several at once", MYR_DO_QUEUE, "Hold ", ""},
     {"A row, or an area", MYR_DO_SELECT, "", " drag"},
     {"A factory's rally point", .action = MYR_DO_COMMAND},
     {"Repeat production", .action = MYR_DO_REPEAT},
     {"Pay for it first", .action = MYR_DO_PRIORITY},
     {"Demolish", MYR_DO_DEMOLISH, "", " twice"}},
    {{.text = "Command"},
     {"Move, attack or guard", .action = MYR_DO_COMMAND},
     {"Form a line or a curve", MYR_DO_COMMAND, "", " drag"},
     {"Queue orders", MYR_DO_QUEUE, "Hold ", ""},
     {"At the slowest pace", MYR_DO_KEEP_PACE, "Hold ", ""},
     {"Move", .action = MYR_DO_MOVE},
     {"Attack-move", .action = MYR_DO_ATTACK_MOVE},
     {"Stop", .action = MYR_DO_STOP},
     {"Patrol", .action = MYR_DO_PATROL},
     {"Guard", .action = MYR_DO_GUARD},
     {"Hold fire", .action = MYR_DO_HOLD_FIRE},
     {"Fire at will", .action = MYR_DO_FIRE_AT_WILL},
     {"Manoeuvre, or hold", .action = MYR_DO_MANOEUVRE},
     {"Repair", .action = MYR_DO_REPAIR},
     {.text = "Team"},
     {"Talk to all", MYR_DO_CHAT, "", ""},
     {"Talk to your team", .action = MYR_DO_TEAM_CHAT},
     {"Ping, or drag to draw", .action = MYR_DO_MARK},
     {"Scoreboard and gifts", .action = MYR_DO_SCOREBOARD},
     {"Own, ally and enemy colours", .action = MYR_DO_TEAM_COLOURS}},
    {{.text = "Look"},
     {"Pan", MYR_DO_PAN_LEFT, "", " and so on"},
     {"Pan by hand", MYR_DO_DRAG_CAMERA, "", " drag"},
     {"Zoom in", .action = MYR_DO_ZOOM_IN},
     {"Zoom out", .action = MYR_DO_ZOOM_OUT},
     {"The whole map, and back", .action = MYR_DO_OVERVIEW},
     {"Your base", .action = MYR_DO_GO_HOME},
     {"The last attack or ping", .action = MYR_DO_GO_TO_ALERT},
     {"Set a bookmark", MYR_DO_SET_BOOKMARK, "", " and so on"},
     {"Go to it", MYR_DO_BOOKMARK, "", " and so on"},
     {"Range rings", .action = MYR_DO_RANGES},
     {"Hide the panels", .action = MYR_DO_HIDE_HUD},
     {.text = "Game"},
     {"Menu", .action = MYR_DO_MENU},
     {"Pause", .action = MYR_DO_PAUSE},
     {"Faster", MYR_DO_FASTER, "", ""},
     {"Slower", MYR_DO_SLOWER, "", ""},
     {"Replay: back", .action = MYR_DO_SKIP_BACK},
     {"Replay: on", .action = MYR_DO_SKIP_AHEAD},
     {"Statistics", .action = MYR_DO_STATISTICS},
     {"Console", .action = MYR_DO_CONSOLE},
     {"Full screen", .action = MYR_DO_FULLSCREEN},
     {"Screenshot", .action = MYR_DO_SCREENSHOT}},
};

// Empty unless the keyboard or the mouse has a second chord for it.
static myr_chord_text second_key(const myr_ui *ui, myr_action action) {
    const myr_binds *binds = ui->input->binds;
    bool has_one = !ui->input->on_pad && myr_binds_count(binds, action) > 1 &&
                   binds->chords[action][1].control.device != MYR_PAD;
    return has_one ? myr_chord_label(binds->chords[action][1]) : (myr_chord_text){""};
}

static void show_line(myr_ui *ui, myr_rect *column, const help_line *line) {
    if (!line->action) {
        myr_ui_label(ui, myr_cut_top(column, 27, 0), MYR_HEADING, "%s", line->text);
        return;
    }
    myr_chord_text key = myr_ui_key(ui, line->action), second = second_key(ui, line->action);
    if (!key.text[0]) return;
    myr_rect row = myr_cut_top(column, 19, 0);
    myr_text_style style = MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_ACCENT);
    row.width -=
        line->before_key
            ? myr_ui_label(ui, row, style, "%s%s%s", line->before_key, key.text, line->after_key)
            : myr_ui_label(ui, row, style, "%s%s%s", key.text, second.text[0] ? " or " : "", second.text);
    myr_ui_label(ui, row, MYR_FAINT, "%s", line->text);
}

static void help_interface(myr_app *app, void *state, myr_ui *ui) {
    myr_rect sheet = myr_ui_sheet(ui, 1060, 666, "How to play");
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, MYR_GAP);
    myr_ui_paragraph(
        ui, myr_cut_top(&sheet, 42, 4), MYR_PLAIN,
        "In a skirmish, builders put extractors on resource points to earn, and factories to turn out "
        "squads. Destroy the enemy's headquarters, and keep your own. Tanks beat scouts, scouts beat "
        "artillery, artillery beats heavies, and heavies beat tanks. Only flak and fighters hit aircraft.");
    float width = floorf((sheet.width - 2 * 40) / 3);
    for (size_t i = 0; i < MYR_COUNT_OF(columns); i++) {
        myr_rect column = myr_cut_left(&sheet, width, 40);
        for (size_t line = 0; line < COLUMN_LINES && columns[i][line].text; line++)
            show_line(ui, &column, &columns[i][line]);
    }
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    myr_ui_label(ui, buttons, MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK),
                 ui->input->on_pad
                     ? "The left stick moves the pointer. Settings changes any of these."
                     : "Settings changes any of these. Press a button on a gamepad to see its controls.");
}

const myr_scene_kind myr_help_scene = {.interface = help_interface};
