#include "sim/export/load.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "rule/cells.h"
#include "sim/game.h"
#include "sim/plan.h"
#include "sim/play/arrange.h"

#include <inttypes.h>
#include <string.h>

static const char FIRST_CELLS[] = "the cells of generation 0; use more ranks, on more nodes";

/* `block` has room for BLOCK_WORDS, if there are other ranks. */
typedef struct patch_dealer {
    gol_game *game;
    uint64_t *block;
} patch_dealer;

/* Each block comes after its place; an empty place is the end. */
static gol_status serve(patch_dealer from, gol_error *error) {
    const gol_game *const game = from.game;
    for (bool ok = true;;) {
        gol_region where;
        gol_team_receive(game->team, 0, &where, sizeof where);
        if (where.rows == 0) {
            return ok ? GOL_OK : FAIL_NO_MEMORY(error, FIRST_CELLS);
        }
        gol_team_receive(game->team, 0, from.block,
                         (size_t)region_words(where, game->config.rule.planes) * sizeof *from.block);
        ok = ok && stripe_write(game->stripe, 0, SLOT_LIVE, where, from.block);
    }
}

/* Sends a rectangle of a few rows, in as many blocks side by side as it needs. */
static void send_rows(patch_dealer to, int rank, gol_region where, const uint64_t *words) {
    const int64_t lines = where.rows * to.game->config.rule.planes;
    const int64_t most_cols = BLOCK_WORDS / lines * 64;
    for (int64_t done = 0; done < where.cols; done += most_cols) {
        const gol_region part = {where.row, where.col + done, where.rows, min64(where.cols - done, most_cols)};
        const size_t line_size = (size_t)gol_row_words(part.cols) * sizeof *words;
        for (int64_t line = 0; line < lines && part.cols < where.cols; line++) {
            memcpy(to.block + line * gol_row_words(part.cols), words + line * gol_row_words(where.cols) + done / 64,
                   line_size);
        }
        gol_team_send(to.game->team, rank, &part, sizeof part);
        gol_team_send(to.game->team, rank, part.cols < where.cols ? to.block : words, (size_t)lines * line_size);
    }
}

/* The rows of the block that starts at the stripes' `row`, in a rectangle of that many columns: as many whole rows of
 * tiles as fit, and within one stripe. */
static int64_t block_rows_at(const gol_game *game, int64_t row, int64_t cols) {
    const int64_t *const owner = &game->split.first_row[partition_owner(&game->split, row)];
    const int64_t most = block_rows_for(cols, game->config.rule.planes, owner[1] - row + TILE_ROWS);
    return min64(most - (row - owner[0]) % TILE_ROWS, owner[1] - row);
}

bool is_in_first_frame(const gol_config *config, gol_region region) {
    return region.row >= 0 && region.col >= 0 && region.rows >= 1 && region.cols >= 1 &&
           region.rows <= config->rows - region.row && region.cols <= config->cols - region.col;
}

gol_status refuse_state(const gol_ruleset *rule, int64_t row, int64_t col, int state, gol_error *error) {
    return FAIL(error, GOL_BAD_ARGUMENT, "row %" PRId64 ", column %" PRId64 ": state %d, where the rule has 0 to %d",
                row, col, state, rule->states - 1);
}

static gol_status deal_patch(void *context, const gol_patch *patch, gol_error *error) {
    const patch_dealer *const to = context;
    const gol_game *const game = to->game;
    if (!is_in_first_frame(&game->config, patch->region) || patch->planes != game->config.rule.planes) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "the patch of %" PRId64 "x%" PRId64 " cells in %d planes at row %" PRId64 ", column %" PRId64
                    " does not fit the %" PRId64 "x%" PRId64 " grid, which has %d",
                    patch->region.rows, patch->region.cols, patch->planes, patch->region.row, patch->region.col,
                    game->config.rows, game->config.cols, game->config.rule.planes);
    }
    /* The engine looks states up in tables, so it must never see a number that is none. */
    const foreign_cell foreign = patch_find_foreign(patch, &game->config.rule);
    if (foreign.number != 0) {
        return refuse_state(&game->config.rule, foreign.row, foreign.col, foreign.number, error);
    }
    gol_region where = game_cells_in(game, patch->region).within;
    for (int64_t done = 0; done < patch->region.rows; done += where.rows, where.row += where.rows) {
        where.rows = min64(block_rows_at(game, where.row, where.cols), patch->region.rows - done);
        const int owner = partition_owner(&game->split, where.row);
        if (owner != 0) {
            send_rows(*to, owner, where, gol_patch_plane(patch, done, 0));
        } else if (!stripe_write(game->stripe, 0, SLOT_LIVE, where, gol_patch_plane(patch, done, 0))) {
            return FAIL_NO_MEMORY(error, FIRST_CELLS);
        }
    }
    return GOL_OK;
}

