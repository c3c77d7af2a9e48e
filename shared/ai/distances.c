#include "shared/ai/distances.h"

#include <stdlib.h>

#include "shared/base/memory.h"

#define UNREACHED UINT32_MAX
#define CLOSED 0 // a cost that no step can better, as at a source

// Steps between cells cost one of two amounts. So two queues, each in order by itself, do the work of a heap.
enum { STRAIGHT, DIAGONAL, STEP_KINDS };
static const uint32_t step_cost[STEP_KINDS] = {5, 7};

typedef struct {
    uint32_t *areas;
    uint32_t head, tail;
} area_queue;

void myr_distance_field_init(myr_distance_field *field, const myr_area_graph *graph) {
    size_t room = (size_t)graph->count + 1;
    *field = (myr_distance_field){.graph = graph,
                                  .cost = MYR_NEW_ARRAY(uint32_t, room),
                                  .next = MYR_NEW_ARRAY(uint32_t, room),
                                  .queues = MYR_NEW_ARRAY(uint32_t, STEP_KINDS * room)};
}

void myr_distance_field_free(myr_distance_field *field) {
    free(field->cost);
    free(field->next);
    free(field->queues);
}

// For a point in water or a wall, the nearest area of the cells round it.
static uint32_t area_near(const myr_area_graph *graph, myr_point point) {
    uint32_t nearest = myr_area_at(graph, point), shift = graph->cell_shift + MYR_TILE_SHIFT;
    if (nearest != MYR_NO_AREA) return nearest;
    point = myr_point_within(point, graph->map->size);
    uint32_t column = (uint32_t)point.x >> shift, row = (uint32_t)point.y >> shift;
    uint32_t left = MYR_MAX(column, 1) - 1, end = MYR_MIN(column + 2, graph->columns);
    int64_t least = INT64_MAX;
    for (uint32_t y = MYR_MAX(row, 1) - 1; y < MYR_MIN(row + 2, graph->rows); y++) {
        const uint32_t *first = graph->first_of_cell + (size_t)y * graph->columns;
        for (uint32_t area = first[left]; area < first[end]; area++) {
            int64_t distance = myr_distance_squared(point, graph->areas[area].centre);
            if (distance >= least) continue;
            least = distance;
            nearest = area;
        }
    }
    return nearest;
}

static void relax(myr_distance_field *field, area_queue *queues, uint32_t step, uint32_t from, uint32_t to) {
    uint32_t cost = field->cost[from] + step_cost[step];
    if (cost >= field->cost[to]) return;
    field->cost[to] = cost;
    field->next[to] = from;
    queues[step].areas[queues[step].tail++] = to;
}

static uint32_t first_linked(const myr_area_graph *graph, uint32_t area, uint32_t side, uint32_t links) {
    return myr_first_area_beside(graph, area, side) + (uint32_t)__builtin_ctz(links);
}

// A diagonal step is a straight one and then one to either hand.
static void relax_neighbours(myr_distance_field *field, area_queue *queues, uint32_t area) {
    const myr_area_graph *graph = field->graph;
    for (uint32_t side = 0; side < MYR_AREA_SIDES; side++) {
        for (uint32_t links = graph->areas[area].links[side]; links; links &= links - 1) {
            uint32_t beside = first_linked(graph, area, side, links);
            relax(field, queues, STRAIGHT, area, beside);
            for (uint32_t hand = (side + 1) % 2; hand < MYR_AREA_SIDES; hand += 2)
                for (uint32_t onward = graph->areas[beside].links[hand]; onward; onward &= onward - 1)
                    relax(field, queues, DIAGONAL, area, first_linked(graph, beside, hand, onward));
        }
    }
}

static uint32_t cost_at_head(const myr_distance_field *field, const area_queue *queue) {
    return queue->head < queue->tail ? field->cost[queue->areas[queue->head]] : UNREACHED;
}

// Dijkstra's search. Costs only rise as it goes, so an area enters each queue at most once.
static void search(myr_distance_field *field) {
    area_queue queues[STEP_KINDS] = {{.areas = field->queues},
                                     {.areas = field->queues + field->graph->count}};
    for (uint32_t i = 0; i < field->source_count; i++) {
        uint32_t area = field->source_areas[i];
        if (area == MYR_NO_AREA || !field->cost[area]) continue;
        field->cost[area] = 0;
        queues[STRAIGHT].areas[queues[STRAIGHT].tail++] = area;
    }
    for (;;) {
        area_queue *cheaper =
            &queues[cost_at_head(field, &queues[DIAGONAL]) < cost_at_head(field, &queues[STRAIGHT])];
        if (cheaper->head == cheaper->tail) return;
        relax_neighbours(field, queues, cheaper->areas[cheaper->head++]);
    }
}

void myr_distance_field_set(myr_distance_field *field, const myr_point *sources, uint32_t count) {
    bool has_changed = field->is_detour || count != field->source_count;
    field->is_detour = false;
    field->source_count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t area = area_near(field->graph, sources[i]);
        has_changed |= area != field->source_areas[i];
        field->source_areas[i] = area;
        field->sources[i] = sources[i];
    }
    if (!has_changed) return;
    for (uint32_t area = 0; area < field->graph->count; area++) field->cost[area] = UNREACHED;
    search(field);
}

void myr_distance_field_set_detour(myr_distance_field *field, myr_point source,
                                   bool (*is_closed)(const void *context, myr_point place),
                                   const void *context) {
    const myr_area_graph *graph = field->graph;
    field->is_detour = true;
    field->source_count = 1;
    field->sources[0] = source;
    field->source_areas[0] = area_near(graph, source);
    for (uint32_t area = 0; area < graph->count; area++)
        field->cost[area] = area != field->source_areas[0] && is_closed(context, graph->areas[area].centre)
                                ? CLOSED
                                : UNREACHED;
    search(field);
    for (uint32_t area = 0; area < graph->count; area++)
        if (area != field->source_areas[0] && field->cost[area] == CLOSED) field->cost[area] = UNREACHED;
}

static bool is_reached(const myr_distance_field *field, uint32_t area) {
    return field->source_count && area != MYR_NO_AREA && field->cost[area] != UNREACHED;
}

static int64_t cell_side(const myr_distance_field *field) {
    return (int64_t)MYR_TILE << field->graph->cell_shift;
}

static int64_t length_from(const myr_distance_field *field, uint32_t area) {
    return field->cost[area] * cell_side(field) / step_cost[STRAIGHT];
}

int64_t myr_driving_distance(const myr_distance_field *field, myr_point from) {
    uint32_t area = area_near(field->graph, from);
    if (!is_reached(field, area)) return MYR_OUT_OF_REACH;
    int64_t straight = INT64_MAX;
    for (uint32_t i = 0; i < field->source_count; i++)
        straight = MYR_MIN(straight, myr_distance(from, field->sources[i]));
    // Steps in eight directions are up to 8 % too long, and either end may be anywhere in its cell.
    return MYR_MAX(straight, length_from(field, area) * 92 / 100 - cell_side(field) * 3 / 2);
}

myr_point myr_drive_until(const myr_distance_field *field, myr_point from, int64_t left) {
    uint32_t area = area_near(field->graph, from);
    if (!is_reached(field, area)) return from;
    while (field->cost[area] && length_from(field, area) > left) area = field->next[area];
    return field->graph->areas[area].centre;
}

myr_point myr_drive_for(const myr_distance_field *field, myr_point from, int64_t length) {
    uint32_t area = area_near(field->graph, from);
    return is_reached(field, area) ? myr_drive_until(field, from, length_from(field, area) - length) : from;
}
