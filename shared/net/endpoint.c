#include "shared/net/endpoint.h"

#include "shared/base/fixed.h"
#include "shared/base/text.h"
#include "shared/net/address.h"
#include "shared/net/disconnect.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *prefix;
    myr_scheme scheme;
    uint16_t default_port;
} spelling;

// Each scheme's own spelling stands at its index.
static const spelling spellings[] = {{"", MYR_SCHEME_UDP, MYR_DEFAULT_PORT},
                                     {"ws://", MYR_SCHEME_WS, 80},
                                     {"wss://", MYR_SCHEME_WSS, 443},
                                     {"http://", MYR_SCHEME_WS, 80},
                                     {"https://", MYR_SCHEME_WSS, 443}};

static const spelling *spelling_of(const char *text) {
    const spelling *found = spellings + MYR_COUNT_OF(spellings) - 1;
    while (strncasecmp(text, found->prefix, strlen(found->prefix)) != 0) found--;
    return found;
}

bool myr_endpoint_is_link(const char *text) {
    return spelling_of(text)->scheme != MYR_SCHEME_UDP;
}

static bool has_only(const char *text, const char *beside_letters_and_digits) {
    for (; *text; text++)
        if (!isalnum((unsigned char)*text) && !strchr(beside_letters_and_digits, *text)) return false;
    return true;
}

// Cuts the path off the text.
static bool take_path(char *text, myr_endpoint *endpoint) {
    char *slash = strchr(text, '/');
    const char *path = slash ? slash : "";
    bool is_closed = *path && path[strlen(path) - 1] == '/';
    snprintf(endpoint->path, sizeof endpoint->path, "%s%s", path, is_closed ? "" : "/");
    if (slash) *slash = 0;
    return has_only(endpoint->path, "/.-_~%+,=@:");
}

static bool take_host_and_port(char *text, myr_endpoint *endpoint) {
    char *bracket = endpoint->scheme != MYR_SCHEME_UDP && *text == '[' ? strchr(text, ']') : NULL;
    char *colon = strchr(bracket ? bracket : text, ':');
    int64_t port = endpoint->port;
    if (colon && (!myr_parse_integer(colon + 1, &port) || port < 1 || port > UINT16_MAX)) return false;
    if (colon) *colon = 0;
    endpoint->port = (uint16_t)port;
    for (char *letter = text; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    snprintf(endpoint->authority, sizeof endpoint->authority, "%s:%u", text, endpoint->port);
    if (!bracket)
        return myr_text_copy(endpoint->host, sizeof endpoint->host, text) && *text && has_only(text, ".-_");
    *bracket = 0;
    myr_text_copy(endpoint->host, sizeof endpoint->host, text + 1);
    return !bracket[1] && myr_address_parse(endpoint->host, &(myr_address){0});
}

bool myr_endpoint_parse(const char *text, myr_endpoint *endpoint, myr_error *error) {
    // Leaves room for the port and the slash that the full form may add.
    char copy[MYR_MAX_ADDRESS_BYTES - sizeof ":65535/"];
    if (!myr_text_copy(copy, sizeof copy, text)) return MYR_FAIL(error, "the address is too long");
    char *rest = myr_text_trim(copy);
    const spelling *written = spelling_of(rest);
    rest += strlen(written->prefix);
    *endpoint = (myr_endpoint){.scheme = written->scheme, .port = written->default_port};
    bool is_link = written->scheme != MYR_SCHEME_UDP;
    if (is_link && strchr(rest, '?'))
        return MYR_FAIL(error, "\"%s\": only a browser reads what follows the \"?\", so leave that out",
                        text);
    if ((is_link && !take_path(rest, endpoint)) || !take_host_and_port(rest, endpoint))
        return MYR_FAIL(error,
                        "\"%s\" is no address: expected HOST or HOST:PORT (IPv4 only), or a link such as "
                        "ws://HOST:PORT/, with a port from 1 to 65535",
                        text);
    return snprintf(endpoint->text, sizeof endpoint->text, "%s%s%s", spellings[endpoint->scheme].prefix,
                    endpoint->authority, endpoint->path) > 0;
}
