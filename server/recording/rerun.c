#include "server/recording/rerun.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    uint64_t version, hash;
} recorded_rules;

bool myr_rerun_open(myr_rerun *rerun, const char *path, const myr_sim_config *config, myr_error *error) {
    *rerun = (myr_rerun){.config = *config, .file = myr_matchfile_open(path, error)};
    return rerun->file && myr_matchfile_load_world(rerun->file, &rerun->map, &rerun->defs, error);
}

void myr_rerun_close(myr_rerun *rerun) {
    if (rerun->sim) myr_sim_destroy(rerun->sim);
    if (rerun->map) myr_map_destroy(rerun->map);
    free(rerun->defs);
    myr_matchfile_close(rerun->file);
    myr_writer_free(&rerun->orders);
    myr_writer_free(&rerun->ids);
}

static bool read_rules(const myr_matchfile *file, recorded_rules *rules) {
    myr_reader reader = myr_parts_reader(&file->parts, MYR_PART_RULES);
    rules->version = myr_read_varint(&reader);
    rules->hash = myr_read_u64(&reader);
    return !reader.failed;
}

static bool read_checkpoint(myr_matchfile *file, uint64_t *offset, myr_part_set wanted, recorded_rules *rules,
                            myr_error *error) {
    uint64_t begin = *offset;
    myr_record_result result = myr_matchfile_read(file, offset, wanted | MYR_JOURNAL_PARTS, error);
    if (result == MYR_RECORD_DAMAGED) return false;
    if (result == MYR_RECORD_READ && read_rules(file, rules)) return true;
    myr_matchfile_refuse(file, begin, "it is no full state", error);
    return false;
}

bool myr_rerun_load(myr_rerun *rerun, uint32_t checkpoint, myr_error *error) {
    myr_matchfile *file = rerun->file;
    myr_checkpoint place = file->checkpoints[checkpoint];
    if (rerun->sim) myr_sim_destroy(rerun->sim);
    rerun->sim = NULL;
    rerun->next_record = place.offset;
    recorded_rules rules;
    if (!read_checkpoint(file, &rerun->next_record, MYR_PART_BIT(MYR_PART_STATE), &rules, error))
        return false;

    myr_reader state = myr_parts_reader(&file->parts, MYR_PART_STATE);
    rerun->sim = myr_sim_load(&state, rerun->map, rerun->defs, &rerun->config, error);
    if (!rerun->sim)
        return MYR_FAIL_IN(error, "%s: the full state of tick %" PRIu32 ", at byte %" PRIu64, file->path,
                           place.tick, place.offset);
    rerun->rules = rules.version;
    rerun->agreed_tick = place.tick;
    return myr_sim_frame(rerun->sim)->tick == place.tick ||
           myr_matchfile_refuse(file, place.offset, "its full state is of another tick", error);
}

static bool hash_agrees(myr_rerun *rerun, uint64_t recorded, myr_error *error) {
    uint32_t tick = myr_sim_frame(rerun->sim)->tick;
    uint64_t hash = myr_sim_hash(rerun->sim);
    if (hash != recorded && tick == rerun->agreed_tick)
        return MYR_FAIL(
            error, "%s: the full state of tick %" PRIu32 " does not have the hash that was recorded with it",
            rerun->file->path, tick);
    if (hash != recorded)
        return MYR_FAIL(error,
                        "%s: tick %" PRIu32 " differs: its hash is %016" PRIx64 ", but %016" PRIx64
                        " was recorded (the last to agree was tick %" PRIu32 ")",
                        rerun->file->path, tick, hash, recorded, rerun->agreed_tick);
    rerun->agreed_tick = tick;
    return true;
}

bool myr_rerun_agrees_with(myr_rerun *rerun, uint32_t checkpoint, myr_error *error) {
    uint64_t offset = rerun->file->checkpoints[checkpoint].offset;
    recorded_rules rules;
    // Other rules may hash the same state otherwise.
    return read_checkpoint(rerun->file, &offset, 0, &rules, error) &&
           (rules.version != MYR_RULES_VERSION || hash_agrees(rerun, rules.hash, error));
}

