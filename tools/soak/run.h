// One soak: runs the server inside this process, watches it, and judges it.
#pragma once

#include "tools/soak/options.h"

#include <jansson.h>

typedef struct {
    int status;      // to exit with
    myr_error error; // unless that is 0
    json_t *report;  // NULL if the match never began
    char *section;   // of the page, if --html asks for one and there is a report
} myr_soak_outcome;

// The options' workers must have been made.
myr_soak_outcome myr_soak_run(myr_soak_options *options);
void myr_soak_outcome_free(myr_soak_outcome *outcome);
