#include "server/sim/world/kind_tables.h"

#include "server/sim/world/drive.h"

#include <float.h>
#include <math.h>
#include <string.h>

// So heavy that whatever meets it takes the whole push.
static const float IMMOVABLE = 1e15F;

static float per_tick(float px_per_second) {
    return px_per_second * MYR_PX / MYR_TICK_HZ;
}

static int32_t turn_per_tick(float degrees_per_second) {
    float turn = degrees_per_second * MYR_FULL_TURN / (360 * MYR_TICK_HZ) + 0.5F;
    return degrees_per_second > 0 ? (int32_t)MYR_CLAMP(turn, 1.0F, MYR_FULL_TURN / 2.0F) : 0;
}

// Returns how many of its shells can be in flight.
static uint32_t derive_turret(myr_kind_tables *tables, uint32_t kind, uint32_t mount,
                              const myr_turret_def *def) {
    myr_turret_tables *turret = &tables->turrets[mount];
    turret->range[kind] = def->range * MYR_PX;
    turret->min_range[kind] = def->min_range * MYR_PX;
    turret->search_radius[kind] = (myr_fixed)MYR_MAX(turret->range[kind], tables->sight[kind]) + MYR_PX;
    turret->turn[kind] = turn_per_tick(def->turn_rate);
    turret->reload[kind] =
        (int32_t)(MYR_CLAMP(def->reload * MYR_TICK_HZ, 1.0F, (float)MYR_MAX_RELOAD_TICKS) * MYR_RELOAD_STEPS +
                  0.5F);
    turret->hits[kind] = (uint8_t)def->hits;
    turret->spread[kind] = (int32_t)(def->spread * MYR_FULL_TURN / 360);
    tables->shells.speed[mount * MYR_KIND_TABLE + kind] = per_tick(def->shell_speed);
    tables->shells.arcs[mount * MYR_KIND_TABLE + kind] = -(int32_t)def->arcs;
    myr_fixed hull_hit = myr_from_px(MYR_MAX(def->splash, def->shell_speed / MYR_TICK_HZ));
    tables->longest_shell_reach = MYR_MAX(tables->longest_shell_reach, hull_hit);
    return (uint32_t)(def->range / def->shell_speed * MYR_TICK_HZ) /
               (uint32_t)(turret->reload[kind] / MYR_RELOAD_STEPS) +
           1;
}

static void derive_hit_box(myr_kind_tables *tables, uint32_t kind, uint32_t index, const myr_hit_box *def) {
    myr_hit_box_tables *box = &tables->hit_boxes[index];
    box->x[kind] = def->x * MYR_PX;
    box->y[kind] = def->y * MYR_PX;
    box->half_length[kind] = def->length * MYR_PX / 2;
    box->half_width[kind] = def->width * MYR_PX / 2;
    float along = fabsf(box->x[kind]) + box->half_length[kind],
          across = fabsf(box->y[kind]) + box->half_width[kind];
    float overhang = MYR_MIN(along - tables->radius[kind], (float)MYR_LONGEST_OVERHANG);
    tables->overhang[kind] = MYR_MAX(tables->overhang[kind], overhang);
    myr_fixed corner = (myr_fixed)sqrtf(along * along + across * across) + 2 * MYR_PX;
    tables->hull_reach[kind] = MYR_MAX(tables->hull_reach[kind], corner);
}

static uint8_t find_class(myr_kind_tables *tables, myr_movement_class wanted) {
    uint32_t index = 0;
    while (index < tables->class_count && memcmp(&tables->classes[index], &wanted, sizeof wanted) != 0)
        index++;
    tables->classes[index] = wanted;
    tables->class_count = MYR_MAX(tables->class_count, index + 1);
    return (uint8_t)index;
}

static void derive_classes(myr_kind_tables *tables, uint32_t kind, const myr_kind *def, bool map_has_water) {
    bool flies = myr_kind_flies(def);
    // Without water, a hovercraft goes where a tank does, and there can be no boat.
    uint8_t surface = flies || map_has_water ? (uint8_t)def->moves : MYR_OVER_LAND,
            clearance = flies ? 1 : (uint8_t)def->clearance;
    tables->flies[kind] = -flies;
    tables->wall_class[kind] = find_class(tables, (myr_movement_class){surface, 1});
    tables->movement_class[kind] = find_class(tables, (myr_movement_class){surface, clearance});
    tables->widest_clearance = MYR_MAX(tables->widest_clearance, clearance);
}

