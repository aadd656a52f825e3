/* Keeps life on the plane within its reach. It moves one cell a generation at most, so the game seldom has to look. */
#ifndef GOL_SIM_PLAY_REACH_H
#define GOL_SIM_PLAY_REACH_H

#include "sim/game.h"

/* Collective. Post: the live generation is before the game's `may_leave`; or GOL_TOO_FAR, and the game is whole. */
gol_status reach_check(gol_game *game, gol_error *error);

#endif
