#include "shared/base/cli.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "tests/support/scratch.h"

static myr_cli flags;
static myr_error error;
static uint32_t port, simd, budget;
static uint64_t seed;
static bool json, port_given;
static const char *name, *map;

static void free_flags(void) {
    myr_cli_free(&flags);
}

TestSuite(flags, .fini = free_flags);

static myr_cli_result parse(char **arguments) {
    const myr_cli_flag table[] = {
        {"port", "N", "", .u32 = &port, .max = 65535, .given = &port_given},
        {"byte-budget", "N", "", .u32 = &budget, .min = 1},
        {"seed", "S", "", .u64 = &seed},
        {"simd", "auto|off", "", .choice = &simd},
        {"json", NULL, "", .on = &json},
        {"name", "NAME", "", .text = &name},
        {"map", "FILE", "", .path = &map},
    };
    free_flags();
    flags = (myr_cli){.max_operands = 1, .layered = true};
    myr_cli_add(&flags, table, MYR_COUNT_OF(table));
    int count = 0;
    while (arguments[count]) count++;
    return myr_cli_parse(&flags, count, arguments, &error);
}

#define PARSE(...) parse((char *[]){"program", __VA_ARGS__, NULL})

static void expect_refusal(myr_cli_result result, const char *part) {
    cr_assert(result == MYR_CLI_BAD && strstr(error.text, part), "wanted \"%s\" in \"%s\"", part, error.text);
}

Test(flags, take_values_of_every_type) {
    cr_assert_eq(PARSE("--port=1e3", "--seed", "18446744073709551615", "host", "--simd", "OFF", "--json",
                       "--name", "-x"),
                 MYR_CLI_RUN, "%s", error.text);
    cr_assert(port == 1000 && port_given && seed == UINT64_MAX && simd == 1 && json && !strcmp(name, "-x"));
    cr_assert(flags.operand_count == 1 && !strcmp(flags.operands[0], "host"));
    cr_assert_eq(PARSE("--help"), MYR_CLI_HELP);
    cr_assert_eq(PARSE("--version"), MYR_CLI_VERSION);
}

Test(flags, errors_name_the_flag) {
    expect_refusal(PARSE("--port", "65536"), "--port: 65536 is above the limit of 65535");
    expect_refusal(PARSE("--port", "-5"), "--port: -5 is below");
    expect_refusal(PARSE("--port", "1.5"), "--port: expected a whole number");
    expect_refusal(PARSE("--port", "two"), "--port: expected a number");
    expect_refusal(PARSE("--seed", "18446744073709551616"), "--seed");
    expect_refusal(PARSE("--simd", "of"), "--simd: expected auto|off");
    expect_refusal(PARSE("--name", "--json"), "--name needs a value");
    expect_refusal(PARSE("--map", ""), "--map: the path is empty");
    expect_refusal(PARSE("--prot", "1"), "unknown flag --prot");
    expect_refusal(PARSE("one", "two"), "unexpected argument \"two\"");
}

Test(flags, override_the_environment_which_overrides_the_file) {
    myr_scratch_write("etc/settings.json",
                      "{\"version\": 1, \"port\": 1, \"Byte_Budget\": 1, \"seed\": 1e3,\r\n"
                      "\"json\": true, \"map\": \"duel.tmx\"}");
    setenv("MYRIAD_PORT", "2", 1);
    setenv("MYRIAD_BYTE_BUDGET", "2", 1);
    cr_assert_eq(PARSE("--port", "3", "--config", "etc/settings.json"), MYR_CLI_RUN, "%s", error.text);
    cr_assert(port == 3 && budget == 2 && seed == 1000 && json);
    cr_assert_str_eq(map, "etc/duel.tmx");
}

Test(flags, errors_name_the_setting_or_variable) {
    myr_scratch_write("misspelt.json", "{\"prot\": 1}");
    myr_scratch_write("list.json", "{\"port\": [1]}");
    expect_refusal(PARSE("--config", "misspelt.json"), "misspelt.json: unknown key \"prot\"");
    expect_refusal(PARSE("--config", "list.json"), "list.json: port: expected a single value");
    setenv("MYRIAD_PORT", "many", 1);
    expect_refusal(PARSE("host"), "MYRIAD_PORT: expected a number");
}

Test(flags, a_settings_file_has_a_limit) {
    char *text = myr_alloc(MYR_MAX_SETTINGS_BYTES + 1, 1);
    myr_scratch_write_bytes("big.json", text, MYR_MAX_SETTINGS_BYTES + 1);
    free(text);
    expect_refusal(PARSE("--config", "big.json"), "larger than the limit");
}