static void derive_kind(myr_kind_tables *tables, uint32_t kind, const myr_kind *def) {
    bool mobile = def->components & MYR_MOBILE;
    if (mobile) {
        tables->speed[kind] = per_tick(def->speed);
        tables->acceleration[kind] = MYR_MAX(per_tick(def->acceleration) / MYR_TICK_HZ, 1.0F);
        tables->braking[kind] = MYR_MAX(per_tick(def->braking) / MYR_TICK_HZ, 1.0F);
        tables->turn[kind] = turn_per_tick(def->turn_rate);
    }
    tables->radius[kind] = def->components & MYR_BUILDING ? -1.0F : def->radius * MYR_PX;
    tables->mass[kind] = mobile ? MYR_MAX(def->mass, 1e-3F) : IMMOVABLE;
    tables->sight[kind] = def->sight * MYR_PX;

    uint32_t shells = 0;
    for (uint32_t mount = 0; mount < def->turret_count; mount++)
        shells += derive_turret(tables, kind, mount, &def->turrets[mount]);
    tables->most_shells_per_unit = MYR_MAX(tables->most_shells_per_unit, shells);

    for (uint32_t box = 0; box < MYR_MAX_HIT_BOXES; box++) {
        if (box < def->hit_box_count)
            derive_hit_box(tables, kind, box, &def->hit_boxes[box]);
        else
            tables->hit_boxes[box].half_length[kind] = -1;
    }
    tables->body[kind] = MYR_MIN(myr_from_px(def->radius), tables->hull_reach[kind]);
    tables->bulky[kind] = tables->radius[kind] > MYR_LARGEST_COMMON_RADIUS ||
                          tables->hull_reach[kind] > MYR_LARGEST_COMMON_HULL;
}

void myr_kind_tables_init(myr_kind_tables *tables, const myr_defs *defs, const myr_map *map) {
    memset(tables, 0, sizeof *tables);
    tables->widest_clearance = 1;
    find_class(tables, (myr_movement_class){MYR_OVER_LAND, 1});
    bool has_water = map->tiles && memchr(map->tiles, MYR_WATER, (size_t)map->columns * map->rows);
    for (uint32_t kind = 0; kind < defs->count; kind++) {
        derive_kind(tables, kind, &defs->kinds[kind]);
        if (defs->kinds[kind].components & MYR_MOBILE)
            derive_classes(tables, kind, &defs->kinds[kind], has_water);
    }
}

uint32_t myr_classes_descending_from(const myr_kind_tables *tables, const myr_defs *defs,
                                     bool kinds[MYR_MAX_KINDS]) {
    for (bool grows = true; grows;) {
        grows = false;
        for (uint32_t maker = 0; maker < defs->count; maker++)
            for (uint32_t product = 0; kinds[maker] && product < defs->count; product++)
                if (defs->kinds[maker].makes[product] && !kinds[product]) grows = kinds[product] = true;
    }
    uint32_t classes = 1;
    for (uint32_t kind = 0; kind < defs->count; kind++)
        if (kinds[kind]) classes |= 1U << tables->movement_class[kind] | 1U << tables->wall_class[kind];
    return classes;
}

myr_kinds_present myr_find_kinds_present(const myr_kind_tables *tables, const myr_defs *defs,
                                         const uint32_t *alive_of_kind) {
    myr_kinds_present present = {0};
    float widest = 0, shortest = FLT_MAX;
    for (uint32_t kind = 0; kind < defs->count; kind++) {
        if (!alive_of_kind[kind]) continue;
        const myr_kind *def = &defs->kinds[kind];
        present.has_bulky |= tables->bulky[kind];
        present.has_aircraft |= myr_kind_flies(def);
        present.has_repairers |= (def->components & MYR_REPAIRER) != 0;
        present.wall_classes |= 1U << tables->wall_class[kind];
        if (tables->radius[kind] <= MYR_LARGEST_COMMON_RADIUS)
            present.common_radius = MYR_MAX(present.common_radius, (myr_fixed)tables->radius[kind] + 1);
        if (!tables->bulky[kind])
            present.common_hull = MYR_MAX(present.common_hull, tables->hull_reach[kind]);
        present.most_turrets = MYR_MAX(present.most_turrets, def->turret_count);
        present.most_hit_boxes = MYR_MAX(present.most_hit_boxes, def->hit_box_count);
        widest =
            MYR_MAX(widest, def->components & MYR_BUILDING ? (float)(def->footprint * MYR_TILE * M_SQRT1_2)
                                                           : (float)tables->body[kind]);
        for (uint32_t mount = 0; mount < def->turret_count; mount++) {
            present.outranges_sight |= def->turrets[mount].range > def->sight;
            shortest =
                MYR_MIN(shortest, tables->turrets[mount].range[kind] - MYR_MAX(tables->radius[kind], 0.0F));
        }
    }
    present.has_short_guns = shortest < widest + MYR_POINT_BLANK + MYR_PX;
    return present;
}
