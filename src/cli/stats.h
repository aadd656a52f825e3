/* --stats: populations as CSV. Rows are formatted apart from the file, so that any thread or rank can make them. */
#ifndef GOL_CLI_STATS_H
#define GOL_CLI_STATS_H

#include <gol/game.h>
#include <gol/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STATS_PREFIX_SIZE = 64, STATS_ROW_SIZE = 256 };

/* The rows of one game. Invariant: `every` is positive, and last_row >= -1. */
typedef struct stats_series {
    char prefix[STATS_PREFIX_SIZE]; /* "GAME,SEED,", not terminated */
    size_t prefix_size;
    bool extended;
    uint32_t viruses;
    int64_t every;
    int64_t last_row; /* the latest generation that has a row, or -1 */
} stats_series;

/* Pre: `number` and `every` are positive. Post: a series with no rows yet. */
stats_series stats_series_start(int64_t number, const gol_setup *setup, int64_t every);

/* For generation 0, and for each one that gol_observer.counted gives.
 * Post: the size of the line put in `row`, not terminated; 0 if the generation is off the step or has its row. */
size_t stats_row(stats_series *series, int64_t generation, const gol_counts *counts, char row[STATS_ROW_SIZE]);

/* For the generation at which the game ends. Post: as stats_row, but whatever the step. */
size_t stats_last_row(stats_series *series, int64_t generation, const gol_counts *counts, char row[STATS_ROW_SIZE]);

/* The CSV, on the root. It is written in place, so that it can be read during a run and carried on after a crash. */
typedef struct stats_file stats_file;

/* The first rows decide the columns; `extended` does so only if there are none.
 * Post: *file is open, or NULL after a failure. It keeps its contents until the first rows or stats_file_close. */
gol_status stats_file_create(const char *path, bool extended, stats_file **file, gol_error *error);

/* Opens the CSV of a game that was played to `generation`, or creates it if it is missing or empty.
 * Post: rows that are later or cut short are gone, and so is a row for `generation` that is off the step, which
 * stats_last_row gives again if the game ends there. series->last_row is the last one kept. Or *file is NULL; a file
 * that holds anything but this game's rows is GOL_BAD_INPUT, and is left alone. An inherited descriptor
 * only ever gains rows. */
gol_status stats_file_resume(const char *path, stats_series *series, int64_t generation, stats_file **file,
                             gol_error *error);

/* Finds series->last_row as stats_file_resume does, with the same failures, but changes and opens nothing. */
gol_status stats_file_inspect(const char *path, stats_series *series, int64_t generation, gol_error *error);

/* Pre: `rows` is whole lines, or none, of games that are all `extended` or all not.
 * Post: they follow the earlier ones; after a failure the file can only be closed. */
gol_status stats_file_append(stats_file *file, bool extended, const char *rows, size_t size, gol_error *error);

/* For use before a checkpoint. Post: all rows so far are on the disk. */
gol_status stats_file_sync(stats_file *file, gol_error *error);

/* Post: `file`, which may be NULL, is written out and freed. A failure that was returned before is not repeated. */
gol_status stats_file_close(stats_file *file, gol_error *error);

/* For a run that has failed. Post: as stats_file_close, but a file that got no rows keeps its contents. */
gol_status stats_file_abandon(stats_file *file, gol_error *error);

#endif
