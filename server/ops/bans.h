// Banned addresses, kept in a JSON file. For one thread. Servers may share the file: each function
// first reads it again if it has changed.
#pragma once

#include <stdint.h>

#include "shared/base/error.h"
#include "shared/base/limits.h"
#include "shared/net/address.h"

typedef struct myr_bans myr_bans;

typedef struct {
    myr_address address;
    char name[MYR_MAX_NAME_BYTES]; // of who was there, for the admin
    char reason[MYR_MAX_CHAT_BYTES];
    int64_t until;   // Unix time; 0: for good
    bool is_unsaved; // the file could not be written
} myr_ban;

// A missing file is an empty list; with a NULL path nothing is kept. NULL on failure.
myr_bans *myr_bans_load(const char *path, myr_error *error);
void myr_bans_destroy(myr_bans *bans);

bool myr_bans_has(myr_bans *bans, myr_address address);
// Both save the file. If only that fails, the change still holds for this run. A ban replaces an earlier one
// of its address.
bool myr_bans_add(myr_bans *bans, myr_ban ban, myr_error *error);
bool myr_bans_remove(myr_bans *bans, const char *address_or_name, myr_error *error);
// Returns how many there are. The list is good until the next call.
uint32_t myr_bans_list(myr_bans *bans, const myr_ban **list);
