#include "client/replica/flights.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

#define SLACK_PX 16 // for the errors in both the shell's and the unit's place

void myr_flights_init(myr_flights *flights, const myr_defs *defs) {
    *flights = (myr_flights){.all = MYR_RESERVE(myr_flight, MYR_PICTURE_SHELLS),
                             .wounded = MYR_RESERVE(myr_wounded, MYR_MAX_HELD_UNITS)};
    for (uint32_t kind = 0; kind < defs->count; kind++) {
        const myr_hit_box *boxes = defs->kinds[kind].hit_boxes;
        for (const myr_hit_box *box = boxes; box < boxes + defs->kinds[kind].hit_box_count; box++) {
            float reach = hypotf(fabsf(box->x) + box->length / 2, fabsf(box->y) + box->width / 2) + SLACK_PX;
            flights->reach_px[kind] = fmaxf(flights->reach_px[kind], reach);
            flights->longest_reach_px = fmaxf(flights->longest_reach_px, reach);
        }
    }
}

void myr_flights_free(myr_flights *flights) {
    myr_release(flights->all);
    myr_release(flights->wounded);
}

void myr_flights_add(myr_flights *flights, myr_launch launch) {
    if (flights->count == MYR_PICTURE_SHELLS) return;
    flights->all[flights->count++] =
        (myr_flight){.launch = launch, .along_x = myr_cos(launch.angle), .along_y = myr_sin(launch.angle)};
}

static myr_point point_along(const myr_flight *flight, float px) {
    myr_point from = flight->launch.from;
    return (myr_point){from.x + (myr_fixed)(flight->along_x * px * MYR_PX),
                       from.y + (myr_fixed)(flight->along_y * px * MYR_PX)};
}

static void add_effect(const myr_puppets *puppets, const myr_flight *flight, myr_effect_type type,
                       myr_id unit, float px) {
    const myr_launch *launch = &flight->launch;
    myr_effect_list_add(puppets->effects,
                        (myr_effect){.type = (uint8_t)type,
                                     .kind = launch->kind,
                                     .mount = launch->mount,
                                     .player = launch->player,
                                     .tick = type == MYR_EFFECT_SHOT ? launch->tick : (uint32_t)puppets->tick,
                                     .unit = unit,
                                     .at = point_along(flight, px),
                                     .angle = launch->angle});
}

// False if it has no source or weapon, as after a lost arrival.
static bool take_off(myr_flight *flight, const myr_puppets *puppets) {
    myr_launch *launch = &flight->launch;
    myr_id source = 0;
    if (launch->source != MYR_NO_HANDLE) {
        const myr_puppet *puppet = &puppets->all[launch->source];
        if (!puppet->live && !(puppet->dies && puppet->vanishes >= launch->tick)) return false;
        source = puppet->state.id;
        launch->from = myr_puppet_pose(puppets, puppet, launch->tick).at;
        launch->kind = (uint8_t)myr_flags_kind(puppet->state.flags);
        launch->player = (uint8_t)myr_flags_player(puppet->state.flags);
    }
    if (launch->mount >= puppets->physics->defs->kinds[launch->kind].turret_count) return false;
    flight->aloft = true;
    add_effect(puppets, flight, MYR_EFFECT_SHOT, source, 0);
    return true;
}

static int leftmost_first(const void *first, const void *second) {
    myr_fixed a = ((const myr_wounded *)first)->x, b = ((const myr_wounded *)second)->x;
    return (a > b) - (a < b);
}

static void list_wounded(myr_flights *flights, const myr_puppets *puppets) {
    flights->wounded_count = 0;
    for (uint32_t handle = 0; handle < puppets->handle_end; handle++) {
        const myr_puppet *puppet = &puppets->all[handle];
        if (puppet->wounds && puppets->tick <= puppet->wounded.until)
            flights->wounded[flights->wounded_count++] = (myr_wounded){puppet->pose.at.x, handle};
    }
    qsort(flights->wounded, flights->wounded_count, sizeof *flights->wounded, leftmost_first);
}

