// The file: {"version": 2, "bans": [{"address": "203.0.113.7", "name": "Mallory", "reason": "spam", "until":
// "2030-01-31T20:00:00Z"}]}. Version 1 lacks the last two.
#include "server/ops/bans.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/fixed.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

enum { FILE_VERSION = 2 };

struct myr_bans {
    char *path;
    myr_ban *list;
    uint32_t count;
    struct stat seen; // the file, when it was last read
};

static myr_ban *find(const myr_bans *bans, myr_address address) {
    for (uint32_t i = 0; i < bans->count; i++)
        if (myr_addresses_share_site(bans->list[i].address, address)) return &bans->list[i];
    return NULL;
}

static bool has_expired(const myr_ban *ban, int64_t now) {
    return ban->until && ban->until <= now;
}

static bool put(myr_bans *bans, myr_ban ban) {
    myr_ban *place = find(bans, ban.address);
    if (!place && bans->count == MYR_MAX_BANS) return false;
    if (!place) place = &bans->list[bans->count++];
    myr_text_clean(ban.name, sizeof ban.name, ban.name);
    myr_text_clean(ban.reason, sizeof ban.reason, ban.reason);
    *place = ban;
    return true;
}

static bool read_until(const json_t *entry, int64_t *until, myr_error *error) {
    const char *text = NULL;
    if (!myr_json_string(entry, "until", &text, error)) return false;
    if (!text) return true;
    struct tm parts = {0};
    const char *end = strptime(text, "%Y-%m-%dT%H:%M:%S%z", &parts);
    int64_t offset = parts.tm_gmtoff, local = timegm(&parts);
    *until = MYR_MAX(local - offset, 1);
    return (end && !*end) || MYR_FAIL(error, "until: expected a time such as 2030-01-31T20:00:00Z");
}

