/* What the writers of one file share: the game, the buffer, and the lines that several formats have. */
#ifndef GOL_FORMATS_STREAM_SAVING_H
#define GOL_FORMATS_STREAM_SAVING_H

#include "base/buffer.h"
#include "config/config.h"
#include "formats/stream/box.h"
#include "formats/stream/draw.h"

/* Starts with all that the file may say beside the cells, and else zeros. */
typedef struct saving {
    const gol_config *config; /* settled */
    const char *title;        /* may be NULL */
    uint64_t generation;
    box cells; /* holds all that are not dead, if the format needs that */
    const struct file_format *format;
    buffer out;
    int64_t rows_ended; /* these two are the format's own */
    size_t line_size;
} saving;

/* Writes the title, if there is one, after `label`. What is too long for one line goes on after `comment`. */
void saving_put_name(saving *file, const char *label, const char *comment);

/* Writes each row as a line of marks. */
void saving_put_marks(saving *file, const gol_rows *rows, draw_style style);

#endif
