/* An open checkpoint, for the layer that restores games from it. */
#ifndef GOL_FORMATS_CHECKPOINT_CHECKPOINT_H
#define GOL_FORMATS_CHECKPOINT_CHECKPOINT_H

#include "formats/checkpoint/contents.h"

/* Invariant: the contents' own holds, and its title is this one. */
struct gol_checkpoint {
    checkpoint_contents contents;
    gol_setup frozen_setup; /* for gol_checkpoint_setup, which fills it */
    char title[GOL_MAX_TITLE + 1];
};

/* Opens the file that `path` means now, though another machine has just replaced it.
 * Pre: `path` outlives *file. Post: it is open for reading; or its descriptor is -1. */
gol_status checkpoint_file_open(const char *path, checkpoint_file *file, gol_error *error);

/* As gol_checkpoint_open, on a file that stays open. */
gol_status checkpoint_read(const checkpoint_file *file, gol_checkpoint **checkpoint, gol_error *error);

/* Tells whether `file` is the checkpoint that `list` was read from, or a copy: its header has the same checksums. */
bool checkpoint_file_matches(const checkpoint_file *file, const directory *list);

/* Closes `file`, which need not be open. */
void checkpoint_file_close(checkpoint_file *file);

#endif
