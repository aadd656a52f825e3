#include "formats/transcript.h"

#include "base/numbers.h"
#include "formats/trickle.h"
#include "frozen/convert.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_ROWS = 3, SHORT_INPUT = 4096, TWICE_READ_INPUT = 1 << 20 };

static void write_notice(void *out, gol_notice kind, const char *message) {
    (void)fprintf(out, "%s: %s\n", kind == GOL_NOTE ? "note" : "warning", message);
}

void assert_patch_follows(gol_region *last, const gol_patch *patch, int64_t rows, int64_t cols) {
    const gol_region at = patch->region;
    assert_true(at.rows > 0 && at.cols > 0 && at.row + at.rows <= rows && at.col + at.cols <= cols);
    assert_true(at.col >= 0 && at.col % 64 == 0);
    assert_true(at.row >= last->row + last->rows ||
                (at.row == last->row && at.rows == last->rows && at.col >= last->col + last->cols));
    *last = at;
}

/* A game's cells as text, with a '/' after each row. */
typedef struct grid_text {
    const gol_heading *heading;
    char *cells;
    gol_region last;
} grid_text;

static gol_status draw_patch(void *context, const gol_patch *patch, gol_error *error) {
    (void)error;
    grid_text *const grid = context;
    assert_patch_follows(&grid->last, patch, grid->heading->rows, grid->heading->cols);
    for (int64_t row = 0; row < patch->region.rows; row++) {
        char *const line = grid->cells + (patch->region.row + row) * (grid->heading->cols + 1) + patch->region.col;
        for (int64_t col = 0; col < patch->region.cols; col++) {
            uint64_t state = 0;
            for (int plane = 0; plane < patch->planes; plane++) {
                state |= (gol_patch_plane(patch, row, plane)[col / 64] >> col % 64 & 1) << plane;
            }
            line[col] = ".1234567"[state];
        }
    }
    return GOL_OK;
}

static gol_status draw_rows(gol_reader *reader, grid_text *grid, gol_error *error) {
    const gol_heading *const heading = grid->heading;
    const int planes = gol_rule_planes(heading->rule);
    gol_status status = GOL_OK;
    for (int64_t first = 0; first < heading->rows && status == GOL_OK; first += BLOCK_ROWS) {
        gol_rows rows = {first, min64(BLOCK_ROWS, heading->rows - first), heading->cols, planes, NULL};
        rows.words = calloc((size_t)(rows.count * planes * gol_row_words(rows.cols)), sizeof *rows.words);
        assert_non_null(rows.words);
        status = gol_reader_rows(reader, &rows, error);
        (void)draw_patch(grid, &(gol_patch){{first, 0, rows.count, rows.cols}, planes, rows.words}, error);
        free(rows.words);
    }
    return status;
}

static void write_heading(FILE *out, const gol_heading *heading) {
    char rule[GOL_RULE_NAME_SIZE];
    gol_rule_name(heading->rule, rule);
    (void)fprintf(out, "*%s|%" PRId64 "x%" PRId64 " %s%s", heading->title, heading->rows, heading->cols, rule,
                  heading->edges == GOL_EDGES_WRAP ? " wrap" : "");
    if (heading->file_generation != 0) {
        (void)fprintf(out, " gen %" PRId64, heading->file_generation);
    }
}

static gol_status write_game(FILE *out, gol_reader *reader, const gol_heading *heading, bool by_patches,
                             gol_error *error) {
    const int64_t size = heading->rows * (heading->cols + 1);
    grid_text grid = {.heading = heading, .cells = malloc((size_t)size)};
    assert_non_null(grid.cells);
    memset(grid.cells, '.', (size_t)size);
    for (int64_t end = heading->cols; end < size; end += heading->cols + 1) {
        grid.cells[end] = '/';
    }
    const gol_status status =
        by_patches ? gol_reader_patches(reader, draw_patch, &grid, error) : draw_rows(reader, &grid, error);
    if (status == GOL_OK) {
        write_heading(out, heading);
        (void)fprintf(out, "|%.*s\n", (int)(size - 1), grid.cells);
    }
    free(grid.cells);
    return status;
}

static char *read_transcript(span input, const gol_read_options *options, size_t step, bool by_patches) {
    char *text = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
    assert_non_null(out);
    gol_read_options chosen = options != NULL ? *options : (gol_read_options){0};
    chosen.notify = write_notice;
    chosen.context = out;

    trickle from = {input, step, false};
    gol_reader *reader = NULL;
    gol_error error;
    const byte_source source = trickle_source(&from);
    gol_status status = reader_open_frozen(&source, "-", &chosen, &reader, &error);
    bool found = true;
    for (int64_t number = 1; status == GOL_OK && found; number++) {
        gol_heading heading;
        status = gol_reader_next(reader, number, &heading, &found, &error);
        if (found) {
            status = write_game(out, reader, &heading, by_patches, &error);
        }
    }
    if (status != GOL_OK) {
        (void)fprintf(out, "error: %s\n", error.message);
    }
    gol_reader_close(reader);
    assert_int_equal(fclose(out), 0);
    return text;
}

char *transcript_of(span input, const gol_read_options *options, size_t step) {
    char *const text = read_transcript(input, options, step, false);
    if (span_size(input) < TWICE_READ_INPUT) {
        char *const other = read_transcript(input, options, step, true);
        if (strcmp(text, other) != 0) {
            fail_msg("'%.200s' gave in rows\n%.400s\nbut in patches\n%.400s", input.at, text, other);
        }
        free(other);
    }
    return text;
}

void expect_transcript(span input, const gol_read_options *options, const char *expected) {
    static const size_t steps[] = {READ_SIZE, 4099, 67, 3, 2, 1};
    for (size_t i = 0; i < (span_size(input) < SHORT_INPUT ? COUNT(steps) : 2); i++) {
        char *const text = transcript_of(input, options, steps[i]);
        if (strcmp(text, expected) != 0) {
            fail_msg("in steps of %zu, '%.200s' gave\n%.400s\nand not\n%.400s", steps[i], input.at, text, expected);
        }
        free(text);
    }
}

void expect_in_transcript(span input, const gol_read_options *options, const char *part) {
    char *const text = transcript_of(input, options, READ_SIZE);
    if (strstr(text, part) == NULL) {
        fail_msg("'%.200s' gave\n%.400s\nwithout '%s'", input.at, text, part);
    }
    free(text);
}

void expect_error(span input, const gol_read_options *options, const char *where, const char *cause) {
    char start[64];
    (void)snprintf(start, sizeof start, "error: stdin:%s", where);
    char *const text = transcript_of(input, options, span_size(input) < SHORT_INPUT ? 1 : READ_SIZE);
    const char *const message = strstr(text, start);
    if (message == NULL || message[strlen(start)] != ':' || strstr(message, cause) == NULL) {
        fail_msg("'%.200s' gave\n%.400s\nand no error at %s with '%s'", input.at, text, where, cause);
    }
    free(text);
}

span repeated_text(const char *front, const char *piece, size_t count, const char *back) {
    const size_t piece_size = strlen(piece);
    char *const text = malloc(strlen(front) + count * piece_size + strlen(back) + 1);
    assert_non_null(text);
    char *at = stpcpy(text, front);
    for (size_t i = 0; i < count; i++) {
        at = mempcpy(at, piece, piece_size);
    }
    return (span){text, stpcpy(at, back)};
}

void free_text(span text) { free((void *)text.at); }
