#include "formats/rle_writer.h"

#include "base/contract.h"

enum { LINE_WIDTH = 70 };

/* Lines break only between runs, since Golly refuses a break after a count. */
static void write_run(rle_writer *writer, int64_t length, char mark) {
    size_t digits = 0;
    for (int64_t rest = length > 1 ? length : 0; rest > 0; rest /= 10) {
        digits++;
    }
    if (writer->line_size + digits + 1 > LINE_WIDTH) {
        *byte_sink_append(writer->sink, 1) = '\n';
        writer->line_size = 0;
    }
    writer->line_size += digits + 1;
    char *const text = byte_sink_append(writer->sink, digits + 1);
    text[digits] = mark;
    for (; digits > 0; length /= 10) {
        text[--digits] = (char)('0' + length % 10);
    }
}

/* One row's planes. */
typedef struct row_view {
    const uint64_t *words;
    int64_t stride;
    int planes;
} row_view;

static unsigned state_at(row_view row, int64_t col) {
    unsigned state = 0;
    for (int plane = 0; plane < row.planes; plane++) {
        state |= (unsigned)(row.words[plane * row.stride + col / 64] >> col % 64 & 1) << plane;
    }
    return state;
}

/* Post: the first column from `col` that has another state, or `stop` if none before it does. */
static int64_t run_end(row_view row, int64_t col, int64_t stop, unsigned state) {
    for (; col < stop; col += 64 - col % 64) {
        uint64_t others = 0;
        for (int plane = 0; plane < row.planes; plane++) {
            others |= row.words[plane * row.stride + col / 64] ^ (0 - (uint64_t)(state >> plane & 1));
        }
        others >>= col % 64;
        if (others != 0) {
            return min64(col + __builtin_ctzll(others), stop);
        }
    }
    return stop;
}

/* Pre: the row is `number` rows below the top of the writer's box. */
static void write_row(rle_writer *writer, row_view row, int64_t number) {
    const char *const marks = row.planes == 1 ? "bo" : ".ABCDEFG";
    const int64_t stop = writer->cells.left + writer->cells.cols;
    for (int64_t col = writer->cells.left; col < stop;) {
        const unsigned state = state_at(row, col);
        const int64_t end = run_end(row, col, stop, state);
        if (state == GOL_DEAD && end == stop) {
            return;
        }
        if (writer->rows_ended < number) {
            write_run(writer, number - writer->rows_ended, '$');
            writer->rows_ended = number;
        }
        write_run(writer, end - col, marks[state]);
        col = end;
    }
}

void rle_write_rows(rle_writer *writer, const gol_rows *rows) {
    const box cells = writer->cells;
    REQUIRE(cells.left >= 0 && cells.left + cells.cols <= rows->cols);
    const int64_t stop = min64(cells.top + cells.rows, rows->first + rows->count);
    for (int64_t row = max64(cells.top, rows->first); row < stop; row++) {
        const row_view view = {gol_rows_plane(rows, row - rows->first, 0), gol_row_words(rows->cols), rows->planes};
        write_row(writer, view, row - cells.top);
    }
}

void rle_write_end(rle_writer *writer) {
    write_run(writer, 1, '!');
    *byte_sink_append(writer->sink, 1) = '\n';
}
