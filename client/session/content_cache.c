#include "client/session/content_cache.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/net/key_file.h"

enum { SMALLEST_KEPT_BYTES = 4096, FILES_KEPT = 32 };

static myr_path cache_folder(void) {
    return myr_user_path(MYR_USER_STATE, "downloads");
}

static myr_path path_of(myr_content_hash hash) {
    char name[2 * sizeof hash + 1];
    myr_hex_write(name, &hash, sizeof hash);
    return myr_path_format("%s/%s", cache_folder().text, name);
}

bool myr_content_cache_find(myr_content_hash hash, myr_file *content) {
    myr_error error;
    if (!myr_file_read(path_of(hash).text, MYR_MAX_CONTENT_BYTES, content, &error)) return false;
    if (myr_content_hashes_match(hash, myr_content_hash_of(content->data, content->size))) return true;
    free(content->data);
    return false;
}

static void make_room(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) return;
    myr_path oldest = {0};
    time_t oldest_time = 0;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        myr_path path = myr_path_format("%s/%s", folder, entry->d_name);
        struct stat status;
        if (stat(path.text, &status) != 0 || !S_ISREG(status.st_mode)) continue;
        if (count++ > 0 && status.st_mtime >= oldest_time) continue;
        oldest = path;
        oldest_time = status.st_mtime;
    }
    closedir(entries);
    if (count >= FILES_KEPT) unlink(oldest.text);
}

void myr_content_cache_keep(myr_content_hash hash, const void *content, size_t size) {
    if (size < SMALLEST_KEPT_BYTES) return;
    myr_path folder = cache_folder();
    make_room(folder.text);
    myr_error error;
    if (!myr_make_private_folders(folder.text, &error) ||
        !myr_file_write(path_of(hash).text, content, size, &error))
        MYR_DEBUG("the map is not kept: %s", error.text);
}
