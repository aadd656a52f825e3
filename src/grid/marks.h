/* The virus landings of one pass, sorted by the run that must apply them. A landing near a border is marked for each
 * band and strip whose halo or margin holds it. */
#ifndef GOL_GRID_MARKS_H
#define GOL_GRID_MARKS_H

#include "grid/activity.h"
#include "grid/layout.h"

typedef struct virus_mark {
    int64_t next; /* the index of the next in its list, or 0 */
    int32_t row;  /* from the band's first */
    uint8_t word, bit;
} virus_mark;

/* Invariant: mark[1..count] are in use, each in one list; `hit` has the tiles that they can change. */
typedef struct virus_marks {
    int64_t *heads; /* [band][strip][step]; NULL in a game without viruses */
    virus_mark *mark;
    int64_t count, capacity;
    tile_set hit;
} virus_marks;

uint64_t marks_memory(const tile_layout *layout, uint64_t landings);

/* Pre: *marks is all 0. Post: false if memory is short; it needs marks_free either way. */
bool marks_create(virus_marks *marks, const tile_layout *layout);

void marks_free(virus_marks *marks);

/* Post: the landing is marked wherever it can affect the stripe; false if memory is short. */
bool marks_add(virus_marks *marks, const stripe_spec *spec, const tile_layout *layout, landing where);

/* Post: the index of the first mark for that run and step, or 0. */
static inline int64_t marks_first(const virus_marks *marks, const tile_layout *layout, const tile_run *run, int step) {
    return marks->count == 0 ? 0 : marks->heads[(run->band * layout->strips + run->strip) * MAX_DEPTH + step];
}

/* Post: there are no marks. */
void marks_clear(virus_marks *marks, const tile_layout *layout);

#endif
