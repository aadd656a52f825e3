/* --dry-run: what a run would need, found without allocating a grid or writing a file. */
#ifndef GOL_CLI_RUN_DRY_RUN_H
#define GOL_CLI_RUN_DRY_RUN_H

#include "cli/console/console.h"
#include "cli/options/job.h"

#include <gol/team.h>

/* Not collective; reads the input. Pre: this is the root. Post: the plan is in the console's report. */
gol_status dry_run(const run_job *job, const gol_team *team, console *out, gol_error *error);

#endif
