#include "sim/play/reach.h"

#include "base/error.h"

#include <inttypes.h>

gol_status reach_check(gol_game *game, gol_error *error) {
    const int64_t now = game->generation[SLOT_LIVE];
    gol_region frame;
    if (now < game->may_leave) {
        return GOL_OK;
    }
    if (gol_game_frame(game, &frame, error) != GOL_OK) {
        return error->status;
    }
    const int64_t beyond = max64(max64(-frame.row, frame.row + frame.rows - game->config.rows),
                                 max64(-frame.col, frame.col + frame.cols - game->config.cols));
    if (beyond > game->reach) {
        return FAIL(error, GOL_TOO_FAR,
                    "in generation %" PRId64 ", life has gone more than %" PRId64
                    " cells from where it started, which is as far as the plane reaches",
                    now, game->reach);
    }
    game->may_leave = now + game->reach - beyond + 1;
    return GOL_OK;
}
