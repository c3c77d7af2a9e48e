// Reading JSON that people write, over jansson.
//
// Keys match as myr_names_match does. A getter leaves its target alone if the key is absent or null, so set
// defaults first and check required keys with myr_json_require. Errors name the key; callers add the file and
// the place with MYR_FAIL_IN(error, "units[%zu]", index).
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "shared/base/error.h"

// NULL on an error, which gives line and column. A repeated key is an error. Release with json_decref.
json_t *myr_json_parse(const char *text, size_t size, myr_error *error);
// Errors begin with the path.
json_t *myr_json_load(const char *path, size_t max_bytes, myr_error *error);
// Indented, and replaced in one step.
bool myr_json_save(const char *path, const json_t *value, myr_error *error);

// A list of names for the functions below: MYR_NAMES("x", "y").
#define MYR_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Fails unless `value` is an object whose keys are all among `known`, each once.
bool myr_json_only(const json_t *value, const char *const *known, myr_error *error);
bool myr_json_require(const json_t *object, const char *const *keys, myr_error *error);
// Borrowed; NULL if absent or null.
json_t *myr_json_get(const json_t *object, const char *key);

bool myr_json_number(const json_t *object, const char *key, double min, double max, double *number,
                     myr_error *error);
// 1e3 and 1000.0 are integers.
bool myr_json_integer(const json_t *object, const char *key, int64_t min, int64_t max, int64_t *integer,
                      myr_error *error);
bool myr_json_u32(const json_t *object, const char *key, uint32_t min, uint32_t max, uint32_t *integer,
                  myr_error *error);
bool myr_json_bool(const json_t *object, const char *key, bool *on, myr_error *error);
bool myr_json_string(const json_t *object, const char *key, const char **text, myr_error *error); // borrowed
// Copies; fails if the text does not fit.
bool myr_json_text(const json_t *object, const char *key, char *text, size_t capacity, myr_error *error);
bool myr_json_choice(const json_t *object, const char *key, const char *const *choices, uint32_t *index,
                     myr_error *error);
bool myr_json_array(const json_t *object, const char *key, size_t max_items, json_t **array,
                    myr_error *error);
bool myr_json_object(const json_t *object, const char *key, json_t **member, myr_error *error);

// For values without a key, such as the items of an array.
bool myr_json_as_number(const json_t *value, double min, double max, double *number, myr_error *error);
bool myr_json_as_integer(const json_t *value, int64_t min, int64_t max, int64_t *integer, myr_error *error);

// A JSON string of any bytes: those that are not UTF-8 become replacement characters.
json_t *myr_json_from_text(const char *text);
// Prints one line on stdout, flushes, and releases the value. False if it could not be written.
bool myr_json_print(json_t *value);
