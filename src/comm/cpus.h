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

/* Post: 1 for each CPU that the calling thread may use, else 0. */
void cpus_claim_thread(cpu_claims *own);

/* Post: 1 for each CPU that this process's threads may use, else 0. */
void cpus_claim_own(cpu_claims *own);

/* Post: the calling thread may run on just the CPUs that are claimed, if the system allows that. */
void cpus_bind_thread(const cpu_claims *claims);

/* Pre: `all` includes `own`. Post: the whole CPUs that fall to `own` when each is split evenly; may be 0. */
int cpus_share(const cpu_claims *own, const cpu_claims *all);

/* Post: whether the user chose a thread count. */
bool cpus_threads_are_chosen(void);

/* Post: the threads that OpenMP would start here, at least 1. */
int cpus_openmp_threads(void);

/* An estimate for use before MPI starts. Pre: processes >= 1.
 * Post: whether that many processes like this one have more threads than the process `launcher` has CPUs. */
bool cpus_seem_crowded(int processes, pid_t launcher);

#endif
