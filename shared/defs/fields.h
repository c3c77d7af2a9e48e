// The plain fields of a definition, listed once for the parser, the checks and the binary form.
#pragma once

#include <stddef.h>

#include "shared/defs/defs.h"

typedef enum { MYR_FIELD_FLOAT, MYR_FIELD_COUNT, MYR_FIELD_SWITCH, MYR_FIELD_TEXT } myr_def_type;

typedef struct {
    const char *name;
    myr_def_type type;
    size_t offset, size;
    double min, max;
    uint32_t needs; // the component without which the field means nothing
    bool shared;    // a turret's field that the kind may set for all its turrets
} myr_def_field;

typedef struct {
    const myr_def_field *fields;
    size_t count;
} myr_def_table;

extern const myr_def_table myr_kind_fields, myr_turret_fields, myr_hit_box_fields;
// By bit number, and ended by NULL.
extern const char *const myr_component_names[];

static inline void *myr_def_value(const myr_def_field *field, void *record) {
    return (char *)record + field->offset;
}

static inline const void *myr_def_const_value(const myr_def_field *field, const void *record) {
    return (const char *)record + field->offset;
}

const char *myr_component_name(uint32_t component);
// Every value, and every rule between values. The error names the kind.
bool myr_defs_check(const myr_defs *defs, myr_error *error);
