/* Writes cells as runs, the body of an RLE file. */
#ifndef GOL_FORMATS_RLE_WRITER_H
#define GOL_FORMATS_RLE_WRITER_H

#include <gol/rows.h>

#include "formats/box.h"
#include "formats/byte_sink.h"

/* Starts with `sink` and `cells`, and zeros. Invariant: `cells` holds every cell of the grid that is not dead. */
typedef struct rle_writer {
    byte_sink *sink;
    box cells;
    int64_t rows_ended;
    size_t line_size;
} rle_writer;

/* Pre: blocks come from the top down. */
void rle_write_rows(rle_writer *writer, const gol_rows *rows);

void rle_write_end(rle_writer *writer);

#endif
