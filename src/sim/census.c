/* The counts and the public checksum of one generation. docs/reproducibility.md defines the checksum, which can never
 * change. */
#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/pass.h"
#include "sim/plan.h"
#include "sim/stripe_rows.h"

#include <endian.h>
#include <omp.h>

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

/* Post: *sum has gained every `shares`th block of the stripe, from block `share` on; false if memory is short. */
static bool add_share(const gol_game *game, int share, int shares, uint64_t *sum) {
    const stripe_spec *const spec = &game->spec;
    const int64_t step = block_rows(spec);
    gol_rows block = game_new_block(game);
    for (int64_t done = share * step; block.words != NULL && done < spec->rows; done += shares * step) {
        block.first = spec->first_row + done;
        block.count = min64(step, spec->rows - done);
        *sum += stripe_read(game->stripe, SLOT_LIVE, &block) ? checksum_of(&block) : 0;
    }
    const bool ok = block.words != NULL;
    memory_free(block.words);
    return ok;
}

/* Pre: *checksum is 0. Post: it is this stripe's part; false if memory is short. */
static bool checksum_stripe(const gol_game *game, uint64_t *checksum) {
    const int64_t blocks = divide_up(game->spec.rows, block_rows(&game->spec));
    if (blocks == 1) {
        /* Even a team of one thread costs system calls, which a small game would feel. */
        return add_share(game, 0, 1, checksum);
    }
    uint64_t sum = 0;
    bool ok = true;
#pragma omp parallel num_threads(stripe_threads(game->stripe)) reduction(+ : sum) reduction(&& : ok)
    ok = omp_get_thread_num() >= blocks || add_share(game, omp_get_thread_num(), omp_get_num_threads(), &sum);
    *checksum = sum;
    return ok;
}

gol_status gol_game_census(gol_game *game, gol_counts *counts, uint64_t *checksum, gol_error *error) {
    REQUIRE(game != NULL && error != NULL);
    INVARIANT(game_is_valid(game));
    gol_status status = GOL_OK;
    if (counts != NULL) {
        pass_sums sums;
        status = pass_play(&(journey){.game = game, .error = error}, 0, counting_measures(game), &sums);
        *counts = counts_at(game, &sums, 0);
    }
    if (checksum != NULL && status == GOL_OK) {
        const double start = game_clock(game);
        *checksum = 0;
        status =
            game_agree_on_memory(game, game->stripe == NULL || checksum_stripe(game, checksum), "the checksum", error);
        comm_sum(game->team, checksum, 1);
        game_charge(game, GOL_PHASE_IO, start);
    }
    return status;
}
