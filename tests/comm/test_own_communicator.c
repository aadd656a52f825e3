/* A program that runs MPI itself, without thread support. */
#include <gol/gol.h>
#include <gol/mpi.h>

#include "comm/comm.h"
#include "unit.h"

#include <omp.h>
#include <stdlib.h>

static void assert_refused(MPI_Comm communicator) {
    gol_team *team = NULL;
    gol_error error;
    assert_int_equal(gol_team_from_mpi(communicator, &team, &error), GOL_BAD_ARGUMENT);
    assert_null(team);
}

static void mpi_is_left_to_the_caller(void **state) {
    (void)state;
    assert_non_null(gol_mpi_version());
    assert_refused(MPI_COMM_WORLD);
    int started = 1;
    MPI_Initialized(&started);
    assert_false(started);
}

static void a_team_is_its_communicator(void **state) {
    (void)state;
    int rank = 0;
    int size = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm same_parity = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &same_parity);
    gol_team *team = NULL;
    gol_error error;
    assert_int_equal(gol_team_from_mpi(same_parity, &team, &error), GOL_OK);
    MPI_Comm_free(&same_parity);
    uint64_t members = 1;
    comm_sum(team, &members, 1);
    assert_int_equal(members, (size + 1 - rank % 2) / 2);
    assert_int_equal(gol_team_size(team), members);
    assert_int_equal(gol_team_rank(team), rank / 2);
    gol_team_free(team);
    assert_refused(MPI_COMM_NULL);
}

static void the_callers_messages_stay_apart(void **state) {
    (void)state;
    gol_team *team = NULL;
    gol_error error;
    assert_int_equal(gol_team_from_mpi(MPI_COMM_WORLD, &team, &error), GOL_OK);
    int callers = 1;
    int gols = 2;
    if (gol_team_rank(team) == 0) {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Irecv(&callers, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
        gol_team_receive(team, 1, &gols, sizeof gols);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        assert_int_equal(callers, 10);
        assert_int_equal(gols, 20);
    } else if (gol_team_rank(team) == 1) {
        gol_team_send(team, 0, &(int){20}, sizeof gols);
        MPI_Send(&(int){10}, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }
    gol_team_free(team);
}

static void without_thread_support_there_is_one_thread(void **state) {
    (void)state;
    assert_int_equal(setenv("OMP_NUM_THREADS", "4", 1), 0);
    omp_set_num_threads(4);
    int support = MPI_THREAD_SINGLE;
    MPI_Query_thread(&support);
    gol_team *team = NULL;
    gol_error error;
    assert_int_equal(gol_team_from_mpi(MPI_COMM_SELF, &team, &error), GOL_OK);
    assert_int_equal(gol_team_threads(team), support == MPI_THREAD_SINGLE ? 1 : 4);
    gol_team_free(team);
}

int main(void) {
    const struct CMUnitTest outside_mpi[] = {cmocka_unit_test(mpi_is_left_to_the_caller)};
    const struct CMUnitTest inside_mpi[] = {
        cmocka_unit_test(a_team_is_its_communicator),
        cmocka_unit_test(the_callers_messages_stay_apart),
        cmocka_unit_test(without_thread_support_there_is_one_thread),
    };
    int failures = cmocka_run_group_tests(outside_mpi, NULL, NULL);
    MPI_Init(NULL, NULL);
    failures += cmocka_run_group_tests(inside_mpi, NULL, NULL);
    MPI_Finalize();
    return failures;
}
