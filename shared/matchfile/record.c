#include "shared/matchfile/record.h"

#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <string.h>
#include <xxhash.h>
#define ZSTD_STATIC_LINKING_ONLY // for ZSTD_c_literalCompressionMode
#include <zstd.h>

#define MARKER_BYTES 4
#define SUMMED_HEADER_BYTES (MYR_RECORD_HEADER_BYTES - 4)
#define SMALLEST_PACKED_PART 24
#define PIECE_BYTES ((size_t)256 << 10)
#define SAMPLE_BYTES ((size_t)8 << 10)

void myr_parts_clear(myr_parts *parts) {
    for (int part = 0; part < MYR_PART_COUNT; part++) parts->of[part].size = 0;
}

void myr_parts_free(myr_parts *parts) {
    for (int part = 0; part < MYR_PART_COUNT; part++) myr_writer_free(&parts->of[part]);
    ZSTD_freeCCtx(parts->packer);
    ZSTD_freeDCtx(parts->unpacker);
    *parts = (myr_parts){0};
}

myr_reader myr_parts_reader(const myr_parts *parts, myr_part part) {
    return myr_reader_over(parts->of[part].data, parts->of[part].size);
}

static bool unpack_part(myr_parts *parts, myr_writer *part, size_t size, const uint8_t *stored,
                        size_t stored_size) {
    if (size == stored_size) {
        myr_write_bytes(part, stored, size);
        return true;
    }
    if (!parts->unpacker) parts->unpacker = ZSTD_createDCtx();
    MYR_ASSERT(parts->unpacker);
    uint8_t *space = myr_write_space(part, size);
    return space && ZSTD_decompressDCtx(parts->unpacker, space, size, stored, stored_size) == size;
}

bool myr_parts_unpack(myr_parts *parts, myr_reader payload, myr_part_set wanted) {
    myr_parts_clear(parts);
    uint64_t total = 0;
    while (myr_reader_left(&payload)) {
        uint8_t tag = myr_read_u8(&payload);
        uint32_t size = myr_read_u32(&payload), stored_size = myr_read_u32(&payload);
        const uint8_t *stored = myr_read_span(&payload, stored_size);
        total += size;
        if (payload.failed || total > MYR_MAX_RECORD_BYTES) return false;
        if (size < stored_size || size > (uint64_t)stored_size * MYR_MAX_RECORD_PACKING) return false;
        if (tag >= MYR_PART_COUNT || !(wanted & MYR_PART_BIT(tag))) continue;
        if (parts->of[tag].size || !unpack_part(parts, &parts->of[tag], size, stored, stored_size))
            return false;
    }
    return true;
}

static ZSTD_CCtx *make_packer(void) {
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    MYR_ASSERT(packer);
    ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, 1);
    // The columns are mostly noise of a few bits a byte, where a short match costs more than it saves.
    ZSTD_CCtx_setParameter(packer, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(packer, ZSTD_c_hashLog, 8);
    ZSTD_CCtx_setParameter(packer, ZSTD_c_literalCompressionMode, ZSTD_ps_enable);
    return packer;
}

// At level 1 the target length is how far zstd skips between two looks for a match.
static size_t compress(ZSTD_CCtx *packer, bool with_matches, void *to, size_t room, const void *from,
                       size_t size) {
    ZSTD_CCtx_setParameter(packer, ZSTD_c_targetLength, with_matches ? 0 : ZSTD_TARGETLENGTH_MAX);
    return ZSTD_compress2(packer, to, room, from, size);
}

// Even long matches are a loss in a column of few values, unless they repeat as an idle army's do.
static bool matches_pay(ZSTD_CCtx *packer, const uint8_t *piece, size_t size) {
    if (size < 4 * SAMPLE_BYTES) return true;
    uint8_t packed[ZSTD_COMPRESSBOUND(SAMPLE_BYTES)];
    const uint8_t *sample = piece + size / 2;
    size_t with_matches = compress(packer, true, packed, sizeof packed, sample, SAMPLE_BYTES);
    // A sample of one value packs to nothing either way, but without matches any other in the piece costs
    // dear.
    return with_matches < SAMPLE_BYTES / 64 ||
           with_matches <= compress(packer, false, packed, sizeof packed, sample, SAMPLE_BYTES);
}

