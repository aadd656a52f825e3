/* Saves a generation as a pattern file or a game file, and draws rows as the text of a report. */
#ifndef GOL_WRITER_H
#define GOL_WRITER_H

#include <gol/game.h>
#include <gol/rows.h>
#include <gol/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Not collective; leaves no file behind. Post: GOL_BAD_ARGUMENT unless `path` ends in .rle, .rle.gz, .cells or .txt;
 * GOL_IO_ERROR if it cannot be written. */
GOL_API gol_status gol_save_check(const char *path, gol_error *error);

/* Not collective. Post: a phrase for what that format cannot hold of such a game, or NULL if nothing is lost. */
GOL_API const char *gol_save_loses(const char *path, const gol_setup *setup);

/* Not collective. Post: a sentence on why other programs would misread such a game in that format, and what to do
 * about it; or NULL if no reason is known. */
GOL_API const char *gol_save_caveat(const char *path, const gol_setup *setup);

/* Collective; the root writes, under a temporary name that it then renames. `title` has no '*' and may be NULL.
 * `file_generation` is added to the game's own in formats that record one.
 * Post: `path` holds the present generation whole, or is as it was. The game is usable either way. */
GOL_API gol_status gol_game_save(gol_game *game, const char *path, const char *title, int64_t file_generation,
                                 gol_error *error);

/* Not collective. Writes each row as '|', a mark for each cell, '|' and a newline.
 * Pre: `text` has room for count * (cols + 3) bytes. Post: returns that number; `text` is not terminated. */
GOL_API size_t gol_rows_draw(const gol_rows *rows, char *text);

#endif
