// The fields of a definition, listed once for the JSON reader, the checks and the binary coding.
#pragma once

#include "shared/defs/defs.h"

typedef enum {
    MYR_FIELD_FLOAT,
    MYR_FIELD_COUNT,  // a uint32_t
    MYR_FIELD_SWITCH, // a bool
    MYR_FIELD_TEXT,
    MYR_FIELD_KINDS,  // a bool for each kind, written as a list of names
    MYR_FIELD_CHOICE, // a uint32_t, written as the name with that index
    MYR_FIELD_BITS,   // a uint32_t, written as a list of the names of its bits
} myr_def_type;

typedef struct {
    uint32_t tag; // names it in the binary coding, so it is never changed or used again
    const char *name;
    myr_def_type type;
    size_t offset, size;
    double min, max;
    double initial;           // a number's value where a file, or an older coding, gives none
    uint32_t needs;           // the component without which the field means nothing
    bool shared;              // a turret's field that the kind may set for all its turrets
    const char *const *names; // of a choice, or of bits; ended by NULL
} myr_def_field;

typedef struct {
    const myr_def_field *fields;
    size_t count;
} myr_def_table;

// Tags from here up are for a kind's name, components, turrets and hit boxes: see coding.c.
#define MYR_FIRST_STRUCTURE_TAG 120

extern const myr_def_table myr_kind_fields, myr_turret_fields, myr_hit_box_fields;
// By bit number, and ended by NULL.
extern const char *const myr_component_names[];

static inline void *myr_def_value(const myr_def_field *field, void *record) {
    return (char *)record + field->offset;
}

static inline const void *myr_def_const_value(const myr_def_field *field, const void *record) {
    return (const char *)record + field->offset;
}

static inline bool myr_def_is_whole_number(const myr_def_field *field) {
    return field->type == MYR_FIELD_COUNT || field->type == MYR_FIELD_CHOICE || field->type == MYR_FIELD_BITS;
}

// NULL if the table has no such tag.
const myr_def_field *myr_def_field_with_tag(myr_def_table table, uint32_t tag);
void myr_def_reset_field(const myr_def_field *field, void *record);
void myr_def_reset_record(myr_def_table table, void *record);
bool myr_def_is_initial(const myr_def_field *field, const void *record);
const char *myr_component_name(uint32_t component);
// Every value, and every rule between values. The error names the kind.
bool myr_defs_check(const myr_defs *defs, myr_error *error);
