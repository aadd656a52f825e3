/* The one way to visit a stripe's cells, in a time that follows them and not the grid. A *tier* is the patches that
 * lie side by side in some rows. */
#ifndef GOL_SIM_TIERS_H
#define GOL_SIM_TIERS_H

#include "grid/stripe.h"

#include <gol/team.h>

/* Invariant: count >= 1; the patches have the same rows, and their words follow one another. */
typedef struct tier {
    const gol_patch *patches;
    int64_t count;
} tier;

/* The cells that a slot has in a rectangle of the grid. Patches count from that rectangle's corner. */
typedef struct tier_source {
    const stripe *cells;
    slot_id slot;
    gol_region within;
} tier_source;

/* `share` tells the threads apart. It may change the words. */
typedef gol_status tier_visitor(void *context, int share, tier cells, gol_error *error);

/* Not collective. Visits each tier. They are cut into up to `shares` consecutive parts, always alike, each of which
 * one thread visits in order. With 1 that is the caller's. */
gol_status tiers_visit(tier_source from, int shares, tier_visitor *visit, void *context, gol_error *error);

/* Sends the tiers to another rank, for as long as that wants them. Post: the status is this rank's own. */
gol_status tiers_send(tier_source from, const gol_team *team, int rank, gol_error *error);

/* The other end, which visits them as share 0. A rank that has failed gives that `status`, and takes none. */
gol_status tiers_receive(const gol_team *team, int rank, tier_visitor *visit, void *context, gol_status status,
                         gol_error *error);

#endif
