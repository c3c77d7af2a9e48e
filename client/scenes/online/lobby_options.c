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

// Returns the room for the option's value.
static myr_rect label_row(form *options, const char *label, const char *explanation) {
    myr_rect row = myr_cut_top(&options->rest, OPTION_HEIGHT, 6), name = myr_cut_left(&row, 130, 0);
    myr_ui_tooltip(options->ui, name, label, MYR_NO_ACTION, explanation);
    myr_ui_label(options->ui, name, MYR_FAINT, "%s", label);
    return row;
}

static bool choose(form *options, myr_rect row, const char *value, const myr_dropdown_items *items,
                   uint32_t *index) {
    bool has_chosen =
        myr_ui_dropdown(options->ui, &options->view->dropdown, row, value, items, options->editable, index);
    options->changed |= has_chosen;
    return has_chosen;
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

// Scenarios and maps are too many for a drop-down, and have lists of their own.
static void choose_name(form *options, const char *label, const char *name, const myr_lobby_choice *chosen,
                        bool *is_listed) {
    myr_rect row = label_row(options, label, chosen ? chosen->description : "");
    if (myr_ui_dropdown_box(options->ui, row, title_of(name, chosen).text, options->editable))
        *is_listed = !*is_listed;
}

// A zero among the `steps` stands for the default.
static void choose_number(form *options, const char *label, const char *unit, const char *usual,
                          const char *explanation, uint32_t *number, const uint32_t *steps, uint32_t count) {
    myr_dropdown_items items = {0};
    uint32_t index = count;
    for (uint32_t i = 0; i < count; i++) {
        myr_figure_text figure = myr_format_count(steps[i]);
        myr_dropdown_add(&items, "%s%s", steps[i] ? figure.text : usual, steps[i] ? unit : "");
        if (steps[i] == *number) index = i;
    }
    char value[48];
    snprintf(value, sizeof value, "%s%s", myr_format_count(*number).text, unit);
    if (choose(options, label_row(options, label, explanation), *number ? value : usual, &items, &index))
        *number = steps[index];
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
        myr_dropdown_items items = {0};
        while (items.count < it->choice_count)
            myr_dropdown_add(&items, "%s", title_of(it->choices[items.count], NULL).text);
        uint32_t index = it->chosen;
        myr_rect row = label_row(options, title_of(it->name, NULL).text, "An option of this game.");
        if (choose(options, row, items.texts[index], &items, &index))
            myr_option_choices_set(&settings->choices, it->name, it->choices[index], &(myr_error){0});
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
    static const myr_dropdown_items fogs = {3, {"As in the scenario", "On", "Off"}},
                                    spectators = {2, {"Unless unfair", "Always"}};
    uint32_t index = settings->fog % fogs.count;
    myr_rect row = label_row(options, "Fog of war", "With fog, a team sees only what its units see.");
    if (choose(options, row, fogs.texts[index], &fogs, &index)) settings->fog = (uint8_t)index;
    index = settings->allow_spectators;
    row = label_row(
        options, "Spectators",
        "Spectators see through the fog, so a fogged match between people has none unless you allow it.");
    if (choose(options, row, spectators.texts[index], &spectators, &index))
        settings->allow_spectators = index;
}

static void show_preview(const myr_lobby_view *view, myr_ui *ui, myr_rect rect,
                         const myr_lobby_choice *scenario, const myr_lobby_choice *map,
                         const char *description) {
    myr_ui_box(ui, rect, MYR_WELL_FILL, MYR_BORDER);
    myr_rect picture = myr_inset(rect, 10, 10), caption = myr_cut_bottom(&picture, 56, MYR_GAP);
    if (view->preview && ui->canvas) myr_minimap_draw(view->preview, ui->canvas, picture, NULL, NULL);
    if (view->preview ||
        (!map && scenario && myr_show_scenario_picture(&view->choices, scenario, ui, picture)))
        myr_ui_paragraph(ui, caption, MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK), description);
    else
        myr_ui_paragraph(ui, myr_inset(rect, 40, rect.height / 2 - 30),
                         MYR_CENTRED(MYR_BODY_TEXT, MYR_FAINT_INK), description);
}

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
        myr_find_choice(choices->scenarios, choices->scenario_count, settings->scenario);
    form options = {ui, view, rect, .editable = myr_may_change_settings(online_game)};

    const myr_lobby_choice *map = myr_find_choice(choices->maps, choices->map_count, settings->map);
    choose_name(&options, "Scenario", settings->scenario, scenario, &view->lists_games);
    const myr_mode_options *mode = &online_game->lobby.mode_options;
    if (mode->count || mode->size_count) {
        choose_for_mode(&options, settings, mode);
    } else if (scenario ? scenario->sized : settings->units > 0) {
        choose_size(&options, settings);
    } else if (!scenario || !scenario->seats) {
        choose_name(&options, "Map", settings->map, map, &view->lists_maps);
        choose_economy(&options, settings);
    }
    choose_sight(&options, settings);
    if (options.changed || !options.editable) view->lists_maps = false;
    if (view->lists_maps) {
        show_maps(&options, settings->map);
    } else {
        view->first_map = map ? (uint32_t)(map - choices->maps) : 0;
        show_preview(view, ui, options.rest, scenario, map, online_game->lobby.description);
    }
    if (options.changed) myr_session_request(online_game->session, &request);
}
