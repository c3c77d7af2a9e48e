#include "server/lobby/rotation.h"

#include <stdlib.h>
#include <string.h>

#include "server/lobby/choices.h"
#include "server/lobby/settings.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static bool add_step(myr_lobby *lobby, const char *name, myr_error *error) {
    const myr_catalog *catalog = myr_choices_get(lobby);
    const myr_catalog_entry *map = myr_catalog_find(&catalog->maps, name);
    const myr_catalog_entry *scenario = myr_catalog_find(&catalog->scenarios, name);
    if (!map && !scenario) {
        if (!myr_catalog_find(&catalog->broken, name))
            return MYR_FAIL(error, "the server has no map or scenario \"%.64s\"", name);
        MYR_WARNING("--rotate: %s is broken, and is passed over", name);
        return true;
    }
    myr_setup_options setup = lobby->config.setup;
    setup.map = map ? map->source : NULL;
    if (!map) setup.scenario = scenario->source;
    myr_scenario *loaded = myr_setup_load(&setup, error);
    if (!loaded) return MYR_FAIL_IN(error, "%s", name);
    myr_setup_free(loaded);

    myr_rotation *rotation = &lobby->rotation;
    if (rotation->count == MYR_MAX_LOBBY_CHOICES)
        return MYR_FAIL(error, "there may be at most %d", MYR_MAX_LOBBY_CHOICES);
    rotation->steps = myr_resize(rotation->steps, rotation->count + 1, sizeof *rotation->steps);
    rotation->steps[rotation->count++] = (myr_rotation_step){setup.scenario, setup.map};
    return true;
}

bool myr_rotation_load(myr_lobby *lobby, myr_error *error) {
    if (!lobby->config.options.rotation) return true;
    char *names = myr_copy_text(lobby->config.options.rotation), *rest = names;
    bool is_good = true;
    while (is_good && rest) {
        const char *name = myr_text_trim(strsep(&rest, ","));
        is_good = !*name || add_step(lobby, name, error);
    }
    free(names);
    myr_rotation_go_to(lobby, 0);
    return is_good || MYR_FAIL_IN(error, "--rotate");
}

void myr_rotation_go_to(myr_lobby *lobby, uint32_t turn) {
    myr_rotation *rotation = &lobby->rotation;
    if (!rotation->count) return;
    rotation->turn = turn % rotation->count;
    lobby->config.setup.scenario = rotation->steps[rotation->turn].scenario;
    lobby->config.setup.map = rotation->steps[rotation->turn].map;
    myr_settings_read_first(lobby);
}

void myr_rotation_advance(myr_lobby *lobby, myr_lobby_settings *settings) {
    lobby->config.setup.seed++; // or every lobby that has been empty would offer the same random map
    myr_rotation_go_to(lobby, lobby->rotation.turn + 1);
    memcpy(settings->scenario, lobby->first_settings.scenario, sizeof settings->scenario);
    memcpy(settings->map, lobby->first_settings.map, sizeof settings->map);
}
