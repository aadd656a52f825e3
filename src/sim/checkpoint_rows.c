#include "sim/checkpoint_rows.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/plan.h"
#include "sim/stripe_rows.h"

#include <omp.h>

enum { HURRY_SIZE = 4 << 20 };

/* One thread's run of blocks. */
typedef struct share {
    const gol_game *game;
    slot_id slot;
    const checkpoint_file *file;
    const section *grid;
    int thread;
    gol_rows block;  /* the present one */
    uint64_t passed; /* the grid's bytes before this are on their way to the disk, or are known to be zeros */
    uint64_t sum;
} share;

typedef gol_status block_mover(share *mine, uint64_t start, size_t size, gol_error *error);

static gol_status write_block(share *mine, uint64_t start, size_t size, gol_error *error) {
    if (!stripe_read(mine->game->stripe, mine->slot, &mine->block)) {
        return GOL_OK;
    }
    swap_words(mine->block.words, size / sizeof(uint64_t));
    const gol_status status = section_write(mine->file, mine->grid, start, mine->block.words, size, &mine->sum, error);
    if (start + size - mine->passed >= HURRY_SIZE) {
        /* Short of the page that the next block goes on with. */
        const uint64_t end = start + size - (mine->grid->offset + start + size) % HUGE_PAGE;
        section_hurry(mine->file, mine->grid, mine->passed, end);
        mine->passed = end;
    }
    return status;
}

static gol_status read_block(share *mine, uint64_t start, size_t size, gol_error *error) {
    if (mine->passed < start + size) {
        mine->passed = section_skip_hole(mine->file, mine->grid, start);
    }
    if (mine->passed >= start + size) {
        return GOL_OK;
    }
    if (section_read(mine->file, mine->grid, start, mine->block.words, size, &mine->sum, error) != GOL_OK) {
        return error->status;
    }
    swap_words(mine->block.words, size / sizeof(uint64_t));
    return stripe_write_as(mine->game->stripe, mine->thread, mine->slot, &mine->block)
               ? GOL_OK
               : FAIL_NO_MEMORY(error, "the checkpoint's cells");
}

static gol_status move_share(share *mine, int threads, block_mover *move, gol_error *error) {
    const stripe_spec *const spec = &mine->game->spec;
    const int64_t step = block_rows(spec);
    const int64_t blocks = divide_up(spec->rows, step);
    const uint64_t row_size = mine->grid->piece_size;
    gol_rows *const block = &mine->block;
    *block = game_new_block(mine->game);
    block->first = spec->first_row + blocks * mine->thread / threads * step;
    const int64_t end = spec->first_row + min64(blocks * (mine->thread + 1) / threads * step, spec->rows);
    mine->passed = (uint64_t)block->first * row_size;
    gol_status status = block->words != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "a block of rows");
    for (; block->first < end && status == GOL_OK; block->first += step) {
        block->count = min64(step, end - block->first);
        status = move(mine, (uint64_t)block->first * row_size, (size_t)block->count * row_size, error);
    }
    memory_free(block->words);
    return status;
}

static gol_status move_rows(const share *whole, block_mover *move, uint64_t *sum, gol_error *error) {
    const gol_game *const game = whole->game;
    *sum = 0;
    if (game->stripe == NULL) {
        return GOL_OK;
    }
    gol_status status = GOL_OK;
#pragma omp parallel num_threads(game->spec.rows > block_rows(&game->spec) ? stripe_threads(game->stripe) : 1)
    {
        share mine = *whole;
        mine.thread = omp_get_thread_num();
        gol_error failure;
        const gol_status moved = move_share(&mine, omp_get_num_threads(), move, &failure);
#pragma omp critical(checkpoint_rows)
        {
            *sum += mine.sum;
            if (moved != GOL_OK) {
                status = moved;
                *error = failure;
            }
        }
    }
    return status;
}

gol_status rows_to_file(const gol_game *game, slot_id slot, const checkpoint_file *file, const section *grid,
                        uint64_t *sum, gol_error *error) {
    return move_rows(&(share){.game = game, .slot = slot, .file = file, .grid = grid}, write_block, sum, error);
}

gol_status rows_from_file(gol_game *game, slot_id slot, const checkpoint_file *file, const section *grid, uint64_t *sum,
                          gol_error *error) {
    return move_rows(&(share){.game = game, .slot = slot, .file = file, .grid = grid}, read_block, sum, error);
}
