// What radar tells a team: the squares of a coarse grid that hold an enemy, and nothing else about them. Like
// sight, it follows from positions alone, and is no part of the state.
#pragma once

#include "shared/world/frame.h"

// Each is a square, packed into a word that is never zero. The rest of the list is zeros.
typedef struct {
    uint32_t squares[MYR_MAX_RADAR_CONTACTS];
} myr_radar_contacts;

// Any word gives some square, which may lie off the map.
myr_box myr_radar_square(uint32_t packed);

static inline myr_point myr_radar_square_centre(uint32_t packed) {
    myr_box square = myr_radar_square(packed);
    return (myr_point){square.low.x + (square.high.x - square.low.x) / 2,
                       square.low.y + (square.high.y - square.low.y) / 2};
}

typedef struct myr_radar myr_radar;

myr_radar *myr_radar_create(myr_point map_size);
void myr_radar_destroy(myr_radar *radar);
void myr_radar_sweep(myr_radar *radar, const myr_frame *frame, uint32_t team, myr_radar_contacts *contacts);

// The same in three steps, for a caller whose frame lacks the enemies. The first is false, and the others
// must be left out, if the team has no radar.
bool myr_radar_begin(myr_radar *radar, const myr_frame *frame, uint32_t team);
void myr_radar_note_enemy(myr_radar *radar, myr_point at);
void myr_radar_end(myr_radar *radar, myr_radar_contacts *contacts);
