/* Reads game files: any number of games, each a title, a size and rows of marks. */
#ifndef GOL_FORMATS_GAME_FILE_H
#define GOL_FORMATS_GAME_FILE_H

#include "formats/reading.h"

/* All zeros before the first game. */
typedef struct game_file {
    int64_t rows;   /* of the present game */
    bool cut_short; /* its rows ran out, and the rest are dead */
    bool warned_of_grid;
} game_file;

/* Post: whether the line has the form "ROWS COLS", whatever its numbers. */
bool game_file_is_size(phrase line);

/* As gol_reader_next, but for the heading's title, which is left in `in`. */
gol_status game_file_next(game_file *file, reading *in, int64_t number, gol_heading *heading, bool *found);

/* As gol_reader_rows. */
gol_status game_file_rows(game_file *file, reading *in, const gol_rows *rows);

#endif
