/* One game from start to end: get it, play it, write its files, report it. */
#ifndef GOL_CLI_PLAY_H
#define GOL_CLI_PLAY_H

#include "cli/checkpointing.h"
#include "cli/console.h"
#include "cli/entry.h"
#include "cli/options.h"
#include "cli/spool.h"
#include "cli/stats.h"
#include "cli/timing.h"
#include "cli/watch.h"

#include <gol/rows.h>
#include <gol/team.h>

#include <stdbool.h>

/* Where games are played, and where their results go.
 * Invariant: without a console, the team is NULL and there are no per-game files, viewer or keeper. */
typedef struct game_stage {
    const options *chosen;
    const gol_team *team;
    int threads; /* 0: the team's */
    spool *report;
    run_timing *timing;
    stats_file *csv;  /* on the root, or else: */
    spool *csv_rows;  /* in a batch */
    console *console; /* NULL in a batch */
    watch_viewer *viewer;
    game_keeper *keeper; /* NULL without a checkpoint */
    bool quit;           /* set when the viewer's user wants no more games */
} game_stage;

/* Collective over the stage's team. The root's `source` gives the cells of a game that is no soup.
 * Post: the game's report and files are complete, but for failures that are returned or that the console has told. */
gol_status play_game(game_stage *stage, const game_entry *entry, gol_row_source *source, void *context,
                     gol_error *error);

#endif