// Each entry of the orders and of the hashes begins with its tick's offset in the block.
static bool next_entry_is_at(myr_reader *entries, uint32_t offset) {
    return myr_reader_left(entries) && entries->data[entries->at] == offset && myr_read_u8(entries);
}

static bool run_tick(myr_rerun *rerun, myr_reader *journal, uint32_t offset) {
    rerun->orders.size = rerun->ids.size = 0;
    while (next_entry_is_at(journal, offset)) {
        myr_order order;
        myr_id ids[MYR_MAX_ORDER_IDS];
        if (!myr_order_read(&order, ids, journal)) return false;
        myr_write_bytes(&rerun->orders, &order, sizeof order);
        myr_write_bytes(&rerun->ids, ids, order.id_count * sizeof(myr_id));
    }
    myr_order *orders = (myr_order *)(void *)rerun->orders.data;
    uint32_t count = (uint32_t)(rerun->orders.size / sizeof(myr_order));
    for (size_t index = 0, first_id = 0; index < count; first_id += orders[index++].id_count)
        orders[index].ids =
            orders[index].id_count ? (const myr_id *)(void *)rerun->ids.data + first_id : NULL;
    myr_sim_tick(rerun->sim, orders, count, NULL);
    return true;
}

static bool invariants_hold(myr_rerun *rerun, myr_error *error) {
    uint32_t tick = myr_sim_frame(rerun->sim)->tick;
    bool due = rerun->check_every && (tick % rerun->check_every == 0 || tick == rerun->file->last_tick);
    return !due || !myr_sim_check(rerun->sim, error) ||
           MYR_FAIL_IN(error, "%s: violation", rerun->file->path);
}

static myr_rerun_result run_block(myr_rerun *rerun, uint64_t place, myr_error *error) {
    const myr_matchfile *file = rerun->file;
    myr_reader orders = myr_parts_reader(&file->parts, MYR_PART_ORDERS);
    myr_reader hashes = myr_parts_reader(&file->parts, MYR_PART_HASHES);
    bool sound = true;
    for (uint32_t offset = 1; sound && offset <= file->header.tick - file->header.from_tick; offset++) {
        sound = run_tick(rerun, &orders, offset);
        if (sound && !invariants_hold(rerun, error)) return MYR_RERUN_DIFFERS;
        if (sound && next_entry_is_at(&hashes, offset) && !hash_agrees(rerun, myr_read_u64(&hashes), error))
            return MYR_RERUN_DIFFERS;
    }
    if (sound && !myr_reader_left(&orders) && !myr_reader_left(&hashes)) return MYR_RERUN_REACHED;
    myr_matchfile_refuse(file, place, "its orders make no sense", error);
    return MYR_RERUN_DIFFERS;
}

myr_rerun_result myr_rerun_play(myr_rerun *rerun, uint32_t last_tick, myr_error *error) {
    myr_matchfile *file = rerun->file;
    bool damaged = false;
    for (uint32_t tick; (tick = myr_sim_frame(rerun->sim)->tick) < last_tick;) {
        uint64_t place = rerun->next_record;
        myr_error fault;
        myr_record_result result = myr_matchfile_read(file, &rerun->next_record, MYR_JOURNAL_PARTS, &fault);
        // The damage may lie in a checkpoint, which the orders can do without.
        if (result == MYR_RECORD_DAMAGED) {
            if (!damaged) *error = fault;
            damaged = true;
            continue;
        }
        if (result == MYR_RECORD_NONE || file->header.from_tick != tick) {
            if (!damaged) myr_error_set(error, "%s: has a gap after tick %" PRIu32, file->path, tick);
            return MYR_RERUN_STOPPED;
        }
        if (file->header.type != MYR_BLOCK_RECORD) continue;
        if (run_block(rerun, place, error) == MYR_RERUN_DIFFERS) return MYR_RERUN_DIFFERS;
    }
    return MYR_RERUN_REACHED;
}