// Returns the part's own size if packing does not make it smaller. A large part is packed piece by piece, and
// gives its memory back as soon as it is sure not to be needed, so that it is never there twice.
static size_t pack(myr_parts *parts, const myr_writer *part, uint8_t *to) {
    if (!parts->packer) parts->packer = make_packer();
    size_t stored = 0, discarded = 0;
    for (size_t done = 0; done < part->size;) {
        size_t piece = MYR_MIN(part->size - done, PIECE_BYTES);
        size_t packed = compress(parts->packer, matches_pay(parts->packer, part->data + done, piece),
                                 to + stored, part->size - 1 - stored, part->data + done, piece);
        if (ZSTD_isError(packed)) {
            MYR_ASSERT(!discarded);
            return part->size;
        }
        stored += packed;
        done += piece;
        size_t rest_at_worst = ((part->size - done) / PIECE_BYTES + 1) * ZSTD_compressBound(PIECE_BYTES);
        if (part->size < MYR_LARGE_RECORD_BYTES || stored + rest_at_worst >= part->size) continue;
        myr_discard(part->data + discarded, done - discarded);
        discarded = done;
    }
    return stored;
}

// tag (1 byte), size (4), stored size (4), then zstd frames, or the bytes themselves if both sizes are equal.
static void pack_part(myr_parts *parts, myr_part tag, myr_writer *writer) {
    const myr_writer *part = &parts->of[tag];
    myr_write_u8(writer, (uint8_t)tag);
    myr_write_u32(writer, (uint32_t)part->size);
    uint8_t *space = myr_write_space(writer, 4 + part->size);
    MYR_ASSERT(space);
    size_t stored_size = part->size >= SMALLEST_PACKED_PART ? pack(parts, part, space + 4) : part->size;
    if (stored_size == part->size) memcpy(space + 4, part->data, part->size);
    myr_writer size_field = myr_writer_over(space, 4);
    myr_write_u32(&size_field, (uint32_t)stored_size);
    writer->size -= part->size - stored_size;
}

void myr_preamble_write(uint32_t salt, myr_writer *writer) {
    myr_write_bytes(writer, MYR_MATCHFILE_MAGIC, strlen(MYR_MATCHFILE_MAGIC));
    myr_write_u32(writer, MYR_MATCHFILE_VERSION);
    myr_write_u32(writer, salt);
}

static uint32_t header_sum(const uint8_t *bytes, myr_record_place place) {
    return (uint32_t)XXH64(bytes, SUMMED_HEADER_BYTES, place.offset ^ (uint64_t)place.salt << 32);
}

static uint32_t payload_sum(const uint8_t *payload, size_t size) {
    return (uint32_t)XXH64(payload, size, 0);
}

void myr_record_write(myr_record_header header, myr_parts *parts, myr_record_place place,
                      myr_writer *writer) {
    size_t begin = writer->size;
    myr_write_space(writer, MYR_RECORD_HEADER_BYTES);
    for (int part = 0; part < MYR_PART_COUNT; part++)
        if (parts->of[part].size) pack_part(parts, (myr_part)part, writer);

    uint8_t *bytes = writer->data + begin;
    size_t size = writer->size - begin - MYR_RECORD_HEADER_BYTES;
    myr_writer fields = myr_writer_over(bytes, MYR_RECORD_HEADER_BYTES);
    myr_write_bytes(&fields, MYR_RECORD_MARKER, MARKER_BYTES);
    myr_write_u16(&fields, header.type);
    myr_write_u16(&fields, header.after_gap);
    myr_write_u32(&fields, header.from_tick);
    myr_write_u32(&fields, header.tick);
    myr_write_u32(&fields, (uint32_t)size);
    myr_write_u64(&fields, header.checkpoint);
    myr_write_u32(&fields, payload_sum(bytes + MYR_RECORD_HEADER_BYTES, size));
    myr_write_u32(&fields, header_sum(bytes, place));
}

bool myr_record_header_read(myr_record_header *header, const uint8_t *bytes, myr_record_place place) {
    if (memcmp(bytes, MYR_RECORD_MARKER, MARKER_BYTES) != 0) return false;
    myr_reader fields = myr_reader_over(bytes + MARKER_BYTES, MYR_RECORD_HEADER_BYTES - MARKER_BYTES);
    header->type = (uint8_t)myr_read_u16(&fields);
    header->after_gap = myr_read_u16(&fields) & 1;
    header->from_tick = myr_read_u32(&fields);
    header->tick = myr_read_u32(&fields);
    header->size = myr_read_u32(&fields);
    header->checkpoint = myr_read_u64(&fields);
    header->payload_sum = myr_read_u32(&fields);
    return myr_read_u32(&fields) == header_sum(bytes, place) && header->size <= MYR_MAX_RECORD_BYTES &&
           header->checkpoint < place.offset && header->from_tick <= header->tick &&
           header->tick - header->from_tick <= MYR_BLOCK_TICKS;
}

bool myr_record_payload_is_sound(const myr_record_header *header, const uint8_t *payload) {
    return payload_sum(payload, header->size) == header->payload_sum;
}
