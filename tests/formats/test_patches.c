/* Patterns and games on vast grids, read as patches. A reader whose time followed the grid would never end these.
 * Small grids are read both ways by every other test here. */
#include "base/numbers.h"
#include "config/config.h"
#include "formats/reader.h"
#include "formats/transcript.h"
#include "formats/trickle.h"
#include "reference/seeded.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CELLS = 400, VAST = 2000000000, MIDDLE = VAST / 2 };

typedef struct cell {
    int64_t row, col;
} cell;

/* What the patches held: all cells are counted, and the first ones kept. */
typedef struct harvest {
    gol_region last;
    int64_t count, blocks; /* the blocks of 32x32 that have a cell */
    cell cells[MOST_CELLS];
    uint64_t area;
} harvest;

static gol_status gather(void *context, const gol_patch *patch, gol_error *error) {
    (void)error;
    harvest *const all = context;
    const gol_region at = patch->region;
    assert_patch_follows(&all->last, patch, VAST, VAST);
    const int64_t before = all->count;
    for (int64_t half = 0; half < 2 * gol_row_words(at.cols); half++) {
        const int64_t before_block = all->count;
        for (int64_t row = 0; row < at.rows; row++) {
            uint32_t bits = (uint32_t)(gol_patch_plane(patch, row, 0)[half / 2] >> half % 2 * 32);
            for (; bits != 0 && all->count < MOST_CELLS; bits &= bits - 1) {
                all->cells[all->count++] = (cell){at.row + row, at.col + 32 * half + __builtin_ctz(bits)};
            }
            all->count += __builtin_popcount(bits);
        }
        all->blocks += all->count > before_block;
    }
    assert_true(all->count > before);
    return GOL_OK;
}

static int compare_cells(const void *a, const void *b) {
    const cell *const one = a;
    const cell *const other = b;
    const int64_t difference = one->row != other->row ? one->row - other->row : one->col - other->col;
    return (difference > 0) - (difference < 0);
}

static gol_reader *reader_at_game(trickle *from, const gol_entry **entry) {
    gol_config overrides = config_default();
    assert_true(setting_read(&overrides, SETTING_SIZE, "2000000000x2000000000"));
    gol_reader *reader = NULL;
    gol_error error;
    const byte_source source = trickle_source(from);
    assert_int_equal(reader_open(&source, "-", &overrides, &reader, &error), GOL_OK);
    assert_int_equal(gol_reader_read(reader, 1, entry, &error), GOL_OK);
    assert_non_null(*entry);
    return reader;
}

/* Post: the cells are sorted as a text is read. */
static harvest harvest_of(span text) {
    trickle from = {text, READ_SIZE, false};
    const gol_entry *entry = NULL;
    gol_reader *const reader = reader_at_game(&from, &entry);
    harvest all = {.area = entry->area};
    gol_error error;
    assert_int_equal(gol_reader_patches(reader, gather, &all, &error), GOL_OK);
    assert_int_equal(gol_reader_read(reader, 2, &entry, &error), GOL_OK);
    assert_null(entry);
    gol_reader_close(reader);
    qsort(all.cells, (size_t)min64(all.count, MOST_CELLS), sizeof *all.cells, compare_cells);
    /* A tree also counts a kilobyte for each of its squares of 512 that has a cell, and a block may lie in four. */
    const bool is_by_squares = span_take(&text, "[M2]") && all.area % 8192 == 0 &&
                               all.area / 8192 <= (uint64_t)min64(all.count, 4 * all.blocks);
    assert_true(all.area <= 1024 * (uint64_t)all.blocks || is_by_squares);
    return all;
}

/* Clumps of distinct cells, at any distance from each other. Post: they are sorted; returns their count. */
static int64_t scatter(seeded *random, cell cells[MOST_CELLS]) {
    const int64_t reach = INT64_C(1) << seeded_between(random, 6, 29);
    for (int i = 0; i < MOST_CELLS; i++) {
        const bool is_near = i > 0 && seeded_chance(random, 0.8);
        const bool is_beside = i > 0 && seeded_chance(random, 0.8);
        cells[i].row = is_near || is_beside ? cells[i - 1].row + seeded_between(random, -2, 2)
                                            : MIDDLE + seeded_between(random, -reach, reach);
        cells[i].col =
            is_near ? cells[i - 1].col + seeded_between(random, -9, 9) : MIDDLE + seeded_between(random, -reach, reach);
    }
    qsort(cells, MOST_CELLS, sizeof *cells, compare_cells);
    int64_t count = 1;
    for (int i = 1; i < MOST_CELLS; i++) {
        if (compare_cells(&cells[count - 1], &cells[i]) != 0) {
            cells[count++] = cells[i];
        }
    }
    return count;
}

static void write_coordinates(FILE *out, const cell *cells, int64_t count) {
    (void)fputs("#Life 1.06\n", out);
    while (count-- > 0) {
        (void)fprintf(out, "%" PRId64 " %" PRId64 "\n", cells[count].col - MIDDLE, cells[count].row - MIDDLE);
    }
}

static void write_rle(FILE *out, const cell *cells, int64_t count) {
    (void)fprintf(out, "#CXRLE Pos=-%d,-%d\n", MIDDLE, MIDDLE);
    cell at = {0, 0};
    for (const cell *next = cells; next < cells + count; next++) {
        if (next->row > at.row) {
            (void)fprintf(out, "%" PRId64 "$", next->row - at.row);
            at.col = 0;
        }
        if (next->col > at.col) {
            (void)fprintf(out, "%" PRId64 "b", next->col - at.col);
        }
        (void)fputs("o\n", out);
        at = (cell){next->row, next->col + 1};
    }
    (void)fputs("!", out);
}

