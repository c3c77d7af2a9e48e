// Loading a saved state, which may come from anywhere: every value that a system trusts is checked.
#include "server/sim/bots/bots.h"
#include "server/sim/economy/economy.h"
#include "server/sim/orders/orders.h"
#include "server/sim/state/allocate.h"
#include "server/sim/state/table.h"
#include "server/sim/state/validation.h"
#include "server/sim/world/population.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SECTIONS = 256, LONGEST_TAG = 1024 };
#define MOST_RESOURCES (INT64_C(1) << 56)

typedef struct {
    uint32_t count;
    const uint8_t *tags[MOST_SECTIONS];
    myr_reader contents[MOST_SECTIONS];
} sections;

static bool find_sections(sections *found, myr_reader *reader, myr_error *error) {
    uint32_t version = myr_read_u32(reader);
    if (version != MYR_STATE_VERSION)
        return MYR_FAIL(error, "it has version %u, and this release reads up to %d", version,
                        MYR_STATE_VERSION);
    for (found->count = 0; myr_reader_left(reader) && found->count < MOST_SECTIONS; found->count++) {
        found->tags[found->count] = myr_read_span(reader, MYR_TAG_BYTES);
        uint32_t size = myr_read_u32(reader);
        const uint8_t *contents = myr_read_span(reader, size);
        if (reader->failed) return MYR_FAIL(error, "it is cut short");
        found->contents[found->count] = myr_reader_over(contents, size);
    }
    return !myr_reader_left(reader) || MYR_FAIL(error, "it has more than %d sections", MOST_SECTIONS);
}

// Empty if there is none.
static myr_reader section(const sections *all, const char *tag) {
    for (uint32_t i = 0; i < all->count; i++)
        if (!memcmp(all->tags[i], tag, MYR_TAG_BYTES)) return all->contents[i];
    return myr_reader_over("", 0);
}

static uint32_t words_in(const sections *all, const char *tag) {
    return (uint32_t)(section(all, tag).size / sizeof(uint32_t));
}

static bool read_column(const sections *all, const char *tag, void *to, size_t stride, uint32_t count) {
    myr_reader column = section(all, tag);
    if (column.size != count * sizeof(uint32_t)) return !column.size;
    for (size_t i = 0; i < count; i++)
        memcpy((char *)to + i * stride, column.data + i * sizeof(uint32_t), sizeof(uint32_t));
    return true;
}

// Every item takes at least a byte, which bounds what a count can make us allocate.
static uint32_t read_count(myr_reader *reader) {
    return myr_read_below(reader, (uint32_t)MYR_MIN(myr_reader_left(reader), (size_t)MYR_MAX_UNITS) + 1);
}

