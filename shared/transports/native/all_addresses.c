// A socket that is bound to all addresses answers from whichever the kernel prefers, and clients and their
// routers ignore an answer from an address that they did not call. ENet cannot choose the address. So that
// socket here only learns which addresses are called, and each gets an ENet host of its own on the same port,
// which the kernel prefers from then on. The first datagram to an address is lost; its sender repeats it.
#include "shared/transports/native/all_addresses.h"

#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/transports/native/enet.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { DATAGRAMS_PER_FLUSH = 64 };

typedef struct {
    myr_address address;
    myr_transport *transport;
} local_host;

typedef struct {
    myr_transport base; // its socket is an epoll over the wildcard and those of the hosts
    int wildcard;
    local_host hosts[MYR_MAX_LOCAL_ADDRESSES];
    uint32_t host_count, next_host;
} all_addresses;

static bool watch(const all_addresses *all, int socket) {
    return epoll_ctl(all->base.socket, EPOLL_CTL_ADD, socket, &(struct epoll_event){.events = EPOLLIN}) == 0;
}

// Takes one datagram, and gives the address of ours that it was sent to. False if none is waiting.
static bool take_called_address(int wildcard, myr_address *called) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
    } control;
    struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
    if (recvmsg(wildcard, &message, 0) < 0 || !CMSG_FIRSTHDR(&message)) return false;
    struct in_pktinfo info;
    memcpy(&info, CMSG_DATA(&control.header), sizeof info);
    *called = myr_address_from_ipv4(info.ipi_spec_dst.s_addr);
    return info.ipi_spec_dst.s_addr != INADDR_ANY;
}

static void close_an_idle_host(all_addresses *all) {
    for (local_host *host = all->hosts; host < all->hosts + all->host_count; host++) {
        if (!host->transport->ops->is_idle(host->transport)) continue;
        host->transport->ops->destroy(host->transport);
        *host = all->hosts[--all->host_count];
        return;
    }
}

static void listen_on(all_addresses *all, myr_address address) {
    for (uint32_t i = 0; i < all->host_count; i++)
        if (myr_addresses_match(all->hosts[i].address, address)) return;
    if (all->host_count == MYR_MAX_LOCAL_ADDRESSES) close_an_idle_host(all);
    if (all->host_count == MYR_MAX_LOCAL_ADDRESSES) {
        MYR_WARNING("cannot answer on %s: clients are already using the limit of %d addresses",
                    myr_address_format(address).text, MYR_MAX_LOCAL_ADDRESSES);
        return;
    }
    myr_transport *transport = myr_enet_listen_beside(address, all->base.port);
    if (transport && watch(all, transport->socket)) {
        all->hosts[all->host_count++] = (local_host){address, transport};
        return;
    }
    MYR_WARNING("cannot answer on %s: %s", myr_address_format(address).text, strerror(errno));
    if (transport) transport->ops->destroy(transport);
}

// The hosts take turns, so that a busy one cannot keep the others waiting.
static bool next_event(myr_transport *transport, myr_transport_event *event) {
    all_addresses *all = (all_addresses *)transport;
    for (uint32_t tried = 0; tried < all->host_count; tried++) {
        myr_transport *host = all->hosts[all->next_host++ % all->host_count].transport;
        if (host->ops->next_event(host, event)) return true;
    }
    return false;
}

static void flush(myr_transport *transport) {
    all_addresses *all = (all_addresses *)transport;
    for (uint32_t i = 0; i < all->host_count; i++) {
        myr_transport *host = all->hosts[i].transport;
        host->ops->flush(host);
        transport->sent_bytes += host->sent_bytes;
        transport->received_bytes += host->received_bytes;
        host->sent_bytes = host->received_bytes = 0;
    }
    myr_address called;
    for (int taken = 0; taken < DATAGRAMS_PER_FLUSH && take_called_address(all->wildcard, &called); taken++)
        listen_on(all, called);
}

static bool is_idle(const myr_transport *transport) {
    const all_addresses *all = (const all_addresses *)transport;
    for (uint32_t i = 0; i < all->host_count; i++)
        if (!all->hosts[i].transport->ops->is_idle(all->hosts[i].transport)) return false;
    return true;
}

static void destroy(myr_transport *transport) {
    all_addresses *all = (all_addresses *)transport;
    for (uint32_t i = 0; i < all->host_count; i++)
        all->hosts[i].transport->ops->destroy(all->hosts[i].transport);
    if (all->wildcard >= 0) close(all->wildcard);
    if (transport->socket >= 0) close(transport->socket);
    free(all);
}

// Each peer belongs to one of the hosts, so the operations on peers never come here.
static const myr_transport_ops all_addresses_ops = {
    .next_event = next_event, .flush = flush, .is_idle = is_idle, .destroy = destroy};

// The port is shared only after it is bound, so that one which another server holds is still refused.
static bool bind_wildcard(all_addresses *all, uint16_t port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    socklen_t size = sizeof address;
    const int on = 1;
    if (setsockopt(all->wildcard, IPPROTO_IP, IP_PKTINFO, &on, sizeof on) != 0 ||
        bind(all->wildcard, (struct sockaddr *)&address, size) != 0 ||
        getsockname(all->wildcard, (struct sockaddr *)&address, &size) != 0)
        return false;
    all->base.port = ntohs(address.sin_port);
    return setsockopt(all->wildcard, SOL_SOCKET, SO_REUSEPORT, &on, sizeof on) == 0;
}

myr_transport *myr_listen_on_all_addresses(uint16_t port) {
    all_addresses *all = MYR_NEW(all_addresses);
    all->base = (myr_transport){.ops = &all_addresses_ops, .socket = epoll_create1(EPOLL_CLOEXEC)};
    all->wildcard = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (all->base.socket >= 0 && all->wildcard >= 0 && bind_wildcard(all, port) && watch(all, all->wildcard))
        return &all->base;
    destroy(&all->base);
    return NULL;
}
