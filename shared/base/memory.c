#include "shared/base/memory.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, PAGE = 4096, HUGE_PAGE = 2 << 20, FIRST_CAPACITY = 256 };

typedef struct {
    void *start;
    size_t bytes;
} mapping;

static _Thread_local uint64_t allocations;

#ifdef __GLIBC__
// Left to itself, glibc comes to keep blocks of up to 32 MB on its heaps, where those that have been outgrown
// go on taking memory.
__attribute__((constructor)) static void map_large_blocks(void) {
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HUGE_PAGE);
}
#endif

static _Noreturn void out_of_memory(size_t count, size_t size) {
    fprintf(stderr, "out of memory: %zu items of %zu bytes\n", count, size);
    _Exit(1);
}

void *myr_alloc(size_t count, size_t size) {
    allocations++;
    void *block = calloc(count ? count : 1, size);
    if (!block) out_of_memory(count, size);
    return block;
}

void *myr_resize(void *block, size_t count, size_t size) {
    allocations++;
    void *resized = count > SIZE_MAX / size ? NULL : realloc(block, (count ? count : 1) * size);
    if (!resized) out_of_memory(count, size);
    return resized;
}

void *myr_grow_to_hold(void *block, uint32_t *capacity, uint32_t index, size_t size) {
    if (index < *capacity) return block;
    size_t before = *capacity;
    while (index >= *capacity) *capacity = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    char *grown = myr_resize(block, *capacity, size);
    memset(grown + before * size, 0, (*capacity - before) * size);
    return grown;
}

char *myr_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(myr_alloc(size, 1), text, size);
}

void *myr_reserve_sparse(size_t count, size_t size) {
    allocations++;
    if (count > SIZE_MAX / 2 / size) out_of_memory(count, size);
    // Columns are walked side by side. Starting each at another offset keeps them out of one cache set.
    static atomic_uint pools;
    size_t offset = CACHE_LINE * (size_t)(1 + atomic_fetch_add(&pools, 1) * 5 % 61);
    size_t bytes = count * size + 2 * (size_t)PAGE;
    char *start =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) out_of_memory(count, size);
    mapping *pool = (mapping *)(start + offset);
    pool[-1] = (mapping){start, bytes};
    return pool;
}

void *myr_reserve(size_t count, size_t size) {
    mapping *pool = myr_reserve_sparse(count, size), whole = pool[-1];
    // Huge pages begin past the first megabyte, so a pool that is barely used stays small.
    if (whole.bytes > HUGE_PAGE)
        madvise((char *)whole.start + HUGE_PAGE / 2, whole.bytes - HUGE_PAGE / 2, MADV_HUGEPAGE);
    return pool;
}

void myr_release(void *pool) {
    if (!pool) return;
    mapping whole = ((mapping *)pool)[-1];
    munmap(whole.start, whole.bytes);
}

static void advise(void *bytes, size_t size, int advice) {
    size_t before_page = -(uintptr_t)bytes % PAGE;
    if (size >= before_page + PAGE)
        madvise((char *)bytes + before_page, (size - before_page) / PAGE * PAGE, advice);
}

void myr_discard(void *bytes, size_t size) {
    advise(bytes, size, MADV_DONTNEED);
}

void myr_expect_filling(void *bytes, size_t size) {
    if (size >= 2 * (size_t)HUGE_PAGE) advise(bytes, size, MADV_HUGEPAGE);
}

uint64_t myr_thread_allocations(void) {
    return allocations;
}
