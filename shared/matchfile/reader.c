#include "shared/matchfile/reader.h"

#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SEARCH_BYTES 16384

static bool read_exactly(const myr_matchfile *file, uint64_t offset, uint8_t *bytes, size_t size) {
    while (size) {
        ssize_t got = pread(file->descriptor, bytes, size, (off_t)offset);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        bytes += got;
        offset += (uint64_t)got;
        size -= (size_t)got;
    }
    return true;
}

static bool read_header(const myr_matchfile *file, uint64_t offset, myr_record_header *header) {
    uint8_t bytes[MYR_RECORD_HEADER_BYTES];
    return read_exactly(file, offset, bytes, sizeof bytes) &&
           myr_record_header_read(header, bytes, (myr_record_place){file->salt, offset});
}

// The first or last offset in [begin, end), at most SEARCH_BYTES long, where a sound header stands; else
// zero.
static uint64_t search_window(const myr_matchfile *file, uint64_t begin, uint64_t end, bool last) {
    uint8_t bytes[SEARCH_BYTES + MYR_RECORD_HEADER_BYTES];
    size_t size = (size_t)(MYR_MIN(end - 1 + MYR_RECORD_HEADER_BYTES, file->size) - begin);
    if (!read_exactly(file, begin, bytes, size)) return 0;
    uint64_t found = 0;
    for (size_t at = 0; at + MYR_RECORD_HEADER_BYTES <= size && (last || !found); at++) {
        myr_record_header header;
        if (bytes[at] == (uint8_t)MYR_RECORD_MARKER[0] &&
            myr_record_header_read(&header, bytes + at, (myr_record_place){file->salt, begin + at}))
            found = begin + at;
    }
    return found;
}

static uint64_t record_after(const myr_matchfile *file, uint64_t offset) {
    for (uint64_t begin = offset + 1; begin < file->size; begin += SEARCH_BYTES) {
        uint64_t found = search_window(file, begin, begin + SEARCH_BYTES, false);
        if (found) return found;
    }
    return file->size;
}

// Zero if there is none.
static uint64_t record_before(const myr_matchfile *file, uint64_t end) {
    for (; end > 0; end -= MYR_MIN(end, SEARCH_BYTES)) {
        uint64_t found = search_window(file, end - MYR_MIN(end, SEARCH_BYTES), end, true);
        if (found) return found;
    }
    return 0;
}

bool myr_matchfile_refuse(const myr_matchfile *file, uint64_t offset, const char *what, myr_error *error) {
    return MYR_FAIL(error, "%s: damaged at byte %" PRIu64 ", in the record up to tick %" PRIu32 ": %s",
                    file->path, offset, file->header.tick, what);
}

myr_record_result myr_matchfile_read(myr_matchfile *file, uint64_t *offset, myr_part_set wanted,
                                     myr_error *error) {
    uint64_t begin = *offset, body = begin + MYR_RECORD_HEADER_BYTES;
    if (body > file->size) return MYR_RECORD_NONE;
    if (!read_header(file, begin, &file->header)) {
        myr_error_set(error, "%s: damaged at byte %" PRIu64 ": no record begins there", file->path, begin);
        *offset = record_after(file, begin);
        return MYR_RECORD_DAMAGED;
    }
    size_t size = file->header.size;
    if (body + size > file->size) return MYR_RECORD_NONE;
    *offset = body + size;

    file->payload.size = 0;
    uint8_t *payload = myr_write_space(&file->payload, size + 1);
    const char *fault = NULL;
    if (!payload || !read_exactly(file, body, payload, size))
        fault = "it cannot be read";
    else if (!myr_record_payload_is_sound(&file->header, payload))
        fault = "its checksum is wrong";
    else if (!myr_parts_unpack(&file->parts, myr_reader_over(payload, size), wanted))
        fault = "its parts do not unpack";
    if (!fault) return MYR_RECORD_READ;
    myr_matchfile_refuse(file, begin, fault, error);
    return MYR_RECORD_DAMAGED;
}

static bool read_preamble(myr_matchfile *file, myr_error *error) {
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return MYR_FAIL(error, "%s: %s", file->path, strerror(errno));
    file->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;

    uint8_t bytes[MYR_PREAMBLE_BYTES];
    size_t size = (size_t)MYR_MIN(file->size, sizeof bytes), magic_size = strlen(MYR_MATCHFILE_MAGIC);
    if (!size || !read_exactly(file, 0, bytes, size) ||
        memcmp(bytes, MYR_MATCHFILE_MAGIC, MYR_MIN(size, magic_size)) != 0)
        return MYR_FAIL(error, "%s: not a match file", file->path);
    if (size < sizeof bytes) return true;

    myr_reader reader = myr_reader_over(bytes + magic_size, sizeof bytes - magic_size);
    uint32_t version = myr_read_u32(&reader);
    file->salt = myr_read_u32(&reader);
    return version == MYR_MATCHFILE_VERSION ||
           MYR_FAIL(error, "%s: its format is version %" PRIu32 ", and this release reads version %d",
                    file->path, version, MYR_MATCHFILE_VERSION);
}

// Leaves that record's header in `file->header`.
static bool find_last_sound_record(myr_matchfile *file, uint64_t *found, myr_error *error) {
    *found = file->size;
    for (int damaged = 0; damaged <= MYR_MAX_DAMAGED_TAIL; damaged++) {
        *found = record_before(file, *found);
        file->sound_size = *found;
        if (*found && myr_matchfile_read(file, &file->sound_size, 0, error) == MYR_RECORD_READ) return true;
    }
    return MYR_FAIL(error, "%s: more than %d records at its end are damaged, from byte %" PRIu64 " on",
                    file->path, MYR_MAX_DAMAGED_TAIL, *found);
}

