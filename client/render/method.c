#include "client/render/method.h"

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"

#include <string.h>

#define FILE_NAME "draw-methods.json"
enum { FILE_VERSION = 1 };

static const char *const names[] = {"singly", "expanded", "indexed", "instanced", "points", NULL};

const char *myr_draw_method_name(myr_draw_method method) {
    return names[method];
}

bool myr_driver_is_software(const char *driver) {
    return strstr(driver, "llvmpipe") || strstr(driver, "softpipe") || strstr(driver, "SwiftShader");
}

static bool read_winners(const json_t *saved, const char *driver, myr_draw_methods *methods,
                         myr_error *error) {
    const char *measured_on = "";
    uint32_t version = 0, sprites = methods->sprites, icons = methods->icons;
    if (!myr_json_only(saved, MYR_NAMES("version", "driver", "sprites", "icons"), error) ||
        !myr_json_u32(saved, "version", FILE_VERSION, FILE_VERSION, &version, error) ||
        !myr_json_string(saved, "driver", &measured_on, error) ||
        !myr_json_choice(saved, "sprites", names, &sprites, error) ||
        !myr_json_choice(saved, "icons", names, &icons, error))
        return false;
    if (sprites == MYR_DRAW_POINTS) return MYR_FAIL(error, "sprites: points cannot turn");
    if (strcmp(driver, measured_on) != 0) return true;
    methods->sprites = sprites;
    methods->icons = icons;
    return true;
}

myr_draw_methods myr_draw_methods_for(const char *driver, bool has_buffer_textures) {
    // Software GL takes compressed textures, but unpacks them again for every pixel that it draws.
    bool software = myr_driver_is_software(driver);
    myr_draw_method on_gpu = has_buffer_textures ? MYR_DRAW_INDEXED : MYR_DRAW_INSTANCED;
    myr_draw_methods methods = {.sprites = software ? MYR_DRAW_EXPANDED : on_gpu,
                                .icons = software ? MYR_DRAW_POINTS : on_gpu,
                                .compressed = !software,
                                .cache_ground = software};
    myr_path path = myr_user_path(MYR_USER_STATE, FILE_NAME);
    if (!myr_file_exists(path.text)) return methods;
    myr_error error;
    json_t *saved = myr_json_load(path.text, MYR_MAX_LOOK_BYTES, &error);
    if (!saved)
        MYR_WARNING("%s", error.text);
    else if (!read_winners(saved, driver, &methods, &error))
        MYR_WARNING("%s: %s", path.text, error.text);
    json_decref(saved);
    return methods;
}

bool myr_draw_methods_remember(const char *driver, myr_draw_methods methods, myr_error *error) {
    myr_path path;
    json_t *saved =
        json_pack("{s:i, s:o, s:s, s:s}", "version", FILE_VERSION, "driver", myr_json_from_text(driver),
                  "sprites", names[methods.sprites], "icons", names[methods.icons]);
    bool done = myr_user_path_prepare(MYR_USER_STATE, FILE_NAME, &path, error) &&
                myr_json_save(path.text, saved, error);
    json_decref(saved);
    return done;
}
