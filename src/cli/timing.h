/* --timing: how fast the run was, and where its time went. */
#ifndef GOL_CLI_TIMING_H
#define GOL_CLI_TIMING_H

#include "cli/console.h"

#include <gol/game.h>
#include <gol/info.h>

enum { PHASE_COUNT = GOL_PHASE_IO + 1 };

/* Sums over games. */
typedef struct timing_totals {
    double games, generations, updates;
    double computed; /* of those updates, by this rank; replays count too */
    gol_time phases[PHASE_COUNT];
} timing_totals;

/* All zeros before the first game. */
typedef struct run_timing {
    timing_totals striped; /* of the games that the team played together */
    timing_totals alone;   /* of the games that this process played by itself */
    double start_up;       /* the seconds before the first game was looked for */
    const char *kernel;
} run_timing;

/* Collective over the game's team. Pre: the game was played from generation `first` to `last` in this run. */
void timing_add_game(run_timing *timing, const gol_game *game, int64_t first, int64_t last);

/* Post: *timing includes *thread, which is what one of `threads` played at the same time as the others. */
void timing_add_thread(run_timing *timing, const run_timing *thread, int threads);

/* Collective. Post: the figures are given as notes. `seconds` is the whole run's time. */
void timing_tell(const run_timing *timing, const gol_team *team, double seconds, console *out);

#endif
