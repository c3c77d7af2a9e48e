// The container of a match file: checksummed records of tagged, compressed parts. See docs/match-files.md.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/error.h"

#define MYR_MATCHFILE_MAGIC "MYRIADMF"
#define MYR_MATCHFILE_VERSION 1
#define MYR_PREAMBLE_BYTES 16 // the magic, the version and the salt
#define MYR_RECORD_MARKER "\xb7rec"
#define MYR_RECORD_HEADER_BYTES 36
#define MYR_BLOCK_TICKS 15

// Files store the numbers of both these lists: add at the end only.
typedef enum {
    MYR_HEAD_RECORD,
    MYR_CHECKPOINT_RECORD,
    MYR_BLOCK_RECORD,
    MYR_END_RECORD,
    MYR_INTERIM_RECORD, // what has changed while no tick ran
} myr_record_type;

typedef enum {
    MYR_PART_ABOUT,
    MYR_PART_MAP,
    MYR_PART_DEFS,
    MYR_PART_TAGS,
    MYR_PART_SEATS,
    MYR_PART_SCOREBOARD,
    MYR_PART_RULES,
    MYR_PART_STATE,
    MYR_PART_ORDERS, // in a block, those of its ticks; elsewhere, those that wait for the next tick
    MYR_PART_HASHES,
    // The block's columns.
    MYR_PART_QUANTISATION,
    MYR_PART_BIRTH_IDS,
    MYR_PART_BIRTH_PLACES,
    MYR_PART_BIRTH_ANGLES,
    MYR_PART_BIRTH_TRAITS,
    MYR_PART_FATES,
    MYR_PART_TRAVEL,
    MYR_PART_HEADINGS,
    MYR_PART_GUNS,
    MYR_PART_COUNTS,
    MYR_PART_KEYFRAMES,
    MYR_PART_CHANGE_TICKS,
    MYR_PART_CHANGES,
    MYR_PART_SHOT_TICKS,
    MYR_PART_SHOT_ANGLES,
    MYR_PART_SHOT_PATHS,
    MYR_PART_SHELLS,
    MYR_PART_SHELL_FATES,
    MYR_PART_SHELL_ENDS,
    // No columns.
    MYR_PART_OBJECTIVES,
    MYR_PART_NEW_TAGS, // in a scripted match: of a checkpoint's units, and of those born in a block
    MYR_PART_COUNT
} myr_part;

typedef struct {
    uint8_t type;   // myr_record_type
    bool after_gap; // a checkpoint that follows ticks which could not be written
    uint32_t from_tick, tick;
    uint32_t size;       // of the payload
    uint64_t checkpoint; // where the last checkpoint before this record begins; zero if there is none
    uint32_t payload_sum;
} myr_record_header;

// The unpacked parts of one record. Zeroed, it is empty; reusing it keeps its memory.
typedef struct {
    myr_writer of[MYR_PART_COUNT];
    struct ZSTD_CCtx_s *packer;
    struct ZSTD_DCtx_s *unpacker;
} myr_parts;

typedef uint64_t myr_part_set;
#define MYR_PART_BIT(part) ((myr_part_set)1 << (part))
#define MYR_ALL_PARTS (MYR_PART_BIT(MYR_PART_COUNT) - 1)

void myr_parts_clear(myr_parts *parts);
void myr_parts_free(myr_parts *parts);
myr_reader myr_parts_reader(const myr_parts *parts, myr_part part);
// Replaces the parts with the wanted ones of a payload. Skips tags that this release does not know.
bool myr_parts_unpack(myr_parts *parts, myr_reader payload, myr_part_set wanted);

void myr_preamble_write(uint32_t salt, myr_writer *writer);

// A header's checksum covers its file's salt and its own place, so that a reader can search for records
// without being misled by bytes that merely look like one.
typedef struct {
    uint32_t salt;
    uint64_t offset;
} myr_record_place;

// Only the full state of a huge match is this large. Its memory is not kept from one to the next.
#define MYR_LARGE_RECORD_BYTES ((size_t)32 << 20)

// Appends a whole record. Works out the header's `size` and `payload_sum`. Large parts lose their content.
void myr_record_write(myr_record_header header, myr_parts *parts, myr_record_place place, myr_writer *writer);
// False unless these MYR_RECORD_HEADER_BYTES are a sound header for that place.
bool myr_record_header_read(myr_record_header *header, const uint8_t *bytes, myr_record_place place);
bool myr_record_payload_is_sound(const myr_record_header *header, const uint8_t *payload);
