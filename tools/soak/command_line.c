#include "tools/soak/command_line.h"

#include "shared/base/json.h"
#include "shared/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// The index of the flag that the word names; -1 if it is none of them.
static int find_flag(const char *word, const char *const *flags) {
    if (strncmp(word, "--", 2) != 0) return -1;
    char name[MYR_MAX_NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    return myr_names_find(flags, name);
}

const char *myr_soak_first_given(const myr_soak_options *options, const char *const *flags) {
    for (int index = 1; index < options->argc; index++) {
        int found = find_flag(options->argv[index], flags);
        if (found >= 0) return flags[found];
    }
    return NULL;
}

static void write_word(myr_writer *command, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+.,/:";
    bool quoted = !*word || word[strspn(word, plain)];
    if (command->size) myr_write_u8(command, ' ');
    if (quoted) myr_write_u8(command, '\'');
    for (; *word; word++) myr_write_bytes(command, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    if (quoted) myr_write_u8(command, '\'');
}

// How many words the flag takes up, if a repeat must do without it; else zero.
static int words_to_drop(const char *word) {
    if (find_flag(word,
                  MYR_NAMES("ticks", "record", "dump", "dump-every", "trace", "html", "seeds", "jobs")) < 0)
        return 0;
    return strchr(word, '=') ? 1 : 2;
}

char *myr_soak_repeat_command(const myr_soak_options *options, uint32_t tick) {
    myr_writer command = {0};
    for (int index = 0; index < options->argc;) {
        int dropped = words_to_drop(options->argv[index]);
        if (!dropped) write_word(&command, options->argv[index]);
        index += MYR_MAX(dropped, 1);
    }
    if (options->seeds.count) myr_write_format(&command, " --seed %" PRIu64, options->server.setup.seed);
    myr_write_format(&command, " --ticks %" PRIu32, tick);
    myr_write_u8(&command, 0);
    return (char *)command.data;
}

char *myr_soak_verify_command(const char *recording) {
    myr_writer command = {0};
    myr_write_format(&command, "myriad-replay verify");
    write_word(&command, recording);
    myr_write_format(&command, " --check-every 1");
    myr_write_u8(&command, 0);
    return (char *)command.data;
}
