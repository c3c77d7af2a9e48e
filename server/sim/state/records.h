// The parts of the state that are not columns, and that no subject saves by itself.
#pragma once

#include "server/sim/world/world.h"

#define MYR_MATCH_RULES_TAG "mtch"

typedef void myr_state_writer(const myr_sim *sim, myr_writer *writer);
// Checks every value that a system trusts.
typedef bool myr_state_reader(myr_sim *sim, myr_reader *reader, myr_error *error);

myr_state_writer myr_write_match_rules, myr_write_progress, myr_write_players, myr_write_ids,
    myr_write_generations, myr_write_free_slots;
myr_state_reader myr_read_progress, myr_read_players, myr_read_ids, myr_read_free_slots;
// Free the rules afterwards, also on failure.
bool myr_read_match_rules(myr_match_rules *match, myr_reader reader);

// These hold something for a few slots each, and are read after the units.
myr_state_writer myr_write_queues, myr_write_attacks, myr_write_targets, myr_write_more_turrets;
myr_state_reader myr_read_queues, myr_read_attacks, myr_read_targets, myr_read_more_turrets;

// Whether any seat is a script's or neutral.
bool myr_has_roles(const myr_sim *sim);
void myr_write_roles(const myr_sim *sim, myr_writer *writer);
bool myr_read_roles(myr_sim *sim, myr_reader *reader, myr_error *error);
void myr_write_kills(const myr_sim *sim, myr_writer *writer);
bool myr_read_kills(myr_sim *sim, myr_reader *reader, myr_error *error);
