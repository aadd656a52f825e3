/* Fits the stripes to what the cells are doing: the width of their tiles, and their borders. Neither changes a cell.
 *
 * A change costs a rebuilding, and nobody knows for how long it will pay. So one is made once doing without it has cost
 * as much, which is never more than twice the best that foresight could do. */
#ifndef GOL_SIM_PLAY_ARRANGE_H
#define GOL_SIM_PLAY_ARRANGE_H

#include "sim/game.h"

/* Collective. Looks at the costs now and then, and rebuilds the stripes if that is worth it and memory allows.
 * Pre: the last pass led to a generation that was not played before, and no cycle is suspected.
 * Post: the cycle check may have to make some keys again. */
void arrange_after_pass(gol_game *game);

/* Collective. Rebuilds the stripes in that width. Pre: stripe_can_rearrange, and no cycle is suspected or proven. Post:
 * the same; false, and no change, if memory is short. */
bool arrange_width(gol_game *game, width_choice width);

/* Moves a game that was taken to be slight into ordinary tiles. Pre: it has one rank, and no cycle is suspected or
 * proven. Post: as for arrange_width. */
bool arrange_as_grown(gol_game *game);

#endif
