// Allocation that cannot fail: sizes are checked against limits first, so running out is fatal.
#pragma once

#include <stddef.h>
#include <stdint.h>

void *myr_alloc(size_t count, size_t size) __attribute__((returns_nonnull)); // zeroed
void *myr_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
// Makes room for the item at `index`, by doubling, and zeroes what it adds. The block may be NULL at first.
void *myr_grow_to_hold(void *block, uint32_t *capacity, uint32_t index, size_t size)
    __attribute__((returns_nonnull));
char *myr_copy_text(const char *text) __attribute__((returns_nonnull));
#define MYR_NEW(type) ((type *)myr_alloc(1, sizeof(type)))
#define MYR_NEW_ARRAY(type, count) ((type *)myr_alloc(count, sizeof(type)))

// Zeroed, 64-byte aligned address space for a pool. Only the pages that get touched take memory,
// except in a browser.
void *myr_reserve(size_t count, size_t size) __attribute__((returns_nonnull));
// The same without huge pages, for a pool that is used here and there.
void *myr_reserve_sparse(size_t count, size_t size) __attribute__((returns_nonnull));
void myr_release(void *pool);
#define MYR_RESERVE(type, count) ((type *)myr_reserve(count, sizeof(type)))

// For a part of any block: its content is lost, and it takes no memory until it is written again.
void myr_discard(void *bytes, size_t size);
// Says that all of it is about to be written, so that the system hands out large pages, which is faster.
void myr_expect_filling(void *bytes, size_t size);

// How often the calling thread has allocated.
uint64_t myr_thread_allocations(void);
