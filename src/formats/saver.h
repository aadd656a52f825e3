/* Writes one generation, from its rows, in the format that a file's extension names. */
#ifndef GOL_FORMATS_SAVER_H
#define GOL_FORMATS_SAVER_H

#include <gol/rows.h>
#include <gol/rule.h>

#include "formats/box.h"
#include "formats/rle_writer.h"

typedef enum save_format { SAVE_NONE, SAVE_RLE, SAVE_RLE_GZIP, SAVE_PLAINTEXT, SAVE_GAME_FILE } save_format;

/* All that a file may say beside the cells. */
typedef struct save_heading {
    const char *title; /* may be NULL */
    int64_t rows, cols;
    gol_rule rule;
    gol_edges edges;
    uint64_t generation;
    box cells; /* from saver_measure; needed only if saver_needs_measure */
} save_heading;

/* All zeros is closed. */
typedef struct saver {
    save_format format;
    byte_sink *sink;
    rle_writer rle;
} saver;

/* Post: *format is the one that the extension names, in either case; or GOL_BAD_ARGUMENT lists them. */
gol_status saver_choose_format(const char *path, save_format *format, gol_error *error);

/* Post: whether the format starts with the box of the cells, so that the rows must pass twice. */
bool saver_needs_measure(save_format format);

/* A gol_row_sink whose context is a box, empty at first. Post: it holds all cells so far that are not dead. */
gol_status saver_measure(void *cells, const gol_rows *rows, gol_error *error);

/* Pre: format != SAVE_NONE. Post: *out has written the heading, or is closed after a failure. */
gol_status saver_open(saver *out, const char *path, save_format format, const save_heading *heading, gol_error *error);

/* A gol_row_sink whose context is an open saver. Pre: all rows come, from the top down. */
gol_status saver_rows(void *out, const gol_rows *rows, gol_error *error);

/* Pre: `out` is open. Post: it is closed, and its path holds the whole file or, after a failure, what it held. */
gol_status saver_commit(saver *out, gol_error *error);

/* Post: `out` is closed, and its path holds what it held before. */
void saver_discard(saver *out);

#endif
