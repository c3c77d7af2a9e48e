#include "client/render/colour.h"

#include "client/render/geometry.h"

// Chosen for their distance in CIELAB, to normal eyes and with protanopia, deuteranopia or tritanopia.
// The earlier ones are the furthest apart.
static const myr_colour player_colours[MYR_MAX_PLAYERS] = {
    0x2e86ffff, 0xff6a1aff, 0x78ffd6ff, 0xffec40ff, 0xdd88ccff, 0xbb0000ff, 0x6600ffff, 0xddddffff,
    0x11cc44ff, 0x990099ff, 0xbbff88ff, 0xcc99ffff, 0xaa6677ff, 0x88bbaaff, 0x774466ff, 0x889966ff};

static float channel(myr_colour colour, int index) {
    return (float)(colour >> (24 - 8 * index) & 0xff) / 255;
}

// Each player's number XOR their paint, so that zeros give all their own.
static uint8_t repaintings[MYR_MAX_PLAYERS];

void myr_set_player_paints(const uint8_t *paints) {
    for (uint8_t player = 0; player < MYR_MAX_PLAYERS; player++)
        repaintings[player] = paints ? paints[player] ^ player : 0;
}

uint32_t myr_player_paint(uint32_t player) {
    return (player ^ repaintings[player % MYR_MAX_PLAYERS]) % MYR_MAX_PLAYERS;
}

myr_colour myr_player_colour(uint32_t player) {
    return player_colours[myr_player_paint(player)];
}

myr_colour myr_colour_fade(myr_colour colour, float opacity) {
    return (colour & 0xffffff00) | (uint32_t)((float)(colour & 0xff) * myr_ramp(opacity, 0, 1) + 0.5F);
}

myr_colour myr_colour_mix(myr_colour from, myr_colour to, float share) {
    // Two channels at a time, each in its own 16 bits.
    uint32_t weight = (uint32_t)(myr_ramp(share, 0, 1) * 256), mask = 0x00ff00ff;
    uint32_t even = (from & mask) * (256 - weight) + (to & mask) * weight;
    uint32_t odd = (from >> 8 & mask) * (256 - weight) + (to >> 8 & mask) * weight;
    return (even >> 8 & mask) | (odd & ~mask);
}

myr_colour_matrix myr_matrix_grade(float saturation, float brightness, myr_colour tint) {
    static const float luma[3] = {0.299F, 0.587F, 0.114F};
    myr_colour_matrix matrix = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] =
                myr_lerp(luma[column], row == column ? 1 : 0, saturation) * brightness * channel(tint, row);
    return matrix;
}

// (red + blue) / 2 - green measures how magenta a colour is. It is zero for greys and for the warm and cool
// tones between orange and azure, so those stay as they are while magenta is swapped for the paint.
static myr_colour_matrix repaint(myr_colour paint) {
    static const float magenta[3] = {1, 0, 1}, measure[3] = {0.5F, -1, 0.5F};
    myr_colour_matrix matrix = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] =
                (row == column ? 1.0F : 0.0F) + (channel(paint, row) - magenta[row]) * measure[column];
    return matrix;
}

static myr_colour_matrix then(myr_colour_matrix first, myr_colour_matrix second) {
    myr_colour_matrix both = {0};
    for (int row = 0; row < 3; row++) {
        both.rows[row][3] = second.rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int inner = 0; inner < 3; inner++)
                both.rows[row][column] += second.rows[row][inner] * first.rows[inner][column];
    }
    return both;
}

void myr_matrix_fill_table(myr_colour_matrix table[MYR_MATRIX_COUNT]) {
    const myr_colour_matrix whiten = {{{0.5F, 0, 0, 0.55F}, {0, 0.5F, 0, 0.55F}, {0, 0, 0.5F, 0.55F}}};
    table[MYR_MATRIX_PLAIN] = myr_matrix_grade(1, 1, MYR_WHITE);
    table[MYR_MATRIX_GREY] = myr_matrix_grade(0, 0.8F, MYR_WHITE);
    table[MYR_MATRIX_BURNT] = myr_matrix_grade(0, 0.55F, 0xffe0c4ff);
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        myr_colour_matrix team = repaint(player_colours[player]);
        table[MYR_MATRIX_TEAM + player] = team;
        table[MYR_MATRIX_FLASH + player] = then(team, whiten);
        table[MYR_MATRIX_DIMMED + player] = then(team, myr_matrix_grade(0.6F, 0.6F, MYR_WHITE));
    }
}
