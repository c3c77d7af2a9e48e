#include "client/battle/marks.h"

#include "shared/base/memory.h"

#include <stdlib.h>

myr_marks myr_marks_create(uint32_t capacity, float life) {
    return (myr_marks){.sprites = MYR_NEW_ARRAY(myr_sprite, capacity),
                       .born = MYR_NEW_ARRAY(double, capacity),
                       .capacity = capacity,
                       .life = life};
}

void myr_marks_free(myr_marks *marks) {
    free(marks->sprites);
    free(marks->born);
}

void myr_marks_clear(myr_marks *marks) {
    marks->first = marks->end;
}

void myr_marks_add(myr_marks *marks, myr_sprite sprite, double now) {
    if (marks->end - marks->first == marks->capacity) marks->first++;
    marks->sprites[marks->end % marks->capacity] = sprite;
    marks->born[marks->end++ % marks->capacity] = now;
}

uint32_t myr_marks_draw(myr_marks *marks, double now, myr_rect view, float opacity, float share_of_life,
                        myr_sprites *list) {
    while (marks->first < marks->end && now - marks->born[marks->first % marks->capacity] >= marks->life)
        marks->first++;
    uint32_t count = (uint32_t)(marks->end - marks->first), shown = 0;
    uint32_t at = (uint32_t)(marks->first % marks->capacity);
    for (uint32_t newer = count; opacity > 0 && newer; newer--, at = at + 1 < marks->capacity ? at + 1 : 0) {
        if (!myr_sprite_meets(&marks->sprites[at], view)) continue;
        // One that is about to be pushed out fades as an old one does.
        float used = fmaxf((float)(now - marks->born[at]) / (marks->life * share_of_life),
                           (float)newer / (float)marks->capacity);
        if (used >= 1) continue;
        myr_sprite *sprite = myr_sprites_add(list, marks->sprites[at]);
        sprite->tint = myr_colour_fade(sprite->tint, opacity * myr_ramp(used, 1, 0.4F));
        shown++;
    }
    return count - shown;
}
