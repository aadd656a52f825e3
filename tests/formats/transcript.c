#include "formats/transcript.h"

#include "base/numbers.h"
#include "formats/trickle.h"
#include "frozen/convert.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_ROWS = 3, SHORT_INPUT = 4096 };

static void write_notice(void *out, gol_notice kind, const char *message) {
    (void)fprintf(out, "%s: %s\n", kind == GOL_NOTE ? "note" : "warning", message);
}

static char *draw_states(const gol_rows *rows, char *at) {
    for (int64_t row = 0; row < rows->count; row++) {
        for (int64_t col = 0; col < rows->cols; col++) {
            uint64_t state = 0;
            for (int plane = 0; plane < rows->planes; plane++) {
                state |= (gol_rows_plane(rows, row, plane)[col / 64] >> col % 64 & 1) << plane;
            }
            *at++ = ".1234567"[state];
        }
        *at++ = '/';
    }
    return at;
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

static gol_status write_game(FILE *out, gol_reader *reader, const gol_heading *heading, gol_error *error) {
    const int planes = gol_rule_planes(heading->rule);
    char *const cells = malloc((size_t)(heading->rows * (heading->cols + 1)));
    assert_non_null(cells);
    char *at = cells;
    gol_status status = GOL_OK;
    for (int64_t first = 0; first < heading->rows && status == GOL_OK; first += BLOCK_ROWS) {
        gol_rows rows = {first, min64(BLOCK_ROWS, heading->rows - first), heading->cols, planes, NULL};
        rows.words = calloc((size_t)(rows.count * planes * gol_row_words(rows.cols)), sizeof *rows.words);
        assert_non_null(rows.words);
        status = gol_reader_rows(reader, &rows, error);
        at = draw_states(&rows, at);
        free(rows.words);
    }
    if (status == GOL_OK) {
        write_heading(out, heading);
        (void)fprintf(out, "|%.*s\n", (int)(at - cells - 1), cells);
    }
    free(cells);
    return status;
}

char *transcript_of(span input, const gol_read_options *options, size_t step) {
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
            status = write_game(out, reader, &heading, &error);
        }
    }
    if (status != GOL_OK) {
        (void)fprintf(out, "error: %s\n", error.message);
    }
    gol_reader_close(reader);
    assert_int_equal(fclose(out), 0);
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
