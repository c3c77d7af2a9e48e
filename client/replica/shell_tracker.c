#include "client/replica/shell_tracker.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

#define SLACK_PX 16 // for the errors in both the shell's and the unit's place

void myr_shell_tracker_init(myr_shell_tracker *shell_tracker, const myr_defs *defs) {
    *shell_tracker = (myr_shell_tracker){.all = MYR_RESERVE(myr_tracked_shell, MYR_PICTURE_SHELLS),
                                         .damaged = MYR_RESERVE(myr_damaged_unit, MYR_MAX_HELD_UNITS)};
    for (uint32_t kind = 0; kind < defs->count; kind++) {
        const myr_hit_box *boxes = defs->kinds[kind].hit_boxes;
        for (const myr_hit_box *box = boxes; box < boxes + defs->kinds[kind].hit_box_count; box++) {
            float reach = hypotf(fabsf(box->x) + box->length / 2, fabsf(box->y) + box->width / 2) + SLACK_PX;
            shell_tracker->reach_px[kind] = fmaxf(shell_tracker->reach_px[kind], reach);
            shell_tracker->longest_reach_px = fmaxf(shell_tracker->longest_reach_px, reach);
        }
    }
}

void myr_shell_tracker_free(myr_shell_tracker *shell_tracker) {
    myr_release(shell_tracker->all);
    myr_release(shell_tracker->damaged);
}

void myr_shell_tracker_add(myr_shell_tracker *shell_tracker, myr_launch launch) {
    if (shell_tracker->count == MYR_PICTURE_SHELLS) return;
    shell_tracker->all[shell_tracker->count++] = (myr_tracked_shell){
        .launch = launch, .along_x = myr_cos(launch.angle), .along_y = myr_sin(launch.angle)};
}

static myr_point point_along(const myr_tracked_shell *shell, float px) {
    myr_point from = shell->launch.from;
    return (myr_point){from.x + (myr_fixed)(shell->along_x * px * MYR_PX),
                       from.y + (myr_fixed)(shell->along_y * px * MYR_PX)};
}

static void add_effect(const myr_interpolator *interpolator, const myr_tracked_shell *shell,
                       myr_effect_type type, myr_id unit, float px) {
    const myr_launch *launch = &shell->launch;
    myr_effect_list_add(
        interpolator->effects,
        (myr_effect){.type = (uint8_t)type,
                     .kind = launch->kind,
                     .mount = launch->mount,
                     .player = launch->player,
                     .tick = type == MYR_EFFECT_SHOT ? launch->tick : (uint32_t)interpolator->tick,
                     .unit = unit,
                     .at = point_along(shell, px),
                     .angle = launch->angle});
}

// False if it has no source or weapon, as after a lost arrival.
static bool start_flight(myr_tracked_shell *shell, const myr_interpolator *interpolator) {
    myr_launch *launch = &shell->launch;
    myr_id source = 0;
    if (launch->source != MYR_NO_HANDLE) {
        const myr_interpolated_unit *unit = myr_interpolator_unit(interpolator, launch->source);
        if (!unit->live && !(unit->dies && unit->vanishes >= launch->tick)) return false;
        source = unit->state.id;
        launch->from = myr_interpolated_pose(interpolator, unit, launch->tick).at;
        launch->kind = (uint8_t)myr_flags_kind(unit->state.flags);
        launch->player = (uint8_t)myr_flags_player(unit->state.flags);
    }
    if (launch->mount >= interpolator->physics->defs->kinds[launch->kind].turret_count) return false;
    shell->is_launched = true;
    add_effect(interpolator, shell, MYR_EFFECT_SHOT, source, 0);
    return true;
}

static int leftmost_first(const void *first, const void *second) {
    myr_fixed a = ((const myr_damaged_unit *)first)->x, b = ((const myr_damaged_unit *)second)->x;
    return (a > b) - (a < b);
}

static void list_damaged(myr_shell_tracker *shell_tracker, const myr_interpolator *interpolator) {
    shell_tracker->damaged_count = 0;
    for (uint32_t handle = 0; handle < interpolator->handle_end; handle++) {
        const myr_interpolated_unit *unit = &interpolator->all[handle];
        if (unit->unexplained_hits && interpolator->tick <= unit->damaged.until)
            shell_tracker->damaged[shell_tracker->damaged_count++] =
                (myr_damaged_unit){unit->pose.at.x, handle};
    }
    qsort(shell_tracker->damaged, shell_tracker->damaged_count, sizeof *shell_tracker->damaged,
          leftmost_first);
}

