// Unit kinds. Lengths are px, times seconds and angles degrees, as a modder writes them.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/error.h"
#include "shared/base/limits.h"

// What a kind is made of. Systems ask for components, never for a kind by name.
typedef enum {
    MYR_MOBILE = 1 << 0,
    MYR_ARMED = 1 << 1,    // has turrets
    MYR_BUILDING = 1 << 2, // stands on tiles and blocks them
    MYR_BUILDER = 1 << 3,  // places the buildings in `makes`
    MYR_FACTORY = 1 << 4,  // turns out the units in `makes`
    MYR_INCOME = 1 << 5,
    MYR_EXTRACTOR = 1 << 6, // may stand only on a resource point
    MYR_VITAL = 1 << 7,     // its owner loses with the last of these
} myr_component;

// A rectangle that turns with the hull; +x is forward.
typedef struct {
    float x, y, length, width;
    float damage_factor;
} myr_hit_box;

typedef struct {
    float x, y;   // where it is drawn on the hull; shells and ranges count from the unit's centre
    float muzzle; // the barrel's length, for drawing
    float range, min_range, turn_rate, reload, shell_speed, damage;
    float spread; // the whole cone
    float splash; // a radius, or 0
    bool arcs;    // the shell flies over walls and hulls, and bursts where it was aimed
    char sprite[MYR_MAX_NAME_BYTES];
} myr_turret_def;

typedef struct {
    char name[MYR_MAX_NAME_BYTES], title[MYR_MAX_NAME_BYTES], description[160];
    char sprite[MYR_MAX_NAME_BYTES], icon[MYR_MAX_NAME_BYTES];
    uint32_t components;
    float health, sight, mass;
    float radius; // two units keep the sum of their radii apart
    float speed, acceleration, braking, turn_rate;
    uint32_t turret_count, hit_box_count;
    myr_turret_def turrets[MYR_MAX_TURRETS];
    myr_hit_box hit_boxes[MYR_MAX_HIT_BOXES];

    uint32_t footprint; // a building's side, in tiles
    uint32_t clearance; // the narrowest gap that its routes lead through, in tiles
    uint32_t cost;      // of one unit
    uint32_t squad;     // how many a factory turns out at a time
    float build_time;   // of a building or a squad
    float income;       // per second
    bool makes[MYR_MAX_KINDS];
} myr_kind;

typedef struct {
    uint32_t count;
    myr_kind kinds[MYR_MAX_KINDS];
} myr_defs;

// The shipped kinds, then those of `extra_path` unless that is NULL. Release with free(); NULL on failure.
myr_defs *myr_defs_load(const char *extra_path, myr_error *error);
// Adds or replaces kinds from the text of a definitions file.
bool myr_defs_add(myr_defs *defs, const char *json, size_t size, myr_error *error);
bool myr_defs_add_file(myr_defs *defs, const char *path, myr_error *error);
// In any letter case; -1 if there is none.
int myr_defs_find(const myr_defs *defs, const char *name);

// The versioned form that goes to clients and into match files. Reading checks every value.
void myr_defs_write(const myr_defs *defs, myr_writer *writer);
myr_defs *myr_defs_read(myr_reader *reader, myr_error *error);
