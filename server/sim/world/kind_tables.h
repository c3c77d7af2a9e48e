// The unit definitions as the kernels read them: one table for each field, indexed by kind.
// Lengths are in myr_fixed and angles in myr_angle, also where the type is float; times are ticks.
#pragma once

#include "server/sim/pathfinding/cost_grid.h"
#include "shared/base/fixed.h"
#include "shared/defs/defs.h"

// Any byte is a safe index, as the idle lanes of a batch may hold anything.
enum { MYR_KIND_TABLE = 256 };

// Units beyond these sizes are bulky. They are found through a map of their own, and widen no other search.
#define MYR_LARGEST_COMMON_RADIUS (128 * MYR_PX)
#define MYR_LARGEST_COMMON_HULL (176 * MYR_PX)

// A unit stands against a body when no more than this lies between them.
#define MYR_POINT_BLANK (192 * MYR_PX)

enum { MYR_RELOAD_STEPS = 1024 }; // in a tick

// For one mount. Kinds without it have no range.
typedef struct {
    float range[MYR_KIND_TABLE], min_range[MYR_KIND_TABLE];
    myr_fixed search_radius[MYR_KIND_TABLE]; // past both its range and its unit's sight
    int32_t turn[MYR_KIND_TABLE];
    int32_t reload[MYR_KIND_TABLE]; // in steps of a tick
    int32_t spread[MYR_KIND_TABLE];
    uint8_t hits[MYR_KIND_TABLE];
} myr_turret_tables;

// Shells of many mounts share a batch, so these are indexed by mount * MYR_KIND_TABLE + kind.
typedef struct {
    float speed[MYR_MAX_TURRETS * MYR_KIND_TABLE];
    int32_t arcs[MYR_MAX_TURRETS * MYR_KIND_TABLE]; // a mask
} myr_shell_tables;

// For one hit box. Kinds without it have a negative length.
typedef struct {
    float x[MYR_KIND_TABLE], y[MYR_KIND_TABLE], half_length[MYR_KIND_TABLE], half_width[MYR_KIND_TABLE];
} myr_hit_box_tables;

typedef struct {
    float speed[MYR_KIND_TABLE], acceleration[MYR_KIND_TABLE], braking[MYR_KIND_TABLE];
    int32_t turn[MYR_KIND_TABLE];
    float radius[MYR_KIND_TABLE];   // negative for a building, whose tiles keep others away
    float overhang[MYR_KIND_TABLE]; // of the hull's nose or tail beyond the radius
    float mass[MYR_KIND_TABLE];
    float sight[MYR_KIND_TABLE];
    myr_fixed hull_reach[MYR_KIND_TABLE]; // from the centre to the farthest corner of a hit box
    myr_fixed body[MYR_KIND_TABLE];       // the radius, as far as the hull fills it
    bool bulky[MYR_KIND_TABLE];
    uint8_t movement_class[MYR_KIND_TABLE]; // an index into `classes`
    // That with the same surface and a clearance of 1. Routes keep a wide kind from narrow gaps, but walls
    // hold all alike.
    int32_t wall_class[MYR_KIND_TABLE];
    int32_t flies[MYR_KIND_TABLE];                                     // a mask
    myr_movement_class classes[MYR_SURFACE_COUNT * MYR_MAX_CLEARANCE]; // those that some kind has
    uint32_t class_count, widest_clearance;
    myr_turret_tables turrets[MYR_MAX_TURRETS];
    myr_shell_tables shells;
    myr_hit_box_tables hit_boxes[MYR_MAX_HIT_BOXES];
    myr_fixed longest_shell_reach; // the most that one shell covers in a tick, flying or bursting
    uint32_t most_shells_per_unit; // in flight at once
} myr_kind_tables;

// What the living units' kinds ask of a tick. It spares work, and changes no result.
typedef struct {
    myr_fixed common_radius, common_hull; // the largest
    uint32_t most_turrets, most_hit_boxes;
    uint32_t wall_classes; // a bit for each
    bool has_bulky, outranges_sight, has_aircraft, has_repairers;
    bool has_short_guns; // some may stand against a body whose centre is out of their range
} myr_kinds_present;

void myr_kind_tables_init(myr_kind_tables *tables, const myr_defs *defs, const myr_map *map);
// A bit for each class that some kinds have, or whatever they can make, however indirectly. Adds those
// products to `kinds`.
uint32_t myr_classes_descending_from(const myr_kind_tables *tables, const myr_defs *defs,
                                     bool kinds[MYR_MAX_KINDS]);
myr_kinds_present myr_find_kinds_present(const myr_kind_tables *tables, const myr_defs *defs,
                                         const uint32_t *alive_of_kind);