static uint32_t first_damaged_from(const myr_shell_tracker *shell_tracker, myr_fixed x) {
    uint32_t low = 0, high = shell_tracker->damaged_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (shell_tracker->damaged[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Whether the shell, on its way to `flown_px`, meets a damaged enemy.
static bool strikes(const myr_shell_tracker *shell_tracker, const myr_tracked_shell *shell, float flown_px,
                    const myr_interpolator *interpolator, const myr_player *players) {
    myr_fixed was = point_along(shell, shell->flown_px).x, is = point_along(shell, flown_px).x;
    myr_fixed margin = (myr_fixed)shell_tracker->longest_reach_px * MYR_PX, right = MYR_MAX(was, is) + margin;
    for (uint32_t i = first_damaged_from(shell_tracker, MYR_MIN(was, is) - margin);
         i < shell_tracker->damaged_count && shell_tracker->damaged[i].x <= right; i++) {
        myr_interpolated_unit *unit = &interpolator->all[shell_tracker->damaged[i].handle];
        uint32_t flags = unit->state.flags;
        float dx = (float)(unit->pose.at.x - shell->launch.from.x) / MYR_PX;
        float dy = (float)(unit->pose.at.y - shell->launch.from.y) / MYR_PX;
        float ahead = dx * shell->along_x + dy * shell->along_y,
              aside = dy * shell->along_x - dx * shell->along_y;
        float gap = ahead - MYR_CLAMP(ahead, shell->flown_px, flown_px),
              reach = shell_tracker->reach_px[myr_flags_kind(flags)];
        if (gap * gap + aside * aside > reach * reach) continue;
        if (!unit->unexplained_hits || myr_flags_team(flags) == players[shell->launch.player].team) continue;
        unit->unexplained_hits--;
        add_effect(interpolator, shell, MYR_EFFECT_IMPACT, unit->state.id, fmaxf(ahead - reach / 3, 0));
        return true;
    }
    return false;
}

// False once the flight is over.
static bool fly(const myr_shell_tracker *shell_tracker, myr_tracked_shell *shell,
                const myr_interpolator *interpolator, const myr_player *players) {
    const myr_launch *launch = &shell->launch;
    if (interpolator->tick < launch->tick) return true;
    if (!shell->is_launched && !start_flight(shell, interpolator)) return false;
    const myr_turret_def *weapon = &interpolator->physics->defs->kinds[launch->kind].turrets[launch->mount];
    float distance = launch->distance_px,
          flown = (float)(interpolator->tick - launch->tick) * weapon->shell_speed / MYR_TICK_HZ;
    flown = MYR_MIN(flown, distance);
    if (!weapon->arcs && strikes(shell_tracker, shell, flown, interpolator, players)) return false;
    shell->flown_px = flown;
    if (flown < distance) return true;
    if (launch->bursts) add_effect(interpolator, shell, MYR_EFFECT_IMPACT, 0, distance);
    return false;
}

void myr_shell_tracker_advance(myr_shell_tracker *shell_tracker, myr_interpolator *interpolator,
                               const myr_player *players) {
    if (!shell_tracker->count) return;
    list_damaged(shell_tracker, interpolator);
    uint32_t flying = 0;
    for (uint32_t i = 0; i < shell_tracker->count; i++)
        if (fly(shell_tracker, &shell_tracker->all[i], interpolator, players))
            shell_tracker->all[flying++] = shell_tracker->all[i];
    shell_tracker->count = flying;
}

void myr_shell_tracker_show(const myr_shell_tracker *shell_tracker, myr_picture *picture) {
    picture->shell_count = 0;
    for (const myr_tracked_shell *shell = shell_tracker->all;
         shell < shell_tracker->all + shell_tracker->count; shell++) {
        const myr_launch *launch = &shell->launch;
        if (!shell->is_launched) continue;
        myr_picture_add_shell(picture, (myr_shell){.at = point_along(shell, shell->flown_px),
                                                   .angle = launch->angle,
                                                   .kind = launch->kind,
                                                   .mount = launch->mount,
                                                   .player = launch->player,
                                                   .flown_px = shell->flown_px,
                                                   .progress = shell->flown_px / (float)launch->distance_px});
    }
}
