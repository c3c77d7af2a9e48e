#include "shared/base/log.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/json.h"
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
