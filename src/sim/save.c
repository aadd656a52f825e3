/* Saving a game: the ranks pass their rows to the root, which writes them. */
#include <gol/writer.h>

#include "base/contract.h"
#include "base/error.h"
#include "formats/saver.h"

#include <inttypes.h>

/* Collective. Post: the heading is whole on the root. */
static gol_status describe(gol_game *game, save_format format, save_heading *heading, gol_error *error) {
    const gol_setup *const setup = gol_game_setup(game);
    heading->rows = setup->rows;
    heading->cols = setup->cols;
    heading->rule = setup->rule;
    heading->edges = setup->edges;
    heading->generation += (uint64_t)gol_game_generation(game);
    return saver_needs_measure(format) ? gol_game_export(game, saver_measure, &heading->cells, error) : GOL_OK;
}

static gol_status write_file(gol_game *game, const char *path, save_format format, const save_heading *heading,
                             gol_error *error) {
    const gol_team *const team = gol_game_team(game);
    const bool is_root = gol_team_rank(team) == 0;
    saver out = {0};
    gol_status status = is_root ? saver_open(&out, path, format, heading, error) : GOL_OK;
    status = gol_team_agree(team, status, error);
    if (status == GOL_OK) {
        status = gol_game_export(game, saver_rows, &out, error);
    }
    if (status != GOL_OK) {
        saver_discard(&out);
        return status;
    }
    return gol_team_agree(team, is_root ? saver_commit(&out, error) : GOL_OK, error);
}

gol_status gol_game_save(gol_game *game, const char *path, const char *title, int64_t file_generation,
                         gol_error *error) {
    REQUIRE(game != NULL && path != NULL && error != NULL);
    save_format format = SAVE_NONE;
    gol_status status = saver_choose_format(path, &format, error);
    if (status == GOL_OK && file_generation < 0) {
        status =
            FAIL(error, GOL_BAD_ARGUMENT, "cannot save generation %" PRId64 ", which is negative", file_generation);
    }
    /* Only the root need know the file's generation. */
    status = gol_team_agree(gol_game_team(game), status, error);
    save_heading heading = {.title = title, .generation = (uint64_t)file_generation};
    if (status == GOL_OK) {
        status = describe(game, format, &heading, error);
    }
    return status == GOL_OK ? write_file(game, path, format, &heading, error) : status;
}
