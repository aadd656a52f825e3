/* Starts as gol does, and prints what its team is like as JSON. With "break", the last rank breaks a contract while
 * the others wait for it. */
#undef NDEBUG

#include "base/contract.h"
#include "comm/comm.h"

#include <inttypes.h>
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

int main(int argc, char **argv) {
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
    const char *const task = argc > 1 ? argv[1] : "";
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
