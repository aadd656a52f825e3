/* --dry-run: what a run would need, found without allocating a grid or writing a file. */
#ifndef GOL_CLI_RUN_DRY_RUN_H
#define GOL_CLI_RUN_DRY_RUN_H

#include "cli/console/console.h"
#include "cli/options/job.h"

#include <gol/team.h>

/* Not collective. Reads the input, and puts the plan into the console's report. Pre: this is the root. */
gol_status dry_run(const run_job *job, const gol_team *team, console *out, gol_error *error);

#endif
