#include "shared/base/queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"

struct myr_queue {
    pthread_mutex_t lock;
    pthread_cond_t has_room, has_message;
    size_t capacity, message_size, first, count;
    bool closed;
    char *ring;
};

myr_queue *myr_queue_create(size_t capacity, size_t message_size) {
    myr_queue *queue = MYR_NEW(myr_queue);
    *queue = (myr_queue){.capacity = capacity, .message_size = message_size};
    queue->ring = myr_alloc(capacity, message_size);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&queue->has_room, &monotonic);
    pthread_cond_init(&queue->has_message, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&queue->lock, NULL);
    return queue;
}

void myr_queue_destroy(myr_queue *queue) {
    if (!queue) return;
    pthread_cond_destroy(&queue->has_room);
    pthread_cond_destroy(&queue->has_message);
    pthread_mutex_destroy(&queue->lock);
    free(queue->ring);
    free(queue);
}

static void wait_while_count_is(myr_queue *queue, size_t count, pthread_cond_t *change, uint32_t timeout_ms) {
    if (!timeout_ms || queue->count != count) return;
    uint64_t end_ns = myr_now_ns() + (uint64_t)timeout_ms * MYR_NS_PER_MS;
    struct timespec end = {(time_t)(end_ns / MYR_NS_PER_SECOND), (long)(end_ns % MYR_NS_PER_SECOND)};
    while (queue->count == count && !queue->closed)
        if (pthread_cond_timedwait(change, &queue->lock, &end) && timeout_ms != MYR_WAIT_FOREVER) return;
}

static char *slot(const myr_queue *queue, size_t place) {
    return queue->ring + (queue->first + place) % queue->capacity * queue->message_size;
}

bool myr_queue_push_within(myr_queue *queue, const void *message, uint32_t timeout_ms) {
    pthread_mutex_lock(&queue->lock);
    wait_while_count_is(queue, queue->capacity, &queue->has_room, timeout_ms);
    bool pushed = queue->count < queue->capacity && !queue->closed;
    if (pushed) {
        memcpy(slot(queue, queue->count++), message, queue->message_size);
        pthread_cond_signal(&queue->has_message);
    }
    pthread_mutex_unlock(&queue->lock);
    return pushed;
}

bool myr_queue_pop_within(myr_queue *queue, void *message, uint32_t timeout_ms) {
    pthread_mutex_lock(&queue->lock);
    wait_while_count_is(queue, 0, &queue->has_message, timeout_ms);
    bool popped = queue->count > 0;
    if (popped) {
        memcpy(message, slot(queue, 0), queue->message_size);
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
        pthread_cond_signal(&queue->has_room);
    }
    pthread_mutex_unlock(&queue->lock);
    return popped;
}

bool myr_queue_push(myr_queue *queue, const void *message) {
    return myr_queue_push_within(queue, message, 0);
}

bool myr_queue_pop(myr_queue *queue, void *message) {
    return myr_queue_pop_within(queue, message, 0);
}

size_t myr_queue_count(myr_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    size_t count = queue->count;
    pthread_mutex_unlock(&queue->lock);
    return count;
}

void myr_queue_close(myr_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_broadcast(&queue->has_room);
    pthread_cond_broadcast(&queue->has_message);
    pthread_mutex_unlock(&queue->lock);
}
