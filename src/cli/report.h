/* The report of one game, in the format that was chosen. Every call that takes a game is collective. After a failure
 * to write, the game is still usable, but may show an earlier generation. */
#ifndef GOL_CLI_REPORT_H
#define GOL_CLI_REPORT_H

#include "cli/entry.h"
#include "cli/options.h"
#include "cli/spool.h"

#include <gol/game.h>

#include <stdbool.h>
#include <stdint.h>

/* Post: whether report_generation must be called for each generation after 0, between opening and closing. */
static inline bool report_shows_all(const options *chosen) {
    return chosen->format == FORMAT_TEXT && chosen->last == LAST_ALL;
}

/* `held` is for a report that is printed by report_whole. Post: the gol_tuning.look_back that the report needs. */
int64_t report_look_back(const options *chosen, bool held);

/* Post: the most bytes that the game's report can have, or UINT64_MAX. */
uint64_t report_size(const options *chosen, const game_entry *entry);

/* Pre: the game is at generation 0. Post: what comes before the play is reported. */
gol_status report_opening(spool *out, const options *chosen, const game_entry *entry, gol_game *game, gol_error *error);

gol_status report_generation(spool *out, gol_game *game, gol_error *error);

/* Pre: the game is at its end. Post: the report is complete. */
gol_status report_closing(spool *out, const options *chosen, const game_entry *entry, gol_game *game, gol_error *error);

/* All of the above, by replay. Pre: the game is at its end. */
gol_status report_whole(spool *out, const options *chosen, const game_entry *entry, gol_game *game, gol_error *error);

#endif
