/* Bytes on their way out. A buffer with a drain passes them on in cache-sized pieces; one without grows to hold them.
 * Its first failure sticks, so a writer can make many puts and ask once. */
#ifndef GOL_BASE_BUFFER_H
#define GOL_BASE_BUFFER_H

#include <gol/status.h>

#include <stddef.h>

enum { BUFFER_PIECE = 256 << 10 };

typedef gol_status buffer_drain(void *context, const char *bytes, size_t size, gol_error *error);

/* All zeros is an empty buffer that grows. Invariant: size <= capacity, and a failed buffer holds nothing. */
typedef struct buffer {
    char *bytes;
    size_t size, capacity;
    buffer_drain *drain;
    void *context;
    gol_error failure;
} buffer;

/* Post: room for `size` more bytes, or NULL if the buffer has failed. */
char *buffer_reserve(buffer *out, size_t size);

/* Pre: `end` lies within the room last reserved. Post: the bytes before it are added. */
void buffer_commit(buffer *out, const char *end);

void buffer_put(buffer *out, const void *bytes, size_t size);
void buffer_put_repeated(buffer *out, char byte, size_t count);
__attribute__((format(printf, 2, 3))) void buffer_print(buffer *out, const char *format, ...);

/* Post: a buffer with a drain is empty. */
void buffer_flush(buffer *out);

/* Post: GOL_OK, or the first failure to drain or to grow. */
gol_status buffer_status(const buffer *out, gol_error *error);

/* Post: the buffer is empty, holds no memory and keeps its status. */
void buffer_free(buffer *out);

#endif
