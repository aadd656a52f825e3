#include "board.h"

#include "rig.h"

#include "base/contract.h"

#include <string.h>

void board_fill(board *self, int frame, uint64_t seed) {
    REQUIRE(self->rows * self->cols <= BOARD_CELLS);
    seeded random = {.seed = seed};
    for (int row = frame; row < self->rows - frame; row++) {
        for (int col = frame; col < self->cols - frame; col++) {
            self->cells[row * self->cols + col] = subject_state(self->played, (uint16_t)seeded_word(&random));
        }
    }
}

/* The models have dead edges, so a torus gets a frame of the cells across its seams. */
void board_play(board *self, int generations) {
    const int frame = self->wraps;
    const int rows = self->rows + 2 * frame;
    const int cols = self->cols + 2 * frame;
    uint8_t *const framed = rig_allocate((int64_t)rows * cols, 1);
    uint8_t *const next = rig_allocate((int64_t)rows * cols, 1);
    for (int generation = 0; generation < generations; generation++) {
        for (int at = 0; at < rows * cols; at++) {
            framed[at] =
                self->cells[modulo(at / cols - frame, self->rows) * self->cols + modulo(at % cols - frame, self->cols)];
        }
        self->played->step_model(self->played, rows, cols, framed, next);
        for (ptrdiff_t row = 0; row < self->rows; row++) {
            memcpy(self->cells + row * self->cols, next + (row + frame) * cols + frame, (size_t)self->cols);
        }
    }
    memory_free(framed);
    memory_free(next);
}

bool board_has_counts(const board *self, const uint64_t *counts) {
    const gol_ruleset *const rule = &self->played->rule;
    uint64_t expected[MAX_STATES] = {0};
    for (int row = 0; row < self->rows; row++) {
        for (int col = 0; col < self->cols; col++) {
            expected[rule_shown_as(rule, board_cell(self, row, col))]++;
        }
    }
    return memcmp(counts, expected + 1, (size_t)(rule->shown_states - 1) * sizeof *counts) == 0;
}
