/* --watch: games played live in the terminal. The viewer holds the terminal only during watch_play, so reports and
 * messages are printed as ever before and after it; a text report's generations have to wait, and be sought after. */
#ifndef GOL_CLI_WATCH_H
#define GOL_CLI_WATCH_H

#include "cli/pictures.h"

#include <gol/game.h>
#include <gol/status.h>
#include <gol/team.h>

#include <stdbool.h>
#include <stdint.h>

/* The terminal, and the settings that last from game to game. */
typedef struct watch_viewer watch_viewer;

/* How the watching of a game ended. Invariant: `abandoned` and `outcome` GOL_PAUSED go together, unless the caller's
 * own observer paused the game, which watch_play can then take up again. */
typedef struct watch_result {
    gol_outcome outcome;
    bool abandoned; /* the user left before the game's end, so it has no report and no final files */
    bool quit;      /* the user wants no more games */
} watch_result;

/* Not collective. Post: *viewer is ready and the terminal untouched; or it is NULL, and GOL_BAD_ARGUMENT names
 * --animate if there is no terminal or `team` comes from a launcher. */
gol_status watch_open(const gol_team *team, watch_viewer **viewer, gol_error *error);

/* pictures_play at the user's pace. `title` has no '*'; `observer` may be NULL.
 * Pre: `pictures` has begun, with or without files: its region is the first view, and its `every` is the step.
 * Post: the terminal is as it was, after a failure too. */
gol_status watch_play(watch_viewer *viewer, gol_game *game, const char *title, int64_t last, game_pictures *pictures,
                      const gol_observer *observer, watch_result *result, gol_error *error);

/* Post: `viewer`, which may be NULL, is freed. If a signal such as Ctrl-C's made it quit, the process now ends by that
 * signal, so call this after all output is flushed and closed. */
void watch_close(watch_viewer *viewer);

#endif
