// A match file's first record: all that stays the same throughout the match.
#pragma once

#include "shared/matchfile/record.h"
#include "shared/world/dump.h"

typedef struct {
    char title[MYR_MAX_NAME_BYTES], map_name[MYR_MAX_NAME_BYTES];
    char release[MYR_MAX_NAME_BYTES]; // that began the file
    int64_t started;                  // Unix time
    bool fog;
    uint32_t unit_capacity;
} myr_match_about;

// Takes the tags of the units that are alive in the frame.
void myr_head_write(const myr_frame *frame, const char *title, myr_tag_finder *find_tag, const void *context,
                    myr_parts *parts);
bool myr_match_about_read(myr_match_about *about, myr_reader reader);

// Both append, and any number of their lists read as one.
void myr_tags_write(const myr_units *units, myr_tag_finder *find_tag, const void *context,
                    myr_writer *writer);
void myr_tags_write_births(const myr_events *events, myr_tag_finder *find_tag, const void *context,
                           myr_writer *writer);

typedef struct myr_recorded_tags myr_recorded_tags;

// NULL if the bytes are no tags.
myr_recorded_tags *myr_recorded_tags_read(myr_reader reader);
void myr_recorded_tags_destroy(myr_recorded_tags *tags);
// "" for a unit without one.
const char *myr_recorded_tag(const myr_recorded_tags *tags, myr_id unit);
