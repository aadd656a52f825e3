/* A reader on any stream of bytes, which lets tests and fuzzers choose how the bytes arrive. */
#ifndef GOL_FORMATS_READER_H
#define GOL_FORMATS_READER_H

#include <gol/reader.h>

#include "formats/stream/byte_source.h"

/* As gol_reader_new, with `path` only as the name. Post: the reader owns `source`, or has closed it. */
gol_status reader_open_source(byte_source source, const char *path, const gol_config *overrides, gol_reader **reader,
                              gol_error *error);

#endif
