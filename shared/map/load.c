#include "shared/map/load.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/map/movingai.h"
#include "shared/map/tiled/tiled.h"

static void name_after_file(myr_map *map, const char *path) {
    myr_text_clean(map->name, sizeof map->name, myr_path_name(path));
    char *extension = strrchr(map->name, '.');
    if (extension) memset(extension, 0, strlen(extension));
}

static bool is_named_as_tiled(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (myr_names_match(extension, ".tmx") || myr_names_match(extension, ".tmj") ||
                         myr_names_match(extension, ".json"));
}

myr_map *myr_map_parse(char *text, size_t size, const char *path, myr_map_source *source, myr_error *error) {
    char first = text[strspn(text, " \t\n")];
    bool is_tiled = first == '<' || first == '{';
    *source = (myr_map_source){.format = !is_tiled ? "movingai" : first == '<' ? "tmx" : "json"};
    if (!is_tiled && is_named_as_tiled(path)) {
        myr_error_set(error, "%s: line 1: a Tiled map begins with < or {", path);
        return NULL;
    }
    myr_map *map =
        is_tiled ? myr_tiled_parse(text, size, path, source, error) : myr_movingai_parse(text, error);
    if (!map)
        myr_error_prefix(error, "%s", path);
    else if (!is_tiled || !map->name[0])
        name_after_file(map, path);
    return map;
}

// A bare word names a shipped map, in any letter case, before it names a file.
static myr_path find_map(const char *path_or_name) {
    myr_path given = myr_path_format("%s", path_or_name), name = given;
    if (strpbrk(path_or_name, "/.")) return given;
    for (char *letter = name.text; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    myr_path shipped = myr_data_path(myr_path_format("maps/%s.tmx", name.text).text);
    return myr_file_exists(shipped.text) ? shipped : given;
}

myr_map *myr_map_load_source(const char *path_or_name, myr_map_source *source, myr_error *error) {
    myr_path path = find_map(path_or_name);
    myr_file file;
    if (!myr_file_read_text(path.text, MYR_MAX_MAP_FILE_BYTES, &file, error)) return NULL;
    myr_map *map = myr_map_parse(file.data, file.size, path.text, source, error);
    free(file.data);
    if (map) map->notes.is_shipped = strcmp(myr_path_folder(path.text).text, myr_data_path("maps").text) == 0;
    return map;
}

myr_map *myr_map_load(const char *path_or_name, myr_error *error) {
    myr_map_source source;
    return myr_map_load_source(path_or_name, &source, error);
}
