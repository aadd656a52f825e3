/* --image and --animate for one game. Every call but pictures_discard is collective. */
#ifndef GOL_CLI_PICTURES_H
#define GOL_CLI_PICTURES_H

#include <gol/game.h>
#include <gol/picture.h>
#include <gol/status.h>

#include <stdint.h>

/* All zeros makes no pictures. Invariant: with an animation, `every` is positive. */
typedef struct game_pictures {
    const char *image_path;
    gol_region region;
    gol_animation *animation;
    int64_t every;
} game_pictures;

/* Either path may be NULL, and so may `region`, for the whole grid.
 * Pre: `game` and `image_path` outlive *pictures, `region` lies within the grid, `every` is positive, and a game to
 * animate is at generation 0.
 * Post: the paths are checked, and the first frame is made; after a failure *pictures is all zeros. */
gol_status pictures_begin(game_pictures *pictures, gol_game *game, const char *image_path, const char *animation_path,
                          const gol_region *region, int64_t every, gol_error *error);

/* gol_game_play, which also adds a frame at each multiple of `every`. It is just that call if nothing is animated. */
gol_status pictures_play(game_pictures *pictures, gol_game *game, int64_t last, const gol_observer *observer,
                         gol_outcome *outcome, gol_error *error);

/* The two final writes, apart so that one can fail without the other. Each does nothing if it was not asked for.
 * Pre: for the image, the game shows its last generation. */
gol_status pictures_finish_animation(game_pictures *pictures, gol_error *error);
gol_status pictures_finish_image(const game_pictures *pictures, gol_game *game, gol_error *error);

/* Post: an unfinished animation is dropped, and its path holds what it held before. */
void pictures_discard(game_pictures *pictures);

#endif
