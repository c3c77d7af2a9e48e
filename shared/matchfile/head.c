#include "shared/matchfile/head.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/version.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SMALLEST_TAG_BYTES 5

typedef struct {
    myr_id id;
    size_t text_at;
} tagged_unit;

struct myr_recorded_tags {
    tagged_unit *units; // by id
    size_t count;
    myr_writer texts;
};

static void write_name(myr_writer *writer, const char *text) {
    char name[MYR_MAX_NAME_BYTES];
    myr_text_clean(name, sizeof name, text);
    myr_write_text(writer, name);
}

static void read_name(myr_reader *reader, char name[MYR_MAX_NAME_BYTES]) {
    myr_read_text(reader, name, MYR_MAX_NAME_BYTES);
    myr_text_clean(name, MYR_MAX_NAME_BYTES, name);
}

// For each tagged unit: its id, then its tag, which is left empty if it is the same as the one before.
static void write_tag(myr_id unit, const char *tag, const char **previous, myr_writer *writer) {
    if (!*tag) return;
    myr_write_u32(writer, unit);
    myr_write_text(writer, strcmp(tag, *previous) == 0 ? "" : tag);
    *previous = tag;
}

void myr_tags_write(const myr_units *units, myr_tag_finder *find_tag, const void *context,
                    myr_writer *writer) {
    const char *previous = "";
    for (uint32_t row = 0; row < units->count; row++)
        write_tag(units->id[row], find_tag(context, units->id[row]), &previous, writer);
}

void myr_tags_write_births(const myr_events *events, myr_tag_finder *find_tag, const void *context,
                           myr_writer *writer) {
    const char *previous = "";
    for (const myr_birth *birth = events->births; birth < events->births + events->birth_count; birth++)
        if (birth->tag) write_tag(birth->id, find_tag(context, birth->id), &previous, writer);
}

void myr_head_write(const myr_frame *frame, const char *title, myr_tag_finder *find_tag, const void *context,
                    myr_parts *parts) {
    myr_writer *about = &parts->of[MYR_PART_ABOUT];
    write_name(about, title);
    write_name(about, frame->map->name);
    write_name(about, myr_version());
    myr_write_signed(about, time(NULL));
    myr_write_u8(about, frame->fog);
    myr_write_varint(about, frame->units.capacity);
    myr_map_write(frame->map, &parts->of[MYR_PART_MAP]);
    myr_defs_write(frame->defs, &parts->of[MYR_PART_DEFS]);
    myr_tags_write(&frame->units, find_tag, context, &parts->of[MYR_PART_TAGS]);
}

bool myr_match_about_read(myr_match_about *about, myr_reader reader) {
    read_name(&reader, about->title);
    read_name(&reader, about->map_name);
    read_name(&reader, about->release);
    about->started = myr_read_signed(&reader);
    about->fog = myr_read_u8(&reader);
    about->unit_capacity = myr_read_below(&reader, (1U << MYR_SLOT_BITS) + 1);
    return !reader.failed;
}

static int compare_ids(const void *left, const void *right) {
    myr_id a = ((const tagged_unit *)left)->id, b = ((const tagged_unit *)right)->id;
    return (a > b) - (a < b);
}

myr_recorded_tags *myr_recorded_tags_read(myr_reader reader) {
    myr_recorded_tags *tags = MYR_NEW(myr_recorded_tags);
    tags->units = MYR_NEW_ARRAY(tagged_unit, MYR_MIN(reader.size / SMALLEST_TAG_BYTES, MYR_MAX_UNITS) + 1);
    myr_write_u8(&tags->texts, 0);
    size_t text_at = 0;
    while (myr_reader_left(&reader) && !reader.failed && tags->count < MYR_MAX_UNITS) {
        myr_id id = myr_read_u32(&reader);
        uint32_t size = myr_read_below(&reader, UINT32_MAX);
        const uint8_t *text = myr_read_span(&reader, size);
        if (size && text) {
            text_at = tags->texts.size;
            myr_write_bytes(&tags->texts, text, size);
            myr_write_u8(&tags->texts, 0);
            reader.failed |= !myr_utf8_is_valid((const char *)text, size);
        }
        tags->units[tags->count++] = (tagged_unit){id, text_at};
    }
    if (reader.failed) {
        myr_recorded_tags_destroy(tags);
        return NULL;
    }
    qsort(tags->units, tags->count, sizeof *tags->units, compare_ids);
    return tags;
}

void myr_recorded_tags_destroy(myr_recorded_tags *tags) {
    if (!tags) return;
    myr_writer_free(&tags->texts);
    free(tags->units);
    free(tags);
}

const char *myr_recorded_tag(const myr_recorded_tags *tags, myr_id unit) {
    tagged_unit key = {.id = unit};
    const tagged_unit *found = bsearch(&key, tags->units, tags->count, sizeof key, compare_ids);
    return (const char *)tags->texts.data + (found ? found->text_at : 0);
}
