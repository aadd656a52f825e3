/* Teams for programs that run MPI themselves. Present only in builds with MPI; use the MPI that gol was built with. */
#ifndef GOL_MPI_H
#define GOL_MPI_H

#include <gol/status.h>
#include <gol/team.h>

#include <mpi.h>

/* Collective over `communicator`. Makes a team of its ranks. It talks on a duplicate, so its messages never meet the
 * caller's; a failure of MPI itself there is fatal, as is MPI's default. Threads need MPI_THREAD_FUNNELED or more.
 * Post: *team has the communicator's ranks, and must be freed before MPI_Finalize. After a failure it is NULL:
 * GOL_BAD_ARGUMENT means that MPI is not running, or that `communicator` is null or an intercommunicator. */
GOL_API gol_status gol_team_from_mpi(MPI_Comm communicator, gol_team **team, gol_error *error);

#endif
