/* Reads a pattern file, of any format, as one game. */
#ifndef GOL_FORMATS_PATTERN_FILE_H
#define GOL_FORMATS_PATTERN_FILE_H

#include "formats/cell_list.h"
#include "formats/macrocell.h"
#include "formats/pattern.h"
#include "formats/placement.h"
#include "formats/rle_reader.h"

/* All zeros at first. A format leaves empty the stores that it does not use. */
typedef struct pattern_file {
    pattern pattern;
    cell_list cells;
    macrocell tree;
    rle_reader rle;
    placement place;
    bool was_found;
} pattern_file;

/* As gol_reader_next, but for the heading's title, which is left in `in`.
 * Pre: recognise_format found a pattern, which is in file->pattern. */
gol_status pattern_file_next(pattern_file *file, reading *in, int64_t number, gol_heading *heading, bool *found);

/* As gol_reader_rows, for the game of that heading. */
gol_status pattern_file_rows(pattern_file *file, reading *in, const gol_heading *heading, const gol_rows *rows);

/* Frees the cells, which can then no longer be read. */
void pattern_file_release(pattern_file *file);

#endif
