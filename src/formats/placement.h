/* Chooses a pattern's rule, its grid and its place on it, from the file and the options. */
#ifndef GOL_FORMATS_PLACEMENT_H
#define GOL_FORMATS_PLACEMENT_H

#include "formats/pattern.h"

/* The pattern's cell (row, col) is the grid's (row + down, col + right). */
typedef struct placement {
    int64_t down, right;
} placement;

/* Post: *heading has the rule and the edges, and the grid if one is given, else sides of 0; or GOL_BAD_INPUT names
 * what gol cannot play and no option replaces. */
gol_status placement_choose_rule(const pattern *p, reading *in, gol_heading *heading);

/* Pre: *heading is from placement_choose_rule, and the pattern's boxes are set.
 * Post: the heading has a grid, on which *chosen puts every cell; or GOL_BAD_INPUT names the size needed. */
gol_status placement_choose(const pattern *p, reading *in, gol_heading *heading, placement *chosen);

#endif
