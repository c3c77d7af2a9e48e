// Admin commands, such as "kick Ada".
#pragma once

#include "server/lobby/state.h"

// Answers the member with notices, or prints on stdout if that is NULL.
bool myr_admin_run(myr_lobby *lobby, myr_member *admin, const char *line, myr_error *error);
