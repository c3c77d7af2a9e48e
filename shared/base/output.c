#include "shared/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/clock.h"
#include "shared/base/limits.h"

enum { BUFFER_BYTES = MYR_MAX_UNREAD_OUTPUT_BYTES / 2, DRAIN_MS = 1000 };

// Callers fill one buffer while the thread writes the other.
typedef struct {
    int descriptor;
    pthread_mutex_t lock;
    pthread_cond_t filled;
    char buffers[2][BUFFER_BYTES];
    uint32_t filling;
    size_t size;
    bool is_full;            // so that a short line does not slip in among long ones that are dropped
    atomic_size_t unwritten; // in both buffers
} stream;

static stream streams[MYR_OUTPUT_COUNT];
static atomic_bool has_threads;
static _Atomic uint64_t dropped_lines;

static bool write_line(int descriptor, const char *line, size_t size) {
    while (size) {
        ssize_t written = write(descriptor, line, size);
        if (written < 0 && errno != EAGAIN && errno != EINTR) return false;
        if (written < 0) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
            continue;
        }
        line += written;
        size -= (size_t)written;
    }
    return true;
}

// One write for each line, so that programs which share a pipe do not cut into each other's.
static void write_lines(int descriptor, const char *text, size_t size) {
    for (const char *end = text + size, *next; text < end; text = next) {
        next = memchr(text, '\n', (size_t)(end - text));
        next = next ? next + 1 : end;
        if (!write_line(descriptor, text, (size_t)(next - text))) dropped_lines++;
    }
}

static void *keep_writing(void *context) {
    stream *own = context;
    for (;;) {
        pthread_mutex_lock(&own->lock);
        while (!own->size) pthread_cond_wait(&own->filled, &own->lock);
        const char *text = own->buffers[own->filling];
        size_t size = own->size;
        own->filling ^= 1;
        own->size = 0;
        own->is_full = false;
        pthread_mutex_unlock(&own->lock);
        write_lines(own->descriptor, text, size);
        own->unwritten -= size;
    }
    return NULL;
}

static void drain(void) {
    for (int ms = 0; ms < DRAIN_MS && (streams[MYR_STDOUT].unwritten || streams[MYR_STDERR].unwritten); ms++)
        myr_sleep_ms(1);
}

// The threads block every signal, so a closed pipe or a full file only makes a write fail.
void myr_output_start_threads(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (myr_output output = 0; output < MYR_OUTPUT_COUNT; output++) {
        stream *own = &streams[output];
        own->descriptor = output == MYR_STDOUT ? STDOUT_FILENO : STDERR_FILENO;
        pthread_t thread;
        MYR_REQUIRE(pthread_mutex_init(&own->lock, NULL) == 0 && pthread_cond_init(&own->filled, NULL) == 0 &&
                    pthread_create(&thread, NULL, keep_writing, own) == 0 && pthread_detach(thread) == 0);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    MYR_REQUIRE(atexit(drain) == 0);
    has_threads = true;
}

MYR_PRINTF(2, 0) static bool buffer_text(stream *own, const char *format, va_list arguments) {
    pthread_mutex_lock(&own->lock);
    size_t room = own->is_full ? 0 : BUFFER_BYTES - own->size;
    size_t size = (size_t)vsnprintf(own->buffers[own->filling] + own->size, room, format, arguments);
    bool fits = size < room;
    own->is_full = !fits && own->size;
    if (fits) {
        own->size += size;
        own->unwritten += size;
        pthread_cond_signal(&own->filled);
    }
    pthread_mutex_unlock(&own->lock);
    return fits;
}

bool myr_output_print(myr_output output, const char *format, ...) {
    FILE *file = output == MYR_STDOUT ? stdout : stderr;
    va_list arguments;
    va_start(arguments, format);
    bool is_taken = has_threads ? buffer_text(&streams[output], format, arguments)
                                : vfprintf(file, format, arguments) >= 0 && fflush(file) == 0;
    va_end(arguments);
    if (!is_taken) dropped_lines++;
    return is_taken;
}

uint64_t myr_output_dropped_lines(void) {
    return dropped_lines;
}

void myr_open_standard_streams(void) {
    // open() gives the lowest free number.
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
}
