#include "shared/base/log.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/output.h"
#include "tests/support/scratch.h"

static char *log_hostile_name(myr_log_format format) {
    myr_scratch();
    cr_assert(freopen("log", "w", stderr));
    myr_log_configure(MYR_LOG_WARNING, format);
    MYR_INFO("below the level");
    MYR_WARNING("%s joined", "\"\\\nerror: \xff");
    fflush(stderr);
    return myr_scratch_read("log");
}

Test(log, a_name_cannot_forge_a_line) {
    char *text = log_hostile_name(MYR_LOG_TEXT);
    cr_assert_str_eq(strchr(text, ' '), " warning: \"\\?error: ? joined\n");
    free(text);
}

Test(log, a_name_cannot_break_json) {
    char *text = log_hostile_name(MYR_LOG_JSON);
    json_t *entry = json_loads(text, 0, NULL);
    cr_assert(entry, "%s", text);
    cr_assert_str_eq(json_string_value(json_object_get(entry, "level")), "warning");
    cr_assert_str_eq(json_string_value(json_object_get(entry, "message")), "\"\\?error: ? joined");
    json_decref(entry);
    free(text);
}

Test(log, never_waits_for_a_reader_and_counts_what_it_drops) {
    int ends[2];
    int real_stderr = dup(STDERR_FILENO);
    cr_assert(pipe(ends) == 0 && dup2(ends[1], STDERR_FILENO) >= 0);
    myr_output_start_threads();
    enum { LINE_BYTES = 1000, LINES = 2 * MYR_MAX_UNREAD_OUTPUT_BYTES / LINE_BYTES };
    uint64_t logged = 0;
    for (; logged < LINES && !myr_output_dropped_lines(); logged++) MYR_INFO("%*s", LINE_BYTES, "long");
    cr_assert_eq(myr_output_dropped_lines(), 1);

    FILE *log = fdopen(ends[0], "r");
    char line[2 * LINE_BYTES];
    for (uint64_t kept = 1; kept < logged; kept++)
        cr_assert(fgets(line, sizeof line, log) && strstr(line, "long\n"));
    MYR_INFO("%s", "read again");
    cr_assert(fgets(line, sizeof line, log) && strstr(line, "read again"));
    cr_assert(fgets(line, sizeof line, log) &&
              strstr(line, "log lines dropped, since nothing was reading them: 1\n"));
    dup2(real_stderr, STDERR_FILENO);
    fclose(log);
}
