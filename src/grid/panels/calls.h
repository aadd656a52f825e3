/* The panel storage's functions that have files of their own. Each has the contract of its namesake in stripe.h. */
#ifndef GOL_GRID_PANELS_CALLS_H
#define GOL_GRID_PANELS_CALLS_H

#include "grid/panels/panels.h"

bool panels_write(stripe *base, int thread, slot_id slot, gol_region where, const uint64_t *words);
bool panels_read(const stripe *base, slot_id slot, gol_region where, uint64_t *words);
bool panels_sow(stripe *base, soup_recipe recipe, gol_region where);
bool panels_list(const stripe *base, slot_id slot, gol_region within, patch_list *list);
bool panels_advance(stripe *base, int depth, measure_set measures, const halo_link *link, pass_sums *sums);
void panels_measure(stripe *base, measure_set measures, pass_sums *sums);
void panels_survey(const stripe *base, stripe_survey *survey);
int64_t panels_row_after(const stripe *base, double share);

#endif
