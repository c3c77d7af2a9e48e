#include "shared/base/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/bytes.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

// Comes before jansson, which allows far deeper nesting, and takes a hundred times the size of a "{}" to hold
// it.
static bool check_shape(const char *text, myr_error *error) {
    int depth = 0, containers = 0, line = 1;
    bool quoted = false;
    for (; *text; text++) {
        line += *text == '\n';
        if (*text == '"') quoted = !quoted;
        if (quoted) {
            if (*text == '\\' && text[1]) text++;
        } else if (*text == ']' || *text == '}') {
            if (depth > 0) depth--;
        } else if (*text == '[' || *text == '{') {
            if (++depth > MYR_MAX_JSON_DEPTH)
                return MYR_FAIL(error, "line %d: nested deeper than the limit of %d", line,
                                MYR_MAX_JSON_DEPTH);
            if (++containers > MYR_MAX_JSON_CONTAINERS)
                return MYR_FAIL(error, "line %d: more objects and lists than the limit of %d", line,
                                MYR_MAX_JSON_CONTAINERS);
        }
    }
    return true;
}

// Keeps the fault's line, or as much of it as fits round the fault.
static void keep_excerpt(const char *text, const json_error_t *fault, myr_error *error) {
    enum { CHARACTERS_BEFORE = 30 };
    for (int line = 1; line < fault->line && strchr(text, '\n'); line++) text = strchr(text, '\n') + 1;
    uint32_t caret = fault->column > 0 ? (uint32_t)fault->column - 1 : 0;
    for (; caret > CHARACTERS_BEFORE; caret--) myr_utf8_next(&text);
    myr_text_copy(error->excerpt, sizeof error->excerpt, text);
    error->excerpt[strcspn(error->excerpt, "\n")] = 0;
    for (char *tab = error->excerpt; (tab = strchr(tab, '\t'));) *tab = ' ';
    myr_text_clean(error->excerpt, sizeof error->excerpt, error->excerpt);
    error->caret = caret;
}

static json_t *parse_normalised(const char *text, size_t size, myr_error *error) {
    if (!text[strspn(text, " \t\n")]) {
        myr_error_set(error, "it is empty");
        return NULL;
    }
    if (!check_shape(text, error)) return NULL;
    json_error_t fault;
    json_t *value = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (value) return value;
    enum json_error_code code = json_error_code(&fault);
    bool is_syntax = code == json_error_invalid_syntax || code == json_error_end_of_input_expected;
    myr_error_set(error, "line %d, column %d: %s%s", fault.line, fault.column, fault.text,
                  is_syntax ? " (JSON has no comments or trailing commas)" : "");
    keep_excerpt(text, &fault, error);
    return NULL;
}

json_t *myr_json_parse(const char *text, size_t size, myr_error *error) {
    char *copy = myr_alloc(size + 1, 1);
    if (size) memcpy(copy, text, size);
    json_t *value = myr_text_normalise(copy, &size, error) ? parse_normalised(copy, size, error) : NULL;
    free(copy);
    return value;
}

json_t *myr_json_load(const char *path, size_t max_bytes, myr_error *error) {
    myr_file file;
    if (!myr_file_read_text(path, max_bytes, &file, error)) return NULL;
    json_t *value = parse_normalised(file.data, file.size, error);
    free(file.data);
    if (!value) myr_error_prefix(error, "%s", path);
    return value;
}

static int append(const char *bytes, size_t size, void *writer) {
    myr_write_bytes(writer, bytes, size);
    return 0;
}

bool myr_json_save(const char *path, const json_t *value, myr_error *error) {
    myr_writer text = {0};
    json_dump_callback(value, append, &text, JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    myr_write_u8(&text, '\n');
    bool saved = myr_file_write(path, text.data, text.size, error);
    myr_writer_free(&text);
    return saved;
}

static myr_error list_names(const char *const *names) {
    myr_error list = {0};
    for (int i = 0; names[i]; i++) myr_error_set(&list, "%s%s%s", list.text, i ? ", " : "", names[i]);
    return list;
}

// The member whose key matches, null included; of several spellings, always the same one.
static json_t *find_member(const json_t *object, const char *key, const char **spelling) {
    json_t *member;
    json_object_foreach((json_t *)object, *spelling, member) {
        if (myr_names_match(*spelling, key)) return member;
    }
    return NULL;
}

bool myr_json_only(const json_t *value, const char *const *known, myr_error *error) {
    if (!json_is_object(value)) return MYR_FAIL(error, "expected an object");
    const char *key, *first;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        if (myr_names_find(known, key) < 0) {
            myr_error names = list_names(known);
            return MYR_FAIL(error, "unknown key \"%.64s\" (known: %s)", key, names.text);
        }
        find_member(value, key, &first);
        if (first != key) return MYR_FAIL(error, "\"%s\" repeats the key \"%s\"", key, first);
    }
    return true;
}

bool myr_json_require(const json_t *object, const char *const *keys, myr_error *error) {
    if (!json_is_object(object)) return MYR_FAIL(error, "expected an object");
    for (; *keys; keys++)
        if (!myr_json_get(object, *keys)) return MYR_FAIL(error, "\"%s\" is missing", *keys);
    return true;
}

