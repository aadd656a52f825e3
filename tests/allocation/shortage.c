#include "shortage.h"

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/mman.h>

static long planned;
static atomic_long made, balance;

void shortage_plan(long number) {
    planned = number;
    made = 0;
}

bool shortage_happened(void) { return planned > 0 && made >= planned; }

long shortage_balance(void) { return balance; }

static bool fails_now(void) {
    if (++made != planned) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

#define WRAPPER(type, function, parameters) \
    type __real_##function parameters; \
    type __wrap_##function parameters; \
    type __wrap_##function parameters

static void *counted(void *block) {
    balance += block != NULL;
    return block;
}

WRAPPER(void *, calloc, (size_t count, size_t size)) {
    return fails_now() ? NULL : counted(__real_calloc(count, size));
}

WRAPPER(void *, realloc, (void *block, size_t size)) {
    if (fails_now()) {
        return NULL;
    }
    return block == NULL ? counted(__real_realloc(NULL, size)) : __real_realloc(block, size);
}

WRAPPER(int, posix_memalign, (void **block, size_t alignment, size_t size)) {
    const int cause = fails_now() ? ENOMEM : __real_posix_memalign(block, alignment, size);
    balance += cause == 0;
    return cause;
}

WRAPPER(void, free, (void *block)) {
    balance -= block != NULL;
    __real_free(block);
}

WRAPPER(void *, mmap, (void *place, size_t size, int access, int flags, int file, off_t offset)) {
    void *const block = fails_now() ? MAP_FAILED : __real_mmap(place, size, access, flags, file, offset);
    balance += block == MAP_FAILED ? 0 : (long)size;
    return block;
}

WRAPPER(int, munmap, (void *block, size_t size)) {
    balance -= (long)size;
    return __real_munmap(block, size);
}