typedef struct tree_writer {
    FILE *out;
    const cell *cells;
    int64_t count;
    int nodes;
} tree_writer;

/* Post: returns the number of the square's node, or 0 if it is empty. */
static int write_square(tree_writer *tree, cell corner, int level) {
    const int64_t side = INT64_C(1) << level;
    char leaf[] = "........$........$........$........$........$........$........$........$";
    bool is_empty = true;
    for (const cell *at = tree->cells; at < tree->cells + tree->count && (is_empty || level == 3); at++) {
        if (at->row >= corner.row && at->row < corner.row + side && at->col >= corner.col &&
            at->col < corner.col + side) {
            is_empty = false;
            leaf[(at->row - corner.row) % 8 * 9 + (at->col - corner.col) % 8] = '*';
        }
    }
    if (is_empty) {
        return 0;
    }
    if (level == 3) {
        (void)fprintf(tree->out, "%s\n", leaf);
        return ++tree->nodes;
    }
    int parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] =
            write_square(tree, (cell){corner.row + i / 2 * (side / 2), corner.col + i % 2 * (side / 2)}, level - 1);
    }
    (void)fprintf(tree->out, "%d %d %d %d %d\n", level, parts[0], parts[1], parts[2], parts[3]);
    return ++tree->nodes;
}

static void write_macrocell(FILE *out, const cell *cells, int64_t count) {
    (void)fputs("[M2]\n", out);
    const int64_t half = INT64_C(1) << 30;
    (void)write_square(&(tree_writer){out, cells, count, 0}, (cell){MIDDLE + 1 - half, MIDDLE - half}, 31);
}

static void scattered_cells_keep_their_places(void **state) {
    (void)state;
    void (*const writers[])(FILE *, const cell *, int64_t) = {write_coordinates, write_rle, write_macrocell};
    seeded random = {.seed = 14};
    for (size_t trial = 0; trial < 30; trial++) {
        cell cells[MOST_CELLS];
        const int64_t count = scatter(&random, cells);
        char *text = NULL;
        size_t size = 0;
        FILE *const out = open_memstream(&text, &size);
        assert_non_null(out);
        writers[trial % COUNT(writers)](out, cells, count);
        assert_int_equal(fclose(out), 0);
        const harvest all = harvest_of((span){text, text + size});
        free(text);
        assert_int_equal(all.count, count);
        assert_memory_equal(all.cells, cells, (size_t)count * sizeof *cells);
    }
}

static void a_game_file_may_name_a_vast_grid(void **state) {
    (void)state;
    const span text = repeated_text("*A\n2000000000 2000000000\n X\n\n", " ", 100000, "X X\n");
    const harvest all = harvest_of(text);
    free_text(text);
    const cell cells[] = {{0, 1}, {2, 100000}, {2, 100002}};
    assert_int_equal(all.count, COUNT(cells));
    assert_memory_equal(all.cells, cells, sizeof cells);
}

static void an_rle_that_is_streamed_skips_empty_space_too(void **state) {
    (void)state;
    enum { CELLS = 300000 };
    const span text = repeated_text("x = 2000000000, y = 2000000000\n", "o70b", CELLS, "1999999999$1999999999bo!");
    const harvest all = harvest_of(text);
    free_text(text);
    assert_int_equal(all.count, CELLS + 1);
    assert_true(all.last.row + all.last.rows == VAST && all.last.col + all.last.cols == VAST);
}

static void the_area_is_near_that_of_the_occupied_blocks(void **state) {
    (void)state;
    static const char *const texts[] = {
        "100000o!", "5000o$5000o$3000o9b3000o70$9000o31$o900b4000o!",
        ("[M2]\n********$********$********$********$********$********$********$********$\n"
         "4 1 1 1 1\n5 2 2 2 2\n6 3 3 3 3\n7 4 4 4 4\n8 5 5 5 5\n9 6 6 6 6\n"),
        "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 3 3 3\n7 4 4 0 4\n8 5 0 5 5\n9 6 6 6 0\n"};
    static const double least_shares[] = {0.99, 0.95, 0.5, 0.25};
    for (size_t i = 0; i < COUNT(texts); i++) {
        const harvest all = harvest_of(span_of(texts[i]));
        assert_true((double)all.area >= least_shares[i] * 1024 * (double)all.blocks);
    }
}

static gol_status refuse_patch(void *calls, const gol_patch *patch, gol_error *error) {
    (void)patch;
    ++*(int *)calls;
    *error = (gol_error){GOL_IO_ERROR, "full"};
    return GOL_IO_ERROR;
}

static void a_sink_that_fails_is_not_called_again(void **state) {
    (void)state;
    trickle from = {BYTES("o999bo999$o!"), READ_SIZE, false};
    const gol_entry *entry = NULL;
    gol_reader *const reader = reader_at_game(&from, &entry);
    int calls = 0;
    gol_error error;
    assert_int_equal(gol_reader_patches(reader, refuse_patch, &calls, &error), GOL_IO_ERROR);
    assert_string_equal(error.message, "full");
    assert_int_equal(calls, 1);
    gol_reader_close(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_cells_keep_their_places),
        cmocka_unit_test(a_game_file_may_name_a_vast_grid),
        cmocka_unit_test(an_rle_that_is_streamed_skips_empty_space_too),
        cmocka_unit_test(the_area_is_near_that_of_the_occupied_blocks),
        cmocka_unit_test(a_sink_that_fails_is_not_called_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
