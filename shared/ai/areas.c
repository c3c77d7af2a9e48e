#include "shared/ai/areas.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum {
    LEAST_CELL_SHIFT = 2,
    MOST_CELLS_A_SIDE = 64,
    MOST_CELL_SIDE = MYR_MAX_MAP_TILES / MOST_CELLS_A_SIDE,
    MOST_AREAS_IN_A_CELL = 16, // any more count as part of the last, which errs toward trying to get there
};

static const int32_t step_across[MYR_AREA_SIDES] = {1, 0, -1, 0}, step_down[MYR_AREA_SIDES] = {0, 1, 0, -1};

// One cell, while it is split into areas. Its tiles are counted row by row.
typedef struct {
    int32_t left, top, width, height;
    bool is_unclaimed[MOST_CELL_SIDE * MOST_CELL_SIDE];
} cell_ground;

static bool is_passable(const myr_area_graph *graph, int32_t column, int32_t row) {
    myr_terrain terrain = myr_map_tile(graph->map, column, row);
    return graph->is_sea ? terrain == MYR_WATER : myr_terrain_is_passable(terrain);
}

static size_t tile_index(const myr_area_graph *graph, int32_t column, int32_t row) {
    return (size_t)row * graph->map->columns + (size_t)column;
}

static myr_point middle_of(const cell_ground *ground) {
    return myr_tile_centre(ground->left + ground->width / 2, ground->top + ground->height / 2);
}

// Flood fills from one tile. Returns the point of the area that is nearest to the middle of the cell.
static myr_point claim_area(myr_area_graph *graph, cell_ground *ground, int32_t first, uint8_t index) {
    int32_t stack[MOST_CELL_SIDE * MOST_CELL_SIDE], depth = 0;
    myr_point middle = middle_of(ground), centre = {0};
    int64_t least = INT64_MAX;
    ground->is_unclaimed[first] = false;
    stack[depth++] = first;
    while (depth) {
        int32_t tile = stack[--depth], x = tile % ground->width, y = tile / ground->width;
        // Most of a map is in the first area of its cell, and takes no memory while it is not written.
        if (index) graph->index_of_tile[tile_index(graph, ground->left + x, ground->top + y)] = index;
        myr_point at = myr_tile_centre(ground->left + x, ground->top + y);
        if (myr_distance_squared(at, middle) < least) {
            least = myr_distance_squared(at, middle);
            centre = at;
        }
        for (uint32_t side = 0; side < MYR_AREA_SIDES; side++) {
            int32_t next_x = x + step_across[side], next_y = y + step_down[side];
            if (next_x < 0 || next_y < 0 || next_x >= ground->width || next_y >= ground->height) continue;
            int32_t next = next_y * ground->width + next_x;
            if (!ground->is_unclaimed[next]) continue;
            ground->is_unclaimed[next] = false;
            stack[depth++] = next;
        }
    }
    return centre;
}

static void add_area(myr_area_graph *graph, uint32_t cell, myr_point centre) {
    graph->areas[graph->count] = (myr_area){
        .centre = myr_point_within(centre, graph->map->size), .cell = cell, .region = graph->count};
    graph->count++;
}

static void split_cell(myr_area_graph *graph, uint32_t cell, cell_ground *ground) {
    const myr_map *map = graph->map;
    ground->left = (int32_t)(cell % graph->columns << graph->cell_shift);
    ground->top = (int32_t)(cell / graph->columns << graph->cell_shift);
    ground->width = MYR_MIN(1 << graph->cell_shift, (int32_t)map->columns - ground->left);
    ground->height = MYR_MIN(1 << graph->cell_shift, (int32_t)map->rows - ground->top);
    int32_t tiles = ground->width * ground->height;
    for (int32_t y = 0; y < ground->height && map->tiles; y++)
        for (int32_t x = 0; x < ground->width; x++)
            ground->is_unclaimed[y * ground->width + x] =
                is_passable(graph, ground->left + x, ground->top + y);
    if (!map->tiles || !memchr(ground->is_unclaimed, false, (size_t)tiles)) {
        add_area(graph, cell, middle_of(ground));
        return;
    }
    for (int32_t tile = 0, found = 0; tile < tiles; tile++) {
        if (!ground->is_unclaimed[tile]) continue;
        myr_point centre = claim_area(graph, ground, tile, (uint8_t)MYR_MIN(found, MOST_AREAS_IN_A_CELL - 1));
        if (found++ < MOST_AREAS_IN_A_CELL) add_area(graph, cell, centre);
    }
}

