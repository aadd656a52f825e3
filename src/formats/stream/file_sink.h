/* Lets a buffer drain into a file, plain or gzipped, that appears whole or not at all. */
#ifndef GOL_FORMATS_STREAM_FILE_SINK_H
#define GOL_FORMATS_STREAM_FILE_SINK_H

#include "base/buffer.h"

#include <stdbool.h>

/* Starts the file. Post: *out is an empty buffer that leads to `path`; or it is all zeros, after a failure. */
gol_status file_sink_open(const char *path, bool gzip, buffer *out, gol_error *error);

/* Ends the file. Post: *out is all zeros, and the path holds all that was put or, after a failure, what it held. */
gol_status file_sink_commit(buffer *out, gol_error *error);

/* Drops the file, if one is open. Post: *out is all zeros, and the path holds what it held before. */
void file_sink_discard(buffer *out);

#endif
