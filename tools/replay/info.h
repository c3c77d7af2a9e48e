// What `myriad-replay info` tells of a match file.
#pragma once

#include "shared/matchfile/reader.h"

#include <jansson.h>

// Reads every record, so that it can list the damage.
json_t *myr_describe_match(myr_matchfile *file);
void myr_match_description_print(const json_t *description);
