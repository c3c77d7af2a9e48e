#include "shared/base/cli.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/output.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/base/version.h"

enum { HELP_COLUMN = 28, HELP_WIDTH = 100, VARIABLE_BYTES = 64 };

#define VARIABLE_PREFIX "MYRIAD_"

void myr_cli_add(myr_cli *flags, const myr_cli_flag *table, size_t count) {
    MYR_ASSERT(flags->count + count <= MYR_CLI_FLAGS_CAPACITY);
    memcpy(flags->table + flags->count, table, count * sizeof *table);
    flags->count += (uint32_t)count;
}

void myr_cli_free(myr_cli *flags) {
    for (uint32_t i = 0; i < flags->count; i++) {
        free(flags->kept[i]);
        flags->kept[i] = NULL;
    }
}

static const myr_cli_flag *find_flag(const myr_cli *flags, const char *name) {
    for (uint32_t i = 0; i < flags->count; i++)
        if (myr_names_match(flags->table[i].name, name)) return &flags->table[i];
    return NULL;
}

static int find_word(const char *words, const char *word) {
    for (int index = 0;; index++) {
        size_t size = strcspn(words, "|");
        if (size == strlen(word) && !strncasecmp(words, word, size)) return index;
        if (!words[size]) return -1;
        words += size + 1;
    }
}

static bool set_switch(const myr_cli_flag *flag, const char *text, myr_error *error) {
    int index = find_word("false|true|0|1|no|yes|off|on", text);
    if (index < 0) return MYR_FAIL(error, "expected true or false, not \"%.64s\"", text);
    *flag->on = index % 2;
    return true;
}

static bool set_choice(const myr_cli_flag *flag, const char *text, myr_error *error) {
    int index = find_word(flag->value, text);
    if (index < 0) return MYR_FAIL(error, "expected %s, not \"%.64s\"", flag->value, text);
    *flag->choice = (uint32_t)index;
    return true;
}

static double largest_of(const myr_cli_flag *flag) {
    if (flag->max != 0) return flag->max;
    if (flag->u32) return UINT32_MAX;
    if (flag->i32) return INT32_MAX;
    return flag->u64 ? (double)UINT64_MAX : DBL_MAX;
}

// For the integers that only a u64 holds, such as half of all seeds.
static bool parse_digits(const char *text, uint64_t *value) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return !errno && !text[strspn(text, "0123456789")];
}

static bool set_number(const myr_cli_flag *flag, const char *text, myr_error *error) {
    double number;
    if (!myr_parse_number(text, &number)) return MYR_FAIL(error, "expected a number, not \"%.64s\"", text);
    if (number < flag->min) return MYR_FAIL(error, "%.64s is below the least value, %.15g", text, flag->min);
    if (number > largest_of(flag))
        return MYR_FAIL(error, "%.64s is above the limit of %.15g", text, largest_of(flag));
    if (flag->number) {
        *flag->number = number;
        return true;
    }
    int64_t integer;
    if (!myr_parse_integer(text, &integer))
        return (flag->u64 && parse_digits(text, flag->u64)) ||
               MYR_FAIL(error, "expected a whole number, not \"%.64s\"", text);
    if (flag->u32) *flag->u32 = (uint32_t)integer;
    if (flag->i32) *flag->i32 = (int32_t)integer;
    if (flag->u64) *flag->u64 = (uint64_t)integer;
    return true;
}

static bool set_flag(const myr_cli_flag *flag, const char *text, myr_error *error) {
    if (flag->given) *flag->given = true;
    if (flag->on) return set_switch(flag, text, error);
    if (flag->choice) return set_choice(flag, text, error);
    if (flag->parse) return flag->parse(flag->target, text, error);
    if (flag->path && !*text) return MYR_FAIL(error, "the path is empty");
    const char **target = flag->path ? flag->path : flag->text;
    if (!target) return set_number(flag, text, error);
    *target = text;
    return true;
}

// A setting's value as it would be written on the command line; NULL for a list or an object.
static char *setting_text(const myr_cli_flag *flag, const json_t *value, const char *settings_path) {
    if (json_is_array(value) || json_is_object(value)) return NULL;
    if (!json_is_string(value)) return json_dumps(value, JSON_ENCODE_ANY);
    const char *text = json_string_value(value);
    if (!flag->path || !*text) return myr_copy_text(text);
    myr_path path = myr_path_beside(settings_path, text);
    return myr_copy_text(path.text);
}

