/* The counts and the public checksum of one generation. docs/reproducibility.md defines the checksum, which can never
 * change. */
#include "base/contract.h"
#include "sim/own_rows.h"
#include "sim/play/pass.h"

#include <endian.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t checksum_of(const gol_rows *rows) {
    const int64_t row_words = gol_row_words(rows->cols);
    uint64_t sum = 0;
    for (int64_t row = 0; row < rows->count; row++) {
        for (int plane = 0; plane < rows->planes; plane++) {
            const uint64_t *const words = gol_rows_plane(rows, row, plane);
            for (int64_t word = 0; word < row_words; word++) {
                const uint64_t bytes = htole64(words[word]);
                const uint64_t place = (uint64_t)((rows->first + row) << 32 | word << 2 | plane);
                /* A mask, not a branch: in a thin soup no predictor knows which words are dead. */
                sum += XXH3_64bits_withSeed(&bytes, sizeof bytes, place) & -(uint64_t)(bytes != 0);
            }
        }
    }
    return sum;
}

static gol_status add_block(void *context, row_share *share, gol_error *error) {
    (void)error;
    const gol_game *const game = context;
    share->sum += stripe_read(game->stripe, SLOT_LIVE, &share->block) ? checksum_of(&share->block) : 0;
    return GOL_OK;
}

gol_status gol_game_checksum(gol_game *game, uint64_t *checksum, gol_error *error) {
    REQUIRE(game != NULL && checksum != NULL && error != NULL);
    const double start = game_clock(game);
    const gol_status status = own_rows_visit(game, 0, game->config.rows, add_block, game, checksum, error);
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
