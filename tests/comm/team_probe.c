/* Starts as gol does, and prints what its team is like as JSON. With "break", the last rank breaks a contract while
 * the others wait for it. With "start", each rank prints what its start left it with. */
#undef NDEBUG

#include "base/contract.h"
#include "comm/comm.h"
#include "comm/cpus.h"
#include "comm/launcher.h"

#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t sleeps_so_far(void) {
    struct rusage usage;
    (void)getrusage(RUSAGE_THREAD, &usage);
    return (uint64_t)usage.ru_nvcsw;
}

/* Post: how many ranks went to sleep while they waited for a slow root. */
static uint64_t count_sleepers(const gol_team *team) {
    if (gol_team_rank(team) == 0) {
        (void)usleep(200000);
    }
    const uint64_t before = sleeps_so_far();
    uint64_t slept = 0;
    gol_team_broadcast(team, &slept, sizeof slept);
    slept = gol_team_rank(team) > 0 && sleeps_so_far() > before;
    comm_sum(team, &slept, 1);
    return slept;
}

/* Post: how many CPUs the threads of a parallel region may use between them. */
static int cpus_of_threads(void) {
    cpu_set_t all;
    CPU_ZERO(&all);
#pragma omp parallel
    {
        cpu_set_t own;
        (void)sched_getaffinity(0, sizeof own, &own);
#pragma omp critical
        CPU_OR(&all, &all, &own);
    }
    return CPU_COUNT(&all);
}

/* Post: SIGUSR1 is blocked and pending. Only the first start sends it, so a restart has to keep it. */
static void hold_a_signal(void) {
    if (getenv("PROBE_HAS_STARTED") == NULL) {
        (void)setenv("PROBE_HAS_STARTED", "1", 1);
        sigset_t held;
        (void)sigemptyset(&held);
        (void)sigaddset(&held, SIGUSR1);
        (void)sigprocmask(SIG_BLOCK, &held, NULL);
        (void)kill(getpid(), SIGUSR1);
    }
}

static int show_start(char **argv) {
    hold_a_signal();
    gol_team_prepare(argv);
    launcher found;
    gol_error error;
    sigset_t pending;
    if (launcher_find(&found, &error) != GOL_OK || sigpending(&pending) != 0) {
        return 1;
    }
    printf("{\"node_size\": %d, \"crowded\": %d, \"restarted\": %d, \"cpus\": %d, \"pending\": %d}\n", found.node_size,
           cpus_seem_crowded(found.node_size, launcher_process(&found)), getenv("OMP_WAIT_POLICY") != NULL,
           cpus_of_threads(), sigismember(&pending, SIGUSR1));
    return 0;
}

int main(int argc, char **argv) {
    const char *const task = argc > 1 ? argv[1] : "";
    if (strcmp(task, "start") == 0) {
        return show_start(argv);
    }
    gol_team_prepare(argv);
    gol_team *team = NULL;
    gol_error error;
    if (gol_team_launch(&team, &error) != GOL_OK) {
        if (gol_team_rank(team) == 0) {
            (void)fprintf(stderr, "gol: %s\n", error.message);
        }
        gol_team_free(team);
        return 1;
    }
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    REQUIRE(strcmp(task, "break") != 0 || gol_team_rank(team) + 1 < gol_team_size(team));
    const uint64_t sleepers = strcmp(task, "wait") == 0 ? count_sleepers(team) : 0;
    uint64_t threads = (uint64_t)gol_team_threads(team);
    comm_max(team, &threads, 1);
    const char *const policy = getenv("OMP_WAIT_POLICY");
    if (gol_team_rank(team) == 0) {
        printf("{\"mpi\": %d, \"ranks\": %d, \"threads\": %" PRIu64 ", \"sleepers\": %" PRIu64
               ", \"policy\": \"%s\"}\n",
               team != NULL, gol_team_size(team), threads, sleepers, policy == NULL ? "" : policy);
    }
    gol_team_free(team);
    return 0;
}
