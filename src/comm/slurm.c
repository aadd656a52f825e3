#include "comm/slurm.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "comm/process.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The variables cannot tell, since an srun within such a shell or job has them all too. The way up to the nearest
 * step's daemon can: its title is "slurmstepd: [JOB.STEP]". Post: that shell or the job's script, or 0. */
static pid_t shell_or_batch_job_from(pid_t process) {
    const bool has_terminal = getenv("SLURM_PTY_PORT") != NULL;
    for (pid_t child = getpid(); process > 0; child = process, process = process_parent(process)) {
        char title[SYSTEM_FILE_SIZE];
        process_title(process, title);
        if (strstr(title, "slurmstepd: [") != NULL) {
            return strstr(title, ".batch") != NULL ? child : 0;
        }
        if (has_terminal && process_is_interactive_shell(process)) {
            return process;
        }
    }
    return 0;
}

bool slurm_step_is_inherited(void) {
    static const char *const launchers_own[] = {"PMI_RANK", "PMI_SIZE", "PMIX_RANK", "PMIX_NAMESPACE", "PALS_RANKID"};
    if (getenv("SLURM_STEP_NUM_TASKS") == NULL || getenv("SLURM_TASK_PID") == NULL) {
        return false;
    }
    /* A process whose parent has ended is still in that one's session. */
    pid_t giver = shell_or_batch_job_from(getppid());
    giver = giver != 0 ? giver : shell_or_batch_job_from(getsid(0));
    for (size_t i = 0; giver != 0 && i < sizeof launchers_own / sizeof *launchers_own; i++) {
        if (getenv(launchers_own[i]) != NULL && !process_shares_variable(giver, launchers_own[i])) {
            return false; /* another launcher has come between */
        }
    }
    return giver != 0;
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
