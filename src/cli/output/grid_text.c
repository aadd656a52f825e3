#include "cli/output/grid_text.h"

#include "base/numbers.h"
#include "base/text/format.h"

#include <string.h>

enum {
    HEADING_SIZE = 64,
    SLICE_WORDS = 1024, /* of a row that is too long to draw at once */
    SLICE_COLS = 64 * SLICE_WORDS
};

static bool row_is_short(int64_t cols) { return cols + ROW_FRAME <= BUFFER_PIECE; }

static void draw_border(buffer *out, int64_t cols) {
    char *const line = row_is_short(cols) ? buffer_reserve(out, (size_t)cols + ROW_FRAME) : NULL;
    if (line != NULL) {
        memset(format_string(line, "+"), '-', (size_t)cols);
        buffer_commit(out, format_string(line + 1 + cols, "+\n"));
        return;
    }
    buffer_put(out, "+", 1);
    buffer_put_repeated(out, '-', (size_t)cols);
    buffer_put(out, "+\n", 2);
}

/* Draws each slice of a block's first row as a row of its own, and drops that one's frame. */
static void draw_long_row(buffer *out, const gol_ruleset *rule, const gol_rows *rows) {
    uint64_t words[MAX_PLANES * SLICE_WORDS];
    buffer_put(out, "|", 1);
    for (int64_t col = 0; col < rows->cols; col += SLICE_COLS) {
        const gol_rows slice = {
            .count = 1, .cols = min64(SLICE_COLS, rows->cols - col), .planes = rows->planes, .words = words};
        for (int plane = 0; plane < rows->planes; plane++) {
            memcpy(gol_rows_plane(&slice, 0, plane), gol_rows_plane(rows, 0, plane) + col / 64,
                   (size_t)gol_row_words(slice.cols) * sizeof *words);
        }
        char *const room = buffer_reserve(out, (size_t)slice.cols + ROW_FRAME);
        if (room == NULL) {
            return;
        }
        (void)gol_ruleset_draw(rule, &slice, room);
        memmove(room, room + 1, (size_t)slice.cols);
        buffer_commit(out, room + slice.cols);
    }
    buffer_put(out, "|\n", 2);
}

static gol_status draw_rows(void *context, const gol_rows *rows, gol_error *error) {
    const grid_printer *const printer = context;
    const int64_t line = rows->cols + ROW_FRAME;
    const int64_t most = rows->count * line <= BUFFER_PIECE ? rows->count : max64(BUFFER_PIECE / line, 1);
    for (int64_t row = 0; row < rows->count; row += most) {
        const gol_rows part = {rows->first + row, min64(most, rows->count - row), rows->cols, rows->planes,
                               gol_rows_plane(rows, row, 0)};
        const size_t size = (size_t)(part.count * line);
        if (printer->goes_on != NULL && printer->goes_on(printer->context, size, error) != GOL_OK) {
            return error->status;
        }
        char *const room = row_is_short(rows->cols) ? buffer_reserve(printer->out, size) : NULL;
        if (room != NULL) {
            buffer_commit(printer->out, room + gol_ruleset_draw(printer->rule, &part, room));
        } else {
            draw_long_row(printer->out, printer->rule, &part);
        }
    }
    return buffer_status(printer->out, error);
}

gol_status grid_text_print(grid_printer *printer, gol_game *game, gol_error *error) {
    gol_region frame;
    if (gol_game_frame(game, &frame, error) != GOL_OK) {
        return error->status;
    }
    char *const line = buffer_reserve(printer->out, HEADING_SIZE);
    if (line != NULL) {
        buffer_commit(
            printer->out,
            format_string(format_count(format_string(line, "Generation "), gol_game_generation(game)), ":\n"));
    }
    draw_border(printer->out, frame.cols);
    const gol_status status = gol_game_export(game, draw_rows, printer, error);
    if (status == GOL_OK) {
        draw_border(printer->out, frame.cols);
    }
    return status;
}
