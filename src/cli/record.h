/* A game's report in one line: a summary for people, or a JSON object. */
#ifndef GOL_CLI_RECORD_H
#define GOL_CLI_RECORD_H

#include "cli/entry.h"
#include "cli/options.h"
#include "cli/spool.h"

#include <gol/game.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How a game ended. */
typedef struct game_result {
    const gol_setup *setup;
    int64_t generation;
    bool has_cycle;
    gol_cycle cycle;
    gol_counts counts;
    uint64_t checksum;
} game_result;

/* Post: the most bytes that the game's line can have. */
size_t record_size(const game_entry *entry);

/* Pre: `format` is not FORMAT_TEXT. */
void record_put(spool *out, report_format format, const game_entry *entry, const game_result *result);

#endif
