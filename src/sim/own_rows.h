/* The one way to visit a rank's own rows: in bounded blocks, on its threads, and without any messages. */
#ifndef GOL_SIM_OWN_ROWS_H
#define GOL_SIM_OWN_ROWS_H

#include "sim/game.h"

/* One thread's consecutive blocks. */
typedef struct row_share {
    int thread;
    int64_t first_row; /* of all of them */
    gol_rows block;    /* the present one, whose words are undefined */
    uint64_t sum;      /* 0 at first; those of all shares are added up */
    uint64_t place;    /* 0 at first, and for the visitor's own use */
} row_share;

typedef gol_status block_visitor(void *context, row_share *share, gol_error *error);

/* Not collective. Calls `visit` for each block of this rank's rows among first..end - 1. With a `sum`, threads share
 * them, and *sum is that of the shares; if it is NULL, they come from the top down on the caller's thread. */
gol_status own_rows_visit(const gol_game *game, int64_t first, int64_t end, block_visitor *visit, void *context,
                          uint64_t *sum, gol_error *error);

/* The rows of the block that starts at `row`, on whichever rank. It ends at `end` at the latest, and lies within one
 * stripe. Pre: 0 <= row < end <= the grid's rows. */
int64_t block_rows_at(const gol_game *game, int64_t row, int64_t end);

/* Not collective. Makes a block of undefined words, large enough for any that this rank handles.
 * Post: the words are for memory_free, or are NULL if memory is short. */
gol_rows block_new(const gol_game *game);

static inline size_t block_bytes(const gol_rows *block) {
    return (size_t)(block->count * block->planes * gol_row_words(block->cols)) * sizeof *block->words;
}

#endif
