// Shells in the air. The server sends no impacts: a shell ends where it meets a unit that is being hurt.
#pragma once

#include "client/replica/puppets.h"

typedef struct {
    myr_launch launch;
    bool aloft;
    float flown_px, along_x, along_y;
} myr_flight;

typedef struct {
    myr_fixed x;
    uint32_t handle;
} myr_wounded;

typedef struct {
    myr_flight *all;
    uint32_t count;
    myr_wounded *wounded; // scratch, from left to right
    uint32_t wounded_count;
    float reach_px[MYR_MAX_KINDS], longest_reach_px; // of hit boxes, from a unit's centre
} myr_flights;

void myr_flights_init(myr_flights *flights, const myr_defs *defs);
void myr_flights_free(myr_flights *flights);
void myr_flights_add(myr_flights *flights, myr_launch launch);
// On to the puppets' tick. `players` gives the teams.
void myr_flights_advance(myr_flights *flights, myr_puppets *puppets, const myr_player *players);
void myr_flights_show(const myr_flights *flights, myr_picture *picture);
