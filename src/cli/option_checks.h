/* Options that contradict each other or the game, or that could have no effect. No call here is collective.
 * Post, for all: GOL_OK, or GOL_BAD_ARGUMENT with the option's name and the remedy. */
#ifndef GOL_CLI_OPTION_CHECKS_H
#define GOL_CLI_OPTION_CHECKS_H

#include "cli/entry.h"
#include "cli/options.h"

/* All that the command line alone can tell. */
gol_status options_check(const options *chosen, gol_error *error);

/* What shows only when the input has said what the game is. */
gol_status options_check_game(const options *chosen, const game_entry *entry, gol_error *error);

/* A text report that nobody asked for by name, and that could pass a gigabyte; all soups of --games count. */
gol_status options_check_report(const options *chosen, const game_entry *entry, gol_error *error);

#endif
