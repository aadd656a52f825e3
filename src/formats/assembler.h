/* Makes whole rows of patches, with the dead rows between them. */
#ifndef GOL_FORMATS_ASSEMBLER_H
#define GOL_FORMATS_ASSEMBLER_H

#include <gol/rows.h>

/* It starts with its first three members, and else zeros. `block` has the grid's columns and planes; its rows are those
 * that are being filled, and all above them have gone to the sink. */
typedef struct row_assembler {
    gol_row_sink *sink;
    void *context;
    gol_rows block;
    int64_t capacity; /* in words */
} row_assembler;

/* A gol_patch_sink whose context is an assembler. It holds as many whole rows as a patch has.
 * Pre: the patches are in order, and in the grid. */
gol_status assembler_take(void *assembler, const gol_patch *patch, gol_error *error);

/* Passes on the rest of a grid of that many rows, unless `status` is a failure. Post: the assembler is freed. */
gol_status assembler_finish(row_assembler *assembler, int64_t rows, gol_status status, gol_error *error);

#endif
