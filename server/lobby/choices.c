#include "server/lobby/choices.h"

#include "shared/base/text.h"

bool myr_choices_load(myr_lobby *lobby, myr_error *error) {
    myr_lobby_config *config = &lobby->config;
    myr_catalog_add_shipped(&lobby->catalog);
    if (config->options.library &&
        !myr_catalog_add_library(&lobby->catalog, config->options.library, config->setup.defs, error))
        return MYR_FAIL_IN(error, "--library");
    myr_catalog_add_chosen(&lobby->catalog, &config->setup);
    return true;
}

// Only a library can fail, and that is loaded when the lobby opens.
const myr_catalog *myr_choices_get(myr_lobby *lobby) {
    if (!lobby->catalog.scenarios.count) myr_choices_load(lobby, &(myr_error){0});
    return &lobby->catalog;
}

static uint32_t fill_page(const myr_catalog_list *list, uint32_t first, myr_lobby_choice *choices) {
    uint32_t count = 0;
    for (; count < MYR_CHOICES_PER_PAGE && first + count < list->count; count++) {
        const myr_catalog_entry *entry = &list->entries[first + count];
        choices[count] = (myr_lobby_choice){
            .seats = entry->seats, .sized = entry->sized, .is_workload = entry->is_workload};
        myr_text_copy(choices[count].name, sizeof choices[count].name, entry->name);
        myr_text_copy(choices[count].description, sizeof choices[count].description, entry->description);
    }
    return count;
}

// One at a time and only over an idle link, so that no answer waits behind them.
static void send_picture(const myr_catalog_list *scenarios, myr_member *member) {
    if (member->pictures_sent >= MYR_MIN(scenarios->count, (uint32_t)MYR_MAX_LOBBY_PICTURES) ||
        myr_connection_backlog(member->connection))
        return;
    uint32_t index = member->pictures_sent++;
    const myr_thumbnail *picture = scenarios->entries[index].picture;
    if (picture)
        myr_connection_send(member->connection,
                            &(myr_server_message){.kind = MYR_SERVER_PICTURE, .picture = {index, *picture}});
}

void myr_choices_send(myr_lobby *lobby, myr_member *member) {
    const myr_catalog *catalog = myr_choices_get(lobby);
    uint32_t first = member->choices_sent;
    if (first >= MYR_MAX(catalog->scenarios.count, catalog->maps.count)) {
        send_picture(&catalog->scenarios, member);
        return;
    }
    myr_server_message message = {.kind = MYR_SERVER_CHOICES};
    myr_choices_page *page = &message.choices;
    page->first = first;
    page->scenario_count = fill_page(&catalog->scenarios, first, page->scenarios);
    page->map_count = fill_page(&catalog->maps, first, page->maps);
    myr_connection_send(member->connection, &message);
    member->choices_sent += MYR_CHOICES_PER_PAGE;
}
