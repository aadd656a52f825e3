/* One game from start to end: make it, play it for its outputs, and finish them. */
#ifndef GOL_CLI_RUN_PLAY_H
#define GOL_CLI_RUN_PLAY_H

#include "cli/output/output.h"

/* Who plays a game, and where its first cells come from. */
typedef struct game_players {
    const gol_team *team;
    int threads;       /* 0: the team's */
    cell_source cells; /* on the root, for a game that is neither a soup nor resumed */
} game_players;

/* Collective over the players' team. Makes a game, and plays it for its outputs.
 * Post: the game's outputs are complete, but for failures that are returned or that the console has told. */
gol_status play_game(output_list *outputs, const game_entry *entry, const game_players *players, gol_error *error);

#endif
