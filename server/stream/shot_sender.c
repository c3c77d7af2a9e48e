#include "server/stream/shot_sender.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { WALL_PROBE_PX = 48, SIGHT_PROBE_PX = 400 };

void myr_shot_sender_free(myr_shot_sender *shot_sender) {
    free(shot_sender->strays);
    free(shot_sender->launches);
}

static void *make_room(void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity) return items;
    *capacity = MYR_MAX(*capacity * 2, 64);
    return myr_resize(items, *capacity, size);
}

static void add_launch(myr_shot_sender *shot_sender, myr_launch launch) {
    shot_sender->launches = make_room(shot_sender->launches, shot_sender->launch_count,
                                      &shot_sender->launch_capacity, sizeof launch);
    shot_sender->launches[shot_sender->launch_count++] = launch;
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

static bool is_in_sight(const myr_snapshot *snapshot, myr_box region, int team, myr_point at) {
    return myr_box_holds(region, at) && myr_snapshot_sees(snapshot, team, at);
}

static bool heads_into_sight(const myr_shot *shot, const myr_snapshot *snapshot, myr_box region, int team) {
    for (int32_t px = shot->distance_px; px > 0; px -= SIGHT_PROBE_PX)
        if (is_in_sight(snapshot, region, team, point_along(shot, (float)px))) return true;
    return is_in_sight(snapshot, region, team, shot->from);
}

// Follows a stray through this snapshot's ticks, and launches it from where it is first seen. False once
// there is no more to wait for.
static bool watch_stray(myr_shot_sender *shot_sender, myr_shot shot, const myr_snapshot *snapshot,
                        myr_box region, int team) {
    const myr_frame *frame = snapshot->frame;
    float px_per_tick = weapon_of(frame->defs, shot.kind, shot.mount)->shell_speed / MYR_TICK_HZ;
    uint32_t end = myr_snapshot_shell_end(snapshot, &shot);
    for (uint32_t tick = MYR_MAX(shot.tick, frame->tick - snapshot->span + 1); tick <= frame->tick; tick++) {
        float flown = (float)(tick - shot.tick) * px_per_tick;
        if (tick >= end || flown >= (float)shot.distance_px) return false;
        myr_point at = point_along(&shot, flown);
        if (!is_in_sight(snapshot, region, team, at)) continue;
        if (!myr_snapshot_sees(snapshot, team, shot.from)) disguise(&shot, frame->defs);
        shot.from = at;
        shot.tick = tick;
        shot.distance_px = (uint16_t)(shot.distance_px - (uint32_t)flown);
        add_launch(shot_sender, launch_of(&shot, frame, MYR_NO_HANDLE));
        return false;
    }
    return true;
}

static uint32_t source_handle(const myr_replicated_set *replicated_set, myr_id source) {
    uint32_t handle = myr_replicated_set_find(replicated_set, source);
    if (handle == MYR_NO_HANDLE) return handle;
    const myr_held_unit *unit = &replicated_set->units[handle];
    return unit->state == MYR_HELD || (unit->state == MYR_LEAVING && unit->death_tick) ? handle
                                                                                       : MYR_NO_HANDLE;
}

static bool may_reach(const myr_shot *shot, myr_box box) {
    int64_t reach = (int64_t)shot->distance_px * MYR_PX;
    return (shot->from.x + reach >= box.low.x) & (shot->from.x - reach <= box.high.x) &
           (shot->from.y + reach >= box.low.y) & (shot->from.y - reach <= box.high.y);
}

static void take_shots(myr_shot_sender *shot_sender, const myr_snapshot *snapshot,
                       const myr_replicated_set *replicated_set, myr_box region, int team) {
    const myr_events *events = &snapshot->events;
    for (const myr_shot *shot = events->shots; shot < events->shots + events->shot_count; shot++) {
        if (!may_reach(shot, region)) continue;
        uint32_t source = source_handle(replicated_set, shot->source);
        if (source != MYR_NO_HANDLE) {
            add_launch(shot_sender, launch_of(shot, snapshot->frame, source));
        } else if (heads_into_sight(shot, snapshot, region, team)) {
            shot_sender->strays = make_room(shot_sender->strays, shot_sender->stray_count,
                                            &shot_sender->stray_capacity, sizeof *shot);
            shot_sender->strays[shot_sender->stray_count++] = *shot;
        }
    }
}

void myr_shot_sender_collect(myr_shot_sender *shot_sender, const myr_snapshot *snapshot,
                             const myr_replicated_set *replicated_set, myr_box region, int team) {
    if (!myr_box_is_empty(region)) take_shots(shot_sender, snapshot, replicated_set, region, team);
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < shot_sender->stray_count; i++)
        if (watch_stray(shot_sender, shot_sender->strays[i], snapshot, region, team))
            shot_sender->strays[waiting++] = shot_sender->strays[i];
    shot_sender->stray_count = waiting;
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

void myr_shot_sender_send(myr_shot_sender *shot_sender, myr_downlink *link, double bytes) {
    uint32_t count = shot_sender->launch_count;
    shot_sender->launch_count = 0;
    if (!link || !count) return;
    qsort(shot_sender->launches, count, sizeof *shot_sender->launches, by_source);
    double floor = myr_downlink_left(link) - bytes;
    myr_packet_record record = {.type = MYR_LAUNCH_RECORD};
    for (uint32_t i = 0; i < count && myr_downlink_left(link) > floor; i++) {
        record.launch = shot_sender->launches[i];
        if (!myr_downlink_put(link, &record)) return;
    }
}

void myr_shot_sender_recover(myr_shot_sender *shot_sender, const myr_sent_packet *sent_packet,
                             const myr_defs *defs, uint32_t tick) {
    for (uint32_t i = 0; i < sent_packet->launch_count; i++) {
        myr_launch launch = sent_packet->launches[i];
        float flown = (float)(tick - launch.tick) * weapon_of(defs, launch.kind, launch.mount)->shell_speed /
                      MYR_TICK_HZ;
        launch.source = MYR_NO_HANDLE;
        if (flown < (float)launch.distance_px) add_launch(shot_sender, launch);
    }
}
