#include "shared/net/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <string.h>

enum { IPV4_OFFSET = 12, IPV6_NETWORK_BYTES = 8 };

myr_address myr_address_from_ipv4(uint32_t ipv4) {
    myr_address address = {.bytes = {[10] = 0xff, [11] = 0xff}};
    memcpy(address.bytes + IPV4_OFFSET, &ipv4, sizeof ipv4);
    return address;
}

uint32_t myr_address_ipv4(myr_address address) {
    uint32_t ipv4;
    memcpy(&ipv4, address.bytes + IPV4_OFFSET, sizeof ipv4);
    return ipv4;
}

bool myr_addresses_match(myr_address a, myr_address b) {
    return !memcmp(a.bytes, b.bytes, sizeof a.bytes);
}

bool myr_address_is_ipv4(myr_address address) {
    return myr_addresses_match(address, myr_address_from_ipv4(myr_address_ipv4(address)));
}

bool myr_addresses_share_site(myr_address a, myr_address b) {
    // IPv4 and ::1 lie in the network of zeros.
    static const uint8_t zeros[IPV6_NETWORK_BYTES];
    return !memcmp(a.bytes, b.bytes,
                   memcmp(a.bytes, zeros, sizeof zeros) ? IPV6_NETWORK_BYTES : sizeof a.bytes);
}

bool myr_address_is_any(myr_address address) {
    return myr_addresses_match(address, myr_address_from_ipv4(htonl(INADDR_ANY)));
}

bool myr_address_is_localhost(myr_address address) {
    return myr_addresses_match(address, myr_address_from_ipv4(htonl(INADDR_LOOPBACK))) ||
           myr_addresses_match(address, (myr_address){.bytes[15] = 1});
}

bool myr_address_parse(const char *text, myr_address *address) {
    *address = myr_address_from_ipv4(0);
    return inet_pton(AF_INET, text, address->bytes + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

myr_address_text myr_address_format(myr_address address) {
    myr_address_text written;
    bool is_ipv4 = myr_address_is_ipv4(address);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, address.bytes + (is_ipv4 ? IPV4_OFFSET : 0), written.text,
              sizeof written.text);
    return written;
}

myr_address myr_address_from_socket(const struct sockaddr *socket_address) {
    if (socket_address->sa_family == AF_INET)
        return myr_address_from_ipv4(((const struct sockaddr_in *)socket_address)->sin_addr.s_addr);
    myr_address address;
    memcpy(address.bytes, &((const struct sockaddr_in6 *)socket_address)->sin6_addr, sizeof address.bytes);
    return address;
}

static bool resolve_in(int family, const char *name, myr_address *address) {
    struct addrinfo *found = NULL;
    if (getaddrinfo(name, NULL, &(struct addrinfo){.ai_family = family}, &found) != 0) return false;
    *address = myr_address_from_socket(found->ai_addr);
    freeaddrinfo(found);
    return true;
}

bool myr_address_resolve(const char *name, myr_address *address) {
    return resolve_in(AF_INET, name, address) || resolve_in(AF_INET6, name, address);
}
