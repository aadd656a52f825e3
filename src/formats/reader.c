#include "formats/reader.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/game_file.h"
#include "formats/pattern_file.h"
#include "formats/reading.h"
#include "formats/recognise.h"

#include <inttypes.h>
#include <string.h>

/* Invariant: 0 <= next_row <= heading.rows. */
struct gol_reader {
    gol_heading heading; /* of the present game */
    int64_t next_row;
    wait_hook hook;
    game_file games;
    pattern_file patterns; /* whose pattern also says which of the two is read */
    reading in;
};

static bool reader_is_valid(const gol_reader *reader) {
    return reader != NULL && reader->next_row >= 0 && reader->next_row <= reader->heading.rows;
}

static bool is_grid(int64_t rows, int64_t cols) {
    return rows >= 1 && rows <= GOL_MAX_SIDE && cols >= 1 && cols <= GOL_MAX_SIDE;
}

static bool is_edges(gol_edges edges) { return edges == GOL_EDGES_DEAD || edges == GOL_EDGES_WRAP; }

static bool options_are_valid(const gol_read_options *options) {
    const gol_rule_spec *const spec = &options->rule;
    const bool suffix_is_valid = !spec->has_grid || (is_grid(spec->rows, spec->cols) && is_edges(spec->edges));
    return ((options->rows == 0 && options->cols == 0) || is_grid(options->rows, options->cols)) &&
           (!options->has_edges || is_edges(options->edges)) &&
           (!options->has_rule || (gol_rule_is_valid(spec->rule) && suffix_is_valid));
}

/* A long path loses its front, so that a message keeps room for the cause. */
static void set_name(reading *in, const char *path) {
    static const char cut[] = "...";
    phrase name = phrase_of(strcmp(path, "-") == 0 ? "stdin" : path);
    size_t used = 0;
    if (phrase_size(name) >= sizeof in->name) {
        name.at = name.end - (sizeof in->name - sizeof cut);
        used = sizeof cut - 1;
        memcpy(in->name, cut, used);
    }
    used += phrase_take_printable(&name, in->name + used, sizeof in->name - 1 - used);
    in->name[used] = '\0';
}

/* What a shell makes of <(command) names no file. */
static void set_base_name(reading *in, const char *path) {
    const char *const slash = strrchr(path, '/');
    phrase whole = phrase_of(path);
    if (phrase_is(whole, "-") || phrase_is(whole, "/dev/stdin") || phrase_take(&whole, "/dev/fd/") ||
        phrase_take(&whole, "/proc/self/fd/")) {
        return;
    }
    phrase name = phrase_of(slash != NULL ? slash + 1 : path);
    in->base_name[phrase_take_printable(&name, in->base_name, sizeof in->base_name - 1)] = '\0';
}

/* Opens `path` if `source` is NULL. Post: a reader that was made must be closed, after a failure too. */
static gol_status make_reader(const byte_source *source, const char *path, const gol_read_options *options,
                              gol_reader **made, gol_error *error) {
    gol_reader *const reader = *made = memory_zeroed(1, sizeof *reader);
    byte_source opened = source != NULL ? *source : (byte_source){0};
    if (reader == NULL) {
        byte_source_close(&opened);
        return FAIL_NO_MEMORY(error, "reading");
    }
    set_name(&reader->in, path);
    set_base_name(&reader->in, path);
    gol_status status = source != NULL ? GOL_OK : file_source_open(path, &reader->hook, &opened, error);
    if (status == GOL_OK) {
        status = text_open(&reader->in.text, opened, error);
    }
    if (status != GOL_OK) {
        return FAIL(error, status, "%s: %s", reader->in.name, error->message);
    }
    if (options != NULL) {
        reader->in.options = *options;
    }
    if (!options_are_valid(&reader->in.options)) {
        return FAIL(error, GOL_BAD_ARGUMENT, "the options for reading %s hold an invalid rule, edges or size",
                    reader->in.name);
    }
    return GOL_OK;
}

static gol_status open_reader(const byte_source *source, const char *path, const gol_read_options *options,
                              gol_reader **reader, gol_error *error) {
    REQUIRE(path != NULL && reader != NULL && error != NULL);
    const gol_status status = make_reader(source, path, options, reader, error);
    if (status != GOL_OK) {
        gol_reader_close(*reader);
        *reader = NULL;
    }
    return status;
}

gol_status reader_open_source(byte_source source, const char *path, const gol_read_options *options,
                              gol_reader **reader, gol_error *error) {
    return open_reader(&source, path, options, reader, error);
}

gol_status gol_reader_open(const char *path, const gol_read_options *options, gol_reader **reader, gol_error *error) {
    return open_reader(NULL, path, options, reader, error);
}

/* Post: the stream's own failure, if it had one, since the parser took that for the end; else the parser's result. */
static gol_status outcome(reading *in, gol_status parsed) {
    const gol_error *const failure = &in->text.failure;
    if (!text_has_failed(&in->text)) {
        return parsed;
    }
    if (failure->status == GOL_BAD_INPUT) {
        return REFUSE(in, text_place(&in->text), "%s", failure->message);
    }
    return FAIL(in->error, failure->status, "%s: %s", in->name, failure->message);
}

static gol_status next_game(gol_reader *reader, int64_t number, gol_heading *heading, bool *found) {
    pattern *const p = &reader->patterns.pattern;
    *found = false;
    const gol_status status = p->format == FORMAT_UNKNOWN ? recognise_format(p, &reader->in) : GOL_OK;
    if (status != GOL_OK) {
        return status;
    }
    return p->format == FORMAT_GAMES ? game_file_next(&reader->games, &reader->in, number, heading, found)
                                     : pattern_file_next(&reader->patterns, &reader->in, number, heading, found);
}

gol_status gol_reader_next(gol_reader *reader, int64_t number, gol_heading *heading, bool *found, gol_error *error) {
    INVARIANT(reader_is_valid(reader));
    REQUIRE(heading != NULL && found != NULL && error != NULL && reader->next_row == reader->heading.rows);
    reading *const in = &reader->in;
    in->error = error;
    const gol_status status = outcome(in, next_game(reader, number, heading, found));
    *found = *found && status == GOL_OK;
    if (*found) {
        heading->title = in->title;
        reader->heading = *heading;
        reader->next_row = 0;
        ENSURE(is_grid(heading->rows, heading->cols) && gol_rule_is_valid(heading->rule));
    }
    return status;
}

gol_status gol_reader_rows(void *reader, const gol_rows *rows, gol_error *error) {
    gol_reader *const self = reader;
    INVARIANT(reader_is_valid(self));
    REQUIRE(rows->first == self->next_row && rows->count > 0 && rows->count <= self->heading.rows - rows->first);
    REQUIRE(rows->cols == self->heading.cols && rows->planes == gol_rule_planes(self->heading.rule));
    self->in.error = error;
    self->next_row += rows->count;
    return outcome(&self->in, self->heading.is_pattern
                                  ? pattern_file_rows(&self->patterns, &self->in, &self->heading, rows)
                                  : game_file_rows(&self->games, &self->in, rows));
}

void gol_reader_on_wait(gol_reader *reader, void (*before_wait)(void *context), void *context) {
    INVARIANT(reader_is_valid(reader));
    reader->hook = (wait_hook){before_wait, context};
}

void gol_reader_close(gol_reader *reader) {
    if (reader != NULL) {
        pattern_file_release(&reader->patterns);
        text_close(&reader->in.text);
        memory_free(reader);
    }
}
