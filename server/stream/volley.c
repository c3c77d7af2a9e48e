#include "server/stream/volley.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { WALL_PROBE_PX = 48, SIGHT_PROBE_PX = 400 };

void myr_volley_free(myr_volley *volley) {
    free(volley->strays);
    free(volley->launches);
}

static void *make_room(void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity) return items;
    *capacity = MYR_MAX(*capacity * 2, 64);
    return myr_resize(items, *capacity, size);
}

static void add_launch(myr_volley *volley, myr_launch launch) {
    volley->launches =
        make_room(volley->launches, volley->launch_count, &volley->launch_capacity, sizeof launch);
    volley->launches[volley->launch_count++] = launch;
}

static const myr_turret_def *weapon_of(const myr_defs *defs, uint32_t kind, uint32_t mount) {
    return &defs->kinds[kind].turrets[mount];
}

static myr_point point_along(const myr_shot *shot, float px) {
    return myr_advance(shot->from, shot->angle, (myr_fixed)(px * MYR_PX));
}

// Walls never move, so where one will stop the shell is known at its launch.
static myr_launch launch_of(const myr_shot *shot, const myr_frame *frame, uint32_t source) {
    const myr_turret_def *weapon = weapon_of(frame->defs, shot->kind, shot->mount);
    myr_launch launch = {.source = source,
                         .from = shot->from,
                         .kind = shot->kind,
                         .player = shot->player,
                         .mount = shot->mount,
                         .bursts = weapon->arcs,
                         .angle = shot->angle,
                         .distance_px = shot->distance_px,
                         .tick = shot->tick};
    if (weapon->arcs || !frame->map->tiles) return launch;
    for (uint32_t px = WALL_PROBE_PX; px < shot->distance_px && !launch.bursts; px += WALL_PROBE_PX) {
        launch.bursts = myr_map_terrain_at(frame->map, point_along(shot, (float)px)) == MYR_WALL;
        if (launch.bursts) launch.distance_px = (uint16_t)(px - WALL_PROBE_PX / 2);
    }
    return launch;
}

// Names the first weapon whose shells look the same, which says no more about the source than they do.
static void disguise(myr_shot *shot, const myr_defs *defs) {
    const myr_turret_def *real = weapon_of(defs, shot->kind, shot->mount);
    for (uint32_t kind = 0; kind < defs->count; kind++) {
        for (uint32_t mount = 0; mount < defs->kinds[kind].turret_count; mount++) {
            const myr_turret_def *like = weapon_of(defs, kind, mount);
            if (like->shell_speed != real->shell_speed || like->arcs != real->arcs ||
                like->splash != real->splash)
                continue;
            shot->kind = (uint8_t)kind;
            shot->mount = (uint8_t)mount;
            return;
        }
    }
}

static bool is_in_sight(const myr_round *round, myr_box region, int team, myr_point at) {
    return myr_box_holds(region, at) && myr_round_sees(round, team, at);
}

static bool heads_into_sight(const myr_shot *shot, const myr_round *round, myr_box region, int team) {
    for (int32_t px = shot->distance_px; px > 0; px -= SIGHT_PROBE_PX)
        if (is_in_sight(round, region, team, point_along(shot, (float)px))) return true;
    return is_in_sight(round, region, team, shot->from);
}

// Follows a stray through this round's ticks, and launches it from where it is first seen. False once there
// is no more to wait for.
static bool watch_stray(myr_volley *volley, myr_shot shot, const myr_round *round, myr_box region, int team) {
    const myr_frame *frame = round->frame;
    float px_per_tick = weapon_of(frame->defs, shot.kind, shot.mount)->shell_speed / MYR_TICK_HZ;
    uint32_t end = myr_round_shell_end(round, &shot);
    for (uint32_t tick = MYR_MAX(shot.tick, frame->tick - round->span + 1); tick <= frame->tick; tick++) {
        float flown = (float)(tick - shot.tick) * px_per_tick;
        if (tick >= end || flown >= (float)shot.distance_px) return false;
        myr_point at = point_along(&shot, flown);
        if (!is_in_sight(round, region, team, at)) continue;
        if (!myr_round_sees(round, team, shot.from)) disguise(&shot, frame->defs);
        shot.from = at;
        shot.tick = tick;
        shot.distance_px = (uint16_t)(shot.distance_px - (uint32_t)flown);
        add_launch(volley, launch_of(&shot, frame, MYR_NO_HANDLE));
        return false;
    }
    return true;
}

