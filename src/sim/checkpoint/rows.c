#include "sim/checkpoint/rows.h"

#include "base/error.h"
#include "base/memory.h"
#include "sim/own_rows.h"

enum { HURRY_SIZE = 4 << 20 };

/* A grid on its way between a slot and the file. */
typedef struct grid_transfer {
    const gol_game *game;
    slot_id slot;
    const checkpoint_file *file;
    const section *grid;
} grid_transfer;

/* The grid's bytes before the share's `place` are on their way to the disk. */
static gol_status write_block(void *context, row_share *share, gol_error *error) {
    const grid_transfer *const to = context;
    if (!stripe_read(to->game->stripe, to->slot, &share->block)) {
        return GOL_OK;
    }
    const uint64_t start = (uint64_t)share->block.first * to->grid->piece_size;
    const size_t size = block_bytes(&share->block);
    swap_words(share->block.words, size / sizeof(uint64_t));
    const gol_status status = section_write(to->file, to->grid, start, share->block.words, size, &share->sum, error);
    share->place = share->place != 0 ? share->place : (uint64_t)share->first_row * to->grid->piece_size;
    if (start + size - share->place >= HURRY_SIZE) {
        /* Short of the page that the next block goes on with. */
        const uint64_t end = start + size - (to->grid->offset + start + size) % HUGE_PAGE;
        section_hurry(to->file, to->grid, share->place, end);
        share->place = end;
    }
    return status;
}

/* The grid's bytes from this block's start to the share's `place` are known to be zeros. */
static gol_status read_block(void *context, row_share *share, gol_error *error) {
    const grid_transfer *const from = context;
    const uint64_t start = (uint64_t)share->block.first * from->grid->piece_size;
    const size_t size = block_bytes(&share->block);
    if (share->place < start + size) {
        share->place = section_skip_hole(from->file, from->grid, start);
    }
    if (share->place >= start + size) {
        return GOL_OK;
    }
    if (section_read(from->file, from->grid, start, share->block.words, size, &share->sum, error) != GOL_OK) {
        return error->status;
    }
    swap_words(share->block.words, size / sizeof(uint64_t));
    return stripe_write(from->game->stripe, share->thread, from->slot, &share->block)
               ? GOL_OK
               : FAIL_NO_MEMORY(error, "the checkpoint's cells");
}

gol_status rows_to_file(const gol_game *game, slot_id slot, const checkpoint_file *file, const section *grid,
                        uint64_t *sum, gol_error *error) {
    return own_rows_visit(game, 0, game->config.rows, write_block, &(grid_transfer){game, slot, file, grid}, sum,
                          error);
}

gol_status rows_from_file(gol_game *game, slot_id slot, const checkpoint_file *file, const section *grid, uint64_t *sum,
                          gol_error *error) {
    return own_rows_visit(game, 0, game->config.rows, read_block, &(grid_transfer){game, slot, file, grid}, sum, error);
}
