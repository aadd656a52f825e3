/* All games of a run. The root reads them and decides where each is played: on stripes over the team, dealt out with
 * other small games, or by the root alone. The other ranks follow its orders. */
#ifndef GOL_CLI_RUN_H
#define GOL_CLI_RUN_H

#include "cli/console.h"
#include "cli/options.h"

#include <gol/team.h>

/* Collective. `started` is when the process began, by clock_seconds.
 * Post: the games are played and reported up to the first failure, which the root's console has told. */
void run_games(const options *chosen, const gol_team *team, double started, console *out);

#endif
