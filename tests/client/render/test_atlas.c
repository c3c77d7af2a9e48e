// The atlas that the build made, and the files that it is kept in.
#include <criterion/criterion.h>
#include <string.h>

#include "client/render/effects.h"
#include "client/render/ktx.h"
#include "client/render/method.h"
#include "client/render/packing.h"
#include "shared/base/file.h"
#include "shared/base/text.h"
#include "shared/defs/defs.h"
#include "tests/support/scratch.h"

static myr_atlas atlas;
static myr_error error;

static void load(void) {
    cr_assert(myr_atlas_load(&atlas, &error), "%s", error.text);
}

static void unload(void) {
    myr_atlas_free(&atlas);
}

TestSuite(atlas, .init = load, .fini = unload);

Test(atlas, every_shipped_kind_and_effect_has_its_art) {
    myr_defs *defs = myr_defs_load(NULL, &error);
    cr_assert(defs, "%s", error.text);
    for (const myr_kind *kind = defs->kinds; kind < defs->kinds + defs->count; kind++) {
        cr_assert(myr_atlas_find(&atlas, kind->sprite) && myr_atlas_find(&atlas, kind->icon), "%s",
                  kind->title);
        for (uint32_t mount = 0; mount < kind->turret_count; mount++)
            cr_assert(myr_atlas_find(&atlas, kind->turrets[mount].sprite), "%s", kind->title);
    }
    free(defs);

    static myr_effects effects;
    cr_assert(myr_effects_load(myr_data_path("effects.json").text, &effects, &error), "%s", error.text);
    myr_effects_bind(&effects, &atlas);
    for (const myr_particle_style *style = effects.styles; style < effects.styles + effects.style_count;
         style++)
        for (uint32_t frame = 0; frame < style->animation.frames; frame++)
            cr_assert_neq(style->frames[frame], myr_atlas_art(&atlas, "nonesuch"), "%s", style->sprite);
}

Test(atlas, names_in_latin_greek_and_cyrillic_have_their_letters) {
    const char *names = "Zoë Łukasz Çağrı Øystein Dvořák Ωμέγα Жёлудь Їжак";
    for (uint32_t character; (character = myr_utf8_next(&names));)
        cr_assert(myr_face_glyph(myr_atlas_face(&atlas, 14), character), "U+%04X", character);
}

Test(atlas, no_two_sprites_share_a_texel) {
    for (const myr_art *a = atlas.art; a < atlas.art + atlas.art_count; a++) {
        cr_assert(a->texels.right <= atlas.width && a->texels.bottom <= atlas.height, "%s", a->name);
        for (const myr_art *b = atlas.art; b < a; b++)
            cr_assert(a->texels.right <= b->texels.left || b->texels.right <= a->texels.left ||
                          a->texels.bottom <= b->texels.top || b->texels.bottom <= a->texels.top,
                      "%s and %s", a->name, b->name);
    }
}

Test(atlas, its_index_reads_back_and_a_cut_one_is_refused) {
    myr_writer first = {0}, second = {0};
    myr_atlas_write(&atlas, &first);
    myr_atlas copy;
    myr_reader reader = myr_reader_over(first.data, first.size);
    cr_assert(myr_atlas_read(&reader, &copy, &error));
    myr_atlas_write(&copy, &second);
    cr_assert(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    myr_atlas_free(&copy);
    for (size_t size = 0; size < first.size; size += size / 3 + 1) {
        reader = myr_reader_over(first.data, size);
        cr_assert_not(myr_atlas_read(&reader, &copy, &error), "cut at %zu", size);
    }
    myr_writer_free(&first);
    myr_writer_free(&second);
}

Test(atlas, a_mod_adds_and_replaces_sprites_and_bad_ones_are_named) {
    myr_image small = myr_image_blank(20, 10), wide = myr_image_blank(MYR_MAX_SPRITE_SIDE + 1, 1),
              sheet = {0};
    *myr_image_at(&small, 0, 0) = (myr_pixel){1, 2, 3, 255};
    cr_assert(myr_image_save(myr_scratch_write("mod/tank.png", "").text, &small, &error) &&
              myr_image_save("mod/räder.png", &small, &error) &&
              myr_image_save("mod/wide.png", &wide, &error));
    myr_file whole;
    cr_assert(myr_file_read("mod/tank.png", 1000, &whole, &error));
    myr_scratch_write_bytes("mod/zcut.png", whole.data, whole.size / 2);
    free(whole.data);

    myr_error warning = {0};
    myr_atlas_add_folder(&atlas, &sheet, "mod", &warning);
    cr_assert(strstr(warning.text, "wide.png: 1025 x 1 pixels"), "%s", warning.text);
    cr_assert(myr_atlas_find(&atlas, "räder") && !myr_atlas_find(&atlas, "wide") &&
              !myr_atlas_find(&atlas, "zcut"));
    const myr_art *tank = myr_atlas_find(&atlas, "TANK");
    cr_assert(tank->extent.x == 20 && tank->extent.y == 10);
    cr_assert_eq(
        myr_image_at(&sheet, tank->texels.left + MYR_USUAL_MARGIN, tank->texels.top + MYR_USUAL_MARGIN)
            ->alpha,
        255);
    myr_image_free(&small);
    myr_image_free(&wide);
    myr_image_free(&sheet);
}

Test(ktx, every_level_holds_the_colour_and_a_damaged_file_is_refused) {
    myr_image image = myr_image_blank(128, 64);
    for (uint32_t i = 0; i < 128 * 64; i++) image.pixels[i] = (myr_pixel){255, 0, 0, 200};
    myr_writer file = {0};
    myr_ktx_write(&image, &file);
    myr_ktx ktx;
    myr_reader reader = myr_reader_over(file.data, file.size);
    cr_assert(myr_ktx_read(&reader, &ktx, &error) && ktx.width == 128 && ktx.height == 64);
    for (int level = 0; level < MYR_ATLAS_LEVELS; level++) {
        const uint8_t *block = ktx.levels[level].blocks; // an alpha, then at byte 8 a colour in 5:6:5
        cr_assert(ktx.levels[level].size == 128U * 64 >> 2 * level && block[0] == 200 && block[9] == 0xf8);
    }
    reader = myr_reader_over(file.data, file.size - 1);
    cr_assert(!myr_ktx_read(&reader, &ktx, &error) && strstr(error.text, "level 4"));
    for (size_t byte = 0; byte < 68; byte++) {
        file.data[byte] ^= 0x40;
        reader = myr_reader_over(file.data, file.size);
        cr_assert_not(myr_ktx_read(&reader, &ktx, &error), "byte %zu of the header", byte);
        file.data[byte] ^= 0x40;
    }
    myr_writer_free(&file);
    myr_image_free(&image);
}

Test(methods, the_default_follows_the_last_benchmark_on_that_driver) {
    myr_scratch();
    cr_assert(myr_draw_methods_for("llvmpipe", true).icons == MYR_DRAW_POINTS &&
              myr_draw_methods_for("Other", true).compressed);
    cr_assert(myr_draw_methods_remember(
        "Other", (myr_draw_methods){.sprites = MYR_DRAW_INSTANCED, .icons = MYR_DRAW_EXPANDED}, &error));
    cr_assert(myr_draw_methods_for("Other", true).sprites == MYR_DRAW_INSTANCED &&
              myr_draw_methods_for("Other", true).icons == MYR_DRAW_EXPANDED);
    cr_assert_eq(myr_draw_methods_for("llvmpipe", true).sprites, MYR_DRAW_EXPANDED);
}
