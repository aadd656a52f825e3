#include "formats/saver.h"

#include <gol/writer.h>

#include "base/contract.h"
#include "base/error.h"
#include "base/output_file.h"
#include "formats/draw.h"
#include "formats/pattern.h"
#include "formats/rule_text.h"

#include <inttypes.h>
#include <string.h>

/* Golly reads the rest of a much longer comment as cells. */
enum { NAME_LINE_SIZE = 4000 };

/* Golly takes the rest of a longer line, if only its newline, for the next row. */
enum { GOLLY_WIDEST_PLAINTEXT = 19999 };

static save_format format_of(const char *path) {
    static const char *const extensions[] = {
        [SAVE_RLE] = ".rle", [SAVE_RLE_GZIP] = ".rle.gz", [SAVE_PLAINTEXT] = ".cells", [SAVE_GAME_FILE] = ".txt"};
    const phrase name = phrase_of(path);
    for (int format = SAVE_RLE; format <= SAVE_GAME_FILE; format++) {
        const size_t size = strlen(extensions[format]);
        if (phrase_size(name) >= size && phrase_is((phrase){name.end - size, name.end}, extensions[format])) {
            return (save_format)format;
        }
    }
    return SAVE_NONE;
}

static bool is_rle(save_format format) { return format == SAVE_RLE || format == SAVE_RLE_GZIP; }

gol_status saver_choose_format(const char *path, save_format *format, gol_error *error) {
    *format = format_of(path);
    if (*format == SAVE_NONE) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "cannot save as %.800s: the name must end in .rle, .rle.gz, .cells or .txt", path);
    }
    return GOL_OK;
}

gol_status gol_save_check(const char *path, gol_error *error) {
    REQUIRE(path != NULL && error != NULL);
    save_format format = SAVE_NONE;
    const gol_status status = saver_choose_format(path, &format, error);
    return status == GOL_OK ? output_file_check(path, error) : status;
}

static const char *lost_from_extended(save_format format, const gol_setup *setup) {
    if (format == SAVE_PLAINTEXT) {
        return "the rule, the edges, the cells' ages and the infections";
    }
    if (format == SAVE_GAME_FILE) {
        return "the rule, the edges, or how long cells have been old or infected";
    }
    if (setup->rule.old_cycles == 0) {
        return setup->viruses > 0 ? "the viruses, or --old-cycles 0 in a form that Golly plays"
                                  : "--old-cycles 0 in a form that Golly plays";
    }
    return setup->viruses > 0 ? "the viruses" : NULL;
}

const char *gol_save_loses(const char *path, const gol_setup *setup) {
    REQUIRE(path != NULL && setup != NULL && gol_rule_is_valid(setup->rule));
    const save_format format = format_of(path);
    if (format != SAVE_NONE && setup->rule.kind == GOL_RULE_EXTENDED) {
        return lost_from_extended(format, setup);
    }
    if (format == SAVE_NONE || is_rle(format)) {
        return NULL;
    }
    const bool wraps = setup->edges == GOL_EDGES_WRAP;
    if (!gol_rule_equals(setup->rule, gol_rule_life())) {
        return wraps ? "the rule or the wrapped edges" : "the rule";
    }
    return wraps ? "the wrapped edges" : NULL;
}

const char *gol_save_caveat(const char *path, const gol_setup *setup) {
    REQUIRE(path != NULL && setup != NULL);
    if (format_of(path) == SAVE_PLAINTEXT && setup->cols > GOLLY_WIDEST_PLAINTEXT) {
        return "Golly misreads a .cells file of 20,000 columns or more; save as .rle to open it there";
    }
    return NULL;
}

bool saver_needs_measure(save_format format) { return is_rle(format); }

gol_status saver_measure(void *cells, const gol_rows *rows, gol_error *error) {
    (void)error;
    box *const bounds = cells;
    const int64_t words = gol_row_words(rows->cols);
    for (int64_t line = 0; line < rows->count * rows->planes; line++) {
        const uint64_t *const plane = rows->words + line * words;
        int64_t first = 0;
        int64_t last = words - 1;
        while (first < words && plane[first] == 0) {
            first++;
        }
        if (first == words) {
            continue;
        }
        while (plane[last] == 0) {
            last--;
        }
        const int64_t row = rows->first + line / rows->planes;
        *bounds = box_union(*bounds, box_of_bits(row, 64 * first, plane[first]));
        *bounds = box_union(*bounds, box_of_bits(row, 64 * last, plane[last]));
    }
    return GOL_OK;
}

