#include "server/lobby/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/lobby/chat.h"
#include "shared/base/text.h"

bool myr_admin_command_answer(const myr_admin_command *command, const char *format, ...) {
    char line[2 * MYR_MAX_CHAT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    myr_chat_reply(command->lobby, command->admin, MYR_SERVER_NOTICE, "%s", line);
    return true;
}

const char *myr_admin_command_take_word(myr_admin_command *command) {
    char *word = command->argument;
    char *end = word + strcspn(word, " ");
    command->argument = *end ? myr_text_trim(end + 1) : end;
    *end = 0;
    return word;
}

char *myr_admin_command_text_after(char *line, const char *words) {
    char start[MYR_MAX_CHAT_BYTES];
    size_t size = strlen(words);
    snprintf(start, sizeof start, "%.*s", (int)size, line);
    return myr_names_match(start, words) && (!line[size] || line[size] == ' ') ? myr_text_trim(line + size)
                                                                               : NULL;
}
