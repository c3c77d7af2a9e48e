// The right half of the lobby: what the next match will be. Everyone sees it, and the host changes it.
#include <stdio.h>
#include <string.h>

#include "client/scenes/online/lobby.h"
#include "shared/base/text.h"

typedef struct {
    myr_ui *ui;
    myr_lobby_view *view;
    myr_rect rest;
    bool editable, changed;
} form;

enum { OPTION_HEIGHT = 28 };

static int step_row(form *options, const char *label, const char *value, const char *explanation) {
    myr_rect row = myr_cut_top(&options->rest, OPTION_HEIGHT, 6);
    myr_rect name = myr_cut_left(&row, 130, 0);
    myr_ui_tooltip(options->ui, name, label, MYR_NO_ACTION, explanation);
    myr_ui_label(options->ui, name, MYR_FAINT, "%s", label);
    int step = myr_ui_stepper(options->ui, row, value, options->editable);
    if (step) options->changed = true;
    return step;
}

static const myr_lobby_choice *find_choice(const myr_lobby_choice *choices, uint32_t count,
                                           const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(choices[i].name, name) == 0) return &choices[i];
    return NULL;
}

typedef struct {
    char text[MYR_MAX_NAME_BYTES + 32];
} choice_title;

static choice_title title_of(const char *name, const myr_lobby_choice *choice) {
    choice_title title;
    int length = snprintf(title.text, sizeof title.text, "%.63s", *name ? name : "One that fits the players");
    if (choice && choice->seats)
        snprintf(title.text + length, sizeof title.text - (size_t)length, ", for %u", choice->seats);
    myr_capitalise(title.text);
    return title;
}

static bool choose_name(form *options, const char *label, char name[MYR_MAX_NAME_BYTES],
                        const myr_lobby_choice *choices, uint32_t count, bool *is_listed) {
    const myr_lobby_choice *chosen = find_choice(choices, count, name);
    myr_rect button = {options->rest.x + 76, options->rest.y, 48, OPTION_HEIGHT};
    if (options->editable && myr_ui_button(options->ui, button, "List", myr_chosen_if(*is_listed)))
        *is_listed = !*is_listed;
    int step = step_row(options, label, title_of(name, chosen).text, chosen ? chosen->description : "");
    if (!step || !count) return false;
    uint32_t next = chosen ? myr_step_index((uint32_t)(chosen - choices), step, count) : 0;
    myr_text_copy(name, MYR_MAX_NAME_BYTES, choices[next].name);
    return true;
}

// `steps` rises, and begins with the zero that stands for the default.
static void choose_number(form *options, const char *label, const char *unit, const char *usual,
                          const char *explanation, uint32_t *number, const uint32_t *steps, uint32_t count) {
    char value[48];
    snprintf(value, sizeof value, "%s%s", myr_format_count(*number).text, unit);
    uint32_t at = 0;
    while (at + 1 < count && steps[at] < *number) at++;
    int step = step_row(options, label, *number ? value : usual, explanation);
    if (step) *number = steps[myr_step_index(at, step, count)];
}

static void choose_size(form *options, myr_lobby_settings *settings) {
    static const uint32_t sizes[] = {0, 200, 1000, 3000, 10000, 30000, 100000, 200000};
    choose_number(options, "Units", "", "The usual",
                  "How many tanks the battle starts with, all sides together.", &settings->units, sizes,
                  MYR_COUNT_OF(sizes));
}

static void choose_for_mode(form *options, myr_lobby_settings *settings, const myr_mode_options *mode) {
    uint32_t size = mode->size;
    if (mode->size_count)
        choose_number(options, "Units", "", "", "How large the armies grow, all sides together.", &size,
                      mode->sizes, mode->size_count);
    if (size != mode->size) settings->units = size;
    for (const myr_mode_option *it = mode->list; it < mode->list + mode->count; it++) {
        int step = step_row(options, title_of(it->name, NULL).text,
                            title_of(it->choices[it->chosen], NULL).text, "An option of this game.");
        if (step)
            myr_option_choices_set(&settings->choices, it->name,
                                   it->choices[myr_step_index(it->chosen, step, it->choice_count)],
                                   &(myr_error){0});
    }
}

static void choose_economy(form *options, myr_lobby_settings *settings) {
    static const uint32_t incomes[] = {0, 50, 200, 500, 1000, 2000, 5000};
    static const uint32_t caps[] = {0, 500, 1000, 2000, 5000, 10000, 25000, 50000, 100000};
    choose_number(options, "Income", "%", "100%", "More income makes larger armies sooner.",
                  &settings->income_percent, incomes, MYR_COUNT_OF(incomes));
    choose_number(options, "Unit cap", "", "To suit the income", "The most units that each player can have.",
                  &settings->unit_cap, caps, MYR_COUNT_OF(caps));
}

