#include "shared/world/dump.h"

#include "shared/base/memory.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FLUSH_BYTES (256 * 1024)

struct myr_dump {
    FILE *file;
    char *path;
    uint32_t every;
    int64_t last_tick; // -1 before the first unit
    int first_errno;
    myr_writer pending;
};

static void write_whole(myr_writer *writer, const char *key, uint32_t value) {
    myr_write_plain(writer, key);
    myr_write_decimal(writer, value, 0);
}

static void write_real(myr_writer *writer, const char *key, double value) {
    uint64_t thousandths = (uint64_t)(fmin(fabs(value), 1e15) * 1000 + 0.5);
    myr_write_plain(writer, key);
    if (value < 0 && thousandths) myr_write_u8(writer, '-');
    myr_write_decimal(writer, thousandths, 3);
}

static void write_string(myr_writer *writer, const char *key, const char *text) {
    myr_write_plain(writer, key);
    myr_write_u8(writer, '"');
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at >= ' ' && *at != '"' && *at != '\\') {
            myr_write_u8(writer, *at);
            continue;
        }
        char escape[8];
        snprintf(escape, sizeof escape, "\\u%04x", *at);
        myr_write_plain(writer, escape);
    }
    myr_write_u8(writer, '"');
}

void myr_dump_entry_write(const myr_dump_entry *entry, myr_writer *writer) {
    write_whole(writer, "{\"tick\":", entry->tick);
    write_whole(writer, ",\"id\":", entry->id);
    write_whole(writer, ",\"player\":", entry->player);
    write_string(writer, ",\"type\":", entry->type);
    write_real(writer, ",\"x\":", entry->x);
    write_real(writer, ",\"y\":", entry->y);
    write_real(writer, ",\"angle\":", entry->angle);
    write_real(writer, ",\"health\":", entry->health);
    if (entry->tag) {
        write_string(writer, ",\"tag\":", entry->tag);
        myr_write_plain(writer, entry->idle ? ",\"idle\":true" : ",\"idle\":false");
    }
    myr_write_u8(writer, '}');
}

myr_dump *myr_dump_open(const char *path, uint32_t every, myr_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (!file) {
        myr_error_set(error, "%s: cannot write the dump: %s", path, strerror(errno));
        return NULL;
    }
    myr_dump *dump = MYR_NEW(myr_dump);
    *dump = (myr_dump){.file = file, .path = myr_copy_text(path), .every = every, .last_tick = -1};
    return dump;
}

bool myr_dump_is_due(const myr_dump *dump, uint32_t tick) {
    return dump && dump->every && tick && tick % dump->every == 0;
}

bool myr_dump_has_tick(const myr_dump *dump, uint32_t tick) {
    return dump->last_tick == tick;
}

static void flush(myr_dump *dump) {
    size_t size = dump->pending.size;
    bool written =
        !size || (fwrite(dump->pending.data, 1, size, dump->file) == size && fflush(dump->file) == 0);
    if (!written && !dump->first_errno) dump->first_errno = errno;
    dump->pending.size = 0;
}

void myr_dump_add(myr_dump *dump, const myr_dump_entry *entry) {
    dump->last_tick = entry->tick;
    myr_dump_entry_write(entry, &dump->pending);
    myr_write_u8(&dump->pending, '\n');
    if (dump->pending.size >= FLUSH_BYTES) flush(dump);
}

void myr_dump_frame(myr_dump *dump, const myr_frame *frame, myr_tag_finder *find_tag, const void *context) {
    if (!dump || myr_dump_has_tick(dump, frame->tick)) return;
    const myr_units *units = &frame->units;
    for (uint32_t row = 0; row < units->count; row++) {
        uint32_t flags = units->flags[row];
        myr_dump_add(dump, &(myr_dump_entry){.tick = frame->tick,
                                             .id = units->id[row],
                                             .player = (uint8_t)myr_flags_player(flags),
                                             .type = frame->defs->kinds[myr_flags_kind(flags)].name,
                                             .x = myr_to_px(units->x[row]),
                                             .y = myr_to_px(units->y[row]),
                                             .angle = myr_to_degrees(myr_motion_heading(units->motion[row])),
                                             .health = (double)units->health[row] / MYR_HEALTH_POINT,
                                             .tag = find_tag ? find_tag(context, units->id[row]) : NULL,
                                             .idle = !(flags & MYR_BUSY)});
    }
    flush(dump);
}

bool myr_dump_close(myr_dump *dump, myr_error *error) {
    if (!dump) return true;
    flush(dump);
    if (dump->file != stdout && fclose(dump->file) != 0 && !dump->first_errno) dump->first_errno = errno;
    bool written = !dump->first_errno;
    if (!written)
        myr_error_set(error, "%s: cannot write the dump: %s", dump->path, strerror(dump->first_errno));
    myr_writer_free(&dump->pending);
    free(dump->path);
    free(dump);
    return written;
}
