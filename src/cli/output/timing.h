/* --timing: how fast the run was, and where its time went. */
#ifndef GOL_CLI_OUTPUT_TIMING_H
#define GOL_CLI_OUTPUT_TIMING_H

#include "cli/output/output.h"

/* Adds the games that one of `threads` played on the task farm, at the same time as the others.
 * Pre: both are the timing outputs of their lists. */
void timing_add_thread(output *run, const output *thread, int threads);

/* Collective. Gives the figures as notes. `start_up` is the seconds before the first game was looked for. */
void timing_tell(output *self, const gol_team *team, double start_up);

#endif
