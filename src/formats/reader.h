/* A reader on any stream of bytes, which lets tests and fuzzers choose how the bytes arrive. */
#ifndef GOL_FORMATS_READER_H
#define GOL_FORMATS_READER_H

#include <gol/reader.h>

#include "formats/stream/byte_source.h"

/* As gol_reader_new. If there is a `source`, `path` is only its name. Post: the reader owns it, or has closed it. */
gol_status reader_open(const byte_source *source, const char *path, const gol_config *overrides, gol_reader **reader,
                       gol_error *error);

#endif
