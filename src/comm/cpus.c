#include "comm/cpus.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "base/system/machine.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>

static void claim_affinity(pid_t process, cpu_claims *claims) {
    cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
    if (sched_getaffinity(process, sizeof allowed, allowed) != 0) {
        return;
    }
    for (size_t cpu = 0; cpu < MOST_CPUS; cpu++) {
        claims->on[cpu] |= CPU_ISSET_S(cpu, sizeof allowed, allowed) != 0;
    }
}

/* With OMP_PROC_BIND or OMP_PLACES the calling thread is already pinned, and only the places tell the rest. */
static void claim_places(cpu_claims *claims) {
    int cpus[MOST_CPUS];
    for (int place = 0; place < omp_get_num_places(); place++) {
        const int count = omp_get_place_num_procs(place);
        if (count > MOST_CPUS) {
            continue;
        }
        omp_get_place_proc_ids(place, cpus);
        for (int i = 0; i < count; i++) {
            claims->on[cpus[i] % MOST_CPUS] = 1;
        }
    }
}

void cpus_claim_thread(cpu_claims *own) {
    REQUIRE(own != NULL);
    *own = (cpu_claims){{0}};
    claim_affinity(0, own);
}

void cpus_claim_own(cpu_claims *own) {
    cpus_claim_thread(own);
    claim_places(own);
}

void cpus_bind_thread(const cpu_claims *claims) {
    REQUIRE(claims != NULL);
    cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
    CPU_ZERO_S(sizeof allowed, allowed);
    for (size_t cpu = 0; cpu < MOST_CPUS; cpu++) {
        if (claims->on[cpu] > 0) {
            CPU_SET_S(cpu, sizeof allowed, allowed);
        }
    }
    (void)sched_setaffinity(0, sizeof allowed, allowed);
}

int cpus_share(const cpu_claims *own, const cpu_claims *all) {
    double share = 1e-6; /* so that three thirds make a whole */
    for (int cpu = 0; cpu < MOST_CPUS; cpu++) {
        REQUIRE(all->on[cpu] >= own->on[cpu]);
        if (own->on[cpu] > 0) {
            share += 1.0 / all->on[cpu];
        }
    }
    return (int)share;
}

bool cpus_threads_are_chosen(void) {
    const char *const choice = getenv("OMP_NUM_THREADS");
    return choice != NULL && strtol(choice, NULL, 10) > 0;
}

int cpus_openmp_threads(void) { return (int)max64(min64(omp_get_max_threads(), omp_get_thread_limit()), 1); }

bool cpus_seem_crowded(int processes, pid_t launcher) {
    REQUIRE(processes >= 1);
    cpu_claims job;
    cpus_claim_own(&job);
    claim_affinity(launcher, &job);
    return (int64_t)processes * cpus_openmp_threads() > min64(cpus_share(&job, &job), machine_cpu_quota());
}
