// The one list of what the state is. Saving, loading and the hash all read it.
//
// A saved state is a version, then a section for each entry: a tag of four letters, its length in bytes, and
// its contents. A reader skips tags that it does not know, and takes a missing section as empty and a missing
// column as zeros. Columns are 32-bit words, and the rows of units and shells come in any order.
//
// Version 1 has the words whole. From version 2 on, a column has all its lowest bytes first, then all the
// next, and so on, which packs better. Version 2 saves four columns less another (see load.c). Version 3 uses
// predictors.h instead, and saves targets as rows, where the others have ids.
#pragma once

#include "server/sim/state/predictors.h"

enum { MYR_STATE_VERSION = 3, MYR_TAG_BYTES = 4 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "columns are saved as they lie in memory");

// In the order of loading.
typedef enum {
    MYR_IN_HEADER, // a record that the columns depend on
    MYR_IN_SLOTS,  // a word of myr_nav_state, for each slot that has been used
    MYR_IN_UNITS,  // a column of myr_units
    MYR_IN_SHELLS, // a column of myr_shells
    MYR_IN_RECORD, // a record that may depend on the columns
    MYR_STATE_PLACES
} myr_state_place;

typedef struct {
    const char *tag;
    myr_state_place place;
    // For a column.
    uint32_t offset;        // of its member in the struct of its place
    bool holds_rows;        // of units, and is hashed as their ids
    myr_predictor *predict; // may be NULL
    // For a record.
    const char *name; // for messages
    void (*write)(const myr_sim *sim, myr_writer *writer);
    void (*write_shorter)(const myr_sim *sim, myr_writer *writer);    // if set, `write` is only for the hash
    bool (*read)(myr_sim *sim, myr_reader *reader, myr_error *error); // need not say why it fails
    uint64_t (*hash)(const myr_sim *sim); // only if equal states can write different bytes, or it writes many
    bool (*is_needed)(const myr_sim *sim); // only if most matches do without the record
} myr_state_entry;

#define MYR_FOR_STATE_ENTRIES(entry)                                                                         \
    for (const myr_state_entry *(entry) = myr_state_entries; (entry)->tag; (entry)++)
// Ends with an entry that has no tag.
extern const myr_state_entry myr_state_entries[];

// Where a column lies in memory.
typedef struct {
    char *first;
    size_t stride; // in bytes
} myr_state_column;

myr_state_column myr_column_of(const myr_sim *sim, const myr_state_entry *entry);
// Zero for a place that has no columns.
uint32_t myr_rows_in(const myr_sim *sim, myr_state_place place);
