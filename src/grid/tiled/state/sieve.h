/* Spares the tiles that only a virus has woken. Far from all life an infection changes no other cell, and soon fades.
 */
#ifndef GOL_GRID_TILED_STATE_SIEVE_H
#define GOL_GRID_TILED_STATE_SIEVE_H

#include "grid/tiled/state/tiles.h"

/* Whether the game has such viruses, and so keeps each sector's `living`. */
static inline bool has_sieve(const tiled *self) {
    const stripe_spec *const spec = &self->base.spec;
    return spec->viruses > 0 && spec->rule->infection_lasts > 0 && !spec->rule->makes_life_from_nothing;
}

/* Brings `living` up to date for those live tiles. Threads may do this at once for different ones. */
void sieve_note_tiles(const tiled *self, sector *of, unsigned tiles);

/* A tile_sieve whose context is a tiled stripe that has one. Pre: the pass has its depth, measures and landings. */
unsigned sieve_tiles(const void *context, const sector *of, unsigned tiles);

#endif
