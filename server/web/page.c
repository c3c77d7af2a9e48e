#include "server/web/page.h"

#include "shared/base/file.h"
#include "shared/base/fixed.h"
#include "shared/base/paths.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define HTML "text/html; charset=utf-8"
// Each file has a connection to itself, so no connection idles.
#define COMMON_HEADERS "connection: close\r\nx-content-type-options: nosniff\r\n"

typedef struct {
    const char *path, *name, *type;
} page_file;

static const page_file files[] = {{"/", "index.html", HTML},
                                  {"/page.js", "page.js", "text/javascript"},
                                  {"/myriad.js", "myriad.js", "text/javascript"},
                                  {"/myriad.wasm", "myriad.wasm", "application/wasm"},
                                  {"/myriad.data", "myriad.data", "application/octet-stream"},
                                  {"/icon.png", "icon.png", "image/png"}};

static const char not_installed[] =
    "<!DOCTYPE html><meta charset=utf-8><title>Myriad</title><h1>Myriad</h1>"
    "<p>This server lacks the client for browsers. Its host can install the package <code>myriad-web</code>, "
    "or "
    "run <code>tools/build web</code> in the sources; the server need not restart."
    "<p>The <code>myriad</code> program can already join with this link.\n";

static myr_path path_of(const page_file *file, const char *ending) {
    return myr_data_path(myr_path_format("web/%s%s", file->name, ending).text);
}

bool myr_page_is_installed(void) {
    return myr_file_exists(path_of(&files[0], "").text);
}

// Short enough for the socket to take at once.
static void answer(struct lws *socket, const char *status, const char *headers, const char *body) {
    char bytes[LWS_PRE + 1024];
    int size = snprintf(bytes + LWS_PRE, sizeof bytes - LWS_PRE,
                        "HTTP/1.1 %s\r\n%scontent-type: " HTML "\r\n\r\n%s", status, headers, body);
    lws_write(socket, (uint8_t *)bytes + LWS_PRE, (size_t)size, LWS_WRITE_HTTP);
}

static bool header_has(struct lws *socket, enum lws_token_indexes header, const char *word) {
    char value[256];
    return lws_hdr_copy(socket, value, sizeof value, header) > 0 && strstr(value, word);
}

// A browser keeps the file but asks each time whether it has changed, so that it never runs an older client
// than its server.
static bool send_file(struct lws *socket, const page_file *file) {
    myr_path path = path_of(file, ".gz");
    struct stat status;
    bool is_compressed =
        header_has(socket, WSI_TOKEN_HTTP_ACCEPT_ENCODING, "gzip") && stat(path.text, &status) == 0;
    if (!is_compressed) path = path_of(file, "");
    if (!is_compressed && stat(path.text, &status) != 0) {
        answer(socket, "503 Service Unavailable", COMMON_HEADERS, not_installed);
        return false;
    }
    char tag[48], headers[256];
    snprintf(tag, sizeof tag, "\"%" PRIx64 "-%" PRIx64 "\"", (uint64_t)status.st_mtime,
             (uint64_t)status.st_size);
    int size = snprintf(headers, sizeof headers, COMMON_HEADERS "etag: %s\r\nvary: accept-encoding\r\n%s",
                        tag, is_compressed ? "content-encoding: gzip\r\n" : "");
    size += snprintf(headers + size, sizeof headers - (size_t)size, "cache-control: no-cache\r\n");
    if (!header_has(socket, WSI_TOKEN_HTTP_IF_NONE_MATCH, tag))
        return lws_serve_http_file(socket, path.text, file->type, headers, size) == 0;
    answer(socket, "304 Not Modified", headers, "");
    return false;
}

bool myr_page_serve(struct lws *socket, const char *path) {
    const page_file *file = files, *end = files + MYR_COUNT_OF(files);
    while (file < end && strcmp(file->path, path) != 0) file++;
    if (!lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) && !lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI))
        answer(socket, "405 Method Not Allowed", COMMON_HEADERS "allow: GET, HEAD\r\n", "");
    else if (file == end)
        answer(socket, "404 Not Found", COMMON_HEADERS,
               "There is nothing here. The game is at the link as it was sent.\n");
    else if (file == files && !myr_page_is_installed())
        answer(socket, "200 OK", COMMON_HEADERS "cache-control: no-store\r\n", not_installed);
    else
        return send_file(socket, file);
    return false;
}
