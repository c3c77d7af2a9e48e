// Orders as people and programs write them, such as {"do": "move", "x": 900, "y": 400}. The table of verbs
// says which keys each takes. Only the naming of units differs between scenario files and bot lines.
#pragma once

#include "shared/base/json.h"
#include "shared/defs/defs.h"
#include "shared/map/map.h"
#include "shared/orders/order.h"

typedef bool myr_order_part_reader(void *context, const json_t *object, myr_order *order, myr_error *error);

typedef struct {
    myr_order_source source;
    const myr_defs *defs;
    const myr_map *map;
    bool clamps_points; // a point off the map moves to its edge, and is not refused

    // Keys that the caller reads: those of any order, and those that name units. Each list ends with NULL.
    const char *const *own_keys, *const *unit_keys;
    myr_order_part_reader *read_units, *read_target;
    void *context;
} myr_order_syntax;

// The verb that "do" names; -1, with an error, if there is none that this source may give.
int myr_verb_from_json(const json_t *object, myr_order_source source, myr_error *error);
bool myr_order_from_json(const json_t *object, const myr_order_syntax *syntax, myr_order *order,
                         myr_error *error);

// "x" and "y", which must be there and within the box.
bool myr_point_from_json(const json_t *object, myr_box within, myr_point *point, myr_error *error);
// A list of `count` pairs of x and y, which may lie off the map.
bool myr_points_from_json(const json_t *list, size_t count, myr_point *points, myr_error *error);
// The kind that "type" names. Without that key, `kind` stays as it is.
bool myr_kind_from_json(const json_t *object, const myr_defs *defs, uint8_t *kind, myr_error *error);

// Holds every point of the largest map, and as much again before its origin.
#define MYR_ANY_POINT ((myr_box){{-(1 << 30), -(1 << 30)}, {1 << 30, 1 << 30}})
