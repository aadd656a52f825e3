#include "formats/game_file.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "formats/marks.h"

#include <inttypes.h>
#include <string.h>

#define MULTIPLICATION_SIGN "\xC3\x97"

/* The numbers of a size line, and where each starts. */
typedef struct size_line {
    int64_t sides[2];
    const char *starts[2];
} size_line;

static bool take_side(phrase *line, size_line *size, int side) {
    phrase_skip_blanks(line);
    size->starts[side] = line->at;
    const bool found = phrase_take_count(line, &size->sides[side]);
    phrase_skip_blanks(line);
    return found;
}

/* Post: whether the line is a size; if not, it starts at the fault. */
static bool take_size(phrase *line, size_line *size) {
    if (!take_side(line, size, 0)) {
        return false;
    }
    if (!phrase_take(line, ",") && !phrase_take(line, "x")) {
        phrase_take(line, MULTIPLICATION_SIGN);
    }
    return take_side(line, size, 1) && phrase_is_empty(*line);
}

bool game_file_is_size(phrase line) {
    size_line size;
    return take_size(&line, &size);
}

/* Post: whether it could be a row: nothing but marks, the extended rule's among them if `extended`. */
static bool holds_only_marks(phrase line, bool extended) {
    do {
        /* The text's closing 0 stops strspn, and its '\n' does so sooner. */
        const size_t marks =
            strspn(line.at, extended ? DEAD_MARKS LIVING_MARKS EXTENDED_MARKS : DEAD_MARKS LIVING_MARKS);
        line.at += marks < phrase_size(line) ? marks : phrase_size(line);
    } while (phrase_take(&line, NO_BREAK_SPACE) || phrase_take(&line, "\xA0"));
    /* A long line may have been cut within a non-breaking space. */
    return phrase_is_empty(line) || phrase_is(line, "\xC2") || phrase_take(&line, BYTE_ORDER_MARK) ||
           phrase_take(&line, "\x1A");
}

static gol_status refuse_extra_row(const game_file *file, reading *in, place where) {
    return REFUSE(in, where, "a row too many: the game's size gives it %" PRId64 "; raise ROWS or remove this line",
                  file->rows);
}

/* Says what a line that should be a size, but is none, most likely is. `title_line` is 0 if there was no title. */
static gol_status refuse_size(const game_file *file, reading *in, int64_t title_line, phrase line, const char *fault) {
    const place where = text_place_of(&in->text, fault);
    char quote[QUOTE_SIZE];
    if (title_line == 0 && file->rows > 0 && holds_only_marks(line, true)) {
        return refuse_extra_row(file, in, text_place(&in->text));
    }
    if (title_line == 0) {
        return REFUSE(in, where, "expected a title that starts with '*' or a size such as '10 20', but found '%s'",
                      phrase_quote(line, quote));
    }
    const bool title_could_be_row = file->rows > 0 && holds_only_marks(phrase_of(in->title), true);
    if (title_could_be_row && !file->cut_short) {
        return refuse_extra_row(file, in, (place){title_line, 1});
    }
    if (file->cut_short) {
        return REFUSE(in, (place){title_line, 1}, "'*%s' is no row, since %s, and no title, since no size follows it",
                      phrase_quote(phrase_of(in->title), quote),
                      title_could_be_row ? "2, 3 and 4 need --rule extended" : "it holds a character that is no cell");
    }
    if (phrase_is_empty(line)) {
        return REFUSE(in, where, "the file ends after a title; a size such as '10 20' should follow");
    }
    return REFUSE(in, where, "expected the size as ROWS COLS, two whole numbers such as '10 20', but found '%s'",
                  phrase_quote(line, quote));
}

static gol_status read_size(const game_file *file, reading *in, int64_t title_line, phrase line, gol_heading *heading) {
    size_line size;
    phrase rest = line;
    if (!take_size(&rest, &size)) {
        return refuse_size(file, in, title_line, line, rest.at);
    }
    for (int side = 0; side < 2; side++) {
        if (size.sides[side] < 1 || size.sides[side] > GOL_MAX_SIDE) {
            return REFUSE(in, text_place_of(&in->text, size.starts[side]),
                          "the number of %s must be from 1 to %" PRId64, side == 0 ? "rows" : "columns", GOL_MAX_SIDE);
        }
    }
    *heading = (gol_heading){.rows = size.sides[0], .cols = size.sides[1], .rule = gol_rule_life()};
    heading->line = in->text.line;
    reading_apply_options(in, heading);
    const gol_status status = reading_check_whole(in, line);
    if (status == GOL_OK) {
        text_take_line(&in->text, line);
    }
    return status;
}

static gol_status warn_of_unused_grid(game_file *file, reading *in, const gol_heading *heading) {
    int64_t rows = 0;
    int64_t cols = 0;
    if (file->warned_of_grid || !reading_given_grid(in, &rows, &cols) ||
        (rows == heading->rows && cols == heading->cols)) {
        return GOL_OK;
    }
    file->warned_of_grid = true;
    return reading_warn(in, (place){heading->line, 1},
                        "a game keeps its own size, %" PRId64 "x%" PRId64 "; the grid %" PRId64 "x%" PRId64
                        " from the options is for pattern files",
                        heading->rows, heading->cols, rows, cols);
}

