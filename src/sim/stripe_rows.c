#include "sim/stripe_rows.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/game.h"
#include "sim/plan.h"

void game_stripe(const gol_game *game, int rank, int64_t *first, int64_t *count) {
    split_rows(game->setup.rows, gol_team_size(game->team), rank, first, count);
}

int64_t game_block_at(const gol_game *game, int64_t row, int64_t end) {
    REQUIRE(row >= 0 && row < end && end <= game->setup.rows);
    stripe_spec owner = game->spec;
    if (owner.rows < owner.grid_rows) {
        game_stripe(game, rank_of_row(game->setup.rows, gol_team_size(game->team), row), &owner.first_row, &owner.rows);
    }
    const int64_t most = block_rows(&owner);
    return min64(most - (row - owner.first_row) % most, min64(end, owner.first_row + owner.rows) - row);
}

/* The root's stripe is the longest, so its block also holds any other rank's. */
gol_rows game_new_block(const gol_game *game) {
    const int64_t rows = block_rows(&game->spec);
    return (gol_rows){0, rows, game->setup.cols, gol_rule_planes(game->setup.rule),
                      memory_resize(NULL, block_words(&game->spec, rows), sizeof(uint64_t))};
}

gol_status game_visit_own_rows(gol_game *game, int64_t first, int64_t count, gol_row_sink *sink, void *context,
                               gol_error *error) {
    REQUIRE(game != NULL && sink != NULL && count >= 0);
    gol_rows block = game_new_block(game);
    gol_status status = block.words != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "a block of rows");
    const int64_t end = min64(first + count, game->spec.first_row + game->spec.rows);
    for (block.first = max64(first, game->spec.first_row); block.first < end && status == GOL_OK;
         block.first += block.count) {
        block.count = game_block_at(game, block.first, end);
        if (stripe_read(game->stripe, SLOT_LIVE, &block)) {
            status = sink(context, &block, error);
        }
    }
    memory_free(block.words);
    return status;
}
