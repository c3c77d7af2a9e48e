#include "server/sim/state/records.h"

#include <stdlib.h>
#include <string.h>

#include "server/sim/state/validation.h"
#include "server/sim/world/rows.h"
#include "shared/base/memory.h"

enum { LONGEST_TAG = 1024 };

#define MOST_RESOURCES (INT64_C(1) << 56)

void myr_write_match_rules(const myr_sim *sim, myr_writer *writer) {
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

// Every item takes at least a byte, which bounds what a count can make us allocate.
static uint32_t read_count(myr_reader *reader) {
    return myr_read_below(reader, (uint32_t)MYR_MIN(myr_reader_left(reader), (size_t)MYR_MAX_UNITS) + 1);
}

bool myr_read_match_rules(myr_match_rules *match, myr_reader reader) {
    match->seed = myr_read_u64(&reader);
    match->mode = (myr_mode)myr_read_below(&reader, MYR_MODE_COUNT);
    match->most_alive = myr_read_below(&reader, MYR_MAX_UNITS + 1);
    match->income_percent = myr_read_u32(&reader);
    match->has_rivals = myr_read_u8(&reader);
    match->tag_count = read_count(&reader);
    match->tags = MYR_NEW_ARRAY(char *, match->tag_count);
    for (uint32_t tag = 0; tag < match->tag_count && !reader.failed; tag++) {
        char text[LONGEST_TAG];
        myr_read_text(&reader, text, sizeof text);
        if (!reader.failed) match->tags[tag] = myr_copy_text(text);
    }
    match->order_count = read_count(&reader);
    match->orders = MYR_NEW_ARRAY(myr_scenario_order, match->order_count);
    myr_id *ids = MYR_NEW_ARRAY(myr_id, MYR_MAX_ORDER_IDS);
    for (myr_scenario_order *each = match->orders;
         each < match->orders + match->order_count && !reader.failed; each++) {
        each->tick = myr_read_u32(&reader);
        each->target_tag = myr_read_below(&reader, match->tag_count);
        myr_order_read(&each->order, ids, &reader);
        each->order.ids = NULL;
        each->order.id_count = 0;
    }
    free(ids);
    return !reader.failed && match->tag_count;
}

void myr_write_progress(const myr_sim *sim, myr_writer *writer) {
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

bool myr_read_progress(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    myr_frame *frame = &sim->frame;
    frame->tick = sim->queues.first_due = myr_read_u32(reader);
    frame->fog = myr_read_u8(reader);
    sim->has_pursuits = myr_read_u8(reader);
    frame->outcome.decided = myr_read_u8(reader);
    frame->outcome.winning_team = (int8_t)((int)myr_read_below(reader, MYR_MAX_PLAYERS + 1) - 1);
    frame->outcome.tick = myr_read_u32(reader);
    uint64_t counts[5];
    myr_read_bytes(reader, counts, sizeof counts);
    sim->totals = (myr_totals){counts[0], counts[1], counts[2], counts[3], counts[4]};
    return !reader->failed;
}

void myr_write_players(const myr_sim *sim, myr_writer *writer) {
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

static int64_t read_resources(myr_reader *reader) {
    int64_t amount = myr_read_signed(reader);
    reader->failed |= amount < 0 || amount > MOST_RESOURCES;
    return amount;
}

bool myr_read_players(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    sim->frame.player_count = myr_read_below(reader, MYR_MAX_PLAYERS + 1);
    for (myr_player *player = sim->frame.players; player < sim->frame.players + sim->frame.player_count;
         player++) {
        player->team = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
        player->defeated = myr_read_u8(reader);
        player->has_vital = myr_read_u8(reader);
        player->bot = (uint8_t)myr_read_below(reader, MYR_RUSH_BOT + 1);
        player->unit_cap = myr_read_below(reader, MYR_MAX_UNITS + 1);
        player->resources = read_resources(reader);
        player->income_per_second = read_resources(reader);
        player->earned = read_resources(reader);
        player->built = myr_read_varint(reader);
        player->lost = myr_read_varint(reader);
    }
    return !reader->failed;
}

bool myr_has_roles(const myr_sim *sim) {
    for (uint32_t player = 0; player < sim->frame.player_count; player++)
        if (sim->frame.players[player].role) return true;
    return false;
}

void myr_write_roles(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t player = 0; player < sim->frame.player_count; player++)
        myr_write_varint(writer, sim->frame.players[player].role);
}

bool myr_read_roles(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    for (uint32_t player = 0; reader->size && player < sim->frame.player_count; player++)
        sim->frame.players[player].role = (uint8_t)myr_read_below(reader, MYR_SEAT_ROLES);
    return !reader->failed;
}

void myr_write_kills(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t player = 0; player < sim->frame.player_count; player++)
        myr_write_varint(writer, sim->frame.players[player].kills);
}

bool myr_read_kills(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    for (uint32_t player = 0; reader->size && player < sim->frame.player_count; player++)
        sim->frame.players[player].kills = myr_read_varint(reader);
    return !reader->failed;
}

void myr_write_ids(const myr_sim *sim, myr_writer *writer) {
    myr_write_bytes(writer, sim->ids.latest, sim->ids.used * sizeof(myr_id));
}

// The ids without their slots, which their places give.
void myr_write_generations(const myr_sim *sim, myr_writer *writer) {
    uint8_t *space = myr_write_space(writer, sim->ids.used * sizeof(myr_id));
    for (uint32_t slot = 0; space && slot < sim->ids.used; slot++) {
        myr_id generation = sim->ids.latest[slot] ^ slot;
        memcpy(space + slot * sizeof generation, &generation, sizeof generation);
    }
}

// Reads all that is left as words, and counts them.
static uint32_t read_words(myr_reader *reader, uint32_t *words, uint32_t most) {
    uint32_t count = (uint32_t)MYR_MIN(myr_reader_left(reader) / sizeof *words, (size_t)most);
    myr_read_bytes(reader, words, count * sizeof *words);
    reader->failed |= myr_reader_left(reader) > 0;
    return count;
}

bool myr_read_ids(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    sim->ids.used = read_words(reader, sim->ids.latest, sim->ids.slot_count);
    for (uint32_t slot = 0; slot < sim->ids.used; slot++) {
        sim->ids.latest[slot] |= slot;
        if (myr_id_slot(sim->ids.latest[slot]) != slot) return false;
    }
    return !reader->failed;
}

void myr_write_free_slots(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t place = 0; place < sim->ids.free_count; place++)
        myr_write_u32(writer, myr_ids_free_slot(&sim->ids, place));
}

