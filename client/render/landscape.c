#include "client/render/landscape.h"

#include "shared/base/memory.h"
#include "shared/world/units.h"

#include <stdlib.h>

// A table of units does the sorting, with each piece's number as its id.
static void sort_into_grid(myr_landscape *landscape, const myr_sprites *scenery) {
    myr_units table;
    uint32_t capacity = scenery->count + 1;
    myr_units_init(&table, &(myr_units_config){.map_size = landscape->size, .capacity = capacity});
    for (uint32_t i = 0; i < scenery->count; i++) {
        const myr_sprite *piece = &scenery->items[i];
        myr_units_add(&table, 1U << MYR_SLOT_BITS | i,
                      (myr_point){myr_from_px(piece->x), myr_from_px(piece->y)});
        landscape->reach = MYR_MAX(landscape->reach, myr_from_px((piece->width + piece->height) / 2));
    }
    myr_units_sort(&table, NULL);
    myr_sprites_make_room(&landscape->scenery, table.count);
    for (uint32_t row = 0; row < table.count; row++)
        myr_sprites_add(&landscape->scenery, scenery->items[myr_id_slot(table.id[row])]);
    myr_grid_init(&landscape->grid, landscape->size, capacity);
    myr_grid_copy(&landscape->grid, &table.grid, NULL);
    myr_units_free(&table);
}

myr_landscape *myr_landscape_create(myr_point size, myr_image field, float field_px, myr_sprites scenery) {
    myr_landscape *landscape = MYR_NEW(myr_landscape);
    *landscape = (myr_landscape){.references = 1, .size = size, .field = field, .field_px = field_px};
    sort_into_grid(landscape, &scenery);
    myr_sprites_free(&scenery);
    return landscape;
}

void myr_landscape_hold(myr_landscape **holder, myr_landscape *landscape) {
    myr_landscape *old = *holder;
    if (landscape) atomic_fetch_add(&landscape->references, 1);
    *holder = landscape;
    if (!old || atomic_fetch_sub(&old->references, 1) > 1) return;
    myr_image_free(&old->field);
    myr_sprites_free(&old->scenery);
    myr_grid_free(&old->grid);
    free(old);
}

uint32_t myr_landscape_cull(const myr_landscape *landscape, myr_box box, myr_span *spans) {
    double reach = myr_to_px(landscape->reach);
    myr_box wider = {
        {myr_from_px(myr_to_px(box.low.x) - reach), myr_from_px(myr_to_px(box.low.y) - reach)},
        {myr_from_px(myr_to_px(box.high.x) + reach), myr_from_px(myr_to_px(box.high.y) + reach)}};
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&landscape->grid, wider); myr_grid_next(&walk);) {
        if (walk.span.begin == walk.span.end) continue;
        if (count && (count == MYR_SCENERY_SPANS || spans[count - 1].end == walk.span.begin))
            spans[count - 1].end = walk.span.end;
        else
            spans[count++] = walk.span;
    }
    return count;
}
