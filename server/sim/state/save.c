// Saving and hashing the state.
#include <string.h>
#include <xxhash.h>

#include "server/sim/state/records.h"
#include "server/sim/state/table.h"
#include "server/sim/world/rows.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/world/prefetch.h"

enum { BLOCK_ROWS = 512 }; // so few that the slots stay in the cache from one column to the next

static void copy_words(const myr_sim *sim, const myr_state_entry *entry, myr_span rows, uint32_t *to) {
    myr_state_column column = myr_column_of(sim, entry);
    const char *from = column.first + rows.begin * column.stride;
    size_t count = rows.end - rows.begin;
    // A block of a column is too short for the processor to fetch ahead by itself, so this fetches the next.
    // The columns of the slots lie interleaved, so each of them fetches another part of their common block.
    size_t share = column.stride == sizeof(uint32_t) ? 0 : entry->offset * BLOCK_ROWS;
    for (size_t row = 0; row < BLOCK_ROWS; row += MYR_LINE_ROWS)
        myr_prefetch_far(from + BLOCK_ROWS * column.stride + share, row);
    if (column.stride == sizeof(uint32_t))
        memcpy(to, from, count * sizeof *to);
    else
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) memcpy(to + i, from + i * column.stride, sizeof *to);
}

// The columns of one place, shared among the workers a block of rows at a time.
typedef struct {
    const myr_sim *sim;
    myr_state_place place;
    uint32_t rows;
    uint8_t *sections;     // when saving: those of the place, one after the other
    _Atomic uint64_t hash; // when hashing
} column_pass;

static void run_pass(column_pass *pass, myr_job *job) {
    myr_workers_run(pass->sim->config.workers, (pass->rows + BLOCK_ROWS - 1) / BLOCK_ROWS, job, pass);
}

static myr_span block_of(const column_pass *pass, uint32_t job) {
    return (myr_span){job * BLOCK_ROWS, MYR_MIN((job + 1) * BLOCK_ROWS, pass->rows)};
}

static void save_block(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    const column_pass *pass = context;
    myr_span rows = block_of(pass, job);
    uint8_t *to = pass->sections + rows.begin;
    uint32_t words[BLOCK_ROWS] = {0};
    MYR_FOR_STATE_ENTRIES(entry) {
        if (entry->place != pass->place) continue;
        to += MYR_TAG_BYTES + sizeof(uint32_t);
        copy_words(pass->sim, entry, rows, words);
        for (uint32_t row = rows.begin; entry->predict && row < rows.end; row++)
            words[row - rows.begin] ^= entry->predict(pass->sim, row);
        for (size_t byte = 0; byte < sizeof(uint32_t); byte++) {
            uint8_t bytes[BLOCK_ROWS];
            for (uint32_t i = 0; i < BLOCK_ROWS; i++) bytes[i] = (uint8_t)(words[i] >> 8 * byte);
            memcpy(to + byte * pass->rows, bytes, rows.end - rows.begin);
        }
        to += pass->rows * sizeof(uint32_t);
    }
}

static void save_columns(const myr_sim *sim, myr_state_place place, myr_writer *writer) {
    column_pass pass = {.sim = sim, .place = place, .rows = myr_rows_in(sim, place)};
    size_t start = writer->size;
    MYR_FOR_STATE_ENTRIES(entry) {
        if (entry->place != place) continue;
        myr_write_bytes(writer, entry->tag, MYR_TAG_BYTES);
        myr_write_u32(writer, pass.rows * (uint32_t)sizeof(uint32_t));
        myr_write_space(writer, pass.rows * sizeof(uint32_t));
    }
    pass.sections = writer->data + start;
    if (!writer->failed) run_pass(&pass, save_block);
}

// All at once, so that the writer does not move them as it grows.
static void make_room_for_columns(const myr_sim *sim, myr_writer *writer) {
    size_t bytes = 0;
    MYR_FOR_STATE_ENTRIES(entry) {
        if (!entry->write)
            bytes += MYR_TAG_BYTES + (1 + (size_t)myr_rows_in(sim, entry->place)) * sizeof(uint32_t);
    }
    uint8_t *room = myr_write_space(writer, bytes);
    if (!room) return;
    myr_expect_filling(room, bytes);
    writer->size -= bytes;
}

static void save_record(const myr_sim *sim, const char *tag, myr_state_writer *write, myr_writer *writer) {
    myr_write_bytes(writer, tag, MYR_TAG_BYTES);
    myr_write_u32(writer, 0);
    size_t start = writer->size;
    write(sim, writer);
    uint32_t size = (uint32_t)(writer->size - start);
    if (!writer->failed) memcpy(writer->data + start - sizeof size, &size, sizeof size);
}

static bool has_record(const myr_sim *sim, const myr_state_entry *entry) {
    return entry->write && (!entry->is_needed || entry->is_needed(sim));
}

void myr_sim_save(myr_sim *sim, myr_writer *writer) {
    myr_write_u32(writer, MYR_STATE_VERSION);
    MYR_FOR_STATE_ENTRIES(entry) {
        if (has_record(sim, entry))
            save_record(sim, entry->tag, entry->write_shorter ? entry->write_shorter : entry->write, writer);
    }
    make_room_for_columns(sim, writer);
    for (myr_state_place place = MYR_IN_SLOTS; place < MYR_IN_RECORD; place++)
        save_columns(sim, place, writer);
}

// A row's words are each multiplied by their column's own odd number, summed and mixed. The sum over the rows
// then does not depend on their order, except for slots, whose number is a part of the state.
static void hash_block(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    column_pass *pass = context;
    myr_span rows = block_of(pass, job);
    uint32_t words[BLOCK_ROWS] = {0};
    uint64_t sums[BLOCK_ROWS], hash = 0;
    for (uint32_t i = 0; i < BLOCK_ROWS; i++) sums[i] = pass->place == MYR_IN_SLOTS ? rows.begin + i : 1;
    MYR_FOR_STATE_ENTRIES(entry) {
        if (entry->place != pass->place) continue;
        copy_words(pass->sim, entry, rows, words);
        for (uint32_t i = 0; entry->holds_rows && i < rows.end - rows.begin; i++)
            words[i] = words[i] == MYR_NO_ROW ? 0 : pass->sim->frame.units.id[words[i]];
        uint32_t factor = (uint32_t)XXH3_64bits(entry->tag, MYR_TAG_BYTES) | 1;
#pragma GCC unroll 8
        for (uint32_t i = 0; i < BLOCK_ROWS; i++) sums[i] += (uint64_t)words[i] * factor;
    }
    for (uint32_t i = 0; i < rows.end - rows.begin; i++) hash += myr_mix(sums[i]);
    pass->hash += hash;
}

uint64_t myr_sim_hash(myr_sim *sim) {
    myr_writer bytes = {0};
    MYR_FOR_STATE_ENTRIES(entry) {
        if (!has_record(sim, entry)) continue;
        if (entry->hash)
            myr_write_u64(&bytes, entry->hash(sim));
        else
            save_record(sim, entry->tag, entry->write, &bytes);
    }
    for (myr_state_place place = MYR_IN_SLOTS; place < MYR_IN_RECORD; place++) {
        column_pass pass = {.sim = sim, .place = place, .rows = myr_rows_in(sim, place)};
        run_pass(&pass, hash_block);
        myr_write_u64(&bytes, pass.hash);
    }
    uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    myr_writer_free(&bytes);
    return hash;
}
