/* One generation as a text report shows it: a heading, and its frame in a border. */
#ifndef GOL_CLI_OUTPUT_GRID_TEXT_H
#define GOL_CLI_OUTPUT_GRID_TEXT_H

#include "base/buffer.h"
#include "config/config.h"

#include <gol/game.h>

enum { ROW_FRAME = 3 }; /* two bars and a newline */

/* Where the text goes. `goes_on`, unless it is NULL, is asked on the root as each piece is begun, and may fail it. */
typedef struct grid_printer {
    buffer *out;
    const gol_ruleset *rule;
    gol_status (*goes_on)(void *context, size_t piece_size, gol_error *error);
    void *context;
} grid_printer;

/* Collective. Prints the present generation. Post: the game is usable, after a failure too. */
gol_status grid_text_print(grid_printer *printer, gol_game *game, gol_error *error);

#endif
