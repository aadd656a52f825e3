/* How far a long run has come, on standard error. One thread of the root makes these calls; under PROGRESS_NONE they
 * do nothing, so other ranks may make them too. Nothing is shown in a run's first second. */
#ifndef GOL_CLI_CONSOLE_PROGRESS_H
#define GOL_CLI_CONSOLE_PROGRESS_H

#include <gol/team.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum progress_style { PROGRESS_NONE = 0, PROGRESS_BAR, PROGRESS_LINES } progress_style;

/* All zeros shows nothing. Invariant: no count is negative, and `drawn` only under PROGRESS_BAR. */
typedef struct progress_meter {
    progress_style style;
    int64_t games, games_done; /* `games` is 0 if it is not known */
    int64_t first, last;       /* the generations of the present game */
    double cells;
    double started, game_started, due; /* by clock_seconds */
    bool drawn;
} progress_meter;

/* Makes a meter. `asked` is --progress; `games` is how many the run has, or 0 if that is not known.
 * Post: on the root, lines if asked for, else a bar if standard error is a terminal and there is no launcher. */
progress_meter progress_start(const gol_team *team, bool asked, int64_t games);

/* Announces that game `number`, from 1, is about to be played from generation `first` to `last` at most.
 * `cells` is 0 on the plane, where the rate is given in generations. */
void progress_begin_game(progress_meter *meter, int64_t number, int64_t cells, int64_t first, int64_t last);

/* Shows how far the game is, from gol_hooks.wants_pause; costs a look at the clock. Pre: a game has begun. */
void progress_generation(progress_meter *meter, int64_t generation);

/* Shows that `done` of the run's games are over, for small ones that are played many at a time. */
void progress_games(progress_meter *meter, int64_t done);

/* Takes any bar off the terminal: before anything else is printed, and at the end. */
void progress_clear(progress_meter *meter);

#endif
