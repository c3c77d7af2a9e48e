#include "shared/stream/picture.h"

#include "shared/base/memory.h"
#include "shared/stream/density.h"

void myr_picture_init(myr_picture *picture, const myr_defs *defs, myr_units_config units) {
    *picture = (myr_picture){
        .defs = defs,
        .map_size = units.map_size,
        .unit_opacity = 1,
        .covered = {.high = units.map_size},
        .shells = MYR_RESERVE(myr_shell, MYR_PICTURE_SHELLS),
        .crowds = MYR_RESERVE(myr_crowd, MYR_PICTURE_CROWDS),
        .minimap = MYR_RESERVE(myr_crowd, MYR_PICTURE_CROWDS),
        .effects = MYR_RESERVE(myr_effect, MYR_PICTURE_EFFECTS),
        .player_state = {.player = MYR_SPECTATOR, .buildings = MYR_RESERVE(myr_building, MYR_MAX_BUILDINGS)}};
    for (uint32_t kind = 0; kind < defs->count; kind++)
        units.max_turrets = MYR_MAX(units.max_turrets, defs->kinds[kind].turret_count);
    myr_units_init(&picture->units, &units);
}

void myr_picture_free(myr_picture *picture) {
    if (picture->density_counter) myr_density_counter_destroy(picture->density_counter);
    myr_units_free(&picture->units);
    myr_release(picture->shells);
    myr_release(picture->crowds);
    myr_release(picture->minimap);
    myr_release(picture->effects);
    myr_release(picture->player_state.buildings);
}

void myr_picture_add_shell(myr_picture *picture, myr_shell shell) {
    if (picture->shell_count < MYR_PICTURE_SHELLS) picture->shells[picture->shell_count++] = shell;
}

void myr_picture_add_effect(myr_picture *picture, myr_effect effect) {
    if (picture->effect_count < MYR_PICTURE_EFFECTS) picture->effects[picture->effect_count++] = effect;
}