json_t *myr_json_get(const json_t *object, const char *key) {
    const char *spelling;
    json_t *member = json_object_get(object, key);
    if (!member) member = find_member(object, key, &spelling);
    return json_is_null(member) ? NULL : member;
}

bool myr_json_as_number(const json_t *value, double min, double max, double *number, myr_error *error) {
    if (!json_is_number(value)) return MYR_FAIL(error, "expected a number");
    double given = json_number_value(value);
    if (given < min || given > max)
        return MYR_FAIL(error, "%.15g is outside the range %.15g to %.15g", given, min, max);
    *number = given;
    return true;
}

bool myr_json_as_integer(const json_t *value, int64_t min, int64_t max, int64_t *integer, myr_error *error) {
    double real = json_number_value(value);
    if (!json_is_number(value) || real != floor(real)) return MYR_FAIL(error, "expected a whole number");
    bool fits = json_is_integer(value) || fabs(real) < 0x1p63;
    int64_t given = json_is_real(value) && fits ? (int64_t)real : json_integer_value(value);
    if (!fits || given < min || given > max)
        return MYR_FAIL(error, "%.15g is outside the range %" PRId64 " to %" PRId64, real, min, max);
    *integer = given;
    return true;
}

bool myr_json_number(const json_t *object, const char *key, double min, double max, double *number,
                     myr_error *error) {
    const json_t *member = myr_json_get(object, key);
    return !member || myr_json_as_number(member, min, max, number, error) || MYR_FAIL_IN(error, "%s", key);
}

bool myr_json_integer(const json_t *object, const char *key, int64_t min, int64_t max, int64_t *integer,
                      myr_error *error) {
    const json_t *member = myr_json_get(object, key);
    return !member || myr_json_as_integer(member, min, max, integer, error) || MYR_FAIL_IN(error, "%s", key);
}

bool myr_json_u32(const json_t *object, const char *key, uint32_t min, uint32_t max, uint32_t *integer,
                  myr_error *error) {
    int64_t wide = -1;
    if (!myr_json_integer(object, key, min, max, &wide, error)) return false;
    if (wide >= 0) *integer = (uint32_t)wide;
    return true;
}

bool myr_json_bool(const json_t *object, const char *key, bool *on, myr_error *error) {
    const json_t *member = myr_json_get(object, key);
    if (!member) return true;
    if (!json_is_boolean(member)) return MYR_FAIL(error, "%s: expected true or false", key);
    *on = json_is_true(member);
    return true;
}

bool myr_json_string(const json_t *object, const char *key, const char **text, myr_error *error) {
    const json_t *member = myr_json_get(object, key);
    if (!member) return true;
    if (!json_is_string(member)) return MYR_FAIL(error, "%s: expected a string", key);
    *text = json_string_value(member);
    return true;
}

bool myr_json_text(const json_t *object, const char *key, char *text, size_t capacity, myr_error *error) {
    const char *given = NULL;
    if (!myr_json_string(object, key, &given, error)) return false;
    if (given && strlen(given) >= capacity)
        return MYR_FAIL(error, "%s: longer than the limit of %zu bytes", key, capacity - 1);
    if (given) myr_text_copy(text, capacity, given);
    return true;
}

bool myr_json_choice(const json_t *object, const char *key, const char *const *choices, uint32_t *index,
                     myr_error *error) {
    const char *given = NULL;
    if (!myr_json_string(object, key, &given, error)) return false;
    if (!given) return true;
    int found = myr_names_find(choices, given);
    if (found < 0) {
        myr_error names = list_names(choices);
        return MYR_FAIL(error, "%s: \"%.64s\" is not one of %s", key, given, names.text);
    }
    *index = (uint32_t)found;
    return true;
}

bool myr_json_array(const json_t *object, const char *key, size_t max_items, json_t **array,
                    myr_error *error) {
    json_t *member = myr_json_get(object, key);
    if (!member) return true;
    if (!json_is_array(member)) return MYR_FAIL(error, "%s: expected a list", key);
    if (json_array_size(member) > max_items)
        return MYR_FAIL(error, "%s: more items than the limit of %zu", key, max_items);
    *array = member;
    return true;
}

bool myr_json_object(const json_t *object, const char *key, json_t **member, myr_error *error) {
    json_t *found = myr_json_get(object, key);
    if (!found) return true;
    if (!json_is_object(found)) return MYR_FAIL(error, "%s: expected an object", key);
    *member = found;
    return true;
}

json_t *myr_json_from_text(const char *text) {
    char *valid = myr_alloc(strlen(text) + 1, 3); // a bad byte becomes three
    size_t size = 0;
    while (*text) size += myr_utf8_encode(myr_utf8_next(&text), valid + size);
    json_t *string = json_stringn(valid, size);
    free(valid);
    return string;
}

bool myr_json_print(json_t *value) {
    bool dumped = !json_dumpf(value, stdout, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    json_decref(value);
    return dumped && putchar('\n') != EOF && !fflush(stdout);
}
