// A battle whose pictures a test fills by hand.
#pragma once

#include "client/battle/battle.h"
#include "client/render/draw_list.h"

#define FIELD_PX 32768

typedef struct {
    myr_map *map;
    myr_defs *defs;
    myr_battle *battle;
    myr_picture picture;
    myr_battle_params view;
} test_field;

extern test_field field;

void open_field(void);
void close_field(void);
myr_point point_at(double x, double y);
uint8_t kind_named(const char *name);
// In full health, with its guns the way it faces.
myr_id add_unit(const char *kind, uint32_t player, myr_point at, double degrees);
// The next picture, `ticks` after the last. Uses up the picture's effects.
void draw_field(myr_canvas *canvas, double ticks);
