/* Reads the patterns that spell out each cell: plaintext and Life 1.05 as rows of marks, Life 1.06 as coordinates. */
#ifndef GOL_FORMATS_PATTERN_PLAIN_READER_H
#define GOL_FORMATS_PATTERN_PLAIN_READER_H

#include "formats/pattern/cell_list.h"
#include "formats/pattern/pattern.h"

/* Reads all cells into `list`.
 * Pre: the pattern has one of those formats. Post: the text has ended, and the pattern's boxes are set. */
gol_status plain_read_cells(pattern *p, reading *in, cell_list *list);

#endif