bool myr_read_free_slots(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    sim->ids.free_count = read_words(reader, sim->ids.free_slots, sim->ids.used);
    return !reader->failed;
}

// The row of the living unit whose slot comes next, or MYR_NO_ROW.
static uint32_t read_row(myr_sim *sim, myr_reader *reader) {
    uint32_t slot = myr_read_below(reader, sim->ids.used);
    return reader->failed ? MYR_NO_ROW : myr_sim_row(sim, sim->ids.latest[slot]);
}

void myr_write_queues(const myr_sim *sim, myr_writer *writer) {
    const myr_order_queues *queues = &sim->queues;
    for (uint32_t slot = 0; slot < sim->ids.used && queues->queued_count; slot++) {
        for (uint32_t entry = queues->queue_of_slot[slot]; entry; entry = queues->queued[entry].next) {
            myr_write_varint(writer, slot);
            myr_write_bytes(writer, &queues->queued[entry].order, sizeof(myr_unit_order));
        }
    }
}

bool myr_read_queues(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    while (myr_reader_left(reader)) {
        uint32_t row = read_row(sim, reader);
        myr_unit_order order;
        myr_read_bytes(reader, &order, sizeof order);
        if (row == MYR_NO_ROW || reader->failed || myr_unit_order_fault(sim, &order) ||
            !myr_order_queues_room(&sim->queues))
            return false;
        if (!myr_queue_append(&sim->queues, myr_id_slot(sim->frame.units.id[row]), myr_owner_of(sim, row),
                              order))
            return false;
    }
    return true;
}

void myr_write_attacks(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t slot = 0; slot < sim->ids.used && sim->has_pursuits; slot++) {
        if (!sim->queues.last_attack[slot]) continue;
        myr_write_varint(writer, slot);
        myr_write_u64(writer, sim->queues.last_attack[slot]);
    }
}

bool myr_read_attacks(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    while (myr_reader_left(reader)) {
        uint32_t row = read_row(sim, reader);
        uint64_t attack = myr_read_u64(reader);
        if (row == MYR_NO_ROW || reader->failed) return false;
        sim->queues.last_attack[myr_id_slot(sim->frame.units.id[row])] = attack;
    }
    return true;
}

void myr_write_targets(const myr_sim *sim, myr_writer *writer) {
    for (uint32_t slot = 0; slot < sim->ids.used && sim->has_pursuits; slot++) {
        if (!sim->queues.targets[slot].id) continue;
        myr_write_u32(writer, sim->queues.targets[slot].id);
        myr_write_u16(writer, sim->queues.targets[slot].seen_dead_by);
    }
}

bool myr_read_targets(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    while (myr_reader_left(reader)) {
        myr_target_record record = {.id = myr_read_u32(reader)};
        record.seen_dead_by = myr_read_u16(reader);
        if (reader->failed || myr_id_slot(record.id) >= sim->ids.used) return false;
        sim->queues.targets[myr_id_slot(record.id)] = record;
    }
    return true;
}

void myr_write_more_turrets(const myr_sim *sim, myr_writer *writer) {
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

bool myr_read_more_turrets(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    myr_units *units = &sim->frame.units;
    // Workers write these too, and must find their room already claimed.
    for (uint32_t row = 0; row < units->count; row++)
        if (myr_kind_of(sim, row)->turret_count > 1) myr_unit_set_turret(units, row, 1, (myr_turret){0});
    while (myr_reader_left(reader)) {
        uint32_t row = read_row(sim, reader);
        if (row == MYR_NO_ROW) return false;
        uint32_t mount = myr_read_below(reader, myr_kind_of(sim, row)->turret_count);
        myr_turret turret = {.gun = myr_read_u32(reader)};
        turret.target = myr_read_u32(reader);
        if (reader->failed || !mount) return false;
        myr_unit_set_turret(units, row, mount, turret);
    }
    return true;
}
