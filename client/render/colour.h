// Colours, and the table of colour matrices that sprites refer to by index.
#pragma once

#include "shared/base/limits.h"

#include <stdint.h>

typedef uint32_t myr_colour; // 0xRRGGBBAA, not premultiplied

#define MYR_WHITE 0xffffffffU
#define MYR_BLACK 0x000000ffU

// Each row gives red, green or blue from red, green, blue and one.
typedef struct {
    float rows[3][4];
} myr_colour_matrix;

// Art is magenta where a player's colour goes. Add the player's paint to the last three.
typedef enum {
    MYR_MATRIX_PLAIN,
    MYR_MATRIX_GREY,  // for what is disabled
    MYR_MATRIX_BURNT, // for wrecks
    MYR_MATRIX_TEAM,
    MYR_MATRIX_FLASH = MYR_MATRIX_TEAM + MYR_MAX_PLAYERS,
    MYR_MATRIX_DIMMED = MYR_MATRIX_FLASH + MYR_MAX_PLAYERS,
    MYR_MATRIX_COUNT = MYR_MATRIX_DIMMED + MYR_MAX_PLAYERS
} myr_matrix_index;

// A paint is the usual colour of the player with that number.
enum { MYR_OWN_PAINT = 0, MYR_ENEMY_PAINT = 1, MYR_ALLY_PAINT = 2, MYR_NEUTRAL_PAINT = 7 };
// Gives each player a paint, or with NULL their own again. These three are for the main thread.
void myr_set_player_paints(const uint8_t *paints);
uint32_t myr_player_paint(uint32_t player);
myr_colour myr_player_colour(uint32_t player);
// Multiplies the alpha.
myr_colour myr_colour_fade(myr_colour colour, float opacity);
myr_colour myr_colour_mix(myr_colour from, myr_colour to, float share);

// 1, 1 and white change nothing.
myr_colour_matrix myr_matrix_grade(float saturation, float brightness, myr_colour tint);
void myr_matrix_fill_table(myr_colour_matrix table[MYR_MATRIX_COUNT]);