/* A name too long for one line goes on in plain comments. */
static void write_name(byte_sink *sink, const char *title, const char *label, const char *comment) {
    phrase name = phrase_trim(phrase_of(title != NULL ? title : ""));
    for (const char *start = label; !phrase_is_empty(name); start = comment) {
        char line[NAME_LINE_SIZE];
        const size_t size = phrase_take_printable(&name, line, sizeof line);
        byte_sink_print(sink, "%s %.*s\n", start, (int)size, line);
    }
}

static void write_rle_heading(byte_sink *sink, const save_heading *heading) {
    const box cells = heading->cells;
    const box placed = box_moved(cells, -(heading->rows / 2), -(heading->cols / 2));
    /* Golly heeds this line only as the first. */
    byte_sink_print(sink, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRIu64 "\n", placed.left, placed.top,
                    heading->generation);
    write_name(sink, heading->title, "#N", "#C >");
    char rule[GOL_RULE_NAME_SIZE] = GOLLY_EXTENDED_NAME;
    if (heading->rule.kind != GOL_RULE_EXTENDED) {
        gol_rule_name(heading->rule, rule);
    } else if (heading->rule.old_cycles == 0) {
        byte_sink_print(sink, "#C " OLD_DIE_AT_ONCE "\n");
    }
    byte_sink_print(sink, "x = %" PRId64 ", y = %" PRId64 ", rule = %s:%c%" PRId64 ",%" PRId64 "\n", cells.cols,
                    cells.rows, rule, heading->edges == GOL_EDGES_WRAP ? 'T' : 'P', heading->cols, heading->rows);
}

/* The title keeps its bytes, as in a report, but for those that would end its line. */
static void write_game_heading(byte_sink *sink, const save_heading *heading) {
    const char *const title = heading->title != NULL ? heading->title : "Case #1";
    *byte_sink_append(sink, 1) = '*';
    for (size_t i = 0; i < TITLE_LIMIT && title[i] != '\0'; i++) {
        *byte_sink_append(sink, 1) = (char)(title[i] == '\n' || title[i] == '\r' ? '?' : title[i]);
    }
    byte_sink_print(sink, "\n%" PRId64 " %" PRId64 "\n", heading->rows, heading->cols);
}

gol_status saver_open(saver *out, const char *path, save_format format, const save_heading *heading, gol_error *error) {
    REQUIRE(format != SAVE_NONE && box_holds((box){0, 0, heading->rows, heading->cols}, heading->cells));
    *out = (saver){.format = format};
    const gol_status status = byte_sink_open(path, format == SAVE_RLE_GZIP, &out->sink, error);
    if (status != GOL_OK) {
        return status;
    }
    if (is_rle(format)) {
        out->rle = (rle_writer){.sink = out->sink, .cells = heading->cells};
        write_rle_heading(out->sink, heading);
    } else if (format == SAVE_GAME_FILE) {
        write_game_heading(out->sink, heading);
    } else {
        write_name(out->sink, heading->title, "!Name:", "! >");
    }
    return GOL_OK;
}

static void write_marks(byte_sink *sink, const gol_rows *rows, draw_style style) {
    for (int64_t row = 0; row < rows->count; row++) {
        for (int64_t col = 0; col < rows->cols; col += SINK_PIECE) {
            const gol_region part = {row, col, 1, min64(SINK_PIECE, rows->cols - col)};
            draw_cells(rows, part, style, byte_sink_append(sink, (size_t)part.cols));
        }
        *byte_sink_append(sink, 1) = '\n';
    }
}

gol_status saver_rows(void *out, const gol_rows *rows, gol_error *error) {
    saver *const self = out;
    REQUIRE(self->sink != NULL);
    if (is_rle(self->format)) {
        rle_write_rows(&self->rle, rows);
    } else {
        write_marks(self->sink, rows, self->format == SAVE_PLAINTEXT ? DRAW_PLAINTEXT : DRAW_GAME_FILE);
    }
    return byte_sink_status(self->sink, error);
}

gol_status saver_commit(saver *out, gol_error *error) {
    REQUIRE(out->sink != NULL);
    if (is_rle(out->format)) {
        rle_write_end(&out->rle);
    }
    const gol_status status = byte_sink_commit(out->sink, error);
    *out = (saver){0};
    return status;
}

void saver_discard(saver *out) {
    byte_sink_discard(out->sink);
    *out = (saver){0};
}
