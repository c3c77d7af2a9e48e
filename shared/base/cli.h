// Command lines from tables:
//
//     myr_cli flags = {.program = "myriad-server", .usage = "[flags]", .about = "Hosts a match."};
//     myr_cli_flag own[] = {{"port", "N", "UDP port", .u32 = &port, .max = 65535},
//                       {"simd", "auto|off", "kernels to use", .choice = &simd}};
//     myr_cli_add(&flags, own, MYR_COUNT_OF(own));
//     myr_cli_parse_or_exit(&flags, argc, argv);
//
// A target keeps its value, the default, unless its flag is given. `--flag=value` works too.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "shared/base/error.h"

typedef struct {
    const char *name;  // without the dashes
    const char *value; // what --help calls the value; NULL for a switch
    const char *help;

    // One of these receives the value.
    bool *on;
    uint32_t *u32;
    int32_t *i32;
    uint64_t *u64;
    double *number;
    const char **text; // lives until myr_cli_free
    const char **path; // text, which in a settings file is relative to that file
    uint32_t *choice;  // the index among the words of `value`, as in "auto|off"
    bool (*parse)(void *target, const char *text, myr_error *error);

    void *target;    // for `parse`
    double min, max; // of a number; a `max` of 0 is the largest of its type
    bool *given;     // optional
} myr_cli_flag;

enum { MYR_CLI_FLAGS_CAPACITY = 64, MYR_OPERANDS_CAPACITY = 16 };

typedef struct {
    const char *program, *usage, *about;
    const char *epilogue;  // optional: ends --help
    uint32_t max_operands; // arguments that are not flags
    // Adds --config FILE, a JSON object of flags, and MYRIAD_FLAG_NAME variables.
    // The command line overrides the environment, which overrides the file.
    bool layered;
    bool logs; // adds --log-level and --log-format, and configures the log

    const char *operands[MYR_OPERANDS_CAPACITY];
    uint32_t operand_count;

    // Private.
    myr_cli_flag table[MYR_CLI_FLAGS_CAPACITY];
    char *kept[MYR_CLI_FLAGS_CAPACITY];
    uint32_t times_given[MYR_CLI_FLAGS_CAPACITY]; // on the command line
    uint32_t count, log_level, log_format;
    const char *config;
} myr_cli;

typedef enum { MYR_CLI_RUN, MYR_CLI_HELP, MYR_CLI_VERSION, MYR_CLI_BAD } myr_cli_result;

// Copies the table.
void myr_cli_add(myr_cli *flags, const myr_cli_flag *table, size_t count);
myr_cli_result myr_cli_parse(myr_cli *flags, int argc, char **argv, myr_error *error);
// Exits with 0 after --help or --version, and with 2 after a message on bad usage. Every program begins
// here, so it also calls myr_open_standard_streams.
void myr_cli_parse_or_exit(myr_cli *flags, int argc, char **argv);
// Applies the text of a settings file; `path` names it in errors.
bool myr_cli_apply_settings(myr_cli *flags, const char *path, const char *text, size_t size,
                            myr_error *error);
void myr_cli_print_help(const myr_cli *flags);
// Only `layered` flags hold anything.
void myr_cli_free(myr_cli *flags);
