// All that a window, a bot or the replay viewer shows at one moment.
#pragma once

#include "shared/defs/defs.h"
#include "shared/stream/player_state.h"
#include "shared/stream/view.h"

typedef struct {
    myr_point at;
    myr_angle angle;
    uint8_t kind, mount, player; // of what fired it. From the fog, kind and mount name only a like weapon
    float flown_px;
    float progress; // 0 to 1 along its full flight, for the height of an arc
} myr_shell;

// One player's units in a square cell. Scatter them by `seed`, so that they keep their places between
// pictures; those that drift out of one side of the cell come in at the other.
typedef struct {
    myr_point corner; // the cell's top left
    myr_fixed side;
    uint32_t count, seed;
    float easing;           // draw `count` plus this: it runs out after a change, so no member pops in or out
    uint8_t player, kind;   // the commonest kind
    bool firing;            // some of them are
    float drift_x, drift_y; // px/s
    float selected;         // the share that is, 0 to 1
    float opacity;          // below 1 while it fades to another cell size, or to units
} myr_crowd;

typedef enum { MYR_EFFECT_SHOT, MYR_EFFECT_IMPACT, MYR_EFFECT_DEATH } myr_effect_type;

typedef struct {
    uint8_t type;                // myr_effect_type
    uint8_t kind, mount, player; // of what fired, or of what died
    uint32_t tick;
    myr_id unit; // the one that fired, was hit or died; zero if there is none or it is not held
    myr_point at;
    myr_angle angle;
} myr_effect;

// Where the team sees, as a small image: 0 in the fog, 255 in sight, soft between.
#define MYR_FOG_MASK_SIDE 128
typedef struct {
    myr_point corner;
    myr_fixed cell;                                      // a pixel's side
    uint32_t columns, rows;                              // zero when there is no fog
    uint8_t seen[MYR_FOG_MASK_SIDE * MYR_FOG_MASK_SIDE]; // row by row, MYR_FOG_MASK_SIDE apart
} myr_fog_mask;

#define MYR_PICTURE_SHELLS 65536
#define MYR_PICTURE_CROWDS 65536
#define MYR_PICTURE_EFFECTS 16384

typedef struct {
    const myr_defs *defs;
    myr_point map_size;
    double tick;   // with its fraction; effects run on this clock
    bool complete; // the first full view has arrived

    // Sorted and indexed. Flags hold groups, selection and MYR_BUSY for the player's own units only. A gun
    // word holds the angle alone.
    myr_units units;
    float unit_opacity; // below 1 while the units fade to or from crowds

    myr_shell *shells;
    myr_crowd *crowds;   // to draw in the view: they leave out what comes one by one
    myr_crowd *minimap;  // all that the team sees, `units` included, in cells of 1/64 of the map or so
    myr_effect *effects; // since the picture that was filled before this one
    uint32_t shell_count, crowd_count, minimap_count, effect_count;

    myr_box covered; // where `units` and `crowds` leave nothing for the minimap to add
    myr_fog_mask view_fog, map_fog;
    myr_player_state player_state;
    struct myr_density_counter *density_counter; // scratch for myr_picture_summarize
} myr_picture;

// `units` gives the map's size, the capacity and the slot count. The definitions must outlive the picture.
void myr_picture_init(myr_picture *picture, const myr_defs *defs, myr_units_config units);
void myr_picture_free(myr_picture *picture);

// These drop what does not fit.
void myr_picture_add_shell(myr_picture *picture, myr_shell shell);
void myr_picture_add_effect(myr_picture *picture, myr_effect effect);

// Fills `minimap` from `units`, for a picture that holds everything one by one.
void myr_picture_summarize(myr_picture *picture);
// Fills both fog masks from the units and crowds of the team of `report.player`, if `report.fog` is set.
// The replica does not call this: whoever draws the picture does.
void myr_picture_fill_fog(myr_picture *picture, myr_box view);
