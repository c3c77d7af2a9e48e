// The version and the number of kinds, then a record for each kind. A record is a list of entries, each a
// tag, a size and that many bytes, ended by a zero tag. A reader skips the tags that it does not know, and
// leaves the fields that it does not meet at their initial values. So a new field needs no new version.
#include "shared/defs/defs.h"

#include "shared/base/memory.h"
#include "shared/defs/fields.h"

#include <stdlib.h>

enum { POSITIONAL_VERSION = 1, CODING_VERSION = 2, COMPONENTS_END = MYR_REPAIRER << 1 };
enum { END_TAG = 0, NAME_TAG = MYR_FIRST_STRUCTURE_TAG, COMPONENTS_TAG, TURRET_TAG, HIT_BOX_TAG };

static void write_value(myr_writer *writer, const myr_def_field *field, const void *record, uint32_t kinds) {
    const void *value = myr_def_const_value(field, record);
    switch (field->type) {
    case MYR_FIELD_FLOAT: myr_write_f32(writer, *(const float *)value); break;
    case MYR_FIELD_CHOICE:
    case MYR_FIELD_BITS:
    case MYR_FIELD_COUNT: myr_write_varint(writer, *(const uint32_t *)value); break;
    case MYR_FIELD_SWITCH: myr_write_u8(writer, *(const bool *)value); break;
    case MYR_FIELD_TEXT: myr_write_text(writer, value); break;
    case MYR_FIELD_KINDS: myr_write_bytes(writer, value, kinds); break;
    }
}

static void read_value(myr_reader *reader, const myr_def_field *field, void *record, uint32_t kinds) {
    void *value = myr_def_value(field, record);
    switch (field->type) {
    case MYR_FIELD_FLOAT: *(float *)value = myr_read_f32(reader); break;
    case MYR_FIELD_CHOICE:
    case MYR_FIELD_BITS:
    case MYR_FIELD_COUNT: *(uint32_t *)value = myr_read_below(reader, UINT32_MAX); break;
    case MYR_FIELD_SWITCH: *(bool *)value = myr_read_below(reader, 2); break;
    case MYR_FIELD_TEXT: myr_read_text(reader, value, field->size); break;
    case MYR_FIELD_KINDS:
        for (uint32_t i = 0; i < kinds; i++) ((bool *)value)[i] = myr_read_below(reader, 2);
        break;
    }
}

// Frees `content`.
static void write_entry(myr_writer *writer, uint32_t tag, myr_writer *content) {
    myr_write_varint(writer, tag);
    myr_write_varint(writer, content->size);
    myr_write_bytes(writer, content->data, content->size);
    myr_writer_free(content);
}

// Writes the table's fields, and ends the record.
static void write_fields(myr_writer *writer, myr_def_table table, const void *record, uint32_t kinds) {
    for (const myr_def_field *field = table.fields; field < table.fields + table.count; field++) {
        myr_writer content = {0};
        write_value(&content, field, record, kinds);
        write_entry(writer, field->tag, &content);
    }
    myr_write_varint(writer, END_TAG);
}

static void write_kind(myr_writer *writer, const myr_kind *kind, uint32_t kinds) {
    myr_writer content = {0};
    myr_write_text(&content, kind->name);
    write_entry(writer, NAME_TAG, &content);
    myr_write_varint(&content, kind->components);
    write_entry(writer, COMPONENTS_TAG, &content);
    for (uint32_t i = 0; i < kind->turret_count; i++) {
        write_fields(&content, myr_turret_fields, &kind->turrets[i], kinds);
        write_entry(writer, TURRET_TAG, &content);
    }
    for (uint32_t i = 0; i < kind->hit_box_count; i++) {
        write_fields(&content, myr_hit_box_fields, &kind->hit_boxes[i], kinds);
        write_entry(writer, HIT_BOX_TAG, &content);
    }
    write_fields(writer, myr_kind_fields, kind, kinds);
}

void myr_defs_write(const myr_defs *defs, myr_writer *writer) {
    myr_write_varint(writer, CODING_VERSION);
    myr_write_varint(writer, defs->count);
    for (uint32_t i = 0; i < defs->count; i++) write_kind(writer, &defs->kinds[i], defs->count);
}