static uint32_t first_wounded_from(const myr_flights *flights, myr_fixed x) {
    uint32_t low = 0, high = flights->wounded_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (flights->wounded[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Whether the shell, on its way to `flown_px`, meets a wounded enemy.
static bool strikes(const myr_flights *flights, const myr_flight *flight, float flown_px,
                    const myr_puppets *puppets, const myr_player *players) {
    myr_fixed was = point_along(flight, flight->flown_px).x, is = point_along(flight, flown_px).x;
    myr_fixed margin = (myr_fixed)flights->longest_reach_px * MYR_PX, right = MYR_MAX(was, is) + margin;
    for (uint32_t i = first_wounded_from(flights, MYR_MIN(was, is) - margin);
         i < flights->wounded_count && flights->wounded[i].x <= right; i++) {
        myr_puppet *puppet = &puppets->all[flights->wounded[i].handle];
        uint32_t flags = puppet->state.flags;
        float dx = (float)(puppet->pose.at.x - flight->launch.from.x) / MYR_PX;
        float dy = (float)(puppet->pose.at.y - flight->launch.from.y) / MYR_PX;
        float ahead = dx * flight->along_x + dy * flight->along_y,
              aside = dy * flight->along_x - dx * flight->along_y;
        float gap = ahead - MYR_CLAMP(ahead, flight->flown_px, flown_px),
              reach = flights->reach_px[myr_flags_kind(flags)];
        if (gap * gap + aside * aside > reach * reach) continue;
        if (!puppet->wounds || myr_flags_team(flags) == players[flight->launch.player].team) continue;
        puppet->wounds--;
        add_effect(puppets, flight, MYR_EFFECT_IMPACT, puppet->state.id, fmaxf(ahead - reach / 3, 0));
        return true;
    }
    return false;
}

// False once the flight is over.
static bool fly(const myr_flights *flights, myr_flight *flight, const myr_puppets *puppets,
                const myr_player *players) {
    const myr_launch *launch = &flight->launch;
    if (puppets->tick < launch->tick) return true;
    if (!flight->aloft && !take_off(flight, puppets)) return false;
    const myr_turret_def *weapon = &puppets->physics->defs->kinds[launch->kind].turrets[launch->mount];
    float distance = launch->distance_px,
          flown = (float)(puppets->tick - launch->tick) * weapon->shell_speed / MYR_TICK_HZ;
    flown = MYR_MIN(flown, distance);
    if (!weapon->arcs && strikes(flights, flight, flown, puppets, players)) return false;
    flight->flown_px = flown;
    if (flown < distance) return true;
    if (launch->bursts) add_effect(puppets, flight, MYR_EFFECT_IMPACT, 0, distance);
    return false;
}

void myr_flights_advance(myr_flights *flights, myr_puppets *puppets, const myr_player *players) {
    if (!flights->count) return;
    list_wounded(flights, puppets);
    uint32_t flying = 0;
    for (uint32_t i = 0; i < flights->count; i++)
        if (fly(flights, &flights->all[i], puppets, players)) flights->all[flying++] = flights->all[i];
    flights->count = flying;
}

void myr_flights_show(const myr_flights *flights, myr_picture *picture) {
    picture->shell_count = 0;
    for (const myr_flight *flight = flights->all; flight < flights->all + flights->count; flight++) {
        const myr_launch *launch = &flight->launch;
        if (!flight->aloft) continue;
        myr_picture_add_shell(picture,
                              (myr_shell){.at = point_along(flight, flight->flown_px),
                                          .angle = launch->angle,
                                          .kind = launch->kind,
                                          .mount = launch->mount,
                                          .player = launch->player,
                                          .flown_px = flight->flown_px,
                                          .progress = flight->flown_px / (float)launch->distance_px});
    }
}
