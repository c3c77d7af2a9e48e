// The renderer's own formats: effects, the atlas's index and its KTX file. What is accepted can be used.
#include "client/render/ktx.h"
#include "client/render/particles.h"
#include "shared/base/paths.h"
#include "tests/fuzz/fuzz.h"

static myr_art missing = {.name = "missing", .box = {-1, -1, 2, 2}, .extent = {2, 2}};
static myr_glyph question = {.character = '?'};

static myr_atlas smallest_atlas(void) {
    myr_atlas atlas = {.art_count = 1, .art = &missing};
    for (int face = 0; face < MYR_ATLAS_FACES; face++) atlas.faces[face] = (myr_face){12, 1, &question};
    return atlas;
}

void myr_fuzz_make_seeds(void) {
    myr_fuzz_seed_file(myr_data_path("effects.json").text);
    myr_atlas atlas = smallest_atlas();
    myr_image image = myr_image_blank(64, 64);
    myr_writer index = {0}, ktx = {0};
    myr_atlas_write(&atlas, &index);
    myr_ktx_write(&image, &ktx);
    myr_fuzz_seed(index.data, index.size);
    myr_fuzz_seed(ktx.data, ktx.size);
    myr_writer_free(&index);
    myr_writer_free(&ktx);
    myr_image_free(&image);
}

static void play(myr_effects *effects) {
    myr_atlas atlas = smallest_atlas();
    myr_effects_bind(effects, &atlas);
    myr_particles *particles = myr_particles_create(effects, 8, 256);
    for (uint32_t i = 0; i < effects->emitter_count; i++)
        myr_particles_play(particles, &effects->emitters[i], MYR_NO_TRANSFORM);
    myr_sprites list = {0};
    myr_particles_advance(particles, 0.5, 0);
    myr_particles_draw(particles, (myr_rect){-1000, -1000, 2000, 2000}, 1, &list);
    MYR_ASSERT(list.count <= 256);
    myr_sprites_free(&list);
    myr_particles_destroy(particles);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static myr_effects effects;
    myr_error error;
    json_t *source = myr_json_parse((const char *)data, size, &error);
    if (source && myr_effects_read(source, &effects, &error)) play(&effects);
    json_decref(source);

    myr_atlas atlas;
    myr_reader reader = myr_reader_over(data, size);
    if (myr_atlas_read(&reader, &atlas, &error)) {
        MYR_ASSERT(myr_atlas_art(&atlas, "tank") && myr_face_glyph(myr_atlas_face(&atlas, 14), '?'));
        myr_atlas_free(&atlas);
    }
    myr_ktx ktx;
    reader = myr_reader_over(data, size);
    if (myr_ktx_read(&reader, &ktx, &error))
        for (int level = 0; level < MYR_ATLAS_LEVELS; level++)
            MYR_ASSERT(ktx.levels[level].blocks + ktx.levels[level].size <= data + size);
    return 0;
}
