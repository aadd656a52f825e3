/* One frame of the viewer: a heading, the grid, the status lines, and the help over them. */
#ifndef GOL_CLI_WATCH_FRAME_H
#define GOL_CLI_WATCH_FRAME_H

#include "cli/watch/screen.h"
#include "cli/watch/view.h"

#include <gol/game.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum watch_state { WATCH_RUNNING, WATCH_PAUSED, WATCH_FINISHING, WATCH_ENDED } watch_state;

/* What a frame tells beside the game's own numbers. Speeds are in generations a second. */
typedef struct watch_caption {
    const char *title;
    int64_t last;
    watch_state state;
    double speed;   /* asked for; may be infinite */
    double reached; /* measured, or 0 */
    bool help;
} watch_caption;

/* Gives `view` the window that the lines of text leave for the grid on a screen of that size. */
void watch_size_view(watch_view *view, const gol_game *game, terminal_size size);

/* Draws all of a frame. Pre: one has begun. Post: `view` is sized for it, and has kept track of the cells. */
gol_status watch_draw_frame(terminal_screen *screen, gol_game *game, watch_view *view, const watch_caption *caption,
                            gol_error *error);

#endif
