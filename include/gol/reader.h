/* Reads game files and pattern files, recognised by content, a block of rows at a time. No call here is collective:
 * the root reads, and gol_game_load spreads the rows. After a failure a reader can only be closed. */
#ifndef GOL_READER_H
#define GOL_READER_H

#include <gol/rows.h>
#include <gol/rule.h>
#include <gol/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gol_reader gol_reader;

typedef enum gol_notice { GOL_NOTE = 0, GOL_WARNING = 1 } gol_notice;

/* What overrides the file. All zeros, or NULL in its place, leaves everything to the file.
 * Invariant: `rows` and `cols` are both 0 or both in 1..GOL_MAX_SIDE. */
typedef struct gol_read_options {
    bool has_rule;
    gol_rule_spec rule; /* a file's "#C old-cycles 0" holds under it too */
    bool has_edges;
    gol_edges edges;
    int64_t rows, cols; /* the grid for a pattern file */
    bool strict;        /* a warning is GOL_BAD_INPUT */
    /* May be NULL. `message` is one line that names the place. */
    void (*notify)(void *context, gol_notice kind, const char *message);
    void *context;
} gol_read_options;

/* A game as its file and the options describe it.
 * Invariant: sides are in 1..GOL_MAX_SIDE and the rule is valid. */
typedef struct gol_heading {
    const char *title; /* terminated, without the '*'; valid until the next gol_reader_next */
    int64_t rows, cols;
    gol_rule rule;
    gol_edges edges;
    bool is_pattern;         /* from a pattern file, not a game file */
    int64_t file_generation; /* what the file says was played before, else 0 */
    int64_t line;            /* where the size was given, for messages */
} gol_heading;

/* Pre: `path` names a file, or is "-" for standard input. Post: *reader is open, or NULL after a failure. */
GOL_API gol_status gol_reader_open(const char *path, const gol_read_options *options, gol_reader **reader,
                                   gol_error *error);

/* Reads up to a game's first row. A game without a title is named after `number`.
 * Pre: all rows of the game before were read. Post: *found is false at the end of input; else *heading is valid. */
GOL_API gol_status gol_reader_next(gol_reader *reader, int64_t number, gol_heading *heading, bool *found,
                                   gol_error *error);

/* A gol_row_source whose context is a reader. It never waits for input beyond the game's end.
 * Pre: `rows` is the next block of the game that gol_reader_next found, with its columns and its rule's planes. */
GOL_API gol_status gol_reader_rows(void *reader, const gol_rows *rows, gol_error *error);

/* Has `before_wait` called whenever the reader is about to wait for a slow pipe or a terminal, so that the caller
 * can finish the games that it holds. NULL turns that off. Pre: `before_wait` does not use this reader. */
GOL_API void gol_reader_on_wait(gol_reader *reader, void (*before_wait)(void *context), void *context);

/* `reader` may be NULL. Standard input stays open. */
GOL_API void gol_reader_close(gol_reader *reader);

#endif
