/* Options that contradict each other or the game, or that could have no effect. No call here is collective.
 * Post, for all: GOL_OK, or GOL_BAD_ARGUMENT with the option's name and the remedy. */
#ifndef GOL_CLI_OPTIONS_CHECKS_H
#define GOL_CLI_OPTIONS_CHECKS_H

#include "cli/options/entry.h"
#include "cli/options/job.h"

/* Checks all that the command line alone can tell. `grid` is the suffix of --rule. */
gol_status options_check(const run_job *job, const rule_suffix *grid, gol_error *error);

/* Checks what shows only when the input has said what the game is. Pre: its settings are not yet settled. */
gol_status options_check_game(const run_job *job, const game_entry *entry, gol_error *error);

#endif
