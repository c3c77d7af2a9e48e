#include "shared/defs/fields.h"

#include "shared/base/fixed.h"
#include "shared/base/limits.h"

#define FIELD(record, member, field_type)                                                                    \
    .type = MYR_FIELD_##field_type, .offset = offsetof(record, member), .size = sizeof(((record *)0)->member)
#define KIND(member, type) .name = #member, FIELD(myr_kind, member, type)
#define TURRET(member, type) .name = #member, FIELD(myr_turret_def, member, type)
#define HIT_BOX(member) .name = #member, FIELD(myr_hit_box, member, FLOAT)

// The binary form follows the order of these tables, so a change to them needs a new version in coding.c.
static const myr_def_field kind_fields[] = {
    {KIND(title, TEXT)},
    {KIND(description, TEXT)},
    {KIND(sprite, TEXT)},
    {KIND(icon, TEXT)},
    {KIND(health, FLOAT), .min = 1, .max = MYR_MAX_HEALTH},
    {KIND(sight, FLOAT), .max = MYR_MAX_RANGE},
    {KIND(mass, FLOAT), .min = 0.125, .max = 100000},
    {KIND(radius, FLOAT), .min = 8, .max = MYR_MAX_RADIUS},
    {KIND(speed, FLOAT), .max = MYR_MAX_SPEED, .needs = MYR_MOBILE},
    {KIND(acceleration, FLOAT), .min = 1, .max = 100000, .needs = MYR_MOBILE},
    {KIND(braking, FLOAT), .min = 1, .max = 100000, .needs = MYR_MOBILE},
    {KIND(turn_rate, FLOAT), .min = 1, .max = 3600, .needs = MYR_MOBILE},
    {KIND(footprint, COUNT), .min = 1, .max = MYR_MAX_FOOTPRINT, .needs = MYR_BUILDING},
    {KIND(cost, COUNT), .max = MYR_MAX_COST},
    {KIND(squad, COUNT), .min = 1, .max = MYR_MAX_SQUAD},
    {KIND(build_time, FLOAT), .max = MYR_MAX_BUILD_SECONDS},
    {KIND(income, FLOAT), .max = MYR_MAX_COST, .needs = MYR_INCOME},
};

static const myr_def_field turret_fields[] = {
    {TURRET(sprite, TEXT)},
    {TURRET(x, FLOAT), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {TURRET(y, FLOAT), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {TURRET(muzzle, FLOAT), .max = MYR_MAX_RADIUS},
    {.name = "aim_rate", FIELD(myr_turret_def, turn_rate, FLOAT), .min = 1, .max = 3600, .shared = true},
    {TURRET(range, FLOAT), .min = 1, .max = MYR_MAX_RANGE, .shared = true},
    {TURRET(min_range, FLOAT), .max = MYR_MAX_RANGE, .shared = true},
    {TURRET(reload, FLOAT), .min = 1.0 / 64, .max = (double)MYR_MAX_RELOAD_TICKS / MYR_TICK_HZ,
     .shared = true},
    {TURRET(shell_speed, FLOAT), .min = 1, .max = MYR_MAX_SHELL_SPEED, .shared = true},
    {TURRET(damage, FLOAT), .max = MYR_MAX_HEALTH, .shared = true},
    {TURRET(spread, FLOAT), .max = 180, .shared = true},
    {TURRET(splash, FLOAT), .max = MYR_MAX_RANGE, .shared = true},
    {TURRET(arcs, SWITCH), .shared = true},
};

static const myr_def_field hit_box_fields[] = {
    {HIT_BOX(x), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {HIT_BOX(y), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {HIT_BOX(length), .min = 1, .max = 2 * MYR_MAX_RADIUS},
    {HIT_BOX(width), .min = 1, .max = 2 * MYR_MAX_RADIUS},
    {HIT_BOX(damage_factor), .max = 4},
};

const myr_def_table myr_kind_fields = {kind_fields, MYR_COUNT_OF(kind_fields)};
const myr_def_table myr_turret_fields = {turret_fields, MYR_COUNT_OF(turret_fields)};
const myr_def_table myr_hit_box_fields = {hit_box_fields, MYR_COUNT_OF(hit_box_fields)};

const char *const myr_component_names[] = {"mobile", "armed",     "building", "builder", "factory",
                                           "income", "extractor", "vital",    NULL};

const char *myr_component_name(uint32_t component) {
    return myr_component_names[__builtin_ctz(component)];
}
