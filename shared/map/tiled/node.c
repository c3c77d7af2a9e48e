#include "shared/map/tiled/node.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "shared/base/limits.h"
#include "shared/base/text.h"
#include "shared/map/tiled/xml.h"

json_t *myr_tiled_document(const char *text, size_t size, const char *type, myr_error *error) {
    bool is_xml = text[strspn(text, " \t\n")] == '<';
    if (!is_xml && size > MYR_MAX_TILED_JSON_BYTES) {
        myr_error_set(error, "JSON of more than %d bytes is not read; compress the layers",
                      MYR_MAX_TILED_JSON_BYTES);
        return NULL;
    }
    json_t *root = is_xml ? myr_tiled_from_xml(text, size, error) : myr_json_parse(text, size, error);
    if (!root) return NULL;
    const char *found = myr_tiled_text(root, "type");
    if (json_is_object(root) && (!*found || myr_names_match(found, type))) return root;
    myr_error_set(error, "this is not a Tiled %s", type);
    json_decref(root);
    return NULL;
}

const char *myr_tiled_text(const json_t *node, const char *key) {
    const char *text = json_string_value(myr_json_get(node, key));
    return text ? text : "";
}

bool myr_tiled_as_number(const json_t *value, const char *name, double *number, myr_error *error) {
    if (!value) return true;
    if (json_is_string(value) && myr_parse_number(json_string_value(value), number)) return true;
    if (!json_is_number(value) && !json_is_boolean(value))
        return MYR_FAIL(error, "%s must be a number", name);
    *number = json_is_true(value) ? 1 : json_number_value(value);
    return true;
}

bool myr_tiled_as_integer(const json_t *value, const char *name, int64_t min, int64_t max, int64_t *integer,
                          myr_error *error) {
    double number = 0;
    if (!value) return true;
    if (!myr_tiled_as_number(value, name, &number, error) || number != floor(number) ||
        number < (double)min || number > (double)max)
        return MYR_FAIL(error, "%s must be a whole number from %" PRId64 " to %" PRId64, name, min, max);
    *integer = (int64_t)number;
    return true;
}

bool myr_tiled_number(const json_t *node, const char *key, double *number, myr_error *error) {
    return myr_tiled_as_number(myr_json_get(node, key), key, number, error);
}

bool myr_tiled_integer(const json_t *node, const char *key, int64_t min, int64_t max, int64_t *integer,
                       myr_error *error) {
    return myr_tiled_as_integer(myr_json_get(node, key), key, min, max, integer, error);
}

bool myr_tiled_size(const json_t *node, const char *width_key, const char *height_key, int64_t max,
                    int64_t *width, int64_t *height, myr_error *error) {
    return myr_json_require(node, MYR_NAMES(width_key, height_key), error) &&
           myr_tiled_integer(node, width_key, 1, max, width, error) &&
           myr_tiled_integer(node, height_key, 1, max, height, error);
}

bool myr_tiled_is_misspelt(const char *word, const char *meant) {
    while (*word && strncasecmp(word, meant, 1) == 0) word++, meant++;
    if (!*word || !*meant) return strlen(word) + strlen(meant) == 1;
    bool swapped = word[1] && meant[1] && strncasecmp(word, meant + 1, 1) == 0 &&
                   strncasecmp(word + 1, meant, 1) == 0 && strcasecmp(word + 2, meant + 2) == 0;
    return swapped || strcasecmp(word + 1, meant + 1) == 0 || strcasecmp(word + 1, meant) == 0 ||
           strcasecmp(word, meant + 1) == 0;
}

bool myr_tiled_fail_in(const json_t *node, const char *what, myr_error *error) {
    myr_error ignored;
    int64_t id = -1;
    const char *name = myr_tiled_text(node, "name");
    if (*name)
        myr_error_prefix(error, "%s \"%.60s\"", what, name);
    else if (myr_tiled_integer(node, "id", 0, UINT32_MAX, &id, &ignored) && id >= 0)
        myr_error_prefix(error, "%s %" PRId64, what, id);
    else
        myr_error_prefix(error, "%s", what);
    json_t *line = myr_json_get(node, "line");
    if (json_is_integer(line))
        myr_error_prefix(error, "line %" JSON_INTEGER_FORMAT, json_integer_value(line));
    return false;
}
