#include "server/sim/state/table.h"

#include "server/sim/bots/bots.h"
#include "server/sim/combat/combat.h"
#include "server/sim/economy/economy.h"
#include "server/sim/scripts/scripts.h"
#include "server/sim/state/records.h"

#define SLOT(tag, member, predictor)                                                                         \
    { tag, MYR_IN_SLOTS, .offset = offsetof(myr_nav_state, member), .predict = (predictor) }
#define UNIT(tag, member, predictor)                                                                         \
    { tag, MYR_IN_UNITS, .offset = offsetof(myr_units, member), .predict = (predictor) }
#define SHELL(tag, member, predictor)                                                                        \
    { tag, MYR_IN_SHELLS, .offset = offsetof(myr_shells, member), .predict = (predictor) }
#define RECORD(tag, place, words, writer, reader)                                                            \
    { tag, place, .name = (words), .write = (writer), .read = (reader) }

static void write_routes(const myr_sim *sim, myr_writer *writer) {
    myr_routes_save(sim->routes, writer);
}

static bool read_routes(myr_sim *sim, myr_reader *reader, myr_error *error) {
    return myr_routes_load(sim->routes, reader, error);
}

static void write_absent_classes(const myr_sim *sim, myr_writer *writer) {
    myr_write_u32(writer, sim->absent_classes);
}

static bool read_absent_classes(myr_sim *sim, myr_reader *reader, myr_error *error) {
    (void)error;
    if (myr_reader_left(reader)) sim->absent_classes = myr_read_u32(reader);
    return !reader->failed;
}

static uint64_t hash_routes(const myr_sim *sim) {
    return myr_routes_hash(sim->routes);
}

// Match files hold these tags, so they never change.
const myr_state_entry myr_state_entries[] = {
    // The pools are sized by this one, so it is read before there is a simulation.
    RECORD(MYR_MATCH_RULES_TAG, MYR_IN_HEADER, "the scenario", myr_write_match_rules, NULL),
    RECORD("prog", MYR_IN_HEADER, "progress", myr_write_progress, myr_read_progress),
    RECORD("plyr", MYR_IN_HEADER, "players", myr_write_players, myr_read_players),
    {"role", MYR_IN_HEADER, .name = "roles", .write = myr_write_roles, .read = myr_read_roles,
     .is_needed = myr_has_roles},
    RECORD("kill", MYR_IN_HEADER, "kills", myr_write_kills, myr_read_kills),
    {"Pids", MYR_IN_HEADER, .name = "ids", .write = myr_write_ids, .write_shorter = myr_write_generations,
     .read = myr_read_ids},
    RECORD("free", MYR_IN_HEADER, "free slots", myr_write_free_slots, myr_read_free_slots),
    RECORD("clss", MYR_IN_HEADER, "movement classes", write_absent_classes, read_absent_classes),

    SLOT("Pvrb", order.verb, NULL), // with its pace and group
    SLOT("Psub", order.subject, NULL),
    SLOT("Pglx", order.goal.x, NULL),
    SLOT("Pgly", order.goal.y, NULL),
    SLOT("Pdsx", order.destination.x, myr_predict_destination_x),
    SLOT("Pdsy", order.destination.y, myr_predict_destination_y),
    SLOT("Ptag", tag, NULL),
    SLOT("Ptht", judged_at, NULL),
    SLOT("Pdst", distance, NULL),
    SLOT("Pstl", stalled, NULL), // with slipping, detouring and setbacks
    SLOT("Ppiv", lane.pivot_column, NULL),
    SLOT("Plan", lane.radius_px, NULL),

    UNIT("Uids", id, NULL),
    UNIT("Umot", motion, NULL),
    UNIT("Udrv", drive, myr_predict_drive),
    UNIT("Uxxx", x, myr_predict_x),
    UNIT("Uyyy", y, myr_predict_y),
    UNIT("Uwpx", waypoint_x, myr_predict_waypoint_x),
    UNIT("Uwpy", waypoint_y, myr_predict_waypoint_y),
    UNIT("Ubdg", flags, NULL),
    UNIT("Ustp", step, myr_predict_step),
    UNIT("Uhlt", health, NULL),
    UNIT("Ugun", gun, myr_predict_gun),
    {"Utgt", MYR_IN_UNITS, .offset = offsetof(myr_units, target_row), .holds_rows = true,
     .predict = myr_predict_target},

    SHELL("Sxxx", x, NULL),
    SHELL("Syyy", y, myr_predict_shell_y),
    SHELL("Scrs", course, NULL),
    SHELL("Sstm", stamp, NULL),
    SHELL("Ssrc", source, NULL),

    RECORD("queu", MYR_IN_RECORD, "order queues", myr_write_queues, myr_read_queues),
    RECORD("atck", MYR_IN_RECORD, "attacks", myr_write_attacks, myr_read_attacks),
    RECORD("trgt", MYR_IN_RECORD, "targets", myr_write_targets, myr_read_targets),
    RECORD("turr", MYR_IN_RECORD, "turrets", myr_write_more_turrets, myr_read_more_turrets),
    RECORD("econ", MYR_IN_RECORD, "buildings", myr_economy_save, myr_economy_load),
    RECORD("bots", MYR_IN_RECORD, "bots", myr_bots_save, myr_bots_load),
    // After the buildings, which are in the way of routes.
    {"rout", MYR_IN_RECORD, .name = "routes", .write = write_routes, .read = read_routes,
     .hash = hash_routes},
    {"scpt", MYR_IN_RECORD, .name = "the script", .write = myr_script_save, .read = myr_script_load,
     .hash = myr_script_hash, .is_needed = myr_sim_is_scripted},
    {0},
};

myr_state_column myr_column_of(const myr_sim *sim, const myr_state_entry *entry) {
    if (entry->place == MYR_IN_SLOTS)
        return (myr_state_column){(char *)sim->queues.of_slot + entry->offset, sizeof(myr_nav_state)};
    const char *table =
        entry->place == MYR_IN_UNITS ? (const char *)&sim->frame.units : (const char *)&sim->combat->shells;
    myr_state_column column = {.stride = sizeof(uint32_t)};
    memcpy((void *)&column.first, table + entry->offset, sizeof column.first);
    return column;
}

uint32_t myr_rows_in(const myr_sim *sim, myr_state_place place) {
    const uint32_t rows[MYR_STATE_PLACES] = {[MYR_IN_SLOTS] = sim->ids.used,
                                             [MYR_IN_UNITS] = sim->frame.units.count,
                                             [MYR_IN_SHELLS] = sim->combat->shells.count};
    return rows[place];
}
