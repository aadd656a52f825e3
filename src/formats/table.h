/* The one table of the formats in which gol reads and saves cells. */
#ifndef GOL_FORMATS_TABLE_H
#define GOL_FORMATS_TABLE_H

#include "formats/stream/reading.h"
#include "formats/stream/saving.h"

typedef struct file_format {
    /* Reading, once recognise_format has found it by its content. `state` is a pattern_file, or else a game_file. */
    bool is_pattern;
    /* As gol_reader_read: it sets the reading's title, configuration and line. Pre: *found is false. */
    gol_status (*next)(void *state, reading *in, int64_t number, bool *found);
    gol_status (*rows)(void *state, reading *in, const gol_rows *rows); /* as gol_reader_rows */

    /* Saving, under a name that ends in `extension`; which is NULL if gol does not write it. */
    const char *extension;
    bool is_gzipped;
    bool needs_box;    /* it starts with the box of the cells, so the rows must pass twice */
    cell_detail keeps; /* one that keeps the state also keeps the rule and the edges */
    void (*write_heading)(saving *file);
    void (*write_rows)(saving *file, const gol_rows *rows);
    void (*write_end)(saving *file);                 /* may be NULL */
    const char *(*caveat)(const gol_config *config); /* may be NULL; as gol_config_save_caveat */
} file_format;

extern const file_format file_formats[FORMATS];

#endif
