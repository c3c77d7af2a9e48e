// One admin command while it is being carried out.
#pragma once

#include "server/lobby/state.h"

typedef struct {
    myr_lobby *lobby;
    myr_member *admin; // NULL: the server's terminal
    char *argument;    // the rest of the line
    myr_error *error;
} myr_admin_command;

// Always true, for `return myr_admin_command_answer(...)`.
bool myr_admin_command_answer(const myr_admin_command *command, const char *format, ...) MYR_PRINTF(2, 3);
// Cuts the first word off the argument.
const char *myr_admin_command_take_word(myr_admin_command *command);
// What follows the words at the start of the line, in any letter case; NULL if it starts otherwise.
char *myr_admin_command_text_after(char *line, const char *words);
