/* What follows from a game's settings before anything is allocated: its stripes, its passes and its memory. */
#ifndef GOL_SIM_PLAN_H
#define GOL_SIM_PLAN_H

#include "config/config.h"
#include "grid/stripe.h"

#include <gol/game.h>

/* Checks what a caller asks for, and makes one rank's stripe of it. Pre: 0 <= rank < ranks; tuning->threads is not 0.
 * Post: *config is settled, and *spec, which points into it, has 0 rows if the rank is idle; or the status says what is
 * wrong. */
gol_status plan_stripe(gol_config *config, const gol_tuning *tuning, int ranks, int rank, stripe_spec *spec,
                       gol_error *error);

/* Collective. Refuses a game that some rank or node lacks the memory for, with GOL_NO_MEMORY and the amount. */
gol_status plan_check_memory(const gol_team *team, const gol_config *config, const stripe_spec *spec, gol_error *error);

#endif
