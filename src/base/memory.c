#include "base/memory.h"

#include "base/contract.h"
#include "base/numbers.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Post: at least 1, so that NULL always means failure; or 0 if no object can be that large. */
static size_t byte_count(uint64_t count, size_t size) {
    const uint64_t bytes = size_multiply(count, size);
    if (bytes > PTRDIFF_MAX) {
        return 0;
    }
    return bytes == 0 ? 1 : (size_t)bytes;
}

void *memory_zeroed(uint64_t count, size_t size) {
    const size_t bytes = byte_count(count, size);
    return bytes == 0 ? NULL : calloc(1, bytes);
}

void *memory_resize(void *block, uint64_t count, size_t size) {
    const size_t bytes = byte_count(count, size);
    return bytes == 0 ? NULL : realloc(block, bytes);
}

void *memory_reserve(void *block, int64_t *capacity, int64_t count, size_t size) {
    if (block != NULL && count <= *capacity) {
        return block;
    }
    const int64_t wanted = max64(count, *capacity + *capacity / 2);
    void *const larger = memory_resize(block, (uint64_t)wanted, size);
    *capacity = larger != NULL ? wanted : *capacity;
    return larger;
}

void *memory_aligned(uint64_t count, size_t size) {
    const size_t bytes = byte_count(count, size);
    void *block = NULL;
    return bytes == 0 || posix_memalign(&block, CACHE_LINE, bytes) != 0 ? NULL : block;
}

void memory_free(void *block) { free(block); }

void *memory_map(size_t bytes) {
    REQUIRE(bytes > 0 && bytes % MAP_UNIT == 0);
    /* Only an aligned range gets huge pages, so map one more and trim both ends. */
    char *const start = mmap(NULL, bytes + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    const size_t head = (HUGE_PAGE - (uintptr_t)start % HUGE_PAGE) % HUGE_PAGE;
    if (head > 0) {
        (void)munmap(start, head);
    }
    (void)munmap(start + head + bytes, HUGE_PAGE - head);
#ifdef MADV_HUGEPAGE
    (void)madvise(start + head, bytes, MADV_HUGEPAGE);
#endif
    return start + head;
}

void memory_unmap(void *block, size_t bytes) {
    REQUIRE(block != NULL && bytes % MAP_UNIT == 0);
    (void)munmap(block, bytes);
}

bool memory_is_zero(const void *block, size_t bytes) {
    const char *const first = block;
    return bytes == 0 || (*first == 0 && memcmp(first, first + 1, bytes - 1) == 0);
}

void memory_share_one_heap(void) {
#ifdef M_ARENA_MAX
    (void)mallopt(M_ARENA_MAX, 1);
#endif
}

const char *size_text(uint64_t bytes, char text[SIZE_TEXT_SIZE]) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 1024; unit++) {
        amount /= 1024;
    }
    (void)snprintf(text, SIZE_TEXT_SIZE, "%.*f %s", unit > 0, amount, units[unit]);
    return text;
}
