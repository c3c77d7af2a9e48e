// A small picture of how a scenario begins, for the lobby.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"

enum { MYR_THUMBNAIL_WIDTH = 120, MYR_THUMBNAIL_HEIGHT = 76 };

// What a pixel shows.
enum {
    MYR_SHOWS_NOTHING,
    MYR_SHOWS_TERRAIN,                       // plus a myr_terrain
    MYR_SHOWS_UNITS = MYR_SHOWS_TERRAIN + 4, // plus a player, as is the next
    MYR_SHOWS_HOLDER = MYR_SHOWS_UNITS + MYR_MAX_PLAYERS,
    MYR_THUMBNAIL_VALUES = MYR_SHOWS_HOLDER + MYR_MAX_PLAYERS
};

typedef struct {
    bool exists;
    uint8_t pixels[MYR_THUMBNAIL_HEIGHT][MYR_THUMBNAIL_WIDTH];
} myr_thumbnail;

// How many pixels from this one on, within its row, are the same.
uint32_t myr_thumbnail_run(const myr_thumbnail *thumbnail, uint32_t row, uint32_t column);

// Row by row, as runs of a value and a length.
void myr_thumbnail_write(const myr_thumbnail *thumbnail, myr_writer *writer);
void myr_thumbnail_read(myr_thumbnail *thumbnail, myr_reader *reader);
