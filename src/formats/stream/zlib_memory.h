/* zlib, allocating as the rest of gol does. */
#ifndef GOL_FORMATS_STREAM_ZLIB_MEMORY_H
#define GOL_FORMATS_STREAM_ZLIB_MEMORY_H

#include "base/memory.h"

#include <zlib.h>

/* The window size that asks zlib for a gzip wrapper. */
enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

static inline void *zlib_allocate(void *context, unsigned count, unsigned size) {
    (void)context;
    return memory_zeroed(count, size);
}

static inline void zlib_free(void *context, void *block) {
    (void)context;
    memory_free(block);
}

/* A stream that allocates so, ready for inflateInit2 or deflateInit2. */
static inline z_stream zlib_stream(void) { return (z_stream){.zalloc = zlib_allocate, .zfree = zlib_free}; }

#endif