// Gives END_TAG at the end of the record, and after a failure.
static uint32_t read_entry(myr_reader *reader, myr_reader *content) {
    uint32_t tag = myr_read_below(reader, UINT32_MAX);
    if (tag == END_TAG) return END_TAG;
    size_t size = myr_read_below(reader, UINT32_MAX);
    *content = myr_reader_over(myr_read_span(reader, size), size);
    return reader->failed ? END_TAG : tag;
}

static void read_field(myr_reader *content, myr_def_table table, uint32_t tag, void *record, uint32_t kinds) {
    const myr_def_field *field = myr_def_field_with_tag(table, tag);
    if (field) read_value(content, field, record, kinds);
}

static void read_part(myr_reader *reader, myr_def_table table, void *part, uint32_t kinds) {
    myr_def_reset_record(table, part);
    myr_reader content;
    for (uint32_t tag; (tag = read_entry(reader, &content)) != END_TAG; reader->failed |= content.failed)
        read_field(&content, table, tag, part, kinds);
}

static void read_kind(myr_reader *reader, myr_kind *kind, uint32_t kinds) {
    myr_def_reset_record(myr_kind_fields, kind);
    myr_reader content;
    for (uint32_t tag; (tag = read_entry(reader, &content)) != END_TAG; reader->failed |= content.failed) {
        if (tag == NAME_TAG)
            myr_read_text(&content, kind->name, sizeof kind->name);
        else if (tag == COMPONENTS_TAG)
            kind->components = myr_read_below(&content, COMPONENTS_END);
        else if (tag == TURRET_TAG && kind->turret_count < MYR_MAX_TURRETS)
            read_part(&content, myr_turret_fields, &kind->turrets[kind->turret_count++], kinds);
        else if (tag == HIT_BOX_TAG && kind->hit_box_count < MYR_MAX_HIT_BOXES)
            read_part(&content, myr_hit_box_fields, &kind->hit_boxes[kind->hit_box_count++], kinds);
        else if (tag == TURRET_TAG || tag == HIT_BOX_TAG)
            content.failed = true;
        else
            read_field(&content, myr_kind_fields, tag, kind, kinds);
    }
}

// Version 1 has no tags. It holds the values of the fields from tag 1 to `last_tag`, one after another.
static void read_positional(myr_reader *reader, myr_def_table table, uint32_t last_tag, void *record) {
    myr_def_reset_record(table, record);
    for (uint32_t tag = 1; tag <= last_tag; tag++) read_field(reader, table, tag, record, 0);
}

static void read_positional_kind(myr_reader *reader, myr_kind *kind, uint32_t kinds) {
    enum { LAST_KIND_TAG = 17, MAKES_TAG = 18, LAST_TURRET_TAG = 13, LAST_HIT_BOX_TAG = 5 };
    myr_read_text(reader, kind->name, sizeof kind->name);
    kind->components = myr_read_below(reader, COMPONENTS_END);
    read_positional(reader, myr_kind_fields, LAST_KIND_TAG, kind);
    kind->turret_count = myr_read_below(reader, MYR_MAX_TURRETS + 1);
    for (uint32_t i = 0; i < kind->turret_count; i++)
        read_positional(reader, myr_turret_fields, LAST_TURRET_TAG, &kind->turrets[i]);
    kind->hit_box_count = myr_read_below(reader, MYR_MAX_HIT_BOXES + 1);
    for (uint32_t i = 0; i < kind->hit_box_count; i++)
        read_positional(reader, myr_hit_box_fields, LAST_HIT_BOX_TAG, &kind->hit_boxes[i]);
    read_field(reader, myr_kind_fields, MAKES_TAG, kind, kinds);
}

static bool read_kinds(myr_reader *reader, myr_defs *defs, myr_error *error) {
    uint32_t version = myr_read_below(reader, UINT32_MAX);
    if (!reader->failed && version != POSITIONAL_VERSION && version != CODING_VERSION)
        return MYR_FAIL(error, "version %u is not known to this release", version);
    defs->count = myr_read_below(reader, MYR_MAX_KINDS + 1);
    for (uint32_t i = 0; i < defs->count; i++)
        (version == POSITIONAL_VERSION ? read_positional_kind : read_kind)(reader, &defs->kinds[i],
                                                                           defs->count);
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
