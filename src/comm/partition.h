/* Which rows each rank owns: a table, so that nothing but the call that fills it knows how they were divided. */
#ifndef GOL_COMM_PARTITION_H
#define GOL_COMM_PARTITION_H

#include <stdint.h>

/* Rank r has rows first_row[r]..first_row[r + 1] - 1.
 * Invariant: the first `stripes` ranks have some and the others none, and together they have the whole grid. */
typedef struct partition {
    int ranks, stripes;
    int64_t *first_row; /* [ranks + 1] */
} partition;

/* Where a rank's rows start when stripes differ by one row at most. Pre: rows >= 1 and 0 <= rank <= ranks. */
int64_t even_first_row(int64_t rows, int ranks, int rank);

/* Divides the rows so. Pre: `table` has room for ranks + 1 numbers, and outlives the partition. */
partition partition_evenly(int64_t rows, int ranks, int64_t *table);

/* The rank whose stripe has that row. Pre: it is in the grid. */
int partition_owner(const partition *split, int64_t row);

#endif
