#include "client/render/image.h"

#include "shared/base/bytes.h"
#include "shared/base/file.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

myr_image myr_image_blank(uint32_t width, uint32_t height) {
    return (myr_image){width, height, MYR_NEW_ARRAY(myr_pixel, (size_t)width * height)};
}

void myr_image_free(myr_image *image) {
    free(image->pixels);
    *image = (myr_image){0};
}

void myr_image_paste(myr_image *to, uint32_t x, uint32_t y, const myr_image *from) {
    MYR_ASSERT(x + from->width <= to->width && y + from->height <= to->height);
    for (uint32_t row = 0; row < from->height; row++)
        memcpy(myr_image_at(to, x, y + row), myr_image_at(from, 0, row), from->width * sizeof(myr_pixel));
}

static myr_pixel mean_of_four(const myr_image *image, uint32_t x, uint32_t y) {
    uint32_t red = 0, green = 0, blue = 0, alpha = 0, weights = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        myr_pixel pixel = *myr_image_at(image, MYR_MIN(x + corner % 2, image->width - 1),
                                        MYR_MIN(y + corner / 2, image->height - 1));
        uint32_t weight = pixel.alpha * 256U + 1; // clear pixels count only among themselves
        red += pixel.red * weight;
        green += pixel.green * weight;
        blue += pixel.blue * weight;
        alpha += pixel.alpha;
        weights += weight;
    }
    return (myr_pixel){(uint8_t)((red + weights / 2) / weights), (uint8_t)((green + weights / 2) / weights),
                       (uint8_t)((blue + weights / 2) / weights), (uint8_t)((alpha + 2) / 4)};
}

myr_image myr_image_halve(const myr_image *image) {
    myr_image half = myr_image_blank((image->width + 1) / 2, (image->height + 1) / 2);
    for (uint32_t y = 0; y < half.height; y++)
        for (uint32_t x = 0; x < half.width; x++)
            *myr_image_at(&half, x, y) = mean_of_four(image, 2 * x, 2 * y);
    return half;
}

void myr_image_bleed(myr_image *image) {
    if (image->width == 1 && image->height == 1) return;
    myr_image half = myr_image_halve(image);
    myr_image_bleed(&half);
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) {
            myr_pixel *pixel = myr_image_at(image, x, y), near = *myr_image_at(&half, x / 2, y / 2);
            if (!pixel->alpha) *pixel = (myr_pixel){near.red, near.green, near.blue, 0};
        }
    myr_image_free(&half);
}

static bool decode(myr_file file, uint32_t max_side, myr_image *image, myr_error *error) {
    const stbi_uc *bytes = (const stbi_uc *)file.data;
    int width, height, channels;
    // stb would try every other format that it knows as well.
    if (file.size < 4 || memcmp(bytes, "\x89PNG", 4) != 0) return MYR_FAIL(error, "not a PNG file");
    if (!stbi_info_from_memory(bytes, (int)file.size, &width, &height, &channels))
        return MYR_FAIL(error, "the PNG's header is damaged");
    if ((uint32_t)MYR_MAX(width, height) > max_side)
        return MYR_FAIL(error, "%d x %d pixels is more than %u a side", width, height, max_side);

    stbi_uc *pixels = stbi_load_from_memory(bytes, (int)file.size, &width, &height, &channels, 4);
    if (!pixels) return MYR_FAIL(error, "the PNG is cut short or damaged");
    *image = myr_image_blank((uint32_t)width, (uint32_t)height);
    memcpy(image->pixels, pixels, (size_t)width * (size_t)height * sizeof(myr_pixel));
    stbi_image_free(pixels);
    return true;
}

bool myr_image_load(const char *path, uint32_t max_side, myr_image *image, myr_error *error) {
    myr_file file;
    if (!myr_file_read(path, MYR_MAX_IMAGE_BYTES, &file, error)) return false;
    bool decoded = decode(file, max_side, image, error);
    free(file.data);
    return decoded || MYR_FAIL_IN(error, "%s", path);
}

static void append(void *writer, void *bytes, int size) {
    myr_write_bytes(writer, bytes, (size_t)size);
}

bool myr_image_save(const char *path, const myr_image *image, myr_error *error) {
    myr_writer png = {0};
    bool saved =
        stbi_write_png_to_func(append, &png, (int)image->width, (int)image->height, 4, image->pixels, 0)
            ? myr_file_write(path, png.data, png.size, error)
            : MYR_FAIL(error, "%s: could not encode the picture", path);
    myr_writer_free(&png);
    return saved;
}
