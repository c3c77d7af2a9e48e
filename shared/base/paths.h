// Where things are. Paths come back by value, so nothing needs freeing:
//
//     myr_path units = myr_data_path("units.json");
//     myr_file_read_text(units.text, ...);
#pragma once

#include "shared/base/error.h"

// One byte longer than the system accepts, so a path that was cut short fails to open.
typedef struct {
    char text[4097];
} myr_path;

typedef enum { MYR_USER_CONFIG, MYR_USER_DATA, MYR_USER_STATE } myr_user_folder;

myr_path myr_path_format(const char *format, ...) MYR_PRINTF(1, 2);
myr_path myr_path_folder(const char *path); // "." for a bare name
// Without links or dots. The path as it is if there is no such file.
myr_path myr_path_absolute(const char *path);
const char *myr_path_name(const char *path);
bool myr_path_has_extension(const char *path, const char *extension); // ".json", in any letter case
// With 2, "a/b.myriad" becomes "a/b-2.myriad".
myr_path myr_path_numbered(const char *path, uint64_t number);
// `relative` as seen from the folder of `file`; an absolute path stays as it is. Backslashes, as Windows
// writes them, part folders unless a file really has that name.
myr_path myr_path_beside(const char *file, const char *relative);

// Another of our programs, in the folder of the running one.
myr_path myr_program_path(const char *name);
// Shipped data, under ../share/myriad from the running program.
myr_path myr_data_path(const char *relative);
// Under myriad/ in the XDG folder. Creates nothing.
myr_path myr_user_path(myr_user_folder folder, const char *relative);
