#include "comm/launcher.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/numbers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct launcher_variables {
    const char *proof; /* proves this launcher when it is at least `least` */
    int least;
    const char *rank, *size, *node_size;
} launcher_variables;

/* Slurm comes last, because mpirun starts its own daemons with srun. A batch script that runs no launcher has
 * SLURM_PROCID and SLURM_NTASKS too, so those prove nothing. */
static const launcher_variables known_launchers[] = {
    {"OMPI_COMM_WORLD_SIZE", 1, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"PMI_RANK", 0, "PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS"},
    {"PMIX_RANK", 0, "PMIX_RANK", "SLURM_STEP_NUM_TASKS", "SLURM_STEP_TASKS_PER_NODE"},
    {"SLURM_STEP_NUM_TASKS", 2, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_STEP_TASKS_PER_NODE"},
};

/* Post: the number that the variable starts with, or -1. */
static int number_in(const char *variable) {
    const char *const text = getenv(variable);
    if (text == NULL || *text < '0' || *text > '9') {
        return -1;
    }
    return (int)min64(strtol(text, NULL, 10), INT_MAX - 1);
}

static launcher recognise(void) {
    for (size_t i = 0; i < sizeof known_launchers / sizeof *known_launchers; i++) {
        const launcher_variables *const names = &known_launchers[i];
        if (number_in(names->proof) >= names->least) {
            const int rank = (int)max64(number_in(names->rank), 0);
            return (launcher){.present = true,
                              .rank = rank,
                              .size = (int)max64(number_in(names->size), rank + 1),
                              .node_size = (int)max64(number_in(names->node_size), 1)};
        }
    }
    return (launcher){.size = 1, .node_size = 1};
}

gol_status launcher_find(launcher *found, gol_error *error) {
    REQUIRE(found != NULL && error != NULL);
    *found = recognise();
    ENSURE(found->rank >= 0 && found->rank < found->size && found->node_size >= 1);
    const char *const choice = getenv("GOL_MPI");
    if (choice == NULL || *choice == '\0') {
        return GOL_OK;
    }
    if (strcmp(choice, "1") == 0) {
        found->present = true;
    } else if (strcmp(choice, "0") == 0) {
        *found = (launcher){.size = 1, .node_size = 1};
    } else {
        return FAIL(error, GOL_BAD_ARGUMENT, "GOL_MPI is '%s': use 1 to start MPI, 0 to run without it, or unset it",
                    choice);
    }
    return GOL_OK;
}
