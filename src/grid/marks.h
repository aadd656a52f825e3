/* The virus landings of one pass, sorted by the run that must apply them. A landing near a border is marked for each
 * band and strip whose halo or margin holds it. */
#ifndef GOL_GRID_MARKS_H
#define GOL_GRID_MARKS_H

#include "grid/activity.h"
#include "grid/layout.h"

typedef struct virus_mark {
    int16_t row; /* from the band's first */
    uint8_t word, bit;
} virus_mark;

/* There is a list for each band, strip and step.
 * Invariant: `count` <= `capacity` marks are in `added`, each with its list; `hit` has the tiles that they can change.
 * ends[list] is the list's length until marks_sort, and from then on where it ends in `sorted`. */
typedef struct virus_marks {
    int64_t *ends; /* NULL in a game without viruses */
    struct listed_mark *added;
    virus_mark *sorted;
    int64_t count, capacity;
    tile_set hit;
} virus_marks;

uint64_t marks_memory(const tile_layout *layout, uint64_t landings);

/* Pre: *marks is all 0. Post: false if memory is short; it needs marks_free either way. */
bool marks_create(virus_marks *marks, const tile_layout *layout);

void marks_free(virus_marks *marks);

/* Post: the landing is marked wherever it can affect the stripe; false if memory is short. */
bool marks_add(virus_marks *marks, const stripe_spec *spec, const tile_layout *layout, landing where);

/* Pre: they are not sorted. Post: each list's marks lie together, where a run finds them without cache misses. */
void marks_sort(virus_marks *marks, const tile_layout *layout);

/* Pre: they are sorted. Post: returns how many marks that run has for that step; they start at *first. */
int64_t marks_of(const virus_marks *marks, const tile_layout *layout, const tile_run *run, int step,
                 const virus_mark **first);

/* Post: there are no marks. */
void marks_clear(virus_marks *marks, const tile_layout *layout);

#endif
