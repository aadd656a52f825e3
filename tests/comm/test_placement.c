/* What is read from a launcher's environment, and how CPUs are shared. */
#include "comm/cpus.h"
#include "comm/launcher.h"
#include "comm/slurm.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SETTINGS(...) ((const char *[]){__VA_ARGS__, NULL})

typedef struct placement {
    bool present;
    int rank, size, node_size;
} placement;

static gol_status find_with(const char **settings, launcher *found) {
    char **const before = environ;
    environ = (char **)settings;
    gol_error error;
    const gol_status status = launcher_find(found, &error);
    environ = before;
    return status;
}

static void assert_finds(const char **settings, placement expected) {
    launcher found;
    assert_int_equal(find_with(settings, &found), GOL_OK);
    assert_int_equal(found.present, expected.present);
    assert_int_equal(found.rank, expected.rank);
    assert_int_equal(found.size, expected.size);
    assert_int_equal(found.node_size, expected.node_size);
}

static const placement nobody = {false, 0, 1, 1};

static void launchers_are_recognised(void **state) {
    (void)state;
    assert_finds(SETTINGS("OMPI_COMM_WORLD_SIZE=8", "OMPI_COMM_WORLD_RANK=5", "OMPI_COMM_WORLD_LOCAL_SIZE=4"),
                 (placement){true, 5, 8, 4});
    assert_finds(SETTINGS("PMI_RANK=0", "PMI_SIZE=3", "MPI_LOCALNRANKS=2"), (placement){true, 0, 3, 2});
    assert_finds(SETTINGS("PMIX_RANK=6"), (placement){true, 6, 7, 1});
    assert_finds(SETTINGS("SLURM_STEP_NUM_TASKS=6", "SLURM_PROCID=1", "SLURM_STEP_TASKS_PER_NODE=2(x3)"),
                 (placement){true, 1, 6, 2});
}

static void launchers_that_tell_no_size_are_recognised(void **state) {
    (void)state;
    assert_finds(SETTINGS("PMI_PORT=node:4000", "PMI_ID=0", "MPI_LOCALNRANKS=2"), (placement){true, 0, 2, 2});
    assert_finds(SETTINGS("PMI_PORT=node:4000", "PMI_ID=5", "PMI_RANK=1", "PMI_SIZE=2"), (placement){true, 5, 6, 1});
    assert_finds(SETTINGS("PMI_ID=1"), nobody);
    assert_finds(SETTINGS("PALS_RANKID=0"), (placement){true, 0, 1, 1});
    assert_finds(SETTINGS("PALS_RANKID=1", "PALS_LOCAL_SIZE=4"), (placement){true, 1, 4, 4});
    assert_finds(SETTINGS("PALS_RANKID=1", "PALS_LOCAL_SIZE=4", "PMI_SIZE=8"), (placement){true, 1, 8, 4});
}

static void each_slurm_node_has_its_own_count(void **state) {
    (void)state;
    const int tasks[] = {4, 4, 3, 12, 12, 12, 1, 0};
    for (int node = 0; node < 8; node++) {
        assert_int_equal(slurm_tasks_on_node("4(x2),3,12(x3),1", node), tasks[node]);
    }
    assert_int_equal(slurm_tasks_on_node(NULL, 0), 0);
    assert_int_equal(slurm_tasks_on_node("4(x", 1), 0);
    assert_int_equal(slurm_tasks_on_node("4,many", 1), 0);
    const char *protocols[] = {"SLURM_MPI_TYPE=none", "PMIX_RANK=4", "PMI_RANK=4", "PALS_RANKID=4"};
    for (size_t i = 0; i < sizeof protocols / sizeof *protocols; i++) {
        assert_finds(SETTINGS(protocols[i], "PMI_SIZE=5", "SLURM_STEP_NUM_TASKS=5", "SLURM_PROCID=4", "SLURM_NODEID=1",
                              "SLURM_STEP_TASKS_PER_NODE=3,2"),
                     (placement){true, 4, 5, 2});
    }
}

static void assert_command(const char **settings, int size, const char *expected) {
    launcher found;
    assert_int_equal(find_with(settings, &found), GOL_OK);
    char **const before = environ;
    environ = (char **)settings;
    char command[LAUNCHER_COMMAND_SIZE];
    launcher_command(&found, size, command);
    environ = before;
    assert_string_equal(command, expected);
}

