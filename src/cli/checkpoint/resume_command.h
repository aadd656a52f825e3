/* The command that goes on with a run that has stopped. */
#ifndef GOL_CLI_CHECKPOINT_RESUME_COMMAND_H
#define GOL_CLI_CHECKPOINT_RESUME_COMMAND_H

#include "cli/console/console.h"
#include "cli/options/job.h"

/* Prints a note that the run stopped, with `reason`, which ends in a command for a shell: the launcher if there was
 * one, --resume, and all given options that a checkpoint never remembers. Pre: `job` has a checkpoint. */
void tell_resume_command(const run_job *job, const char *reason, console *out);

#endif
