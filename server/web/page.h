// The browser's client, as the web port serves it: a fixed list of files, and nothing else.
#pragma once

#include <libwebsockets.h>
#include <stdbool.h>

// Whether the files have been built and installed.
bool myr_page_is_installed(void);
// Answers a request for `path`. True if the file is still being sent, false if the socket can be closed.
bool myr_page_serve(struct lws *socket, const char *path);
