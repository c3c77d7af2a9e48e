#include "tools/soak/clients/relay.h"

#include "client/session/session.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { DATAGRAM_BYTES = 1500, MOST_DELAYED = 65536, LONGEST_WAIT_MS = 20, SOCKET_BUFFER_BYTES = 1 << 20 };
enum { IP_AND_UDP_HEADER_BYTES = 28, NEARLY_FULL_BYTES = 1000 };

typedef struct {
    int socket;
    struct sockaddr_in to;
    size_t size;
    uint8_t bytes[DATAGRAM_BYTES];
} datagram;

typedef struct {
    double due;
    datagram *datagram;
} delayed;

// A client that comes back has a new port, and so must the side that faces the server.
typedef struct {
    uint16_t port;
    struct sockaddr_in client;
    myr_link_faults faults; // under the lock
    uint32_t burst_left[2]; // toward the server and from it; under the lock
    atomic_bool must_change_port;
    _Atomic uint32_t largest_datagram;
    _Atomic uint64_t bytes;
} relay_link;

struct myr_relay {
    struct sockaddr_in server;
    uint32_t link_count;
    relay_link *links;
    struct pollfd *sockets; // two for each link: toward its client, then toward the server
    delayed *waiting;       // the soonest last
    uint32_t waiting_count;
    myr_rng rng;
    uv_mutex_t lock;
    uv_thread_t thread;
    atomic_bool running;
};

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

// -1 on failure.
static int open_socket(uint16_t *port) {
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int handle = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), buffer = SOCKET_BUFFER_BYTES;
    if (handle < 0) return -1;
    if (setsockopt(handle, SOL_SOCKET, SO_RCVBUF, &buffer, sizeof buffer) != 0 ||
        bind(handle, (struct sockaddr *)&address, size) != 0 ||
        getsockname(handle, (struct sockaddr *)&address, &size) != 0) {
        close(handle);
        return -1;
    }
    if (port) *port = ntohs(address.sin_port);
    return handle;
}

static double chance(myr_relay *relay) {
    return myr_rng_below(&relay->rng, 1 << 30) / (double)(1 << 30);
}

static void delay(myr_relay *relay, relay_link *link, const datagram *passing, bool from_server) {
    uv_mutex_lock(&relay->lock);
    myr_link_faults faults = link->faults;
    bool is_in_burst = passing->size >= NEARLY_FULL_BYTES && link->burst_left[from_server];
    link->burst_left[from_server] -= is_in_burst;
    uv_mutex_unlock(&relay->lock);
    bool is_too_large = faults.path_bytes && passing->size + IP_AND_UDP_HEADER_BYTES > faults.path_bytes;
    if (is_in_burst || is_too_large || chance(relay) < faults.loss || relay->waiting_count == MOST_DELAYED)
        return;
    delayed entry = {myr_session_now() + faults.latency + faults.jitter * chance(relay), MYR_NEW(datagram)};
    *entry.datagram = *passing;
    uint32_t place = relay->waiting_count++;
    for (; place && relay->waiting[place - 1].due <= entry.due; place--)
        relay->waiting[place] = relay->waiting[place - 1];
    relay->waiting[place] = entry;
}

// Keeps the descriptor's number, since delayed datagrams refer to it.
static void change_port(int handle) {
    int fresh = open_socket(NULL);
    if (fresh < 0) return;
    dup2(fresh, handle);
    close(fresh);
}

static void drain(myr_relay *relay, uint32_t index) {
    relay_link *link = &relay->links[index / 2];
    bool from_server = index % 2;
    datagram passing = {.socket = relay->sockets[index ^ 1].fd};
    for (;;) {
        struct sockaddr_in sender = {0};
        socklen_t size = sizeof sender;
        ssize_t got = recvfrom(relay->sockets[index].fd, passing.bytes, sizeof passing.bytes, 0,
                               (struct sockaddr *)&sender, &size);
        if (got < 0) return;
        passing.size = (size_t)got;
        if (passing.size > link->largest_datagram) link->largest_datagram = (uint32_t)passing.size;
        if (from_server) {
            link->bytes += passing.size;
        } else if (atomic_exchange(&link->must_change_port, false) ||
                   sender.sin_port != link->client.sin_port) {
            change_port(passing.socket);
            link->client = sender;
        }
        passing.to = from_server ? link->client : relay->server;
        delay(relay, link, &passing, from_server);
    }
}