// Follows the links back from the last record, and searches on where a link leads to damage.
static void index_checkpoints(myr_matchfile *file, uint64_t offset) {
    myr_writer list = {0};
    uint64_t later_tick = (uint64_t)file->last_tick + 1;
    while (offset) {
        myr_record_header header;
        if (!read_header(file, offset, &header)) {
            offset = record_before(file, offset);
            continue;
        }
        if (header.type == MYR_CHECKPOINT_RECORD && header.tick < later_tick) {
            myr_write_bytes(&list, &(myr_checkpoint){offset, header.tick}, sizeof(myr_checkpoint));
            later_tick = header.tick;
        }
        offset = header.checkpoint;
    }
    uint32_t count = file->checkpoint_count = (uint32_t)(list.size / sizeof(myr_checkpoint));
    file->checkpoints = MYR_NEW_ARRAY(myr_checkpoint, count + 1);
    for (uint32_t index = 0; index < count; index++)
        memcpy(&file->checkpoints[count - 1 - index], list.data + index * sizeof(myr_checkpoint),
               sizeof(myr_checkpoint));
    myr_writer_free(&list);
}

static bool read_index(myr_matchfile *file, myr_error *error) {
    uint64_t offset = MYR_PREAMBLE_BYTES;
    myr_record_result head = myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_ABOUT), error);
    if (head != MYR_RECORD_READ) return head == MYR_RECORD_NONE;
    if (!myr_match_about_read(&file->about, myr_parts_reader(&file->parts, MYR_PART_ABOUT)))
        return myr_matchfile_refuse(file, MYR_PREAMBLE_BYTES, "it does not describe a match", error);

    if (!find_last_sound_record(file, &offset, error)) return false;
    file->last_tick = file->header.tick;
    file->complete = file->header.type == MYR_END_RECORD && file->sound_size == file->size;
    index_checkpoints(file, offset);
    return true;
}

myr_matchfile *myr_matchfile_open(const char *path, myr_error *error) {
    myr_matchfile *file = MYR_NEW(myr_matchfile);
    file->path = myr_copy_text(path);
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a FIFO must not hang us
    if (read_preamble(file, error) && read_index(file, error)) return file;
    myr_matchfile_close(file);
    return NULL;
}

void myr_matchfile_close(myr_matchfile *file) {
    if (!file) return;
    if (file->descriptor >= 0) close(file->descriptor);
    myr_parts_free(&file->parts);
    myr_writer_free(&file->payload);
    free(file->checkpoints);
    free(file->path);
    free(file);
}

bool myr_matchfile_holds_a_match(const myr_matchfile *file, myr_error *error) {
    return file->checkpoint_count ||
           MYR_FAIL(error, "%s: cut or damaged at byte %" PRIu64 ", before its first full state", file->path,
                    file->sound_size ? file->sound_size : file->size);
}

bool myr_matchfile_load_world(myr_matchfile *file, myr_map **map, myr_defs **defs, myr_error *error) {
    if (!myr_matchfile_holds_a_match(file, error)) return false;
    uint64_t offset = MYR_PREAMBLE_BYTES;
    myr_part_set wanted = MYR_PART_BIT(MYR_PART_MAP) | MYR_PART_BIT(MYR_PART_DEFS);
    if (myr_matchfile_read(file, &offset, wanted, error) != MYR_RECORD_READ) return false;

    myr_reader map_reader = myr_parts_reader(&file->parts, MYR_PART_MAP);
    myr_reader defs_reader = myr_parts_reader(&file->parts, MYR_PART_DEFS);
    *map = myr_map_read(&map_reader, error);
    *defs = *map ? myr_defs_read(&defs_reader, error) : NULL;
    if (*defs) return true;
    if (*map) myr_map_destroy(*map);
    *map = NULL;
    return MYR_FAIL_IN(error, "%s", file->path);
}

bool myr_matchfile_take_players(const myr_matchfile *file, myr_recorded_seats *seats,
                                myr_scoreboard *scoreboard) {
    myr_reader seats_reader = myr_parts_reader(&file->parts, MYR_PART_SEATS);
    myr_reader scoreboard_reader = myr_parts_reader(&file->parts, MYR_PART_SCOREBOARD);
    return (!seats_reader.size || myr_recorded_seats_read(seats, &seats_reader)) &&
           (!scoreboard_reader.size || myr_scoreboard_read(scoreboard, &scoreboard_reader));
}

void myr_matchfile_last_players(myr_matchfile *file, myr_recorded_seats *seats, myr_scoreboard *scoreboard) {
    *seats = (myr_recorded_seats){0};
    *scoreboard = (myr_scoreboard){0};
    // Every checkpoint holds both, so an earlier one is needed only if the last is damaged.
    for (uint32_t index = file->checkpoint_count; index-- > 0;) {
        uint64_t offset = file->checkpoints[index].offset;
        myr_error ignored;
        myr_record_result result = myr_matchfile_read(file, &offset, MYR_PLAYER_PARTS, &ignored);
        if (result != MYR_RECORD_READ) continue;
        for (; result != MYR_RECORD_NONE;
             result = myr_matchfile_read(file, &offset, MYR_PLAYER_PARTS, &ignored))
            if (result == MYR_RECORD_READ) myr_matchfile_take_players(file, seats, scoreboard);
        return;
    }
}
