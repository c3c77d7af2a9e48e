#include "shared/world/thumbnail.h"

#include <string.h>

uint32_t myr_thumbnail_run(const myr_thumbnail *thumbnail, uint32_t row, uint32_t column) {
    uint32_t end = column + 1;
    while (end < MYR_THUMBNAIL_WIDTH && thumbnail->pixels[row][end] == thumbnail->pixels[row][column]) end++;
    return end - column;
}

void myr_thumbnail_write(const myr_thumbnail *thumbnail, myr_writer *writer) {
    for (uint32_t row = 0; row < MYR_THUMBNAIL_HEIGHT; row++) {
        for (uint32_t column = 0, length = 0; column < MYR_THUMBNAIL_WIDTH; column += length) {
            length = myr_thumbnail_run(thumbnail, row, column);
            myr_write_varint(writer, thumbnail->pixels[row][column]);
            myr_write_varint(writer, length - 1);
        }
    }
}

void myr_thumbnail_read(myr_thumbnail *thumbnail, myr_reader *reader) {
    thumbnail->exists = true;
    for (uint32_t row = 0; row < MYR_THUMBNAIL_HEIGHT; row++) {
        for (uint32_t column = 0, length = 0; column < MYR_THUMBNAIL_WIDTH; column += length) {
            uint32_t value = myr_read_below(reader, MYR_THUMBNAIL_VALUES);
            length = myr_read_below(reader, MYR_THUMBNAIL_WIDTH - column) + 1;
            memset(&thumbnail->pixels[row][column], (int)value, length);
        }
    }
}
