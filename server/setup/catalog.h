// The scenarios and maps that a lobby offers by name: the shipped ones, and a host's own.
#pragma once

#include "server/setup/setup.h"
#include "shared/base/json.h"

#define MYR_RANDOM_MAP_SEATS 8 // a larger one would keep the lobby waiting while it is made

typedef struct {
    myr_catalog_entry *entries;
    uint32_t count;
} myr_catalog_list;

// Begins as zeros.
typedef struct {
    myr_catalog_list scenarios, maps;
    myr_catalog_list broken; // files that were left out
} myr_catalog;

// These load every file, and log those that they leave out. Games come first, and workloads last.
void myr_catalog_add_shipped(myr_catalog *catalog);
// What lies in the folder's `maps` and `scenarios`. False if there is no such folder.
bool myr_catalog_add_library(myr_catalog *catalog, const char *folder, const char *defs, myr_error *error);
// The scenario and the map that the options name, unless they are listed. A listed name becomes its source.
void myr_catalog_add_chosen(myr_catalog *catalog, myr_setup_options *options);
void myr_catalog_free(myr_catalog *catalog);

// By its name, or else by its file's, with or without the extension. NULL if there is none.
const myr_catalog_entry *myr_catalog_find(const myr_catalog_list *list, const char *name);
const myr_catalog_entry *myr_catalog_find_source(const myr_catalog_list *list, const char *source);
