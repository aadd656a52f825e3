#include "comm/launcher.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/numbers.h"
#include "comm/process.h"
#include "comm/slurm.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A launcher's variables. It is proved by a number in `proof`, together with `companion` if it has one. */
typedef struct launcher_kind {
    const char *companion, *proof, *rank, *size, *node_size;
    const char *command; /* up to the count of ranks; NULL for variables that srun sets too */
} launcher_kind;

/* Those that may be srun's come last, because the others start their own daemons with srun. */
static const launcher_kind known_launchers[] = {
    {NULL, "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE",
     "mpirun -np"},
    {"PMI_PORT", "PMI_ID", "PMI_ID", NULL, "MPI_LOCALNRANKS", "mpiexec.hydra -pmi-port -n"},
    {"MPI_LOCALNRANKS", "PMI_RANK", "PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", "mpiexec.hydra -n"},
    {NULL, "PALS_RANKID", "PALS_RANKID", "PMI_SIZE", "PALS_LOCAL_SIZE", NULL},
    {"SLURM_STEP_NUM_TASKS", "PMIX_RANK", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", NULL, NULL},
    {NULL, "PMI_RANK", "PMI_RANK", "PMI_SIZE", NULL, NULL},
    {NULL, "PMIX_RANK", "PMIX_RANK", NULL, NULL, NULL},
};

/* Every Slurm batch script has SLURM_PROCID, and a step of one task needs no MPI, so this one is proved by its size. */
static const launcher_kind plain_srun = {NULL, NULL, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", NULL, NULL};

static const launcher no_launcher = {.size = 1, .node_size = 1};

/* Post: the number that the variable starts with, or -1. */
static int number_in(const char *variable) {
    const char *const text = variable == NULL ? NULL : getenv(variable);
    if (text == NULL || *text < '0' || *text > '9') {
        return -1;
    }
    return (int)min64(strtol(text, NULL, 10), INT_MAX - 1);
}

static const launcher_kind *kind_in_environment(void) {
    for (size_t i = 0; i < sizeof known_launchers / sizeof *known_launchers; i++) {
        const launcher_kind *const kind = &known_launchers[i];
        if (number_in(kind->proof) >= 0 && (kind->companion == NULL || getenv(kind->companion) != NULL)) {
            return kind;
        }
    }
    return number_in(plain_srun.size) > 1 ? &plain_srun : NULL;
}

static bool is_srun(const launcher_kind *kind) { return kind->command == NULL && number_in(plain_srun.size) > 0; }

static launcher recognise(void) {
    const launcher_kind *const kind = kind_in_environment();
    if (kind == NULL || (is_srun(kind) && slurm_step_is_inherited())) {
        return no_launcher;
    }
    const int rank = (int)max64(number_in(kind->rank), 0);
    const int node = (int)max64(number_in("SLURM_NODEID"), 0);
    const int neighbours =
        is_srun(kind) ? slurm_tasks_on_node(getenv("SLURM_STEP_TASKS_PER_NODE"), node) : number_in(kind->node_size);
    const int told_size = number_in(kind->size);
    const int size = (int)max64(told_size > 0 ? told_size : neighbours, rank + 1);
    return (launcher){.present = true,
                      .rank = rank,
                      .size = size,
                      .node_size = (int)min64(max64(neighbours, 1), size),
                      .tells_size = told_size > 0,
                      .kind = kind};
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
        *found = no_launcher;
    } else {
        return FAIL(error, GOL_BAD_ARGUMENT, "GOL_MPI is '%s': use 1 to start MPI, 0 to run without it, or unset it",
                    choice);
    }
    return GOL_OK;
}

/* A wrapper was given this process's rank, and the launcher was not. */
pid_t launcher_process(const launcher *found) {
    REQUIRE(found != NULL);
    pid_t process = getppid();
    while (found->kind != NULL && process_shares_variable(process, found->kind->rank)) {
        process = process_parent(process);
    }
    return process;
}

static void srun_command(int size, char command[LAUNCHER_COMMAND_SIZE]) {
    /* It is set when srun was told which, and not when the site's default serves. */
    const char *const type = getenv("SLURM_MPI_TYPE");
    const bool named =
        type != NULL && *type != '\0' && type[strspn(type, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0';
    (void)snprintf(command, LAUNCHER_COMMAND_SIZE, "srun%s%.32s -N %d -n %d -c %d", named ? " --mpi=" : "",
                   named ? type : "", (int)max64(number_in("SLURM_STEP_NUM_NODES"), 1), size,
                   (int)max64(number_in("SLURM_CPUS_PER_TASK"), 1));
}

void launcher_command(const launcher *found, int size, char command[LAUNCHER_COMMAND_SIZE]) {
    REQUIRE(found != NULL && size >= 1 && command != NULL);
    const launcher_kind *const kind = found->kind;
    if (kind == NULL && size == 1) {
        command[0] = '\0';
    } else if (kind != NULL && is_srun(kind)) {
        srun_command(size, command);
    } else {
        /* mpiexec is the standard's name for any launcher. Open MPI's refuses more ranks than cores unless told. */
        (void)snprintf(command, LAUNCHER_COMMAND_SIZE, "%s %d%s",
                       kind != NULL && kind->command != NULL ? kind->command : "mpiexec -n", size,
                       number_in("OMPI_MCA_mpi_oversubscribe") == 1 ? " --oversubscribe" : "");
    }
}
