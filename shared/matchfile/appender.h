// Adds records to the end of a match file, which it holds locked. Every error begins with the path.
#pragma once

#include "shared/matchfile/record.h"

typedef struct {
    char *path;
    int descriptor;
    myr_record_place end;
    uint64_t last_checkpoint;
    uint32_t last_tick;
    bool has_synced_name;
    myr_writer bytes;
} myr_appender;

// Fails if the file exists.
bool myr_appender_create(myr_appender *appender, const char *path, myr_parts *head, myr_error *error);
// Drops a last record that was cut short, and nothing else.
bool myr_appender_reopen(myr_appender *appender, const char *path, myr_error *error);
// Links the header to the last checkpoint. A failure leaves the file as it was. The parts of a large record
// are freed.
bool myr_appender_add(myr_appender *appender, myr_record_header header, myr_parts *parts, myr_error *error);
// Waits until the disk has everything.
bool myr_appender_sync(myr_appender *appender, myr_error *error);
void myr_appender_close(myr_appender *appender);

// Whether some appender has the file open.
bool myr_matchfile_is_in_use(const char *path);
