// The scenarios that are made by code.
#pragma once

#include "server/setup/draft.h"

typedef struct {
    const char *name, *description;
    uint32_t seats;
    bool is_workload;
    bool (*populate)(myr_draft *draft, myr_error *error);
} myr_builtin;

// The skirmish first, and a nameless one last.
extern const myr_builtin myr_builtins[];

// Up to the last that is taken.
uint32_t myr_skirmish_count_seats(const myr_setup_options *options);
bool myr_populate_skirmish(myr_draft *draft, myr_error *error);
bool myr_populate_charge(myr_draft *draft, myr_error *error);
bool myr_populate_idle(myr_draft *draft, myr_error *error);
bool myr_populate_brawl(myr_draft *draft, myr_error *error);
bool myr_populate_war(myr_draft *draft, myr_error *error);
bool myr_populate_dogfight(myr_draft *draft, myr_error *error);
bool myr_populate_crush(myr_draft *draft, myr_error *error);
bool myr_populate_march(myr_draft *draft, myr_error *error);
bool myr_populate_front(myr_draft *draft, myr_error *error);
