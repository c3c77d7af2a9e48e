// The recorded matches: Replays watches one, and Load goes on with one that was not decided.
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "client/scenes/scenes.h"
#include "shared/matchfile/match_folder.h"

#define MATCH_ROW 56.0F

typedef struct {
    bool resuming;
    myr_match_list list;
    uint32_t first, chosen;
} library_state;

static const char *obstacle(const library_state *library, const myr_match_summary *match) {
    if (match->problem.text[0]) return match->problem.text;
    if (library->resuming && match->outcome.decided) return "This match is over. Watch it under Replays.";
    if (library->resuming && match->in_use) return "A server is still playing this match.";
    return NULL;
}

static void replays_enter(myr_app *app, void *state) {
    (void)app;
    library_state *library = state;
    library->list = myr_match_folder_list(NULL);
    while (library->chosen + 1 < library->list.count &&
           obstacle(library, &library->list.matches[library->chosen]))
        library->chosen++;
}

static void load_enter(myr_app *app, void *state) {
    ((library_state *)state)->resuming = true;
    replays_enter(app, state);
}

static void library_exit(myr_app *app, void *state) {
    (void)app;
    myr_match_list_free(&((library_state *)state)->list);
}

// We take the seat that bears our name, or else the first that a person had.
static void resume(myr_app *app, const myr_match_summary *match) {
    myr_join_options join_options = {0};
    uint32_t people = 0;
    for (uint32_t seat = 0; seat < match->player_count; seat++) {
        const myr_recorded_seat *recorded = &match->seats.seats[seat];
        if (!recorded->has_token) continue;
        if (!people++ || strcmp(recorded->name, myr_app_player_name(app)) == 0) join_options.seat = seat;
    }
    join_options.wants_seat = people > 0;
    if (people > 1)
        myr_host_saved_match(app, &join_options, match->path);
    else
        myr_online_game_host(app, &join_options,
                             &(myr_hosting){.flags = {"--resume", match->path}, .starts_paused = true});
}

static void open_match(myr_app *app, const library_state *library, const myr_match_summary *match) {
    if (library->resuming)
        resume(app, match);
    else
        myr_watch_replay_or_explain(app, match->path);
}

static void list_players(const myr_match_summary *match, char *text, size_t capacity) {
    text[0] = '\0';
    for (uint32_t seat = 0; seat < match->player_count; seat++) {
        const char *name = match->seats.seats[seat].name;
        size_t used = strlen(text);
        if (*name) snprintf(text + used, capacity - used, "%s%s", used ? ", " : "", name);
    }
}

static void describe(myr_match_summary *match, const char *problem, myr_ui *ui, myr_rect face) {
    char date[32], players[256];
    struct tm local = {0};
    localtime_r(&(time_t){match->problem.text[0] ? match->modified : match->started}, &local);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    list_players(match, players, sizeof players);

    myr_rect top = myr_cut_top(&face, face.height / 2, 0);
    myr_ui_label(ui, myr_cut_right(&top, 140, 0), MYR_FLUSH_RIGHT(MYR_BODY_TEXT, MYR_FAINT_INK), "%s", date);
    const char *name = myr_path_name(match->path);
    if (match->is_save)
        myr_cut_left(&top,
                     myr_ui_label(ui, top, MYR_STYLE(MYR_BODY_TEXT, .colour = MYR_ACCENT), "%.*s",
                                  (int)(strlen(name) - strlen(MYR_MATCH_EXTENSION)), name),
                     12);
    myr_ui_label(ui, top, problem ? MYR_FAINT : MYR_PLAIN, "%s%s%s",
                 *match->title ? myr_capitalise(match->title) : name, *match->map_name ? " on " : "",
                 match->map_name);
    if (!match->problem.text[0])
        myr_ui_label(ui, myr_cut_right(&face, 180, 0), MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK),
                     "%s, %s", myr_format_clock(match->ticks).text,
                     match->is_save           ? "saved"
                     : match->outcome.decided ? "decided"
                                              : "unfinished");
    myr_ui_label(ui, face, MYR_CAPTION, "%s", problem ? problem : players);
}

static void list_matches(myr_app *app, library_state *library, myr_ui *ui, myr_rect rect) {
    myr_visible_rows rows = myr_ui_scroll(ui, &rect, MATCH_ROW, library->list.count, &library->first);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        myr_match_summary *match = &library->list.matches[i];
        const char *problem = obstacle(library, match);
        myr_rect row = myr_cut_top(&rect, MATCH_ROW - 4, 4);
        if (myr_ui_button(ui, row, "", myr_chosen_if(i == library->chosen) | myr_enabled_if(!problem))) {
            library->chosen = i;
            if (ui->input->event.doubled) open_match(app, library, match);
        }
        describe(match, problem, ui, myr_inset(row, 12, 6));
        if (problem) myr_ui_tooltip(ui, row, myr_path_name(match->path), MYR_NO_ACTION, problem);
    }
}

static void library_interface(myr_app *app, void *state, myr_ui *ui) {
    library_state *library = state;
    myr_rect sheet = myr_ui_sheet(ui, 760, 570, library->resuming ? "Load a match" : "Replays");
    myr_rect buttons = myr_cut_bottom(&sheet, MYR_ROW, MYR_GAP);
    myr_ui_label(ui, myr_cut_bottom(&sheet, 24, 4), MYR_CAPTION,
                 "Every match that you host is recorded in %s", myr_user_path(MYR_USER_DATA, "matches").text);
    if (!library->list.count)
        myr_ui_label(ui, sheet, MYR_CENTRED(MYR_LARGE_TEXT, MYR_FAINT_INK), "No match has been recorded yet");
    list_matches(app, library, ui, sheet);

    const myr_match_summary *chosen = library->list.count ? &library->list.matches[library->chosen] : NULL;
    bool opens = chosen && !obstacle(library, chosen);
    if (myr_ui_back_button(ui, &buttons, "Back")) myr_scenes_close(&app->scenes, state);
    if (myr_ui_row_button(ui, &buttons, library->resuming ? "Load" : "Watch",
                          MYR_PRIMARY | myr_enabled_if(opens)) &&
        opens)
        open_match(app, library, chosen);
}

const myr_scene_kind myr_replays_scene = {.state_size = sizeof(library_state),
                                          .enter = replays_enter,
                                          .exit = library_exit,
                                          .interface = library_interface};
const myr_scene_kind myr_load_scene = {.state_size = sizeof(library_state),
                                       .enter = load_enter,
                                       .exit = library_exit,
                                       .interface = library_interface};
