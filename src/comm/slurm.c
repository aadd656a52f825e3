#include "comm/slurm.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "comm/process.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The variables cannot tell, since an srun within such a shell or job has them all too. The way up to the nearest
 * step's daemon can: its title is "slurmstepd: [JOB.STEP]". */
static bool leads_to_shell_or_batch_job(pid_t process) {
    const bool has_terminal = getenv("SLURM_PTY_PORT") != NULL;
    for (; process > 0; process = process_parent(process)) {
        char title[SYSTEM_FILE_SIZE];
        process_title(process, title);
        if (strstr(title, "slurmstepd: [") != NULL) {
            return strstr(title, ".batch") != NULL;
        }
        if (has_terminal && process_is_interactive_shell(process)) {
            return true;
        }
    }
    return false;
}

bool slurm_step_is_inherited(void) {
    /* A process whose parent has ended is still in that one's session. */
    return getenv("SLURM_STEP_NUM_TASKS") != NULL && getenv("SLURM_TASK_PID") != NULL &&
           (leads_to_shell_or_batch_job(getppid()) || leads_to_shell_or_batch_job(getsid(0)));
}

int slurm_tasks_on_node(const char *counts, int node) {
    REQUIRE(node >= 0);
    while (counts != NULL && *counts >= '0' && *counts <= '9') {
        char *end = NULL;
        const int64_t tasks = strtol(counts, &end, 10);
        const int64_t nodes = strncmp(end, "(x", 2) == 0 ? max64(strtol(end + 2, NULL, 10), 1) : 1;
        if (node < nodes) {
            return (int)min64(tasks, INT_MAX - 1);
        }
        node -= (int)nodes;
        const char *const comma = strchr(end, ',');
        counts = comma == NULL ? NULL : comma + 1;
    }
    return 0;
}