static void each_launcher_has_its_command(void **state) {
    (void)state;
    assert_command(SETTINGS("SLURM_PROCID=0"), 1, "");
    assert_command(SETTINGS("GOL_MPI=1"), 1, "");
    assert_command(SETTINGS("GOL_MPI=1"), 3, "mpiexec -n 3");
    assert_command(SETTINGS("PALS_RANKID=0"), 8, "mpiexec -n 8");
    assert_command(SETTINGS("OMPI_COMM_WORLD_SIZE=4", "SLURM_STEP_NUM_TASKS=2"), 4, "mpirun -np 4");
    assert_command(SETTINGS("OMPI_COMM_WORLD_SIZE=4", "OMPI_MCA_mpi_oversubscribe=1"), 4,
                   "mpirun -np 4 --oversubscribe");
    assert_command(SETTINGS("PMI_RANK=0", "PMI_SIZE=3", "MPI_LOCALNRANKS=3"), 3, "mpiexec.hydra -n 3");
    assert_command(SETTINGS("PMI_ID=0", "PMI_PORT=node:4000"), 6, "mpiexec.hydra -pmi-port -n 6");
    assert_command(SETTINGS("PMIX_RANK=0", "SLURM_STEP_NUM_TASKS=6", "SLURM_STEP_NUM_NODES=2", "SLURM_CPUS_PER_TASK=8",
                            "SLURM_MPI_TYPE=pmix_v4"),
                   6, "srun --mpi=pmix_v4 -N 2 -n 6 -c 8");
    assert_command(SETTINGS("SLURM_STEP_NUM_TASKS=2", "SLURM_MPI_TYPE=a;b"), 2, "srun -N 1 -n 2 -c 1");
}

static void a_batch_script_is_no_launcher(void **state) {
    (void)state;
    assert_finds(SETTINGS("SLURM_PROCID=0", "SLURM_NTASKS=16"), nobody);
    assert_finds(SETTINGS("SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=1"), nobody);
    assert_finds(SETTINGS("PMI_RANK=", "OMPI_COMM_WORLD_SIZE=many"), nobody);
}

static void mpirun_inside_slurm_counts_as_mpirun(void **state) {
    (void)state;
    assert_finds(SETTINGS("SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID=1", "OMPI_COMM_WORLD_SIZE=1", "PMIX_RANK=0"),
                 (placement){true, 0, 1, 1});
}

static void the_user_has_the_last_word(void **state) {
    (void)state;
    assert_finds(SETTINGS("GOL_MPI=1"), (placement){true, 0, 1, 1});
    assert_finds(SETTINGS("GOL_MPI=0", "PMI_RANK=2", "PMI_SIZE=3"), nobody);
    assert_finds(SETTINGS("GOL_MPI="), nobody);
    launcher found;
    assert_int_equal(find_with(SETTINGS("GOL_MPI=yes"), &found), GOL_BAD_ARGUMENT);
}

/* The share of a rank that may use the first `own` CPUs, on each of which `claimants` ranks may run. */
static int share(int own, int claimants) {
    cpu_claims mine = {{0}};
    cpu_claims all = {{0}};
    for (int cpu = 0; cpu < MOST_CPUS; cpu++) {
        mine.on[cpu] = cpu < own;
        all.on[cpu] = cpu < own ? claimants : 1;
    }
    return cpus_share(&mine, &all);
}

static void cpus_are_split_evenly(void **state) {
    (void)state;
    assert_int_equal(share(4, 1), 4);   /* bound to cores of its own */
    assert_int_equal(share(64, 4), 16); /* unbound, or bound to a socket with three others */
    assert_int_equal(share(8, 3), 2);
    assert_int_equal(share(2, 4), 0);
    for (int ranks = 1; ranks <= 256; ranks++) {
        assert_int_equal(share(ranks * 3, ranks), 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(launchers_are_recognised),
        cmocka_unit_test(launchers_that_tell_no_size_are_recognised),
        cmocka_unit_test(each_slurm_node_has_its_own_count),
        cmocka_unit_test(each_launcher_has_its_command),
        cmocka_unit_test(a_batch_script_is_no_launcher),
        cmocka_unit_test(mpirun_inside_slurm_counts_as_mpirun),
        cmocka_unit_test(the_user_has_the_last_word),
        cmocka_unit_test(cpus_are_split_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