static bool read_ban(myr_bans *bans, const json_t *entry, myr_error *error) {
    const char *dotted = "", *name = "", *reason = "";
    myr_ban ban = {0};
    if (!myr_json_only(entry, MYR_NAMES("address", "name", "reason", "until"), error) ||
        !myr_json_require(entry, MYR_NAMES("address"), error) ||
        !myr_json_string(entry, "address", &dotted, error) || !myr_json_string(entry, "name", &name, error) ||
        !myr_json_string(entry, "reason", &reason, error) || !read_until(entry, &ban.until, error))
        return false;
    if (!myr_address_parse(dotted, &ban.address))
        return MYR_FAIL(error, "\"%.64s\" is not an IP address", dotted);
    myr_text_copy(ban.name, sizeof ban.name, name);
    myr_text_copy(ban.reason, sizeof ban.reason, reason);
    if (!has_expired(&ban, time(NULL))) put(bans, ban);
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

// A file that is missing is all zeros.
static bool has_changed(myr_bans *bans) {
    struct stat now = {0}, before = bans->seen;
    if (!bans->path) return false;
    stat(bans->path, &now);
    bans->seen = now;
    return now.st_ino != before.st_ino || now.st_size != before.st_size ||
           now.st_ctim.tv_sec != before.st_ctim.tv_sec || now.st_ctim.tv_nsec != before.st_ctim.tv_nsec;
}

// A failure leaves the list as it was.
static bool read_file(myr_bans *bans, myr_error *error) {
    if (!bans->path) return true;
    myr_bans fresh = {.list = MYR_NEW_ARRAY(myr_ban, MYR_MAX_BANS)};
    if (myr_file_exists(bans->path)) {
        json_t *root = myr_json_load(bans->path, MYR_MAX_BAN_FILE_BYTES, error);
        bool loaded = root && (read_bans(&fresh, root, error) || MYR_FAIL_IN(error, "%s", bans->path));
        json_decref(root);
        if (!loaded) {
            free(fresh.list);
            return false;
        }
    }
    for (const myr_ban *ban = bans->list; ban < bans->list + bans->count; ban++)
        if (ban->is_unsaved) put(&fresh, *ban);
    free(bans->list);
    bans->list = fresh.list;
    bans->count = fresh.count;
    return true;
}

static void refresh(myr_bans *bans) {
    myr_error error;
    if (has_changed(bans) && !read_file(bans, &error))
        MYR_WARNING("the bans stay as they were: %s", error.text);
    uint32_t kept = 0;
    int64_t now = time(NULL);
    for (uint32_t i = 0; i < bans->count; i++) {
        if (has_expired(&bans->list[i], now)) continue;
        if (kept != i) bans->list[kept] = bans->list[i];
        kept++;
    }
    bans->count = kept;
}

myr_bans *myr_bans_load(const char *path, myr_error *error) {
    myr_bans *bans = MYR_NEW(myr_bans);
    bans->list = MYR_NEW_ARRAY(myr_ban, MYR_MAX_BANS);
    bans->path = path ? myr_copy_text(path) : NULL;
    if (!has_changed(bans) || read_file(bans, error)) return bans;
    myr_bans_destroy(bans);
    return NULL;
}

void myr_bans_destroy(myr_bans *bans) {
    if (!bans) return;
    free(bans->path);
    free(bans->list);
    free(bans);
}

bool myr_bans_has(myr_bans *bans, myr_address address) {
    refresh(bans);
    return find(bans, address);
}

static json_t *describe(const myr_ban *ban) {
    json_t *entry =
        json_pack("{s:s, s:s}", "address", myr_address_format(ban->address).text, "name", ban->name);
    if (ban->reason[0]) json_object_set_new(entry, "reason", json_string(ban->reason));
    if (ban->until) json_object_set_new(entry, "until", json_string(myr_format_utc(ban->until).text));
    return entry;
}

static bool save(myr_bans *bans, myr_error *error) {
    if (!bans->path) return true;
    json_t *entries = json_array();
    for (const myr_ban *ban = bans->list; ban < bans->list + bans->count; ban++)
        json_array_append_new(entries, describe(ban));
    json_t *root = json_pack("{s:i, s:o}", "version", FILE_VERSION, "bans", entries);
    bool saved = myr_json_save(bans->path, root, error);
    json_decref(root);
    for (uint32_t i = 0; saved && i < bans->count; i++) bans->list[i].is_unsaved = false;
    return saved;
}

// Locks the file and reads it, so that saving cannot undo another server's change. False if it must not be
// saved, as when someone has left it half edited.
static bool begin_change(myr_bans *bans, int *lock, myr_error *error) {
    *lock = -1;
    if (!bans->path) return true;
    myr_path folder = myr_path_folder(bans->path);
    if (!myr_make_private_folders(folder.text, error)) return false;
    *lock = myr_folder_lock(folder.text);
    return read_file(bans, error);
}

bool myr_bans_add(myr_bans *bans, myr_ban ban, myr_error *error) {
    int lock;
    ban.is_unsaved = true;
    bool may_save = begin_change(bans, &lock, error);
    bool saved = (put(bans, ban) || MYR_FAIL(error, "the ban list is at its limit of %d", MYR_MAX_BANS)) &&
                 may_save && save(bans, error);
    myr_folder_unlock(lock);
    return saved;
}

static bool lift(myr_bans *bans, const char *address_or_name, myr_error *error) {
    uint32_t kept = 0;
    for (const myr_ban *ban = bans->list; ban < bans->list + bans->count; ban++) {
        bool named = *ban->name && myr_names_match(ban->name, address_or_name);
        if (!named && strcmp(myr_address_format(ban->address).text, address_or_name) != 0)
            bans->list[kept++] = *ban;
    }
    if (kept == bans->count) return MYR_FAIL(error, "\"%.64s\" is not banned", address_or_name);
    bans->count = kept;
    return true;
}

bool myr_bans_remove(myr_bans *bans, const char *address_or_name, myr_error *error) {
    int lock;
    bool may_save = begin_change(bans, &lock, error);
    bool saved = lift(bans, address_or_name, error) && may_save && save(bans, error);
    myr_folder_unlock(lock);
    return saved;
}

uint32_t myr_bans_list(myr_bans *bans, const myr_ban **list) {
    refresh(bans);
    *list = bans->list;
    return bans->count;
}
