/* Making and ending a team of MPI ranks. */
#include <gol/info.h>
#include <gol/mpi.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/system/machine.h"
#include "comm/cpus.h"
#include "comm/mpi_channels.h"

#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

#if defined(OPEN_MPI)
#define LIBRARY_NAME \
    "Open MPI " TEXT_OF(OMPI_MAJOR_VERSION) "." TEXT_OF(OMPI_MINOR_VERSION) "." TEXT_OF(OMPI_RELEASE_VERSION)
#elif defined(I_MPI_VERSION)
#define LIBRARY_NAME "Intel MPI " I_MPI_VERSION
#elif defined(MPICH_VERSION)
#define LIBRARY_NAME "MPICH " MPICH_VERSION
#else
#define LIBRARY_NAME "MPI " TEXT_OF(MPI_VERSION) "." TEXT_OF(MPI_SUBVERSION)
#endif

/* One allocation, which starts with the team. */
typedef struct team_block {
    gol_team team;
    channels link;
} team_block;

const char *gol_mpi_version(void) { return LIBRARY_NAME; }

/* Collective over `node`. Post: the whole CPUs that fall to this rank; may be 0. */
static int own_cpus(MPI_Comm node) {
    cpu_claims own;
    cpu_claims all;
    cpus_claim_own(&own);
    MPI_Allreduce(own.on, all.on, MOST_CPUS, MPI_INT, MPI_SUM, node);
    int node_size = 1;
    MPI_Comm_size(node, &node_size);
    return (int)min64(cpus_share(&own, &all), machine_cpu_quota() / node_size);
}

static int default_threads(int cpus) {
    int support = MPI_THREAD_SINGLE;
    MPI_Query_thread(&support);
    if (support < MPI_THREAD_FUNNELED) {
        return 1;
    }
    return cpus_threads_are_chosen() ? cpus_openmp_threads() : (int)max64(min64(cpus, cpus_openmp_threads()), 1);
}

/* Collective over `parent`. */
static void open_channels(MPI_Comm parent, gol_team *team) {
    channels *const link = team->channels;
    MPI_Comm_dup(parent, &link->all);
    MPI_Comm_set_errhandler(link->all, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(link->all, &team->rank);
    MPI_Comm_size(link->all, &team->size);
    MPI_Comm_split_type(link->all, MPI_COMM_TYPE_SHARED, team->rank, MPI_INFO_NULL, &link->node);
    const int cpus = own_cpus(link->node);
    team->threads = default_threads(cpus);
    int crowded = team->threads > cpus;
    MPI_Allreduce(MPI_IN_PLACE, &crowded, 1, MPI_INT, MPI_MAX, link->all);
    link->crowded = crowded != 0;
    INVARIANT(team_is_valid(team));
}

static gol_status check_communicator(MPI_Comm communicator, gol_error *error) {
    int started = 0;
    int ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a team needs a running MPI: call MPI_Init_thread first");
    }
    int joins_two_groups = 0;
    if (communicator != MPI_COMM_NULL) {
        MPI_Comm_test_inter(communicator, &joins_two_groups);
    }
    if (communicator == MPI_COMM_NULL || joins_two_groups) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a team needs an intracommunicator that holds this process");
    }
    return GOL_OK;
}

gol_status gol_team_from_mpi(MPI_Comm communicator, gol_team **team, gol_error *error) {
    REQUIRE(team != NULL && error != NULL);
    *team = NULL;
    const gol_status status = check_communicator(communicator, error);
    if (status != GOL_OK) {
        return status;
    }
    team_block *const block = memory_zeroed(1, sizeof *block);
    int any_failed = block == NULL;
    MPI_Allreduce(MPI_IN_PLACE, &any_failed, 1, MPI_INT, MPI_MAX, communicator);
    if (block == NULL || any_failed) {
        memory_free(block);
        return FAIL_NO_MEMORY(error, "the team of ranks");
    }
    block->team.channels = &block->link;
    open_channels(communicator, &block->team);
    *team = &block->team;
    return GOL_OK;
}

/* Another MPI's launcher starts copies that each take themselves for the whole job. */
static gol_status check_world(const launcher *from, gol_error *error) {
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size == 1 && from->size > 1) {
        return FAIL(error, GOL_UNSUPPORTED,
                    "the launcher started %s%d processes, but MPI sees each one alone: use the mpirun of %s, which gol "
                    "was built with, or give srun the right --mpi option",
                    from->tells_size ? "" : "at least ", from->size, gol_mpi_version());
    }
    return GOL_OK;
}

gol_status transport_launch(const launcher *from, gol_team **team, gol_error *error) {
    REQUIRE(from->present);
    *team = NULL;
    int started = 0;
    MPI_Initialized(&started);
    if (started) {
        return FAIL(error, GOL_BAD_ARGUMENT, "MPI was initialised before: use gol_team_from_mpi");
    }
    int support = MPI_THREAD_SINGLE;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support);
    gol_status status = check_world(from, error);
    if (status == GOL_OK) {
        status = gol_team_from_mpi(MPI_COMM_WORLD, team, error);
    }
    if (status != GOL_OK) {
        MPI_Finalize();
        return status;
    }
    (*team)->channels->owns_mpi = true;
    return GOL_OK;
}

void transport_close(gol_team *team) {
    REQUIRE(team != NULL && team->channels != NULL);
    /* Ranks that finish early wait here, where they can sleep, and not in MPI_Finalize. */
    uint64_t nothing = 0;
    comm_max(team, &nothing, 1);
    channels *const link = team->channels;
    MPI_Comm_free(&link->node);
    MPI_Comm_free(&link->all);
    if (link->owns_mpi) {
        MPI_Finalize();
    }
    memory_free(team);
}