static uint32_t area_of_tile(const myr_area_graph *graph, int32_t column, int32_t row) {
    if (!is_passable(graph, column, row)) return MYR_NO_AREA;
    uint32_t cell =
        ((uint32_t)row >> graph->cell_shift) * graph->columns + ((uint32_t)column >> graph->cell_shift);
    return graph->first_of_cell[cell] + graph->index_of_tile[tile_index(graph, column, row)];
}

// Until all areas are linked, `region` is the parent in a union-find forest.
static uint32_t find_region(myr_area *areas, uint32_t area) {
    while (areas[area].region != area) area = areas[area].region = areas[areas[area].region].region;
    return area;
}

static void add_link(myr_area_graph *graph, uint32_t from, uint32_t side, uint32_t to) {
    graph->areas[from].links[side] |= (uint16_t)(1U << (to - graph->first_of_cell[graph->areas[to].cell]));
}

static void link_across(myr_area_graph *graph, int32_t column, int32_t row, uint32_t side) {
    uint32_t here = area_of_tile(graph, column, row),
             there = area_of_tile(graph, column + step_across[side], row + step_down[side]);
    if (here == MYR_NO_AREA || there == MYR_NO_AREA) return;
    add_link(graph, here, side, there);
    add_link(graph, there, side + 2, here);
    uint32_t region = find_region(graph->areas, here);
    graph->areas[find_region(graph->areas, there)].region = region;
}

static void link_areas(myr_area_graph *graph) {
    int32_t side = 1 << graph->cell_shift, columns = (int32_t)graph->map->columns,
            rows = (int32_t)graph->map->rows;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = side - 1; column < columns; column += side) link_across(graph, column, row, 0);
        if (row % side != side - 1) continue;
        for (int32_t column = 0; column < columns; column++) link_across(graph, column, row, 1);
    }
    for (uint32_t i = 0; i < graph->count; i++) graph->areas[i].region = find_region(graph->areas, i);
}

static myr_area_graph *create_graph(const myr_map *map, bool is_sea) {
    myr_area_graph *graph = MYR_NEW(myr_area_graph);
    graph->map = map;
    graph->is_sea = is_sea;
    graph->cell_shift = LEAST_CELL_SHIFT;
    while ((MYR_MAX(map->columns, map->rows) - 1) >> graph->cell_shift >= MOST_CELLS_A_SIDE)
        graph->cell_shift++;
    graph->columns = ((map->columns - 1) >> graph->cell_shift) + 1;
    graph->rows = ((map->rows - 1) >> graph->cell_shift) + 1;
    uint32_t cells = graph->columns * graph->rows;
    graph->areas = MYR_NEW_ARRAY(myr_area, (size_t)cells * (map->tiles ? MOST_AREAS_IN_A_CELL : 1));
    graph->first_of_cell = MYR_NEW_ARRAY(uint32_t, cells + 1);
    graph->index_of_tile = MYR_NEW_ARRAY(uint8_t, (size_t)map->columns * map->rows);
    cell_ground ground;
    for (uint32_t cell = 0; cell < cells; cell++) {
        split_cell(graph, cell, &ground);
        graph->first_of_cell[cell + 1] = graph->count;
    }
    link_areas(graph);
    return graph;
}

myr_area_graph *myr_area_graph_create(const myr_map *map) {
    myr_area_graph *graph = create_graph(map, false);
    if (map->tiles && memchr(map->tiles, MYR_WATER, (size_t)map->columns * map->rows))
        graph->sea = create_graph(map, true);
    return graph;
}

static void destroy_graph(myr_area_graph *graph) {
    if (!graph) return;
    free(graph->areas);
    free(graph->first_of_cell);
    free(graph->index_of_tile);
    free(graph);
}

void myr_area_graph_destroy(myr_area_graph *graph) {
    if (graph) destroy_graph(graph->sea);
    destroy_graph(graph);
}

uint32_t myr_area_at(const myr_area_graph *graph, myr_point point) {
    return area_of_tile(graph, point.x >> MYR_TILE_SHIFT, point.y >> MYR_TILE_SHIFT);
}

uint32_t myr_first_area_beside(const myr_area_graph *graph, uint32_t area, uint32_t side) {
    int32_t step = step_down[side] * (int32_t)graph->columns + step_across[side];
    return graph->first_of_cell[(int32_t)graph->areas[area].cell + step];
}

bool myr_are_cut_off(const myr_area_graph *graph, myr_point a, myr_point b) {
    uint32_t one = myr_area_at(graph, a), other = myr_area_at(graph, b);
    return one != MYR_NO_AREA && other != MYR_NO_AREA &&
           graph->areas[one].region != graph->areas[other].region;
}
