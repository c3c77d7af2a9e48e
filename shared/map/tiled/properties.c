#include "shared/map/tiled/properties.h"

#include <dirent.h>
#include <stdlib.h>

#include "shared/base/paths.h"
#include "shared/base/text.h"

static int is_project_file(const struct dirent *file) {
    return file->d_name[0] != '.' && myr_path_has_extension(file->d_name, ".tiled-project");
}

static bool add_types(json_t *types, const char *path, myr_error *error) {
    json_t *project = myr_json_load(path, MYR_MAX_TILED_PROJECT_BYTES, error), *type;
    if (!project) return false;
    size_t i;
    json_array_foreach(myr_json_get(project, "propertyTypes"), i, type) {
        const char *name = myr_tiled_text(type, "name");
        if (!*name || json_object_get(types, name)) continue;
        json_object_set_new(type, "defaults", json_object());
        json_object_set(types, name, type);
    }
    json_decref(project);
    return true;
}

json_t *myr_tiled_load_types(const char *map_path, myr_error *error) {
    json_t *types = json_object();
    myr_path folder = myr_path_folder(map_path);
    bool is_good = true;
    for (int level = 0, count = 0; level <= MYR_MAX_TILED_PROJECT_LEVELS && count <= 0; level++) {
        struct dirent **files = NULL;
        count = scandir(folder.text, &files, is_project_file, alphasort);
        for (int i = 0; i < count; i++) {
            myr_path path = myr_path_format("%s/%s", folder.text, files[i]->d_name);
            is_good = is_good && add_types(types, path.text, error);
            free(files[i]);
        }
        free(files);
        folder = myr_path_format("%s/..", folder.text);
    }
    if (is_good) return types;
    json_decref(types);
    return NULL;
}

const char *myr_tiled_class(const json_t *node) {
    const char *name = myr_tiled_text(node, "type");
    return *name ? name : myr_tiled_text(node, "class");
}

typedef struct {
    json_t *types;
    const char *name;
    int depth; // of classes within classes
} search;

static myr_tiled_value find_default(search s, const char *class);

static const char *type_of_member(search s, const char *class, const char *name) {
    json_t *member;
    size_t i;
    json_array_foreach(myr_json_get(json_object_get(s.types, class), "members"), i, member) {
        if (myr_names_match(myr_tiled_text(member, "name"), name))
            return myr_tiled_text(member, "propertytype");
    }
    return "";
}

// JSON writes a value of a class as a plain object, so only the class tells its members' types.
static myr_tiled_value find_in_object(search s, json_t *object, const char *class) {
    json_t *member = myr_json_get(object, s.name);
    if (member && !json_is_object(member)) return (myr_tiled_value){member, type_of_member(s, class, s.name)};
    const char *key;
    json_object_foreach(object, key, member) {
        if (!json_is_object(member)) continue;
        myr_tiled_value found = find_in_object(s, member, type_of_member(s, class, key));
        if (found.value) return found;
    }
    return (myr_tiled_value){0};
}

static myr_tiled_value find_in_list(search s, const json_t *properties) {
    json_t *property;
    size_t i;
    json_array_foreach(properties, i, property) {
        if (myr_names_match(myr_tiled_text(property, "name"), s.name) &&
            !myr_names_match(myr_tiled_text(property, "type"), "class"))
            return (myr_tiled_value){myr_json_get(property, "value"),
                                     myr_tiled_text(property, "propertytype")};
    }
    json_array_foreach(properties, i, property) {
        if (!myr_names_match(myr_tiled_text(property, "type"), "class")) continue;
        const char *class = myr_tiled_text(property, "propertytype");
        myr_tiled_value found = find_in_list(s, myr_json_get(property, "properties")); // as XML nests them
        if (!found.value) found = find_in_object(s, myr_json_get(property, "value"), class);
        if (!found.value) found = find_default(s, class);
        if (found.value) return found;
    }
    return (myr_tiled_value){0};
}

// Each answer is kept in the class. It is entered as empty first, which ends the search in a class that
// holds itself.
static myr_tiled_value find_default(search s, const char *class) {
    json_t *type = json_object_get(s.types, class), *defaults = json_object_get(type, "defaults");
    if (!type || ++s.depth > MYR_MAX_TILED_DEPTH) return (myr_tiled_value){0};
    if (!json_object_get(defaults, s.name)) {
        json_object_set_new(defaults, s.name, json_null());
        myr_tiled_value found = find_in_list(s, myr_json_get(type, "members"));
        if (found.value) json_object_set_new(defaults, s.name, json_pack("[Os]", found.value, found.type));
    }
    const json_t *kept = json_object_get(defaults, s.name);
    return (myr_tiled_value){json_array_get(kept, 0), json_string_value(json_array_get(kept, 1))};
}

myr_tiled_value myr_tiled_own_property(json_t *types, const json_t *node, const char *name) {
    json_t *properties = myr_json_get(node, "properties");
    search s = {types, name, 0};
    // Before Tiled 1.2 they were an object.
    return json_is_object(properties) ? find_in_object(s, properties, "") : find_in_list(s, properties);
}

myr_tiled_value myr_tiled_class_default(json_t *types, const char *class, const char *name) {
    return find_default((search){types, name, 0}, class);
}

const char *myr_tiled_word(const json_t *types, myr_tiled_value value, const char *name, myr_error *error) {
    int64_t number = 0;
    if (!*value.type || !myr_tiled_as_integer(value.value, name, 0, INT32_MAX, &number, error)) {
        if (!json_is_string(value.value)) myr_error_set(error, "%s must be a string or an enum", name);
        return json_string_value(value.value);
    }
    const json_t *type = json_object_get(types, value.type);
    size_t index = (size_t)number;
    if (json_is_true(myr_json_get(type, "valuesAsFlags"))) {
        if (number == 0) return "";
        index = number & (number - 1) ? SIZE_MAX : (size_t)__builtin_ctzll(index);
    }
    const char *word = json_string_value(json_array_get(myr_json_get(type, "values"), index));
    if (!word)
        myr_error_set(error, "%s is number %d of the enum \"%.40s\", %s", name, (int)number, value.type,
                      type ? "which has no such value"
                           : "which only its .tiled-project file can name; put that beside the map");
    return word;
}

bool myr_tiled_terrain(json_t *types, const json_t *node, const char *class, int *terrain, myr_error *error) {
    json_t *property;
    size_t i;
    json_array_foreach(myr_json_get(node, "properties"), i, property) {
        const char *name = myr_tiled_text(property, "name");
        if (myr_tiled_is_misspelt(name, "terrain"))
            return MYR_FAIL(error, "unknown property \"%s\"; did you mean \"terrain\"?", name);
    }
    myr_tiled_value found = myr_tiled_own_property(types, node, "terrain");
    if (!found.value) found = myr_tiled_class_default(types, class, "terrain");
    const char *word = found.value ? myr_tiled_word(types, found, "terrain", error) : "";
    if (!word || !*word) return word;
    *terrain = myr_names_find(myr_terrain_names, word);
    return *terrain >= 0 ||
           MYR_FAIL(error, "terrain must be open, rough, water or wall, not \"%.40s\"", word);
}
