#include "server/sim/world/seen_deaths.h"

#include "server/sim/world/visibility.h"

static myr_target_record *record_of(const myr_sim *sim, myr_id id) {
    if (!sim->has_pursuits || myr_id_slot(id) >= sim->ids.used) return NULL;
    myr_target_record *record = &sim->queues.targets[myr_id_slot(id)];
    return record->id == id ? record : NULL;
}

void myr_note_target(myr_sim *sim, myr_id id) {
    if (myr_id_slot(id) < sim->ids.used && !record_of(sim, id))
        sim->queues.targets[myr_id_slot(id)] = (myr_target_record){.id = id};
}

void myr_note_seen_dead(myr_sim *sim, myr_id id, myr_team_mask teams) {
    myr_target_record *record = record_of(sim, id);
    if (record) record->seen_dead_by |= teams;
}

void myr_note_witnesses(myr_sim *sim, uint32_t row) {
    myr_target_record *record = record_of(sim, sim->frame.units.id[row]);
    if (record && sim->frame.fog)
        record->seen_dead_by =
            myr_sight_teams_at(myr_sim_sight(sim), myr_unit_at(&sim->frame.units, row), UINT16_MAX);
}

bool myr_was_seen_dead(const myr_sim *sim, myr_id id, uint32_t team) {
    const myr_target_record *record = record_of(sim, id);
    return record && record->seen_dead_by >> team & 1;
}