/* Post: *line is the one after the title. */
static gol_status read_title(reading *in, phrase *line) {
    const gol_status status = reading_set_title(in, (phrase){line->at + 1, line->end});
    if (status != GOL_OK) {
        return status;
    }
    text_take_line(&in->text, *line);
    return reading_look_past_padding(in, line);
}

gol_status game_file_next(game_file *file, reading *in, int64_t number, gol_heading *heading, bool *found) {
    phrase line;
    gol_status status = reading_look_past_padding(in, &line);
    *found = status == GOL_OK && !phrase_is_empty(line);
    if (!*found) {
        return status;
    }
    int64_t title_line = 0;
    if (*line.at == '*') {
        title_line = in->text.line;
        status = read_title(in, &line);
    } else {
        reading_number_title(in, number);
    }
    if (status == GOL_OK) {
        status = read_size(file, in, title_line, line, heading);
    }
    if (status != GOL_OK) {
        return status;
    }
    file->rows = heading->rows;
    file->cut_short = false;
    return warn_of_unused_grid(file, in, heading);
}

static bool is_one_of(int c, const char *marks) { return c > 0 && strchr(marks, c) != NULL; }

static gol_status refuse_character(reading *in, const gol_rows *rows) {
    const int c = text_peek(&in->text);
    const place where = text_place(&in->text);
    const bool extended = rows->planes > 1;
    char name[QUOTE_SIZE];
    if (is_one_of(c, EXTENDED_MARKS) && !extended) {
        return REFUSE(in, where, "'%c' is a cell of the extended game; play it with --rule extended, or write X", c);
    }
    if (is_one_of(c, LIVING_MARKS EXTENDED_MARKS)) {
        return REFUSE(in, where, "a living cell past column %" PRId64 ", the last; raise COLS or remove the cell",
                      rows->cols);
    }
    return REFUSE(in, where, "%s in a row is no cell; write a blank or '.' for dead, and %s",
                  reading_next_character(in, name), extended ? "1, 2, 3 or 4 for the others" : "X for alive");
}

/* Post: whether `c`, the next character, ends the row; if so it is taken. */
static bool take_row_end(text_input *text, int c) {
    if (c == TEXT_SEAM) {
        c = text_skip_seams(text);
    } else if (c != '\n' && c != TEXT_END) {
        return false;
    }
    if (c == '\n') {
        text_take_newline(text);
    }
    return true;
}

static gol_status skip_row_padding(reading *in, const gol_rows *rows) {
    text_input *const text = &in->text;
    const place where = text_place(text);
    const int64_t start = text_offset(text);
    for (;;) {
        text->at += strspn(text->at, DEAD_MARKS);
        if (text_offset(text) - start > PADDING_LIMIT) {
            return REFUSE(in, where, "over 1 MiB of padding follows the row's last column; remove it");
        }
        const int c = text_peek(text);
        if (take_row_end(text, c)) {
            return GOL_OK;
        }
        if (!is_one_of(c, DEAD_MARKS)) {
            return refuse_character(in, rows);
        }
        text_take(text);
    }
}

static gol_status read_row(reading *in, const gol_rows *rows, const mark_row *row) {
    text_input *const text = &in->text;
    for (int64_t col = 0;;) {
        const size_t count = marks_read(text->at, (size_t)min64(text->end - text->at, rows->cols - col), row, col);
        text->at += count;
        col += (int64_t)count;
        if (*text->at == '\n') {
            text_take_newline(text);
            return GOL_OK;
        }
        if (col == rows->cols) {
            return skip_row_padding(in, rows);
        }
        const bool ran_dry = text->at == text->end;
        const int c = text_peek(text);
        if (take_row_end(text, c)) {
            return GOL_OK;
        }
        if (c == ' ') {
            text_take(text);
            col++;
        } else if (!ran_dry) {
            return refuse_character(in, rows);
        }
    }
}

/* Post: whether a row comes next, and not a title or the end. */
static bool row_follows(text_input *text, bool extended) {
    const int c = *text->at >= ' ' && *text->at <= '~' ? *text->at : text_skip_seams(text);
    if (c == '*') {
        return holds_only_marks(text_look(text, 0, TITLE_LIMIT), extended);
    }
    return c != TEXT_END;
}

gol_status game_file_rows(game_file *file, reading *in, const gol_rows *rows) {
    REQUIRE(rows->first + rows->count <= file->rows);
    mark_row row = {.stride = gol_row_words(rows->cols), .planes = rows->planes};
    gol_status status = GOL_OK;
    for (int64_t r = 0; r < rows->count && status == GOL_OK && !file->cut_short; r++) {
        if (row_follows(&in->text, rows->planes > 1)) {
            row.words = rows->words + r * rows->planes * row.stride;
            status = read_row(in, rows, &row);
        } else {
            file->cut_short = true;
            status = reading_warn(in, text_place(&in->text),
                                  "the game has only %" PRId64 " of its %" PRId64 " rows; the rest are taken as dead",
                                  rows->first + r, file->rows);
        }
    }
    return status;
}
