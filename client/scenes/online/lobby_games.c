// The list of what can be played: the games with their pictures, then the workloads.
#include <string.h>

#include "client/scenes/online/lobby.h"
#include "shared/base/text.h"

#define CARD_HEIGHT (MYR_THUMBNAIL_HEIGHT + 16.0F)
enum { CARDS_IN_A_ROW = 2 };

static myr_colour colour_of_pixel(uint32_t value) {
    myr_colour land = myr_minimap_colour(MYR_OPEN);
    if (value >= MYR_SHOWS_HOLDER)
        return myr_colour_mix(land, myr_player_colour(value - MYR_SHOWS_HOLDER), 0.3F);
    if (value >= MYR_SHOWS_UNITS) return myr_player_colour(value - MYR_SHOWS_UNITS);
    return value ? myr_minimap_colour(value - MYR_SHOWS_TERRAIN) : MYR_WELL_FILL;
}

bool myr_show_scenario_picture(const myr_lobby_choices *choices, const myr_lobby_choice *scenario, myr_ui *ui,
                               myr_rect rect) {
    size_t index = (size_t)(scenario - choices->scenarios);
    if (index >= MYR_MAX_LOBBY_PICTURES || !choices->pictures[index].exists) return false;
    const myr_thumbnail *picture = &choices->pictures[index];
    float scale = fminf(rect.width / MYR_THUMBNAIL_WIDTH, rect.height / MYR_THUMBNAIL_HEIGHT);
    rect = myr_centred(rect, MYR_THUMBNAIL_WIDTH * scale, MYR_THUMBNAIL_HEIGHT * scale);
    for (uint32_t row = 0; ui->canvas && row < MYR_THUMBNAIL_HEIGHT; row++) {
        for (uint32_t column = 0, length = 0; column < MYR_THUMBNAIL_WIDTH; column += length) {
            length = myr_thumbnail_run(picture, row, column);
            myr_ui_fill(ui,
                        (myr_rect){rect.x + (float)column * scale, rect.y + (float)row * scale,
                                   (float)length * scale, scale},
                        colour_of_pixel(picture->pixels[row][column]));
        }
    }
    return true;
}

typedef struct {
    myr_ui *ui;
    const myr_lobby_choices *choices;
    const char *present;
    const myr_lobby_choice *picked;
} listing;

static void show_button(listing *list, const myr_lobby_choice *choice, myr_rect rect, const char *label) {
    if (myr_ui_button(list->ui, rect, label, myr_chosen_if(strcmp(choice->name, list->present) == 0)))
        list->picked = choice;
}

static void show_game(listing *list, const myr_lobby_choice *game, myr_rect card) {
    show_button(list, game, card, "");
    card = myr_inset(card, 8, 8);
    myr_rect picture = myr_cut_left(&card, MYR_THUMBNAIL_WIDTH, 12), heading = myr_cut_top(&card, 22, 2);
    if (!myr_show_scenario_picture(list->choices, game, list->ui, picture))
        myr_ui_fill(list->ui, picture, MYR_WELL_FILL);
    char title[MYR_MAX_NAME_BYTES];
    myr_text_copy(title, sizeof title, game->name);
    if (game->seats)
        heading.width -= myr_ui_label(list->ui, heading, MYR_FLUSH_RIGHT(MYR_SMALL_TEXT, MYR_FAINT_INK),
                                      game->seats > 1 ? "up to %u players" : "%u player", game->seats);
    myr_ui_label(list->ui, heading, MYR_HEADING, "%s", myr_capitalise(title));
    myr_ui_paragraph(list->ui, card, MYR_CAPTION, game->description);
}

static void show_workloads(listing *list, uint32_t first, myr_rect rect) {
    uint32_t count = list->choices->scenario_count - first;
    myr_ui_label(list->ui, myr_cut_left(&rect, 180, 0), MYR_FAINT, "Benchmark workloads");
    float width = fminf(100, rect.width / (float)MYR_MAX(count, 1U) - 4);
    for (const myr_lobby_choice *it = list->choices->scenarios + first; count--; it++) {
        myr_rect button = myr_cut_left(&rect, width, 4);
        show_button(list, it, button, it->name);
        myr_ui_tooltip(list->ui, button, it->name, MYR_NO_ACTION, it->description);
    }
}

void myr_show_games(myr_app *app, myr_lobby_view *view, myr_ui *ui) {
    myr_request request = {.type = MYR_REQUEST_SETTINGS, .settings = app->online_game.lobby.settings};
    listing list = {ui, &view->choices, request.settings.scenario, NULL};
    uint32_t games = 0;
    while (games < view->choices.scenario_count && !view->choices.scenarios[games].is_workload) games++;

    myr_rect sheet = myr_ui_sheet(ui, 1060, 640, "Choose a game"), buttons = myr_cut_bottom(&sheet, 40, 16);
    show_workloads(&list, games, myr_cut_bottom(&sheet, MYR_ROW, 16));
    myr_visible_rows rows =
        myr_ui_scroll(ui, &sheet, CARD_HEIGHT + MYR_GAP, (games + CARDS_IN_A_ROW - 1) / CARDS_IN_A_ROW,
                      &view->first_game_row);
    myr_rect row = {0};
    for (uint32_t i = rows.first * CARDS_IN_A_ROW; i < MYR_MIN(rows.end * CARDS_IN_A_ROW, games); i++) {
        if (i % CARDS_IN_A_ROW == 0) row = myr_cut_top(&sheet, CARD_HEIGHT, MYR_GAP);
        show_game(&list, &view->choices.scenarios[i],
                  myr_cut_left(&row, floorf((sheet.width - MYR_GAP) / CARDS_IN_A_ROW), MYR_GAP));
    }
    if (myr_ui_back_button(ui, &buttons, "Back") || list.picked ||
        !myr_may_change_settings(&app->online_game))
        view->lists_games = false;
    if (!list.picked) return;
    request.settings.map[0] = '\0';
    myr_text_copy(request.settings.scenario, sizeof request.settings.scenario, list.picked->name);
    myr_session_request(app->online_game.session, &request);
}
