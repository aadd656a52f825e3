#include "sim/own_rows.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <omp.h>

int64_t block_rows_at(const gol_game *game, int64_t row, int64_t end) {
    REQUIRE(row >= 0 && row < end && end <= game->config.rows);
    const int64_t *const owner = &game->split.first_row[partition_owner(&game->split, row)];
    const int64_t most = stripe_block_rows(&game->spec, owner[1] - owner[0]);
    return min64(most - (row == owner[0] ? 0 : (row - owner[0]) % most), min64(end, owner[1]) - row);
}

/* The root's stripe is the longest, so its block also holds any other rank's. */
gol_rows block_new(const gol_game *game) {
    gol_rows block = {0, stripe_block_rows(&game->spec, game->spec.rows), game->config.cols, game->config.rule.planes,
                      NULL};
    block.words = memory_resize(NULL, block_bytes(&block), 1);
    return block;
}

static gol_status visit_share(const gol_game *game, row_share *share, int64_t end, block_visitor *visit, void *context,
                              gol_error *error) {
    gol_rows *const block = &share->block;
    *block = block_new(game);
    gol_status status = block->words != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "a block of rows");
    for (block->first = share->first_row; block->first < end && status == GOL_OK; block->first += block->count) {
        block->count = block_rows_at(game, block->first, end);
        status = visit(context, share, error);
    }
    memory_free(block->words);
    return status;
}

gol_status own_rows_visit(const gol_game *game, int64_t first, int64_t end, block_visitor *visit, void *context,
                          uint64_t *sum, gol_error *error) {
    const stripe_spec *const spec = &game->spec;
    const int64_t step = stripe_block_rows(spec, spec->rows);
    first = max64(first, spec->first_row);
    end = min64(end, spec->first_row + spec->rows);
    /* Even a team of one thread costs system calls, which a small game would feel. */
    if (sum == NULL || end - first <= step) {
        row_share all = {.first_row = first};
        const gol_status status = first < end ? visit_share(game, &all, end, visit, context, error) : GOL_OK;
        if (sum != NULL) {
            *sum = all.sum;
        }
        return status;
    }
    const int64_t blocks = divide_up(end - first, step);
    gol_status status = GOL_OK;
    uint64_t total = 0;
#pragma omp parallel num_threads(stripe_threads(game->stripe)) reduction(+ : total)
    {
        const int thread = omp_get_thread_num();
        row_share own = {.thread = thread, .first_row = first + blocks * thread / omp_get_num_threads() * step};
        const int64_t own_end = min64(first + blocks * (thread + 1) / omp_get_num_threads() * step, end);
        gol_error failure;
        const gol_status visited =
            own.first_row < own_end ? visit_share(game, &own, own_end, visit, context, &failure) : GOL_OK;
        total += own.sum;
        if (visited != GOL_OK) {
#pragma omp critical(own_rows)
            {
                status = visited;
                *error = failure;
            }
        }
    }
    *sum = total;
    return status;
}
