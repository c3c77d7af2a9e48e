#include "shared/map/tiled/cells.h"

#include <ctype.h>
#include <endian.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/map/tiled/node.h"

#define WHITE_SPACE " \t\r\n"

static bool check_count(size_t found, size_t count, myr_error *error) {
    return found == count ||
           MYR_FAIL(error, "the data holds %zu cells, but the size calls for %zu", found, count);
}

static bool fail_too_long(size_t count, myr_error *error) {
    return MYR_FAIL(error, "the data unpacks to more than the %zu cells that the size calls for", count);
}

static bool decode_array(const json_t *data, uint32_t *cells, size_t count, myr_error *error) {
    if (!check_count(json_array_size(data), count, error)) return false;
    for (size_t i = 0; i < count; i++) {
        int64_t gid = 0;
        if (!myr_tiled_as_integer(json_array_get(data, i), "a tile id", 0, UINT32_MAX, &gid, error))
            return MYR_FAIL_IN(error, "cell %zu", i);
        cells[i] = (uint32_t)gid;
    }
    return true;
}

static bool parse_gid(const char **cursor, uint32_t *gid) {
    char *end;
    if (!isdigit((unsigned char)**cursor)) return false;
    double number = (double)strtoull(*cursor, &end, 10);
    if (*end == '.' || *end == 'e' || *end == 'E') number = strtod(*cursor, &end);
    if (number > UINT32_MAX || number != (uint32_t)number) return false;
    *gid = (uint32_t)number;
    *cursor = end + strspn(end, WHITE_SPACE);
    return **cursor == '\0' || *(*cursor)++ == ',';
}

static bool decode_csv(const char *text, uint32_t *cells, size_t count, myr_error *error) {
    size_t found = 0;
    for (; *(text += strspn(text, WHITE_SPACE)); found++) {
        uint32_t gid;
        if (!parse_gid(&text, &gid)) return MYR_FAIL(error, "cell %zu is not a tile id", found);
        if (found < count) cells[found] = gid;
    }
    return check_count(found, count, error);
}

// Each unpacks into the room that the layer's size calls for and no further, which defuses any bomb.
typedef struct {
    uint8_t *packed;
    size_t packed_size;
    uint32_t *cells;
    size_t count, unpacked_size;
} unpacking;

static bool unpack_zlib(unpacking *job, myr_error *error) {
    enum { ZLIB_OR_GZIP = 32 };
    z_stream stream = {.next_in = job->packed,
                       .avail_in = (uInt)job->packed_size,
                       .next_out = (Bytef *)job->cells,
                       .avail_out = (uInt)(job->count * sizeof *job->cells)};
    int status = inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP);
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    job->unpacked_size = stream.total_out;
    if (status == Z_BUF_ERROR && stream.avail_in > 0) return fail_too_long(job->count, error);
    return status == Z_STREAM_END || MYR_FAIL(error, "the compressed data is damaged or cut short");
}

static bool unpack_zstd(unpacking *job, myr_error *error) {
    size_t size = ZSTD_decompress(job->cells, job->count * sizeof *job->cells, job->packed, job->packed_size);
    job->unpacked_size = size;
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return fail_too_long(job->count, error);
    return !ZSTD_isError(size) || MYR_FAIL(error, "the compressed data is damaged or cut short");
}

static bool unpack(unpacking *job, const char *compression, myr_error *error) {
    if (myr_names_match(compression, "zlib") || myr_names_match(compression, "gzip"))
        return unpack_zlib(job, error);
    if (myr_names_match(compression, "zstd")) return unpack_zstd(job, error);
    if (*compression)
        return MYR_FAIL(error, "compression must be zlib, gzip or zstd, not \"%.40s\"", compression);
    job->unpacked_size = job->packed_size;
    memcpy(job->cells, job->packed, MYR_MIN(job->packed_size, job->count * sizeof *job->cells));
    return true;
}

static bool decode_base64(const char *text, const char *compression, uint32_t *cells, size_t count,
                          myr_error *error) {
    size_t length = strlen(text);
    unpacking job = {.packed = MYR_NEW_ARRAY(uint8_t, length), .cells = cells, .count = count};
    bool decoded = sodium_base642bin(job.packed, length, text, length, WHITE_SPACE, &job.packed_size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0;
    bool unpacked = decoded ? unpack(&job, compression, error) : MYR_FAIL(error, "the data is not base64");
    free(job.packed);
    if (!unpacked) return false;
    if (job.unpacked_size % sizeof *cells != 0) return MYR_FAIL(error, "the data ends inside a cell");
    for (size_t i = 0; i < count; i++) cells[i] = le32toh(cells[i]);
    return check_count(job.unpacked_size / sizeof *cells, count, error);
}

bool myr_tiled_decode_cells(const json_t *layer, const json_t *data, uint32_t *cells, size_t count,
                            myr_error *error) {
    if (!json_is_string(data)) return decode_array(data, cells, count, error);
    const char *text = json_string_value(data), *encoding = myr_tiled_text(layer, "encoding");
    if (myr_names_match(encoding, "base64"))
        return decode_base64(text, myr_tiled_text(layer, "compression"), cells, count, error);
    if (!*encoding || myr_names_match(encoding, "csv")) return decode_csv(text, cells, count, error);
    return MYR_FAIL(error, "encoding must be csv or base64, not \"%.40s\"", encoding);
}