static bool apply_object(myr_cli *flags, const json_t *settings, const char *path, myr_error *error) {
    const char *names[MYR_CLI_FLAGS_CAPACITY + 2] = {"version"};
    for (uint32_t i = 0; i < flags->count; i++) names[i + 1] = flags->table[i].name;
    uint32_t version;
    if (!myr_json_only(settings, names, error) || !myr_json_u32(settings, "version", 1, 1, &version, error))
        return false;
    if (myr_json_get(settings, "config")) return MYR_FAIL(error, "config: one file cannot name another");
    for (uint32_t i = 0; i < flags->count; i++) {
        const myr_cli_flag *flag = &flags->table[i];
        const json_t *value = myr_json_get(settings, flag->name);
        if (!value) continue;
        char *text = setting_text(flag, value, path);
        if (!text) return MYR_FAIL(error, "%s: expected a single value", flag->name);
        free(flags->kept[i]);
        flags->kept[i] = text;
        if (!set_flag(flag, text, error)) return MYR_FAIL_IN(error, "%s", flag->name);
    }
    return true;
}

bool myr_cli_apply_settings(myr_cli *flags, const char *path, const char *text, size_t size,
                            myr_error *error) {
    json_t *settings = myr_json_parse(text, size, error);
    bool applied = settings && apply_object(flags, settings, path, error);
    json_decref(settings);
    return applied || MYR_FAIL_IN(error, "%s", path);
}

static bool apply_settings_file(myr_cli *flags, const char *path, myr_error *error) {
    myr_file file;
    if (!myr_file_read(path, MYR_MAX_SETTINGS_BYTES, &file, error)) return false;
    bool applied = myr_cli_apply_settings(flags, path, file.data, file.size, error);
    free(file.data);
    return applied;
}