static uint32_t source_handle(const myr_roster *roster, myr_id source) {
    uint32_t handle = myr_roster_find(roster, source);
    if (handle == MYR_NO_HANDLE) return handle;
    const myr_held_unit *unit = &roster->units[handle];
    return unit->standing == MYR_HELD || (unit->standing == MYR_LEAVING && unit->death_tick) ? handle
                                                                                             : MYR_NO_HANDLE;
}

static bool may_reach(const myr_shot *shot, myr_box box) {
    int64_t reach = (int64_t)shot->distance_px * MYR_PX;
    return (shot->from.x + reach >= box.low.x) & (shot->from.x - reach <= box.high.x) &
           (shot->from.y + reach >= box.low.y) & (shot->from.y - reach <= box.high.y);
}

static void take_shots(myr_volley *volley, const myr_round *round, const myr_roster *roster, myr_box region,
                       int team) {
    const myr_events *events = &round->events;
    for (const myr_shot *shot = events->shots; shot < events->shots + events->shot_count; shot++) {
        if (!may_reach(shot, region)) continue;
        uint32_t source = source_handle(roster, shot->source);
        if (source != MYR_NO_HANDLE) {
            add_launch(volley, launch_of(shot, round->frame, source));
        } else if (heads_into_sight(shot, round, region, team)) {
            volley->strays =
                make_room(volley->strays, volley->stray_count, &volley->stray_capacity, sizeof *shot);
            volley->strays[volley->stray_count++] = *shot;
        }
    }
}

void myr_volley_collect(myr_volley *volley, const myr_round *round, const myr_roster *roster, myr_box region,
                        int team) {
    if (!myr_box_is_empty(region)) take_shots(volley, round, roster, region, team);
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < volley->stray_count; i++)
        if (watch_stray(volley, volley->strays[i], round, region, team))
            volley->strays[waiting++] = volley->strays[i];
    volley->stray_count = waiting;
}

// The order of a frame's events depends on hidden units, and must not show.
static int by_source(const void *first, const void *second) {
    const myr_launch *a = first, *b = second;
    const int64_t differences[] = {
        (int64_t)a->source - b->source, (int64_t)a->tick - b->tick, (int64_t)a->from.x - b->from.x,
        (int64_t)a->from.y - b->from.y, a->mount - b->mount,        a->angle - b->angle};
    for (size_t i = 0; i < MYR_COUNT_OF(differences); i++)
        if (differences[i]) return differences[i] < 0 ? -1 : 1;
    return 0;
}

void myr_volley_send(myr_volley *volley, myr_downlink *link, double bytes) {
    uint32_t count = volley->launch_count;
    volley->launch_count = 0;
    if (!link || !count) return;
    qsort(volley->launches, count, sizeof *volley->launches, by_source);
    double floor = myr_downlink_left(link) - bytes;
    myr_record record = {.type = MYR_LAUNCH_RECORD};
    for (uint32_t i = 0; i < count && myr_downlink_left(link) > floor; i++) {
        record.launch = volley->launches[i];
        if (!myr_downlink_put(link, &record)) return;
    }
}

void myr_volley_recover(myr_volley *volley, const myr_receipt *receipt, const myr_defs *defs, uint32_t tick) {
    for (uint32_t i = 0; i < receipt->launch_count; i++) {
        myr_launch launch = receipt->launches[i];
        float flown = (float)(tick - launch.tick) * weapon_of(defs, launch.kind, launch.mount)->shell_speed /
                      MYR_TICK_HZ;
        launch.source = MYR_NO_HANDLE;
        if (flown < (float)launch.distance_px) add_launch(volley, launch);
    }
}
