// A bounded first-in, first-out queue of fixed-size messages, for any number of threads.
// Messages are copied in and out, and nothing is allocated after creation.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct myr_queue myr_queue;

#define MYR_WAIT_FOREVER UINT32_MAX

myr_queue *myr_queue_create(size_t capacity, size_t message_size);
void myr_queue_destroy(myr_queue *queue);

// Neither waits. A push fails if the queue is full or closed, a pop if it is empty.
bool myr_queue_push(myr_queue *queue, const void *message);
bool myr_queue_pop(myr_queue *queue, void *message);
// These wait for room or for a message, until the time is up or the queue is closed.
bool myr_queue_push_within(myr_queue *queue, const void *message, uint32_t timeout_ms);
bool myr_queue_pop_within(myr_queue *queue, void *message, uint32_t timeout_ms);

size_t myr_queue_count(myr_queue *queue);
// Wakes every waiter. What is queued can still be popped.
void myr_queue_close(myr_queue *queue);
