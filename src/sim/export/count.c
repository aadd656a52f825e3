/* The counts and the public checksum of one generation. */
#include "base/contract.h"
#include "formats/checkpoint/cells.h"
#include "sim/play/pass.h"

static gol_status add_tier(void *context, int share, tier cells, gol_error *error) {
    (void)share, (void)error;
    uint64_t sum = 0;
    for (int64_t i = 0; i < cells.count; i++) {
        sum += patch_checksum(&cells.patches[i]);
    }
    __atomic_fetch_add((uint64_t *)context, sum, __ATOMIC_RELAXED);
    return GOL_OK;
}

gol_status gol_game_checksum(gol_game *game, uint64_t *checksum, gol_error *error) {
    REQUIRE(game != NULL && checksum != NULL && error != NULL);
    gol_region frame;
    if (gol_game_frame(game, &frame, error) != GOL_OK) {
        return error->status;
    }
    const double start = game_clock(game);
    *checksum = 0;
    const gol_status status =
        tiers_visit(game_cells_in(game, frame), stripe_threads(game->stripe), add_tier, checksum, error);
    comm_sum(game->team, checksum, 1);
    game_charge(game, GOL_PHASE_IO, start);
    return gol_team_agree(game->team, status, error);
}

gol_status gol_game_count(gol_game *game, int64_t *counts, gol_error *error) {
    REQUIRE(game != NULL && counts != NULL && error != NULL);
    INVARIANT(game_is_valid(game));
    pass_sums sums;
    const gol_status status = pass_play(&(play_call){.game = game, .error = error}, 0, counting_measures(game), &sums);
    counts_at(game, &sums, 0, counts);
    return status;
}
