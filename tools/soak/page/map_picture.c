#include "tools/soak/page/map_picture.h"

#include "shared/base/memory.h"
#include "tools/map/preview.h"
#include "tools/soak/page/markup.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

// Along the map's longer side. A cell shows one dot, in the colour of the player with most units there.
enum { GROUND_PIXELS = 640, CELLS = 160 };

typedef struct {
    uint32_t units[MYR_MAX_PLAYERS];
    bool has_building;
} cell;

static void write_ground(const myr_map *map, double width, double height, myr_writer *html) {
    myr_writer png = {0};
    myr_preview_png(map, GROUND_PIXELS, &png);
    myr_write_format(
        html,
        "<image width=\"%.2f\" height=\"%.2f\" preserveAspectRatio=\"none\" href=\"data:image/png;base64,",
        width, height);
    size_t room = sodium_base64_encoded_len(png.size, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64((char *)myr_write_space(html, room), room, png.data, png.size,
                      sodium_base64_VARIANT_ORIGINAL);
    html->size--; // takes back the closing zero
    myr_write_format(html, "\"/>");
    myr_writer_free(&png);
}

static bool is_held_by(const cell *it, uint32_t player) {
    for (uint32_t other = 0; other < MYR_MAX_PLAYERS; other++)
        if (it->units[other] > it->units[player] || (other < player && it->units[other] == it->units[player]))
            return false;
    return it->units[player];
}

static void write_dots(const cell *cells, uint32_t player, bool buildings, myr_writer *html) {
    myr_write_format(html, "<path class=\"%s\" color=\"#%06" PRIx32 "\" d=\"",
                     buildings ? "buildings" : "units", myr_preview_player_colour(player));
    for (uint32_t index = 0; index < CELLS * CELLS; index++)
        if (cells[index].has_building == buildings && is_held_by(&cells[index], player))
            myr_write_format(html, "M%" PRIu32 " %" PRIu32 "h0", index % CELLS, index / CELLS);
    myr_write_format(html, "\"/>");
}

void myr_page_draw_map(const myr_frame *frame, myr_writer *html) {
    const myr_map *map = frame->map;
    const myr_units *units = &frame->units;
    double cells_per_tile = (double)CELLS / MYR_MAX(map->columns, map->rows),
           scale = cells_per_tile / MYR_TILE;
    double width = map->columns * cells_per_tile, height = map->rows * cells_per_tile;
    cell *cells = MYR_NEW_ARRAY(cell, (size_t)CELLS * CELLS);
    for (uint32_t row = 0; row < units->count; row++) {
        // A run that broke an invariant may have units off the map.
        myr_point at = myr_point_within(myr_unit_at(units, row), map->size);
        cell *it = &cells[(size_t)(at.y * scale) * CELLS + (size_t)(at.x * scale)];
        it->units[myr_flags_player(units->flags[row])]++;
        it->has_building |=
            (frame->defs->kinds[myr_flags_kind(units->flags[row])].components & MYR_BUILDING) != 0;
    }

    myr_write_format(html, "<figure><figcaption>The map <small>at tick ");
    myr_page_figure(html, frame->tick);
    myr_write_format(html,
                     "; squares are buildings</small></figcaption>"
                     "<svg class=\"map\" viewBox=\"0 0 %.2f %.2f\" role=\"img\" aria-label=\"The map\">",
                     width, height);
    write_ground(map, width, height, html);
    myr_write_format(html, "<g transform=\"translate(.5 .5)\">");
    for (uint32_t player = 0; player < frame->player_count; player++) {
        write_dots(cells, player, true, html);
        write_dots(cells, player, false, html);
    }
    myr_write_format(html, "</g></svg><ul class=\"legend\">");
    for (uint32_t player = 0; player < frame->player_count; player++) {
        char name[32];
        snprintf(name, sizeof name, "player %" PRIu32, player);
        myr_page_key(html, myr_preview_player_colour(player), name);
    }
    myr_write_format(html, "</ul></figure>\n");
    free(cells);
}
