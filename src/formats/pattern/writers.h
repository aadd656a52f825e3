/* Rows of the table of formats, for saving as RLE and as plaintext. Pre, for all: cells come as a text is read. */
#ifndef GOL_FORMATS_PATTERN_WRITERS_H
#define GOL_FORMATS_PATTERN_WRITERS_H

#include "formats/stream/saving.h"

/* Writes the comments and the header. */
void rle_write_heading(saving *file);
void rle_write_patch(saving *file, const gol_patch *patch);
void rle_write_end(saving *file);

void plaintext_write_heading(saving *file);
void plaintext_write_rows(saving *file, const gol_rows *rows);

/* How Golly would misread a plaintext file of that game, or NULL. */
const char *plaintext_caveat(const gol_config *config);

#endif
