#include "formats/assembler.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum { DEAD_WORDS_AT_ONCE = 1 << 15 };

static int64_t row_words(const gol_rows *block) { return block->planes * gol_row_words(block->cols); }

static gol_status start_block(row_assembler *self, int64_t rows, gol_error *error) {
    const int64_t count = rows * row_words(&self->block);
    uint64_t *const words = memory_reserve(self->block.words, &self->capacity, count, sizeof *words);
    if (words == NULL) {
        return FAIL_NO_MEMORY(error, "a block of rows");
    }
    self->block.words = memset(words, 0, (size_t)count * sizeof *words);
    self->block.count = rows;
    return GOL_OK;
}

/* Post: all rows above `row` have gone to the sink. */
static gol_status pass_on(row_assembler *self, int64_t row, gol_error *error) {
    gol_rows *const block = &self->block;
    REQUIRE(row >= block->first + block->count);
    gol_status status = GOL_OK;
    while (block->first < row && status == GOL_OK) {
        if (block->count == 0) {
            status =
                start_block(self, min64(divide_up(DEAD_WORDS_AT_ONCE, row_words(block)), row - block->first), error);
        }
        status = status == GOL_OK ? self->sink(self->context, block, error) : status;
        block->first += block->count;
        block->count = 0;
    }
    return status;
}

gol_status assembler_take(void *assembler, const gol_patch *patch, gol_error *error) {
    row_assembler *const self = assembler;
    gol_rows *const block = &self->block;
    const gol_region where = patch->region;
    REQUIRE(where.col >= 0 && where.col % 64 == 0 && where.col + where.cols <= block->cols);
    if (block->count == 0 || block->first != where.row) {
        if (pass_on(self, where.row, error) != GOL_OK) {
            return error->status;
        }
        if (where.cols == block->cols) {
            block->first += where.rows;
            return self->sink(self->context,
                              &(gol_rows){where.row, where.rows, where.cols, patch->planes, patch->words}, error);
        }
        if (start_block(self, where.rows, error) != GOL_OK) {
            return error->status;
        }
    }
    REQUIRE(block->count == where.rows);
    for (int64_t row = 0; row < where.rows; row++) {
        for (int plane = 0; plane < patch->planes; plane++) {
            memcpy(gol_rows_plane(block, row, plane) + where.col / 64, gol_patch_plane(patch, row, plane),
                   (size_t)gol_row_words(where.cols) * sizeof *patch->words);
        }
    }
    return GOL_OK;
}

gol_status assembler_finish(row_assembler *assembler, int64_t rows, gol_status status, gol_error *error) {
    status = status == GOL_OK ? pass_on(assembler, rows, error) : status;
    memory_free(assembler->block.words);
    return status;
}
