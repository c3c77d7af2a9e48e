#include "client/render/batch.h"

void myr_batch_clear(myr_batch *batch) {
    for (int layer = 0; layer < MYR_LAYER_COUNT; layer++)
        for (int part = 0; part < MYR_LAYER_PARTS; part++) batch->lists[layer][part].count = 0;
}

void myr_batch_free(myr_batch *batch) {
    for (int layer = 0; layer < MYR_LAYER_COUNT; layer++)
        for (int part = 0; part < MYR_LAYER_PARTS; part++) myr_sprites_free(&batch->lists[layer][part]);
    myr_sprites_free(&batch->scratch);
}

void myr_batch_run_hooks(myr_batch *batch, const myr_layer_hook *hooks, size_t count, void *context) {
    for (size_t i = 0; i < count; i++) hooks[i].draw(context, &batch->lists[hooks[i].layer][hooks[i].part]);
}

void myr_batch_sort(myr_batch *batch) {
    myr_sprites_sort_by_y(myr_batch_layer(batch, MYR_LAYER_HULLS), &batch->scratch);
    myr_sprites_sort_by_y(myr_batch_layer(batch, MYR_LAYER_TURRETS), &batch->scratch);
}

uint32_t myr_batch_count_below(const myr_batch *batch, myr_layer layer) {
    uint32_t count = 0;
    for (myr_layer below = 0; below < layer; below++)
        for (int part = 0; part < MYR_LAYER_PARTS; part++) count += batch->lists[below][part].count;
    return count;
}
