// version, kind count, then for each kind:
//     name, components, fields, turret count, turrets, hit box count, hit boxes, one byte for each of `makes`
#include "shared/defs/defs.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/defs/fields.h"

enum { CODING_VERSION = 1, COMPONENTS_END = MYR_VITAL << 1 };

static void write_fields(myr_writer *writer, myr_def_table table, const void *record) {
    for (const myr_def_field *field = table.fields; field < table.fields + table.count; field++) {
        const void *value = myr_def_const_value(field, record);
        switch (field->type) {
        case MYR_FIELD_FLOAT: myr_write_f32(writer, *(const float *)value); break;
        case MYR_FIELD_COUNT: myr_write_varint(writer, *(const uint32_t *)value); break;
        case MYR_FIELD_SWITCH: myr_write_u8(writer, *(const bool *)value); break;
        case MYR_FIELD_TEXT: myr_write_text(writer, value); break;
        }
    }
}

static void read_fields(myr_reader *reader, myr_def_table table, void *record) {
    for (const myr_def_field *field = table.fields; field < table.fields + table.count; field++) {
        void *value = myr_def_value(field, record);
        switch (field->type) {
        case MYR_FIELD_FLOAT: *(float *)value = myr_read_f32(reader); break;
        case MYR_FIELD_COUNT: *(uint32_t *)value = myr_read_below(reader, UINT32_MAX); break;
        case MYR_FIELD_SWITCH: *(bool *)value = myr_read_below(reader, 2); break;
        case MYR_FIELD_TEXT: myr_read_text(reader, value, field->size); break;
        }
    }
}

void myr_defs_write(const myr_defs *defs, myr_writer *writer) {
    myr_write_varint(writer, CODING_VERSION);
    myr_write_varint(writer, defs->count);
    for (const myr_kind *kind = defs->kinds; kind < defs->kinds + defs->count; kind++) {
        myr_write_text(writer, kind->name);
        myr_write_varint(writer, kind->components);
        write_fields(writer, myr_kind_fields, kind);
        myr_write_varint(writer, kind->turret_count);
        for (uint32_t i = 0; i < kind->turret_count; i++)
            write_fields(writer, myr_turret_fields, &kind->turrets[i]);
        myr_write_varint(writer, kind->hit_box_count);
        for (uint32_t i = 0; i < kind->hit_box_count; i++)
            write_fields(writer, myr_hit_box_fields, &kind->hit_boxes[i]);
        for (uint32_t i = 0; i < defs->count; i++) myr_write_u8(writer, kind->makes[i]);
    }
}

static void read_kind(myr_reader *reader, myr_kind *kind, uint32_t kind_count) {
    myr_read_text(reader, kind->name, sizeof kind->name);
    kind->components = myr_read_below(reader, COMPONENTS_END);
    read_fields(reader, myr_kind_fields, kind);
    kind->turret_count = myr_read_below(reader, MYR_MAX_TURRETS + 1);
    for (uint32_t i = 0; i < kind->turret_count; i++)
        read_fields(reader, myr_turret_fields, &kind->turrets[i]);
    kind->hit_box_count = myr_read_below(reader, MYR_MAX_HIT_BOXES + 1);
    for (uint32_t i = 0; i < kind->hit_box_count; i++)
        read_fields(reader, myr_hit_box_fields, &kind->hit_boxes[i]);
    for (uint32_t i = 0; i < kind_count; i++) kind->makes[i] = myr_read_below(reader, 2);
}

static bool read_kinds(myr_reader *reader, myr_defs *defs, myr_error *error) {
    uint32_t version = myr_read_below(reader, UINT32_MAX);
    if (!reader->failed && version != CODING_VERSION)
        return MYR_FAIL(error, "version %u is not known to this release", version);
    defs->count = myr_read_below(reader, MYR_MAX_KINDS + 1);
    for (uint32_t i = 0; i < defs->count; i++) read_kind(reader, &defs->kinds[i], defs->count);
    if (reader->failed || !defs->count) return MYR_FAIL(error, "cut short or damaged");
    return myr_defs_check(defs, error);
}

myr_defs *myr_defs_read(myr_reader *reader, myr_error *error) {
    myr_defs *defs = MYR_NEW(myr_defs);
    if (read_kinds(reader, defs, error)) return defs;
    myr_error_prefix(error, "unit definitions");
    free(defs);
    return NULL;
}
