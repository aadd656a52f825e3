/* What a way of storing a stripe provides. There are five: tiles for any grid, panels for a large one that is busy all
 * over, one block for a medium one, a few words for a small one, and fine tiles for a little life on the plane. */
#ifndef GOL_GRID_STORAGE_H
#define GOL_GRID_STORAGE_H

#include "base/system/budget.h"
#include "grid/stripe.h"

/* Each function has the contract of its namesake in stripe.h, and is never given NULL for a stripe. */
typedef struct storage_table {
    bool (*accept)(stripe_spec *spec, bool is_alone, int64_t shortest); /* completes the spec, or declines it */
    size_t (*halo_size)(const stripe_spec *spec); /* may be NULL if it accepts only a game that is alone */
    uint64_t (*memory)(const stripe_spec *spec, uint64_t landings);
    uint64_t (*packing)(const stripe_spec *spec); /* below 2^17, and tells apart all ways to lay a grid out */
    stripe *(*create)(const stripe_spec *spec);
    void (*free)(stripe *self);
    bool (*write)(stripe *self, int thread, slot_id slot, gol_region where, const uint64_t *words);
    bool (*read)(const stripe *self, slot_id slot, gol_region where, uint64_t *words);
    bool (*list)(const stripe *self, slot_id slot, gol_region within, patch_list *list);
    bool (*sow)(stripe *self, soup_recipe recipe, gol_region where);
    void (*copy)(stripe *self, slot_id to, slot_id from);
    bool (*equal)(const stripe *self, slot_id a, slot_id b);
    bool (*land)(stripe *self, int thread, int step, const uint64_t *cells, int count);
    bool (*advance)(stripe *self, int depth, measure_set measures, const halo_link *link, pass_sums *sums);
    void (*measure)(stripe *self, measure_set measures, pass_sums *sums);
    bool (*is_outgrown)(const stripe *self, int threads); /* may be NULL for never */
    /* How many of the spec's it would use. Only a medium grid's fallback is asked, which is too narrow for panels; it
     * may be NULL for one. */
    int (*threads)(const stripe_spec *spec);
    bool (*suits)(const stripe_spec *spec); /* whether to take a game over from tiles; NULL if it never does */
    /* The rest are NULL if it has one arrangement only, and `inherit` may be anyway. */
    bool (*holds_apart)(const stripe *self, slot_id a, slot_id b);
    bool (*inherit)(stripe *self, const stripe *old);
    void (*survey)(const stripe *self, stripe_survey *survey);
    int64_t (*row_after)(const stripe *self, double share);
} storage_table;

/* The first member of each storage's own struct.
 * Invariant: `spec` is valid, with the threads that are really used. */
struct stripe {
    stripe_spec spec;
    unsigned infected_planes; /* the logic's planes of a cell on which a virus has just landed */
    double updates;
};

/* A medium grid of no more cells is cheap to hash and to keep whole. */
enum { FEW_CELLS = 128 * 128 };

extern const storage_table tiled_storage, panel_storage, small_storage, medium_storage, fine_storage;

/* The `list` of a storage that does not know where its life is. Pre: `within` lies in the stripe. */
bool list_as_one_patch(const stripe *self, slot_id slot, gol_region within, patch_list *list);

/* Asks the kernel how its logic keeps a state, as bit p for each plane p that such a cell has; or the other way round.
 */
unsigned recode_cell(const stripe_spec *spec, unsigned bits, bool to_logic);

/* Whether the stripe has a neighbour on that side, which on a torus may be itself. */
static inline bool has_halo(const stripe_spec *spec, side_id side) {
    return spec->wrap || (side == SIDE_ABOVE ? spec->first_row > 0 : spec->first_row + spec->rows < spec->grid_rows);
}

/* Asking the system takes longer than a small game. A dense one was checked at its worst before it was made. */
static inline memory_budget stripe_budget(const stripe_spec *spec) {
    enum { TOO_LITTLE_TO_ASK = 4 << 20 };
    return (memory_budget){.granted = spec->is_dense ? UINT64_MAX : TOO_LITTLE_TO_ASK};
}

/* How many measures a pass over such a stripe can be asked for. */
static inline int most_measures(const stripe_spec *spec) { return MEASURE_COUNT + spec->rule->shown_states - 1; }

#endif
