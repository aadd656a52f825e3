/* What a pass and a rebuilding cost in each width, in the units of a stripe_survey. The numbers are rough measurements.
 */
#ifndef GOL_GRID_GEOMETRY_COSTS_H
#define GOL_GRID_GEOMETRY_COSTS_H

#include "grid/stripe.h"

/* Of a pass over so many tiles, which lie in so many stacks. */
double tiles_cost(tile_shape shape, double tiles, double stacks);

/* Of taking one tile into or out of plain rows. */
double conversion_cost(tile_shape shape);

/* Whether panels_can_play, and would be faster than tiles that are all awake. The answer is the same for all
 * stripes of a grid. Pre: the spec is complete but for its storage, and may have no rows. */
bool panels_suit(const stripe_spec *spec);

/* Of a pass over the stripe in panels, with the time that tiles would not leave threads idle. Pre: panels_can_play. */
double panels_cost(const stripe_spec *spec);

#endif
