// The file: {"version": 1, "bans": [{"address": "203.0.113.7", "name": "Mallory"}]}
#include "server/ops/bans.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

enum { FILE_VERSION = 1 };

struct myr_bans {
    char *path;
    myr_ban *list;
    uint32_t count;
};

bool myr_bans_has(const myr_bans *bans, myr_address address) {
    for (uint32_t i = 0; i < bans->count; i++)
        if (myr_addresses_match(bans->list[i].address, address)) return true;
    return false;
}

static void append(myr_bans *bans, myr_address address, const char *name) {
    if (myr_bans_has(bans, address)) return;
    myr_ban *ban = &bans->list[bans->count++];
    ban->address = address;
    myr_text_clean(ban->name, sizeof ban->name, name);
}

static bool read_ban(myr_bans *bans, const json_t *entry, myr_error *error) {
    const char *dotted = "", *name = "";
    if (!myr_json_only(entry, MYR_NAMES("address", "name"), error) ||
        !myr_json_require(entry, MYR_NAMES("address"), error) ||
        !myr_json_string(entry, "address", &dotted, error) || !myr_json_string(entry, "name", &name, error))
        return false;
    myr_address address;
    if (!myr_address_parse(dotted, &address))
        return MYR_FAIL(error, "\"%.64s\" is not an IP address", dotted);
    append(bans, address, name);
    return true;
}

static bool read_bans(myr_bans *bans, const json_t *root, myr_error *error) {
    uint32_t version;
    json_t *entries = NULL;
    if (!myr_json_only(root, MYR_NAMES("version", "bans"), error) ||
        !myr_json_u32(root, "version", 1, FILE_VERSION, &version, error) ||
        !myr_json_array(root, "bans", MYR_MAX_BANS, &entries, error))
        return false;
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_ban(bans, json_array_get(entries, i), error)) return MYR_FAIL_IN(error, "bans[%zu]", i);
    return true;
}

myr_bans *myr_bans_load(const char *path, myr_error *error) {
    myr_bans *bans = MYR_NEW(myr_bans);
    bans->list = MYR_NEW_ARRAY(myr_ban, MYR_MAX_BANS);
    bans->path = path ? myr_copy_text(path) : NULL;
    if (!path || !myr_file_exists(path)) return bans;
    json_t *root = myr_json_load(path, MYR_MAX_BAN_FILE_BYTES, error);
    bool loaded = root && (read_bans(bans, root, error) || MYR_FAIL_IN(error, "%s", path));
    json_decref(root);
    if (loaded) return bans;
    myr_bans_destroy(bans);
    return NULL;
}

void myr_bans_destroy(myr_bans *bans) {
    if (!bans) return;
    free(bans->path);
    free(bans->list);
    free(bans);
}

static bool save(const myr_bans *bans, myr_error *error) {
    if (!bans->path) return true;
    json_t *entries = json_array();
    for (const myr_ban *ban = bans->list; ban < bans->list + bans->count; ban++)
        json_array_append_new(entries, json_pack("{s:s, s:s}", "address",
                                                 myr_address_format(ban->address).text, "name", ban->name));
    json_t *root = json_pack("{s:i, s:o}", "version", FILE_VERSION, "bans", entries);
    myr_path folder = myr_path_folder(bans->path);
    bool saved = myr_make_folders(folder.text, error) && myr_json_save(bans->path, root, error);
    json_decref(root);
    return saved;
}

bool myr_bans_add(myr_bans *bans, myr_address address, const char *name, myr_error *error) {
    if (bans->count == MYR_MAX_BANS)
        return MYR_FAIL(error, "the ban list is at its limit of %d", MYR_MAX_BANS);
    append(bans, address, name ? name : "");
    return save(bans, error);
}

bool myr_bans_remove(myr_bans *bans, const char *address_or_name, myr_error *error) {
    uint32_t kept = 0;
    for (const myr_ban *ban = bans->list; ban < bans->list + bans->count; ban++) {
        bool named = *ban->name && myr_names_match(ban->name, address_or_name);
        if (!named && strcmp(myr_address_format(ban->address).text, address_or_name) != 0)
            bans->list[kept++] = *ban;
    }
    if (kept == bans->count) return MYR_FAIL(error, "\"%.64s\" is not banned", address_or_name);
    bans->count = kept;
    return save(bans, error);
}

uint32_t myr_bans_list(const myr_bans *bans, const myr_ban **list) {
    *list = bans->list;
    return bans->count;
}
