// A key in a private file: a server's secret one, or a public one that a client has pinned.
#pragma once

#include "shared/base/error.h"
#include "shared/net/cipher.h"

bool myr_key_file_read(const char *path, uint8_t key[MYR_KEY_BYTES], myr_error *error);
// Makes the folders that lead to it.
bool myr_key_file_write(const char *path, const uint8_t key[MYR_KEY_BYTES], myr_error *error);

// `text` has room for 2 * size + 1 bytes.
void myr_hex_write(char *text, const void *bytes, size_t size);
// False unless the text is exactly that many bytes.
bool myr_hex_read(const char *text, void *bytes, size_t size);
