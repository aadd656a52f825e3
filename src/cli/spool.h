/* Bytes on their way out. A spool with a drain passes them on in cache-sized pieces; one without grows to hold them.
 * Its first failure sticks, so a writer can make many puts and ask once. */
#ifndef GOL_CLI_SPOOL_H
#define GOL_CLI_SPOOL_H

#include <gol/status.h>

#include <stddef.h>

enum { SPOOL_PIECE = 256 << 10 };

typedef gol_status spool_drain(void *context, const char *bytes, size_t size, gol_error *error);

/* All zeros is an empty spool that grows. Invariant: size <= capacity, and a failed spool holds nothing. */
typedef struct spool {
    char *bytes;
    size_t size, capacity;
    spool_drain *drain;
    void *context;
    gol_error failure;
} spool;

/* Post: room for `size` more bytes, or NULL if the spool has failed. */
char *spool_reserve(spool *out, size_t size);

/* Pre: `end` lies within the room last reserved. Post: the bytes before it are added. */
void spool_commit(spool *out, const char *end);

void spool_put(spool *out, const void *bytes, size_t size);
void spool_put_repeated(spool *out, char byte, size_t count);
__attribute__((format(printf, 2, 3))) void spool_print(spool *out, const char *format, ...);

/* Post: a spool with a drain is empty. */
void spool_flush(spool *out);

/* Post: GOL_OK, or the first failure to drain or to grow. */
gol_status spool_status(const spool *out, gol_error *error);

/* Post: the spool is empty, holds no memory and keeps its status. */
void spool_free(spool *out);

#endif
