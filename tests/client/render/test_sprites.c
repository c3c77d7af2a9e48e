// Sorting, cropping and culling.
#include <criterion/criterion.h>

#include "client/render/landscape.h"
#include "shared/base/random.h"

Test(sprites, sorting_by_y_is_stable_at_any_spread) {
    myr_rng rng = {1};
    myr_sprites list = {0}, scratch = {0};
    for (uint32_t spread = 1; spread <= 1 << 20; spread *= 32) {
        list.count = 0;
        for (uint32_t i = 0; i < 2000; i++)
            myr_sprites_add(&list, (myr_sprite){.y = (float)myr_rng_below(&rng, spread) - 300, .tint = i});
        myr_sprites_sort_by_y(&list, &scratch);
        cr_assert_eq(list.count, 2000);
        for (const myr_sprite *next = list.items + 1; next < list.items + list.count; next++)
            cr_assert(next[-1].y < next->y || (next[-1].y == next->y && next[-1].tint < next->tint));
    }
    myr_sprites_free(&list);
    myr_sprites_free(&scratch);
}

Test(sprites, cropping_cuts_the_texels_with_the_box) {
    myr_sprite sprite = {.x = 50, .y = 20, .width = 100, .height = 40, .texels = {200, 100, 400, 180}};
    cr_assert(myr_sprite_crop(&sprite, (myr_rect){25, -5, 500, 15}));
    cr_assert(sprite.x == 62.5F && sprite.y == 5 && sprite.width == 75 && sprite.height == 10);
    myr_texels left = sprite.texels;
    cr_assert(left.left == 250 && left.top == 100 && left.right == 400 && left.bottom == 120);
    cr_assert_not(myr_sprite_crop(&sprite, (myr_rect){0, 10, 500, 500}));
}

static myr_landscape *scatter(myr_rng *rng, uint32_t width, uint32_t height, uint32_t count) {
    myr_sprites scenery = {0};
    for (uint32_t i = 0; i < count; i++) {
        myr_sprite *piece = myr_sprites_add(&scenery, (myr_sprite){.x = (float)myr_rng_below(rng, width)});
        piece->y = (float)myr_rng_below(rng, height);
        piece->width = piece->height = (float)myr_rng_below(rng, 900);
    }
    return myr_landscape_create((myr_point){myr_from_px(width), myr_from_px(height)}, (myr_image){0}, 256,
                                scenery);
}

// Returns how many pieces are kept.
static uint32_t assert_none_is_missed(const myr_landscape *landscape, myr_rect view) {
    myr_span spans[MYR_SCENERY_SPANS];
    myr_box box = {{myr_from_px(view.x), myr_from_px(view.y)},
                   {myr_from_px(view.x + view.width), myr_from_px(view.y + view.height)}};
    uint32_t count = myr_landscape_cull(landscape, box, spans), span = 0, kept = 0, missed = 0;
    for (uint32_t i = 0; i < landscape->scenery.count; i++) {
        while (span < count && spans[span].end <= i) span++;
        bool is_kept = span < count && spans[span].begin <= i;
        kept += is_kept;
        missed += !is_kept && myr_sprite_meets(&landscape->scenery.items[i], view);
    }
    cr_assert_eq(missed, 0);
    return kept;
}

Test(sprites, culling_scenery_misses_nothing_that_brute_force_finds) {
    static const uint32_t sizes[][2] = {{3000, 2000}, {100000, 100000}, {20000, 1000000}};
    myr_rng rng = {3};
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
        uint32_t width = sizes[i][0], height = sizes[i][1];
        myr_landscape *landscape = scatter(&rng, width, height, 20000);
        cr_assert_eq(landscape->scenery.count, 20000);
        for (int round = 0; round < 40; round++) {
            myr_rect view = {.x = (float)myr_rng_below(&rng, width) - 2000};
            view.y = (float)myr_rng_below(&rng, height) - 2000;
            view.width = (float)myr_rng_below(&rng, width / 2);
            view.height = (float)myr_rng_below(&rng, height);
            assert_none_is_missed(landscape, view);
        }
        if (i) cr_assert_lt(assert_none_is_missed(landscape, (myr_rect){9000, 9000, 2000, 2000}), 200);
        myr_landscape_hold(&landscape, NULL);
    }
}