// Returns the milliseconds until the next one is due.
static int send_due(myr_relay *relay) {
    for (; relay->waiting_count; relay->waiting_count--) {
        delayed *next = &relay->waiting[relay->waiting_count - 1];
        double wait_ms = (next->due - myr_session_now()) * 1000;
        if (wait_ms > 0) return (int)MYR_MIN(wait_ms + 1, LONGEST_WAIT_MS);
        datagram *passing = next->datagram;
        sendto(passing->socket, passing->bytes, passing->size, 0, (struct sockaddr *)&passing->to,
               sizeof passing->to);
        free(passing);
    }
    return LONGEST_WAIT_MS;
}

static void run(void *context) {
    myr_relay *relay = context;
    while (relay->running) {
        if (poll(relay->sockets, (nfds_t)2 * relay->link_count, send_due(relay)) <= 0) continue;
        for (uint32_t i = 0; i < 2 * relay->link_count; i++)
            if (relay->sockets[i].revents) drain(relay, i);
    }
}

myr_relay *myr_relay_start(uint16_t server_port, uint32_t link_count, uint64_t seed, myr_error *error) {
    myr_relay *relay = MYR_NEW(myr_relay);
    relay->server = loopback(server_port);
    relay->link_count = link_count;
    relay->links = MYR_NEW_ARRAY(relay_link, link_count);
    relay->sockets = MYR_NEW_ARRAY(struct pollfd, (size_t)2 * link_count);
    relay->waiting = MYR_RESERVE(delayed, MOST_DELAYED);
    relay->rng.state = seed;
    uv_mutex_init(&relay->lock);
    int failure = 0;
    for (uint32_t i = 0; i < 2 * link_count; i++) {
        relay->sockets[i] =
            (struct pollfd){.fd = open_socket(i % 2 ? NULL : &relay->links[i / 2].port), .events = POLLIN};
        if (relay->sockets[i].fd < 0) failure = uv_translate_sys_error(errno);
    }
    relay->running = true;
    if (!failure) failure = uv_thread_create(&relay->thread, run, relay);
    if (!failure) return relay;
    myr_error_set(error, "cannot start the relay for the clients' links: %s", uv_strerror(failure));
    relay->running = false;
    myr_relay_stop(relay);
    return NULL;
}

void myr_relay_stop(myr_relay *relay) {
    if (!relay) return;
    if (atomic_exchange(&relay->running, false)) uv_thread_join(&relay->thread);
    for (uint32_t i = 0; i < relay->waiting_count; i++) free(relay->waiting[i].datagram);
    for (uint32_t i = 0; i < 2 * relay->link_count; i++)
        if (relay->sockets[i].fd >= 0) close(relay->sockets[i].fd);
    uv_mutex_destroy(&relay->lock);
    myr_release(relay->waiting);
    free(relay->sockets);
    free(relay->links);
    free(relay);
}

uint16_t myr_relay_port(const myr_relay *relay, uint32_t link) {
    return relay->links[link].port;
}

void myr_relay_set_faults(myr_relay *relay, uint32_t link, myr_link_faults faults) {
    uv_mutex_lock(&relay->lock);
    relay->links[link].faults = faults;
    uv_mutex_unlock(&relay->lock);
}

void myr_relay_lose_burst(myr_relay *relay, uint32_t link, uint32_t count) {
    uv_mutex_lock(&relay->lock);
    relay->links[link].burst_left[0] = relay->links[link].burst_left[1] = count;
    uv_mutex_unlock(&relay->lock);
}

void myr_relay_change_port(myr_relay *relay, uint32_t link) {
    relay->links[link].must_change_port = true;
}

uint32_t myr_relay_largest_datagram(myr_relay *relay, uint32_t link) {
    return relay->links[link].largest_datagram;
}

uint64_t myr_relay_bytes(myr_relay *relay, uint32_t link) {
    return relay->links[link].bytes;
}
