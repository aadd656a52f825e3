/* Reads Golly's two-state macrocell files. The tree is kept as it is written, so memory follows the file, however
 * many cells it stands for. */
#ifndef GOL_FORMATS_PATTERN_MACROCELL_H
#define GOL_FORMATS_PATTERN_MACROCELL_H

#include "formats/pattern/canvas.h"
#include "formats/pattern/pattern.h"

/* A square of side 2^level. Invariant: its children come before it and are one level down. */
typedef struct macrocell_node {
    union {
        uint64_t leaf;        /* at level 3: bit 8 * row + col */
        uint32_t children[4]; /* above: NW, NE, SW, SE, counted from 1; 0 is an empty square */
    };
    box cells; /* from the square's corner */
    int level;
} macrocell_node;

/* All zeros is an empty tree. The last node is the root. */
typedef struct macrocell {
    macrocell_node *nodes;
    int64_t count, capacity;
} macrocell;

/* Reads the tree. Pre: the text is after the "[M2]" line. Post: it has ended, and the pattern's boxes are set. */
gol_status macrocell_read(macrocell *tree, pattern *p, reading *in);

/* Draws the tree's cells that lie in the block. Pre: all cells lie in the grid. */
void macrocell_draw(const macrocell *tree, const canvas *on);

void macrocell_free(macrocell *tree);

#endif
