#include "formats/pattern/writers.h"

#include "base/contract.h"

#include <inttypes.h>

/* Golly takes the rest of a longer line of plaintext, if only its newline, for the next row. */
enum { LINE_WIDTH = 70, GOLLY_WIDEST_PLAINTEXT = 19999 };

void plaintext_write_heading(saving *file) { saving_put_name(file, "!Name:", "! >"); }

void plaintext_write_rows(saving *file, const gol_rows *rows) { saving_put_marks(file, rows, DRAW_PLAINTEXT); }

const char *plaintext_caveat(const gol_config *config) {
    return config->cols > GOLLY_WIDEST_PLAINTEXT
               ? "Golly misreads a .cells file of 20,000 columns or more; save as .rle to open it there"
               : NULL;
}

void rle_write_heading(saving *file) {
    const gol_config *const config = file->config;
    const box placed = box_moved(file->cells, -(config->rows / 2), -(config->cols / 2));
    /* Golly heeds this line only as the first. */
    buffer_print(&file->out, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRIu64 "\n", placed.left, placed.top,
                 file->generation);
    saving_put_name(file, "#N", "#C >");
    const gol_config usual = config_default();
    for (setting_id id = 0; id < SETTINGS; id++) {
        char value[SETTING_TEXT_SIZE];
        if (setting_is_of_rule(id) && setting_applies(config, id) && !setting_equals(config, &usual, id)) {
            *setting_write(config, id, value) = '\0';
            buffer_print(&file->out, "#C %s %s\n", settings[id].option.name, value);
        }
    }
    buffer_print(&file->out, "x = %" PRId64 ", y = %" PRId64 ", rule = %s:%c%" PRId64 ",%" PRId64 "\n", placed.cols,
                 placed.rows, config->rule.golly_name != NULL ? config->rule.golly_name : config->rule.name,
                 config->wraps ? 'T' : 'P', config->cols, config->rows);
}

/* Lines break only between segments, since Golly refuses a break after a count. */
static void write_segment(saving *file, int64_t length, char tag) {
    size_t digits = 0;
    for (int64_t rest = length > 1 ? length : 0; rest > 0; rest /= 10) {
        digits++;
    }
    char *text = buffer_reserve(&file->out, digits + 2);
    if (text == NULL) {
        return;
    }
    if (file->line_size + digits + 1 > LINE_WIDTH) {
        *text++ = '\n';
        file->line_size = 0;
    }
    file->line_size += digits + 1;
    buffer_commit(&file->out, text + digits + 1);
    text[digits] = tag;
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
static int64_t segment_end(row_view row, int64_t col, int64_t stop, unsigned state) {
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

/* Pre: the row is `number` rows below the top of the file's box. */
static void write_row(saving *file, row_view row, int64_t number) {
    const char *const tags = file->config->rule.states == 2 ? "bo" : ".ABCDEFG";
    const int64_t stop = file->cells.left + file->cells.cols;
    for (int64_t col = file->cells.left; col < stop;) {
        const unsigned state = state_at(row, col);
        const int64_t end = segment_end(row, col, stop, state);
        if (state == GOL_DEAD && end == stop) {
            return;
        }
        if (file->rows_ended < number) {
            write_segment(file, number - file->rows_ended, '$');
            file->rows_ended = number;
        }
        write_segment(file, end - col, tags[state]);
        col = end;
    }
}

void rle_write_rows(saving *file, const gol_rows *rows) {
    const box cells = file->cells;
    REQUIRE(cells.left >= 0 && cells.left + cells.cols <= rows->cols);
    const int64_t stop = min64(cells.top + cells.rows, rows->first + rows->count);
    for (int64_t row = max64(cells.top, rows->first); row < stop; row++) {
        const row_view view = {gol_rows_plane(rows, row - rows->first, 0), gol_row_words(rows->cols), rows->planes};
        write_row(file, view, row - cells.top);
    }
}

void rle_write_end(saving *file) {
    write_segment(file, 1, '!');
    buffer_put(&file->out, "\n", 1);
}
