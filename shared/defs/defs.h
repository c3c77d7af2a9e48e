// Unit kinds. Lengths are px, times seconds and angles degrees, as a modder writes them.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/error.h"
#include "shared/base/limits.h"
#include "shared/map/map.h"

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
    MYR_REPAIRER = 1 << 8,  // has a `repair`
} myr_component;

// What a kind moves over. Stored definitions hold these numbers.
typedef enum {
    MYR_OVER_LAND,
    MYR_OVER_LAND_AND_WATER,
    MYR_OVER_WATER,
    MYR_OVER_ANYTHING, // it flies
    MYR_SURFACE_COUNT
} myr_surface;

// The sounds that a kind or a turret may name. Stored definitions hold these numbers: add at the end only.
#define MYR_NAMED_SOUNDS                                                                                     \
    "jet", "rotor", "fan", "horn", "stomp", "ratchet", "ping", "hum", "drill", "flak", "rocket", "salvo"

// What a turret can hit.
enum { MYR_HITS_SURFACE = 1 << 0, MYR_HITS_AIR = 1 << 1 };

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
    uint32_t hits;
    uint32_t sound; // of its shot: one more than an index into MYR_NAMED_SOUNDS, or 0 for one that suits its
                    // damage
    char sprite[MYR_MAX_NAME_BYTES];
} myr_turret_def;

typedef struct {
    char name[MYR_MAX_NAME_BYTES], title[MYR_MAX_NAME_BYTES], description[160];
    char sprite[MYR_MAX_NAME_BYTES], icon[MYR_MAX_NAME_BYTES];
    uint32_t sound; // when it is clicked; numbered as a turret's is
    uint32_t components;
    float health, sight, mass;
    float radius; // two units keep the sum of their radii apart
    float speed, acceleration, braking, turn_rate;
    uint32_t turret_count, hit_box_count;
    myr_turret_def turrets[MYR_MAX_TURRETS];
    myr_hit_box hit_boxes[MYR_MAX_HIT_BOXES];

    uint32_t moves;     // myr_surface
    uint32_t footprint; // a building's side, in tiles
    uint32_t clearance; // the narrowest gap that its routes lead through, in tiles
    uint32_t cost;      // of one unit
    uint32_t squad;     // how many a factory turns out at a time
    float build_time;   // of a building or a squad
    float income;       // per second
    float repair;       // health that it restores in a second
    float radar;        // a range
    bool makes[MYR_MAX_KINDS];
    bool needs[MYR_MAX_KINDS]; // its player must have one of each, finished, to make it
} myr_kind;

typedef struct {
    uint32_t count;
    myr_kind kinds[MYR_MAX_KINDS];
} myr_defs;

static inline bool myr_kind_flies(const myr_kind *kind) {
    return kind->moves == MYR_OVER_ANYTHING;
}

static inline bool myr_turret_can_hit(const myr_turret_def *turret, const myr_kind *target) {
    return turret->hits & (myr_kind_flies(target) ? MYR_HITS_AIR : MYR_HITS_SURFACE);
}

// What any of its turrets can hit.
uint32_t myr_kind_hits(const myr_kind *kind);
// With any of its turrets.
bool myr_kind_can_hit(const myr_kind *kind, const myr_kind *target);
// Whether a unit of the kind can be on such a tile.
bool myr_kind_crosses(const myr_kind *kind, myr_terrain terrain);
// Whether it is a factory that makes nothing but boats, and so must stand at a shore.
bool myr_kind_is_shipyard(const myr_kind *kind, const myr_defs *defs);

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
