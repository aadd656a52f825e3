/* Rows between the root and the stripes, one bounded block at a time. The root leads and the other ranks serve its
 * requests, so it can stop anywhere. */
#ifndef GOL_SIM_EXPORT_TRANSFER_H
#define GOL_SIM_EXPORT_TRANSFER_H

#include <gol/game.h>

typedef enum transfer_kind {
    TRANSFER_OUT, /* `handle` gets the live cells */
    TRANSFER_IN,  /* `handle` fills a dead block, which becomes the live cells */
    TRANSFER_EDIT /* `handle` gets the live cells, and its changes are kept */
} transfer_kind;

/* Collective. Passes rows first..first + count - 1, from the top down, through the root's `handle` alone.
 * Pre: those rows are in the grid. Post: unless it is TRANSFER_OUT or fails, the game has started afresh. */
gol_status game_transfer(gol_game *game, transfer_kind kind, int64_t first, int64_t count, gol_row_sink *handle,
                         void *context, gol_error *error);

#endif