gol_status game_put_patches(gol_game *game, gol_patch_source *source, void *context, gol_error *error) {
    REQUIRE(game != NULL && error != NULL && (source != NULL || !game_is_root(game)));
    const double start = game_clock(game);
    game->bounds.is_known = false;
    const int ranks = gol_team_size(game->team);
    patch_dealer dealer = {game, ranks > 1 ? memory_resize(NULL, BLOCK_WORDS, sizeof(uint64_t)) : NULL};
    gol_status status = game_agree_on_memory(game, ranks == 1 || dealer.block != NULL, "a block of rows", error);
    if (status == GOL_OK && game_is_root(game)) {
        status = source(context, deal_patch, &dealer, error);
        for (int rank = 1; rank < ranks; rank++) {
            gol_team_send(game->team, rank, &(gol_region){0}, sizeof(gol_region));
        }
    } else if (status == GOL_OK) {
        status = serve(dealer, error);
    }
    memory_free(dealer.block);
    status = gol_team_agree(game->team, status, error);
    if (status == GOL_OK) {
        game->is_blank = false;
        game->config.soup = game->frozen_setup.soup = false;
        config_settle(&game->config);
        game_start_afresh(game);
    }
    game_charge(game, GOL_PHASE_IO, start);
    return status;
}

/* Collective. Post: the game has a stripe of dead cells, and *old is the one that it had; or nothing has changed. */
static gol_status renew_stripe(gol_game *game, stripe **old, gol_error *error) {
    stripe *const fresh = game->stripe != NULL ? stripe_create(&game->spec) : NULL;
    const gol_status status = game_agree_on_memory(game, fresh != NULL || game->stripe == NULL, "the grid", error);
    if (status != GOL_OK) {
        stripe_free(fresh);
        return status;
    }
    *old = game->stripe;
    game->stripe = fresh;
    return GOL_OK;
}

/* Such cells take least memory in the narrowest tiles, and will soon be played in those anyway. */
static bool is_scattered(const gol_game *game, uint64_t area) {
    enum { MOST_COVERED = 256 }; /* one part in so many */
    return area > 0 && area < (uint64_t)(game->config.rows * game->config.cols) / MOST_COVERED &&
           stripe_can_rearrange(&game->spec) && !game->spec.is_dense && game->spec.width > TWO_WORDS;
}

/* A source may fail half way, so the old cells are kept until it is through. A blank game has none to keep. */
gol_status gol_game_load_patches(gol_game *game, gol_patch_source *source, void *context, uint64_t area,
                                 gol_error *error) {
    REQUIRE(game != NULL && error != NULL);
    gol_team_broadcast(game->team, &area, sizeof area);
    if (plan_check_area(game->team, &game->config, area, error) != GOL_OK) {
        return error->status;
    }
    const bool in_place = game->is_blank && game->played == 0;
    if (in_place && is_scattered(game, area)) {
        (void)arrange_width(game, TWO_WORDS);
    }
    stripe *spare = NULL;
    if (!in_place && renew_stripe(game, &spare, error) != GOL_OK) {
        return error->status;
    }
    gol_status status = game_put_patches(game, source, context, error);
    if (status != GOL_OK && !in_place) {
        stripe *const spoilt = game->stripe;
        game->stripe = spare;
        spare = spoilt;
    } else if (status == GOL_BAD_ARGUMENT && renew_stripe(game, &spare, error) != GOL_OK) {
        status = error->status;
    }
    stripe_free(spare);
    return status;
}

typedef struct row_loader {
    const gol_game *game;
    gol_row_source *source;
    void *context;
} row_loader;

static gol_status pass_rows(void *context, gol_patch_sink *sink, void *sink_context, gol_error *error) {
    const row_loader *const from = context;
    REQUIRE(from->source != NULL);
    const gol_config *const config = &from->game->config;
    gol_patch block = {{0, 0, block_rows_for(config->cols, config->rule.planes, config->rows), config->cols},
                       config->rule.planes,
                       NULL};
    gol_region *const where = &block.region;
    block.words = memory_resize(NULL, (uint64_t)region_words(*where, block.planes), sizeof *block.words);
    gol_status status = block.words != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "a block of rows");
    for (; where->row < config->rows && status == GOL_OK; where->row += where->rows) {
        where->rows =
            min64(block_rows_at(from->game, where->row + from->game->origin, where->cols), config->rows - where->row);
        memset(block.words, 0, (size_t)region_words(*where, block.planes) * sizeof *block.words);
        status = from->source(from->context,
                              &(gol_rows){where->row, where->rows, where->cols, block.planes, block.words}, error);
        status = status == GOL_OK ? sink(sink_context, &block, error) : status;
    }
    memory_free(block.words);
    return status;
}

gol_status gol_game_load(gol_game *game, gol_row_source *source, void *context, gol_error *error) {
    REQUIRE(game != NULL && (source != NULL || !game_is_root(game)));
    return gol_game_load_patches(game, pass_rows, &(row_loader){game, source, context}, 0, error);
}
