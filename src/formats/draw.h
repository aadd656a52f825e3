/* Cells as text, one mark each. */
#ifndef GOL_FORMATS_DRAW_H
#define GOL_FORMATS_DRAW_H

#include <gol/rows.h>

#include <stdint.h>

typedef enum draw_style {
    DRAW_REPORT,    /* '.' and '*'; with three planes, '.' and '1' to '4' */
    DRAW_GAME_FILE, /* ' ' and 'X'; with three planes, as in a report */
    DRAW_PLAINTEXT  /* '.', and 'O' for a living cell of any age */
} draw_style;

/* Pre: `part` is one row of the block, counted from the block's first, and starts at a multiple of 64 columns.
 * Post: exactly part.cols bytes are written. */
void draw_cells(const gol_rows *rows, gol_region part, draw_style style, char *text);

#endif
