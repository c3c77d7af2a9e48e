#include "shared/base/paths.h"

#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

myr_path myr_path_format(const char *format, ...) {
    myr_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

const char *myr_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

myr_path myr_path_folder(const char *path) {
    int with_slash = (int)(myr_path_name(path) - path);
    if (!with_slash) return myr_path_format(".");
    return myr_path_format("%.*s", with_slash > 1 ? with_slash - 1 : 1, path);
}

bool myr_path_has_extension(const char *path, const char *extension) {
    size_t size = strlen(path), tail = strlen(extension);
    return size >= tail && !strcasecmp(path + size - tail, extension);
}

myr_path myr_path_numbered(const char *path, uint64_t number) {
    const char *name = myr_path_name(path), *dot = strrchr(name, '.');
    if (!dot || dot == name) dot = name + strlen(name);
    return myr_path_format("%.*s-%llu%s", (int)(dot - path), path, (unsigned long long)number, dot);
}

myr_path myr_path_absolute(const char *path) {
    myr_path absolute;
    return realpath(path, absolute.text) ? absolute : myr_path_format("%s", path);
}

myr_path myr_path_beside(const char *file, const char *relative) {
    int folder_size = relative[0] == '/' ? 0 : (int)(myr_path_name(file) - file);
    myr_path path = myr_path_format("%.*s%s", folder_size, file, relative);
    if (!strchr(relative, '\\') || access(path.text, F_OK) == 0) return path;
    for (char *letter = path.text + folder_size; *letter; letter++)
        if (*letter == '\\') *letter = '/';
    return path;
}

static myr_path program_folder(void) {
    myr_path program = {{0}};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) return myr_path_format(".");
    return myr_path_folder(program.text);
}

myr_path myr_program_path(const char *name) {
    myr_path folder = program_folder();
    return myr_path_format("%s/%s", folder.text, name);
}

myr_path myr_data_path(const char *relative) {
    myr_path programs = program_folder(), prefix = myr_path_folder(programs.text);
    return myr_path_format("%s/share/myriad/%s", prefix.text, relative);
}

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home) return home;
    const struct passwd *user = getpwuid(geteuid());
    return user ? user->pw_dir : ".";
}

myr_path myr_user_path(myr_user_folder folder, const char *relative) {
    static const struct {
        const char *variable, *under_home;
    } places[] = {[MYR_USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
                  [MYR_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
                  [MYR_USER_STATE] = {"XDG_STATE_HOME", ".local/state"}};
    const char *chosen = getenv(places[folder].variable);
    if (chosen && chosen[0] == '/') return myr_path_format("%s/myriad/%s", chosen, relative);
    return myr_path_format("%s/%s/myriad/%s", home_folder(), places[folder].under_home, relative);
}
