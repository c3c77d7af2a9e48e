// Maps and definitions that a server has sent before, kept in the user's folder under their hash.
#pragma once

#include "shared/base/file.h"
#include "shared/net/content.h"

// False unless it is there, and whole.
bool myr_content_cache_find(myr_content_hash hash, myr_file *content);
// Keeps only what is slow to send, and drops the oldest to make room. A failure costs only a later download.
void myr_content_cache_keep(myr_content_hash hash, const void *content, size_t size);