static void name_variable(char variable[VARIABLE_BYTES], const myr_cli_flag *flag) {
    snprintf(variable, VARIABLE_BYTES, VARIABLE_PREFIX "%s", flag->name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
}

static bool is_known_variable(const myr_cli *flags, const char *name) {
    // These belong to shared/simd, and to our scripts, which start servers.
    if (myr_names_find(MYR_NAMES("MYRIAD_WIDEST_SIMD", "MYRIAD_BIN", "MYRIAD_KILL_WITHIN"), name) >= 0)
        return true;
    char variable[VARIABLE_BYTES] = "";
    for (uint32_t i = 0; i < flags->count && strcmp(variable, name) != 0; i++)
        name_variable(variable, &flags->table[i]);
    return strcmp(variable, name) == 0;
}

static void warn_of_slips(const myr_cli *flags) {
    for (uint32_t i = 0; i < flags->count; i++)
        if (flags->times_given[i] > 1)
            MYR_WARNING("--%s is given more than once; the last counts", flags->table[i].name);
    for (char **entry = environ; flags->layered && *entry; entry++) {
        char name[VARIABLE_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*entry, "="), *entry);
        if (strncasecmp(name, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 &&
            !is_known_variable(flags, name))
            MYR_WARNING("the variable %s is ignored: it is no flag's name in capitals (see --help)", name);
    }
}

static bool apply_environment(const myr_cli *flags, myr_error *error) {
    for (uint32_t i = 0; i < flags->count; i++) {
        char variable[VARIABLE_BYTES];
        name_variable(variable, &flags->table[i]);
        const char *text = getenv(variable);
        if (text && *text && !set_flag(&flags->table[i], text, error))
            return MYR_FAIL_IN(error, "%s", variable);
    }
    return true;
}

// What getopt_long returns: its own values, then ours.
enum { OPERAND = 1, NO_VALUE = ':', FLAG = 256 };

// A flag may be typed in any letter case and with '_' for '-', which getopt_long does not know of. So it is
// given the flags as this command line spells them.
static struct option *list_options(const myr_cli *flags, int argc, char **argv) {
    struct option *options = MYR_NEW_ARRAY(struct option, (size_t)argc + 1), *next = options;
    for (int at = 1; at < argc; at++) {
        if (strncmp(argv[at], "--", 2) != 0) continue;
        char *name = myr_copy_text(argv[at] + 2);
        name[strcspn(name, "=")] = 0;
        const myr_cli_flag *flag = find_flag(flags, name);
        if (flag)
            *next++ = (struct option){name, flag->on ? optional_argument : required_argument, NULL, FLAG};
        else
            free(name);
    }
    return options;
}

static bool add_operand(myr_cli *flags, const char *operand, myr_error *error) {
    if (flags->operand_count == flags->max_operands)
        return MYR_FAIL(error, "unexpected argument \"%.200s\" (see --help)", operand);
    flags->operands[flags->operand_count++] = operand;
    return true;
}

// `typed` is the argument that named the flag. getopt_long would take the next flag for a missing value.
static bool apply_flag(myr_cli *flags, int found, const char *typed, myr_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    const myr_cli_flag *flag = name[1] == '-' ? find_flag(flags, name + 2) : NULL;
    if (!flag) return MYR_FAIL(error, "unknown flag %s (see --help)", name);
    flags->times_given[flag - flags->table]++;
    bool took_flag =
        optarg && !strchr(typed, '=') && !strncmp(optarg, "--", 2) && find_flag(flags, optarg + 2);
    if (found == NO_VALUE || took_flag) return MYR_FAIL(error, "%s needs a value: %s", name, flag->value);
    return set_flag(flag, optarg ? optarg : "true", error) || MYR_FAIL_IN(error, "%s", name);
}

static myr_cli_result scan_arguments(myr_cli *flags, int argc, char **argv, const struct option *options,
                                     myr_error *error) {
    flags->operand_count = 0;
    memset(flags->times_given, 0, sizeof flags->times_given);
    optind = 0; // starts getopt_long afresh
    for (int at = 1, found; (found = getopt_long(argc, argv, "-:", options, NULL)) != -1; at = optind) {
        if (!strcmp(argv[at], "--help") || !strcmp(argv[at], "-h")) return MYR_CLI_HELP;
        if (!strcmp(argv[at], "--version")) return MYR_CLI_VERSION;
        if (!(found == OPERAND ? add_operand(flags, optarg, error)
                               : apply_flag(flags, found, argv[at], error)))
            return MYR_CLI_BAD;
    }
    for (int at = optind; at < argc; at++)
        if (!add_operand(flags, argv[at], error)) return MYR_CLI_BAD;
    return MYR_CLI_RUN;
}

static myr_cli_result apply_arguments(myr_cli *flags, int argc, char **argv, myr_error *error) {
    struct option *options = list_options(flags, argc, argv);
    myr_cli_result result = scan_arguments(flags, argc, argv, options, error);
    for (const struct option *option = options; option->name; option++) free((char *)option->name);
    free(options);
    return result;
}

static void add_built_in_flags(myr_cli *flags) {
    flags->log_level = MYR_LOG_INFO;
    const myr_cli_flag config = {
        "config", "FILE",
        "JSON settings, keyed by these flags' names. MYRIAD_FLAG_NAME variables override "
        "the file, and flags override both (default: none)",
        .path = &flags->config};
    const myr_cli_flag logs[] = {
        {"log-level", "debug|info|warning|error|off", "least level to log (default info)",
         .choice = &flags->log_level},
        {"log-format", "text|json", "how to log (default text)", .choice = &flags->log_format},
    };
    if (flags->layered) myr_cli_add(flags, &config, 1);
    if (flags->logs) myr_cli_add(flags, logs, MYR_COUNT_OF(logs));
}

myr_cli_result myr_cli_parse(myr_cli *flags, int argc, char **argv, myr_error *error) {
    MYR_ASSERT(flags->max_operands <= MYR_OPERANDS_CAPACITY);
    add_built_in_flags(flags);
    myr_cli_result result = apply_arguments(flags, argc, argv, error);
    if (result == MYR_CLI_RUN && flags->layered) {
        // The command line names the file, and then has to be applied again on top of it.
        const char *config = flags->config ? flags->config : getenv("MYRIAD_CONFIG");
        if (config && *config && !apply_settings_file(flags, config, error)) return MYR_CLI_BAD;
        if (!apply_environment(flags, error)) return MYR_CLI_BAD;
        result = apply_arguments(flags, argc, argv, error);
    }
    if (flags->logs) myr_log_configure((myr_log_level)flags->log_level, (myr_log_format)flags->log_format);
    if (result == MYR_CLI_RUN) warn_of_slips(flags);
    return result;
}

void myr_cli_parse_or_exit(myr_cli *flags, int argc, char **argv) {
    myr_open_standard_streams();
    myr_error error;
    myr_cli_result result = myr_cli_parse(flags, argc, argv, &error);
    if (result == MYR_CLI_RUN) return;
    if (result == MYR_CLI_HELP) myr_cli_print_help(flags);
    if (result == MYR_CLI_VERSION) printf("%s %s\n", flags->program, myr_version());
    myr_cli_free(flags);
    exit(result == MYR_CLI_BAD ? myr_give_up(MYR_EXIT_BAD_INPUT, &error) : MYR_EXIT_DONE);
}

static void print_flag(const char *name, const char *value, const char *help) {
    int column = printf("  --%s%s%s", name, value ? " " : "", value ? value : "");
    bool fresh_line = column > HELP_COLUMN - 2;
    while (*help) {
        int word = (int)strcspn(help, " \n");
        if (fresh_line || column + 1 + word > HELP_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", word, help);
        help += word + strspn(help + word, " \n");
        fresh_line = false;
    }
    putchar('\n');
}

void myr_cli_print_help(const myr_cli *flags) {
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", flags->program, flags->usage, flags->about);
    for (uint32_t i = 0; i < flags->count; i++)
        print_flag(flags->table[i].name, flags->table[i].value, flags->table[i].help);
    print_flag("help", NULL, "print this help");
    print_flag("version", NULL, "print the version");
    if (flags->epilogue) printf("\n%s\n", flags->epilogue);
}
