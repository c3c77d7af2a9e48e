#include "shared/defs/defs.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/defs/fields.h"
#include "shared/defs/kind_json.h"

enum { FILE_VERSION = 1 };

typedef enum { UNREAD, READING, READ } progress;

// One file on its way into a copy of the definitions.
typedef struct {
    myr_defs defs;
    uint32_t earlier_count; // kinds that were there before the file
    const json_t *entries[MYR_MAX_KINDS];
    progress progress[MYR_MAX_KINDS];
} reading;

static bool add_blank_kind(myr_defs *defs, const char *name, myr_error *error) {
    if (defs->count == MYR_MAX_KINDS) return MYR_FAIL(error, "there may be at most %d kinds", MYR_MAX_KINDS);
    myr_kind *kind = &defs->kinds[defs->count++];
    *kind = (myr_kind){0};
    myr_def_reset_record(myr_kind_fields, kind);
    if (!myr_text_copy(kind->name, sizeof kind->name, name))
        return MYR_FAIL(error, "a name may have at most %d bytes", MYR_MAX_NAME_BYTES - 1);
    myr_text_copy(kind->title, sizeof kind->title, name);
    myr_text_copy(kind->sprite, sizeof kind->sprite, name);
    myr_text_copy(kind->icon, sizeof kind->icon, myr_path_format("icon_%s", name).text);
    return true;
}

// All names come first, so that an entry may refer to a later one.
static bool collect_entries(reading *file, json_t *units, myr_error *error) {
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(units, name, entry) {
        if (myr_defs_find(&file->defs, name) < 0 && !add_blank_kind(&file->defs, name, error))
            return MYR_FAIL_IN(error, "units.%.80s", name);
        int index = myr_defs_find(&file->defs, name);
        if (file->entries[index]) return MYR_FAIL(error, "units: \"%s\" is defined twice", name);
        if (!json_is_object(entry)) return MYR_FAIL(error, "units.%s must be an object of fields", name);
        file->entries[index] = entry;
    }
    return true;
}

static void inherit(myr_kind *kind, const myr_kind *parent) {
    myr_kind child = *parent;
    memcpy(child.name, kind->name, sizeof child.name);
    memcpy(child.title, kind->title, sizeof child.title);
    memcpy(child.description, kind->description, sizeof child.description);
    *kind = child;
}

// -1 where the kind starts from nothing, or from what an earlier file said of it.
static bool find_parent(const reading *file, uint32_t index, int *parent, myr_error *error) {
    const char *like = NULL;
    bool is_new = index >= file->earlier_count;
    *parent = -1;
    if (!myr_json_string(file->entries[index], "like", &like, error)) return false;
    if (!like) return true;
    *parent = myr_defs_find(&file->defs, like);
    if (*parent < 0) return MYR_FAIL(error, "\"like\": there is no kind \"%s\"", like);
    if (*parent == (int)index && !is_new) *parent = -1;
    return true;
}

static bool is_waiting(const reading *file, int index) {
    return index >= 0 && file->entries[index] && file->progress[index] != READ;
}

// Follows `like` up to a kind that is complete, then applies the entries on the way back down.
static bool read_with_ancestors(reading *file, int index, myr_error *error) {
    myr_kind *kinds = file->defs.kinds;
    int lineage[MYR_MAX_KINDS + 1] = {index};
    size_t length = 0;
    for (; is_waiting(file, lineage[length]); length++) {
        int kind = lineage[length];
        if (file->progress[kind] == READING)
            return MYR_FAIL(error, "units.%s: \"like\" makes a loop back to \"%s\"",
                            kinds[lineage[length - 1]].name, kinds[kind].name);
        file->progress[kind] = READING;
        if (!find_parent(file, (uint32_t)kind, &lineage[length + 1], error))
            return MYR_FAIL_IN(error, "units.%s", kinds[kind].name);
    }
    for (; length > 0; length--) {
        int kind = lineage[length - 1], parent = lineage[length];
        if (parent >= 0) inherit(&kinds[kind], &kinds[parent]);
        if (!myr_kind_apply_json(&kinds[kind], file->entries[kind], &file->defs, error))
            return MYR_FAIL_IN(error, "units.%s", kinds[kind].name);
        file->progress[kind] = READ;
    }
    return true;
}

static bool add_to_makers(reading *file, uint32_t index, myr_error *error) {
    const json_t *names = file->entries[index] ? myr_json_get(file->entries[index], "made_by") : NULL;
    if (!names) return true;
    bool makers[MYR_MAX_KINDS];
    if (!myr_kinds_from_json(names, &file->defs, makers, error))
        return MYR_FAIL_IN(error, "units.%s: made_by", file->defs.kinds[index].name);
    for (uint32_t maker = 0; maker < file->defs.count; maker++)
        file->defs.kinds[maker].makes[index] = makers[maker];
    return true;
}

static bool read_document(reading *file, const json_t *document, myr_error *error) {
    uint32_t version = FILE_VERSION;
    json_t *units = NULL;
    if (!myr_json_only(document, MYR_NAMES("version", "units"), error) ||
        !myr_json_u32(document, "version", 1, FILE_VERSION, &version, error) ||
        !myr_json_require(document, MYR_NAMES("units"), error) ||
        !myr_json_object(document, "units", &units, error) || !collect_entries(file, units, error))
        return false;
    for (uint32_t i = 0; i < file->defs.count; i++)
        if (!read_with_ancestors(file, (int)i, error)) return false;
    for (uint32_t i = 0; i < file->defs.count; i++)
        if (!add_to_makers(file, i, error)) return false;
    return myr_defs_check(&file->defs, error);
}

bool myr_defs_add(myr_defs *defs, const char *json, size_t size, myr_error *error) {
    json_t *document = myr_json_parse(json, size, error);
    if (!document) return false;
    reading *file = MYR_NEW(reading);
    file->defs = *defs;
    file->earlier_count = defs->count;
    bool is_good = read_document(file, document, error);
    if (is_good) *defs = file->defs;
    free(file);
    json_decref(document);
    return is_good;
}

bool myr_defs_add_file(myr_defs *defs, const char *path, myr_error *error) {
    myr_file file;
    if (!myr_file_read_text(path, MYR_MAX_DEFS_BYTES, &file, error)) return false;
    bool is_good = myr_defs_add(defs, file.data, file.size, error) || MYR_FAIL_IN(error, "%s", path);
    free(file.data);
    return is_good;
}

myr_defs *myr_defs_load(const char *extra_path, myr_error *error) {
    myr_defs *defs = MYR_NEW(myr_defs);
    if (myr_defs_add_file(defs, myr_data_path("units.json").text, error) &&
        (!extra_path || myr_defs_add_file(defs, extra_path, error)))
        return defs;
    free(defs);
    return NULL;
}
