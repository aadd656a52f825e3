/* All games of a run. The root reads them and decides where each is played: on stripes over the team, on the task farm
 * with other small games, or by the root alone. The other ranks follow its orders. */
#ifndef GOL_CLI_RUN_RUN_H
#define GOL_CLI_RUN_RUN_H

#include "cli/console/console.h"
#include "cli/options/job.h"

#include <gol/team.h>

/* Collective. Plays all games of the job. `started` is when the process began, by clock_seconds.
 * Post: the games are played and reported up to the first failure, which the root's console has told. */
void run_games(const run_job *asked, const gol_team *team, double started, console *out);

#endif
