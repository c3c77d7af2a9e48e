// Dumps: one JSON object for each unit and line, as --dump and --dump-every ask for.
#pragma once

#include "shared/world/frame.h"

typedef struct {
    uint32_t tick;
    myr_id id;
    uint8_t player;
    const char *type;
    double x, y, angle, health; // px, degrees and points
    const char *tag;            // NULL, as on a client, leaves out `tag` and `idle`
    bool idle;
} myr_dump_entry;

// A unit's tag, or "".
typedef const char *myr_tag_finder(const void *context, myr_id unit);

// Appends the unit's JSON object, without a line end.
void myr_dump_entry_write(const myr_dump_entry *entry, myr_writer *writer);

typedef struct myr_dump myr_dump;

// "-" is stdout. `every` is in ticks; zero asks for the last tick only. NULL on failure.
myr_dump *myr_dump_open(const char *path, uint32_t every, myr_error *error);
// Whether --dump-every asks for this tick. False for a NULL dump.
bool myr_dump_is_due(const myr_dump *dump, uint32_t tick);
// Whether units of this tick are the last that were added: the last tick may also have been a Kth.
bool myr_dump_has_tick(const myr_dump *dump, uint32_t tick);
void myr_dump_add(myr_dump *dump, const myr_dump_entry *entry);
// Adds every unit, unless the dump is NULL or already has that tick. `find_tag` may be NULL.
void myr_dump_frame(myr_dump *dump, const myr_frame *frame, myr_tag_finder *find_tag, const void *context);
// False if any write failed. NULL is fine.
bool myr_dump_close(myr_dump *dump, myr_error *error);
