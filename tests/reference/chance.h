/* The model's random parts: soups and the moves of viruses. */
#ifndef GOL_TESTS_CHANCE_H
#define GOL_TESTS_CHANCE_H

#include "reference.h"

/* Post: the cells are the setup's soup. */
void chance_make_soup(reference *game);

/* Post: `virus` has made its move of the game's present generation. */
void chance_move_virus(reference *game, uint32_t virus);

#endif
