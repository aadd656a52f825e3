#include "cli/pictures.h"

#include "base/contract.h"

#include <stddef.h>

static gol_status check_image(const gol_team *team, const char *path, gol_error *error) {
    return gol_team_agree(team, gol_team_rank(team) == 0 ? gol_image_check(path, error) : GOL_OK, error);
}

gol_status pictures_begin(game_pictures *pictures, gol_game *game, const char *image_path, const char *animation_path,
                          const gol_region *region, int64_t every, gol_error *error) {
    REQUIRE(every > 0);
    REQUIRE(animation_path == NULL || gol_game_generation(game) == 0);
    const gol_setup *setup = gol_game_setup(game);
    *pictures = (game_pictures){
        .image_path = image_path,
        .region = region != NULL ? *region : (gol_region){0, 0, setup->rows, setup->cols},
        .every = every,
    };
    gol_status status = image_path != NULL ? check_image(gol_game_team(game), image_path, error) : GOL_OK;
    if (status == GOL_OK && animation_path != NULL) {
        status = gol_animation_open(game, animation_path, region, &pictures->animation, error);
        if (status == GOL_OK) {
            status = gol_animation_add_frame(pictures->animation, error);
        }
    }
    if (status != GOL_OK) {
        pictures_discard(pictures);
    }
    return status;
}

gol_status pictures_play(game_pictures *pictures, gol_game *game, int64_t last, const gol_observer *observer,
                         gol_outcome *outcome, gol_error *error) {
    if (pictures->animation == NULL) {
        return gol_game_play(game, last, observer, outcome, error);
    }
    INVARIANT(pictures->every > 0);
    gol_status status = GOL_OK;
    do {
        const int64_t start = gol_game_generation(game);
        const int64_t to_frame = pictures->every - start % pictures->every;
        status = gol_game_play(game, to_frame < last - start ? start + to_frame : last, observer, outcome, error);
        if (status == GOL_OK && gol_game_generation(game) - start == to_frame) {
            status = gol_animation_add_frame(pictures->animation, error);
        }
    } while (status == GOL_OK && *outcome == GOL_REACHED && gol_game_generation(game) < last);
    return status;
}

gol_status pictures_finish_animation(game_pictures *pictures, gol_error *error) {
    gol_animation *animation = pictures->animation;
    pictures->animation = NULL;
    return animation != NULL ? gol_animation_commit(animation, error) : GOL_OK;
}

gol_status pictures_finish_image(const game_pictures *pictures, gol_game *game, gol_error *error) {
    return pictures->image_path != NULL ? gol_game_save_image(game, pictures->image_path, &pictures->region, error)
                                        : GOL_OK;
}

void pictures_discard(game_pictures *pictures) {
    gol_animation_discard(pictures->animation);
    *pictures = (game_pictures){0};
}
