/* The games of a run, in order: soups, or what the FILE arguments hold. Only the root has a supply. */
#ifndef GOL_CLI_SUPPLY_H
#define GOL_CLI_SUPPLY_H

#include "cli/entry.h"
#include "cli/options.h"

#include <gol/reader.h>

#include <stdbool.h>
#include <stdint.h>

enum { SOUP_TITLE_SIZE = 48 };

/* What happens while input is read. */
typedef struct supply_listener {
    void (*notify)(void *context, gol_notice kind, const char *message);
    void (*before_wait)(void *context); /* as for gol_reader_on_wait */
    void *context;
} supply_listener;

/* Invariant: `reader` is NULL, or reads input number `file`. */
typedef struct game_supply {
    const options *chosen;
    supply_listener listener;
    gol_reader *reader; /* has the rows of the latest game, unless that is a soup */
    int file;
    int64_t games; /* handed out so far */
    char soup_title[SOUP_TITLE_SIZE];
} game_supply;

game_supply supply_start(const options *chosen, supply_listener listener);

/* Pre: all rows of the game before were read, or supply_skip_file was called.
 * Post: *found is false after the last game; else *entry suits the options, and is valid until the next call. */
gol_status supply_next(game_supply *supply, game_entry *entry, bool *found, gol_error *error);

/* Post: no input is open, and the next game will come from the next one. */
void supply_skip_file(game_supply *supply);

#endif
