// The report on a finished soak. The text is made from the JSON, so the two cannot disagree.
#pragma once

#include "tools/soak/monitor.h"

#include <jansson.h>

json_t *myr_soak_report(const myr_monitor *monitor);
void myr_soak_report_print(const json_t *report);
