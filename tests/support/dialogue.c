#include "tests/support/dialogue.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/scratch.h"

static json_t *answer;

static char *requote(char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return text;
}

MYR_PRINTF(1, 0) static char *format_json(const char *format, va_list arguments) {
    char *text;
    cr_assert_geq(vasprintf(&text, format, arguments), 0);
    return requote(text);
}

const json_t *myr_ask(myr_process *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *question = format_json(format, arguments);
    va_end(arguments);
    myr_process_write_line(program, "%s", question);
    do {
        const char *line = myr_process_read_line(program);
        cr_assert(line, "no answer to %.200s: %s", question, myr_scratch_read(program->errors.text));
        json_decref(answer);
        answer = json_loads(line, 0, NULL);
        cr_assert(json_is_object(answer), "not an object: %s", line);
    } while (json_object_get(answer, "event"));
    free(question);
    return answer;
}

void myr_expect_refusal(myr_process *program, const char *line, const char *words) {
    const char *cause = myr_text_in(myr_ask(program, "%s", line), "error");
    cr_assert(strstr(cause, words), "%s gave: %s", line, cause);
}

void myr_end_dialogue(myr_process *program) {
    myr_ran ran = myr_process_finish(program);
    cr_assert_eq(ran.status, 0, "%s", ran.err);
    myr_ran_free(&ran);
}

myr_path myr_scratch_write_json(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_json(format, arguments);
    va_end(arguments);
    myr_path path = myr_scratch_write(name, text);
    free(text);
    return path;
}

double myr_number_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_number(value), "no number \"%s\" in %.300s", key, json_dumps(object, 0));
    return json_number_value(value);
}

const char *myr_text_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_string(value), "no text \"%s\" in %.300s", key, json_dumps(object, 0));
    return json_string_value(value);
}

const json_t *myr_list_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_array(value), "no list \"%s\" in %.300s", key, json_dumps(object, 0));
    return value;
}

bool myr_matches(const json_t *object, const char *wanted) {
    char *text = requote(strdup(wanted));
    json_t *members = json_loads(text, 0, NULL), *value;
    cr_assert(json_is_object(members), "not an object: %s", text);
    bool matches = true;
    const char *key;
    json_object_foreach(members, key, value) matches &= json_equal(json_object_get(object, key), value);
    json_decref(members);
    free(text);
    return matches;
}

size_t myr_count_matching(const json_t *list, const char *wanted) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++) count += myr_matches(json_array_get(list, i), wanted);
    return count;
}

const json_t *myr_first_matching(const json_t *list, const char *wanted) {
    size_t index = 0;
    while (index < json_array_size(list) && !myr_matches(json_array_get(list, index), wanted)) index++;
    cr_assert(index < json_array_size(list), "no %s in %.2000s", wanted, json_dumps(list, 0));
    return json_array_get(list, index);
}