static bool read_match_rules(myr_match_rules *match, myr_reader reader) {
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

static bool read_progress(myr_sim *sim, const sections *all) {
    myr_reader reader = section(all, "prog");
    myr_frame *frame = &sim->frame;
    frame->tick = sim->queues.first_due = myr_read_u32(&reader);
    frame->fog = myr_read_u8(&reader);
    sim->has_pursuits = myr_read_u8(&reader);
    frame->outcome.decided = myr_read_u8(&reader);
    frame->outcome.winning_team = (int8_t)((int)myr_read_below(&reader, MYR_MAX_PLAYERS + 1) - 1);
    frame->outcome.tick = myr_read_u32(&reader);
    uint64_t counts[5];
    myr_read_bytes(&reader, counts, sizeof counts);
    sim->totals = (myr_totals){counts[0], counts[1], counts[2], counts[3], counts[4]};
    return !reader.failed;
}

static int64_t read_resources(myr_reader *reader) {
    int64_t amount = myr_read_signed(reader);
    reader->failed |= amount < 0 || amount > MOST_RESOURCES;
    return amount;
}

static bool read_players(myr_sim *sim, const sections *all) {
    myr_reader reader = section(all, "plyr");
    sim->frame.player_count = myr_read_below(&reader, MYR_MAX_PLAYERS + 1);
    for (myr_player *player = sim->frame.players; player < sim->frame.players + sim->frame.player_count;
         player++) {
        player->team = (uint8_t)myr_read_below(&reader, MYR_MAX_PLAYERS);
        player->defeated = myr_read_u8(&reader);
        player->has_vital = myr_read_u8(&reader);
        player->bot = (uint8_t)myr_read_below(&reader, MYR_RUSH_BOT + 1);
        player->unit_cap = myr_read_below(&reader, MYR_MAX_UNITS + 1);
        player->resources = read_resources(&reader);
        player->income_per_second = read_resources(&reader);
        player->earned = read_resources(&reader);
        player->built = myr_read_varint(&reader);
        player->lost = myr_read_varint(&reader);
    }
    return !reader.failed;
}

static bool read_slots(myr_sim *sim, const sections *all) {
    myr_ids *ids = &sim->ids;
    ids->used = words_in(all, "Pids");
    ids->free_count = words_in(all, "free");
    if (ids->used > ids->slot_count || ids->free_count > ids->used) return false;
    bool whole = read_column(all, "Pids", ids->latest, sizeof(myr_id), ids->used) &&
                 read_column(all, "free", ids->free_slots, sizeof(uint32_t), ids->free_count);
    for (size_t word = 0; word < MYR_PLAN_WORDS; word++)
        whole &= read_column(all, myr_plan_tags[word], (char *)sim->queues.of_slot + word * sizeof(uint32_t),
                             sizeof(myr_nav_state), ids->used);
    for (uint32_t slot = 0; slot < ids->used; slot++)
        whole &=
            sim->queues.of_slot[slot].tag < sim->match.tag_count && myr_id_slot(ids->latest[slot]) == slot;
    return whole;
}

// Each slot is held by one unit, or is free once.
static bool slots_add_up(const myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    bool *seen = MYR_NEW_ARRAY(bool, sim->ids.used),
         adds_up = units->count + sim->ids.free_count == sim->ids.used;
    for (uint32_t i = 0; i < sim->ids.used && adds_up; i++) {
        uint32_t slot = i < units->count ? myr_id_slot(units->id[i]) : sim->ids.free_slots[i - units->count];
        adds_up = slot < sim->ids.used && !seen[slot];
        if (adds_up) seen[slot] = true;
    }
    free(seen);
    return adds_up;
}

static bool read_units(myr_sim *sim, const sections *all) {
    myr_units *units = &sim->frame.units;
    uint32_t count = words_in(all, "Uids");
    if (count > sim->match.most_alive) return false;
    units->count = count;
    for (uint32_t column = 0; column < MYR_UNIT_COLUMNS; column++)
        if (!read_column(all, myr_unit_tags[column], units->columns[column], sizeof(uint32_t), count))
            return false;
    if (!slots_add_up(sim)) return false;
    units->index_is_stale = true;
    for (uint32_t row = 0; row < count; row++) {
        units->target_row[row] = myr_sim_row(sim, units->target_row[row]);
        if (myr_unit_fault(sim, row) || myr_unit_order_fault(sim, &myr_nav_of(sim, row)->order)) return false;
        myr_count_unit(sim, row);
    }
    myr_units_sort(units, sim->config.workers);
    return true;
}

static bool read_shells(myr_sim *sim, const sections *all) {
    myr_shells *shells = &sim->combat->shells;
    uint32_t count = words_in(all, "Ssrc");
    if (count > shells->capacity) return false;
    shells->count = count;
    for (uint32_t column = 0; column < MYR_SHELL_COLUMNS; column++)
        if (!read_column(all, myr_shell_tags[column], shells->columns[column], sizeof(uint32_t), count))
            return false;
    for (uint32_t row = 0; row < count; row++)
        if (myr_shell_fault(sim, row)) return false;
    myr_shells_sort(shells, sim->config.workers);
    return true;
}

// The row of the living unit whose slot comes next, or MYR_NO_ROW.
static uint32_t read_row(myr_sim *sim, myr_reader *reader) {
    uint32_t slot = myr_read_below(reader, sim->ids.used);
    return reader->failed ? MYR_NO_ROW : myr_sim_row(sim, sim->ids.latest[slot]);
}

static bool read_queues(myr_sim *sim, const sections *all) {
    for (myr_reader reader = section(all, "queu"); myr_reader_left(&reader);) {
        uint32_t row = read_row(sim, &reader);
        myr_unit_order order;
        myr_read_bytes(&reader, &order, sizeof order);
        if (row == MYR_NO_ROW || reader.failed || myr_unit_order_fault(sim, &order) ||
            !myr_order_queues_room(&sim->queues))
            return false;
        if (!myr_queue_append(&sim->queues, myr_id_slot(sim->frame.units.id[row]), order)) return false;
    }
    return true;
}

static bool read_attacks(myr_sim *sim, const sections *all) {
    for (myr_reader reader = section(all, "atck"); myr_reader_left(&reader);) {
        uint32_t row = read_row(sim, &reader);
        uint64_t attack = myr_read_u64(&reader);
        if (row == MYR_NO_ROW || reader.failed) return false;
        sim->queues.last_attack[myr_id_slot(sim->frame.units.id[row])] = attack;
    }
    return true;
}

static bool read_more_turrets(myr_sim *sim, const sections *all) {
    myr_units *units = &sim->frame.units;
    // Workers write these too, and must find their room already claimed.
    for (uint32_t row = 0; row < units->count; row++)
        if (myr_kind_of(sim, row)->turret_count > 1) myr_unit_set_turret(units, row, 1, (myr_turret){0});
    for (myr_reader reader = section(all, "turr"); myr_reader_left(&reader);) {
        uint32_t row = read_row(sim, &reader);
        if (row == MYR_NO_ROW) return false;
        uint32_t mount = myr_read_below(&reader, myr_kind_of(sim, row)->turret_count);
        myr_turret turret = {.gun = myr_read_u32(&reader)};
        turret.target = myr_read_u32(&reader);
        if (reader.failed || !mount) return false;
        myr_unit_set_turret(units, row, mount, turret);
    }
    return true;
}

static bool read_world(myr_sim *sim, const sections *all, myr_error *error) {
    static const struct {
        const char *name;
        bool (*read)(myr_sim *sim, const sections *all);
    } parts[] = {
        {"progress", read_progress}, {"players", read_players},      {"slots", read_slots},
        {"units", read_units},       {"shells", read_shells},        {"order queues", read_queues},
        {"attacks", read_attacks},   {"turrets", read_more_turrets},
    };
    for (size_t part = 0; part < MYR_COUNT_OF(parts); part++)
        if (!parts[part].read(sim, all))
            return MYR_FAIL(error, "its record of %s is damaged", parts[part].name);
    myr_index_tags(sim);
    sim->bots = myr_bots_create(sim);
    myr_reader economy = section(all, "econ"), bots = section(all, "bots"), routes = section(all, "rout");
    return myr_economy_load(sim, &economy, error) && myr_bots_load(sim, &bots, error) &&
           myr_routes_load(sim->routes, &routes, error);
}

myr_sim *myr_sim_load(myr_reader *reader, const myr_map *map, const myr_defs *defs,
                      const myr_sim_config *config, myr_error *error) {
    sections all;
    myr_match_rules match = {0};
    myr_sim *sim = NULL;
    if (find_sections(&all, reader, error) && (read_match_rules(&match, section(&all, "mtch")) ||
                                               MYR_FAIL(error, "its record of the scenario is damaged"))) {
        sim = myr_sim_allocate(map, defs, match, config);
        if (read_world(sim, &all, error)) return sim;
    }
    if (sim)
        myr_sim_destroy(sim);
    else
        myr_match_rules_free(&match);
    myr_error_prefix(error, "saved state");
    return NULL;
}
