#include "server/lobby/catalog.h"

#include "shared/base/text.h"

static uint32_t list_choices(uint32_t (*list)(myr_catalog_entry *, uint32_t), myr_lobby_choice *choices) {
    myr_catalog_entry offers[MYR_MAX_LOBBY_CHOICES];
    uint32_t count = list(offers, MYR_MAX_LOBBY_CHOICES);
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = (myr_lobby_choice){.seats = offers[i].seats, .sized = offers[i].sized};
        myr_text_copy(choices[i].name, sizeof choices[i].name, offers[i].name);
        myr_text_copy(choices[i].description, sizeof choices[i].description, offers[i].description);
    }
    return count;
}

bool myr_catalog_has(const myr_lobby_choice *choices, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (myr_names_match(choices[i].name, name)) return true;
    return false;
}

static uint32_t add_own_file(myr_lobby_choice *choices, uint32_t count, const char *name) {
    if (!name[0] || myr_catalog_has(choices, count, name)) return count;
    myr_lobby_choice *own = &choices[MYR_MIN(count, MYR_MAX_LOBBY_CHOICES - 1)];
    *own = (myr_lobby_choice){.description = "The server's own file."};
    myr_text_copy(own->name, sizeof own->name, name);
    return (uint32_t)(own - choices) + 1;
}

const myr_lobby_choices *myr_catalog_choices(myr_lobby *lobby) {
    myr_lobby_choices *choices = &lobby->choices;
    if (choices->scenario_count) return choices;
    const myr_lobby_settings *first = &lobby->first_settings;
    choices->scenario_count = add_own_file(
        choices->scenarios, list_choices(myr_setup_list_scenarios, choices->scenarios), first->scenario);
    choices->map_count =
        add_own_file(choices->maps, list_choices(myr_setup_list_maps, choices->maps), first->map);
    return choices;
}
