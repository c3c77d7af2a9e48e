// The IP address of a machine, without a port.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct sockaddr;

// An IPv4 address is held in its IPv6 form, ::ffff:a.b.c.d, so that one comparison serves both.
typedef struct {
    uint8_t bytes[16];
} myr_address;

typedef struct {
    char text[46];
} myr_address_text;

// Both in network byte order.
myr_address myr_address_from_ipv4(uint32_t ipv4);
uint32_t myr_address_ipv4(myr_address address);
bool myr_address_is_ipv4(myr_address address);
bool myr_addresses_match(myr_address a, myr_address b);
// Whether bans and limits take both for one: an IPv4 address, or one /64 network of IPv6, since every home
// has at least that to choose its addresses from.
bool myr_addresses_share_site(myr_address a, myr_address b);
// 0.0.0.0, which stands for every address of this machine.
bool myr_address_is_any(myr_address address);
// Only 127.0.0.1 and ::1.
bool myr_address_is_localhost(myr_address address);

// Takes numbers, and no names.
bool myr_address_parse(const char *text, myr_address *address);
myr_address_text myr_address_format(myr_address address);
// The first IPv4 address of a name or of numbers, or else the first of IPv6. It may wait for a name server.
bool myr_address_resolve(const char *name, myr_address *address);
// Of an IPv4 or IPv6 socket.
myr_address myr_address_from_socket(const struct sockaddr *socket_address);
