// How far it is to drive from anywhere to the nearest of a few places, and which way.
#pragma once

#include "shared/ai/areas.h"

// Further than any drive, and yet safe to add and to take percentages of.
#define MYR_OUT_OF_REACH ((int64_t)1 << 48)

typedef struct {
    const myr_area_graph *graph;
    uint32_t source_count;
    myr_point sources[MYR_MAX_PLAYERS];
    uint32_t source_areas[MYR_MAX_PLAYERS];
    uint32_t *cost, *next; // of each area: to the nearest source, and the first area on the way there
    uint32_t *queues;
    bool is_detour; // the last search left areas out
} myr_distance_field;

void myr_distance_field_init(myr_distance_field *field, const myr_area_graph *graph);
void myr_distance_field_free(myr_distance_field *field);

// Searches only if the sources are in other areas than last time. The result follows from them alone.
void myr_distance_field_set(myr_distance_field *field, const myr_point *sources, uint32_t count);
// Always searches, and leaves out the areas at whose centres `is_closed` holds.
void myr_distance_field_set_detour(myr_distance_field *field, myr_point source,
                                   bool (*is_closed)(const void *context, myr_point place),
                                   const void *context);
// The straight distance, unless the drive is clearly longer. MYR_OUT_OF_REACH if there is no way.
int64_t myr_driving_distance(const myr_distance_field *field, myr_point from);
// Where a drive toward the sources is, to within a cell, once it has gone so far, or when so much is left.
myr_point myr_drive_for(const myr_distance_field *field, myr_point from, int64_t length);
myr_point myr_drive_until(const myr_distance_field *field, myr_point from, int64_t left);
