/* What the reduction to pixels shares with the picture files. */
#ifndef GOL_SIM_EXPORT_PIXELS_H
#define GOL_SIM_EXPORT_PIXELS_H

#include "config/config.h"

/* Not collective. Post: GOL_OK if `region` is valid and within the grid, else GOL_BAD_ARGUMENT. */
gol_status picture_check_region(const gol_config *config, gol_region region, gol_error *error);

#endif
