/* Whether a soup starts in panels. Getting out of them takes a rebuilding, so a wrong guess costs time and memory. */
#ifndef GOL_SIM_START_H
#define GOL_SIM_START_H

#include "config/config.h"
#include "grid/stripe.h"

#include <gol/team.h>

/* The soup of a game's configuration. */
soup_recipe soup_recipe_of(const gol_config *config);

/* Collective. As plan_check_memory, for a new game. Pre: *spec is from plan_stripe. Post: it has the widest tiles in
 * place of any panels, unless a small soup of that rule and density has stayed busy and all ranks have the memory. */
gol_status start_check(const gol_team *team, const gol_config *config, stripe_spec *spec, gol_error *error);

#endif
