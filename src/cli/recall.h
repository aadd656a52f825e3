/* What a checkpoint remembers of a command line, and whether another command line goes with it. */
#ifndef GOL_CLI_RECALL_H
#define GOL_CLI_RECALL_H

#include "cli/entry.h"
#include "cli/options.h"

#include <gol/checkpoint.h>

/* Post: the file of --checkpoint or --resume, or NULL. */
static inline const char *checkpoint_path(const options *chosen) {
    return chosen->resume != NULL ? chosen->resume : chosen->checkpoint;
}

/* Post: what a checkpoint of that game is to remember; its title is the entry's. */
gol_memo memo_of(const options *chosen, const game_entry *entry);

/* Post: --generations, --format and --last are the memo's, unless they were given. */
void recall_options(const gol_memo *memo, options *chosen);

/* For --resume. Post: *entry is the checkpoint's game, and is valid while that is open; or GOL_BAD_ARGUMENT names the
 * option that contradicts it. */
gol_status recall_entry(const gol_checkpoint *checkpoint, const options *chosen, game_entry *entry, gol_error *error);

/* For --checkpoint; `source` gives the rows of an entry that is no soup.
 * Post: GOL_OK if it is the checkpoint's game; GOL_BAD_ARGUMENT if an option makes it another, else GOL_BAD_INPUT. */
gol_status recall_compare(const gol_checkpoint *checkpoint, const options *chosen, const game_entry *entry,
                          gol_row_source *source, void *context, gol_error *error);

#endif
