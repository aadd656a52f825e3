/* The part of a team that is the same with and without MPI. */
#include <gol/team.h>

#include "base/numbers.h"
#include "base/system/machine.h"
#include "comm/cpus.h"
#include "comm/transport.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* What a failed launch gives to all processes but the one that reports. */
static const gol_team bystander = {.rank = 1, .size = 2, .threads = 1};

/* Like MPI itself, a launch belongs to the whole process. */
static char launch_command[LAUNCHER_COMMAND_SIZE];

/* exec keeps the signal mask and the pending signals. It also keeps the calling thread's CPUs, which OMP_PLACES has cut
 * down to the first place before main; so the thread takes all of the process's CPUs along. */
static void restart_with_sleeping_threads(char *const argv[]) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns addresses as numbers
    const char *const program = (const char *)getauxval(AT_EXECFN);
    if (program == NULL || setenv("OMP_WAIT_POLICY", "passive", 1) != 0) {
        return;
    }
    cpu_claims thread;
    cpu_claims process;
    cpus_claim_thread(&thread);
    cpus_claim_own(&process);
    cpus_bind_thread(&process);
    (void)execv(program, argv);
    cpus_bind_thread(&thread); /* it failed, and we are only slower */
}

void gol_team_prepare(char *const argv[]) {
    REQUIRE(argv != NULL);
    if (!cpus_threads_are_chosen()) {
        omp_set_num_threads((int)min64(omp_get_max_threads(), machine_cpu_quota()));
        return;
    }
    /* OpenMP sees for itself when one process alone has too many threads. */
    launcher found;
    gol_error ignored;
    if (getenv("OMP_WAIT_POLICY") == NULL && launcher_find(&found, &ignored) == GOL_OK && found.node_size > 1 &&
        cpus_openmp_threads() > 1 && cpus_seem_crowded(found.node_size, launcher_process(&found))) {
        restart_with_sleeping_threads(argv);
    }
}

/* Where the launcher tells no size, the first process may not see that MPI has left it alone, so the second speaks. */
static bool reports_failure(const launcher *found, gol_status status) {
    const bool first_is_unaware = status == GOL_UNSUPPORTED && !found->tells_size;
    return found->rank == (first_is_unaware ? 1 : 0);
}

gol_status gol_team_launch(gol_team **team, gol_error *error) {
    REQUIRE(team != NULL && error != NULL);
    *team = NULL;
    launcher found;
    gol_status status = launcher_find(&found, error);
    if (status == GOL_OK && found.present) {
        status = transport_launch(&found, team, error);
    }
    if (status == GOL_OK) {
        launcher_command(&found, gol_team_size(*team), launch_command);
    } else if (!reports_failure(&found, status)) {
        /* A launcher may end the job when a process fails, so give that one time to say why. */
        (void)sleep(1);
        *team = (gol_team *)&bystander;
    }
    INVARIANT(team_is_valid(*team));
    return status;
}

const char *gol_team_launcher(void) { return launch_command; }

void gol_team_free(gol_team *team) {
    INVARIANT(team_is_valid(team));
    if (team != NULL && team->channels != NULL) {
        transport_close(team);
    }
}

int gol_team_rank(const gol_team *team) { return team == NULL ? 0 : team->rank; }

int gol_team_size(const gol_team *team) { return team == NULL ? 1 : team->size; }

int gol_team_threads(const gol_team *team) { return team == NULL ? cpus_openmp_threads() : team->threads; }

/* Collective. Post: all have the error of the one rank that `has_it`; the others add zeros to it. */
static void spread_error(const gol_team *team, bool has_it, gol_error *error) {
    uint64_t words[(sizeof *error + sizeof(uint64_t) - 1) / sizeof(uint64_t)] = {0};
    if (has_it) {
        memcpy(words, error, sizeof *error);
    }
    comm_sum(team, words, sizeof words / sizeof *words);
    memcpy(error, words, sizeof *error);
}

gol_status gol_team_agree(const gol_team *team, gol_status status, gol_error *error) {
    REQUIRE(error != NULL && (status == GOL_OK || error->status == status));
    if (team_is_alone(team)) {
        return status;
    }
    const uint64_t own_priority = status == GOL_OK ? 0 : (uint64_t)(team->size - team->rank);
    uint64_t priority = own_priority;
    comm_max(team, &priority, 1);
    if (priority == 0) {
        return GOL_OK;
    }
    spread_error(team, priority == own_priority, error);
    ENSURE(error->status != GOL_OK);
    return error->status;
}
