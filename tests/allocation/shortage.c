#include "shortage.h"

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/mman.h>

static long planned;
static atomic_long made;

void shortage_plan(long number) {
    planned = number;
    made = 0;
}

bool shortage_happened(void) { return planned > 0 && made >= planned; }

static bool fails_now(void) {
    if (++made != planned) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

#define WRAP(type, function, parameters, arguments, failure) \
    type __real_##function parameters; \
    type __wrap_##function parameters; \
    type __wrap_##function parameters { return fails_now() ? (failure) : __real_##function arguments; }

WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, realloc, (void *block, size_t size), (block, size), NULL)
WRAP(int, posix_memalign, (void **block, size_t alignment, size_t size), (block, alignment, size), ENOMEM)
WRAP(void *, mmap, (void *place, size_t size, int access, int flags, int file, off_t offset),
     (place, size, access, flags, file, offset), MAP_FAILED)
