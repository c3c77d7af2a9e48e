#pragma once

#include <stdbool.h>

// Whether SIGHUP should stop this program as SIGTERM does. Under nohup it should not, and stays ignored.
bool myr_should_catch_hangup(void);
