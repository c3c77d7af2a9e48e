// Saving and hashing the state.
#include "server/sim/bots/bots.h"
#include "server/sim/economy/economy.h"
#include "server/sim/state/table.h"
#include "shared/base/random.h"

#include <string.h>
#include <xxhash.h>

const char *const myr_unit_tags[] = {"Uxxx", "Uyyy", "Uids", "Ubdg", "Umot", "Ustp",
                                     "Uhlt", "Ugun", "Utgt", "Uwpx", "Uwpy", "Udrv"};
const char *const myr_shell_tags[] = {"Sxxx", "Syyy", "Scrs", "Sstm", "Ssrc"};
const char *const myr_plan_tags[] = {"Pvrb", "Psub", "Pglx", "Pgly", "Pdsx", "Pdsy",
                                     "Ptag", "Ptht", "Pdst", "Pstl", "Ppiv", "Plan"};

static void write_match(const myr_sim *sim, myr_writer *writer) {
    const myr_match_rules *match = &sim->match;
    myr_write_u64(writer, match->seed);
    myr_write_varint(writer, match->mode);
    myr_write_varint(writer, match->most_alive);
    myr_write_u32(writer, match->income_percent);
    myr_write_u8(writer, match->has_rivals);
    myr_write_varint(writer, match->tag_count);
    for (uint32_t tag = 0; tag < match->tag_count; tag++) myr_write_text(writer, match->tags[tag]);
    myr_write_varint(writer, match->order_count);
    for (uint32_t i = 0; i < match->order_count; i++) {
        myr_write_u32(writer, match->orders[i].tick);
        myr_write_varint(writer, match->orders[i].target_tag);
        myr_order_write(&match->orders[i].order, writer);
    }
}

static void write_progress(const myr_sim *sim, myr_writer *writer) {
    const myr_frame *frame = &sim->frame;
    myr_write_u32(writer, frame->tick);
    myr_write_u8(writer, frame->fog);
    myr_write_u8(writer, sim->has_pursuits);
    myr_write_u8(writer, frame->outcome.decided);
    myr_write_varint(writer, (uint32_t)(frame->outcome.winning_team + 1));
    myr_write_u32(writer, frame->outcome.tick);
    const myr_totals *totals = &sim->totals;
    const uint64_t counts[] = {totals->shots, totals->hits, totals->kills, totals->built, totals->unit_ticks};
    myr_write_bytes(writer, counts, sizeof counts);
}

static void write_players(const myr_sim *sim, myr_writer *writer) {
    myr_write_varint(writer, sim->frame.player_count);
    for (const myr_player *player = sim->frame.players; player < sim->frame.players + sim->frame.player_count;
         player++) {
        myr_write_varint(writer, player->team);
        myr_write_u8(writer, player->defeated);
        myr_write_u8(writer, player->has_vital);
        myr_write_varint(writer, player->bot);
        myr_write_varint(writer, player->unit_cap);
        myr_write_signed(writer, player->resources);
        myr_write_signed(writer, player->income_per_second);
        myr_write_signed(writer, player->earned);
        myr_write_varint(writer, player->built);
        myr_write_varint(writer, player->lost);
    }
}

static void write_free_slots(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t place = 0; place < sim->ids.free_count; place++)
        myr_write_u32(writer, myr_ids_free_slot(&sim->ids, place));
}

static void write_queues(const myr_sim *sim, myr_writer *writer) {
    const myr_order_queues *queues = &sim->queues;
    for (uint32_t slot = 0; slot < sim->ids.used && queues->queued_count; slot++) {
        for (uint32_t entry = queues->queue_of_slot[slot]; entry; entry = queues->queued[entry].next) {
            myr_write_varint(writer, slot);
            myr_write_bytes(writer, &queues->queued[entry].order, sizeof(myr_unit_order));
        }
    }
}

static void write_attacks(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t slot = 0; slot < sim->ids.used && sim->has_pursuits; slot++) {
        if (!sim->queues.last_attack[slot]) continue;
        myr_write_varint(writer, slot);
        myr_write_u64(writer, sim->queues.last_attack[slot]);
    }
}

static void write_more_turrets(const myr_sim *sim, myr_writer *writer) {
    const myr_units *units = &sim->frame.units;
    for (uint32_t index = 0; index < units->more_slots_used * units->more_per_unit; index++) {
        myr_turret turret = units->more_turrets[index];
        if (!turret.gun && !turret.target) continue;
        myr_write_varint(writer, index / units->more_per_unit);
        myr_write_varint(writer, index % units->more_per_unit + 1);
        myr_write_u32(writer, turret.gun);
        myr_write_u32(writer, turret.target);
    }
}

static void write_routes(const myr_sim *sim, myr_writer *writer) {
    myr_routes_save(sim->routes, writer);
}

static void write_section(const myr_sim *sim, myr_writer *writer, const char *tag,
                          void (*write)(const myr_sim *, myr_writer *)) {
    myr_write_bytes(writer, tag, MYR_TAG_BYTES);
    myr_write_u32(writer, 0);
    size_t start = writer->size;
    write(sim, writer);
    uint32_t size = (uint32_t)(writer->size - start);
    if (!writer->failed) memcpy(writer->data + start - sizeof size, &size, sizeof size);
}

