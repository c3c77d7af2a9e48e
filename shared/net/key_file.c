#include "shared/net/key_file.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

#define HEADING "myriad-key 1 "
enum { LONGEST_FILE = 256 };

void myr_hex_write(char *text, const void *bytes, size_t size) {
    sodium_bin2hex(text, 2 * size + 1, bytes, size);
}

bool myr_hex_read(const char *text, void *bytes, size_t size) {
    return strlen(text) == 2 * size && sodium_hex2bin(bytes, size, text, 2 * size, NULL, NULL, NULL) == 0;
}

bool myr_key_file_read(const char *path, uint8_t key[MYR_KEY_BYTES], myr_error *error) {
    myr_file file;
    if (!myr_file_read_text(path, LONGEST_FILE, &file, error)) return false;
    const char *line = myr_text_trim(file.data);
    bool valid = strncmp(line, HEADING, strlen(HEADING)) == 0 &&
                 myr_hex_read(line + strlen(HEADING), key, MYR_KEY_BYTES);
    sodium_memzero(file.data, file.size);
    free(file.data);
    return valid || MYR_FAIL(error, "%s: line 1: expected \"" HEADING "\" and 64 hexadecimal digits", path);
}

bool myr_key_file_write(const char *path, const uint8_t key[MYR_KEY_BYTES], myr_error *error) {
    char digits[MYR_KEY_TEXT_BYTES];
    myr_hex_write(digits, key, MYR_KEY_BYTES);
    char line[LONGEST_FILE];
    int size = snprintf(line, sizeof line, HEADING "%s\n", digits);
    return myr_make_private_folders(myr_path_folder(path).text, error) &&
           myr_file_write_private(path, line, (size_t)size, error);
}
