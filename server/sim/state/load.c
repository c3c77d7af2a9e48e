// Loading a saved state, which may come from anywhere: every value that a system trusts is checked.
#include <stdlib.h>
#include <string.h>

#include "server/sim/combat/combat.h"
#include "server/sim/orders/orders.h"
#include "server/sim/state/allocate.h"
#include "server/sim/state/records.h"
#include "server/sim/state/table.h"
#include "server/sim/state/validation.h"
#include "server/sim/world/population.h"
#include "server/sim/world/published_verbs.h"
#include "shared/base/memory.h"

enum { MOST_SECTIONS = 256 };

typedef struct {
    uint32_t version, count;
    const uint8_t *tags[MOST_SECTIONS];
    myr_reader contents[MOST_SECTIONS];
} sections;

static bool find_sections(sections *found, myr_reader *reader, myr_error *error) {
    uint32_t version = found->version = myr_read_u32(reader);
    if (!version || version > MYR_STATE_VERSION)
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

// The longest column gives the rows, since one that is missing is empty.
static uint32_t rows_saved(const sections *all, myr_state_place place) {
    size_t bytes = 0;
    MYR_FOR_STATE_ENTRIES(entry) {
        if (entry->place == place) bytes = MYR_MAX(bytes, section(all, entry->tag).size);
    }
    return (uint32_t)(bytes / sizeof(uint32_t));
}

// The column that version 2 took from this one, or NULL. It comes earlier in the table.
static const myr_state_entry *subtracted_in_version_2(const myr_state_entry *entry) {
    static const struct {
        const char *tag, *less;
    } differences[] = {{"Pdsx", "Pglx"}, {"Pdsy", "Pgly"}, {"Uwpx", "Uxxx"}, {"Uwpy", "Uyyy"}};
    for (size_t i = 0; i < MYR_COUNT_OF(differences); i++)
        for (const myr_state_entry *other = myr_state_entries; other < entry; other++)
            if (!strcmp(entry->tag, differences[i].tag) && !strcmp(other->tag, differences[i].less))
                return other;
    return NULL;
}

static bool read_column(myr_sim *sim, const myr_state_entry *entry, myr_reader saved, uint32_t version) {
    uint32_t rows = myr_rows_in(sim, entry->place);
    if (saved.size != rows * sizeof(uint32_t)) return !saved.size;
    const myr_state_entry *subtracted = version == 2 ? subtracted_in_version_2(entry) : NULL;
    myr_state_column column = myr_column_of(sim, entry),
                     other = myr_column_of(sim, subtracted ? subtracted : entry);
    size_t row_step = version == 1 ? sizeof(uint32_t) : 1, byte_step = version == 1 ? 1 : rows;
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t word = 0;
        if (subtracted) memcpy(&word, other.first + row * other.stride, sizeof word);
        for (size_t byte = 0; byte < sizeof word; byte++)
            word += (uint32_t)saved.data[row * row_step + byte * byte_step] << 8 * byte;
        if (version >= 3 && entry->predict) word ^= entry->predict(sim, row);
        memcpy(column.first + row * column.stride, &word, sizeof word);
    }
    return true;
}

static bool read_place(myr_sim *sim, const sections *all, myr_state_place place, myr_error *error) {
    MYR_FOR_STATE_ENTRIES(entry) {
        if (entry->place != place) continue;
        myr_reader saved = section(all, entry->tag);
        if (!entry->write && !read_column(sim, entry, saved, all->version))
            return MYR_FAIL(error, "its column %s is damaged", entry->tag);
        myr_error_set(error, "its record of %s is damaged", entry->name ? entry->name : "");
        if (entry->read && !entry->read(sim, &saved, error)) return false;
    }
    return true;
}

static bool accept_slots(const myr_sim *sim) {
    for (uint32_t slot = 0; slot < sim->ids.used; slot++)
        if (sim->queues.of_slot[slot].tag >= sim->match.tag_count) return false;
    return true;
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

static void turn_ids_into_rows(myr_sim *sim) {
    MYR_FOR_STATE_ENTRIES(entry) {
        if (!entry->holds_rows) continue;
        uint32_t *words = (uint32_t *)myr_column_of(sim, entry).first;
        for (uint32_t row = 0; row < sim->frame.units.count; row++) words[row] = myr_sim_row(sim, words[row]);
    }
}

static bool accept_units(myr_sim *sim, uint32_t version) {
    if (!slots_add_up(sim)) return false;
    sim->frame.units.index_is_stale = true;
    if (version < 3) turn_ids_into_rows(sim);
    for (uint32_t row = 0; row < sim->frame.units.count; row++) {
        if (myr_unit_fault(sim, row) || myr_unit_order_fault(sim, &myr_nav_of(sim, row)->order)) return false;
        myr_count_unit(sim, row);
        myr_publish_verb(sim, row);
        sim->has_manoeuvres |= (sim->frame.units.flags[row] & MYR_MANOEUVRES) != 0;
    }
    myr_units_sort(&sim->frame.units, sim->config.workers);
    return true;
}

// Routes are made for whatever the units are or can make, even if the record says otherwise.
static void keep_needed_classes(myr_sim *sim) {
    bool kinds[MYR_MAX_KINDS];
    for (uint32_t kind = 0; kind < MYR_MAX_KINDS; kind++) kinds[kind] = sim->alive_of_kind[kind];
    sim->absent_classes &= ~myr_classes_descending_from(&sim->tables, sim->frame.defs, kinds);
}

static bool accept_shells(myr_sim *sim) {
    for (uint32_t row = 0; row < sim->combat->shells.count; row++)
        if (myr_shell_fault(sim, row)) return false;
    myr_shells_sort(&sim->combat->shells, sim->config.workers);
    return true;
}

static bool read_world(myr_sim *sim, const sections *all, myr_error *error) {
    uint32_t units = rows_saved(all, MYR_IN_UNITS), shells = rows_saved(all, MYR_IN_SHELLS);
    if (units > sim->match.most_alive || shells > sim->combat->shells.capacity)
        return MYR_FAIL(error, "it has more units or shells than its scenario allows");
    sim->frame.units.count = units;
    sim->combat->shells.count = shells;
    for (myr_state_place place = MYR_IN_HEADER; place < MYR_IN_RECORD; place++)
        if (!read_place(sim, all, place, error)) return false;
    if (!accept_slots(sim)) return MYR_FAIL(error, "its record of slots is damaged");
    if (!accept_units(sim, all->version)) return MYR_FAIL(error, "its record of units is damaged");
    if (!accept_shells(sim)) return MYR_FAIL(error, "its record of shells is damaged");
    myr_index_tags(sim);
    keep_needed_classes(sim);
    sim->has_attack_moves = true;
    myr_sim_allocate_for_players(sim);
    return read_place(sim, all, MYR_IN_RECORD, error);
}

myr_sim *myr_sim_load(myr_reader *reader, const myr_map *map, const myr_defs *defs,
                      const myr_sim_config *config, myr_error *error) {
    sections all;
    myr_match_rules match = {0};
    myr_sim *sim = NULL;
    if (find_sections(&all, reader, error) &&
        (myr_read_match_rules(&match, section(&all, MYR_MATCH_RULES_TAG)) ||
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
