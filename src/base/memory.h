/* All of gol's allocation. Every call returns NULL when memory is short or count * size overflows. */
#ifndef GOL_BASE_MEMORY_H
#define GOL_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64, MAP_UNIT = 64 << 10, HUGE_PAGE = 2 << 20, SIZE_TEXT_SIZE = 24 };

/* Allocates `count` items of zeros. Large blocks stay untouched until they are used. */
void *memory_zeroed(uint64_t count, size_t size);

/* Grows or shrinks a block to `count` items. Pre: `block` is NULL or from memory_zeroed or memory_resize.
 * Post: the new items are undefined; after a failure `block` is as it was. */
void *memory_resize(void *block, uint64_t count, size_t size);

/* Makes room for `count` items in a block, from the same calls, that has room for *capacity.
 * Post: the block, which may have moved and has grown by half if at all; after a failure nothing has changed. */
void *memory_reserve(void *block, int64_t *capacity, int64_t count, size_t size);

/* The same for an array and its capacity, which are both variables: whether it now has room. After a failure it is as
 * it was. All three are evaluated more than once. */
#define RESERVE(array, capacity, count) \
    (((array) != NULL && (count) <= (capacity)) || \
     ((array) = memory_grow(array, &(capacity), count, sizeof *(array)), (array) != NULL && (count) <= (capacity)))

/* For RESERVE. Post: the block, whether or not it could grow. */
static inline void *memory_grow(void *block, int64_t *capacity, int64_t count, size_t size) {
    void *const grown = memory_reserve(block, capacity, count > 0 ? count : 1, size);
    return grown != NULL ? grown : block;
}

/* Allocates `count` undefined items that start on a cache line. */
void *memory_aligned(uint64_t count, size_t size);

/* Frees a block from the calls above, or NULL. */
void memory_free(void *block);

/* Maps untouched zeros, on huge pages as far as they fill those and the system allows.
 * Pre: `bytes` is a positive multiple of MAP_UNIT. */
void *memory_map(size_t bytes);

/* Gives a mapping back. Pre: `block` and `bytes` are those of one memory_map. */
void memory_unmap(void *block, size_t bytes);

/* Whether all of those bytes, which may be none, are 0. */
bool memory_is_zero(const void *block, size_t bytes);

/* Has all threads allocate from one heap. With its own, each would take 64 MiB of a limit on the address space. */
void memory_share_one_heap(void);

/* Fetches a cache line that will soon be read. Without the empty statement, gcc drops functions that do nothing else.
 */
static inline void memory_fetch(const void *line) {
    __builtin_prefetch(line);
    __asm__ volatile("");
}

/* Fetches a cache line that is about to be written, and takes it from other cores. On x86-64 the compiler's own
 * prefetch does not, unless the build is for one CPU. */
static inline void memory_claim(const void *line) {
#ifdef __x86_64__
    __asm__("prefetchw (%0)" : : "r"(line));
#else
    __builtin_prefetch(line, 1);
#endif
}

/* Writes a size for people, such as "1.5 GiB". Post: returns `text`. */
const char *size_text(uint64_t bytes, char text[SIZE_TEXT_SIZE]);

#endif
