/* Rows of the table of formats, for saving as RLE and as plaintext. Pre, for all: blocks come from the top down. */
#ifndef GOL_FORMATS_PATTERN_WRITERS_H
#define GOL_FORMATS_PATTERN_WRITERS_H

#include "formats/stream/saving.h"

/* Writes the comments and the header. Pre: the box of the cells is set. */
void rle_write_heading(saving *file);
void rle_write_rows(saving *file, const gol_rows *rows);
void rle_write_end(saving *file);

void plaintext_write_heading(saving *file);
void plaintext_write_rows(saving *file, const gol_rows *rows);

/* How Golly would misread a plaintext file of that game, or NULL. */
const char *plaintext_caveat(const gol_config *config);

#endif
