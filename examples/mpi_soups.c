/* Splits the ranks into two teams, each of which plays a soup of its own.
 *
 *     mpicc mpi_soups.c $(pkg-config --cflags --libs gol) -o mpi_soups && mpirun -n 4 ./mpi_soups */
#include <gol/gol.h>
#include <gol/mpi.h>

#include <inttypes.h>
#include <stdio.h>

/* A configuration is each rank's own, so one rank alone may fail to make it; they agree before the collective call. */
static gol_status make_soup(const gol_team *team, uint64_t seed, gol_game **game, gol_error *error) {
    gol_config *config = NULL;
    const bool is_set = gol_config_new(NULL, &config, error) == GOL_OK &&
                        gol_config_set_size(config, 1000, 1000, error) == GOL_OK &&
                        gol_config_set(config, "soup", "true", error) == GOL_OK &&
                        gol_config_set_number(config, "seed", seed, error) == GOL_OK;
    gol_status status = gol_team_agree(team, is_set ? GOL_OK : error->status, error);
    if (status == GOL_OK) {
        status = gol_game_new(team, config, NULL, game, error);
    }
    gol_config_free(config);
    return status;
}

/* Each call returns the same status on all ranks of the team, so they stay in step after a failure too. */
static gol_status play_soup(const gol_team *team, uint64_t seed, gol_error *error) {
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    int64_t counts[2] = {0}; /* one for each of Life's states; the first is the population */
    uint64_t checksum = 0;
    gol_status status = make_soup(team, seed, &game, error);
    if (status == GOL_OK) {
        status = gol_game_advance(game, 100, NULL, &outcome, error);
    }
    if (status == GOL_OK) {
        status = gol_game_count(game, counts, error);
    }
    if (status == GOL_OK) {
        status = gol_game_checksum(game, &checksum, error);
    }
    if (status == GOL_OK && gol_team_rank(team) == 0) {
        printf("seed %" PRIu64 ": population %" PRId64 ", checksum %016" PRIx64 "\n", seed, counts[0], checksum);
    }
    gol_game_free(game);
    return status;
}

int main(int argc, char **argv) {
    int thread_support = 0;
    int rank = 0;
    MPI_Comm half = MPI_COMM_NULL;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);

    gol_error error;
    gol_team *team = NULL;
    gol_status status = gol_team_from_mpi(half, &team, &error);
    if (status == GOL_OK) {
        status = play_soup(team, rank % 2 == 0 ? 1 : 2, &error);
    }
    if (status != GOL_OK && gol_team_rank(team) == 0) {
        (void)fprintf(stderr, "mpi_soups: %s\n", error.message);
    }
    gol_team_free(team);

    MPI_Comm_free(&half);
    MPI_Finalize();
    return status == GOL_OK ? 0 : 1;
}
