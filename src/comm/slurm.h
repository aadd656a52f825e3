/* What Slurm says about the step, the processes of one srun, that this process may belong to. */
#ifndef GOL_COMM_SLURM_H
#define GOL_COMM_SLURM_H

#include <stdbool.h>

/* Whether a step's variables are here only by inheritance: this process was started from the shell of `srun --pty`, or
 * by a batch job that was submitted within a step. The step's other tasks will never join it. */
bool slurm_step_is_inherited(void);

/* Finds a node's entry in a list of task counts such as "4(x2),3". Pre: node >= 0. Post: 0 if it has none. */
int slurm_tasks_on_node(const char *counts, int node);

#endif
