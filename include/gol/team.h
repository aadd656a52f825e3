/* The processes that share a game. Wherever a team is asked for, NULL means this process alone, without MPI.
 * <gol/mpi.h> makes a team from a communicator of the caller's own.
 *
 * A collective call must be made by every rank of the team, in the same order and with equal arguments, unless its
 * contract says otherwise. It returns the same status and message on every rank. Rank 0 is the root.
 * A team other than NULL belongs, with its games, to one thread at a time, which MPI must allow to call it. */
#ifndef GOL_TEAM_H
#define GOL_TEAM_H

#include <gol/status.h>

#include <stddef.h>

typedef struct gol_team gol_team;

/* For programs that leave MPI to gol; optional and not collective. Fits OpenMP to the job: the default thread count
 * respects a container's CPU quota, and threads sleep while they wait if a launcher crowds this node. OpenMP reads the
 * latter setting before main, so the program then starts again in place, with OMP_WAIT_POLICY=passive.
 * Pre: `argv` is main's, and main has done only what it can do twice, such as blocking signals.
 * Post: the CPUs, the signal mask and the pending signals are as they were. */
GOL_API void gol_team_prepare(char *const argv[]);

/* Joins the launcher's ranks, for programs that leave MPI to gol. Collective over all that it started. In the
 * environment, GOL_MPI=1 stands for a launcher that is not recognised, and GOL_MPI=0 hides one.
 * Pre: MPI is not initialised, and this is the main thread.
 * Post: under a launcher MPI is initialised and *team holds every rank; otherwise *team is NULL and MPI is untouched.
 * After a failure *team serves only gol_team_free and gol_team_rank, which is 0 on the one process that should
 * report. */
GOL_API gol_status gol_team_launch(gol_team **team, gol_error *error);

/* For telling a user how to run a program again. Not collective.
 * Post: plain words for a shell, such as "mpirun -np 4", that start as many ranks as gol_team_launch found, with the
 * same kind of launcher; empty if it found none, failed or was not called. Their wording may change. Never freed. */
GOL_API const char *gol_team_launcher(void);

/* Collective. Frees a team. Pre: its games are freed. Post: MPI is finalised if gol_team_launch initialised it. */
GOL_API void gol_team_free(gol_team *team);

/* Not collective. This process's rank in the team, and how many ranks there are. Post: 0 <= rank < size. */
GOL_API int gol_team_rank(const gol_team *team);
GOL_API int gol_team_size(const gol_team *team);

/* Not collective. The threads that a game uses by default, at least 1: OMP_NUM_THREADS if it is set, else this rank's
 * share of its node's CPUs; always 1 if MPI grants only MPI_THREAD_SINGLE. */
GOL_API int gol_team_threads(const gol_team *team);

/* Collective. Shares any rank's failure. Pre: where `status`, which may differ, is not GOL_OK, *error describes it.
 * Post: GOL_OK if all ranks passed that; else all return the lowest failed rank's status, and have its *error. */
GOL_API gol_status gol_team_agree(const gol_team *team, gol_status status, gol_error *error);

/* Collective. Gives every rank the root's `size` bytes. */
GOL_API void gol_team_broadcast(const gol_team *team, void *bytes, size_t size);

/* Not collective. Send and receive a message; either may wait for the other. Messages between two ranks arrive in
 * order.
 * Pre: `rank` is another rank of the team, and makes the opposite call with the same `size`. */
GOL_API void gol_team_send(const gol_team *team, int rank, const void *bytes, size_t size);
GOL_API void gol_team_receive(const gol_team *team, int rank, void *bytes, size_t size);

#endif
