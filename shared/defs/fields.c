#include "shared/defs/fields.h"

#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/text.h"

#include <string.h>

#define FIELD(record, member, field_type)                                                                    \
    .type = MYR_FIELD_##field_type, .offset = offsetof(record, member), .size = sizeof(((record *)0)->member)
#define KIND(member, type) .name = #member, FIELD(myr_kind, member, type)
#define TURRET(member, type) .name = #member, FIELD(myr_turret_def, member, type)
#define HIT_BOX(member) .name = #member, FIELD(myr_hit_box, member, FLOAT)

static const char *const surface_names[] = {"ground", "hover", "water", "air", NULL};
static const char *const hit_names[] = {"surface", "air", NULL};
static const char *const sound_names[] = {"usual", MYR_NAMED_SOUNDS, NULL};
enum { LAST_SOUND = MYR_COUNT_OF(sound_names) - 2 };

// A new field takes the next free tag of its table. Stored matches give it its initial value.
static const myr_def_field kind_fields[] = {
    {1, KIND(title, TEXT)},
    {2, KIND(description, TEXT)},
    {3, KIND(sprite, TEXT)},
    {4, KIND(icon, TEXT)},
    {5, KIND(health, FLOAT), .min = 1, .max = MYR_MAX_HEALTH},
    {6, KIND(sight, FLOAT), .max = MYR_MAX_RANGE},
    {7, KIND(mass, FLOAT), .min = 0.125, .max = 100000, .initial = 10},
    {8, KIND(radius, FLOAT), .min = 8, .max = MYR_MAX_RADIUS},
    {9, KIND(speed, FLOAT), .max = MYR_MAX_SPEED, .needs = MYR_MOBILE},
    {10, KIND(acceleration, FLOAT), .min = 1, .max = 100000, .needs = MYR_MOBILE},
    {11, KIND(braking, FLOAT), .min = 1, .max = 100000, .needs = MYR_MOBILE},
    {12, KIND(turn_rate, FLOAT), .min = 1, .max = 3600, .needs = MYR_MOBILE},
    {13, KIND(footprint, COUNT), .min = 1, .max = MYR_MAX_FOOTPRINT, .needs = MYR_BUILDING},
    {14, KIND(cost, COUNT), .max = MYR_MAX_COST},
    {15, KIND(squad, COUNT), .min = 1, .max = MYR_MAX_SQUAD, .initial = 1},
    {16, KIND(build_time, FLOAT), .max = MYR_MAX_BUILD_SECONDS, .initial = 10},
    {17, KIND(income, FLOAT), .max = MYR_MAX_COST, .needs = MYR_INCOME},
    {18, KIND(makes, KINDS)},
    {19, KIND(clearance, COUNT), .min = 1, .max = MYR_MAX_CLEARANCE, .initial = 1},
    {20, KIND(moves, CHOICE), .max = MYR_SURFACE_COUNT - 1, .needs = MYR_MOBILE, .names = surface_names},
    {21, KIND(needs, KINDS)},
    {22, KIND(repair, FLOAT), .max = MYR_MAX_HEALTH, .needs = MYR_REPAIRER},
    {23, KIND(radar, FLOAT), .max = MYR_MAX_RANGE},
    {24, KIND(sound, CHOICE), .max = LAST_SOUND, .names = sound_names},
};

static const myr_def_field turret_fields[] = {
    {1, TURRET(sprite, TEXT)},
    {2, TURRET(x, FLOAT), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {3, TURRET(y, FLOAT), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {4, TURRET(muzzle, FLOAT), .max = MYR_MAX_RADIUS},
    {5, .name = "aim_rate", FIELD(myr_turret_def, turn_rate, FLOAT), .min = 1, .max = 3600, .initial = 90,
     .shared = true},
    {6, TURRET(range, FLOAT), .min = 1, .max = MYR_MAX_RANGE, .shared = true},
    {7, TURRET(min_range, FLOAT), .max = MYR_MAX_RANGE, .shared = true},
    {8, TURRET(reload, FLOAT), .min = 1.0 / 64, .max = (double)MYR_MAX_RELOAD_TICKS / MYR_TICK_HZ,
     .shared = true},
    {9, TURRET(shell_speed, FLOAT), .min = 1, .max = MYR_MAX_SHELL_SPEED, .shared = true},
    {10, TURRET(damage, FLOAT), .max = MYR_MAX_HEALTH, .shared = true},
    {11, TURRET(spread, FLOAT), .max = 180, .shared = true},
    {12, TURRET(splash, FLOAT), .max = MYR_MAX_RANGE, .shared = true},
    {13, TURRET(arcs, SWITCH), .shared = true},
    {14, TURRET(hits, BITS), .min = 1, .max = MYR_HITS_SURFACE | MYR_HITS_AIR, .initial = MYR_HITS_SURFACE,
     .shared = true, .names = hit_names},
    {15, TURRET(sound, CHOICE), .max = LAST_SOUND, .names = sound_names},
};

static const myr_def_field hit_box_fields[] = {
    {1, HIT_BOX(x), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {2, HIT_BOX(y), .min = -MYR_MAX_RADIUS, .max = MYR_MAX_RADIUS},
    {3, HIT_BOX(length), .min = 1, .max = 2 * MYR_MAX_RADIUS},
    {4, HIT_BOX(width), .min = 1, .max = 2 * MYR_MAX_RADIUS},
    {5, HIT_BOX(damage_factor), .max = 4, .initial = 1},
};

const myr_def_table myr_kind_fields = {kind_fields, MYR_COUNT_OF(kind_fields)};
const myr_def_table myr_turret_fields = {turret_fields, MYR_COUNT_OF(turret_fields)};
const myr_def_table myr_hit_box_fields = {hit_box_fields, MYR_COUNT_OF(hit_box_fields)};

const char *const myr_component_names[] = {"mobile", "armed",     "building", "builder",  "factory",
                                           "income", "extractor", "vital",    "repairer", NULL};

const myr_def_field *myr_def_field_with_tag(myr_def_table table, uint32_t tag) {
    for (const myr_def_field *field = table.fields; field < table.fields + table.count; field++)
        if (field->tag == tag) return field;
    return NULL;
}

void myr_def_reset_field(const myr_def_field *field, void *record) {
    void *value = memset(myr_def_value(field, record), 0, field->size);
    if (field->type == MYR_FIELD_FLOAT) *(float *)value = (float)field->initial;
    if (myr_def_is_whole_number(field)) *(uint32_t *)value = (uint32_t)field->initial;
}

void myr_def_reset_record(myr_def_table table, void *record) {
    for (size_t i = 0; i < table.count; i++) myr_def_reset_field(&table.fields[i], record);
}

bool myr_def_is_initial(const myr_def_field *field, const void *record) {
    const void *value = myr_def_const_value(field, record);
    if (field->type == MYR_FIELD_FLOAT) return *(const float *)value == (float)field->initial;
    if (myr_def_is_whole_number(field)) return *(const uint32_t *)value == (uint32_t)field->initial;
    static const char zeros[MYR_MAX_KINDS];
    return !memcmp(value, zeros, field->type == MYR_FIELD_TEXT ? 1 : field->size);
}

const char *myr_component_name(uint32_t component) {
    return myr_component_names[__builtin_ctz(component)];
}

int myr_defs_find(const myr_defs *defs, const char *name) {
    for (uint32_t i = 0; i < defs->count; i++)
        if (myr_names_match(defs->kinds[i].name, name)) return (int)i;
    return -1;
}
