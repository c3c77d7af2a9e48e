#include "client/battle/decals.h"

#include "shared/base/memory.h"

#include <stdlib.h>

myr_decals myr_decals_create(uint32_t capacity, float life) {
    return (myr_decals){.sprites = MYR_NEW_ARRAY(myr_sprite, capacity),
                        .born = MYR_NEW_ARRAY(double, capacity),
                        .capacity = capacity,
                        .life = life};
}

void myr_decals_free(myr_decals *decals) {
    free(decals->sprites);
    free(decals->born);
}

void myr_decals_clear(myr_decals *decals) {
    decals->first = decals->end;
}

void myr_decals_add(myr_decals *decals, myr_sprite sprite, double now) {
    if (decals->end - decals->first == decals->capacity) decals->first++;
    decals->sprites[decals->end % decals->capacity] = sprite;
    decals->born[decals->end++ % decals->capacity] = now;
}

uint32_t myr_decals_draw(myr_decals *decals, double now, myr_rect view, float opacity, float share_of_life,
                         myr_sprites *list) {
    while (decals->first < decals->end &&
           now - decals->born[decals->first % decals->capacity] >= decals->life)
        decals->first++;
    uint32_t count = (uint32_t)(decals->end - decals->first), shown = 0;
    uint32_t at = (uint32_t)(decals->first % decals->capacity);
    for (uint32_t newer = count; opacity > 0 && newer; newer--, at = at + 1 < decals->capacity ? at + 1 : 0) {
        if (!myr_sprite_meets(&decals->sprites[at], view)) continue;
        // One that is about to be pushed out fades as an old one does.
        float used = fmaxf((float)(now - decals->born[at]) / (decals->life * share_of_life),
                           (float)newer / (float)decals->capacity);
        if (used >= 1) continue;
        myr_sprite *sprite = myr_sprites_add(list, decals->sprites[at]);
        sprite->tint = myr_colour_fade(sprite->tint, opacity * myr_ramp(used, 1, 0.4F));
        shown++;
    }
    return count - shown;
}