// These come out the same whatever the order of rows, so the hash takes their bytes.
static void write_ordered_sections(const myr_sim *sim, myr_writer *writer) {
    write_section(sim, writer, "mtch", write_match);
    write_section(sim, writer, "prog", write_progress);
    write_section(sim, writer, "plyr", write_players);
    write_section(sim, writer, "free", write_free_slots);
    write_section(sim, writer, "queu", write_queues);
    write_section(sim, writer, "atck", write_attacks);
    write_section(sim, writer, "turr", write_more_turrets);
    write_section(sim, writer, "econ", myr_economy_save);
    write_section(sim, writer, "bots", myr_bots_save);
}

static uint8_t *begin_column(myr_writer *writer, const char *tag, uint32_t count) {
    myr_write_bytes(writer, tag, MYR_TAG_BYTES);
    myr_write_u32(writer, count * (uint32_t)sizeof(uint32_t));
    return myr_write_space(writer, count * sizeof(uint32_t));
}

static void write_column(myr_writer *writer, const char *tag, const uint32_t *words, uint32_t count) {
    uint8_t *to = begin_column(writer, tag, count);
    if (to) memcpy(to, words, count * sizeof *words);
}

static myr_id target_of(const myr_units *units, uint32_t row) {
    return units->target_row[row] == MYR_NO_ROW ? 0 : units->id[units->target_row[row]];
}

static void write_targets(const myr_units *units, myr_writer *writer, const char *tag) {
    uint8_t *to = begin_column(writer, tag, units->count);
    for (uint32_t row = 0; to && row < units->count; row++) {
        myr_id target = target_of(units, row);
        memcpy(to + row * sizeof target, &target, sizeof target);
    }
}

// All columns in one pass over the plans.
static void write_slots(const myr_sim *sim, myr_writer *writer) {
    size_t starts[MYR_PLAN_WORDS], slots = sim->ids.used;
    for (uint32_t word = 0; word < MYR_PLAN_WORDS; word++) {
        begin_column(writer, myr_plan_tags[word], sim->ids.used);
        starts[word] = writer->size - slots * sizeof(uint32_t);
    }
    if (writer->failed) return;
    uint8_t *to = writer->data;
    for (size_t slot = 0; slot < slots; slot++) {
        const uint8_t *nav = (const uint8_t *)&sim->queues.of_slot[slot];
        for (size_t word = 0; word < MYR_PLAN_WORDS; word++)
            memcpy(to + starts[word] + slot * sizeof(uint32_t), nav + word * sizeof(uint32_t),
                   sizeof(uint32_t));
    }
}

void myr_sim_save(myr_sim *sim, myr_writer *writer) {
    const myr_units *units = &sim->frame.units;
    myr_write_u32(writer, MYR_STATE_VERSION);
    write_ordered_sections(sim, writer);
    write_section(sim, writer, "rout", write_routes);
    write_column(writer, "Pids", sim->ids.latest, sim->ids.used);
    write_slots(sim, writer);
    for (uint32_t column = 0; column < MYR_UNIT_COLUMNS; column++) {
        if (units->columns[column] == units->target_row)
            write_targets(units, writer, myr_unit_tags[column]);
        else
            write_column(writer, myr_unit_tags[column], units->columns[column], units->count);
    }
    for (uint32_t column = 0; column < MYR_SHELL_COLUMNS; column++)
        write_column(writer, myr_shell_tags[column], sim->combat->shells.columns[column],
                     sim->combat->shells.count);
}

static uint64_t mix_in(uint64_t hash, uint32_t low, uint32_t high) {
    hash = (hash ^ ((uint64_t)high << 32 | low)) * 0x9fb21c651e98df25U;
    return hash ^ hash >> 29;
}

// A sum over rows does not depend on their order.
static uint64_t hash_units(const myr_units *units) {
    uint64_t sum = 0;
    for (uint32_t row = 0; row < units->count; row++) {
        uint64_t hash = mix_in(1, units->id[row], target_of(units, row));
        hash = mix_in(hash, (uint32_t)units->x[row], (uint32_t)units->y[row]);
        hash = mix_in(hash, units->flags[row], units->motion[row]);
        hash = mix_in(hash, units->step[row], (uint32_t)units->health[row]);
        hash = mix_in(hash, units->gun[row], units->drive[row]);
        sum += myr_mix(mix_in(hash, (uint32_t)units->waypoint_x[row], (uint32_t)units->waypoint_y[row]));
    }
    return sum;
}

static uint64_t hash_shells(const myr_shells *shells) {
    uint64_t sum = 0;
    for (uint32_t row = 0; row < shells->count; row++) {
        uint64_t hash = mix_in(1, shells->source[row], shells->stamp[row]);
        hash = mix_in(hash, (uint32_t)shells->x[row], (uint32_t)shells->y[row]);
        sum += myr_mix(hash ^ shells->course[row]);
    }
    return sum;
}

uint64_t myr_sim_hash(myr_sim *sim) {
    myr_writer bytes = {0};
    write_ordered_sections(sim, &bytes);
    myr_write_u64(&bytes, XXH3_64bits(sim->ids.latest, sim->ids.used * sizeof(myr_id)));
    myr_write_u64(&bytes, XXH3_64bits(sim->queues.of_slot, sim->ids.used * sizeof(myr_nav_state)));
    myr_write_u64(&bytes, hash_units(&sim->frame.units));
    myr_write_u64(&bytes, hash_shells(&sim->combat->shells));
    myr_write_u64(&bytes, myr_routes_hash(sim->routes));
    uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    myr_writer_free(&bytes);
    return hash;
}
