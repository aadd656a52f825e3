#include "reference/cell_set.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void cell_set_add(cell_set *set, int64_t row, int64_t col) {
    if (set->count == set->capacity) {
        set->capacity = 2 * set->capacity + 64;
        set_cell *const cells = realloc(set->cells, set->capacity * sizeof *cells);
        if (cells == NULL) {
            abort();
        }
        set->cells = cells;
    }
    set->cells[set->count++] = (set_cell){row, col};
}

static int compare_cells(const void *one, const void *other) {
    const set_cell *const a = one;
    const set_cell *const b = other;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row) : (a->col > b->col) - (a->col < b->col);
}

void cell_set_sort(cell_set *set) {
    if (set->count == 0) {
        return;
    }
    qsort(set->cells, set->count, sizeof *set->cells, compare_cells);
    size_t kept = 1;
    for (size_t i = 1; i < set->count; i++) {
        if (compare_cells(&set->cells[i], &set->cells[kept - 1]) != 0) {
            set->cells[kept++] = set->cells[i];
        }
    }
    set->count = kept;
}

void cell_set_free(cell_set *set) {
    free(set->cells);
    *set = (cell_set){0};
}

cell_set cell_set_copy(const cell_set *set) {
    cell_set copy = {0};
    for (size_t i = 0; i < set->count; i++) {
        cell_set_add(&copy, set->cells[i].row, set->cells[i].col);
    }
    return copy;
}

bool cell_set_equals(const cell_set *a, const cell_set *b) {
    return a->count == b->count && (a->count == 0 || memcmp(a->cells, b->cells, a->count * sizeof *a->cells) == 0);
}

enum { SHIFTS = 9, UNSHIFTED = 4 };

static set_cell shifted(const cell_set *set, size_t index, int shift) {
    return (set_cell){set->cells[index].row + shift / 3 - 1, set->cells[index].col + shift % 3 - 1};
}

/* The set and its eight shifted copies are all in order, so they are merged. A cell has a neighbour for each copy that
 * holds it. */
void cell_set_step(cell_set *set, unsigned birth, unsigned survival) {
    cell_set next = {0};
    size_t at[SHIFTS] = {0};
    while (at[SHIFTS - 1] < set->count) {
        set_cell least = shifted(set, at[SHIFTS - 1], SHIFTS - 1);
        for (int shift = 0; shift < SHIFTS; shift++) {
            const set_cell cell = at[shift] < set->count ? shifted(set, at[shift], shift) : least;
            least = compare_cells(&cell, &least) < 0 ? cell : least;
        }
        bool is_alive = false;
        int neighbours = 0;
        for (int shift = 0; shift < SHIFTS; shift++) {
            const set_cell cell = at[shift] < set->count ? shifted(set, at[shift], shift) : (set_cell){INT64_MAX, 0};
            if (compare_cells(&cell, &least) == 0) {
                at[shift]++;
                is_alive = is_alive || shift == UNSHIFTED;
                neighbours += shift != UNSHIFTED;
            }
        }
        if (((is_alive ? survival : birth) >> neighbours & 1) != 0) {
            cell_set_add(&next, least.row, least.col);
        }
    }
    cell_set_free(set);
    *set = next;
}

gol_region cell_set_around(const cell_set *set, gol_region start) {
    for (const set_cell *cell = set->cells; set->count > 0 && cell < set->cells + set->count; cell++) {
        start = start.rows > 0 ? start : (gol_region){cell->row, cell->col, 1, 1};
        const int64_t bottom = cell->row >= start.row + start.rows ? cell->row + 1 : start.row + start.rows;
        const int64_t right = cell->col >= start.col + start.cols ? cell->col + 1 : start.col + start.cols;
        start.row = cell->row < start.row ? cell->row : start.row;
        start.col = cell->col < start.col ? cell->col : start.col;
        start.rows = bottom - start.row;
        start.cols = right - start.col;
    }
    return start;
}

uint64_t cell_set_checksum(const cell_set *set, gol_region frame) {
    uint64_t sum = 0;
    for (size_t i = 0; i < set->count;) {
        const int64_t row = set->cells[i].row;
        const int64_t word = (set->cells[i].col - frame.col) / 64;
        uint8_t bytes[8] = {0};
        for (; i < set->count && set->cells[i].row == row && (set->cells[i].col - frame.col) / 64 == word; i++) {
            const int64_t bit = (set->cells[i].col - frame.col) % 64;
            bytes[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
        sum += XXH3_64bits_withSeed(bytes, sizeof bytes, ((uint64_t)(row - frame.row) << 32) + (uint64_t)(word * 4));
    }
    return sum;
}
