/* A region of the grid as one byte for each cell. */
#include "base/contract.h"
#include "base/error.h"
#include "sim/export/transfer.h"
#include "sim/game.h"

#include <inttypes.h>

typedef struct cell_array {
    gol_region region;
    const uint8_t *from;
    uint8_t *to;
} cell_array;

gol_status game_check_region(const gol_game *game, gol_region region, gol_error *error) {
    const gol_config *const config = &game->config;
    if (region.row < 0 || region.col < 0 || region.rows < 1 || region.cols < 1 ||
        region.rows > config->rows - region.row || region.cols > config->cols - region.col) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "the region %" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64 " does not lie within the %" PRId64
                    "x%" PRId64 " grid, whose rows and columns count from 0",
                    region.row, region.col, region.rows, region.cols, config->rows, config->cols);
    }
    return GOL_OK;
}

/* The calls for cells have words of their own for it. */
static gol_status check_region(const gol_game *game, gol_region region, gol_error *error) {
    return game_check_region(game, region, error) == GOL_OK
               ? GOL_OK
               : FAIL(error, GOL_BAD_ARGUMENT,
                      "the region of %" PRId64 "x%" PRId64 " cells at row %" PRId64 ", column %" PRId64
                      " is not inside the %" PRId64 "x%" PRId64 " grid",
                      region.rows, region.cols, region.row, region.col, game->config.rows, game->config.cols);
}

static gol_status check_states(const gol_game *game, gol_region region, const uint8_t *states, gol_error *error) {
    const int limit = game->config.rule.states;
    for (int64_t i = 0; i < region.rows * region.cols; i++) {
        if (states[i] >= limit) {
            return FAIL(error, GOL_BAD_ARGUMENT,
                        "row %" PRId64 ", column %" PRId64 ": state %d, where the rule has 0 to %d",
                        region.row + i / region.cols, region.col + i % region.cols, states[i], limit - 1);
        }
    }
    return GOL_OK;
}

static gol_status spread_states(void *context, const gol_rows *rows, gol_error *error) {
    (void)error;
    const cell_array *const array = context;
    for (int64_t row = 0; row < rows->count; row++) {
        const uint8_t *const states = array->from + (rows->first + row - array->region.row) * array->region.cols;
        for (int plane = 0; plane < rows->planes; plane++) {
            uint64_t *const words = gol_rows_plane(rows, row, plane);
            for (int64_t i = 0, col = array->region.col; i < array->region.cols; i++, col++) {
                words[col / 64] = (words[col / 64] & ~(UINT64_C(1) << col % 64)) | (uint64_t)(states[i] >> plane & 1)
                                                                                       << col % 64;
            }
        }
    }
    return GOL_OK;
}

static gol_status collect_states(void *context, const gol_rows *rows, gol_error *error) {
    (void)error;
    const cell_array *const array = context;
    for (int64_t row = 0; row < rows->count; row++) {
        uint8_t *const states = array->to + (rows->first + row - array->region.row) * array->region.cols;
        for (int64_t i = 0, col = array->region.col; i < array->region.cols; i++, col++) {
            uint64_t state = 0;
            for (int plane = 0; plane < rows->planes; plane++) {
                state |= (gol_rows_plane(rows, row, plane)[col / 64] >> col % 64 & 1) << plane;
            }
            states[i] = (uint8_t)state;
        }
    }
    return GOL_OK;
}

gol_status gol_game_set_cells(gol_game *game, gol_region region, const uint8_t *states, gol_error *error) {
    REQUIRE(game != NULL && error != NULL && (states != NULL || !game_is_root(game)));
    gol_status status = check_region(game, region, error);
    if (status == GOL_OK && game_is_root(game)) {
        status = check_states(game, region, states, error);
    }
    status = gol_team_agree(game->team, status, error);
    cell_array array = {region, .from = states};
    return status != GOL_OK ? status
                            : game_transfer(game, TRANSFER_EDIT, region.row, region.rows, spread_states, &array, error);
}

gol_status gol_game_get_cells(gol_game *game, gol_region region, uint8_t *states, gol_error *error) {
    REQUIRE(game != NULL && error != NULL && (states != NULL || !game_is_root(game)));
    const gol_status status = check_region(game, region, error);
    cell_array array = {region, .to = states};
    return status != GOL_OK ? status
                            : game_transfer(game, TRANSFER_OUT, region.row, region.rows, collect_states, &array, error);
}
