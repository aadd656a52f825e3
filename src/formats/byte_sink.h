/* Buffered output, plain or gzipped, to a file that appears whole or not at all.
 * A failure is kept, and later writes are dropped, so a writer need only ask after each block of rows. */
#ifndef GOL_FORMATS_BYTE_SINK_H
#define GOL_FORMATS_BYTE_SINK_H

#include <gol/status.h>

#include <stdbool.h>
#include <stddef.h>

enum { SINK_PIECE = 8 << 10 };

typedef struct byte_sink byte_sink;

/* Post: *sink is open, or NULL after a failure. */
gol_status byte_sink_open(const char *path, bool gzip, byte_sink **sink, gol_error *error);

/* Pre: size <= SINK_PIECE. Post: returns the file's next `size` bytes, for the caller to fill at once. */
char *byte_sink_append(byte_sink *sink, size_t size);

/* Pre: the text is shorter than SINK_PIECE. */
__attribute__((format(printf, 2, 3))) void byte_sink_print(byte_sink *sink, const char *format, ...);

/* Post: the first failure so far, if any. */
gol_status byte_sink_status(const byte_sink *sink, gol_error *error);

/* Post: `sink` is freed. Its path holds all that was appended or, after a failure, what it held before. */
gol_status byte_sink_commit(byte_sink *sink, gol_error *error);

/* Post: `sink`, which may be NULL, is freed, and its path holds what it held before. */
void byte_sink_discard(byte_sink *sink);

#endif
