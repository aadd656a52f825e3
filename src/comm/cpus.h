/* Sharing a node's CPUs among its ranks and their threads. */
#ifndef GOL_COMM_CPUS_H
#define GOL_COMM_CPUS_H

#include <stdbool.h>
#include <sys/types.h>

enum { MOST_CPUS = 4096 };

/* For each CPU of a node, how many processes may run on it. Tables of several processes add up. */
typedef struct cpu_claims {
    int on[MOST_CPUS];
} cpu_claims;

/* Finds the CPUs that the calling thread may use. Post: 1 for each of them, else 0. */
void cpus_claim_thread(cpu_claims *own);

/* The same for all threads of this process. */
void cpus_claim_own(cpu_claims *own);

/* Lets the calling thread run on just the CPUs that are claimed, if the system allows that. */
void cpus_bind_thread(const cpu_claims *claims);

/* The whole CPUs that fall to `own` when each is split evenly; may be 0. Pre: `all` includes `own`. */
int cpus_share(const cpu_claims *own, const cpu_claims *all);

/* Whether the user chose a thread count. */
bool cpus_threads_are_chosen(void);

/* The threads that OpenMP would start here, at least 1. */
int cpus_openmp_threads(void);

/* Estimates, before MPI starts, whether that many processes like this one have more threads than the process `launcher`
 * has CPUs. Pre: processes >= 1. */
bool cpus_seem_crowded(int processes, pid_t launcher);

#endif