static void choose_sight(form *options, myr_lobby_settings *settings) {
    static const char *const fogs[] = {"As in the scenario", "On", "Off"};
    int step = step_row(options, "Fog of war", fogs[settings->fog % MYR_COUNT_OF(fogs)],
                        "With fog, a team sees only what its units see.");
    settings->fog = (uint8_t)myr_step_index(settings->fog, step, MYR_COUNT_OF(fogs));
    if (step_row(
            options, "Spectators", settings->allow_spectators ? "Always" : "Unless unfair",
            "Spectators see through the fog, so a fogged match between people has none unless you allow it."))
        settings->allow_spectators = !settings->allow_spectators;
}

static void show_preview(const myr_lobby_view *view, myr_ui *ui, myr_rect rect,
                         const myr_lobby_choice *scenario, const myr_lobby_choice *map) {
    const char *description = map ? map->description : scenario ? scenario->description : "";
    myr_ui_box(ui, rect, MYR_WELL_FILL, MYR_BORDER);
    myr_rect picture = myr_inset(rect, 10, 10), caption = myr_cut_bottom(&picture, 56, MYR_GAP);
    if (view->preview && ui->canvas)
        myr_minimap_draw(view->preview, ui->canvas, myr_inset(rect, 4, 4), NULL, NULL);
    else if (!map && scenario && myr_show_scenario_picture(&view->choices, scenario, ui, picture))
        myr_ui_paragraph(ui, caption, MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK), description);
    else
        myr_ui_paragraph(ui, myr_inset(rect, 40, rect.height / 2 - 30),
                         MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK), description);
}

// Stepping through a library of hundreds would take minutes.
static void show_maps(form *options, char name[MYR_MAX_NAME_BYTES]) {
    myr_lobby_view *view = options->view;
    const myr_lobby_choice *choices = view->choices.maps;
    myr_visible_rows rows = myr_ui_scroll(options->ui, &options->rest, OPTION_HEIGHT + 2,
                                          view->choices.map_count, &view->first_map);
    for (const myr_lobby_choice *choice = choices + rows.first; choice < choices + rows.end; choice++) {
        myr_rect row = myr_cut_top(&options->rest, OPTION_HEIGHT, 2);
        choice_title title = title_of(choice->name, choice);
        myr_ui_tooltip(options->ui, row, title.text, MYR_NO_ACTION, choice->description);
        if (!myr_ui_button(options->ui, row, title.text, strcmp(choice->name, name) == 0 ? MYR_CHOSEN : 0))
            continue;
        myr_text_copy(name, MYR_MAX_NAME_BYTES, choice->name);
        options->changed = true;
        view->lists_maps = false;
    }
}

void myr_show_lobby_options(myr_app *app, myr_lobby_view *view, myr_ui *ui, myr_rect rect) {
    myr_online_game *online_game = &app->online_game;
    const myr_lobby_choices *choices = &view->choices;
    myr_request request = {.type = MYR_REQUEST_SETTINGS, .settings = online_game->lobby.settings};
    myr_lobby_settings *settings = &request.settings;
    const myr_lobby_choice *scenario =
        find_choice(choices->scenarios, choices->scenario_count, settings->scenario);
    form options = {ui, view, rect, .editable = myr_may_change_settings(online_game)};

    if (choose_name(&options, "Scenario", settings->scenario, choices->scenarios, choices->scenario_count,
                    &view->lists_games))
        settings->map[0] = '\0';
    const myr_mode_options *mode = &online_game->lobby.mode_options;
    if (mode->count || mode->size_count) {
        choose_for_mode(&options, settings, mode);
    } else if (scenario ? scenario->sized : settings->units > 0) {
        choose_size(&options, settings);
    } else if (!scenario || !scenario->seats) {
        choose_name(&options, "Map", settings->map, choices->maps, choices->map_count, &view->lists_maps);
        choose_economy(&options, settings);
    }
    choose_sight(&options, settings);
    const myr_lobby_choice *map = find_choice(choices->maps, choices->map_count, settings->map);
    if (options.changed || !options.editable) view->lists_maps = false;
    if (view->lists_maps) {
        show_maps(&options, settings->map);
    } else {
        view->first_map = map ? (uint32_t)(map - choices->maps) : 0;
        show_preview(view, ui, options.rest, scenario, map);
    }
    if (options.changed) myr_session_request(online_game->session, &request);
}
